/* From a primitive's spans to batches of fragments.
 *
 * The PSP draws one pixel after another (docs/hardware/raster.md, section 10). Nearly always no order
 * can show, and a batch takes as many rows as fit. Otherwise it takes only what is safe to draw at once. */
#include "ge/pixel/unit.h"

typedef void BatchStage(Ge *ge);

/* Packs spans into the unit's batch, and sends it on when it is full. */
typedef struct {
    Ge *ge;
    FragmentBatch *batch;
    BatchStage *stage;
    bool needs_detail;
    uint32_t lanes;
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
        .detail_columns = (lane_numbers() & ~3) + (primitive->right_to_left ? 2 : 1),
    };
}

INLINE void send_batch(Packer *packer)
{
    FragmentBatch *const batch = packer->batch;
    if (packer->lanes == 0) {
        return;
    }
    store_vector((int32_t *)batch->live + packer->lanes, splat_i32(0));
    batch->lanes = packer->lanes;
    batch->vectors = vectors_for(packer->lanes);
    if (ge_spend(packer->ge, BATCH_LANES)) {
        packer->stage(packer->ge);
    }
    packer->lanes = 0;
}

/* Each step stores a whole vector, and keeps the groups that the span has pixels in. The next overwrites the
 * rest. */
INLINE void pack_span(Packer *packer, Span span)
{
    FragmentBatch *const batch = packer->batch;
    const int32_t row = span.y << 16;
    const int32_t end = (span.end + 3) & ~3;
    for (int32_t x = span.first & ~3; x < end; x += LANES) {
        if (packer->lanes > BATCH_LANES - LANES) {
            send_batch(packer);
        }
        const VecI32 positions = packer->columns + (row + x);
        store_vector((int32_t *)batch->positions + packer->lanes, positions);
        store_vector((int32_t *)batch->live + packer->lanes,
                     (positions >= row + span.first) & (positions < row + span.end));
        if (packer->needs_detail) {
            /* If that pixel is outside the triangle, the nearest one inside stands in. */
            const VecI16 nearest =
                clamp_shorts((VecI16)(packer->detail_columns + x), span.first_inside, span.last_inside);
            store_vector((int32_t *)batch->detail_positions + packer->lanes,
                         columns_of((VecI32)nearest) | row);
        }
        packer->lanes += (uint32_t)min_i32(end - x, LANES);
    }
}

static void send_in_any_order(Ge *ge, BatchStage *stage)
{
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    Packer packer = packer_for(ge, stage);
    for (uint32_t i = 0, count = primitive->span_count; i < count; i++) {
        pack_span(&packer, primitive->spans[i]);
    }
    send_batch(&packer);
}

static void send_pixel_by_pixel(Packer *packer, Span span, bool right_to_left)
{
    for (int32_t i = 0; i < span.end - span.first; i++) {
        Span pixel = span;
        pixel.first = (int16_t)(right_to_left ? span.end - 1 - i : span.first + i);
        pixel.end = (int16_t)(pixel.first + 1);
        pack_span(packer, pixel);
        send_batch(packer);
    }
}

/* A row's pixels have an address each, so a row goes at once unless its colour meets its depth. */
static void send_in_walking_order(Ge *ge, bool pixel_by_pixel)
{
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    Packer packer = packer_for(ge, shade_fragments);
    for (uint32_t i = 0; i < primitive->span_count && ge->failure == NULL; i++) {
        const Span span = primitive->spans[primitive->last_span_first ? primitive->span_count - 1 - i : i];
        const PixelRectangle row = {span.first, span.y, span.end - 1, span.y};
        if (pixel_by_pixel ||
            (ge->state.target.may_share_memory && buffers_overlap(&ge->state.target, row))) {
            send_pixel_by_pixel(&packer, span, primitive->right_to_left);
        } else {
            pack_span(&packer, span);
            send_batch(&packer);
        }
    }
}

static bool draws_over_texture(const DrawState *state, PixelRectangle area)
{
    if (!state->mode.textured || !state->texture.may_be_drawn_over) {
        return false;
    }
    for (uint32_t level = 0; level <= state->texture.top_level; level++) {
        if (area_can_write(&state->target, area, level_range(&state->texture.levels[level]))) {
            return true;
        }
    }
    return false;
}

/* The cache sees every lookup in order. One row of one level can go at once, as long as it changes no texel.
 */
static void draw_through_cache(Ge *ge)
{
    const DrawState *const state = &ge->state;
    ge->pixel_unit->delays_writes = draws_over_texture(state, ge->pixel_unit->primitive.bounds);
    send_in_walking_order(ge, ge->pixel_unit->delays_writes || state->texture.top_level > 0 ||
                                  state->target.mirrored);
    ge->pixel_unit->delays_writes = false;
    cache_end_primitive(ge->texture_cache);
}

void draw_primitive(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    const Primitive *const primitive = &unit->primitive;
    const PixelRectangle bounds = primitive->bounds;
    const Target *const target = &ge->state.target;

    /* A very tall triangle's extra pixel may be in the same group as its neighbour. */
    bool order_shows = primitive->kind == DRAWN_TRIANGLE && primitive->extrapolates;
    if (target->may_share_memory) {
        order_shows = order_shows || rows_share_memory(target, bounds) || buffers_may_overlap(target, bounds);
        doubt_shared_memory(ge);
    }
    if (is_watched(ge)) {
        unit->watch.starts_primitive = true;
    }
    unit->samples_ahead = false;

    if (ge->config.texture_cache_lines && ge->state.mode.textured) {
        draw_through_cache(ge);
    } else {
        /* A primitive never sees its own writes. */
        if (draws_over_texture(&ge->state, bounds)) {
            unit->samples_ahead = true;
            send_in_any_order(ge, sample_ahead);
        }
        if (order_shows) {
            send_in_walking_order(ge, false);
        } else if (!fill_primitive(ge)) {
            send_in_any_order(ge, shade_fragments);
        }
    }
    if (bounds.top < ge->written.marked_top || bounds.bottom >= ge->written.marked_end) {
        mark_rows_drawn(&ge->written, target, bounds.top, bounds.bottom);
    }
}
