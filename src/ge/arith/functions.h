/* The GE's reciprocal, reciprocal square root, logarithm and power, on vectors. All four read a float's
 * bits rather than compute. docs/hardware/arithmetic.md, sections 6, 7, 10 and 11. */
#ifndef GE_ARITH_FUNCTIONS_H
#define GE_ARITH_FUNCTIONS_H

#include "base/vector_tables.h"
#include "ge/arith/float24.h"
#include "ge/arith/tables.h"

/* The top 7 fraction bits pick a segment of a table. */
INLINE VecI32 segment_of(VecF32 x)
{
    return (VecI32)x >> 16 & (RECIPROCAL_SEGMENTS - 1);
}

/* The next 8 go along it. The result, 32768 to 65536, is a significand in the place that it has in a float.
 */
INLINE VecI32 along_segment(VecI32 segment, VecF32 x)
{
    const VecI32 step = (VecI32)x >> 8 & 0xFF;
    const VecI32 fall = (VecI32)((VecU16)(segment & 0xFF) * (VecU16)step);
    const VecI32 rounded_base = segment >> 2 | 63; /* 64 * base + 63 */
    return (rounded_base - fall) >> 7 << 8;
}

INLINE VecF32 reciprocal_along(VecI32 segment, VecF32 x)
{
    enum {
        EXPONENTS_SUM = 252 << FLOAT_FRACTION_BITS
    };
    return (VecF32)(along_segment(segment, x) + (EXPONENTS_SUM - exponent_bits(x)));
}

/* Exact for powers of two, and otherwise a little off on either side. For positive x below 2^126. */
INLINE VecF32 ordinary_reciprocal(VecF32 x)
{
    return reciprocal_along(lookup_words(reciprocal_segments, RECIPROCAL_SEGMENTS, segment_of(x)), x);
}

INLINE VecF32 ge_reciprocal(VecF32 x)
{
    const VecI32 sign = (VecI32)x & INT32_MIN;
    const Mask gives_denormal = exponent_bits(x) > 252 << FLOAT_FRACTION_BITS;
    if (RARELY(any_lane(gives_denormal))) {
        /* Take an eighth of such a number, and an eighth of that one's reciprocal. */
        const VecI32 lowering = gives_denormal & 3 << FLOAT_FRACTION_BITS;
        const VecF32 raised = ordinary_reciprocal((VecF32)(magnitude_bits(x) - lowering));
        return (VecF32)((VecI32)(raised * (VecF32)(FLOAT_ONE - lowering)) | sign);
    }
    return (VecF32)((VecI32)ordinary_reciprocal(x) | sign);
}

INLINE VecF32 ge_inverse_root(VecF32 x)
{
    const VecI32 exponent = (exponent_bits(x) >> FLOAT_FRACTION_BITS) - FLOAT_BIAS;
    const VecI32 index = (exponent & 1) * RECIPROCAL_SEGMENTS + segment_of(x);
    const VecI32 significand =
        along_segment(lookup_words(inverse_root_segments, 2 * RECIPROCAL_SEGMENTS, index), x);
    return (VecF32)(significand + ((FLOAT_BIAS - 2 - (exponent >> 1)) << FLOAT_FRACTION_BITS));
}

/* A base-2 logarithm in sixteenths: the exponent, and then the top four fraction bits as they are.
 * A macro, so that it serves one pattern and a vector of them alike. */
#define LOG16(bits) ((((bits) & FLOAT_MAGNITUDE) >> (FLOAT_FRACTION_BITS - 4)) - 16 * FLOAT_BIAS)

/* The exponent of a power keeps 5 significant bits, and is 0 to 496. */
static inline uint32_t narrowed_exponent(uint32_t bits)
{
    enum {
        FLOAT_496 = 0x43F80000,
        FIVE_SIGNIFICANT_BITS = 0x7FF80000
    };
    if ((bits & FLOAT_SIGN) != 0) {
        return 0;
    }
    return bits >= FLOAT_496 ? FLOAT_496 : bits & FIVE_SIGNIFICANT_BITS;
}

/* (distance * multiplier) >> shift for a 30-bit distance and a 5-bit multiplier, or at least 2^26 if
 * it is that large, without leaving 32 bits. */
INLINE VecI32 scaled_distance(VecI32 distance, int32_t multiplier, int32_t shift)
{
    if (shift < 5) {
        return (min_lanes(distance, splat_i32(1 << 26)) * multiplier) >> shift;
    }
    const VecI32 over_32 = (distance >> 5) * multiplier + (((distance & 31) * multiplier) >> 5);
    return over_32 >> (shift < 36 ? shift - 5 : 31);
}

/* The bit pattern of x serves as its logarithm, so the curve is straight between powers of two. */
static inline VecF32 ge_power(VecF32 x, uint32_t exponent_pattern)
{
    const uint32_t exponent = narrowed_exponent(exponent_pattern);
    if (exponent == 0) {
        return splat_f32(1.0F);
    }
    const VecI32 logarithm = magnitude_bits(x) - FLOAT_ONE;
    const Mask below_one = logarithm < 0;
    const int32_t multiplier = 16 + (int32_t)(exponent >> 19 & 15);
    const VecI32 scaled = scaled_distance(select_i32(below_one, -logarithm, logarithm), multiplier,
                                          135 - exponent_field(exponent));
    const VecI32 distance = 16 * min_lanes(scaled, splat_i32(1 << 26));
    const VecI32 result =
        clamp_lanes(FLOAT_ONE + select_i32(below_one, -distance, distance), 0, FLOAT_EXPONENT - 1);
    return select_f32(x > 0.0F, (VecF32)result, x);
}

#endif
