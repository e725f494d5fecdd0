/* Tests, blending and the write. docs/hardware/pixel.md. */
#include "support/outcome.h"
#include "support/props.h"

/* What a fragment makes of a stored pixel. */
static uint32_t drawn_over(Scene *scene, uint32_t colour, uint32_t stored)
{
    scene_write(scene, VRAM_ADDRESS, &stored, sizeof stored);
    scene_point(scene, coloured(at(0, 0), colour));
    return scene_pixel(scene, 0, 0);
}

static void use_stencil(Scene *scene, TestComparison comparison, uint32_t reference, StencilOperation on_pass)
{
    scene_set(scene, FIELD_STENCIL_TEST_ON, true);
    scene_set(scene, FIELD_STENCIL_COMPARISON, comparison);
    scene_set(scene, FIELD_STENCIL_REFERENCE, reference);
    scene_set(scene, FIELD_STENCIL_TEST_MASK, 0xFF);
    scene_set(scene, FIELD_ON_DEPTH_PASS, on_pass);
}

static void use_dither(Scene *scene, uint32_t nibble)
{
    scene_set(scene, FIELD_DITHERING_ON, true);
    scene_set(scene, FIELD_DITHER_ROW0, nibble);
}

static void blending_gives_the_values_seen_on_a_psp(void **state)
{
    Scene *scene = *state;
    scene_blend(scene, FACTOR_DOUBLE_SOURCE_ALPHA, FACTOR_FIXED, EQUATION_ADD);
    assert_int_equal(drawn_over(scene, 0xFF707070, 0), 0xE0E0E0);
    scene_blend(scene, FACTOR_INVERSE_DOUBLE_SOURCE_ALPHA, FACTOR_FIXED, EQUATION_ADD);
    assert_int_equal(drawn_over(scene, 0x7FFFFFFF, 0), 0x010101);

    scene_blend(scene, FACTOR_SOURCE_ALPHA, FACTOR_INVERSE_SOURCE_ALPHA, EQUATION_ADD);
    use_stencil(scene, COMPARE_ALWAYS, 0xAA, STENCIL_REPLACE);
    assert_int_equal(drawn_over(scene, 0xEEDDCCBB, 0x44444444), 0xAAD2C2B2);
    scene_set(scene, FIELD_COLOUR_FORMAT, PIXEL_565);
    assert_int_equal(drawn_over(scene, 0xEEDDCCBB, 0x4444), 0xD636);
}

static void each_blend_equation(void **state)
{
    static const uint32_t results[] = {0xFF4050, 0x200030, 0x002000, 0x801010,
                                       0xA03040, 0x202030, 0xA01040, 0xA01040};
    Scene *scene = *state;
    scene_blend_by_adding(scene);
    for (uint32_t equation = 0; equation < COUNT_OF(results); equation++) {
        scene_set(scene, FIELD_BLEND_EQUATION, equation);
        assert_int_equal(drawn_over(scene, 0xA01040, 0x803010), results[equation]);
    }
}

static void negative_factor_subtracts(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_FIXED_DESTINATION_FACTOR, WHITE);
    scene_blend(scene, FACTOR_INVERSE_DOUBLE_SOURCE_ALPHA, FACTOR_FIXED, EQUATION_ADD);
    assert_int_equal(drawn_over(scene, 0xFF000030, 0x50), 0x20);
}

static void fog_gives_the_value_seen_on_a_psp(void **state)
{
    Scene *scene = *state;
    use_fog(scene, 0xFF33FF);
    scene_point(scene, coloured(at_depth(0, 0, 2.0 / 256), 0x881100));
    assert_int_equal(scene_pixel(scene, 0, 0), 0xFE33FD);
}

