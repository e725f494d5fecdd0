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

/* It clamps each channel to 0..255. */
INLINE VecI32 join_channels(Channels colour)
{
    return interleave_as_bytes(colour.red_blue, colour.green_alpha);
}

/* The low halves of two lanes, as one. */
INLINE VecI16 pair_lanes(VecI32 low, VecI32 high)
{
    return join_halves(low, (VecI32)((VecU32)high << 16));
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
 * the other operand as it is. */
INLINE VecU16 extended(VecI16 operand)
{
    return (VecU16)(operand + operand + 1);
}

/* One of the two also moves up, so that the product's high half is the result. It may be up to 510. */
INLINE VecU16 as_multiplier(VecI16 operand)
{
    return extended(operand) << 6;
}

INLINE VecI16 multiplied(VecI16 operand, VecU16 multiplier)
{
    return (VecI16)multiply_high(extended(operand), multiplier);
}

INLINE VecI16 channel_product(VecI16 a, VecI16 b)
{
    return multiplied(a, as_multiplier(b));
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
    VecU16 to_top;   /* moves the field to the top of 16 bits */
    VecU16 top_mask; /* keeps only the field there */
    VecU16 repeat;   /* brings it down to 8 bits, followed by its own top bits */
    VecU16 kept;     /* the top bits of an 8-bit value */
    VecU16 to_field; /* moves those to FIELD_HEADROOM bits above their place */
} FieldPair;

typedef struct {
    FieldPair red_blue;
    FieldPair green_alpha;
    VecI32 missing_alpha;
} PixelLayout;

enum {
    FIELD_HEADROOM = 4,
};

typedef struct {
    uint32_t lowest_bit;
    uint32_t bits;
} PixelField;

INLINE VecU16 in_halves(uint32_t low, uint32_t high)
{
    return (VecU16)splat_u32((low & LOW_HALF) | high << 16);
}

INLINE uint32_t repeater(PixelField field)
{
    return field.bits == 1 ? 510 : 256 + (256U >> field.bits);
}

INLINE FieldPair field_pair(PixelField low, PixelField high)
{
    const uint32_t low_end = low.lowest_bit + low.bits;
    const uint32_t high_end = high.lowest_bit + high.bits;
    return (FieldPair){
        .to_top = in_halves(1U << (16 - low_end), 1U << (16 - high_end)),
        .top_mask = ~in_halves(0xFFFFU >> low.bits, 0xFFFFU >> high.bits),
        .repeat = in_halves(repeater(low), repeater(high)),
        .kept = in_halves(0xFF00U >> low.bits, 0xFF00U >> high.bits) & 0xFF,
        .to_field = in_halves(1U << (low_end + FIELD_HEADROOM - 8), 1U << (high_end + FIELD_HEADROOM - 8)),
    };
}

/* Red is in the lowest bits, then come green, blue, and alpha in those that are left. */
INLINE PixelLayout layout_with_bits(uint32_t red_and_blue, uint32_t green)
{
    const uint32_t colour = 2 * red_and_blue + green;
    return (PixelLayout){
        field_pair((PixelField){0, red_and_blue}, (PixelField){red_and_blue + green, red_and_blue}),
        field_pair((PixelField){red_and_blue, green}, (PixelField){colour, 16 - colour}),
        (VecI32)splat_u32(colour == 16 ? 0xFFU << ALPHA_SHIFT : 0),
    };
}

/* For the three 16-bit formats. */
INLINE PixelLayout pixel_layout(PixelFormat format)
{
    if (format == PIXEL_565) {
        return layout_with_bits(5, 6);
    }
    return format == PIXEL_5551 ? layout_with_bits(5, 5) : layout_with_bits(4, 4);
}

INLINE VecI16 widen_fields(VecU16 pixels, const FieldPair *pair)
{
    return (VecI16)multiply_high((pixels * pair->to_top) & pair->top_mask, pair->repeat);
}

/* From the low 16 bits of each lane. A 565 pixel gets an alpha of 0. */
INLINE Channels widen_pixels(VecI32 pixels, const PixelLayout *layout)
{
    const VecU16 twice = (VecU16)low_half_twice(pixels);
    return (Channels){widen_fields(twice, &layout->red_blue), widen_fields(twice, &layout->green_alpha)};
}

INLINE VecI32 narrow_fields(VecI16 channels, const FieldPair *pair)
{
    return multiply_add_pairs((VecI32)((VecU16)channels & pair->kept), (VecI32)pair->to_field);
}

/* Each channel is clamped, and keeps its top bits with no rounding. */
INLINE VecI32 narrow_pixels(Channels colour, const PixelLayout *layout)
{
    const Channels clamped = clamp_channels(colour);
    return (narrow_fields(clamped.red_blue, &layout->red_blue) +
            narrow_fields(clamped.green_alpha, &layout->green_alpha)) >>
           FIELD_HEADROOM;
}

/* A texel, palette entry or vertex colour, packed. Unlike a 565 pixel in a frame buffer, it is opaque. */
INLINE VecI32 decode_16_bit_colours(VecI32 stored, const PixelLayout *layout)
{
    return join_channels(widen_pixels(stored, layout)) | layout->missing_alpha;
}

INLINE VecI32 decode_colours(VecI32 stored, PixelFormat format)
{
    if (format == PIXEL_8888) {
        return stored;
    }
    const PixelLayout layout = pixel_layout(format);
    return decode_16_bit_colours(stored, &layout);
}

#endif
