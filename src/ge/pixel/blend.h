/* Blending. Only red, green and blue are blended, and "destination alpha" is the stencil. Results are
 * left unclamped for dithering. docs/hardware/pixel.md, section 9. */
#ifndef GE_PIXEL_BLEND_H
#define GE_PIXEL_BLEND_H

#include "ge/pixel/unit.h"

/* It needs only the fragment, and is the same for every channel. */
INLINE bool is_plain(BlendFactor factor, uint32_t fixed)
{
    return factor == FACTOR_SOURCE_ALPHA || factor == FACTOR_INVERSE_SOURCE_ALPHA ||
           (factor == FACTOR_FIXED && fixed == (fixed & 0xFF) * 0x010101);
}

/* Nearly all blending adds two terms with plain factors. That is done on the way to the write. */
INLINE bool is_plain_sum(const Blend *blend)
{
    return blend->equation == EQUATION_ADD && is_plain(blend->source_factor, blend->fixed_source) &&
           is_plain(blend->destination_factor, blend->fixed_destination);
}

INLINE PlainFactor plain_factor(BlendFactor factor, uint32_t fixed)
{
    if (factor == FACTOR_FIXED) {
        return (PlainFactor){.constant = as_multiplier(splat_i16((int16_t)(fixed & 0xFF)))};
    }
    const VecU16 inversion = as_multiplier(splat_i16(0)) ^ as_multiplier(splat_i16(255));
    return (PlainFactor){splat_u16(UINT16_MAX),
                         factor == FACTOR_INVERSE_SOURCE_ALPHA ? inversion : splat_u16(0)};
}

INLINE Channels plain_term(Channels colour, const PlainFactor *factor, VecU16 alpha)
{
    const VecU16 multiplier = (alpha & factor->uses_alpha) ^ factor->constant;
    return (Channels){multiplied(colour.red_blue, multiplier), multiplied(colour.green_alpha, multiplier)};
}

INLINE Channels plain_sum(const Output *output, Channels source, Channels destination)
{
    const VecU16 alpha = (VecU16)high_half_twice((VecI32)as_multiplier(source.green_alpha));
    return add_channels(plain_term(source, &output->of_source, alpha),
                        plain_term(destination, &output->of_destination, alpha));
}

/* What a plain sum does to a whole batch. A factor of 255 changes nothing, and one of 0 leaves nothing. */
typedef enum {
    PARTLY_OPAQUE,
    OPAQUE,      /* it gives the fragments' colours */
    TRANSPARENT, /* it gives the old ones */
} Opacity;

Opacity opacity_of(const Blend *blend, const FragmentBatch *batch) PER_CPU(opacity_of);

/* For any other blending: replaces the batch's colours. */
void blend_colours(Ge *ge) PER_CPU(blend_colours);

#endif
