/* The value of each attribute at each pixel. Nothing clamps it: past 255 it wraps to 0. */
#include "ps1/raster/stages.h"

INLINE VecU16 sum_of(const Ps1PlaneTerms *terms, int32_t attribute, VecU16 x, VecU16 y)
{
    return (VecU16)splat_u32(terms->at_origin[attribute]) + (VecU16)splat_u32(terms->per_x[attribute]) * x +
           (VecU16)splat_u32(terms->per_y[attribute]) * y;
}

INLINE VecU16 value_at(const Ps1Planes *planes, int32_t attribute, VecU16 x, VecU16 y)
{
    const VecU16 carry = sum_of(&planes->low, attribute, x, y) >> LOW_BITS;
    return (sum_of(&planes->high, attribute, x, y) + carry) >> (FRACTION_BITS - LOW_BITS);
}

INLINE void interpolate_attributes(Ps1Batch *batch, int32_t first, int32_t last)
{
    uint32_t pixel = 0;
    for (uint32_t run = 0; run < batch->run_count; run++) {
        const Ps1Planes *const planes = batch->runs[run].planes;
        for (const uint32_t end = batch->runs[run].end; pixel < end; pixel += SHORT_LANES) {
            const VecU16 x = load_pixels(&batch->x[pixel]);
            const VecU16 y = load_pixels(&batch->y[pixel]);
#pragma GCC unroll 5
            for (int32_t attribute = first; attribute <= last; attribute++) {
                store_pixels(&batch->attributes[attribute][pixel], value_at(planes, attribute, x, y));
            }
        }
    }
}

/* Without Gouraud shading, the colour's planes are level. */
static void spread_colours(Ps1Batch *batch)
{
    uint32_t pixel = 0;
    for (uint32_t run = 0; run < batch->run_count; run++) {
        VecU16 colour[PS1_CHANNELS];
#pragma GCC unroll 3
        for (int32_t channel = 0; channel < PS1_CHANNELS; channel++) {
            colour[channel] = value_at(batch->runs[run].planes, channel, splat_u16(0), splat_u16(0));
        }
        for (const uint32_t end = batch->runs[run].end; pixel < end; pixel += SHORT_LANES) {
#pragma GCC unroll 3
            for (int32_t channel = 0; channel < PS1_CHANNELS; channel++) {
                store_pixels(&batch->attributes[channel][pixel], colour[channel]);
            }
        }
    }
}

void ps1_interpolate(Ps1Gpu *gpu)
{
    Ps1Batch *const batch = &gpu->batch;
    const Ps1Draw *const draw = &gpu->draw;
    if (draw->is_raw) {
        interpolate_attributes(batch, PS1_U, PS1_V);
    } else if (draw->is_gouraud && draw->is_textured) {
        interpolate_attributes(batch, PS1_RED, PS1_V);
    } else if (draw->is_gouraud) {
        interpolate_attributes(batch, PS1_RED, PS1_BLUE);
    } else {
        spread_colours(batch);
        if (draw->is_textured) {
            interpolate_attributes(batch, PS1_U, PS1_V);
        }
    }
}
