/* The two buffers, and the last steps before a write. docs/hardware/pixel.md, sections 2, 10 and 11. */
#ifndef GE_PIXEL_OUTPUT_H
#define GE_PIXEL_OUTPUT_H

#include "ge/pixel/unit.h"

/* All the arithmetic is on 8-bit channels, whatever the format. */
INLINE Channels widen_stored(VecI32 stored, PixelFormat format)
{
    return format == PIXEL_8888 ? split_channels(stored) : widen_pixels(stored, pixel_layout(format));
}

INLINE VecI32 narrow_to_stored(Channels colour, PixelFormat format)
{
    return format == PIXEL_8888 ? join_channels(colour) : narrow_pixels(colour, pixel_layout(format));
}

/* Masks are given as for 8888 and narrowed like a pixel, so only the top bits of each byte count. */
INLINE VecI32 stored_mask(uint32_t bits, PixelFormat format)
{
    return narrow_to_stored(splat_channels(bits), format);
}

/* The matrix is tied to where a pixel is stored, and is in 8-bit units in every format. Alpha is not
 * dithered. */
INLINE Channels dithered(Channels colour, const uint32_t entries[16], VecI32 stored_rows)
{
    const VecI32 offset = lookup_words(entries, 16, (stored_rows & 3) * 4 + (lane_numbers() & 3));
    return add_channels(colour, (Channels){(VecI16)offset, (VecI16)(offset & LOW_HALF)});
}

void locate_pixels(const Target *target, FragmentBatch *batch) PER_CPU(locate_pixels);
void read_depths(const uint8_t *vram, FragmentBatch *batch) PER_CPU(read_depths);
void read_pixels_under(const Target *target, const uint8_t *vram, FragmentBatch *batch)
    PER_CPU(read_pixels_under);
void dither_colours(const DrawState *state, FragmentBatch *batch) PER_CPU(dither_colours);
void apply_logic_op(const PixelState *pixel, FragmentBatch *batch) PER_CPU(apply_logic_op);
void write_depths(uint8_t *vram, const FragmentBatch *batch) PER_CPU(write_depths);
void write_pixels(const DrawState *state, uint8_t *vram, const FragmentBatch *batch) PER_CPU(write_pixels);

#endif
