/* docs/hardware/raster.md, section 9. */
#include "support/outcome.h"
#include "support/props.h"

static const struct {
    uint32_t x, y, red, alpha;
} example_pixels[] = {{1, 1, 18, 123}, {2, 1, 54, 28},  {3, 2, 89, 77},
                      {4, 2, 125, 73}, {5, 3, 161, 32}, {6, 3, 196, 119}};

static void draw_example(Scene *scene, uint32_t first_colour, uint32_t second_colour)
{
    scene_line(scene, coloured(at(20 / 16.0, 22 / 16.0), first_colour),
               coloured(at(110 / 16.0, 59 / 16.0), second_colour));
}

static void smooth_line_matches_the_worked_example(void **state)
{
    Scene *scene = *state;
    draw_example(scene, 10, 210);
    assert_int_equal(scene_lit_pixels(scene), COUNT_OF(example_pixels));
    for (size_t i = 0; i < COUNT_OF(example_pixels); i++) {
        assert_int_equal(scene_pixel(scene, example_pixels[i].x, example_pixels[i].y), example_pixels[i].red);
    }
}

static void antialiasing_replaces_alpha_on_the_same_pixels(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_ANTIALIASING_ON, true);
    use_alpha_as_shade(scene);
    draw_example(scene, 0x07FFFFFF, 0xF0FFFFFF);
    assert_int_equal(scene_lit_pixels(scene), COUNT_OF(example_pixels));
    for (size_t i = 0; i < COUNT_OF(example_pixels); i++) {
        assert_int_equal(scene_red(scene, example_pixels[i].x, example_pixels[i].y), example_pixels[i].alpha);
    }
}

static void antialiasing_reaches_the_stencil_in_clear_mode(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_ANTIALIASING_ON, true);
    use_clear_mode(scene);
    draw_example(scene, RED, BLUE);
    for (size_t i = 0; i < COUNT_OF(example_pixels); i++) {
        assert_int_equal(scene_pixel(scene, example_pixels[i].x, example_pixels[i].y),
                         example_pixels[i].alpha << 24 | BLUE);
    }
}

static void antialiasing_leaves_other_primitives_alone(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_ANTIALIASING_ON, true);
    use_alpha_as_shade(scene);
    scene_point(scene, at(0, 0));
    scene_sprite(scene, at(1, 0), at(2, 1));
    scene_triangle(scene, at(2, 0), at(4, 0), at(2, 1));
    assert_row(scene, 0, 0, "WWW.");
}

static void ends_follow_the_diamond_exit_rule(void **state)
{
    Scene *scene = *state;
    scene_line(scene, at(2, 0), at(6, 0));
    scene_line(scene, at(6, 1), at(2, 1));
    scene_line(scene, at(2.5, 2), at(6.5, 2));
    scene_line(scene, at(6.5, 3), at(2.5, 3));
    assert_row(scene, 0, 0, "..WWWW..");
    assert_row(scene, 0, 1, "..WWWW..");
    assert_row(scene, 0, 2, "..WWWW..");
    assert_row(scene, 0, 3, "...WWWW.");
}

static void upright_line_on_a_border_lights_the_column_to_its_right(void **state)
{
    Scene *scene = *state;
    scene_line(scene, at(2, 0), at(2, 4));
    assert_row(scene, 0, 3, "..W.");
    assert_int_equal(scene_lit_pixels(scene), 4);
}

static void exact_diagonal_is_y_major(void **state)
{
    /* It touches the left corner of the diamonds that it lights, and not their top corner. */
    Scene *scene = *state;
    scene_line(scene, at(1, 0.5), at(4, 3.5));
    assert_row(scene, 0, 0, ".W....");
    assert_row(scene, 0, 1, "..W...");
    assert_row(scene, 0, 2, "...W..");
    assert_int_equal(scene_lit_pixels(scene), 3);
}

static void short_line_lights_a_pixel_only_if_it_leaves_the_diamond(void **state)
{
    Scene *scene = *state;
    scene_line(scene, at(0.5, 0.5), at(0.5, 0.5));
    scene_line(scene, at(1.5, 0.5), at(1.875, 0.5));
    scene_line(scene, at(2.5, 0.5), at(3.125, 0.5));
    assert_row(scene, 0, 0, "..W..");
}

static void strip_lights_each_joint_once(void **state)
{
    Scene *scene = *state;
    const SceneVertex strip[] = {coloured(at(0.5, 0.5), 1), coloured(at(3.5, 0.5), 1),
                                 coloured(at(6.5, 0.5), 2)};
    scene_set(scene, FIELD_SMOOTH_SHADING, false);
    scene_blend_by_adding(scene);
    scene_draw(scene, PRIMITIVE_LINE_STRIP, strip, COUNT_OF(strip));
    assert_row(scene, 0, 0, "111222.");
}

static void texture_is_sampled_at_pixel_centres(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    use_numbered_texture(scene, 4, 4);
    scene_line(scene, at(0.5, 0), mapped(at(0.5, 4), 0, 1));
    for (uint32_t y = 0; y < 4; y++) {
        assert_int_equal(scene_pixel(scene, 0, y), numbered_texel(0, y));
    }
}

static void fog_runs_along_a_line(void **state)
{
    /* The factor goes from 0 to 128, and white in black fog comes out as the factor. */
    Scene *scene = *state;
    use_fog(scene, BLACK);
    scene_line(scene, at_depth(0, 0.5, 0), at_depth(8, 0.5, 0.5));
    for (uint32_t x = 0; x < 8; x++) {
        assert_int_equal(scene_red(scene, x, 0), 16 * x + 8);
    }
}

static void flat_line_cut_at_the_near_plane_keeps_its_second_colour(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_set(scene, FIELD_DEPTH_CLIP_ON, true);
    scene_set(scene, FIELD_SMOOTH_SHADING, false);
    scene_line(scene, coloured(at_depth(0, 0.5, 0), GREEN), coloured(at_depth(16, 0.5, -2), RED));
    scene_line(scene, coloured(at_depth(16, 1.5, -2), RED), coloured(at_depth(0, 1.5, 0), GREEN));
    assert_row(scene, 0, 0, "RRRRRRRR........");
    assert_row(scene, 0, 1, "GGGGGGGG........");
}

static void point_lights_the_pixel_that_contains_it(void **state)
{
    Scene *scene = *state;
    scene_point(scene, at(1, 0));
    scene_point(scene, at(3.99, 0.99));
    scene_point(scene, at(-0.5, 1));
    assert_row(scene, 0, 0, ".W.W.");
    assert_int_equal(scene_lit_pixels(scene), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(smooth_line_matches_the_worked_example),
        scene_test(antialiasing_replaces_alpha_on_the_same_pixels),
        scene_test(antialiasing_reaches_the_stencil_in_clear_mode),
        scene_test(antialiasing_leaves_other_primitives_alone),
        scene_test(ends_follow_the_diamond_exit_rule),
        scene_test(upright_line_on_a_border_lights_the_column_to_its_right),
        scene_test(exact_diagonal_is_y_major),
        scene_test(short_line_lights_a_pixel_only_if_it_leaves_the_diamond),
        scene_test(strip_lights_each_joint_once),
        scene_test(texture_is_sampled_at_pixel_centres),
        scene_test(fog_runs_along_a_line),
        scene_test(flat_line_cut_at_the_near_plane_keeps_its_second_colour),
        scene_test(point_lights_the_pixel_that_contains_it),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
