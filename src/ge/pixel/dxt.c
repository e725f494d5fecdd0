/* DXT1, DXT3 and DXT5. The layout is not that of a PC: selectors come before end points, and colour
 * before alpha. docs/hardware/texture.md, section 8. */
#include "ge/pixel/texels.h"

enum {
    END_COLOURS_AT = 4,
    ALPHA_AT = 8,
    END_ALPHAS_AT = 12, /* in the upper half of this word */
};

#define SHARES(first, second) ((first) | (second) << 16)

/* Red is in the top bits, and the channels are widened with zeros. */
INLINE Channels end_colour(VecI32 colour)
{
    return (Channels){pair_lanes(colour >> 8 & 0xF8, (colour & 0x1F) << 3), (VecI16)(colour >> 3 & 0xFC)};
}

INLINE VecI16 mix_sixths(VecI16 first, VecI16 second, VecI32 shares)
{
    enum {
        ONE_SIXTH = 10923
    }; /* of 2^16, rounded up: exact for these sums */
    const VecI16 sum = first * low_half_twice(shares) + second * high_half_twice(shares);
    return (VecI16)multiply_high((VecU16)sum, splat_u16(ONE_SIXTH));
}

/* Unlike on a PC, all three formats have the mode with a midpoint and black. */
INLINE VecI32 decode_colour(VecI32 selector, VecI32 ends, Mask *is_black)
{
    static const uint32_t sixths[16] = {
        SHARES(6, 0), SHARES(0, 6), SHARES(3, 3), SHARES(0, 0), /* first end <= second */
        SHARES(6, 0), SHARES(0, 6), SHARES(4, 2), SHARES(2, 4),
    };
    const VecI32 first = ends & LOW_HALF;
    const VecI32 second = ends >> 16 & LOW_HALF;
    const VecI32 shares = lookup_words(sixths, COUNT_OF(sixths), selector | ((first > second) & 4));
    const Channels from = end_colour(first);
    const Channels to = end_colour(second);
    *is_black = shares == 0;
    return join_channels((Channels){mix_sixths(from.red_blue, to.red_blue, shares),
                                    mix_sixths(from.green_alpha, to.green_alpha, shares)});
}

/* alpha * share * 256 / parts, rounded down. */
INLINE VecI32 alpha_share(VecI32 alpha, VecI32 share, VecF32 over_parts)
{
    return truncate_to_int((to_float(multiply_add_pairs(alpha, share) << 8) + 0.5F) * over_parts);
}

INLINE VecI32 decode_smooth_alpha(const uint8_t *blocks, const VecI32 *offsets, VecI32 texel)
{
    static const uint32_t parts[16] = {
        SHARES(5, 0), SHARES(0, 5), SHARES(4, 1), SHARES(3, 2), SHARES(2, 3), SHARES(1, 4),
        SHARES(0, 0), SHARES(0, 0), SHARES(7, 0), SHARES(0, 7), SHARES(6, 1), SHARES(5, 2),
        SHARES(4, 3), SHARES(3, 4), SHARES(2, 5), SHARES(1, 6),
    };
    const VecI32 first_bit = 3 * texel;
    const VecI32 selector_offsets = *offsets + (first_bit >> 3);
    const VecI32 selector = gather_words(blocks + ALPHA_AT, &selector_offsets) >> (first_bit & 7) & 7;
    const VecI32 ends = gather_words(blocks + END_ALPHAS_AT, offsets);
    const VecI32 first = ends >> 16 & 0xFF;
    const VecI32 second = ends >> 24 & 0xFF;

    const Mask in_sevenths = first > second;
    const VecI32 shares = lookup_words(parts, COUNT_OF(parts), selector | (in_sevenths & 8));
    const VecF32 over_parts = select_f32(in_sevenths, splat_f32(1.0F / 7), splat_f32(1.0F / 5));
    const VecI32 mixed = (alpha_share(first, shares & LOW_HALF, over_parts) +
                          alpha_share(second, shares >> 16, over_parts) + 31) >>
                         8;
    return mixed | (~in_sevenths & (selector == 7) & 0xFF);
}

VecI32 decode_dxt(TexelFormat format, const uint8_t *blocks, const VecI32 *offsets, VecI32 columns,
                  VecI32 rows)
{
    const VecI32 texel = 4 * (rows & 3) + (columns & 3);
    const VecI32 selector = gather_words(blocks, offsets) >> 2 * texel & 3;
    Mask is_black;
    const VecI32 colour = decode_colour(selector, gather_words(blocks + END_COLOURS_AT, offsets), &is_black);

    VecI32 alpha = ~is_black & 0xFF;
    if (format == TEXEL_DXT3) {
        const VecI32 alpha_offsets = *offsets + (texel >> 1);
        const VecI32 pair = gather_words(blocks + ALPHA_AT, &alpha_offsets);
        alpha = select_i32((texel & 1) == 0, (pair & 0x0F) << 4, pair & 0xF0);
    } else if (format == TEXEL_DXT5) {
        alpha = decode_smooth_alpha(blocks, offsets, texel);
    }
    return colour | (VecI32)((VecU32)alpha << ALPHA_SHIFT);
}
