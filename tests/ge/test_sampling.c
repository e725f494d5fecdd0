/* Mip levels, filters and texture functions. docs/hardware/raster.md, section 7, and texture.md, 9 to 12. */
#include "support/outcome.h"
#include "support/props.h"

static void bilinear_filter_mixes_along_rows_first(void **state)
{
    static const uint32_t texels[] = {10, 200, 0, 0, 77, 240, 0, 0};
    Scene *scene = *state;
    scene_texture(scene, (SceneTexture){TEXEL_8888, 4, 2, .bytes = texels, .size = sizeof texels});
    use_bilinear_filter(scene);
    scene_point(scene, mapped(at(0, 0), 0.5 + 5 / 16.0, 0.5 + 11 / 16.0));
    assert_int_equal(scene_red(scene, 0, 0), 108);
}

static void bilinear_filter_at_zero_straddles_the_edge(void **state)
{
    Scene *scene = *state;
    use_numbered_texture(scene, 64, 1);
    use_bilinear_filter(scene);
    scene_point(scene, at(0, 0));
    scene_set(scene, FIELD_CLAMP_U, true);
    scene_point(scene, at(1, 0));
    assert_int_equal(scene_pixel(scene, 0, 0), numbered_texel(31, 0));
    assert_int_equal(scene_pixel(scene, 1, 0), numbered_texel(0, 0));
}

/* Level n is all of red 16 * (n + 1), so a pixel's red is 16 more than its level in sixteenths. */
static void use_four_blended_levels(Scene *scene)
{
    for (uint32_t level = 0; level < 4; level++) {
        uint32_t texels[16 * 16];
        for (size_t i = 0; i < COUNT_OF(texels); i++) {
            texels[i] = 16 * (level + 1);
        }
        scene_texture(scene, (SceneTexture){TEXEL_8888, 16, 16, .level = level, .bytes = texels,
                                            .size = sizeof texels});
    }
    scene_set(scene, FIELD_TOP_LEVEL, 3);
    scene_set(scene, FIELD_MIPMAPPING_ON, true);
    scene_set(scene, FIELD_BLEND_LEVELS, true);
}

static uint32_t level_for(Scene *scene, double u_per_pixel, double v_per_pixel)
{
    scene_sprite(scene, at(0, 0), mapped(at(4, 4), 4 * u_per_pixel, 4 * v_per_pixel));
    return scene_red(scene, 1, 1) - 16;
}

static void automatic_level_is_the_logarithm_of_the_steepest_slope(void **state)
{
    Scene *scene = *state;
    use_four_blended_levels(scene);
    assert_int_equal(level_for(scene, 0.5, 1), 0);
    assert_int_equal(level_for(scene, 1.5, 1), 8);
    assert_int_equal(level_for(scene, 2, -5), 32 + 4);
    assert_int_equal(level_for(scene, 100, 1), 48);
    scene_set(scene, FIELD_LEVEL_BIAS, (uint32_t)-3);
    assert_int_equal(level_for(scene, 2, 2), 16 - 3);
}

static void without_blending_the_nearest_level_is_used(void **state)
{
    Scene *scene = *state;
    use_four_blended_levels(scene);
    scene_set(scene, FIELD_BLEND_LEVELS, false);
    assert_int_equal(level_for(scene, 1.4375, 1), 0);
    assert_int_equal(level_for(scene, 1.5, 1), 16);
    scene_set(scene, FIELD_MIPMAPPING_ON, false);
    assert_int_equal(level_for(scene, 4, 1), 0);
}

static void slope_and_constant_modes_ignore_the_primitive(void **state)
{
    Scene *scene = *state;
    use_four_blended_levels(scene);
    scene_set(scene, FIELD_LEVEL_BIAS, 3);
    scene_set(scene, FIELD_LEVEL_MODE, LEVEL_CONSTANT);
    assert_int_equal(level_for(scene, 8, 8), 3);
    scene_set(scene, FIELD_LEVEL_MODE, LEVEL_SLOPE);
    scene_set_float(scene, FIELD_LEVEL_SLOPE, -1.5);
    assert_int_equal(level_for(scene, 8, 8), 16 + 8 + 3);
}

