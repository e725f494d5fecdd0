/* The way into raster/, which is compiled once for each instruction set. */
#ifndef PS1_RASTERISER_H
#define PS1_RASTERISER_H

#include "ps1/gpu.h"

/* What is interpolated across a primitive. Each goes from 0 to 255. */
typedef enum {
    PS1_RED,
    PS1_GREEN,
    PS1_BLUE,
    PS1_U,
    PS1_V,
    PS1_ATTRIBUTES,
} Ps1Attribute;

typedef struct {
    int32_t x; /* with the drawing offset added */
    int32_t y;
    uint8_t attributes[PS1_ATTRIBUTES];
} Ps1Vertex;

/* Each draws one primitive of `gpu->draw`. Vertices are in the order sent. */
struct Ps1Rasteriser {
    void (*triangle)(Ps1Gpu *gpu, const Ps1Vertex vertices[3]);
    void (*line)(Ps1Gpu *gpu, const Ps1Vertex ends[2]);
    void (*rectangle)(Ps1Gpu *gpu, const Ps1Vertex *corner, int32_t width, int32_t height);
};

CPU_DECLARE(Ps1Rasteriser, ps1_rasteriser);

#endif
