#include "ge/pixel/batches.h"

/* ---- Packed ---- */

/* Packs spans into the unit's batch, and sends it on when it is full. */
typedef struct {
    Ge *ge;
    FragmentBatch *batch;
    BatchStage *stage;
    bool needs_detail;
    size_t lanes;
    VecI32 columns;        /* of the lanes, from a group's first; an odd region origin mirrors each group */
    VecI32 detail_columns; /* the second of each four in walking order */
} Packer;

INLINE Packer packer_for(Ge *ge, BatchStage *stage)
{
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    return (Packer){
        .ge = ge,
        .batch = &ge->pixel_unit->batch,
        .stage = stage,
        .needs_detail = primitive->kind == DRAWN_TRIANGLE && ge->state.mode.textured &&
                        ge->state.texture.varies_in_detail,
        .columns = lane_numbers() ^ (ge->state.target.mirrored ? 3 : 0),
        .detail_columns = (lane_numbers() & ~3) + (1 + primitive->right_to_left),
    };
}

INLINE void send_batch(Packer *packer)
{
    FragmentBatch *const batch = packer->batch;
    if (packer->lanes == 0) {
        return;
    }
    store_vector((int32_t *)batch->live + packer->lanes, splat_i32(0));
    batch->lanes = (uint32_t)packer->lanes;
    batch->vectors = vectors_for(batch->lanes);
    batch->colour_is_contiguous = batch->depth_is_contiguous = false;
    if (ge_spend(packer->ge, BATCH_LANES)) {
        packer->stage(packer->ge);
    }
    packer->lanes = 0;
}

/* Some rows' spans, a lane each, as positions. */
typedef struct {
    VecI32 first_group;
    VecI32 before; /* the pixel before the first */
    VecI32 end;
    VecI32 lanes; /* that the groups take, which may be none */
} Spans;

INLINE Spans spans_from(VecI32 rows, VecI32 firsts, VecI32 ends)
{
    const VecI32 first_group = firsts & ~3;
    const VecI32 row = rows << 16;
    return (Spans){row + first_group, row + firsts - 1, row + ends,
                   (((ends + 3) & ~3) - first_group) & is_less(firsts, ends)};
}

/* Each step stores a whole vector, and keeps the groups that the span has pixels in. The next step overwrites
 * the rest. */
INLINE void pack_lane(Packer *packer, const Spans *spans, size_t lane, Span inside)
{
    FragmentBatch *const batch = packer->batch;
    const VecI32 before = splat_i32(spans->before[lane]);
    const VecI32 end = splat_i32(spans->end[lane]);
    VecI32 start = splat_i32(spans->first_group[lane]);
    int32_t lanes_left = spans->lanes[lane];
    do {
        if (packer->lanes > BATCH_LANES - LANES) {
            send_batch(packer);
        }
        const VecI32 positions = start + packer->columns;
        store_vector((int32_t *)batch->positions + packer->lanes, positions);
        store_vector((int32_t *)batch->live + packer->lanes,
                     is_less(before, positions) & is_less(positions, end));
        store_group_positions((int32_t *)batch->group_positions + packer->lanes / GROUP_LANES, start);
        if (packer->needs_detail) {
            /* If that pixel is outside the triangle, the nearest one inside stands in. */
            const VecI16 nearest = clamp_shorts((VecI16)(start + packer->detail_columns),
                                                (int16_t)inside.first, (int16_t)(inside.end - 1));
            store_vector((int32_t *)batch->detail_positions + packer->lanes,
                         (VecI32)join_halves((VecI32)nearest, start));
        }
        packer->lanes += (size_t)min_i32(lanes_left, LANES);
        lanes_left -= LANES;
        start += LANES;
    } while (lanes_left > 0);
}

static void pack_span(Packer *packer, int32_t y, Span span, Span inside)
{
    const Spans spans = spans_from(splat_i32(y), splat_i32(span.first), splat_i32(span.end));
    pack_lane(packer, &spans, 0, inside);
}

/* A very tall triangle's extra pixel, if its row has one. */
static void pack_extra_pixel(Packer *packer, const Primitive *primitive, int32_t y)
{
    const int32_t x = primitive->extra_columns[y];
    const Span inside = whole_span(primitive, y);
    if (x != NO_EXTRA_PIXEL) {
        pack_span(packer, y, (Span){x, x + 1},
                  inside.first < inside.end ? inside : (Span){0, MAX_SCREEN_SIDE});
        send_batch(packer);
    }
}

