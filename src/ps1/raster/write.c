/* The last stage, and the only one that sees what VRAM holds: semi-transparency and the mask bit. Spans go
 * strictly in order, since those of a batch may overlap. */
#include "ps1/raster/stages.h"

/* The state that this stage needs, held where stores to VRAM cannot be taken to change it. */
typedef struct {
    bool is_semi_transparent;
    Ps1Blend blend;
    VecU16 untextured; /* all ones or all zeros */
    VecU16 forced;     /* the mask bit or nothing */
    VecU16 protecting;
} Writer;

INLINE VecI16 blend_channel(Ps1Blend blend, VecI16 back, VecI16 front)
{
    switch (blend) {
    case PS1_BLEND_AVERAGE:
        return (back + front) >> 1;
    case PS1_BLEND_ADD:
        return back + front;
    case PS1_BLEND_SUBTRACT:
        return back - front;
    default:
        return back + (front >> 2);
    }
}

/* Blending comes after dithering, on five-bit values. A texel takes part only if its top bit is set. */
INLINE VecU16 blend(const Writer *writer, VecU16 back, VecU16 front)
{
    VecU16 blended = front & PS1_MASK_BIT;
#pragma GCC unroll 3
    for (int32_t channel = 0; channel < PS1_CHANNELS; channel++) {
        blended |= as_channel(
            blend_channel(writer->blend, channel_of(back, channel), channel_of(front, channel)), channel);
    }
    return (VecU16)select_i16((VecI16)(front | writer->untextured) < 0, (VecI16)blended, (VecI16)front);
}

/* What VRAM holds once the first `width` pixels are drawn. A texel of exactly 0 is transparent; one that
 * only becomes black by modulation is not. */
INLINE VecU16 merge(const Writer *writer, VecU16 back, VecU16 front, VecU16 texels, int32_t width)
{
    if (writer->is_semi_transparent) {
        front = blend(writer, back, front);
    }
    const VecI16 is_written = ((VecI16)pixel_numbers() < (int16_t)width) &
                              ((texels | writer->untextured) != 0) & ((back & writer->protecting) == 0);
    return (VecU16)select_i16(is_written, (VecI16)(front | writer->forced), (VecI16)back);
}

void ps1_write_pixels(Ps1Gpu *gpu)
{
    Ps1Batch *const batch = &gpu->batch;
    const Writer writer = {
        .is_semi_transparent = gpu->draw.is_semi_transparent,
        .blend = gpu->settings.blend,
        .untextured = splat_u16(gpu->draw.is_textured ? 0 : UINT16_MAX),
        .forced = splat_u16(gpu->settings.sets_mask ? PS1_MASK_BIT : 0),
        .protecting = splat_u16(gpu->settings.checks_mask ? PS1_MASK_BIT : 0),
    };
    const bool is_watched = gpu->draw.choice == DRAW_WATCHED;
    const Ps1Span *const end = &batch->spans[batch->span_count];

    for (const Ps1Span *span = batch->spans; span < end; span++) {
        uint16_t *target = &gpu->vram[span->target];
        size_t pixel = span->first_pixel;
        int32_t width = span->width;
        do {
            const VecU16 back = load_pixels(target);
            if (is_watched) {
                store_pixels(&batch->before[pixel], back);
            }
            store_pixels(target, merge(&writer, back, load_pixels(&batch->colours[pixel]),
                                       load_pixels(&batch->texels[pixel]), width));
            target += SHORT_LANES;
            pixel += SHORT_LANES;
            width -= SHORT_LANES;
        } while (width > 0);
    }
}
