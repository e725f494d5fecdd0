/* The two buffers, and the last steps before a write. docs/hardware/pixel.md, sections 2, 10 and 11. */
#ifndef GE_PIXEL_OUTPUT_H
#define GE_PIXEL_OUTPUT_H

#include "ge/pixel/unit.h"

typedef struct {
    bool is_32_bit;
    bool is_contiguous; /* as in FragmentBatch */
    PixelLayout layout; /* of a 16-bit one */
} ColourBuffer;

INLINE ColourBuffer colour_buffer(const Target *target, bool is_contiguous)
{
    const bool is_32_bit = target->format == PIXEL_8888;
    return (ColourBuffer){is_32_bit, is_contiguous, pixel_layout(is_32_bit ? PIXEL_4444 : target->format)};
}

INLINE VecI32 load_pixels(ColourBuffer buffer, const uint8_t *vram, const VecI32 *offsets)
{
    return buffer.is_32_bit ? load_lanes_32(vram, offsets, buffer.is_contiguous)
                            : load_lanes_16(vram, offsets, buffer.is_contiguous);
}

/* All the arithmetic is on 8-bit channels, whatever the format. */
INLINE Channels widen_stored(ColourBuffer buffer, VecI32 stored)
{
    return buffer.is_32_bit ? split_channels(stored) : widen_pixels(stored, buffer.layout);
}

INLINE VecI32 narrow_to_stored(ColourBuffer buffer, Channels colour)
{
    return buffer.is_32_bit ? join_channels(colour) : narrow_pixels(colour, buffer.layout);
}

/* Masks are given as for 8888 and narrowed like a pixel, so only the top bits of each byte count. */
INLINE VecI32 stored_mask(ColourBuffer buffer, uint32_t bits)
{
    return narrow_to_stored(buffer, splat_channels(bits));
}

/* The matrix is tied to where a pixel is stored, and is in 8-bit units in every format. Alpha is not
 * dithered. */
INLINE Channels dithered(Channels colour, const uint32_t matrix[16], VecI32 stored_rows)
{
    const VecI32 offset = lookup_groups(matrix, stored_rows & 3);
    return add_channels(colour, (Channels){(VecI16)offset, (VecI16)(offset & LOW_HALF)});
}

void locate_pixels(const Target *target, FragmentBatch *batch) PER_CPU(locate_pixels);

/* Finishes the colours, beginning with a plain sum if `blends`, and writes both buffers. */
void write_fragments(const DrawState *state, bool blends, uint8_t *vram, FragmentBatch *batch)
    PER_CPU(write_fragments);

/* The same for a pixel whose colour and depth may share bytes. It keeps `old_pixels` and `new_pixels`. */
void write_fragments_in_order(const DrawState *state, bool blends, uint8_t *vram, FragmentBatch *batch)
    PER_CPU(write_fragments_in_order);

#endif
