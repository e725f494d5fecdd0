/* Lines: one pixel for each step along the longer axis, with both ends drawn. They are never textured. */
#include "ps1/raster/setup.h"

#include <stdlib.h>

/* A line as the GPU walks it, from left to right. */
typedef struct {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
    int32_t y_direction;
    int32_t steps;
} Walk;

/* Colour changes by a fixed amount each step, which is a plane that slopes along the longer axis only. */
static void set_colours(Ps1Gpu *gpu, const Walk *walk, const Ps1Vertex *from, const Ps1Vertex *to)
{
    Gradients gradients = {};
    PerAttribute at_end;
    read_attributes(from, &gradients.values);
    read_attributes(to, &at_end);
    const PerAttribute per_step = ONE * (at_end - gradients.values) / max_i32(walk->steps, 1);
    if (walk->height > walk->width) {
        gradients.per_y = per_step * walk->y_direction;
    } else {
        gradients.per_x = per_step;
    }
    set_planes(gpu, walk->x, walk->y, &gradients);
}

/* Positions round to nearest. An exact half goes towards the start in x, and towards the end in y. */
static void add_steps(Ps1Gpu *gpu, const Walk *walk)
{
    const int32_t length = max_i32(walk->steps, 1);
    const VecF32 halves = splat_f32((float)(2 * length));
    for (int32_t done = 0; done <= walk->steps; done += LANES) {
        const VecI32 step = done + lane_numbers();
        const VecI32 x = walk->x + divide_lanes(to_float(2 * walk->width * step + length - 1), halves);
        const VecI32 y =
            walk->y + walk->y_direction * divide_lanes(to_float(2 * walk->height * step + length), halves);
        add_rows(gpu, y, x, x + 1, min_i32(LANES, walk->steps + 1 - done));
    }
}

void ps1_add_line(Ps1Gpu *gpu, const Ps1Vertex ends[2])
{
    const int32_t width = abs(ends[1].x - ends[0].x);
    const int32_t height = abs(ends[1].y - ends[0].y);
    if (width > MAX_WIDTH || height > MAX_HEIGHT) {
        return;
    }
    const int32_t steps = max_i32(width, height);

    /* A vertical line is turned round as well, but a single point keeps its first colour. */
    const bool is_reversed = ends[0].x >= ends[1].x && steps > 0;
    const Ps1Vertex *const from = &ends[is_reversed];
    const Ps1Vertex *const to = &ends[!is_reversed];
    const Walk walk = {
        .x = from->x + wrap_shift(from->x),
        .y = from->y + wrap_shift(min_i32(from->y, to->y)),
        .width = width,
        .height = height,
        .y_direction = to->y < from->y ? -1 : 1,
        .steps = steps,
    };

    set_colours(gpu, &walk, from, to);
    add_steps(gpu, &walk);
    end_primitive(gpu);
}
