/* Colours across lanes, their 8-bit products, and the three 16-bit pixel formats.
 * docs/hardware/arithmetic.md, section 12, and pixel.md, section 2. */
#ifndef GE_ARITH_COLOUR_H
#define GE_ARITH_COLOUR_H

#include "base/vector.h"
#include "ge/formats.h"

/* Each 32-bit lane of a member holds two 16-bit channels, which leaves room for products and signs.
 * A plain VecI32 of colours is packed, 0xAABBGGRR. */
typedef struct {
    VecI16 red_blue;
    VecI16 green_alpha;
} Channels;

enum {
    RGB_BITS = 0xFFFFFF,
    ALPHA_SHIFT = 24,
    LOW_HALF = 0xFFFF,
};

INLINE Channels split_channels(VecI32 packed)
{
    return (Channels){(VecI16)packed & 0xFF, (VecI16)((VecU16)packed >> 8)};
}

INLINE Channels splat_channels(uint32_t packed)
{
    return split_channels((VecI32)splat_u32(packed));
}

/* Every channel is 0 to 255. */
INLINE VecI32 join_channels(Channels colour)
{
    return (VecI32)((VecU16)colour.red_blue | (VecU16)colour.green_alpha << 8);
}

/* The low half of each lane from one, and the high half from the other. */
INLINE VecI16 pair_lanes(VecI32 low, VecI32 high)
{
    return (VecI16)((VecU32)(low & LOW_HALF) | (VecU32)high << 16);
}

INLINE VecI32 alpha_of(Channels colour)
{
    return (VecI32)((VecU32)colour.green_alpha >> 16);
}

INLINE Channels add_channels(Channels a, Channels b)
{
    return (Channels){a.red_blue + b.red_blue, a.green_alpha + b.green_alpha};
}

INLINE Channels clamp_channels(Channels colour)
{
    return (Channels){clamp_shorts(colour.red_blue, 0, 255), clamp_shorts(colour.green_alpha, 0, 255)};
}

/* The GE extends each operand with a 1 below its last bit: ((2a + 1) * (2b + 1)) >> 10. So 255 leaves
 * the other operand as it is. `b` may be up to 510. */
INLINE VecI16 channel_product(VecI16 a, VecI16 b)
{
    return (VecI16)multiply_high(((VecU16)a << 7) + 64, (VecU16)(b + b + 1));
}

INLINE Channels colour_product(Channels a, Channels b)
{
    return (Channels){channel_product(a.red_blue, b.red_blue), channel_product(a.green_alpha, b.green_alpha)};
}

/* A float factor first becomes an integer from 0 to 256. One that is too large to convert gives 0. */
INLINE Channels colour_scale(VecF32 factor)
{
    const VecI16 scale = low_half_twice(clamp_lanes(truncate_to_int(factor * 256.0F), 0, 256));
    return (Channels){scale, scale};
}

/* ---- 16-bit pixels ---- */

/* How two channels move between their fields and 8 bits. The halves of a lane need different shifts,
 * so each shift is a multiplication. */
typedef struct {
    uint32_t to_top;   /* moves the field to the top of 16 bits */
    uint32_t top_mask; /* keeps only the field there */
    uint32_t repeat;   /* brings it down to 8 bits, followed by its own top bits */
    uint32_t cut;      /* takes the top bits of an 8-bit value */
    uint32_t to_field; /* moves those into place */
} FieldPair;

typedef struct {
    FieldPair red_blue;
    FieldPair green_alpha;
} PixelLayout;

#define TWO_FIELDS(RULE, low_at, low_bits, high_at, high_bits)                                               \
    (RULE(low_at, low_bits) | (uint32_t)RULE(high_at, high_bits) << 16)
#define TO_TOP(at, bits) (1U << (16 - (at) - (bits)))
#define TOP_MASK(at, bits) (0xFFFFU & ~(0xFFFFU >> (bits)))
#define REPEAT(at, bits) ((bits) == 1 ? 510U : 256U + (256U >> (bits)))
#define CUT(at, bits) (256U << (bits))
#define TO_FIELD(at, bits) (1U << (at))
#define FIELD_PAIR(...)                                                                                      \
    {                                                                                                        \
        TWO_FIELDS(TO_TOP, __VA_ARGS__), TWO_FIELDS(TOP_MASK, __VA_ARGS__), TWO_FIELDS(REPEAT, __VA_ARGS__), \
            TWO_FIELDS(CUT, __VA_ARGS__), TWO_FIELDS(TO_FIELD, __VA_ARGS__)                                  \
    }

/* For the three 16-bit formats. */
INLINE PixelLayout pixel_layout(PixelFormat format)
{
    /* The lowest bit and the width of red and blue, then of green and alpha. */
    static const PixelLayout layouts[] = {
        [PIXEL_565] = {FIELD_PAIR(0, 5, 11, 5), FIELD_PAIR(5, 6, 15, 0)},
        [PIXEL_5551] = {FIELD_PAIR(0, 5, 10, 5), FIELD_PAIR(5, 5, 15, 1)},
        [PIXEL_4444] = {FIELD_PAIR(0, 4, 8, 4), FIELD_PAIR(4, 4, 12, 4)},
    };
    return layouts[format];
}

INLINE VecI16 widen_fields(VecU16 pixels, FieldPair pair)
{
    const VecU16 at_top = (pixels * (VecU16)splat_u32(pair.to_top)) & (VecU16)splat_u32(pair.top_mask);
    return (VecI16)multiply_high(at_top, (VecU16)splat_u32(pair.repeat));
}

/* From the low 16 bits of each lane. A 565 pixel gets an alpha of 0. */
INLINE Channels widen_pixels(VecI32 pixels, PixelLayout layout)
{
    const VecU16 twice = (VecU16)low_half_twice(pixels);
    return (Channels){widen_fields(twice, layout.red_blue), widen_fields(twice, layout.green_alpha)};
}

INLINE VecU32 narrow_fields(VecI16 channels, FieldPair pair)
{
    const VecU16 top_bits = multiply_high((VecU16)channels, (VecU16)splat_u32(pair.cut));
    return (VecU32)(top_bits * (VecU16)splat_u32(pair.to_field));
}

/* Each channel keeps its top bits, with no rounding. The high half of each lane is left over. */
INLINE VecI32 narrow_pixels(Channels colour, PixelLayout layout)
{
    const VecU32 halves = narrow_fields(colour.red_blue, layout.red_blue) |
                          narrow_fields(colour.green_alpha, layout.green_alpha);
    return (VecI32)(halves | halves >> 16);
}

/* A texel, palette entry or vertex colour, packed. Unlike a 565 pixel in a frame buffer, it is opaque. */
INLINE VecI32 decode_16_bit_colours(VecI32 stored, PixelLayout layout)
{
    const uint32_t missing_alpha = layout.green_alpha.top_mask <= LOW_HALF ? 0xFFU << ALPHA_SHIFT : 0;
    return join_channels(widen_pixels(stored, layout)) | (int32_t)missing_alpha;
}

INLINE VecI32 decode_colours(VecI32 stored, PixelFormat format)
{
    return format == PIXEL_8888 ? stored : decode_16_bit_colours(stored, pixel_layout(format));
}

#endif
