/* Sampling an upright primitive: one whose u depends only on the column and whose v only on the row,
 * as in nearly all of a 2D frame. The rules are those of sampler.h, applied once for each column and
 * once for each row rather than for each pixel. And since the horizontal mix comes first, a row of
 * texels that two rows of pixels share is fetched and mixed only once. */
#include "ge/pixel/upright.h"

#include "ge/pixel/interpolate.h"
#include "ge/pixel/sampler.h"
#include "ge/pixel/texels.h"

enum {
    LEAST_ROWS = 4,       /* with fewer, the tables cost more than they save */
    WORTH_OF_A_PIXEL = 4, /* over the general way, counted in texels decoded */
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

/* Of the columns, or the rows, that have weight. */
typedef struct {
    int32_t least;
    int32_t greatest;
    int32_t greatest_nearest; /* of those that have more than their neighbour */
} Extent;

/* The neighbours of each column of the bounds, or of each row. Lanes past either end repeat it. A second
 * neighbour without weight is replaced by the first, so both halves of `indices` count toward the extent. */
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
    VecI16 least = splat_i16(side.last);
    VecI16 greatest = splat_i16(0);
    VecI16 greatest_nearest = splat_i16(0);

    for (uint32_t done = 0; done < count; done += BATCH_LANES) {
        batch->vectors = vectors_for(min_u32(count - done, BATCH_LANES));
        FOR_EACH_VECTOR (i, batch->vectors) {
            batch->positions[i] =
                clamp_lanes(lane_numbers() + origin + (int32_t)(done + i * LANES), first, last) << 16 * axis;
        }
        interpolate_uv(&ge->state, &unit->primitive, batch);
        FOR_EACH_VECTOR (i, batch->vectors) {
            const VecI16 position = low_half_twice(position_on(side, batch->uv[axis][i], bilinear));
            const VecI16 lower = first_neighbour(position, splat_i16(side.last));
            const VecI16 weight = second_weight(position, bilinear);
            const VecI16 indices = select_i16(weight == 0, lower, (VecI16)both_neighbours(side, lower));
            store_vector(table->indices + done + (size_t)i * LANES, (VecI32)indices);
            store_vector(table->weights + done + (size_t)i * LANES, (VecI32)weight);
            least = min_shorts(least, indices);
            greatest = max_shorts(greatest, indices);
            greatest_nearest = max_shorts(
                greatest_nearest, select_i16(weight > HALF_TEXEL, high_half_twice((VecI32)indices), lower));
        }
    }
    const int32_t lows = least_halves(least);
    const int32_t highs = greatest_halves(greatest);
    return (Extent){min_i32(lows & LOW_HALF, lows >> 16), max_i32(highs & LOW_HALF, highs >> 16),
                    greatest_halves(greatest_nearest) >> 16};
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
    if (level->memory == nullptr || level->remapped || level->is_doubtful) {
        return false;
    }
    const Extent across = fill_table(ge, 0, bilinear, &unit->upright.columns);
    const Extent down = fill_table(ge, 1, bilinear, &unit->upright.rows);
    unit->upright.reach = (PixelRectangle){across.least, down.least, across.greatest, down.greatest};
    sampled->level = level;
    sampled->first = texel_offset(level, across.least, down.least);
    sampled->end = texel_offset(level, across.greatest, down.greatest) + (uint32_t)sizeof(uint32_t);
    sampled->last_nearest = texel_offset(level, across.greatest_nearest, down.greatest_nearest);
    return true;
}

bool find_upright_texels(Ge *ge)
{
    const Texture *const texture = &ge->state.texture;
    Upright *const upright = &ge->pixel_unit->upright;
    const TextureLevel *const level = &texture->levels[upright->level];
    upright->is_decoded = texture->format != TEXEL_8888 || texture->swizzled;
    if (!upright->is_decoded) {
        upright->texels = level->memory + level->start;
        upright->pitch = level->pitch;
        return true;
    }
    const PixelRectangle bounds = ge->pixel_unit->primitive.bounds;
    const int32_t pixels = (bounds.right + 1 - bounds.left) * (bounds.bottom + 1 - bounds.top);
    const DecodedLevel *const decoded =
        decode_if_worthwhile(ge, upright->level, upright->reach, (uint32_t)pixels * WORTH_OF_A_PIXEL);
    if (decoded != nullptr) {
        upright->texels = (const uint8_t *)decoded->texels;
        upright->pitch = decoded->pitch * sizeof *decoded->texels;
    }
    return decoded != nullptr;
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
    const int32_t *const rows = unit->upright.rows.indices + first;
    band->top = top;
    band->height = count;
    band->row_count = 0;
    band->mixes_rows = false;
    band->maps_rows_one_to_one = true;
    uint8_t above[2] = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t upper_offset = (uint32_t)(rows[i] & LOW_HALF) * unit->upright.pitch;
        const uint32_t lower_offset = (uint32_t)(rows[i] >> 16) * unit->upright.pitch;
        const uint8_t upper = band_row_for(band, above, upper_offset);
        const uint8_t lower = lower_offset == upper_offset ? upper : band_row_for(band, above, lower_offset);
        band->pixel_rows[i] = (BandRow){upper, lower, (uint8_t)band->row_count};
        band->mixes_rows |= upper != lower;
        band->maps_rows_one_to_one &= upper == i && lower == i;
        above[0] = upper;
        above[1] = lower;
    }
}

/* How a vector of columns is read from each row. Mostly they lie close together, or even side by side. */
typedef enum {
    SIDE_BY_SIDE,
    IN_ONE_VECTOR,
    SCATTERED,
} Spread;

