#include "ge/pixel/sampler.h"

#include "ge/pixel/texels.h"

/* Returns whether any second neighbour has weight. */
static bool locate_taps(const Texture *texture, const FragmentBatch *batch, const Detail *detail, Taps *taps)
{
    const TextureAxis across = texture_axis(texture, taps->level, 0);
    const TextureAxis down = texture_axis(texture, taps->level, 1);
    const TexelLayout layout = texture->levels[taps->level].layout;
    VecI16 any_weight = splat_i16(0);

    FOR_EACH_VECTOR (i, taps->vectors) {
        const uint32_t vector = taps->batch_vector[i];
        const Neighbours columns = neighbours_on(across, batch->uv[0][vector], detail->bilinear[vector]);
        const Neighbours rows = neighbours_on(down, batch->uv[1][vector], detail->bilinear[vector]);
        const TwoOffsets in_row = column_offsets(layout, columns.indices);
        const TwoOffsets of_row = row_offsets(layout, rows.indices);
        taps->indices[0][i] = columns.indices;
        taps->indices[1][i] = rows.indices;
        taps->weights[0][i] = columns.weight;
        taps->weights[1][i] = rows.weight;
        taps->offsets[0][i] = of_row.first + in_row.first;
        taps->offsets[1][i] = of_row.first + in_row.second;
        taps->offsets[2][i] = of_row.second + in_row.first;
        taps->offsets[3][i] = of_row.second + in_row.second;
        any_weight |= columns.weight | rows.weight;
    }
    return any_lane((VecI32)any_weight != 0);
}

static void filter_taps(const Taps *taps, Channels *samples)
{
    if (taps->count == 1) {
        FOR_EACH_VECTOR (i, taps->vectors) {
            samples[i] = split_channels(taps->texels[0][i]);
        }
        return;
    }
    FOR_EACH_VECTOR (i, taps->vectors) {
        const Channels upper = mix_texels(taps->texels[0][i], taps->texels[1][i], taps->weights[0][i]);
        const Channels lower = mix_texels(taps->texels[2][i], taps->texels[3][i], taps->weights[0][i]);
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
    const bool has_weight = locate_taps(texture, &unit->batch, detail, taps);
    taps->count = (is_cached ? detail->any_bilinear : has_weight) ? BILINEAR_TAPS : 1;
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

/* A fragment between two levels gives each the weight of its nearness, and all others none. */
static void add_level(Ge *ge, const Detail *detail, const Mask *wanted, uint32_t level)
{
    FragmentBatch *const batch = &ge->pixel_unit->batch;
    Taps *const taps = &ge->pixel_unit->taps;
    VecI16 weights[BATCH_VECTORS];
    uint32_t vectors = 0;
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI16 above = detail->levels[i] - (int16_t)(SIXTEENTHS * level);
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
        Channels *const sum = &batch->colours[taps->batch_vector[i]];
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
    choose_detail(ge, wanted, &detail);

    if (detail.first_level == detail.last_level) {
        unit->taps.level = detail.first_level;
        unit->taps.vectors = batch->vectors;
        for (uint32_t i = 0; i < BATCH_VECTORS; i++) {
            unit->taps.batch_vector[i] = (uint8_t)i;
        }
        sample_level(ge, &detail, NULL, batch->colours);
        return;
    }
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->colours[i] = splat_channels(0);
    }
    for (uint32_t level = detail.first_level; level <= detail.last_level; level++) {
        add_level(ge, &detail, wanted, level);
    }
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->colours[i] = (Channels){batch->colours[i].red_blue >> 4, batch->colours[i].green_alpha >> 4};
    }
}
