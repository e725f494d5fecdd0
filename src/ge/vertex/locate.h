/* Where each vertex of a draw is. docs/hardware/vertex.md, section 2. */
#ifndef GE_VERTEX_LOCATE_H
#define GE_VERTEX_LOCATE_H

#include "base/cpu.h"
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

/* For the vertex address as it stands. nullptr `base` if the GE has failed. */
VertexSource current_vertex_source(Ge *ge) PER_CPU(current_vertex_source);

/* The offsets of some of a draw's vertices, at most MAX_LOCATED_VERTICES, through its indices if it has
 * any. It fills whole vectors. */
void locate_vertices(Ge *ge, const VertexSource *source, uint32_t first, uint32_t count, int32_t *offsets)
    PER_CPU(locate_vertices);

#endif
