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

void ps1_interpolate(Ps1Gpu *gpu)
{
    if (gpu->draw.is_raw) {
        interpolate_attributes(&gpu->batch, PS1_U, PS1_V);
    } else if (gpu->draw.is_textured) {
        interpolate_attributes(&gpu->batch, PS1_RED, PS1_V);
    } else {
        interpolate_attributes(&gpu->batch, PS1_RED, PS1_BLUE);
    }
}
