/* A rasterised primitive: which pixels it lights, and how its values vary over them. */
#ifndef GE_RASTER_PRIMITIVE_H
#define GE_RASTER_PRIMITIVE_H

#include "ge/state.h"
#include "ge/vertex/vertex.h"

enum {
    PLANE_FRACTION_BITS = 14,
    MAX_SPANS = 2 * MAX_SCREEN_SIDE + 1,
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
    uint32_t flat; /* 0xAABBGGRR, if it does not */
    Plane channels[COLOUR_CHANNELS];
} ColourPlanes;

/* A texture coordinate over w, as a 15-bit integer times a power of two. */
typedef struct {
    Plane plane;
    int32_t exponent; /* of that power */
    int64_t steepest; /* the larger of its two slopes, for each subpixel */
} CoordinatePlane;

/* Drawable pixels of one row. */
typedef struct {
    int16_t y;
    int16_t first;
    int16_t end;

    /* The pixels inside the triangle, whatever the scissor: one of them sets the mip level. */
    int16_t first_inside;
    int16_t last_inside;
} Span;

typedef enum {
    DRAWN_POINT,
    DRAWN_LINE,
    DRAWN_TRIANGLE,
    DRAWN_SPRITE,
} PrimitiveKind;

typedef struct {
    PrimitiveKind kind;
    PixelRectangle bounds; /* of the spans */

    /* The PSP's walking order. */
    bool last_span_first;
    bool right_to_left;
    bool order_is_unmeasured;

    /* It lights pixels beyond its vertices, where a plane's value need not fit 32 bits. */
    bool extrapolates;

    Plane depth;
    Plane fog;
    ColourPlanes primary;
    ColourPlanes secondary;
    CoordinatePlane coordinates[COORDINATES];

    uint32_t span_count;
    Span spans[MAX_SPANS];
} Primitive;

#endif
