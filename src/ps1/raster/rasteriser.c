#include "ps1/raster/batch.h"

const Ps1Rasteriser CPU_VARIANT(ps1_rasteriser) = {
    .triangle = ps1_rasterise_triangle,
    .line = ps1_rasterise_line,
    .rectangle = ps1_rasterise_rectangle,
};
