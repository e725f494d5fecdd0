/* The way into this instruction set's copy of the vertex, raster and pixel stages. */
#include "ge/pixel/unit.h"
#include "ge/vertex/unit.h"

const Pipeline CPU_VARIANT(pipeline) = {
    .vertex_unit_bytes = sizeof(VertexUnit),
    .vertex_state_bytes = offsetof(VertexUnit, queue),
    .pixel_unit_bytes = sizeof(PixelUnit),
    .queue_draw = queue_draw,
    .queue_patch = queue_patch,
    .draw_queue = draw_queue,
    .draw_immediate = draw_immediate,
    .test_box = test_box,
    .read_pixels = read_pixels,
    .read_texture = read_texture,
};