static void send_extra_pixels(Ge *ge, BatchStage *stage)
{
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    Packer packer = packer_for(ge, stage);
    for (int32_t y = primitive->bounds.top; y <= primitive->bounds.bottom; y++) {
        pack_extra_pixel(&packer, primitive, y);
    }
}

void send_packed(Ge *ge, BatchStage *stage)
{
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    const PixelRectangle bounds = primitive->bounds;
    Packer packer = packer_for(ge, stage);
    for (int32_t top = bounds.top; top <= bounds.bottom; top += LANES) {
        const Spans spans = spans_from(
            lane_numbers() + top, max_lanes(load_vector(primitive->firsts + top), splat_i32(bounds.left)),
            min_lanes(load_vector(primitive->ends + top), splat_i32(bounds.right + 1)));
        const Mask has_pixels =
            is_less(splat_i32(0), spans.lanes) & is_less(lane_numbers(), splat_i32(bounds.bottom + 1 - top));
        for (uint32_t rows = mask_bits(has_pixels); rows != 0; rows &= rows - 1) {
            const int32_t row = __builtin_ctz(rows);
            pack_lane(&packer, &spans, (size_t)row, whole_span(primitive, top + row));
        }
    }
    send_batch(&packer);
    if (has_extra_pixels(primitive)) {
        send_extra_pixels(ge, stage);
    }
}

/* ---- In walking order ---- */

/* A row's pixels have an address each, so a row can go at once unless its colour meets its depth. */
static void send_row(Packer *packer, const Primitive *primitive, int32_t y, bool pixel_by_pixel)
{
    const Target *const target = &packer->ge->state.target;
    const Span inside = whole_span(primitive, y);
    const Span span = cut_span(inside, primitive->bounds);
    const bool overlaps =
        target->may_share_memory && buffers_overlap(target, (PixelRectangle){span.first, y, span.end - 1, y});
    const int32_t step = pixel_by_pixel || overlaps ? 1 : span.end - span.first;
    for (int32_t done = 0; done < span.end - span.first; done += step) {
        const int32_t first = primitive->right_to_left ? span.end - done - step : span.first + done;
        pack_span(packer, y, (Span){first, first + step}, inside);
        send_batch(packer);
    }
}

void send_in_walking_order(Ge *ge, BatchStage *stage, bool pixel_by_pixel)
{
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    const PixelRectangle bounds = primitive->bounds;
    Packer packer = packer_for(ge, stage);
    for (int32_t done = 0; done <= bounds.bottom - bounds.top && ge->failure == nullptr; done++) {
        const int32_t y = primitive->goes_upward ? bounds.bottom - done : bounds.top + done;
        if (has_extra_pixels(primitive)) {
            pack_extra_pixel(&packer, primitive, y);
        }
        send_row(&packer, primitive, y, pixel_by_pixel);
    }
}

/* ---- In blocks ---- */

typedef struct {
    int32_t top;
    int32_t rows;
    Span reached; /* by any of its rows */
    Span covered; /* by all of them */
    Spans spans[BLOCK_ROW_VECTORS];
} Band;

static void find_band(const Primitive *primitive, int32_t top, Band *band)
{
    const PixelRectangle bounds = primitive->bounds;
    band->top = top;
    band->rows = min_i32(BLOCK_PIXELS, bounds.bottom + 1 - top);
    VecI32 least = splat_i32(MAX_SCREEN_SIDE);
    VecI32 greatest = splat_i32(0);
    for (int32_t done = 0; done < band->rows; done += LANES) {
        const Mask exists = lane_numbers() < band->rows - done;
        const VecI32 firsts = load_vector(primitive->firsts + top + done);
        const VecI32 ends = load_vector(primitive->ends + top + done);
        band->spans[done / LANES] = spans_from(lane_numbers() + top + done, firsts & exists, ends & exists);
        least = min_lanes(least, select_i32(exists, firsts, least));
        greatest = max_lanes(greatest, ends & exists);
    }
    band->reached = cut_span((Span){least_lane(least), greatest_lane(greatest)}, bounds);

    /* The shape is convex, so what its first and last rows cover, those between do too. */
    const Span upper = whole_span(primitive, top);
    const Span lower = whole_span(primitive, top + band->rows - 1);
    band->covered =
        cut_span((Span){max_i32(upper.first, lower.first), min_i32(upper.end, lower.end)}, bounds);
}

