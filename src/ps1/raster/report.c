/* Describing a drawn batch to the observer, fragment by fragment. */
#include "ps1/raster/stages.h"

enum {
    EVENTS_AT_ONCE = 128,
};

/* The byte that holds a palette index, or the first of a 15-bit texel's two. */
static uint32_t texel_source(const Ps1TexturePage *page, int32_t u, int32_t v)
{
    const int32_t byte = u * PS1_PIXEL_BYTES >> ps1_packing_shift(page->depth);
    return ps1_vram_offset(page->x + byte / PS1_PIXEL_BYTES, page->y + v) + (uint32_t)byte % PS1_PIXEL_BYTES;
}

static void describe_outcome(const Ps1Gpu *gpu, uint32_t pixel, FragmentEvent *event)
{
    const Ps1Batch *const batch = &gpu->batch;
    if (gpu->draw.is_textured && batch->texels[pixel] == 0) {
        event->rejection = REJECTED_BY_TRANSPARENT_TEXEL;
        return;
    }
    if (gpu->settings.checks_mask) {
        event->access |= READS_STENCIL;
        if ((batch->before[pixel] & PS1_MASK_BIT) != 0) {
            event->rejection = REJECTED_BY_MASK_BIT;
            return;
        }
    }
    event->access |= WRITES_COLOUR | WRITES_STENCIL;
    if (gpu->draw.is_semi_transparent &&
        (!gpu->draw.is_textured || (batch->texels[pixel] & PS1_MASK_BIT) != 0)) {
        event->access |= READS_COLOUR;
    }
}

static FragmentEvent describe(const Ps1Gpu *gpu, uint32_t pixel)
{
    const Ps1Batch *const batch = &gpu->batch;
    const uint16_t x = batch->x[pixel];
    const uint16_t y = batch->y[pixel] % PS1_VRAM_HEIGHT;
    FragmentEvent event = {
        .x = x,
        .y = y,
        .colour_offset = ps1_vram_offset(x, y),
        .depth_offset = NOT_IN_VRAM,
        .before = ps1_widen_pixel(batch->before[pixel]),
        .after = ps1_widen_pixel(gpu->vram[ps1_vram_index(x, y)]),
    };
    if (gpu->draw.is_textured) {
        event.access = IS_TEXTURED;
        event.texel = ps1_widen_pixel(batch->texels[pixel]);
        event.source_count = 1;
        event.sources[0] = texel_source(&gpu->settings.page, batch->attributes[PS1_U][pixel],
                                        batch->attributes[PS1_V][pixel]);
    }
    describe_outcome(gpu, pixel, &event);
    return event;
}

static void send(Ps1Gpu *gpu, const FragmentEvent *fragments, size_t count)
{
    const bool uses_palette = gpu->draw.is_textured && gpu->settings.page.depth != PS1_TEXELS_15_BIT;
    const FragmentEvents events = {
        .fragments = fragments,
        .count = count,
        .starts_primitive = !gpu->batch.has_reported,
        .pixel_bytes = PS1_PIXEL_BYTES,
        .source_bytes = uses_palette ? 1 : PS1_PIXEL_BYTES,
        .uses_palette = uses_palette,
    };
    gpu->batch.has_reported = true;
    gpu->observer->fragments(gpu->observer->context, &events);
}

void ps1_report_pixels(Ps1Gpu *gpu)
{
    FragmentEvent fragments[EVENTS_AT_ONCE];
    size_t count = 0;
    for (uint32_t pixel = 0; pixel < gpu->batch.pixel_count; pixel++) {
        if (gpu->batch.x[pixel] == PS1_NO_PIXEL) {
            continue;
        }
        if (count == EVENTS_AT_ONCE) {
            send(gpu, fragments, count);
            count = 0;
        }
        fragments[count++] = describe(gpu, pixel);
    }
    send(gpu, fragments, count);
}
