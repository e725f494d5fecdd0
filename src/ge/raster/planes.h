/* The planes through a primitive's vertices. docs/hardware/raster.md, sections 4 to 6. */
#ifndef GE_RASTER_PLANES_H
#define GE_RASTER_PLANES_H

#include "ge/arith/tables.h"
#include "ge/raster/primitive.h"
#include "ge/raster/raster.h"

enum {
    /* Inside a primitive, rounding never takes a plane this far beyond its vertices' depths. */
    DEPTH_SLACK = 64,
};

/* Multiplying by the significand and shifting by this divides, and leaves a plane's fraction bits. */
static inline int32_t slope_shift(SetupReciprocal reciprocal)
{
    return reciprocal.exponent + SETUP_FRACTION_BITS - PLANE_FRACTION_BITS;
}

/* What all of a primitive's planes share. With d1 and d2 the rises from vertex 0 to vertices 1 and 2,
 * a slope is (d1 * weight[0] + d2 * weight[1]) >> shift. Zero weights give flat planes. */
typedef struct {
    const Vertex *vertices[3];
    int64_t x_weights[2];
    int64_t y_weights[2];
    int32_t shift;
    int32_t direction; /* -1 for a line that runs backwards: its slope is rounded before it is turned */
    uint32_t anchor;   /* the vertex at which the plane is exact */
} Gradients;

static inline int64_t doubled_area(const Vertex *a, const Vertex *b, const Vertex *c)
{
    return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(c->x - a->x) * (b->y - a->y);
}

/* The GE multiplies by a table reciprocal instead of dividing, so slopes come out slightly short: a
 * 49-pixel sprite at one texel a pixel misses its texel centres and blurs. The vertices run clockwise. */
static inline Gradients triangle_gradients(const Vertex *a, const Vertex *b, const Vertex *c, uint32_t anchor)
{
    Gradients gradients = {.vertices = {a, b, c}, .direction = 1, .anchor = anchor};
    const int64_t area = doubled_area(a, b, c);
    if (area > 0) {
        const SetupReciprocal reciprocal = setup_reciprocal((uint64_t)area);
        const int64_t scale = reciprocal.significand;
        gradients.x_weights[0] = scale * (c->y - a->y);
        gradients.x_weights[1] = scale * (a->y - b->y);
        gradients.y_weights[0] = scale * (a->x - c->x);
        gradients.y_weights[1] = scale * (b->x - a->x);
        gradients.shift = slope_shift(reciprocal);
    }
    return gradients;
}

Plane plane_through(const Gradients *gradients, int32_t first, int32_t second, int32_t third)
    PER_CPU(plane_through);

/* From a line to each pixel's centre along the minor axis, in 1/16 subpixel. */
Plane distance_from_line(const Vertex *from, const Vertex *to) PER_CPU(distance_from_line);

/* Gives every channel a plane, even if the colour is flat. */
void make_colour_planes(const Gradients *gradients, const uint32_t colours[3], ColourPlanes *planes)
    PER_CPU(make_colour_planes);

/* Fills in the planes that the state needs. `provoking` gives the colours with flat shading. */
void set_up_planes(Ge *ge, const Gradients *gradients, const Vertex *provoking, Primitive *primitive)
    PER_CPU(set_up_planes);

#endif
