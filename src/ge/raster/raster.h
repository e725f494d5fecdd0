/* The rasteriser: it turns a primitive into spans of pixels and the planes of its values, and hands
 * those to the pixel unit. docs/hardware/raster.md. */
#ifndef GE_RASTER_RASTER_H
#define GE_RASTER_RASTER_H

#include "base/cpu.h"
#include "ge/ge.h"
#include "ge/vertex/vertex.h"

enum {
    PIXEL_CENTRE = SUBPIXELS / 2,
    MAX_SUBPIXEL = 1 << 22, /* a primitive that reaches further, either way, is dropped */
    VERY_TALL_SUBPIXELS = 43691,
};

/* The first pixel whose centre is at or after a subpixel position. It serves vectors too. */
#define FIRST_CENTRE_FROM(subpixel) (((subpixel) + (PIXEL_CENTRE - 1)) >> SUBPIXEL_BITS)

static inline bool is_within_reach(const Vertex *vertex)
{
    return (uint32_t)vertex->x + MAX_SUBPIXEL <= 2U * MAX_SUBPIXEL &&
           (uint32_t)vertex->y + MAX_SUBPIXEL <= 2U * MAX_SUBPIXEL;
}

typedef struct {
    const Vertex *corners[3];
    const Vertex *provoking; /* gives the colours, with flat shading */
    bool cull_if_clockwise;
    bool cull_if_anticlockwise;
} Triangle;

void rasterise_triangle(Ge *ge, const Triangle *triangle) PER_CPU(rasterise_triangle);

/* The order of the corners decides mirroring and rotation. */
void rasterise_sprite(Ge *ge, const Vertex *first, const Vertex *second) PER_CPU(rasterise_sprite);
void rasterise_line(Ge *ge, const Vertex *from, const Vertex *to, const Vertex *provoking)
    PER_CPU(rasterise_line);
void rasterise_point(Ge *ge, const Vertex *vertex) PER_CPU(rasterise_point);

#endif
