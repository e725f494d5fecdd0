/* A pixel's new colour: modulation of the texel, dither, and the cut to five bits. */
#include "ps1/raster/stages.h"

/* The 4x4 pattern, which is fixed to VRAM:   -4   0  -3   1
 *                                             2  -2   3  -1
 *                                            -3   1  -4   0
 *                                             3  -1   2  -2   */
INLINE VecI16 dither_offsets(VecU16 x, VecU16 y)
{
    return (VecI16)(((x ^ y) & 1) << 2 | (y & 1) << 1 | ((x ^ y) & 2) >> 1) - 4;
}

/* A colour of 128 leaves a texel as it is, less darkens it, and more brightens it. */
INLINE VecI16 modulate(VecI16 colour, VecI16 texel)
{
    return colour * texel >> 4;
}

/* A texel's top bit is passed on, whatever becomes of its colour. */
void ps1_shade(Ps1Gpu *gpu)
{
    Ps1Batch *const batch = &gpu->batch;
    const uint32_t count = batch->pixel_count;
    if (gpu->draw.is_raw) {
        memcpy(batch->colours, batch->texels, count * sizeof *batch->texels);
        return;
    }
    const bool is_textured = gpu->draw.is_textured;
    const bool is_dithered = gpu->draw.is_dithered;

    /* The old chip cuts the colour to five bits before it modulates. */
    const VecI16 modulating_bits = splat_i16(gpu->version == PS1_GPU_V0 ? 0xF8 : 0xFF);

    for (uint32_t pixel = 0; pixel < count; pixel += SHORT_LANES) {
        const VecU16 texels = is_textured ? load_pixels(&batch->texels[pixel]) : splat_u16(0);
        const VecI16 dither =
            is_dithered ? dither_offsets(load_pixels(&batch->x[pixel]), load_pixels(&batch->y[pixel]))
                        : splat_i16(0);
        VecU16 colours = texels & PS1_MASK_BIT;
#pragma GCC unroll 3
        for (int32_t channel = 0; channel < PS1_CHANNELS; channel++) {
            VecI16 colour = (VecI16)load_pixels(&batch->attributes[channel][pixel]);
            if (is_textured) {
                colour = modulate(colour & modulating_bits, channel_of(texels, channel));
            }
            colours |= as_channel((colour + dither) >> PS1_DROPPED_BITS, channel);
        }
        store_pixels(&batch->colours[pixel], colours);
    }
}
