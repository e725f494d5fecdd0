/* What the set-up of triangles, lines and rectangles shares. Each calls set_planes, adds its rows in
 * the order that the GPU draws them, and calls end_primitive. */
#ifndef PS1_RASTER_SETUP_H
#define PS1_RASTER_SETUP_H

#include "base/numbers.h"
#include "ps1/raster/stages.h"

/* One number for each attribute. */
typedef int32_t PerAttribute __attribute__((vector_size(PS1_ATTRIBUTE_SLOTS * sizeof(int32_t))));
typedef uint32_t WrappingPerAttribute __attribute__((vector_size(sizeof(PerAttribute))));

/* The attributes at one point, and their gradients with FRACTION_BITS. */
typedef struct {
    PerAttribute values;
    PerAttribute per_x;
    PerAttribute per_y;
} Gradients;

/* The GPU wraps every pixel's coordinates to 11 bits. No primitive is large enough to show on both sides of
 * the wrap, so moving all of it by this much, which wraps its least coordinate, comes to the same. */
INLINE int32_t wrap_shift(int32_t least)
{
    return ps1_coordinate(least) - least;
}

/* For a numerator from 0 to 2^22, and rounding down. Floats are exact here, in any rounding mode: a quotient
 * that is not whole is further from a whole number than a float's precision. */
INLINE VecI32 divide_lanes(VecF32 numerator, VecF32 denominator)
{
    return truncate_to_int(numerator / denominator);
}

INLINE void read_attributes(const Ps1Vertex *vertex, PerAttribute *values)
{
    const WrappingPerAttribute is_colour = {~0U, ~0U, ~0U};
    const WrappingPerAttribute words = (vertex->colour & is_colour) | (vertex->texture & ~is_colour);
    *values = (PerAttribute)(words >> (WrappingPerAttribute){0, 8, 16, 0, 8} & 0xFF);
}

INLINE void split_term(const WrappingPerAttribute *term, uint32_t *high, uint32_t *low)
{
    const WrappingPerAttribute high_bits = *term >> LOW_BITS & 0xFFFF;
    const WrappingPerAttribute low_bits = *term % (1 << LOW_BITS);
    const WrappingPerAttribute high_twice = high_bits | high_bits << 16;
    const WrappingPerAttribute low_twice = low_bits | low_bits << 16;
    memcpy(high, &high_twice, sizeof high_twice);
    memcpy(low, &low_twice, sizeof low_twice);
}

/* The planes have the given values at (x, y), plus a half so that dropping the fraction rounds. */
INLINE void set_planes(Ps1Gpu *gpu, int32_t x, int32_t y, const Gradients *gradients)
{
    const WrappingPerAttribute per_x = (WrappingPerAttribute)gradients->per_x;
    const WrappingPerAttribute per_y = (WrappingPerAttribute)gradients->per_y;
    const WrappingPerAttribute at_origin =
        (WrappingPerAttribute)(gradients->values * ONE + ONE / 2) - per_x * (uint32_t)x - per_y * (uint32_t)y;
    Ps1Planes *const planes = &gpu->batch.planes[gpu->batch.primitive_count];
    split_term(&at_origin, planes->high.at_origin, planes->low.at_origin);
    split_term(&per_x, planes->high.per_x, planes->low.per_x);
    split_term(&per_y, planes->high.per_y, planes->low.per_y);
}

/* Each of the first `count` lanes is row `y`, from `left` up to but not including `end`. This clips them to
 * the drawing area, and empties those that interlacing protects. */
INLINE void add_rows(Ps1Gpu *gpu, VecI32 y, VecI32 left, VecI32 end, int32_t count)
{
    const Ps1Settings *const settings = &gpu->settings;
    left = max_lanes(left, splat_i32(settings->left));
    end = min_lanes(end, splat_i32(settings->right + 1));
    const Mask is_drawn = (y >= settings->top) & (y <= settings->bottom) & (left < end) &
                          ((y & 1) != ps1_protected_parity(gpu));

    Ps1Batch *const batch = &gpu->batch;
    store_vector(&batch->row_x[batch->row_count], left);
    store_vector(&batch->row_y[batch->row_count], y);
    store_vector(&batch->row_width[batch->row_count], (end - left) & is_drawn);
    batch->row_count += (uint32_t)count;
}

/* An observer may look at VRAM after any primitive, so with one nothing waits. */
INLINE void end_primitive(Ps1Gpu *gpu)
{
    Ps1Batch *const batch = &gpu->batch;
    batch->row_ends[batch->primitive_count++] = batch->row_count;
    if (batch->row_count >= PS1_BATCH_ROWS || batch->primitive_count == PS1_BATCH_PRIMITIVES ||
        gpu->observer != nullptr) {
        ps1_draw_batch(gpu);
    }
}

#endif
