/* Blending. Only red, green and blue are blended, and "destination alpha" is the stencil. Results are
 * left unclamped for dithering. docs/hardware/pixel.md, section 9. */
#include "ge/pixel/unit.h"

INLINE Channels spread_alpha(Channels colour)
{
    const VecI16 alpha = both_halves(alpha_of(colour));
    return (Channels){alpha, alpha};
}

INLINE Channels inverted_if(Channels colour, int16_t all_bits)
{
    return (Channels){colour.red_blue ^ all_bits, colour.green_alpha ^ all_bits};
}

/* Factors are not clamped: 255 - 2 * alpha goes negative, and then its term is subtracted. */
INLINE VecI16 signed_term(VecI16 colour, VecI16 factor)
{
    const VecI16 is_negative = factor >> 15;
    return (channel_product(colour, (factor ^ is_negative) - is_negative) ^ is_negative) - is_negative;
}

/* One side's colours times its factor. Each odd code is the inverse of the one before. */
static void weigh(const FragmentBatch *batch, BlendFactor factor, uint32_t fixed, bool is_source,
                  Channels *terms)
{
    const Channels *const own = is_source ? batch->colours : batch->old_colours;
    const Channels *const other = is_source ? batch->old_colours : batch->colours;
    const BlendFactor plain = (BlendFactor)(factor & ~1U);
    const int16_t inverse = factor != plain ? 255 : 0;
    const bool takes_source_alpha = plain == FACTOR_SOURCE_ALPHA || plain == FACTOR_DOUBLE_SOURCE_ALPHA;
    const Channels *const alphas = takes_source_alpha ? batch->colours : batch->old_colours;

    switch (plain) {
    case FACTOR_OTHER_COLOUR:
        FOR_EACH_VECTOR (i, batch->vectors) {
            terms[i] = colour_product(own[i], inverted_if(other[i], inverse));
        }
        break;
    case FACTOR_SOURCE_ALPHA:
    case FACTOR_DESTINATION_ALPHA:
        FOR_EACH_VECTOR (i, batch->vectors) {
            terms[i] = colour_product(own[i], inverted_if(spread_alpha(alphas[i]), inverse));
        }
        break;
    case FACTOR_FIXED:
        FOR_EACH_VECTOR (i, batch->vectors) {
            terms[i] = colour_product(own[i], splat_channels(fixed));
        }
        break;
    default:
        FOR_EACH_VECTOR (i, batch->vectors) {
            const VecI16 doubled = both_halves(2 * alpha_of(alphas[i]));
            const VecI16 weight = select_i16(splat_i16(inverse) != 0, 255 - doubled, doubled);
            terms[i] =
                (Channels){signed_term(own[i].red_blue, weight), signed_term(own[i].green_alpha, weight)};
        }
        break;
    }
}

INLINE VecI16 without_factors(BlendEquation equation, VecI16 source, VecI16 destination)
{
    const VecI16 least = min_shorts(source, destination);
    const VecI16 greatest = max_shorts(source, destination);
    if (equation == EQUATION_DIFFERENCE) {
        return greatest - least;
    }
    return equation == EQUATION_MINIMUM ? least : greatest;
}

void blend_colours(const Blend *blend, FragmentBatch *batch)
{
    const BlendEquation equation = blend->equation;
    Channels *const colours = batch->colours;
    if (equation >= EQUATION_MINIMUM) {
        FOR_EACH_VECTOR (i, batch->vectors) {
            const Channels old = batch->old_colours[i];
            colours[i] = (Channels){without_factors(equation, colours[i].red_blue, old.red_blue),
                                    without_factors(equation, colours[i].green_alpha, old.green_alpha)};
        }
        return;
    }
    Channels destination[BATCH_VECTORS];
    weigh(batch, blend->destination_factor, blend->fixed_destination, false, destination);
    weigh(batch, blend->source_factor, blend->fixed_source, true, colours);

    const int16_t source_sign = equation == EQUATION_REVERSE_SUBTRACT ? -1 : 1;
    const int16_t destination_sign = equation == EQUATION_SUBTRACT ? -1 : 1;
    FOR_EACH_VECTOR (i, batch->vectors) {
        colours[i] =
            (Channels){colours[i].red_blue * source_sign + destination[i].red_blue * destination_sign,
                       colours[i].green_alpha * source_sign + destination[i].green_alpha * destination_sign};
    }
}