static void bias_chooses_the_filter_of_a_single_level(void **state)
{
    Scene *scene = *state;
    use_numbered_texture(scene, 64, 1);
    scene_set(scene, FIELD_MINIFY_BILINEAR, true);
    scene_set(scene, FIELD_LEVEL_MODE, LEVEL_CONSTANT);
    scene_point(scene, at(0, 0));
    scene_set(scene, FIELD_LEVEL_BIAS, 1);
    scene_point(scene, at(1, 0));
    assert_int_equal(scene_pixel(scene, 0, 0), numbered_texel(0, 0));
    assert_int_equal(scene_pixel(scene, 1, 0), numbered_texel(31, 0));
}

static void four_pixels_of_a_span_share_one_level(void **state)
{
    Scene *scene = *state;
    use_four_blended_levels(scene);
    scene_set(scene, FIELD_LEVEL_MODE, LEVEL_SLOPE);
    scene_set_float(scene, FIELD_LEVEL_SLOPE, 0.5);
    use_w(scene, 3, 1);
    scene_triangle(scene, at(0, 0), at_depth(64, 0, 1), at(0, 64));
    for (uint32_t x = 0; x < 16; x++) {
        assert_int_equal(scene_red(scene, x, 0), scene_red(scene, x & ~3U, 0));
    }
    /* Q is 1 - 0.75 * 9.5 / 16 at the span's second pixel: 0.5547, whose logarithm is -15 sixteenths. */
    assert_int_equal(scene_red(scene, 8, 0), 16 + 15);
}

/* Its red is the result of the texture function for the example's values. */
static void draw_function_example(Scene *scene, uint32_t function, uint32_t x)
{
    scene_texture(scene, (SceneTexture){TEXEL_8888, 1, 1, .bytes = (uint32_t[]){90U << 24 | 101}, .size = 4});
    scene_set(scene, FIELD_ENVIRONMENT_COLOUR, 48);
    scene_set(scene, FIELD_TEXTURE_FUNCTION, function);
    scene_point(scene, coloured(at(x, function), 200U << 24 | 150));
}

static void texture_functions_match_the_worked_example(void **state)
{
    static const uint8_t plain[] = {59, 133, 110, 101, 251, 251, 251, 251};
    static const uint8_t doubled[] = {119, 255, 220, 202, 255, 255, 255, 255};
    static const uint8_t alphas[] = {70, 200, 70, 90, 70, 70, 70, 70};
    Scene *scene = *state;
    scene_set(scene, FIELD_ALPHA_TEST_ON, true);
    scene_set(scene, FIELD_ALPHA_COMPARISON, COMPARE_EQUAL);
    scene_set(scene, FIELD_ALPHA_TEST_MASK, 0xFF);
    for (uint32_t function = 0; function < COUNT_OF(plain); function++) {
        scene_set(scene, FIELD_ALPHA_REFERENCE, alphas[function]);
        scene_set(scene, FIELD_COLOUR_DOUBLING, false);
        draw_function_example(scene, function, 0);
        scene_set(scene, FIELD_COLOUR_DOUBLING, true);
        draw_function_example(scene, function, 1);
        assert_int_equal(scene_red(scene, 0, function), plain[function]);
        assert_int_equal(scene_red(scene, 1, function), doubled[function]);
    }
}

static void doubling_applies_to_the_secondary_colour_only_with_texturing(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_texture(scene, (SceneTexture){TEXEL_8888, 1, 1, .bytes = (uint32_t[]){1}, .size = 4});
    scene_set(scene, FIELD_COLOUR_DOUBLING, true);
    scene_set(scene, FIELD_SEPARATE_SPECULAR, true);
    scene_set(scene, FIELD_IMMEDIATE_SECONDARY, 3);
    scene_immediate(scene, PRIMITIVE_POINTS, at(0, 0), immediate_option(FIELD_IMMEDIATE_TEXTURING));
    scene_immediate(scene, PRIMITIVE_POINTS, coloured(at(1, 0), 1), 0);
    assert_row(scene, 0, 0, "84.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(bilinear_filter_mixes_along_rows_first),
        scene_test(bilinear_filter_at_zero_straddles_the_edge),
        scene_test(automatic_level_is_the_logarithm_of_the_steepest_slope),
        scene_test(without_blending_the_nearest_level_is_used),
        scene_test(slope_and_constant_modes_ignore_the_primitive),
        scene_test(bias_chooses_the_filter_of_a_single_level),
        scene_test(four_pixels_of_a_span_share_one_level),
        scene_test(texture_functions_match_the_worked_example),
        scene_test(doubling_applies_to_the_secondary_colour_only_with_texturing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
