/* Blending. Only red, green and blue are blended, and "destination alpha" is the stencil. Results are
 * left unclamped for dithering. docs/hardware/pixel.md, section 9. */
#ifndef GE_PIXEL_BLEND_H
#define GE_PIXEL_BLEND_H

#include "ge/pixel/unit.h"

/* The factors that need only the fragment: (alpha & uses_alpha) ^ constant. */
typedef struct {
    VecI16 uses_alpha;
    Channels constant;
} PlainFactor;

INLINE bool is_plain(BlendFactor factor)
{
    return factor == FACTOR_SOURCE_ALPHA || factor == FACTOR_INVERSE_SOURCE_ALPHA || factor == FACTOR_FIXED;
}

INLINE PlainFactor plain_factor(BlendFactor factor, uint32_t fixed)
{
    const uint32_t inversion = factor == FACTOR_INVERSE_SOURCE_ALPHA ? UINT32_MAX : 0;
    return (PlainFactor){splat_i16(factor == FACTOR_FIXED ? 0 : -1),
                         splat_channels(factor == FACTOR_FIXED ? fixed : inversion)};
}

INLINE Channels plain_term(Channels colour, PlainFactor factor, VecI16 alpha)
{
    const VecI16 varying = alpha & factor.uses_alpha;
    return colour_product(
        colour, (Channels){varying ^ factor.constant.red_blue, varying ^ factor.constant.green_alpha});
}

/* Nearly all blending adds two terms with plain factors. */
INLINE bool is_plain_sum(const Blend *blend)
{
    return blend->equation == EQUATION_ADD && is_plain(blend->source_factor) &&
           is_plain(blend->destination_factor);
}

INLINE Channels plain_sum(PlainFactor of_source, PlainFactor of_destination, Channels source,
                          Channels destination)
{
    const VecI16 alpha = high_half_twice((VecI32)source.green_alpha);
    return add_channels(plain_term(source, of_source, alpha), plain_term(destination, of_destination, alpha));
}

/* What a plain sum does to a whole batch. A factor of 255 changes nothing, and one of 0 leaves nothing. */
typedef enum {
    PARTLY_OPAQUE,
    OPAQUE,      /* it gives the fragments' colours */
    TRANSPARENT, /* it gives the old ones */
} Opacity;

Opacity opacity_of(const Blend *blend, const FragmentBatch *batch) PER_CPU(opacity_of);

/* For any other blending: replaces the batch's colours. */
void blend_colours(const DrawState *state, const uint8_t *vram, FragmentBatch *batch) PER_CPU(blend_colours);

#endif
