/* The GE's arithmetic in integers, for the numbers that the host's floats cannot stand in for:
 * denormals, infinities, NaNs, and results near either end of the range. float24.h sends such lanes
 * here one by one. Every float here is its bit pattern. docs/hardware/arithmetic.md. */
#ifndef GE_ARITH_EXTREMES_H
#define GE_ARITH_EXTREMES_H

#include <stdint.h>

constexpr uint32_t FLOAT_SIGN = 0x80000000U;
constexpr uint32_t FLOAT24_BITS = 0xFFFFFF00U;

enum {
    FLOAT_FRACTION_BITS = 23,
    FLOAT_EXPONENT = 0x7F800000, /* the field's mask, and infinity */
    FLOAT_MAGNITUDE = 0x7FFFFFFF,
    FLOAT_ONE = 0x3F800000,
    FLOAT_NAN = 0x7FC00000,
    FLOAT_BIAS = 127,
    MAX_ROW_TERMS = 4,
};

typedef enum {
    PRODUCT_FLOAT24,
    PRODUCT_WIDE,     /* keeps 24 significant bits rather than 16 */
    PRODUCT_WEIGHTED, /* in skinning and morphing, where zero times anything is zero */
} ProductKind;

static inline int32_t exponent_field(uint32_t bits)
{
    return (int32_t)((bits & FLOAT_EXPONENT) >> FLOAT_FRACTION_BITS);
}

static inline bool is_infinite_or_nan(uint32_t bits)
{
    return (bits & FLOAT_EXPONENT) == FLOAT_EXPONENT;
}

/* value * 2^exponent, rounded to nearest even whatever the host's rounding mode is. */
uint32_t nearest_float(int64_t value, int32_t exponent);

uint32_t extreme_add(uint32_t a, uint32_t b);
uint32_t extreme_product(uint32_t a, uint32_t b, ProductKind kind);
uint32_t extreme_row_sum(const uint32_t *a, const uint32_t *b, uint32_t terms);

/* The interpolation of patches, for a weight of 1 to 255. */
uint32_t extreme_curve_lerp(uint32_t a, uint32_t b, int32_t weight);

#endif
