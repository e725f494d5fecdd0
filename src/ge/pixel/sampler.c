#include "ge/pixel/sampler.h"

#include "ge/pixel/texels.h"

enum {
    /* What a bilinear sample saves with a decoded level, counted in texels decoded. */
    WORTH_OF_A_SAMPLE = 8,
};

/* Where some vectors of fragments are on one level: the column in each lane's low half, the row in the high.
 */
typedef struct {
    VecI16 corners[BATCH_VECTORS]; /* the first neighbours */
    VecI16 weights[BATCH_VECTORS];
    PixelRectangle reach; /* of all four neighbours, before they wrap */
    bool has_weight;
} Footprint;

INLINE void find_footprint(const Texture *texture, const FragmentBatch *batch, const Detail *detail,
                           const Taps *taps, Footprint *footprint)
{
    const TextureAxis across = texture_axis(texture, taps->level, 0);
    const TextureAxis down = texture_axis(texture, taps->level, 1);
    const VecI16 last = (VecI16)splat_pair((uint32_t)across.last, (uint32_t)down.last);
    VecI16 any_weight = splat_i16(0);
    VecI16 least = last;
    VecI16 greatest = splat_i16(0);

    FOR_EACH_VECTOR (i, taps->vectors) {
        const uint32_t vector = taps->batch_vector[i];
        const Mask bilinear = detail->bilinear[vector];
        const VecI16 positions = pair_lanes(position_on(across, batch->uv[0][vector], bilinear),
                                            position_on(down, batch->uv[1][vector], bilinear));
        const VecI16 live = (VecI16)batch->live[vector];
        const VecI16 corners = first_neighbour(positions, last);
        footprint->corners[i] = corners;
        footprint->weights[i] = second_weight(positions, bilinear);
        any_weight |= footprint->weights[i];
        least = min_shorts(least, corners | (~live & last));
        greatest = max_shorts(greatest, corners & live);
    }
    const int32_t first = least_halves(least);
    const int32_t end = greatest_halves(greatest) + 0x10001;
    footprint->reach = (PixelRectangle){first & LOW_HALF, first >> 16, end & LOW_HALF, end >> 16};
    footprint->has_weight = any_lane((VecI32)any_weight != 0);
}

/* ---- From a decoded level ---- */

static const DecodedLevel *decoded_level(Ge *ge, const Taps *taps, const Footprint *footprint)
{
    if (!footprint->has_weight || is_empty(footprint->reach) || is_watched(ge)) {
        return nullptr;
    }
    return decode_if_worthwhile(ge, taps->level, footprint->reach, taps->vectors * LANES * WORTH_OF_A_SAMPLE);
}

static void filter_decoded(const DecodedLevel *level, const Footprint *footprint, uint32_t vectors,
                           Channels *samples)
{
    const uint8_t *const upper_row = (const uint8_t *)level->texels;
    const uint8_t *const lower_row = (const uint8_t *)(level->texels + level->pitch);
    const VecI32 steps = splat_pair(sizeof(uint32_t), level->pitch * sizeof(uint32_t));
    VecI32 offsets[BATCH_VECTORS];
    FOR_EACH_VECTOR (i, vectors) {
        offsets[i] = multiply_add_pairs((VecI32)footprint->corners[i], steps);
    }
    FOR_EACH_VECTOR (i, vectors) {
        const WordPairs upper = gather_word_pairs(upper_row, &offsets[i]);
        const WordPairs lower = gather_word_pairs(lower_row, &offsets[i]);
        const VecI16 across = low_half_twice((VecI32)footprint->weights[i]);
        samples[i] =
            mix(mix_texels(upper.first, upper.second, across), mix_texels(lower.first, lower.second, across),
                high_half_twice((VecI32)footprint->weights[i]));
    }
}

/* ---- From memory ---- */

