/* Choosing mip levels and filtering. docs/hardware/raster.md, section 7, and texture.md, sections 3, 4 and 9.
 */
#include "ge/arith/functions.h"
#include "ge/pixel/texels.h"
#include "ge/texture_state.h"

enum {
    SIXTEENTHS = 16, /* texel positions, levels and the weights between them all have 4 fraction bits */
    HALF_TEXEL = SIXTEENTHS / 2,
    SLOPE_UNIT_LOG2 = SUBPIXEL_BITS - PLANE_FRACTION_BITS, /* from a plane's slope to units for each pixel */
};

/* The levels and the filter of each fragment. */
typedef struct {
    uint32_t first_level; /* of any covered fragment */
    uint32_t last_level;
    bool any_bilinear;
    Mask bilinear[BATCH_VECTORS];
    VecI32 levels[BATCH_VECTORS]; /* in sixteenths; only if the first and the last differ */
} Detail;

/* ---- The level of detail ---- */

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
        steepest = max_u32(steepest,
                           nearest_float(plane->steepest, plane->exponent + SLOPE_UNIT_LOG2 + texels_log2));
    }
    return LOG16((int32_t)steepest);
}

/* A triangle takes Q once for each four pixels of a row; other primitives at every pixel. */
static void find_details(const DrawState *state, const Primitive *primitive, const FragmentBatch *batch,
                         VecI32 *details)
{
    const VecI32 *const positions =
        primitive->kind == DRAWN_TRIANGLE ? batch->detail_positions : batch->positions;
    const int32_t at_unit_q = steepness(state, primitive) + state->texture.level_bias;
    interpolate_coordinate(primitive, COORDINATE_Q, positions, batch->vectors, (VecF32 *)details);
    FOR_EACH_VECTOR (i, batch->vectors) {
        details[i] = at_unit_q - LOG16(details[i]);
    }
}

/* The filter goes by the unclamped detail, even without mipmaps. */
INLINE Mask is_bilinear_at(const Texture *texture, VecI32 detail)
{
    return select_i32(detail > 0, splat_i32(-(int32_t)texture->minify_bilinear),
                      splat_i32(-(int32_t)texture->magnify_bilinear));
}

INLINE VecI32 level_at(const Texture *texture, VecI32 detail)
{
    const VecI32 level = clamp_lanes(detail, 0, SIXTEENTHS * (int32_t)texture->top_level);
    const int32_t step = texture->blends_levels ? 1 : SIXTEENTHS;
    return (level + step / 2) & -step;
}

static void choose_fixed_detail(const Texture *texture, uint32_t vectors, Detail *detail)
{
    const VecI32 bias = splat_i32(texture->level_bias);
    const Mask bilinear = is_bilinear_at(texture, bias);
    const VecI32 level = level_at(texture, bias);
    detail->first_level = (uint32_t)level[0] / SIXTEENTHS;
    detail->last_level = round_up((uint32_t)level[0], SIXTEENTHS) / SIXTEENTHS;
    detail->any_bilinear = bilinear[0] != 0;
    FOR_EACH_VECTOR (i, vectors) {
        detail->bilinear[i] = bilinear;
        detail->levels[i] = level;
    }
}

static void choose_varying_detail(const DrawState *state, const PixelUnit *unit, const Mask *wanted,
                                  Detail *detail)
{
    const Texture texture = {.minify_bilinear = state->texture.minify_bilinear,
                             .magnify_bilinear = state->texture.magnify_bilinear,
                             .blends_levels = state->texture.blends_levels,
                             .top_level = state->texture.top_level};
    VecI32 least = splat_i32(INT16_MAX);
    VecI32 greatest = splat_i32(0);
    Mask any_bilinear = splat_i32(0);
    find_details(state, &unit->primitive, &unit->batch, detail->levels);
    FOR_EACH_VECTOR (i, unit->batch.vectors) {
        const Mask bilinear = is_bilinear_at(&texture, detail->levels[i]);
        const VecI32 level = level_at(&texture, detail->levels[i]);
        detail->bilinear[i] = bilinear;
        detail->levels[i] = level;
        any_bilinear |= bilinear & wanted[i];
        least = (VecI32)min_shorts((VecI16)least, (VecI16)(level | (~wanted[i] & INT16_MAX)));
        greatest = (VecI32)max_shorts((VecI16)greatest, (VecI16)(level & wanted[i]));
    }
    detail->any_bilinear = any_lane(any_bilinear);
    detail->last_level = 0;
    while (any_lane(greatest > SIXTEENTHS * (int32_t)detail->last_level)) {
        detail->last_level++;
    }
    detail->first_level = detail->last_level;
    while (any_lane(least < SIXTEENTHS * (int32_t)detail->first_level)) {
        detail->first_level--;
    }
}

/* ---- One level ---- */

/* Positions round toward zero, not down. Nearest filtering is bilinear with no half-texel step and no
 * weight. Returns the lanes in which the second texel has weight. */
