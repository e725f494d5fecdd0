/* The stages that a primitive goes through, in order. All work on `gpu->batch`. */
#ifndef PS1_RASTER_STAGES_H
#define PS1_RASTER_STAGES_H

#include "base/vector.h"
#include "ps1/rasteriser.h"

enum {
    FRACTION_BITS = 12,
    ONE = 1 << FRACTION_BITS,
    LOW_BITS = 4,     /* of a plane, in Ps1Planes.low */
    MAX_WIDTH = 1023, /* a triangle or line with vertices further apart is not drawn at all */
    MAX_HEIGHT = 511,
};

static_assert((size_t)SHORT_LANES <= (size_t)PS1_WIDEST_VECTOR, "the batch has padding for a whole vector");

/* Set-up, which adds a primitive to the batch. */
void ps1_add_triangle(Ps1Gpu *gpu, const Ps1Vertex vertices[3]) PER_CPU(ps1_add_triangle);
void ps1_add_line(Ps1Gpu *gpu, const Ps1Vertex ends[2]) PER_CPU(ps1_add_line);
void ps1_add_rectangle(Ps1Gpu *gpu, const Ps1Vertex *corner, int32_t width, int32_t height)
    PER_CPU(ps1_add_rectangle);

/* Runs the stages below, and leaves the batch empty. */
void ps1_draw_batch(Ps1Gpu *gpu) PER_CPU(ps1_draw_batch);

void ps1_interpolate(Ps1Gpu *gpu) PER_CPU(ps1_interpolate);
void ps1_fetch_texels(Ps1Gpu *gpu) PER_CPU(ps1_fetch_texels);
void ps1_shade(Ps1Gpu *gpu) PER_CPU(ps1_shade);
void ps1_write_pixels(Ps1Gpu *gpu) PER_CPU(ps1_write_pixels);
void ps1_report_pixels(Ps1Gpu *gpu) PER_CPU(ps1_report_pixels);

INLINE VecU16 load_pixels(const uint16_t *from)
{
    return (VecU16)load_vector(from);
}

INLINE void store_pixels(uint16_t *to, VecU16 pixels)
{
    store_vector(to, (VecI32)pixels);
}

/* 0, 1, 2, ... */
INLINE VecU16 pixel_numbers(void)
{
    static const uint16_t numbers[PS1_WIDEST_VECTOR] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                        11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                        22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return load_pixels(numbers);
}

INLINE VecI16 channel_of(VecU16 pixels, int32_t channel)
{
    return (VecI16)(pixels >> (channel * PS1_CHANNEL_BITS) & PS1_CHANNEL_MAX);
}

/* Limits a value to five bits, and puts it in its place in a pixel. */
INLINE VecU16 as_channel(VecI16 value, int32_t channel)
{
    return (VecU16)clamp_shorts(value, 0, PS1_CHANNEL_MAX) << (channel * PS1_CHANNEL_BITS);
}

#endif
