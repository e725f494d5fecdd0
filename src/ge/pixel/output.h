/* The two buffers, and the last steps before a write. docs/hardware/pixel.md, sections 2, 10 and 11. */
#ifndef GE_PIXEL_OUTPUT_H
#define GE_PIXEL_OUTPUT_H

#include "ge/pixel/unit.h"

typedef struct {
    bool is_32_bit;
    bool is_contiguous;        /* as in FragmentBatch */
    const PixelLayout *layout; /* of a 16-bit one */
} ColourBuffer;

INLINE ColourBuffer colour_buffer(const PixelUnit *unit)
{
    return (ColourBuffer){unit->output.is_32_bit, unit->batch.colour_is_contiguous, &unit->output.layout};
}

INLINE VecI32 load_pixels(ColourBuffer buffer, const uint8_t *vram, const PerGroup *offsets)
{
    return buffer.is_32_bit ? load_groups_32(vram, offsets, buffer.is_contiguous)
                            : load_groups_16(vram, offsets, buffer.is_contiguous);
}

INLINE uint32_t lane_offset(const PerGroup *offsets, uint32_t lane, Buffer buffer)
{
    return (uint32_t)offsets->of[lane / GROUP_LANES] + lane % GROUP_LANES * buffer.pixel_bytes;
}

/* All the arithmetic is on 8-bit channels, whatever the format. */
INLINE Channels widen_stored(ColourBuffer buffer, VecI32 stored)
{
    return buffer.is_32_bit ? split_channels(stored) : widen_pixels(stored, buffer.layout);
}

/* This is where colours are clamped. */
INLINE VecI32 narrow_to_stored(ColourBuffer buffer, Channels colour)
{
    return buffer.is_32_bit ? join_channels(colour) : narrow_pixels(colour, buffer.layout);
}

/* The matrix is tied to where a pixel is stored, and is in 8-bit units in every format. Alpha is not
 * dithered. */
INLINE Channels dithered(Channels colour, const DrawState *state, const PerGroup *positions)
{
    PerGroup matrix_rows;
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUPS; group++) {
        matrix_rows.of[group] =
            (((positions->of[group] >> 16) - state->target.moved_up) & 3) * (int32_t)sizeof(Group);
    }
    const VecI32 offset = load_groups_32((const uint8_t *)state->dither_matrix, &matrix_rows, false);
    return add_channels(colour, (Channels){(VecI16)offset, (VecI16)(offset & LOW_HALF)});
}

void prepare_output(const DrawState *state, Output *output) PER_CPU(prepare_output);
void locate_pixels(const Output *output, FragmentBatch *batch) PER_CPU(locate_pixels);

/* Finishes the colours, beginning with a plain sum if `blends`, and writes both buffers. */
void write_fragments(Ge *ge, bool blends) PER_CPU(write_fragments);

/* The same for a pixel whose colour and depth may share bytes. It keeps `old_pixels` and `new_pixels`. */
void write_fragments_in_order(Ge *ge, bool blends) PER_CPU(write_fragments_in_order);

#endif