static Mask find_indices(const Texture *texture, const FragmentBatch *batch, const Detail *detail,
                         uint32_t axis, Taps *taps)
{
    const TextureLevel *const level = &texture->levels[taps->level];
    const uint32_t size_log2 = axis == 0 ? level->width_log2 : level->height_log2;
    const float positions_per_unit = (float)(SIXTEENTHS << size_log2);
    const int16_t last = (int16_t)(addressable_texels(size_log2) - 1);
    const bool clamps = texture->clamps[axis];
    const int16_t limit = clamps ? last : INT16_MAX;
    VecI32 any_weight = splat_i32(0);

    FOR_EACH_VECTOR (i, taps->vectors) {
        const Mask bilinear = detail->bilinear[taps->batch_vector[i]];
        const VecI32 centred = truncate_to_int(batch->uv[axis][taps->batch_vector[i]] * positions_per_unit);
        VecI32 position = (VecI32)((VecU32)centred - (VecU32)(bilinear & HALF_TEXEL));
        if (clamps) {
            position = clamp_lanes(position, 0, last * SIXTEENTHS);
        }
        const VecI16 twice = both_halves(position & INT16_MAX);
        const VecI16 weight = twice & (VecI16)bilinear & (SIXTEENTHS - 1);
        taps->indices[axis][i] =
            (VecI32)(min_shorts((twice >> 4) + (VecI16)splat_pair(0, 1), splat_i16(limit)) & last);
        taps->weights[axis][i] = weight;
        any_weight |= (VecI32)weight;
    }
    return any_weight != 0;
}

/* Each mix truncates to 8 bits. */
INLINE Channels mix(Channels first, Channels second, VecI16 weight)
{
    return (Channels){first.red_blue + (((second.red_blue - first.red_blue) * weight) >> 4),
                      first.green_alpha + (((second.green_alpha - first.green_alpha) * weight) >> 4)};
}

/* The horizontal mixes come first. */
static void filter_taps(const Taps *taps, Channels *samples)
{
    if (taps->count == 1) {
        FOR_EACH_VECTOR (i, taps->vectors) {
            samples[i] = split_channels(taps->texels[0][i]);
        }
        return;
    }
    FOR_EACH_VECTOR (i, taps->vectors) {
        const Channels upper =
            mix(split_channels(taps->texels[0][i]), split_channels(taps->texels[1][i]), taps->weights[0][i]);
        const Channels lower =
            mix(split_channels(taps->texels[2][i]), split_channels(taps->texels[3][i]), taps->weights[0][i]);
        samples[i] = mix(upper, lower, taps->weights[1][i]);
    }
}

/* `level_weights` is for an observer, and NULL if this is the only level. */
static void sample_level(Ge *ge, const Detail *detail, const VecI16 *level_weights, Channels *samples)
{
    PixelUnit *const unit = ge->pixel_unit;
    const Texture *const texture = &ge->state.texture;
    const TextureLevel *const level = &texture->levels[unit->taps.level];
    Taps *const taps = &unit->taps;
    if (level->is_doubtful) {
        doubt_level(ge, taps->level);
    }
    if (level->memory == NULL) {
        memset(samples, 0, taps->vectors * sizeof *samples);
        return;
    }
    const bool is_cached = ge->config.texture_cache_lines;
    const Mask has_weight = find_indices(texture, &unit->batch, detail, 0, taps) |
                            find_indices(texture, &unit->batch, detail, 1, taps);
    taps->count = (is_cached ? detail->any_bilinear : any_lane(has_weight)) ? BILINEAR_TAPS : 1;
    locate_taps(texture, taps);
    if (level->first_doubtful < level->reach || unit->samples_ahead || level->is_snapshot) {
        doubt_taps(ge);
    }
    if (is_watched(ge)) {
        watch_taps(ge, level_weights);
    }
    if (is_cached) {
        fetch_cached_taps(ge, taps, detail->bilinear);
    } else {
        fetch_taps(ge, taps);
    }
    filter_taps(taps, samples);
}

/* ---- Several levels ---- */

/* A fragment between two levels gives each the weight of its nearness, and all others none. */
static void add_level(Ge *ge, const Detail *detail, const Mask *wanted, uint32_t level)
{
    FragmentBatch *const batch = &ge->pixel_unit->batch;
    Taps *const taps = &ge->pixel_unit->taps;
    VecI16 weights[BATCH_VECTORS];
    uint32_t vectors = 0;
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI16 above = both_halves(detail->levels[i]) - (int16_t)(SIXTEENTHS * level);
        weights[vectors] = max_shorts(SIXTEENTHS - max_shorts(above, -above), splat_i16(0));
        taps->batch_vector[vectors] = (uint8_t)i;
        vectors += any_lane(((VecI32)weights[vectors] != 0) & wanted[i]);
    }
    if (vectors == 0) {
        return;
    }
    Channels samples[BATCH_VECTORS];
    taps->level = level;
    taps->vectors = vectors;
    sample_level(ge, detail, weights, samples);
    FOR_EACH_VECTOR (i, vectors) {
        Channels *const sum = &batch->texels[taps->batch_vector[i]];
        *sum = add_channels(
            *sum, (Channels){samples[i].red_blue * weights[i], samples[i].green_alpha * weights[i]});
    }
}

void sample_texture(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    FragmentBatch *const batch = &unit->batch;
    const Mask *const wanted = keeps_coverage(ge) && !unit->is_sampling_ahead ? batch->covered : batch->live;
    Detail detail;
    if (ge->state.texture.varies_in_detail) {
        choose_varying_detail(&ge->state, unit, wanted, &detail);
    } else {
        choose_fixed_detail(&ge->state.texture, batch->vectors, &detail);
    }

    if (detail.first_level == detail.last_level) {
        unit->taps.level = detail.first_level;
        unit->taps.vectors = batch->vectors;
        for (uint32_t i = 0; i < BATCH_VECTORS; i++) {
            unit->taps.batch_vector[i] = (uint8_t)i;
        }
        sample_level(ge, &detail, NULL, batch->texels);
        return;
    }
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->texels[i] = splat_channels(0);
    }
    for (uint32_t level = detail.first_level; level <= detail.last_level; level++) {
        add_level(ge, &detail, wanted, level);
    }
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->texels[i] = (Channels){batch->texels[i].red_blue >> 4, batch->texels[i].green_alpha >> 4};
    }
}
