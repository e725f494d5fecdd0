/* Each arithmetic operation against its rows in tests/vectors, extremes included. */
#include "ge/arith/geometry.h"
#include "ge/pixel/interpolate.h"
#include "ge/raster/planes.h"
#include "ge/vertex/curve.h"
#include "support/rows.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* The row's operand is in the last lane, and the others hold an ordinary number. */
static VecF32 operand(const Row *row, uint32_t column)
{
    VecU32 lanes = splat_u32(FLOAT_ONE);
    lanes[LANES - 1] = hex_at(row, column);
    return (VecF32)lanes;
}

static uint32_t result_of(VecF32 lanes)
{
    return ((VecU32)lanes)[LANES - 1];
}

static void expect_float(const Row *row, VecF32 actual, uint32_t column)
{
    expect_bits(row, result_of(actual), hex_at(row, column));
}

static bool is_nan(uint32_t bits)
{
    return (bits & FLOAT_MAGNITUDE) > FLOAT_EXPONENT;
}

static void expect_float_or_any_nan(const Row *row, VecF32 actual, uint32_t column)
{
    if (!is_nan(result_of(actual)) || !is_nan(hex_at(row, column))) {
        expect_float(row, actual, column);
    }
}

static Vector3 vector_at(const Row *row, uint32_t column)
{
    return (Vector3){{operand(row, column), operand(row, column + 1), operand(row, column + 2)}};
}

static void check_float24(const Row *row)
{
    expect_float(row, float24(operand(row, 0)), 1);
}

static void check_add(const Row *row)
{
    const bool both_are_nans = is_nan(hex_at(row, 0)) && is_nan(hex_at(row, 1));
    (both_are_nans ? expect_float_or_any_nan : expect_float)(row, ge_add(operand(row, 0), operand(row, 1)),
                                                             2);
    (both_are_nans ? expect_float_or_any_nan : expect_float)(row, ge_add24(operand(row, 0), operand(row, 1)),
                                                             3);
}

static void check_mul(const Row *row)
{
    expect_float_or_any_nan(row, ge_multiply(operand(row, 0), operand(row, 1)), 2);
    expect_float_or_any_nan(row, ge_product(operand(row, 0), operand(row, 1), PRODUCT_WIDE), 3);
}

static void check_rowsum(const Row *row)
{
    Factor a[MAX_ROW_TERMS];
    Factor b[MAX_ROW_TERMS];
    uint32_t terms = 0;
    for (; terms < MAX_ROW_TERMS && row->columns[2 * (size_t)terms][0] != '\0'; terms++) {
        a[terms] = wide_factor(operand(row, 2 * terms));
        b[terms] = wide_factor(operand(row, 2 * terms + 1));
    }
    expect_float(row, row_sum(a, b, terms), 2 * MAX_ROW_TERMS);
}

static void check_dot(const Row *row)
{
    const Vector3 a = vector_at(row, 0);
    const Vector3 b = vector_at(row, AXES);
    const Factors parts[] = {factors(&a), factors(&b)};
    expect_float(row, ge_dot(&parts[0], &parts[1]), 2 * AXES);
}

static void check_normalise(const Row *row)
{
    const Vector3 vector = vector_at(row, 0);
    const Normalised result = ge_normalise(&vector);
    for (uint32_t axis = 0; axis < AXES; axis++) {
        expect_float(row, result.unit.axis[axis], AXES + axis);
    }
    expect_float(row, result.length, 2 * AXES);
}

static void check_recip(const Row *row)
{
    expect_float(row, ge_reciprocal(operand(row, 0)), 1);
}

static void check_rsqrt(const Row *row)
{
    expect_float(row, ge_inverse_root(operand(row, 0)), 1);
}

static void check_setup_recip(const Row *row)
{
    const SetupReciprocal result = setup_reciprocal(strtoull(row->columns[0], nullptr, 10));
    assert_int_equal(result.significand, number_at(row, 1));
    assert_int_equal(result.exponent, number_at(row, 2));
}

static void check_log16(const Row *row)
{
    const VecI32 logarithm = LOG16((VecI32)operand(row, 0));
    assert_int_equal(logarithm[LANES - 1], number_at(row, 1));
}

static void check_pow(const Row *row)
{
    expect_float(row, ge_power(operand(row, 0), hex_at(row, 1)), 2);
}

static void check_colour_product(const Row *row)
{
    const VecI16 product =
        channel_product(splat_i16((int16_t)number_at(row, 0)), splat_i16((int16_t)number_at(row, 1)));
    assert_int_equal(product[0], number_at(row, 2));
}

static void check_colour_scale(const Row *row)
{
    const Channels scaled =
        colour_product(splat_channels((uint32_t)number_at(row, 0)), colour_scale(operand(row, 1)));
    assert_int_equal(join_channels(scaled)[LANES - 1], number_at(row, 2));
}

static void check_curve_lerp(const Row *row)
{
    expect_float(row, lerp_floats(operand(row, 0), operand(row, 1), splat_i32(number_at(row, 2))), 3);
}

static void check_spline_weights(const Row *row)
{
    const CurveAxis axis = {.is_spline = true,
                            .segments = (uint32_t)number_at(row, 0) - 3,
                            .open_ends = (uint32_t)number_at(row, 1),
                            .steps = (uint32_t)number_at(row, 2)};
    const GridLine line = grid_line(&axis, (uint32_t)number_at(row, 3));
    assert_int_equal(line.segment, number_at(row, 4));
    assert_int_equal(line.parameter, number_at(row, 5));
    for (uint32_t weight = 0; weight < CURVE_WEIGHTS; weight++) {
        assert_int_equal(line.weights[weight], number_at(row, 6 + weight));
    }
}

static void check_line_coverage(const Row *row)
{
    static Primitive line = {.extrapolates = true, .primary = {.varies = true, .alpha_is_distance = true}};
    static FragmentBatch batch = {.vectors = 1};
    const Vertex from = {.x = number_at(row, 0), .y = number_at(row, 1)};
    const Vertex to = {.x = number_at(row, 2), .y = number_at(row, 3)};
    line.primary.channels[COLOUR_CHANNELS - 1] = distance_from_line(&from, &to);
    batch.positions[0] = splat_pair((uint32_t)number_at(row, 4), (uint32_t)number_at(row, 5));
    interpolate_colour(&line, &line.primary, &batch, batch.colours);
    assert_int_equal(alpha_of(batch.colours[0])[0], number_at(row, 6));
}

typedef struct {
    const char *file;
    void (*check)(const Row *row);
} Operation;

static void rows_hold(void **state)
{
    const Operation *const operation = *state;
    (void)fesetround(FE_TOWARDZERO);
    for_each_row(operation->file, operation->check);
    (void)fesetround(FE_TONEAREST);
}

int main(void)
{
    static Operation operations[] = {
        {"float24", check_float24},
        {"add", check_add},
        {"mul", check_mul},
        {"rowsum", check_rowsum},
        {"dot", check_dot},
        {"normalise", check_normalise},
        {"recip", check_recip},
        {"rsqrt", check_rsqrt},
        {"setup-recip", check_setup_recip},
        {"log16", check_log16},
        {"pow", check_pow},
        {"colour-product", check_colour_product},
        {"colour-scale", check_colour_scale},
        {"curve-lerp", check_curve_lerp},
        {"spline-weights", check_spline_weights},
        {"line-coverage", check_line_coverage},
    };
    struct CMUnitTest tests[COUNT_OF(operations)];
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        tests[i] = (struct CMUnitTest){
            .name = operations[i].file, .test_func = rows_hold, .initial_state = &operations[i]};
    }
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
