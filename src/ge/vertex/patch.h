/* Bezier and spline patches: a grid of control points becomes a finer grid of vertices, in model space.
 * docs/hardware/curves.md. */
#ifndef GE_VERTEX_PATCH_H
#define GE_VERTEX_PATCH_H

#include "ge/ge.h"
#include "ge/vertex/curve.h"
#include "ge/vertex_format.h"

/* What is interpolated: five floats, and four colour channels as 15-bit integers. */
enum {
    COMPONENT_X,
    COMPONENT_U = 3,
    COMPONENT_RED = 5,
    COMPONENTS = 9,
    CHANNEL_FRACTION_BITS = 7, /* a control point has them all set */
};

/* What a generated vertex has, each in a plane of its own. */
enum {
    PLANE_POSITION,
    PLANE_UV = 3,
    PLANE_COLOUR = 5,
    PLANE_NORMAL,
    PLANES = PLANE_NORMAL + 3,
};

enum {
    MAX_CONTROL_POINTS = 255 * 255,
    BLOCK_VERTICES = 256,                  /* a grid is evaluated in blocks of at most this many */
    BLOCK_LINES = BLOCK_VERTICES / 2,      /* so, on each axis, at most this many */
    MAX_BLOCK_CURVES = 2 * BLOCK_VERTICES, /* a block's rows times the control columns under it */
    GENERATED_VERTICES = BLOCK_VERTICES + 64,
    TABLE_MARGIN = 256, /* what lookup_words and whole-vector stores may touch past the end */
};

/* Some consecutive lines of one axis, as tables for lanes to look up. */
typedef struct {
    CurveAxis axis;
    uint32_t first;
    uint32_t count;
    uint32_t segments[BLOCK_LINES];
    uint32_t parameters[BLOCK_LINES];
    uint32_t weights[CURVE_WEIGHTS][BLOCK_LINES];
} LineTable;

/* The vertices where the lines of two tables cross. */
typedef struct {
    LineTable u;
    LineTable v;
} Block;

typedef struct {
    uint32_t columns; /* of control points */
    uint32_t count;
    bool has_uv;
    bool has_colour;
    bool makes_normals;
    bool negates_normals;
} PatchShape;

typedef struct {
    VertexFormat format; /* of the generated vertices */
    uint32_t generated_count;
    Block block;
    Block last_vertex;
    uint32_t generated[PLANES][GENERATED_VERTICES];
    uint32_t curves[(COMPONENTS + 2 * 3) * MAX_BLOCK_CURVES + TABLE_MARGIN];
    uint32_t control_points[COMPONENTS * (MAX_CONTROL_POINTS + 16) + TABLE_MARGIN];
} PatchScratch;

/* Each component of the control points is a table, this far from the one before. */
static inline size_t control_spacing(const PatchShape *shape)
{
    return round_up(shape->count, LANES);
}

/* Appends the block's vertices to `generated`, row by row. A Bezier patch's tables are those of a single
 * segment, so `first_segment` says, for u and v, which one it is. */
void tessellate_block(PatchScratch *scratch, const PatchShape *shape, const Block *block,
                      const uint32_t first_segment[2]) PER_CPU(tessellate_block);

void queue_patch(Ge *ge, uint32_t word) PER_CPU(queue_patch);

#endif
