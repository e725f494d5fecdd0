#include "ge/pixel/blend.h"

#include "ge/pixel/output.h"

/* Factors are not clamped: 255 - 2 * alpha goes negative, and then its term is subtracted. */
INLINE VecI16 signed_term(VecI16 colour, VecI16 factor)
{
    const VecI16 is_negative = factor >> 15;
    return (channel_product(colour, (factor ^ is_negative) - is_negative) ^ is_negative) - is_negative;
}

/* One side's colour times its factor. Each odd code is 255 less the one before. */
INLINE Channels term(BlendFactor code, uint32_t fixed, Channels own, Channels other, VecI16 alpha,
                     VecI16 stencil)
{
    if (code == FACTOR_FIXED) {
        return colour_product(own, splat_channels(fixed));
    }
    Channels factor = other;
    if (code >= FACTOR_SOURCE_ALPHA) {
        const BlendFactor even = (BlendFactor)(code & ~1U);
        const bool takes_alpha = even == FACTOR_SOURCE_ALPHA || even == FACTOR_DOUBLE_SOURCE_ALPHA;
        factor.red_blue = factor.green_alpha = (takes_alpha ? alpha : stencil)
                                               << (code >= FACTOR_DOUBLE_SOURCE_ALPHA);
    }
    if (code % 2 != 0) {
        factor = (Channels){255 - factor.red_blue, 255 - factor.green_alpha};
    }
    if (code < FACTOR_DOUBLE_SOURCE_ALPHA) {
        return colour_product(own, factor);
    }
    return (Channels){signed_term(own.red_blue, factor.red_blue),
                      signed_term(own.green_alpha, factor.green_alpha)};
}

INLINE VecI16 equate(BlendEquation equation, VecI16 source, VecI16 destination)
{
    switch (equation) {
    case EQUATION_SUBTRACT:
        return source - destination;
    case EQUATION_REVERSE_SUBTRACT:
        return destination - source;
    case EQUATION_MINIMUM:
        return min_shorts(source, destination);
    case EQUATION_MAXIMUM:
        return max_shorts(source, destination);
    case EQUATION_DIFFERENCE:
        return max_shorts(source - destination, destination - source);
    default:
        return source + destination;
    }
}

Opacity opacity_of(const Blend *blend, const FragmentBatch *batch)
{
    const bool mixes = blend->destination_factor == FACTOR_INVERSE_SOURCE_ALPHA;
    const bool adds = blend->destination_factor == FACTOR_FIXED && blend->fixed_destination == RGB_BITS;
    if (blend->source_factor != FACTOR_SOURCE_ALPHA || !(mixes || adds)) {
        return PARTLY_OPAQUE;
    }
    VecI16 in_any = splat_i16(0);
    VecI16 in_all = splat_i16(UINT8_MAX);
    FOR_EACH_VECTOR (i, batch->vectors) {
        in_any |= batch->colours[i].green_alpha & (VecI16)batch->live[i];
        in_all &= batch->colours[i].green_alpha | ~(VecI16)batch->live[i];
    }
    if (!any_lane(alpha_of((Channels){.green_alpha = in_any}) != 0)) {
        return TRANSPARENT;
    }
    return mixes && !any_lane(alpha_of((Channels){.green_alpha = in_all}) != UINT8_MAX) ? OPAQUE
                                                                                        : PARTLY_OPAQUE;
}

/* The last three equations ignore the factors. */
void blend_colours(Ge *ge)
{
    FragmentBatch *const batch = &ge->pixel_unit->batch;
    const uint8_t *const vram = ge->memory.vram;
    const Blend blend = ge->state.pixel.blend;
    const ColourBuffer buffer = colour_buffer(ge->pixel_unit);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const Channels colour = batch->colours[i];
        const Channels old = widen_stored(buffer, load_pixels(buffer, vram, &batch->colour_offsets[i]));
        Channels source = colour;
        Channels destination = old;
        if (blend.equation < EQUATION_MINIMUM) {
            const VecI16 alpha = high_half_twice((VecI32)colour.green_alpha);
            const VecI16 stencil = high_half_twice((VecI32)old.green_alpha);
            source = term(blend.source_factor, blend.fixed_source, colour, old, alpha, stencil);
            destination =
                term(blend.destination_factor, blend.fixed_destination, old, colour, alpha, stencil);
        }
        batch->colours[i] = (Channels){equate(blend.equation, source.red_blue, destination.red_blue),
                                       equate(blend.equation, source.green_alpha, destination.green_alpha)};
    }
}
