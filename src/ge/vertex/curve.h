/* The fixed-point arithmetic of Bezier and spline curves. docs/hardware/curves.md, sections 3 and 4. */
#ifndef GE_VERTEX_CURVE_H
#define GE_VERTEX_CURVE_H

#include "base/numbers.h"
#include "ge/arith/float24.h"

enum {
    CURVE_POINTS = 4,
    CURVE_WEIGHTS = 6,
    WHOLE_WEIGHT = 256,
    OPEN_START = 1,
    OPEN_END = 2,
};

/* One axis of a patch. */
typedef struct {
    bool is_spline;
    uint32_t segments;
    uint32_t steps; /* in each segment */
    uint32_t open_ends;
} CurveAxis;

/* Where a line of the generated grid crosses an axis. */
typedef struct {
    int32_t segment;
    int32_t parameter; /* in 1/256 of the segment */
    int32_t weights[CURVE_WEIGHTS];
} GridLine;

/* Rounds toward the nearer end of 0 to 256, so that a segment's steps are symmetric. */
static inline int32_t symmetric_fraction(int32_t numerator, int32_t denominator)
{
    const int32_t remaining = WHOLE_WEIGHT * denominator - numerator;
    return numerator <= remaining ? numerator / denominator : WHOLE_WEIGHT - remaining / denominator;
}

/* A spline's knots are the integers, held back at an open end. */
static inline int32_t knot(const CurveAxis *axis, int32_t number)
{
    if (number < 0 && (axis->open_ends & OPEN_START) != 0) {
        return 0;
    }
    return number > (int32_t)axis->segments && (axis->open_ends & OPEN_END) != 0 ? (int32_t)axis->segments
                                                                                 : number;
}

/* A line between two segments belongs to the later one. */
static inline GridLine grid_line(const CurveAxis *axis, uint32_t number)
{
    /* The knots, counted from the segment, that each weight runs between. */
    static const int32_t spans[CURVE_WEIGHTS][2] = {{-2, 1}, {-1, 2}, {0, 3}, {-1, 1}, {0, 2}, {0, 1}};
    const uint32_t segment =
        number < axis->segments * axis->steps ? number / axis->steps : axis->segments - 1;
    GridLine line = {
        .segment = (int32_t)segment,
        .parameter = symmetric_fraction(WHOLE_WEIGHT * (int32_t)(number - segment * axis->steps),
                                        (int32_t)axis->steps),
    };
    for (uint32_t i = 0; i < CURVE_WEIGHTS; i++) {
        const int32_t from = knot(axis, line.segment + spans[i][0]);
        const int32_t to = knot(axis, line.segment + spans[i][1]);
        line.weights[i] = axis->is_spline
                              ? symmetric_fraction(WHOLE_WEIGHT * (line.segment - from) + line.parameter,
                                                   max_i32(to - from, 1))
                              : line.parameter;
    }
    return line;
}

INLINE VecI32 lerp_integers(VecI32 a, VecI32 b, VecI32 weight)
{
    return a + (((b - a) * weight) >> 8);
}

RARE_PATH VecF32 lerp_each_lane(VecF32 a, VecF32 b, VecI32 weight)
{
    VecU32 results = {};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        results[lane] = extreme_curve_lerp(((VecU32)a)[lane], ((VecU32)b)[lane], weight[lane]);
    }
    return (VecF32)results;
}

/* Both ends become 16-bit integers on the adder's grid. A weight of 0 or 256 passes one through with all 32
 * bits. */
INLINE VecF32 lerp_floats(VecF32 a, VecF32 b, VecI32 weight)
{
    const VecI32 largest = larger_exponent(exponent_bits(a), exponent_bits(b));
    VecF32 between;
    if (RARELY(any_lane(outside_exponents(largest, LEAST_GRID_FIELD, GREATEST_FINITE_FIELD)))) {
        between = lerp_each_lane(a, b, weight);
    } else {
        /* One step of the grid is 2^(exponent - 142). */
        const VecU32 grid =
            (VecU32)larger_exponent(largest, splat_i32(LEAST_GRID_FIELD << FLOAT_FRACTION_BITS));
        const VecF32 steps_per_unit = (VecF32)(((FLOAT_BIAS + 142U) << FLOAT_FRACTION_BITS) - grid);
        const VecF32 step = (VecF32)(grid - ((142U - FLOAT_BIAS) << FLOAT_FRACTION_BITS));
        between = to_float(lerp_integers(truncate_to_int(a * steps_per_unit),
                                         truncate_to_int(b * steps_per_unit), weight)) *
                  step;
    }
    return select_f32(weight == 0, a, select_f32(weight == WHOLE_WEIGHT, b, between));
}

#endif
