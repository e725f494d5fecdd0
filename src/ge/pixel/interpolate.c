/* Reading a batch's values off the primitive's planes. docs/hardware/raster.md, sections 4 to 6 and 9. */
#include "ge/arith/functions.h"
#include "ge/pixel/unit.h"

enum {
    LINE_COVERAGE = 128, /* an antialiased line's alpha where it passes through a centre */
};

/* Inside a primitive a plane's value fits 32 bits, so its terms may wrap at 32 bits too. Each slope is
 * taken as two signed 16-bit digits, which every instruction set multiplies quickly. */
typedef struct {
    VecU32 at_origin;
    VecI32 low_digits;
    VecI32 high_digits;
} LanePlane;

INLINE uint32_t high_digit(uint64_t slope)
{
    return (uint32_t)(slope + 0x8000) >> 16;
}

INLINE LanePlane lane_plane(const Plane *plane)
{
    return (LanePlane){splat_u32((uint32_t)plane->at_origin),
                       splat_pair((uint32_t)plane->per_column, (uint32_t)plane->per_row),
                       splat_pair(high_digit(plane->per_column), high_digit(plane->per_row))};
}

INLINE VecI32 plane_values(LanePlane plane, VecI32 positions)
{
    const VecU32 sum = plane.at_origin + (VecU32)multiply_add_pairs(positions, plane.low_digits) +
                       ((VecU32)multiply_add_pairs(positions, plane.high_digits) << 16);
    return (VecI32)sum >> PLANE_FRACTION_BITS;
}

/* Beyond the vertices, values can be huge. They are kept within `limit`, and to the 24 bits of a float. */
static void extrapolate(const Plane *plane, const VecI32 *positions, uint32_t vectors, int32_t limit,
                        VecI32 *values)
{
    const int32_t *const position = (const int32_t *)positions;
    for (uint32_t lane = 0; lane < vectors * LANES; lane++) {
        int64_t value = plane_at(plane, position[lane] & LOW_HALF, position[lane] >> 16);
        value = value > limit ? limit : value < -limit ? -limit : value;
        if (value >= 1 << 24 || value <= -(1 << 24)) {
            value = (int64_t)float_from_bits(nearest_float(value, 0));
        }
        ((int32_t *)values)[lane] = (int32_t)value;
    }
}

/* For values that are going to be clamped to 8 or 16 bits. */
void interpolate(const Primitive *primitive, const Plane *plane, const VecI32 *positions, uint32_t vectors,
                 VecI32 *values)
{
    if (primitive->extrapolates) {
        extrapolate(plane, positions, vectors, INT16_MAX, values);
        return;
    }
    const LanePlane lanes = lane_plane(plane);
    FOR_EACH_VECTOR (i, vectors) {
        values[i] = plane_values(lanes, positions[i]);
    }
}

/* Slopes round down, so next to a vertex at depth 0 the plane can dip below it. */
void interpolate_depth(const Primitive *primitive, FragmentBatch *batch)
{
    if (primitive->extrapolates) {
        extrapolate(&primitive->depth, batch->positions, batch->vectors, UINT16_MAX, batch->depths);
        FOR_EACH_VECTOR (i, batch->vectors) {
            batch->depths[i] = max_lanes(batch->depths[i], splat_i32(0));
        }
        return;
    }
    const LanePlane plane = lane_plane(&primitive->depth);
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->depths[i] = clamp_lanes(plane_values(plane, batch->positions[i]), 0, UINT16_MAX);
    }
}

