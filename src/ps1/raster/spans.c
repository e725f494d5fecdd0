/* Clipping spans and adding them to the batch, which is drawn when it is full or cannot wait. */
#include "ps1/raster/setup.h"

typedef union {
    VecI32 vector;
    uint32_t lanes[LANES];
} PerSpan;

/* Spans within the drawing area. The width of one that is not drawn is 0. */
typedef struct {
    PerSpan x;
    PerSpan y;
    PerSpan width;
    PerSpan target;
} ClippedSpans;

/* Adds spans from `lane` on, until the batch is full, and returns the lane after the last. Positions are
 * stored a whole vector at a time, and the next span overwrites the surplus. */
INLINE int32_t append_spans(Ps1Batch *batch, const ClippedSpans *spans, int32_t lane, int32_t count)
{
    const VecU16 numbers = pixel_numbers();
    size_t first = batch->pixel_count;
    Ps1Span *span = &batch->spans[batch->span_count];
    for (; lane < count && first < PS1_FULL_BATCH; lane++) {
        const uint32_t width = spans->width.lanes[lane];
        const VecU16 y = splat_u16((uint16_t)spans->y.lanes[lane]);
        VecU16 x = numbers + (uint16_t)spans->x.lanes[lane];
        *span = (Ps1Span){spans->target.lanes[lane], (uint16_t)first, (uint16_t)width};
        span += width > 0;
        size_t pixel = first;
        first += width;
        do {
            store_pixels(&batch->x[pixel], x);
            store_pixels(&batch->y[pixel], y);
            x += SHORT_LANES;
            pixel += SHORT_LANES;
        } while (pixel < first);
    }
    batch->pixel_count = (uint32_t)first;
    batch->span_count = (uint32_t)(span - batch->spans);
    return lane;
}

INLINE void close_primitive(Ps1Batch *batch)
{
    const uint32_t end = round_up(batch->pixel_count, SHORT_LANES);
    store_pixels(&batch->x[batch->pixel_count], splat_u16(PS1_NO_PIXEL));
    batch->pixel_count = end;
    batch->primitive_ends[batch->primitive_count++] = end;
}

/* Draws the batch in the middle of a primitive, which then goes on as the first of the next. */
static void draw_so_far(Ps1Gpu *gpu)
{
    Ps1Batch *const batch = &gpu->batch;
    const uint32_t in_hand = batch->primitive_count;
    close_primitive(batch);
    ps1_draw_batch(gpu);
    batch->planes[0] = batch->planes[in_hand];
}

/* A pixel in the texture page may be the texel of the very next one, so textured ones go one at a time. */
static void draw_in_page(Ps1Gpu *gpu, Ps1Rectangle span)
{
    draw_so_far(gpu);
    ps1_texture_cache_before_write(&gpu->texture_cache, gpu->vram);
    const int32_t width = gpu->draw.is_textured ? 1 : span.width;
    for (int32_t x = span.x; x < span.x + span.width; x += width) {
        const ClippedSpans piece = {{splat_i32(x)},
                                    {splat_i32(span.y)},
                                    {splat_i32(width)},
                                    {(VecI32)splat_u32(ps1_vram_index(x, span.y))}};
        append_spans(&gpu->batch, &piece, 0, 1);
        draw_so_far(gpu);
    }
}

static void add_one_by_one(Ps1Gpu *gpu, const ClippedSpans *spans, int32_t lane, int32_t count)
{
    for (; lane < count; lane++) {
        const Ps1Rectangle span = {spans->x.vector[lane], spans->y.vector[lane], spans->width.vector[lane],
                                   1};
        if (gpu->batch.may_touch_page && span.width > 0 &&
            ps1_rectangles_meet(span, ps1_texture_cache_reach(&gpu->texture_cache))) {
            draw_in_page(gpu, span);
            continue;
        }
        if (gpu->batch.pixel_count >= PS1_FULL_BATCH) {
            draw_so_far(gpu);
        }
        append_spans(&gpu->batch, spans, lane, lane + 1);
    }
}

void ps1_add_spans(Ps1Gpu *gpu, VecI32 y, VecI32 left, VecI32 end, int32_t count)
{
    const Ps1Settings *const settings = &gpu->settings;
    left = max_lanes(left, splat_i32(settings->left));
    end = min_lanes(end, splat_i32(settings->right + 1));
    const Mask is_drawn = (y >= settings->top) & (y <= settings->bottom) & (left < end) &
                          ((y & 1) != ps1_protected_parity(gpu));
    const VecI32 target = (y & (PS1_VRAM_HEIGHT - 1)) * PS1_VRAM_WIDTH + left;
    const ClippedSpans spans = {{left}, {y}, {(end - left) & is_drawn}, {target}};

    const int32_t added = gpu->batch.may_touch_page ? 0 : append_spans(&gpu->batch, &spans, 0, count);
    if (added < count) {
        add_one_by_one(gpu, &spans, added, count);
    }
}

/* An observer may look at VRAM after any primitive, so with one nothing waits. */
void ps1_end_primitive(Ps1Gpu *gpu)
{
    Ps1Batch *const batch = &gpu->batch;
    close_primitive(batch);
    if (batch->pixel_count >= PS1_FULL_BATCH || batch->primitive_count == PS1_BATCH_PRIMITIVES ||
        gpu->observer != NULL) {
        ps1_draw_batch(gpu);
        batch->has_reported = false;
    }
}
