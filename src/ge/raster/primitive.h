/* A rasterised primitive: which pixels it lights, and how its values vary over them. */
#ifndef GE_RASTER_PRIMITIVE_H
#define GE_RASTER_PRIMITIVE_H

#include "base/numbers.h"
#include "ge/state.h"
#include "ge/vertex/vertex.h"

enum {
    PLANE_FRACTION_BITS = 14,
    NO_EXTRA_PIXEL = -1,
    SPAN_ROWS = MAX_SCREEN_SIDE + 16, /* with room to store a whole vector at the last */
    COLOUR_CHANNELS = 4,
};

/* A value that varies linearly across the screen. Its terms may wrap: on a long, thin triangle they
 * are huge while their sum is small. */
typedef struct {
    uint64_t at_origin; /* the centre of pixel (0, 0) */
    uint64_t per_column;
    uint64_t per_row;
} Plane;

static inline Plane constant_plane(int32_t value)
{
    return (Plane){.at_origin = (uint64_t)value << PLANE_FRACTION_BITS};
}

static inline bool is_constant(const Plane *plane)
{
    return (plane->per_column | plane->per_row) == 0;
}

static inline int64_t plane_at(const Plane *plane, int32_t x, int32_t y)
{
    return (int64_t)(plane->at_origin + plane->per_column * (uint64_t)x + plane->per_row * (uint64_t)y) >>
           PLANE_FRACTION_BITS;
}

typedef struct {
    bool varies;
    bool alpha_is_distance; /* of an antialiased line from each centre */
    uint32_t flat;          /* 0xAABBGGRR, if it does not */
    Plane channels[COLOUR_CHANNELS];
} ColourPlanes;

/* A texture coordinate over w, as a 15-bit integer times a power of two. */
typedef struct {
    Plane plane;
    int32_t exponent; /* of that power */
} CoordinatePlane;

typedef enum {
    DRAWN_POINT,
    DRAWN_LINE,
    DRAWN_TRIANGLE,
    DRAWN_SPRITE,
} PrimitiveKind;

typedef struct {
    PrimitiveKind kind;
    PixelRectangle bounds; /* drawable, and around every pixel that it lights */

    /* The PSP's walking order. */
    bool goes_upward;
    bool right_to_left;
    bool order_is_unmeasured;

    /* It lights pixels beyond its vertices, where a plane's value need not fit 32 bits. */
    bool extrapolates;

    /* Q is positive at every pixel, and no texture coordinate is near overflowing. */
    bool has_ordinary_coordinates;
    bool is_fogged;
    bool may_leave_depth_range;

    Plane depth;
    Plane fog;
    ColourPlanes primary;
    ColourPlanes secondary;
    CoordinatePlane coordinates[COORDINATES];

    /* For each row of the bounds, the pixels that are inside it, whatever the scissor. */
    int32_t firsts[SPAN_ROWS];
    int32_t ends[SPAN_ROWS];
    int16_t extra_columns[MAX_SCREEN_SIDE]; /* only of a very tall triangle */
} Primitive;

/* Columns from `first` up to, but not including, `end`. It may be empty. */
typedef struct {
    int32_t first;
    int32_t end;
} Span;

static inline Span whole_span(const Primitive *primitive, int32_t y)
{
    return (Span){primitive->firsts[y], primitive->ends[y]};
}

static inline Span cut_span(Span span, PixelRectangle bounds)
{
    return (Span){max_i32(span.first, bounds.left), min_i32(span.end, bounds.right + 1)};
}

static inline bool has_extra_pixels(const Primitive *primitive)
{
    return primitive->extrapolates && primitive->kind == DRAWN_TRIANGLE;
}

/* Its u depends only on the column, and its v only on the row. */
static inline bool has_upright_planes(const Primitive *primitive)
{
    const CoordinatePlane *const planes = primitive->coordinates;
    return (planes[COORDINATE_S].plane.per_row | planes[COORDINATE_T].plane.per_column) == 0 &&
           is_constant(&planes[COORDINATE_Q].plane);
}

#endif