static void locate_taps(const Texture *texture, const Footprint *footprint, Taps *taps)
{
    const TextureAxis across = texture_axis(texture, taps->level, 0);
    const TextureAxis down = texture_axis(texture, taps->level, 1);
    const TexelLayout layout = texture->levels[taps->level].layout;
    FOR_EACH_VECTOR (i, taps->vectors) {
        const VecI32 columns = both_neighbours(across, low_half_twice((VecI32)footprint->corners[i]));
        const VecI32 rows = both_neighbours(down, high_half_twice((VecI32)footprint->corners[i]));
        const TwoOffsets in_row = column_offsets(layout, columns);
        const TwoOffsets of_row = row_offsets(layout, rows);
        taps->indices[0][i] = columns;
        taps->indices[1][i] = rows;
        taps->weights[0][i] = low_half_twice((VecI32)footprint->weights[i]);
        taps->weights[1][i] = high_half_twice((VecI32)footprint->weights[i]);
        taps->offsets[0][i] = of_row.first + in_row.first;
        taps->offsets[1][i] = of_row.first + in_row.second;
        taps->offsets[2][i] = of_row.second + in_row.first;
        taps->offsets[3][i] = of_row.second + in_row.second;
    }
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

/* ---- One level ---- */

/* Whether a warning may be due, which takes a look at each texel's address. */
static bool has_doubts(const Ge *ge, const TextureLevel *level, PixelRectangle reach)
{
    const int32_t right = min_i32(reach.right, (int32_t)addressable_texels(level->width_log2) - 1);
    const int32_t bottom = min_i32(reach.bottom, (int32_t)addressable_texels(level->height_log2) - 1);
    return ge->pixel_unit->samples_ahead || level->is_snapshot ||
           (level->first_doubtful < level->reach &&
            texel_offset(level, right, bottom) >= level->first_doubtful);
}

static void aim_taps(Ge *ge, const Footprint *footprint, bool is_bilinear, Taps *taps)
{
    locate_taps(&ge->state.texture, footprint, taps);
    taps->count = is_bilinear ? BILINEAR_TAPS : 1;
    if (has_doubts(ge, &ge->state.texture.levels[taps->level], footprint->reach)) {
        doubt_taps(ge, taps);
    }
    if (is_watched(ge)) {
        watch_taps(ge, taps);
    }
}

/* One that is at no valid address reads as zeros. */
static bool level_exists(Ge *ge, uint32_t number)
{
    const TextureLevel *const level = &ge->state.texture.levels[number];
    if (level->is_doubtful) {
        doubt_level(ge, number);
    }
    return level->memory != nullptr;
}

static void sample_level(Ge *ge, const Detail *detail, Taps *taps, Channels *samples)
{
    if (!level_exists(ge, taps->level)) {
        memset(samples, 0, taps->vectors * sizeof *samples);
        return;
    }
    const Texture *const texture = &ge->state.texture;
    Footprint footprint;
    find_footprint(texture, &ge->pixel_unit->batch, detail, taps, &footprint);
    const DecodedLevel *const decoded = has_doubts(ge, &texture->levels[taps->level], footprint.reach)
                                            ? nullptr
                                            : decoded_level(ge, taps, &footprint);
    if (decoded != nullptr) {
        filter_decoded(decoded, &footprint, taps->vectors, samples);
    } else {
        aim_taps(ge, &footprint, footprint.has_weight, taps);
        fetch_taps(ge, taps);
        filter_taps(taps, samples);
    }
}

/* ---- Between levels ---- */

/* A fragment between two levels gives each the weight of its nearness, and all others none. */
INLINE VecI16 weight_of_level(VecI16 in_sixteenths, uint32_t level)
{
    const VecI16 above = in_sixteenths - (int16_t)(SIXTEENTHS * level);
    return max_shorts(SIXTEENTHS - max_shorts(above, -above), splat_i16(0));
}

/* Takes the vectors in which a wanted fragment gives the level any weight. */
static bool choose_vectors(const FragmentBatch *batch, const Detail *detail, const Mask *wanted,
                           uint32_t level, Taps *taps)
{
    uint32_t vectors = 0;
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI16 weights = weight_of_level(detail->levels[i], level) & (VecI16)wanted[i];
        taps->level_weights[vectors] = weights;
        taps->batch_vector[vectors] = (uint8_t)i;
        vectors += any_lane((VecI32)weights != 0);
    }
    taps->level = level;
    taps->vectors = vectors;
    return vectors > 0;
}

static void start_sums(FragmentBatch *batch)
{
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->colours[i] = splat_channels(0);
    }
}

static void add_to_sums(const Taps *taps, const Channels *samples, FragmentBatch *batch)
{
    FOR_EACH_VECTOR (i, taps->vectors) {
        Channels *const sum = &batch->colours[taps->batch_vector[i]];
        const VecI16 weights = taps->level_weights[i];
        *sum =
            add_channels(*sum, (Channels){samples[i].red_blue * weights, samples[i].green_alpha * weights});
    }
}

static void finish_sums(FragmentBatch *batch)
{
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->colours[i] = (Channels){batch->colours[i].red_blue >> 4, batch->colours[i].green_alpha >> 4};
    }
}

static void sample_levels(Ge *ge, const Detail *detail, const Mask *wanted)
{
    FragmentBatch *const batch = &ge->pixel_unit->batch;
    Taps *const taps = ge->pixel_unit->taps;
    start_sums(batch);
    for (uint32_t level = detail->first_level; level <= detail->last_level; level++) {
        if (choose_vectors(batch, detail, wanted, level, taps)) {
            Channels samples[BATCH_VECTORS];
            sample_level(ge, detail, taps, samples);
            add_to_sums(taps, samples, batch);
        }
    }
    finish_sums(batch);
}

/* The cache sees all of one fragment's levels before the next fragment, so all are fetched together. */
static void sample_through_cache(Ge *ge, const Detail *detail, const Mask *wanted)
{
    FragmentBatch *const batch = &ge->pixel_unit->batch;
    Taps *const taps = ge->pixel_unit->taps;
    uint32_t count = 0;
    for (uint32_t level = detail->first_level; level <= detail->last_level; level++) {
        if (choose_vectors(batch, detail, wanted, level, &taps[count]) && level_exists(ge, level)) {
            Footprint footprint;
            find_footprint(&ge->state.texture, batch, detail, &taps[count], &footprint);
            aim_taps(ge, &footprint, detail->any_bilinear, &taps[count++]);
        }
    }
    fetch_cached_taps(ge, taps, count, detail->bilinear);
    start_sums(batch);
    for (uint32_t i = 0; i < count; i++) {
        Channels samples[BATCH_VECTORS];
        filter_taps(&taps[i], samples);
        add_to_sums(&taps[i], samples, batch);
    }
    finish_sums(batch);
}

void sample_texture(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    FragmentBatch *const batch = &unit->batch;
    const Mask *const wanted = keeps_coverage(ge) && !unit->is_sampling_ahead ? batch->covered : batch->live;
    Detail detail;
    choose_detail(ge, wanted, &detail);

    if (ge->config.texture_cache_lines) {
        sample_through_cache(ge, &detail, wanted);
    } else if (detail.first_level != detail.last_level || is_watched(ge)) {
        sample_levels(ge, &detail, wanted);
    } else {
        /* The one level has all the weight, which needs no sums. */
        unit->taps->level = detail.first_level;
        unit->taps->vectors = batch->vectors;
        for (uint32_t i = 0; i < BATCH_VECTORS; i++) {
            unit->taps->batch_vector[i] = (uint8_t)i;
        }
        sample_level(ge, &detail, unit->taps, batch->colours);
    }
}
