/* Choosing mip levels and filters. docs/hardware/raster.md, section 7. */
#include "ge/arith/functions.h"
#include "ge/pixel/interpolate.h"
#include "ge/pixel/sampler.h"

#include <stdlib.h>

/* One number for the whole primitive: the steepest slope of S or T, in texels a pixel. */
static int32_t steepness(const DrawState *state, const Primitive *primitive)
{
    if (state->texture.level_mode == LEVEL_SLOPE) {
        return SIXTEENTHS + LOG16((int32_t)state->texture.slope_bits);
    }
    const TextureLevel *const base = &state->texture.levels[0];
    const uint32_t sizes_log2[2] = {base->width_log2, base->height_log2};
    uint32_t steepest = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        const CoordinatePlane *const plane = &primitive->coordinates[axis];
        const int32_t texels_log2 = state->mode.through ? 0 : (int32_t)sizes_log2[axis];
        const int64_t across = llabs((int64_t)plane->plane.per_column);
        const int64_t down = llabs((int64_t)plane->plane.per_row);
        steepest = max_u32(steepest, nearest_float(across > down ? across : down,
                                                   plane->exponent - PLANE_FRACTION_BITS + texels_log2));
    }
    return LOG16((int32_t)steepest);
}

typedef struct {
    int16_t minify_bilinear; /* all ones, or zero */
    int16_t magnify_bilinear;
    int16_t top_level; /* in sixteenths */
    int16_t level_step;
} DetailRule;

INLINE DetailRule detail_rule(const Texture *texture)
{
    return (DetailRule){(int16_t)-texture->minify_bilinear, (int16_t)-texture->magnify_bilinear,
                        (int16_t)(SIXTEENTHS * texture->top_level), texture->blends_levels ? 1 : SIXTEENTHS};
}

/* The filter goes by the unclamped detail, even without mipmaps. */
INLINE Mask is_bilinear_at(DetailRule rule, VecI16 detail)
{
    return (Mask)select_i16(detail > 0, splat_i16(rule.minify_bilinear), splat_i16(rule.magnify_bilinear));
}

INLINE VecI16 level_at(DetailRule rule, VecI16 detail)
{
    return (clamp_shorts(detail, 0, rule.top_level) + (int16_t)(rule.level_step / 2)) &
           (int16_t)-rule.level_step;
}

static void choose_fixed_detail(const Texture *texture, uint32_t vectors, Detail *detail)
{
    const VecI16 bias = splat_i16((int16_t)texture->level_bias);
    const Mask bilinear = is_bilinear_at(detail_rule(texture), bias);
    const VecI16 level = level_at(detail_rule(texture), bias);
    detail->first_level = (uint32_t)level[0] / SIXTEENTHS;
    detail->last_level = round_up((uint32_t)level[0], SIXTEENTHS) / SIXTEENTHS;
    detail->any_bilinear = bilinear[0] != 0;
    FOR_EACH_VECTOR (i, vectors) {
        detail->bilinear[i] = bilinear;
        detail->levels[i] = level;
    }
}

/* A triangle takes Q once for each four pixels of a row; other primitives at every pixel. */
static void choose_varying_detail(const DrawState *state, const PixelUnit *unit, const Mask *wanted,
                                  Detail *detail)
{
    const Primitive *const primitive = &unit->primitive;
    const VecI32 *const positions =
        primitive->kind == DRAWN_TRIANGLE ? unit->batch.detail_positions : unit->batch.positions;
    const int32_t at_unit_q = steepness(state, primitive) + state->texture.level_bias;
    const LaneCoordinate q = lane_coordinate(primitive, COORDINATE_Q);
    const DetailRule rule = detail_rule(&state->texture);
    VecI16 least = splat_i16(INT16_MAX);
    VecI16 greatest = splat_i16(0);
    Mask any_bilinear = splat_i32(0);

    FOR_EACH_VECTOR (i, unit->batch.vectors) {
        const VecI16 in_sixteenths =
            low_half_twice(at_unit_q - LOG16((VecI32)coordinate_values(q, positions[i])));
        const Mask bilinear = is_bilinear_at(rule, in_sixteenths);
        const VecI16 level = level_at(rule, in_sixteenths);
        const VecI16 matters = (VecI16)wanted[i];
        detail->bilinear[i] = bilinear;
        detail->levels[i] = level;
        any_bilinear |= bilinear & (Mask)matters;
        least = min_shorts(least, level | (~matters & INT16_MAX));
        greatest = max_shorts(greatest, level & matters);
    }
    detail->any_bilinear = any_lane(any_bilinear);
    detail->last_level = round_up((uint32_t)greatest_lane((VecI32)greatest) >> 16, SIXTEENTHS) / SIXTEENTHS;
    detail->first_level =
        min_u32(((uint32_t)least_lane((VecI32)least) >> 16) / SIXTEENTHS, detail->last_level);
}

void choose_detail(const Ge *ge, const Mask *wanted, Detail *detail)
{
    if (ge->state.texture.varies_in_detail) {
        choose_varying_detail(&ge->state, ge->pixel_unit, wanted, detail);
    } else {
        choose_fixed_detail(&ge->state.texture, ge->pixel_unit->batch.vectors, detail);
    }
}
