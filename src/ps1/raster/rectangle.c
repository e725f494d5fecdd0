/* Rectangles, or sprites: one colour, and one texel for each pixel. */
#include "base/numbers.h"
#include "ps1/raster/batch.h"

static void set_planes(Batch *batch, const Ps1Vertex *corner, int32_t x, int32_t y)
{
    const Ps1Settings *const settings = &batch->gpu->settings;
    for (int32_t channel = 0; channel < PS1_CHANNELS; channel++) {
        batch->planes[channel] = plane_through(x, y, corner->attributes[channel], 0, 0);
    }

    /* A flip in x starts from an odd column: with u = 0, the console shows texel 1 first. */
    const int32_t u = corner->attributes[PS1_U];
    batch->planes[PS1_U] =
        plane_through(x, y, settings->flips_x ? u | 1 : u, settings->flips_x ? -ONE : ONE, 0);
    batch->planes[PS1_V] = plane_through(x, y, corner->attributes[PS1_V], 0, settings->flips_y ? -ONE : ONE);
}

void ps1_rasterise_rectangle(Ps1Gpu *gpu, const Ps1Vertex *corner, int32_t width, int32_t height)
{
    const int32_t x = ps1_coordinate(corner->x);
    const int32_t y = ps1_coordinate(corner->y);

    Batch batch;
    begin_batch(&batch, gpu);
    set_planes(&batch, corner, x, y);
    for (int32_t done = 0; done < height; done += LANES) {
        const Spans spans = {y + done + lane_numbers(), splat_i32(x), splat_i32(x + width)};
        ps1_add_spans(&batch, &spans, min_i32(LANES, height - done));
    }
    ps1_draw_batch(&batch);
}
