/* The way into raster/, which is compiled once for each instruction set. */
#ifndef PS1_RASTERISER_H
#define PS1_RASTERISER_H

#include "ps1/gpu.h"

typedef struct {
    int32_t x; /* with the drawing offset added */
    int32_t y;
    uint32_t colour;  /* red, green and blue, from the lowest byte up; the top byte means nothing */
    uint32_t texture; /* u and v likewise */
} Ps1Vertex;

/* Primitives belong to `gpu->draw`, and may wait in `gpu->batch`. Vertices are in the order sent. */
struct Ps1Rasteriser {
    void (*add_triangle)(Ps1Gpu *gpu, const Ps1Vertex vertices[3]);
    void (*add_line)(Ps1Gpu *gpu, const Ps1Vertex ends[2]);
    void (*add_rectangle)(Ps1Gpu *gpu, const Ps1Vertex *corner, int32_t width, int32_t height);
    void (*draw_batch)(Ps1Gpu *gpu);
};

CPU_DECLARE(Ps1Rasteriser, ps1_rasteriser);

#endif
