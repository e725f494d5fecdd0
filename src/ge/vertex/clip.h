/* Cutting at the near plane, the only plane that the GE ever cuts at. docs/hardware/vertex.md, section 15. */
#ifndef GE_VERTEX_CLIP_H
#define GE_VERTEX_CLIP_H

#include "base/cpu.h"
#include "ge/ge.h"
#include "ge/vertex/vertex.h"

/* Where the edge from a vertex in front to one behind meets the plane. Its flags say only whether it
 * is out of range. */
Vertex meet_near_plane(Ge *ge, const Vertex *in_front, const Vertex *behind) PER_CPU(meet_near_plane);

#endif
