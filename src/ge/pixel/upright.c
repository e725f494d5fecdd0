/* Sampling an upright primitive: one whose u depends only on the column and whose v only on the row,
 * as in nearly all of a 2D frame. The rules are those of sampler.h, applied once for each column and
 * once for each row rather than for each pixel. And since the horizontal mix comes first, a row of
 * texels that two rows of pixels share is fetched and mixed only once. */
#include "ge/pixel/upright.h"

#include "ge/pixel/interpolate.h"
#include "ge/pixel/sampler.h"
#include "ge/pixel/texels.h"

enum {
    LEAST_ROWS = 4, /* with fewer, the tables cost more than they save */
};

/* With Q constant, one pixel's level and filter are every pixel's. False if it takes two levels. */
static bool choose_level(Ge *ge, Mask *bilinear)
{
    PixelUnit *const unit = ge->pixel_unit;
    const Mask wanted = splat_i32(-1);
    Detail detail;
    unit->batch.vectors = 1;
    choose_detail(ge, &wanted, &detail);
    unit->upright.level = detail.first_level;
    *bilinear = detail.bilinear[0];
    return detail.first_level == detail.last_level;
}

/* The least and the greatest of some offsets. */
typedef struct {
    VecI32 least;
    VecI32 greatest;
    VecI32 greatest_nearest; /* of the neighbours that have more weight than the other */
} Extent;

INLINE void extend(Extent *extent, TwoOffsets offsets, VecI16 weight)
{
    const VecI32 second = select_i32((VecI32)weight == 0, offsets.first, offsets.second);
    extent->least = min_lanes(extent->least, min_lanes(offsets.first, second));
    extent->greatest = max_lanes(extent->greatest, max_lanes(offsets.first, second));
    extent->greatest_nearest =
        max_lanes(extent->greatest_nearest, select_i32((Mask)(weight > HALF_TEXEL), second, offsets.first));
}

/* The neighbours of each column of the bounds, or of each row. Lanes past either end repeat it. */
static Extent fill_table(Ge *ge, uint32_t axis, Mask bilinear, NeighbourTable *table)
{
    PixelUnit *const unit = ge->pixel_unit;
    FragmentBatch *const batch = &unit->batch;
    const PixelRectangle bounds = unit->primitive.bounds;
    const int32_t first = axis == 0 ? bounds.left : bounds.top;
    const int32_t last = axis == 0 ? bounds.right : bounds.bottom;
    const int32_t origin = axis == 0 ? first & ~3 : first;
    const uint32_t count = (uint32_t)(last + 1 - origin);
    const TextureAxis side = texture_axis(&ge->state.texture, unit->upright.level, axis);
    const TexelLayout layout = ge->state.texture.levels[unit->upright.level].layout;
    Extent extent = {.least = splat_i32(INT32_MAX)};

    for (uint32_t done = 0; done < count; done += BATCH_LANES) {
        batch->vectors = vectors_for(min_u32(count - done, BATCH_LANES));
        FOR_EACH_VECTOR (i, batch->vectors) {
            batch->positions[i] =
                clamp_lanes(lane_numbers() + origin + (int32_t)(done + i * LANES), first, last) << 16 * axis;
        }
        interpolate_uv(&ge->state, &unit->primitive, batch);
        FOR_EACH_VECTOR (i, batch->vectors) {
            const Neighbours neighbours = neighbours_on(side, batch->uv[axis][i], bilinear);
            const TwoOffsets offsets = axis == 0 ? column_offsets(layout, neighbours.indices)
                                                 : row_offsets(layout, neighbours.indices);
            const uint32_t at = done + i * LANES;
            store_vector(table->indices + at, neighbours.indices);
            store_vector(table->weights + at, (VecI32)neighbours.weight);
            extend(&extent, offsets, neighbours.weight);
        }
    }
    return extent;
}

bool prepare_upright(Ge *ge, SampledBytes *sampled)
{
    PixelUnit *const unit = ge->pixel_unit;
    const Texture *const texture = &ge->state.texture;
    Mask bilinear;
    if (unit->primitive.bounds.bottom - unit->primitive.bounds.top + 1 < LEAST_ROWS ||
        is_compressed(texture->format) || !choose_level(ge, &bilinear)) {
        return false;
    }
    const TextureLevel *const level = &texture->levels[unit->upright.level];
    if (level->memory == NULL || level->remapped || level->is_doubtful) {
        return false;
    }
    const Extent across = fill_table(ge, 0, bilinear, &unit->upright.columns);
    const Extent down = fill_table(ge, 1, bilinear, &unit->upright.rows);
    sampled->level = level;
    sampled->first = (uint32_t)(least_lane(across.least) + least_lane(down.least));
    sampled->end = (uint32_t)(greatest_lane(across.greatest) + greatest_lane(down.greatest)) +
                   (uint32_t)sizeof(uint32_t);
    sampled->last_nearest =
        (uint32_t)(greatest_lane(across.greatest_nearest) + greatest_lane(down.greatest_nearest));
    return true;
}

/* A row of pixels shares texel rows only with the one above it. */
static uint8_t band_row_for(UprightBand *band, const uint8_t above[2], uint32_t offset)
{
    for (uint32_t i = 0; band->row_count > 0 && i < 2; i++) {
        if (band->offsets[above[i]] == offset) {
            return above[i];
        }
    }
    band->offsets[band->row_count] = offset;
    return (uint8_t)band->row_count++;
}

