/* The GE's adder, multiplier and row sum, on vectors. They work on float24s, which are floats without
 * their low 8 bits, and they cut bits off instead of rounding. docs/hardware/arithmetic.md, sections 2 to 5.
 *
 * The host is rounding toward zero (ge_enter), so its own floats give the same bits for ordinary
 * numbers. A vector with any other number in it is redone in extremes.c. */
#ifndef GE_ARITH_FLOAT24_H
#define GE_ARITH_FLOAT24_H

#include "base/vector.h"
#include "ge/arith/extremes.h"

#define RARELY(condition) __builtin_expect((condition), 0)
#define RARE_PATH [[gnu::noinline, gnu::cold, maybe_unused]] static

/* The exponent fields for which the host's floats serve. */
enum {
    LEAST_PRODUCT_FIELD = 1,      /* not a denormal */
    GREATEST_PRODUCT_FIELD = 253, /* below where an overflow stops */
    LEAST_GRID_FIELD = 17,        /* one step of a 16-bit grid is not a denormal */
    GREATEST_GRID_FIELD = 245,    /* 2^8 times as much, and a carry, still fit */
    GREATEST_FINITE_FIELD = 254,
};

INLINE VecF32 float24(VecF32 x)
{
    return (VecF32)((VecU32)x & FLOAT24_BITS);
}

INLINE VecF32 negated(VecF32 x)
{
    return (VecF32)((VecU32)x ^ FLOAT_SIGN);
}

INLINE VecI32 magnitude_bits(VecF32 x)
{
    return (VecI32)x & FLOAT_MAGNITUDE;
}

/* The exponent field, left in its place. */
INLINE VecI32 exponent_bits(VecF32 x)
{
    return (VecI32)x & FLOAT_EXPONENT;
}

INLINE Mask lanes_not_finite(VecF32 x)
{
    return exponent_bits(x) == FLOAT_EXPONENT;
}

/* For numbers that differ only in one half of their bits, where every instruction set has a maximum. */
INLINE VecI32 larger_exponent(VecI32 a, VecI32 b)
{
    return (VecI32)max_shorts((VecI16)a, (VecI16)b);
}

/* The lanes whose magnitude is not zero, and has an exponent field outside `least` to `greatest`. */
INLINE Mask outside_exponents(VecI32 magnitude, int32_t least, int32_t greatest)
{
    /* This turns zero into the greatest number, and keeps the order of all others. */
    const VecI32 turned = (VecI32)((VecU32)magnitude + INT32_MAX);
    return (turned < INT32_MIN + (least << FLOAT_FRACTION_BITS) - 1) |
           (magnitude > ((greatest + 1) << FLOAT_FRACTION_BITS) - 1);
}

/* A long calculation may look at its inputs once, rather than have each step look at its own. */
typedef enum {
    ANY_NUMBERS,
    MODERATE_NUMBERS, /* no step can leave 2^-110 to 2^118, other than for zero */
} NumberRange;

/* The lanes that are not zero, and not within about 2^-log2 to 2^log2 either. */
INLINE Mask beyond_power(VecF32 x, int32_t log2)
{
    return outside_exponents(magnitude_bits(x), FLOAT_BIAS - log2, FLOAT_BIAS + log2 - 1);
}

/* ---- The lone product ---- */

RARE_PATH VecF32 multiply_each_lane(VecF32 a, VecF32 b, ProductKind kind)
{
    VecU32 products = {};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        products[lane] = extreme_product(((VecU32)a)[lane], ((VecU32)b)[lane], kind);
    }
    return (VecF32)products;
}

INLINE VecF32 product_in(NumberRange range, VecF32 a, VecF32 b, ProductKind kind)
{
    const VecF32 product = float24(a) * float24(b);
    if (range == ANY_NUMBERS && RARELY(any_lane(outside_exponents(
                                    magnitude_bits(product), LEAST_PRODUCT_FIELD, GREATEST_PRODUCT_FIELD)))) {
        return multiply_each_lane(float24(a), float24(b), kind);
    }
    return kind == PRODUCT_WIDE ? product : float24(product);
}

INLINE VecF32 ge_product(VecF32 a, VecF32 b, ProductKind kind)
{
    return product_in(ANY_NUMBERS, a, b, kind);
}

INLINE VecF32 ge_multiply(VecF32 a, VecF32 b)
{
    return ge_product(a, b, PRODUCT_FLOAT24);
}

/* ---- The adder ---- */

RARE_PATH VecF32 add_each_lane(VecF32 a, VecF32 b)
{
    VecU32 sums = {};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        sums[lane] = extreme_add(((VecU32)a)[lane], ((VecU32)b)[lane]);
    }
    return (VecF32)sums;
}

