/* Rectangles, or sprites: one colour, and one texel for each pixel. */
#include "ps1/raster/setup.h"

void ps1_add_rectangle(Ps1Gpu *gpu, const Ps1Vertex *corner, int32_t width, int32_t height)
{
    const int32_t x = ps1_coordinate(corner->x);
    const int32_t y = ps1_coordinate(corner->y);

    Gradients gradients = {};
    read_attributes(corner, &gradients.values);
    gradients.per_x[PS1_U] = gpu->settings.flips_x ? -ONE : ONE;
    gradients.per_y[PS1_V] = gpu->settings.flips_y ? -ONE : ONE;
    if (gpu->settings.flips_x) {
        gradients.values[PS1_U] |= 1; /* with u = 0, the console shows texel 1 first */
    }
    set_planes(gpu, x, y, &gradients);

    for (int32_t done = 0; done < height; done += LANES) {
        add_rows(gpu, y + done + lane_numbers(), splat_i32(x), splat_i32(x + width),
                 min_i32(LANES, height - done));
    }
    end_primitive(gpu);
}