void begin_upright_band(Ge *ge, int32_t top)
{
    PixelUnit *const unit = ge->pixel_unit;
    UprightBand *const band = &unit->upright.band;
    const uint32_t first = (uint32_t)(top - unit->primitive.bounds.top);
    const uint32_t count = (uint32_t)min_i32(BLOCK_PIXELS, unit->primitive.bounds.bottom + 1 - top);
    const TexelLayout layout = ge->state.texture.levels[unit->upright.level].layout;
    uint32_t offsets[2][BLOCK_PIXELS];
    for (uint32_t i = 0; i < count; i += LANES) {
        const TwoOffsets pair = row_offsets(layout, load_vector(unit->upright.rows.indices + first + i));
        const Mask has_weight = load_vector(unit->upright.rows.weights + first + i) != 0;
        store_vector(offsets[0] + i, pair.first);
        store_vector(offsets[1] + i, select_i32(has_weight, pair.second, pair.first));
    }
    band->top = top;
    band->row_count = 0;
    band->mixes_rows = false;
    band->maps_rows_one_to_one = true;
    uint8_t above[2] = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t upper = band_row_for(band, above, offsets[0][i]);
        const uint8_t lower =
            offsets[1][i] == offsets[0][i] ? upper : band_row_for(band, above, offsets[1][i]);
        band->pixel_rows[i] = (BandRow){upper, lower, (uint8_t)band->row_count};
        band->mixes_rows |= upper != lower;
        band->maps_rows_one_to_one &= upper == i && lower == i;
        above[0] = upper;
        above[1] = lower;
    }
}

/* Some of the band's texel rows, mixed for one vector of columns. `mixed` has a block's layout. */
static void mix_rows(Ge *ge, Neighbours columns, uint32_t first, uint32_t count, Channels *mixed)
{
    PixelUnit *const unit = ge->pixel_unit;
    Taps *const taps = &unit->taps;
    const TextureLevel *const level = &ge->state.texture.levels[unit->upright.level];
    const uint8_t *const base = level->memory + level->start;
    const uint32_t *const rows = unit->upright.band.offsets + first;
    const TwoOffsets in_row = column_offsets(level->layout, columns.indices);
    taps->level = unit->upright.level;
    taps->vectors = count;
    taps->count = any_lane((VecI32)columns.weight != 0) ? 2 : 1;

    for (uint32_t tap = 0; tap < taps->count; tap++) {
        const GatherPlan plan = plan_gather(tap == 0 ? in_row.first : in_row.second);
        VecI32 *const texels = taps->texels[tap];
        FOR_EACH_VECTOR (i, count) {
            texels[i] = gather_by_plan(base + rows[i], &plan);
            taps->indices[0][i] = columns.indices;
        }
    }
    decode_taps(ge, taps);
    if (taps->count == 1) {
        FOR_EACH_VECTOR (i, count) {
            mixed[i * BLOCK_ROW_VECTORS] = split_channels(taps->texels[0][i]);
        }
        return;
    }
    FOR_EACH_VECTOR (i, count) {
        mixed[i * BLOCK_ROW_VECTORS] = mix_texels(taps->texels[0][i], taps->texels[1][i], columns.weight);
    }
}

static void mix_block_rows(Ge *ge, uint32_t first, uint32_t end, Channels *mixed)
{
    const PixelUnit *const unit = ge->pixel_unit;
    const NeighbourTable *const table = &unit->upright.columns;
    for (size_t part = 0; part < BLOCK_ROW_VECTORS; part++) {
        const size_t column =
            (size_t)(unit->upright.block_left - (unit->primitive.bounds.left & ~3)) + part * LANES;
        const Neighbours columns = {load_vector(table->indices + column),
                                    (VecI16)load_vector(table->weights + column)};
        for (uint32_t row = first; row < end; row += BATCH_VECTORS) {
            mix_rows(ge, columns, row, min_u32(end - row, BATCH_VECTORS),
                     mixed + (size_t)row * BLOCK_ROW_VECTORS + part);
        }
    }
}

void sample_upright_block(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    FragmentBatch *const batch = &unit->batch;
    const UprightBand *const band = &unit->upright.band;
    if (band->maps_rows_one_to_one && batch->vectors == band->row_count * BLOCK_ROW_VECTORS) {
        mix_block_rows(ge, 0, band->row_count, batch->colours);
        return;
    }
    const BandRow first_row = band->pixel_rows[(batch->positions[0][0] >> 16) - band->top];
    const BandRow last_row = band->pixel_rows[(batch->positions[batch->vectors - 1][0] >> 16) - band->top];
    Channels mixed[2 * BATCH_VECTORS];
    mix_block_rows(ge, min_u32(first_row.upper, first_row.lower), last_row.rows_so_far, mixed);

    const int32_t corner = band->top << 16 | unit->upright.block_left;
    const int32_t *const weights = unit->upright.rows.weights + (band->top - unit->primitive.bounds.top);
    const bool mixes_rows = band->mixes_rows;
    FOR_EACH_VECTOR (i, batch->vectors) {
        const uint32_t in_block = (uint32_t)(batch->positions[i][0] - corner);
        const Channels *const column = mixed + in_block % BLOCK_PIXELS / LANES;
        const BandRow *const row = &band->pixel_rows[in_block >> 16];
        Channels texel = column[(size_t)row->upper * BLOCK_ROW_VECTORS];
        if (mixes_rows) {
            texel = mix(texel, column[(size_t)row->lower * BLOCK_ROW_VECTORS],
                        (VecI16)splat_i32(weights[in_block >> 16]));
        }
        batch->colours[i] = texel;
    }
}
