/* Describing a drawn batch to the observer, fragment by fragment. */
#include "ps1/raster/batch.h"

enum {
    EVENTS_AT_ONCE = 16 * GROUP_PIXELS,
};

/* The byte that holds a palette index, or the first of a 15-bit texel's two. */
static uint32_t texel_source(const Ps1TexturePage *page, uint16_t coordinates)
{
    const int32_t u = coordinates & 0xFF;
    const int32_t byte = u * PS1_PIXEL_BYTES >> ps1_packing_shift(page->depth);
    return ps1_vram_offset(page->x + byte / PS1_PIXEL_BYTES, page->y + (coordinates >> 8)) +
           (uint32_t)byte % PS1_PIXEL_BYTES;
}

static void describe_outcome(const Batch *batch, uint32_t pixel, FragmentEvent *event)
{
    const Ps1Gpu *const gpu = batch->gpu;
    if (batch->written.pixels[pixel] == 0) {
        event->rejection = REJECTED_BY_TRANSPARENT_TEXEL;
        return;
    }
    if (gpu->settings.checks_mask) {
        event->access |= READS_STENCIL;
        if ((batch->before.pixels[pixel] & PS1_MASK_BIT) != 0) {
            event->rejection = REJECTED_BY_MASK_BIT;
            return;
        }
    }
    event->access |= WRITES_COLOUR | WRITES_STENCIL;
    if (gpu->draw.is_semi_transparent &&
        (!gpu->draw.is_textured || (batch->texels.pixels[pixel] & PS1_MASK_BIT) != 0)) {
        event->access |= READS_COLOUR;
    }
}

static FragmentEvent describe(const Batch *batch, uint32_t pixel)
{
    const Ps1Gpu *const gpu = batch->gpu;
    const uint16_t x = (uint16_t)(batch->positions.pixels[pixel & ~1U] + pixel % 2);
    const uint16_t y = batch->positions.pixels[pixel | 1] % PS1_VRAM_HEIGHT;
    FragmentEvent event = {
        .x = x,
        .y = y,
        .colour_offset = ps1_vram_offset(x, y),
        .depth_offset = NOT_IN_VRAM,
        .before = ps1_widen_pixel(batch->before.pixels[pixel]),
        .after = ps1_widen_pixel(gpu->vram[ps1_vram_index(x, y)]),
    };
    if (gpu->draw.is_textured) {
        event.access = IS_TEXTURED;
        event.texel = ps1_widen_pixel(batch->texels.pixels[pixel]);
        event.source_count = 1;
        event.sources[0] = texel_source(&gpu->settings.page, batch->coordinates.pixels[pixel]);
    }
    describe_outcome(batch, pixel, &event);
    return event;
}

static void send(Batch *batch, const FragmentEvent *fragments, size_t count)
{
    const Ps1Gpu *const gpu = batch->gpu;
    const bool uses_palette = gpu->draw.is_textured && gpu->settings.page.depth != PS1_TEXELS_15_BIT;
    const FragmentEvents events = {
        .fragments = fragments,
        .count = count,
        .starts_primitive = !batch->has_reported,
        .pixel_bytes = PS1_PIXEL_BYTES,
        .source_bytes = uses_palette ? 1 : PS1_PIXEL_BYTES,
        .uses_palette = uses_palette,
    };
    batch->has_reported = true;
    gpu->observer->fragments(gpu->observer->context, &events);
}

void ps1_report_batch(Batch *batch)
{
    FragmentEvent fragments[EVENTS_AT_ONCE];
    size_t count = 0;
    for (uint32_t pixel = 0; pixel < batch->group_count * GROUP_PIXELS; pixel++) {
        if (batch->covered.pixels[pixel] == 0) {
            continue;
        }
        if (count == EVENTS_AT_ONCE) {
            send(batch, fragments, count);
            count = 0;
        }
        fragments[count++] = describe(batch, pixel);
    }
    send(batch, fragments, count);
}