static void dithering_gives_the_values_seen_on_a_psp(void **state)
{
    Scene *scene = *state;
    use_dither(scene, 0x8);
    assert_int_equal(drawn_over(scene, 0x1FF088, 0), 0x17E880);
    scene_set(scene, FIELD_COLOUR_FORMAT, PIXEL_565);
    assert_int_equal(drawn_over(scene, 0x1FF088, 0), 0x1750);
    use_dither(scene, 0xF);
    assert_int_equal(drawn_over(scene, 0x1FF088, 0), 0x1F70);
    use_dither(scene, 0x7);
    assert_int_equal(drawn_over(scene, 0x1FF088, 0), 0x27B1);
}

static void clamp_comes_after_dithering(void **state)
{
    Scene *scene = *state;
    scene_blend_by_adding(scene);
    use_dither(scene, 0x8);
    assert_int_equal(drawn_over(scene, 200, 60), 252);
    scene_set(scene, FIELD_BLEND_EQUATION, EQUATION_SUBTRACT);
    use_dither(scene, 0x7);
    assert_int_equal(drawn_over(scene, 10, 13), 0x070704);
}

static void transparent_fragment_is_still_dithered(void **state)
{
    Scene *scene = *state;
    scene_blend(scene, FACTOR_SOURCE_ALPHA, FACTOR_INVERSE_SOURCE_ALPHA, EQUATION_ADD);
    use_dither(scene, 0x2);
    assert_int_equal(drawn_over(scene, WHITE, 0x101010), 0x121212);
}

static void whole_stage_matches_the_worked_example(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_COLOUR_FORMAT, PIXEL_4444);
    scene_write(scene, VRAM_ADDRESS + 2 * (SCENE_STRIDE + 6), (uint16_t[]){0x3A5C}, 2);
    use_fog(scene, 0x808080);
    scene_blend(scene, FACTOR_SOURCE_ALPHA, FACTOR_INVERSE_SOURCE_ALPHA, EQUATION_ADD);
    scene_set(scene, FIELD_DITHERING_ON, true);
    scene_set(scene, FIELD_DITHER_ROW1, 0x0D00);
    use_stencil(scene, COMPARE_ALWAYS, 0, STENCIL_INCREMENT);
    scene_point(scene, coloured(at_depth(6, 1, 192.0 / 256), 0xA01464C8));
    assert_int_equal(scene_pixel(scene, 6, 1), 0x455B);
}

static void logic_op_code_is_its_own_truth_table(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_LOGIC_OP_ON, true);
    for (uint32_t code = 0; code < 16; code++) {
        scene_set(scene, FIELD_LOGIC_OP, code);
        assert_int_equal(drawn_over(scene, 0x333333, 0x77555555), 0x77000000 | code * 0x111111);
    }
}

static void alpha_is_on_the_left_of_its_test_and_stencil_on_the_right(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_ALPHA_TEST_ON, true);
    scene_set(scene, FIELD_ALPHA_COMPARISON, COMPARE_LESS);
    scene_set(scene, FIELD_ALPHA_REFERENCE, 5);
    scene_set(scene, FIELD_ALPHA_TEST_MASK, 0x0F);
    use_stencil(scene, COMPARE_LESS, 5, STENCIL_KEEP);
    assert_int_equal(drawn_over(scene, 0xF4000001, 0x06000000), 0x06000001);
    assert_int_equal(drawn_over(scene, 0x05000001, 0x06000000), 0x06000000);
    assert_int_equal(drawn_over(scene, 0x04000001, 0x05000000), 0x05000000);
}

static void stencil_operations_work_on_the_stored_field(void **state)
{
    static const uint32_t from_e[] = {0xE, 0x0, 0x5, 0x1, 0xF, 0xD, 0xE, 0xE};
    Scene *scene = *state;
    scene_set(scene, FIELD_COLOUR_FORMAT, PIXEL_4444);
    for (uint32_t operation = 0; operation < COUNT_OF(from_e); operation++) {
        use_stencil(scene, COMPARE_ALWAYS, 0x5C, (StencilOperation)operation);
        assert_int_equal(drawn_over(scene, BLACK, 0xE123), from_e[operation] << 12);
    }
    use_stencil(scene, COMPARE_ALWAYS, 0, STENCIL_INCREMENT);
    assert_int_equal(drawn_over(scene, BLACK, 0xF123), 0xF000);
}