typedef struct {
    VecI32 from_first;
    size_t first_byte;
    uint32_t count; /* from the first to the last */
} Columns;

/* They run one way, unless they wrap. */
INLINE Columns columns_at(VecI32 indices, int32_t in_first_lane, int32_t in_last_lane)
{
    const int32_t first = min_i32(in_first_lane, in_last_lane);
    const int32_t last = max_i32(in_first_lane, in_last_lane);
    if (any_lane((indices < first) | (indices > last))) {
        return (Columns){indices, 0, MAX_TEXTURE_SIDE};
    }
    return (Columns){indices - first, (size_t)first * sizeof(uint32_t), (uint32_t)(last + 1 - first)};
}

INLINE VecI32 read_columns(const uint8_t *row, const Columns *columns, Spread spread)
{
    const uint8_t *const first = row + columns->first_byte;
    return spread == SIDE_BY_SIDE
               ? load_vector(first)
               : lookup_words(first, spread == IN_ONE_VECTOR ? LANES : columns->count, columns->from_first);
}

/* Some of the band's texel rows, for one vector of columns. */
typedef struct {
    Columns left;
    Columns right;
    VecI16 weight;
    const uint8_t *texels;
    const uint32_t *rows;
    uint32_t row_count;
} Strip;

/* `mixed` has a block's layout. */
INLINE void mix_strip(const Strip *strip, Spread spread, Channels *mixed)
{
    if (!any_lane((VecI32)strip->weight != 0)) {
        for (size_t i = 0; i < strip->row_count; i++) {
            mixed[i * BLOCK_ROW_VECTORS] =
                split_channels(read_columns(strip->texels + strip->rows[i], &strip->left, spread));
        }
        return;
    }
    for (size_t i = 0; i < strip->row_count; i++) {
        const uint8_t *const row = strip->texels + strip->rows[i];
        mixed[i * BLOCK_ROW_VECTORS] = mix_texels(read_columns(row, &strip->left, spread),
                                                  read_columns(row, &strip->right, spread), strip->weight);
    }
}

static void mix_block_rows(const PixelUnit *unit, uint32_t first, uint32_t end, Channels *mixed)
{
    const Upright *const upright = &unit->upright;
    for (size_t part = 0; part < BLOCK_ROW_VECTORS; part++) {
        const size_t column =
            (size_t)(upright->block_left - (unit->primitive.bounds.left & ~3)) + part * LANES;
        const int32_t *const pairs = upright->columns.indices + column;
        const Strip strip = {
            columns_at(load_vector(pairs) & LOW_HALF, pairs[0] & LOW_HALF, pairs[LANES - 1] & LOW_HALF),
            columns_at(load_vector(pairs) >> 16, pairs[0] >> 16, pairs[LANES - 1] >> 16),
            (VecI16)load_vector(upright->columns.weights + column),
            upright->texels,
            upright->band.offsets + first,
            end - first};
        Channels *const to = mixed + (size_t)first * BLOCK_ROW_VECTORS + part;
        if (!any_lane((strip.left.from_first != lane_numbers()) |
                      (strip.right.from_first != lane_numbers()))) {
            mix_strip(&strip, SIDE_BY_SIDE, to);
        } else if (max_u32(strip.left.count, strip.right.count) <= LANES) {
            mix_strip(&strip, IN_ONE_VECTOR, to);
        } else {
            mix_strip(&strip, SCATTERED, to);
        }
    }
}

/* `column` is in the first of the mixed rows. */
INLINE Channels mix_down(const Channels *column, BandRow row, bool mixes_rows, int32_t weight)
{
    const Channels upper = column[(size_t)row.upper * BLOCK_ROW_VECTORS];
    return mixes_rows ? mix(upper, column[(size_t)row.lower * BLOCK_ROW_VECTORS], (VecI16)splat_i32(weight))
                      : upper;
}

void sample_upright_block(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    FragmentBatch *const batch = &unit->batch;
    const UprightBand *const band = &unit->upright.band;
    const bool is_whole = batch->vectors == band->height * BLOCK_ROW_VECTORS;
    if (is_whole && band->maps_rows_one_to_one) {
        mix_block_rows(unit, 0, band->row_count, batch->colours);
        return;
    }
    const BandRow first_row = band->pixel_rows[(batch->positions[0][0] >> 16) - band->top];
    const BandRow last_row = band->pixel_rows[(batch->positions[batch->vectors - 1][0] >> 16) - band->top];
    Channels mixed[2 * BATCH_VECTORS];
    mix_block_rows(unit, min_u32(first_row.upper, first_row.lower), last_row.rows_so_far, mixed);

    const int32_t *const weights = unit->upright.rows.weights + (band->top - unit->primitive.bounds.top);
    const bool mixes_rows = band->mixes_rows;
    if (is_whole) {
        for (size_t y = 0, height = band->height; y < height; y++) {
            const BandRow row = band->pixel_rows[y];
            const int32_t weight = weights[y];
#pragma GCC unroll 4
            for (size_t part = 0; part < BLOCK_ROW_VECTORS; part++) {
                batch->colours[y * BLOCK_ROW_VECTORS + part] =
                    mix_down(mixed + part, row, mixes_rows, weight);
            }
        }
        return;
    }
    const int32_t corner = band->top << 16 | unit->upright.block_left;
    FOR_EACH_VECTOR (i, batch->vectors) {
        const size_t in_block = (uint32_t)(batch->group_positions[i].of[0] - corner);
        const size_t y = in_block >> 16;
        batch->colours[i] =
            mix_down(mixed + in_block % BLOCK_PIXELS / LANES, band->pixel_rows[y], mixes_rows, weights[y]);
    }
}