static uint32_t lay_out_whole_block(FragmentBatch *batch, const Band *band, int32_t left)
{
    const uint32_t vectors = (uint32_t)band->rows * BLOCK_ROW_VECTORS;
    VecI32 positions = lane_numbers() + (band->top << 16 | left);
    Group group_positions = (Group){0, 1, 2, 3} * GROUP_LANES + (band->top << 16 | left);
    for (uint32_t first = 0; first < vectors; first += BLOCK_ROW_VECTORS) {
#pragma GCC unroll 4
        for (uint32_t part = 0; part < BLOCK_ROW_VECTORS; part++) {
            batch->positions[first + part] = positions + (int32_t)part * LANES;
            batch->live[first + part] = splat_i32(-1);
        }
        memcpy(batch->group_positions + first, &group_positions, sizeof group_positions);
        positions += 1 << 16;
        group_positions += 1 << 16;
    }
    return vectors;
}

static uint32_t lay_out_part_of_block(FragmentBatch *batch, const Band *band, int32_t left, Span own)
{
    Mask is_own[BLOCK_ROW_VECTORS];
#pragma GCC unroll 4
    for (int32_t part = 0; part < BLOCK_ROW_VECTORS; part++) {
        const VecI32 columns = lane_numbers() + left + part * LANES;
        is_own[part] = (columns >= own.first) & (columns < own.end);
    }
    size_t vectors = 0;
    VecI32 row_start = splat_i32(band->top << 16 | left);
    for (size_t row = 0, rows = (size_t)band->rows; row < rows; row++, row_start += 1 << 16) {
        const VecI32 before = splat_i32(band->spans[row / LANES].before[row % LANES]);
        const VecI32 end = splat_i32(band->spans[row / LANES].end[row % LANES]);
#pragma GCC unroll 4
        for (int32_t part = 0; part < BLOCK_ROW_VECTORS; part++) {
            const VecI32 positions = row_start + (lane_numbers() + part * LANES);
            const Mask live = is_less(before, positions) & is_less(positions, end) & is_own[part];
            batch->positions[vectors] = positions;
            batch->live[vectors] = live;
            store_group_positions(&batch->group_positions[vectors], row_start + part * LANES);
            vectors += any_lane(live);
        }
    }
    return (uint32_t)vectors;
}

/* A block may overlap its neighbours, so as to stay within the bounds. It draws only the columns that are its
 * own. */
static void send_block(Ge *ge, BatchStage *stage, const Band *band, int32_t left, Span own)
{
    PixelUnit *const unit = ge->pixel_unit;
    FragmentBatch *const batch = &unit->batch;
    const Target *const target = &ge->state.target;
    const bool is_whole = max_i32(own.first, band->covered.first) <= left &&
                          min_i32(own.end, band->covered.end) >= left + BLOCK_PIXELS;
    batch->vectors =
        is_whole ? lay_out_whole_block(batch, band, left) : lay_out_part_of_block(batch, band, left, own);
    batch->lanes = batch->vectors * LANES;

    /* Scrambling splits a row of depths unless the block is aligned with its runs. */
    const uint32_t depth_start = group_offset(target, target->depth, left, band->top);
    batch->colour_is_contiguous = true;
    batch->depth_is_contiguous =
        (depth_start | target->depth.stride * sizeof(uint16_t)) % (LANES * sizeof(uint16_t)) == 0;
    unit->upright.block_left = left;
    if (batch->vectors > 0 && ge_spend(ge, BATCH_LANES)) {
        stage(ge);
    }
}

void send_in_blocks(Ge *ge, BatchStage *stage)
{
    const PixelUnit *const unit = ge->pixel_unit;
    const PixelRectangle bounds = unit->primitive.bounds;
    const int32_t least_left = bounds.left & ~3;
    const int32_t greatest_left = (bounds.right | 3) + 1 - BLOCK_PIXELS;

    /* Wide primitives align their blocks with memory, at the price of one more. */
    const int32_t alignment = greatest_left - least_left >= 8 * BLOCK_PIXELS ? BLOCK_PIXELS : GROUP_LANES;
    for (int32_t top = bounds.top; top <= bounds.bottom; top += BLOCK_PIXELS) {
        Band band;
        find_band(&unit->primitive, top, &band);
        if (unit->is_upright) {
            begin_upright_band(ge, top);
        }
        for (int32_t x = band.reached.first & -alignment; x < band.reached.end; x += BLOCK_PIXELS) {
            const Span own = cut_span((Span){x, x + BLOCK_PIXELS}, bounds);
            send_block(ge, stage, &band, clamp_i32(x, least_left, greatest_left), own);
        }
    }
}