static void failed_tests_write_only_the_stencil_and_dropped_fragments_nothing(void **state)
{
    Scene *scene = *state;
    use_stencil(scene, COMPARE_EQUAL, 7, STENCIL_ZERO);
    scene_set(scene, FIELD_ON_STENCIL_FAIL, STENCIL_INCREMENT);
    scene_set(scene, FIELD_ON_DEPTH_FAIL, STENCIL_DECREMENT);
    scene_depth_test(scene, COMPARE_NEVER);
    assert_int_equal(drawn_over(scene, WHITE, 0x03123456), 0x04123456);
    assert_int_equal(drawn_over(scene, WHITE, 0x07123456), 0x06123456);
    scene_set(scene, FIELD_COLOUR_TEST_ON, true);
    assert_int_equal(drawn_over(scene, WHITE, 0x03123456), 0x03123456);
}

static void only_the_top_bits_of_a_write_mask_count(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_COLOUR_FORMAT, PIXEL_565);
    scene_set(scene, FIELD_PROTECTED_COLOUR_BITS, 0x070307);
    assert_int_equal(drawn_over(scene, WHITE, 0), 0xFFFF);
    scene_set(scene, FIELD_COLOUR_FORMAT, PIXEL_5551);
    use_stencil(scene, COMPARE_ALWAYS, 0x80, STENCIL_REPLACE);
    scene_set(scene, FIELD_PROTECTED_STENCIL_BITS, 0x7F);
    assert_int_equal(drawn_over(scene, BLACK, 0), 0x8000);
}

static void clear_mode_writes_what_its_flags_say_and_skips_the_tests(void **state)
{
    for (uint32_t flags = 0; flags < 8; flags++) {
        Scene *scene = *state;
        scene_restart(scene);
        scene_depth_test(scene, COMPARE_NEVER);
        scene_set(scene, FIELD_DEPTH_PROTECTED, true);
        scene_set(scene, FIELD_ALPHA_TEST_ON, true);
        scene_command(scene, GE_CLEAR, flags << field_low_bit(FIELD_CLEARS_COLOUR) | 1);
        scene_sprite(scene, at(0, 0), coloured(at_depth(1, 1, 99), 0x78123456));
        assert_int_equal(scene_pixel(scene, 0, 0), (flags & 1 ? 0x123456 : 0) | (flags & 2 ? 0x78000000 : 0));
        assert_int_equal(scene_depth(scene, 0, 0), flags & 4 ? 99 : 0);
    }
}

static void depth_range_rejects_except_in_through_mode(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_LEAST_DEPTH, 100);
    scene_set(scene, FIELD_GREATEST_DEPTH, 101);
    scene_point(scene, at_depth(0, 0, 5));
    use_transform_mode(scene);
    for (int x = 1; x <= 4; x++) {
        scene_immediate(scene, PRIMITIVE_POINTS, at_depth(x, 0, 98 + x), 0);
    }
    assert_row(scene, 0, 0, "W.WW.");
    assert_int_equal(scene_depth(scene, 2, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(blending_gives_the_values_seen_on_a_psp),
        scene_test(each_blend_equation),
        scene_test(negative_factor_subtracts),
        scene_test(fog_gives_the_value_seen_on_a_psp),
        scene_test(dithering_gives_the_values_seen_on_a_psp),
        scene_test(clamp_comes_after_dithering),
        scene_test(transparent_fragment_is_still_dithered),
        scene_test(whole_stage_matches_the_worked_example),
        scene_test(logic_op_code_is_its_own_truth_table),
        scene_test(alpha_is_on_the_left_of_its_test_and_stencil_on_the_right),
        scene_test(stencil_operations_work_on_the_stored_field),
        scene_test(failed_tests_write_only_the_stencil_and_dropped_fragments_nothing),
        scene_test(only_the_top_bits_of_a_write_mask_count),
        scene_test(clear_mode_writes_what_its_flags_say_and_skips_the_tests),
        scene_test(depth_range_rejects_except_in_through_mode),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
