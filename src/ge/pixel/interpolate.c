#include "ge/pixel/interpolate.h"

#include "ge/arith/functions.h"

enum {
    LINE_COVERAGE = 128, /* an antialiased line's alpha where it passes through a centre */
    EXACT_IN_A_FLOAT = 1 << 24,
};

__attribute__((cold)) VecI32 extrapolate(const Plane *plane, VecI32 positions, int32_t limit)
{
    VecI32 values = {0};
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

/* The perspective division uses the table reciprocal, so it does not cancel exactly even where w is constant.
 */
void interpolate_uv(const DrawState *state, const Primitive *primitive, FragmentBatch *batch)
{
    if (state->mode.through) {
        interpolate_texels(&state->texture, primitive, batch);
        return;
    }
    const LaneCoordinate s = lane_coordinate(primitive, COORDINATE_S);
    const LaneCoordinate t = lane_coordinate(primitive, COORDINATE_T);
    const LaneCoordinate q = lane_coordinate(primitive, COORDINATE_Q);
    if (!primitive->has_ordinary_coordinates) {
        FOR_EACH_VECTOR (i, batch->vectors) {
            const VecF32 divisor = coordinate_values(q, batch->positions[i]);
            batch->uv[0][i] = divided_with_care(coordinate_values(s, batch->positions[i]), divisor);
            batch->uv[1][i] = divided_with_care(coordinate_values(t, batch->positions[i]), divisor);
        }
        return;
    }
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI32 positions = batch->positions[i];
        const VecF32 over_q = ordinary_reciprocal(coordinate_values(q, positions));
        batch->uv[0][i] = coordinate_values(s, positions) * over_q;
        batch->uv[1][i] = coordinate_values(t, positions) * over_q;
    }
}
