#include "ge/arith/extremes.h"

#include "base/numbers.h"

enum {
    LEADING_ONE = 1 << FLOAT_FRACTION_BITS,
    QUIET_BIT = LEADING_ONE >> 1,
    SIGNIFICAND_BIAS = 150, /* a float is its significand times 2^(exponent field - 150) */
    ADDER_GRID_BIAS = 142,
    ROW_GRID_BIAS = 269,
};

static bool is_nan(uint32_t bits)
{
    return (bits & FLOAT_MAGNITUDE) > FLOAT_EXPONENT;
}

static bool is_zero(uint32_t bits)
{
    return (bits & FLOAT_MAGNITUDE) == 0;
}

/* The GE reads a denormal as zero. */
static bool is_null(uint32_t bits)
{
    return exponent_field(bits) == 0;
}

static int64_t significand(uint32_t bits)
{
    return (bits & (LEADING_ONE - 1)) | (is_null(bits) ? 0 : LEADING_ONE);
}

static int32_t bit_length(uint64_t magnitude)
{
    return 64 - __builtin_clzll(magnitude);
}

/* The magnitude is cut, and then it gets its sign. */
static int64_t shifted_toward_zero(int64_t magnitude, int32_t shift, uint32_t sign)
{
    const int64_t kept = magnitude >> min_i32(shift, 63);
    return (sign & FLOAT_SIGN) != 0 ? -kept : kept;
}

static uint64_t shifted_to_nearest(uint64_t magnitude, int32_t shift)
{
    if (shift <= 0) {
        return magnitude << -shift;
    }
    if (shift > 63) {
        return 0;
    }
    const uint64_t just_under_half = (UINT64_C(1) << (shift - 1)) - 1;
    return (magnitude + just_under_half + (magnitude >> shift & 1)) >> shift;
}

uint32_t nearest_float(int64_t value, int32_t exponent)
{
    if (value == 0) {
        return 0;
    }
    const uint32_t sign = value < 0 ? FLOAT_SIGN : 0;
    const uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    const int32_t field = max_i32(bit_length(magnitude) - 1 + exponent + FLOAT_BIAS, 1);

    /* The leading one adds itself to the exponent field, and so does a carry out of the rounding. */
    const uint64_t bits = ((uint64_t)(field - 1) << FLOAT_FRACTION_BITS) +
                          shifted_to_nearest(magnitude, field - SIGNIFICAND_BIAS - exponent);
    return sign | (bits < FLOAT_EXPONENT ? (uint32_t)bits : FLOAT_EXPONENT);
}

/* The operand as a 16-bit integer on the grid of a larger exponent. */
static int64_t aligned(uint32_t bits, int32_t grid)
{
    return is_null(bits) ? 0 : shifted_toward_zero(significand(bits), 8 + grid - exponent_field(bits), bits);
}

static uint32_t add_infinite(uint32_t a, uint32_t b)
{
    if (is_null(a) || is_null(b)) {
        return is_null(a) ? b : a;
    }
    if (is_nan(a) || is_nan(b)) {
        return (is_nan(a) ? a : b) | QUIET_BIT;
    }
    if ((a ^ b) == FLOAT_SIGN) {
        return FLOAT_SIGN | FLOAT_NAN;
    }
    return is_infinite_or_nan(a) ? a : b;
}

uint32_t extreme_add(uint32_t a, uint32_t b)
{
    if (is_infinite_or_nan(a) || is_infinite_or_nan(b)) {
        return add_infinite(a & FLOAT24_BITS, b & FLOAT24_BITS);
    }
    const int32_t grid = max_i32(exponent_field(a), exponent_field(b));
    return nearest_float(aligned(a, grid) + aligned(b, grid), grid - ADDER_GRID_BIAS);
}

uint32_t extreme_curve_lerp(uint32_t a, uint32_t b, int32_t weight)
{
    const int32_t grid = max_i32(exponent_field(a), exponent_field(b));
    const int64_t start = aligned(a, grid);
    return nearest_float(start + (((aligned(b, grid) - start) * weight) >> 8), grid - ADDER_GRID_BIAS);
}

/* Both operands are float24s already. Unlike the adder, the multiplier keeps a denormal's true value. */
uint32_t extreme_product(uint32_t a, uint32_t b, ProductKind kind)
{
    const uint32_t sign = (a ^ b) & FLOAT_SIGN;
    const bool has_zero = is_zero(a) || is_zero(b);
    if (has_zero && kind == PRODUCT_WEIGHTED) {
        return 0;
    }
    if (is_nan(a) || is_nan(b)) {
        return (is_nan(a) ? a : b) | QUIET_BIT;
    }
    if (is_infinite_or_nan(a) || is_infinite_or_nan(b)) {
        return has_zero ? FLOAT_SIGN | FLOAT_NAN : sign | FLOAT_EXPONENT;
    }
    if (has_zero) {
        return sign;
    }
    const int64_t product = significand(a) * significand(b);
    const int32_t dropped = max_i32(bit_length((uint64_t)product) - (kind == PRODUCT_WIDE ? 24 : 16), 0);
    const int32_t exponent =
        max_i32(exponent_field(a), 1) + max_i32(exponent_field(b), 1) - 2 * SIGNIFICAND_BIAS;
    return sign | nearest_float(product >> dropped, exponent + dropped);
}

/* An exponent field of 255 is an ordinary exponent in this unit. */
uint32_t extreme_row_sum(const uint32_t *a, const uint32_t *b, uint32_t terms)
{
    int32_t grid = 0;
    for (uint32_t term = 0; term < terms; term++) {
        if (!is_null(a[term]) && !is_null(b[term])) {
            grid = max_i32(grid, exponent_field(a[term]) + exponent_field(b[term]));
        }
    }
    int64_t total = 0;
    for (uint32_t term = 0; term < terms; term++) {
        if (!is_null(a[term]) && !is_null(b[term])) {
            const int32_t below_grid = grid - exponent_field(a[term]) - exponent_field(b[term]);
            total += shifted_toward_zero(significand(a[term]) * significand(b[term]), 31 + below_grid,
                                         a[term] ^ b[term]);
        }
    }
    return nearest_float(total, grid - ROW_GRID_BIAS) & FLOAT24_BITS;
}
