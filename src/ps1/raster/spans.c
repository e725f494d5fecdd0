/* Clipping spans to the drawing area, and cutting them into groups. */
#include "ps1/raster/batch.h"

/* `position` is x | y << 16, and `width` is what is left of the span. */
INLINE void set_group(Batch *batch, uint32_t group, uint32_t position, int32_t width)
{
    batch->positions.groups[group] = (GroupPixels)((int32_t)position + (Group){0, 2, 4, 6});
    batch->covered.groups[group] = (GroupPixels){0, 1, 2, 3, 4, 5, 6, 7} < (int16_t)width;
}

/* Returns the new count of groups. Most spans are a few pixels wide, and how few is unpredictable, so two
 * groups are always set, and then counted only if they are needed. */
INLINE uint32_t cut_span(Batch *batch, uint32_t group_count, uint32_t position, int32_t width)
{
    uint32_t group = group_count;
    int32_t done = 0;
    do {
        set_group(batch, group++, position + (uint32_t)done, width - done);
        done += GROUP_PIXELS;
        set_group(batch, group++, position + (uint32_t)done, width - done);
        done += GROUP_PIXELS;
    } while (done < width);
    return group_count + ((uint32_t)width + GROUP_PIXELS - 1) / GROUP_PIXELS;
}

static bool lands_in_page(const Batch *batch, uint32_t position, int32_t width)
{
    const Ps1Rectangle span = {(int32_t)(position & 0xFFFF), (int32_t)(position >> 16), width, 1};
    return width > 0 && ps1_rectangles_meet(span, ps1_texture_cache_reach(&batch->gpu->texture_cache));
}

/* Here a pixel may be the texel of the very next one, so textured pixels go one at a time. */
static void draw_span_in_page(Batch *batch, uint32_t position, int32_t width)
{
    Ps1Gpu *const gpu = batch->gpu;
    ps1_draw_batch(batch);
    ps1_texture_cache_before_write(&gpu->texture_cache, gpu->vram);
    const int32_t piece = gpu->draw.is_textured ? 1 : width;
    for (int32_t done = 0; done < width; done += piece) {
        batch->group_count = cut_span(batch, 0, position + (uint32_t)done, piece);
        ps1_draw_batch(batch);
    }
}

void ps1_add_spans(Batch *batch, const Spans *spans, int32_t count)
{
    const Ps1Settings *const settings = &batch->gpu->settings;
    const VecI32 left = max_lanes(spans->left, splat_i32(settings->left));
    const VecI32 end = min_lanes(spans->end, splat_i32(settings->right + 1));
    const Mask is_drawn = (spans->y >= settings->top) & (spans->y <= settings->bottom) & (left < end) &
                          ((spans->y & 1) != ps1_protected_parity(batch->gpu));
    const VecI32 widths = (end - left) & is_drawn;
    const VecU32 positions = (VecU32)left | (VecU32)spans->y << 16;

    const bool may_touch_page = batch->may_touch_page;
    uint32_t group_count = batch->group_count;
    for (int32_t lane = 0; lane < count; lane++) {
        if (may_touch_page && lands_in_page(batch, positions[lane], widths[lane])) {
            batch->group_count = group_count;
            draw_span_in_page(batch, positions[lane], widths[lane]);
            group_count = 0;
            continue;
        }
        group_count = cut_span(batch, group_count, positions[lane], widths[lane]);
        if (group_count >= FULL_BATCH_GROUPS) {
            batch->group_count = group_count;
            ps1_draw_batch(batch);
            group_count = 0;
        }
    }
    batch->group_count = group_count;
}
