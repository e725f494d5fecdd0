/* The one pixel pipeline. */
#include "ps1/raster/stages.h"

const Ps1Rasteriser CPU_VARIANT(ps1_rasteriser) = {
    .add_triangle = ps1_add_triangle,
    .add_line = ps1_add_line,
    .add_rectangle = ps1_add_rectangle,
    .draw_batch = ps1_draw_batch,
};

void ps1_draw_batch(Ps1Gpu *gpu)
{
    Ps1Batch *const batch = &gpu->batch;
    if (batch->pixel_count > 0) {
        ps1_interpolate(gpu);
        if (gpu->draw.is_textured) {
            ps1_fetch_texels(gpu);
        }
        ps1_shade(gpu);
        ps1_write_pixels(gpu);
        if (gpu->draw.choice == DRAW_WATCHED) {
            ps1_report_pixels(gpu);
        }
    }
    batch->primitive_count = 0;
    batch->span_count = 0;
    batch->pixel_count = 0;
}
