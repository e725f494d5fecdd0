#include "ge/pixel/interpolate.h"

#include "ge/arith/functions.h"

enum {
    LINE_COVERAGE = 128, /* an antialiased line's alpha where it passes through a centre */
    EXACT_IN_A_FLOAT = 1 << 24,
};

[[gnu::cold]]
VecI32 extrapolate(const Plane *plane, VecI32 positions, int32_t limit)
{
    VecI32 values = {};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        int64_t value = plane_at(plane, positions[lane] & LOW_HALF, positions[lane] >> 16);
        value = value > limit ? limit : value;
        value = value < -limit ? -limit : value;
        if (value >= EXACT_IN_A_FLOAT || value <= -EXACT_IN_A_FLOAT) {
            value = (int64_t)float_from_bits(nearest_float(value, 0));
        }
        values[lane] = (int32_t)value;
    }
    return values;
}

void interpolate_depth(const Primitive *primitive, FragmentBatch *batch)
{
    if (is_constant(&primitive->depth)) {
        const VecI32 depth = splat_i32((int32_t)plane_at(&primitive->depth, 0, 0));
        FOR_EACH_VECTOR (i, batch->vectors) {
            batch->depths[i] = depth;
        }
        return;
    }
    const LanePlane plane = lane_plane(primitive, &primitive->depth);
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->depths[i] = depth_values(plane, batch->positions[i]);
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
    const LaneColour colour = lane_colour(primitive, planes);
    FOR_EACH_VECTOR (i, batch->vectors) {
        colours[i] = colour_values(&colour, batch->positions[i]);
    }
    if (planes->alpha_is_distance) {
        FOR_EACH_VECTOR (i, batch->vectors) {
            const VecI32 distance =
                plane_values(colour.channels[COLOUR_CHANNELS - 1], batch->positions[i], INT16_MAX);
            const VecI32 alpha = max_lanes(LINE_COVERAGE - max_lanes(distance, -distance), splat_i32(0));
            colours[i].green_alpha = pair_lanes((VecI32)colours[i].green_alpha, alpha);
        }
    }
}

/* Through mode's coordinates are in texels of level 0. */
static void interpolate_texels(const Texture *texture, const Primitive *primitive, FragmentBatch *batch)
{
    const LaneCoordinate s = lane_coordinate(primitive, COORDINATE_S);
    const LaneCoordinate t = lane_coordinate(primitive, COORDINATE_T);
    const VecF32 over_width = power_of_two(-(int32_t)texture->levels[0].width_log2);
    const VecF32 over_height = power_of_two(-(int32_t)texture->levels[0].height_log2);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI32 positions = batch->positions[i];
        batch->uv[0][i] = coordinate_values(s, positions) * over_width;
        batch->uv[1][i] = coordinate_values(t, positions) * over_height;
    }
}

/* Where Q is not positive, a PSP reads the texture's last column and row. */
INLINE VecF32 divided_with_care(VecF32 value, VecF32 q)
{
    return select_f32(q > 0.0F, ge_product(value, ge_reciprocal(q), PRODUCT_WIDE),
                      splat_f32(1.0F - 0x1p-16F));
}

static void interpolate_with_care(const Primitive *primitive, FragmentBatch *batch)
{
    const LaneCoordinate s = lane_coordinate(primitive, COORDINATE_S);
    const LaneCoordinate t = lane_coordinate(primitive, COORDINATE_T);
    const LaneCoordinate q = lane_coordinate(primitive, COORDINATE_Q);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecF32 divisor = coordinate_values(q, batch->positions[i]);
        batch->uv[0][i] = divided_with_care(coordinate_values(s, batch->positions[i]), divisor);
        batch->uv[1][i] = divided_with_care(coordinate_values(t, batch->positions[i]), divisor);
    }
}

/* A coordinate's integer as a float24, without the power of two. */
INLINE VecF32 unscaled(LanePlane plane, VecI32 positions)
{
    return float24(to_float(values_inside(plane, positions)));
}

/* The division uses the table reciprocal, so it does not cancel exactly even where w is constant. */
static void find_reciprocals(const Primitive *primitive, const FragmentBatch *batch, VecF32 *over_q)
{
    const Plane *const plane = &primitive->coordinates[COORDINATE_Q].plane;
    const LanePlane q = lane_plane(primitive, plane);
    if (is_constant(plane)) {
        const VecF32 everywhere = ordinary_reciprocal(unscaled(q, splat_i32(0)));
        FOR_EACH_VECTOR (i, batch->vectors) {
            over_q[i] = everywhere;
        }
        return;
    }
    /* Short loops let the processor overlap the table's lookups. */
    VecI32 segments[BATCH_VECTORS];
    FOR_EACH_VECTOR (i, batch->vectors) {
        over_q[i] = unscaled(q, batch->positions[i]);
        segments[i] = segment_of(over_q[i]);
    }
    FOR_EACH_VECTOR (i, batch->vectors) {
        over_q[i] =
            reciprocal_along(lookup_words(reciprocal_segments, RECIPROCAL_SEGMENTS, segments[i]), over_q[i]);
    }
}

/* A coordinate too small to move off texel 0 stays so on a larger scale, which avoids denormals. */
INLINE VecF32 scale_over_q(const CoordinatePlane *planes, uint32_t coordinate)
{
    enum {
        NEGLIGIBLE_LOG2 = -64
    };
    return power_of_two(
        max_i32(planes[coordinate].exponent - planes[COORDINATE_Q].exponent, NEGLIGIBLE_LOG2));
}

/* With ordinary coordinates nothing overflows, so the powers of two can all come last. */
static void interpolate_in_perspective(const Primitive *primitive, FragmentBatch *batch)
{
    const CoordinatePlane *const planes = primitive->coordinates;
    const LanePlane s = lane_plane(primitive, &planes[COORDINATE_S].plane);
    const LanePlane t = lane_plane(primitive, &planes[COORDINATE_T].plane);
    const VecF32 u_scale = scale_over_q(planes, COORDINATE_S);
    const VecF32 v_scale = scale_over_q(planes, COORDINATE_T);
    VecF32 over_q[BATCH_VECTORS];
    find_reciprocals(primitive, batch, over_q);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI32 positions = batch->positions[i];
        batch->uv[0][i] = unscaled(s, positions) * (over_q[i] * u_scale);
        batch->uv[1][i] = unscaled(t, positions) * (over_q[i] * v_scale);
    }
}

void interpolate_uv(const DrawState *state, const Primitive *primitive, FragmentBatch *batch)
{
    if (state->mode.through) {
        interpolate_texels(&state->texture, primitive, batch);
    } else if (primitive->has_ordinary_coordinates) {
        interpolate_in_perspective(primitive, batch);
    } else {
        interpolate_with_care(primitive, batch);
    }
}