/* Adding a number 2^8 times the larger operand pushes all but that one's top 16 bits off the end. */
INLINE VecF32 cut_to_grid(VecF32 x, VecI32 pusher_magnitude)
{
    const VecF32 pusher = (VecF32)((VecU32)pusher_magnitude | ((VecU32)x & FLOAT_SIGN));
    return (x + pusher) - pusher;
}

/* Both operands are cut to the 16-bit grid of the larger one before they meet. The sum can have 17 bits. */
INLINE VecF32 sum_in(NumberRange range, VecF32 a, VecF32 b)
{
    VecI32 grid = larger_exponent(exponent_bits(a), exponent_bits(b));
    if (range == ANY_NUMBERS) {
        if (RARELY(any_lane(outside_exponents(grid, LEAST_GRID_FIELD, GREATEST_GRID_FIELD)))) {
            return add_each_lane(a, b);
        }
        /* Two null operands have no grid. Any that is coarser than the denormals makes them zero. */
        grid = larger_exponent(grid, splat_i32(LEAST_GRID_FIELD << FLOAT_FRACTION_BITS));
    }
    const VecI32 pusher = grid + (8 << FLOAT_FRACTION_BITS);
    return cut_to_grid(a, pusher) + cut_to_grid(b, pusher);
}

INLINE VecF32 ge_add(VecF32 a, VecF32 b)
{
    return sum_in(ANY_NUMBERS, a, b);
}

INLINE VecF32 ge_add24(VecF32 a, VecF32 b)
{
    return float24(ge_add(a, b));
}

/* ---- The row sum ---- */

/* An operand of a row sum, taken apart once so that it can serve several. */
typedef struct {
    VecF32 value;
    VecI32 exponent;
} Factor;

enum {
    NULL_EXPONENT = -1024,    /* keeps a term from setting the grid */
    INFINITE_EXPONENT = 4096, /* makes any term extreme */
    LEAST_ORDINARY_GRID = 144,
    GREATEST_ORDINARY_GRID = 376,
};

/* With all its 24 bits, which only the normals of patches keep. */
INLINE Factor wide_factor(VecF32 x)
{
    const VecI32 field = exponent_bits(x) >> FLOAT_FRACTION_BITS;
    const Mask is_null = field == 0;
    return (Factor){(VecF32)((VecI32)x & ~is_null),
                    field | (is_null & NULL_EXPONENT) | ((field == 255) & INFINITE_EXPONENT)};
}

INLINE Factor factor(VecF32 x)
{
    return wide_factor(float24(x));
}

RARE_PATH VecF32 row_sum_each_lane(const VecF32 *a, const VecF32 *b, uint32_t terms)
{
    VecU32 sums = {};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t lane_a[MAX_ROW_TERMS] = {};
        uint32_t lane_b[MAX_ROW_TERMS] = {};
        for (uint32_t term = 0; term < terms; term++) {
            lane_a[term] = ((VecU32)a[term])[lane];
            lane_b[term] = ((VecU32)b[term])[lane];
        }
        sums[lane] = extreme_row_sum(lane_a, lane_b, terms);
    }
    return (VecF32)sums;
}

/* a[0] * b[0] + a[1] * b[1] + ..., up to four terms in one step. The largest sum of two exponents sets
 * a grid, and each product is cut to that grid by itself, so the order of the terms does not matter. */
INLINE VecF32 row_sum(const Factor *a, const Factor *b, uint32_t terms)
{
    VecI32 largest = splat_i32(0);
#pragma GCC unroll 4
    for (uint32_t term = 0; term < terms; term++) {
        largest = larger_exponent(largest, a[term].exponent + b[term].exponent);
    }
    const VecI32 grid = larger_exponent(largest, splat_i32(LEAST_ORDINARY_GRID));
    if (RARELY(any_lane(((largest != grid) & (largest > 0)) | (grid > GREATEST_ORDINARY_GRID)))) {
        VecF32 values[2][MAX_ROW_TERMS];
#pragma GCC unroll 4
        for (uint32_t term = 0; term < terms; term++) {
            values[0][term] = a[term].value;
            values[1][term] = b[term].value;
        }
        return row_sum_each_lane(values[0], values[1], terms);
    }

    /* One step of the grid is 2^(grid - 269). */
    const VecF32 steps_per_unit = (VecF32)((FLOAT_BIAS + 269 - grid) << FLOAT_FRACTION_BITS);
    const VecF32 step = (VecF32)((FLOAT_BIAS - 269 + grid) << FLOAT_FRACTION_BITS);
    VecI32 total = splat_i32(0);
#pragma GCC unroll 4
    for (uint32_t term = 0; term < terms; term++) {
        total += truncate_to_int(a[term].value * b[term].value * steps_per_unit);
    }
    return float24(to_float(total) * step);
}

#endif
