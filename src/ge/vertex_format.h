/* Where the fields of a vertex lie. docs/hardware/vertex.md, section 3. */
#ifndef GE_VERTEX_FORMAT_H
#define GE_VERTEX_FORMAT_H

#include "ge/formats.h"

typedef struct {
    ElementSize size;
    uint32_t offset; /* within a morph frame */
} VertexField;

typedef struct {
    VertexField weights;
    VertexField uv;
    VertexField colour;
    VertexField normal;
    VertexField position;
    PixelFormat colour_format;
    ElementSize index_size;
    uint32_t weight_count;
    uint32_t frame_count;
    uint32_t frame_bytes;
    uint32_t stride;
    uint32_t alignment;
    bool through;
} VertexFormat;

/* From the value of GE_VTYPE. */
VertexFormat vertex_format(uint32_t vertex_type);

#endif
