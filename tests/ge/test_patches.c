/* What a patch emits. docs/hardware/curves.md. */
#include "support/outcome.h"
#include "support/props.h"

static void set_steps(Scene *scene, uint32_t along_u, uint32_t along_v)
{
    scene_set(scene, FIELD_PATCH_STEPS_U, along_u);
    scene_set(scene, FIELD_PATCH_STEPS_V, along_v);
}

static void flat_patch_lights_each_pixel_of_its_square_once(void **state)
{
    Scene *scene = *state;
    scene_blend_by_adding(scene);
    set_steps(scene, 7, 3);
    draw_flat_patch(scene, 12, 1);
    for (uint32_t y = 0; y < 12; y++) {
        assert_row(scene, 0, y, "111111111111.");
    }
    assert_int_equal(scene_lit_pixels(scene), 144);
}

static void point_is_drawn_once_for_each_triangle_that_has_it(void **state)
{
    Scene *scene = *state;
    scene_blend_by_adding(scene);
    set_steps(scene, 2, 2);
    scene_set(scene, FIELD_PATCH_PRIMITIVE, PATCH_POINTS);
    draw_flat_patch(scene, 6, 1);
    assert_row(scene, 0, 0, "1..3..2");
    assert_row(scene, 0, 3, "3..6..3");
    assert_row(scene, 0, 6, "2..3..1");
}

static void no_line_runs_along_u_and_inner_lines_are_drawn_twice(void **state)
{
    Scene *scene = *state;
    scene_blend_by_adding(scene);
    set_steps(scene, 2, 1);
    scene_set(scene, FIELD_PATCH_PRIMITIVE, PATCH_LINES);
    draw_flat_patch(scene, 12, 1);
    assert_row(scene, 0, 5, "1..1..2..1..1.");
    assert_row(scene, 1, 12, ".....");
}

static void flat_shading_takes_the_corners_on_the_right_of_a_cell(void **state)
{
    SceneVertex points[4][4];
    for (uint32_t row = 0; row < 4; row++) {
        for (uint32_t column = 0; column < 4; column++) {
            points[row][column] = coloured(at(2 * column, 2 * row), 1 + column + row);
        }
    }
    Scene *scene = *state;
    scene_set(scene, FIELD_SMOOTH_SHADING, false);
    scene_bezier(scene, &points[0][0], 4, 4);
    assert_row(scene, 0, 2, "444777.");
}

static void closed_spline_stops_short_of_its_outer_points(void **state)
{
    SceneVertex points[4][4];
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            points[row][column] = at(4 * column, 4 * row);
        }
    }
    Scene *scene = *state;
    scene_vertices(scene, &points[0][0], 16);
    scene_command(scene, GE_SPLINE, 4U | 4U << field_low_bit(FIELD_SPLINE_POINTS_V));
    assert_row(scene, 0, 5, "....WWWW.....");
    scene_spline(scene, &points[0][0], 4, 4);
    assert_row(scene, 0, 5, "WWWWWWWWWWWW.");
}

static void count_below_four_draws_nothing_but_advances_the_address(void **state)
{
    SceneVertex points[13];
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        points[i] = at((double)i, (double)(i % 3));
    }
    Scene *scene = *state;
    scene_vertices(scene, points, COUNT_OF(points));
    scene_command(scene, GE_BEZIER, 3U | 4U << field_low_bit(FIELD_BEZIER_POINTS_V));
    scene_primitive(scene, PRIMITIVE_POINTS, 1);
    assert_row(scene, 12, 0, "W");
    assert_int_equal(scene_lit_pixels(scene), 1);
}

static void generated_coordinates_span_one_segment(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    use_numbered_texture(scene, 4, 4);
    scene_set(scene, FIELD_UV_SIZE, SIZE_ABSENT);
    draw_flat_patch(scene, 12, WHITE);
    assert_int_equal(scene_pixel(scene, 10, 4), numbered_texel(3, 1));
}

static void patch_facing_negates_normals_and_leaves_culling_alone(void **state)
{
    Scene *scene = *state;
    use_red_light(scene);
    scene_set(scene, FIELD_MATERIAL_EMISSIVE, GREEN);
    scene_set(scene, FIELD_CULLING_ON, true);
    draw_flat_patch(scene, 6, WHITE);
    assert_int_equal(scene_pixel(scene, 1, 1), RED | GREEN);
    scene_set(scene, FIELD_PATCH_NORMALS_NEGATED, true);
    draw_flat_patch(scene, 6, WHITE);
    assert_int_equal(scene_pixel(scene, 1, 1), GREEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(flat_patch_lights_each_pixel_of_its_square_once),
        scene_test(point_is_drawn_once_for_each_triangle_that_has_it),
        scene_test(no_line_runs_along_u_and_inner_lines_are_drawn_twice),
        scene_test(flat_shading_takes_the_corners_on_the_right_of_a_cell),
        scene_test(closed_spline_stops_short_of_its_outer_points),
        scene_test(count_below_four_draws_nothing_but_advances_the_address),
        scene_test(generated_coordinates_span_one_segment),
        scene_test(patch_facing_negates_normals_and_leaves_culling_alone),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
