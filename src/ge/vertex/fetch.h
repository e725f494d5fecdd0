/* From a vertex's bytes to its numbers in model space. docs/hardware/vertex.md, sections 2 to 7. */
#ifndef GE_VERTEX_FETCH_H
#define GE_VERTEX_FETCH_H

#include "ge/arith/geometry.h"
#include "ge/ge.h"
#include "ge/vertex_format.h"

enum {
    MAX_LOCATED_VERTICES = 256,
    MAX_VERTEX_BYTES = 544,
};

/* Vertices are named by their byte offsets from `base`. */
typedef struct {
    const uint8_t *base;
    const VertexFormat *format;
    uint32_t float_spacing; /* from one float of a field to the next: 4, but for a patch's vertices */
    bool is_staged;         /* copied out of VRAM or the scratchpad, and good only until the next are */
} VertexSource;

/* For the vertex address as it stands. NULL `base` if the GE has failed. */
VertexSource current_vertex_source(Ge *ge) PER_CPU(current_vertex_source);

/* The offsets of some of a draw's vertices, at most MAX_LOCATED_VERTICES, through its indices if it has
 * any. It fills whole vectors. */
void locate_vertices(Ge *ge, const VertexSource *source, uint32_t first, uint32_t count, int32_t *offsets)
    PER_CPU(locate_vertices);

/* Each is for a format that has the field. In through mode, a position is in pixels and a UV in texels. */
void fetch_positions(const Ge *ge, const VertexSource *source, const VecI32 *offsets, Vector3 *position)
    PER_CPU(fetch_positions);
void fetch_normals(const Ge *ge, const VertexSource *source, const VecI32 *offsets, Vector3 *normal)
    PER_CPU(fetch_normals);
void fetch_uvs(const Ge *ge, const VertexSource *source, const VecI32 *offsets, VecF32 uv[2])
    PER_CPU(fetch_uvs);
VecI32 fetch_colours(const Ge *ge, const VertexSource *source, const VecI32 *offsets) PER_CPU(fetch_colours);

#endif
