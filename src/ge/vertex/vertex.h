/* A finished vertex, as the rasteriser gets it. docs/hardware/vertex.md, section 18. */
#ifndef GE_VERTEX_VERTEX_H
#define GE_VERTEX_VERTEX_H

#include <stdint.h>

enum {
    SUBPIXELS = 16, /* to a pixel */
    SUBPIXEL_BITS = 4,
    NO_FOG = 255,
};

enum {
    COORDINATE_S,
    COORDINATE_T,
    COORDINATE_Q,
    COORDINATES,
};

/* Why a vertex may cost its primitive its life. The first six are the planes of the view volume. */
typedef enum {
    OUTSIDE_RIGHT = 1 << 0,
    OUTSIDE_LEFT = 1 << 1,
    OUTSIDE_TOP = 1 << 2,
    OUTSIDE_BOTTOM = 1 << 3,
    OUTSIDE_FAR = 1 << 4,
    BEHIND = 1 << 5,
    OUTSIDE_ANY_PLANE = (1 << 6) - 1,
    OUT_OF_RANGE = 1 << 6, /* its screen position does not exist */
    W_NOT_POSITIVE = 1 << 7,
    W_NEGATIVE = 1 << 8,
} VertexFlag;

typedef struct {
    int32_t x; /* in subpixels, from the frame buffer's top left corner */
    int32_t y;
    int32_t z;
    uint16_t fog;
    uint16_t flags;             /* VertexFlag bits */
    uint32_t primary;           /* 0xAABBGGRR */
    uint32_t secondary;         /* 0x00BBGGRR */
    float divided[COORDINATES]; /* the texture coordinates over w: what is linear on the screen */
    float texture[COORDINATES];
    float clip[4];
} Vertex;

#endif
