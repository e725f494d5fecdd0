/* From a vertex's bytes to its numbers in model space. docs/hardware/vertex.md, sections 2 to 7. */
#ifndef GE_VERTEX_FETCH_H
#define GE_VERTEX_FETCH_H

#include "ge/arith/geometry.h"
#include "ge/vertex/locate.h"

/* Each is for a format that has the field. In through mode, a position is in pixels and a UV in texels. */
void fetch_positions(const Ge *ge, const VertexSource *source, const VecI32 *offsets, Vector3 *position)
    PER_CPU(fetch_positions);
void fetch_normals(const Ge *ge, const VertexSource *source, const VecI32 *offsets, Vector3 *normal)
    PER_CPU(fetch_normals);
void fetch_uvs(const Ge *ge, const VertexSource *source, const VecI32 *offsets, VecF32 uv[2])
    PER_CPU(fetch_uvs);
VecI32 fetch_colours(const Ge *ge, const VertexSource *source, const VecI32 *offsets) PER_CPU(fetch_colours);

#endif
