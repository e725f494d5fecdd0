/* The GE never divides. It has three tables of straight segments that approximate 1/x or 1/sqrt(x)
 * over a significand. docs/hardware/arithmetic.md, sections 6, 7 and 9. */
#ifndef GE_ARITH_TABLES_H
#define GE_ARITH_TABLES_H

#include <stdint.h>

enum {
    RECIPROCAL_SEGMENTS = 128,
    SETUP_SEGMENTS = 256,
    SETUP_FRACTION_BITS = 16,
};

/* One word a segment, so that one lookup serves: its base above, and its fall for each step in the low byte.
 */
extern const uint32_t reciprocal_segments[RECIPROCAL_SEGMENTS];

/* For even exponents, then for odd ones. */
extern const uint32_t inverse_root_segments[2 * RECIPROCAL_SEGMENTS];

typedef struct {
    int32_t base;
    int32_t slope;
} SetupSegment;

extern const SetupSegment setup_segments[SETUP_SEGMENTS];

/* 1/n is about significand / 2^(exponent + SETUP_FRACTION_BITS). */
typedef struct {
    int32_t significand;
    int32_t exponent;
} SetupReciprocal;

/* What the rasteriser multiplies by in place of dividing by an area or a length, 1 to 2^47. */
static inline SetupReciprocal setup_reciprocal(uint64_t n)
{
    const int32_t leading_zeros = __builtin_clzll(n);
    const uint32_t fraction = (uint32_t)(n << leading_zeros >> 47) & 0xFFFF;
    const SetupSegment segment = setup_segments[fraction >> 8];
    const int32_t step = (int32_t)(fraction & 0xFF);
    return (SetupReciprocal){(2 * segment.base + segment.slope * step) >> 8, 63 - leading_zeros};
}

#endif