void interpolate_colour(const Primitive *primitive, const ColourPlanes *planes, const FragmentBatch *batch,
                        Channels *colours)
{
    if (!planes->varies) {
        const Channels flat = splat_channels(planes->flat);
        FOR_EACH_VECTOR (i, batch->vectors) {
            colours[i] = flat;
        }
        return;
    }
    VecI32 values[COLOUR_CHANNELS][BATCH_VECTORS];
    for (uint32_t channel = 0; channel < COLOUR_CHANNELS; channel++) {
        interpolate(primitive, &planes->channels[channel], batch->positions, batch->vectors, values[channel]);
    }
    FOR_EACH_VECTOR (i, batch->vectors) {
        colours[i] = clamp_channels(
            (Channels){pair_lanes(values[0][i], values[2][i]), pair_lanes(values[1][i], values[3][i])});
    }
}

/* An antialiased line's alpha plane is its distance from each centre. */
void interpolate_line_coverage(const Primitive *primitive, FragmentBatch *batch)
{
    VecI32 distances[BATCH_VECTORS];
    interpolate(primitive, &primitive->primary.channels[COLOUR_CHANNELS - 1], batch->positions,
                batch->vectors, distances);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI32 alpha = max_lanes(LINE_COVERAGE - max_lanes(distances[i], -distances[i]), splat_i32(0));
        batch->colours[i].green_alpha = pair_lanes((VecI32)batch->colours[i].green_alpha, alpha);
    }
}

INLINE VecF32 power_of_two(int32_t exponent)
{
    const bool is_normal = exponent > -FLOAT_BIAS;
    return (VecF32)splat_u32(is_normal ? (uint32_t)(exponent + FLOAT_BIAS) << FLOAT_FRACTION_BITS
                                       : nearest_float(1, exponent));
}

/* The plane's integer goes back to a float24, unclamped. */
void interpolate_coordinate(const Primitive *primitive, uint32_t coordinate, const VecI32 *positions,
                            uint32_t vectors, VecF32 *values)
{
    const CoordinatePlane *const source = &primitive->coordinates[coordinate];
    const VecF32 scale = power_of_two(source->exponent);
    if (primitive->extrapolates) {
        extrapolate(&source->plane, positions, vectors, 1 << 30, (VecI32 *)values);
        FOR_EACH_VECTOR (i, vectors) {
            values[i] = float24(to_float((VecI32)values[i]) * scale);
        }
        return;
    }
    const LanePlane plane = lane_plane(&source->plane);
    FOR_EACH_VECTOR (i, vectors) {
        values[i] = float24(to_float(plane_values(plane, positions[i])) * scale);
    }
}

/* Where Q is not positive, a PSP reads the texture's last column and row. The host's product of two
 * float24s is the GE's wide product, wherever the difference could reach a texel. */
INLINE VecF32 divided_by_q(VecF32 value, VecF32 over_q, Mask q_is_positive)
{
    return select_f32(q_is_positive, value * over_q, splat_f32(1.0F - 0x1p-16F));
}

/* The perspective division uses the table reciprocal, so it does not cancel exactly even where w is constant.
 */
void interpolate_uv(const DrawState *state, const Primitive *primitive, FragmentBatch *batch)
{
    VecF32 *const u = batch->uv[0];
    VecF32 *const v = batch->uv[1];
    interpolate_coordinate(primitive, COORDINATE_S, batch->positions, batch->vectors, u);
    interpolate_coordinate(primitive, COORDINATE_T, batch->positions, batch->vectors, v);

    if (state->mode.through) {
        const VecF32 over_width = power_of_two(-(int32_t)state->texture.levels[0].width_log2);
        const VecF32 over_height = power_of_two(-(int32_t)state->texture.levels[0].height_log2);
        FOR_EACH_VECTOR (i, batch->vectors) {
            u[i] *= over_width;
            v[i] *= over_height;
        }
        return;
    }
    VecF32 q[BATCH_VECTORS];
    interpolate_coordinate(primitive, COORDINATE_Q, batch->positions, batch->vectors, q);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecF32 over_q = ge_reciprocal(q[i]);
        u[i] = divided_by_q(u[i], over_q, q[i] > 0.0F);
        v[i] = divided_by_q(v[i], over_q, q[i] > 0.0F);
    }
}
