/* From model space to the screen. docs/hardware/vertex.md, sections 6 to 15 and 21. */
#include "support/outcome.h"
#include "support/props.h"

#include <math.h>

typedef struct {
    double x, y, z;
    uint32_t colour, fog;
} ScreenVertex;

static void draw_screen_triangle(Scene *scene, const ScreenVertex vertices[3])
{
    for (int i = 0; i < 3; i++) {
        const ScreenVertex *vertex = &vertices[i];
        scene_set(scene, FIELD_IMMEDIATE_FOG_FACTOR, vertex->fog);
        scene_immediate(scene, i == 0 ? PRIMITIVE_TRIANGLES : PRIMITIVE_CONTINUE,
                        coloured(at_depth(vertex->x / 16, vertex->y / 16, vertex->z), vertex->colour),
                        immediate_option(FIELD_IMMEDIATE_SMOOTH) | immediate_option(FIELD_IMMEDIATE_FOG));
    }
}

static void draw_near_clip_example(Scene *scene)
{
    scene_matrix(scene, MATRIX_PROJECTION,
                 (float[]){1, 0, 0, 0, 0, 1.75F, 0, 0, 0, 0, -1.25F, -1, 0, 0, -2.25F, 0}, 16);
    scene_set_vector(scene, FIELD_VIEWPORT_SCALE_X, 240, -136, -32767.5);
    scene_set(scene, FIELD_SCREEN_OFFSET_X, 28928);
    scene_set(scene, FIELD_SCREEN_OFFSET_Y, 30592);
    scene_set(scene, FIELD_DEPTH_CLIP_ON, true);
    scene_set_float(scene, FIELD_FOG_END, 8);
    scene_set_float(scene, FIELD_FOG_SLOPE, 0.125);
    scene_triangle(scene, coloured(at_depth(-1, 1, -3), RED), coloured(at_depth(2, 1, -7), GREEN),
                   coloured(at_depth(0.25, -0.5, -0.5), BLUE));
}

static void near_clipping_gives_the_vertices_of_the_worked_example(void **state)
{
    const ScreenVertex a = {2561, 907, 16384, RED, 160};
    const ScreenVertex b = {4937, 1633, 2341, GREEN, 32};
    const ScreenVertex from_b = {5316, 3640, 65519, 0xEB1300, 223};
    const ScreenVertex from_a = {3840, 2937, 65531, 0xCC0032, 224};
    Scene *scene = *state;
    use_fog(scene, WHITE);
    scene_depth_test(scene, COMPARE_ALWAYS);
    draw_near_clip_example(scene);

    Scene *expected = scene_new();
    use_fog(expected, WHITE);
    scene_depth_test(expected, COMPARE_ALWAYS);
    draw_screen_triangle(expected, (ScreenVertex[]){b, from_b, from_a});
    draw_screen_triangle(expected, (ScreenVertex[]){b, from_a, a});
    assert_true(scene_lit_pixels(scene) > 10000);
    assert_same_vram(scene_vram(scene), scene_vram(expected), 0);
    scene_free(expected);
}

static void flat_pieces_take_the_colour_of_a_vertex_that_was_cut_away(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_set(scene, FIELD_SMOOTH_SHADING, false);
    draw_near_clip_example(scene);
    assert_int_equal(scene_pixel(scene, 240, 100), BLUE);
    assert_int_equal(scene_pixel(scene, 300, 190), BLUE);
}

static void two_vertices_behind_leave_one_triangle(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_set(scene, FIELD_DEPTH_CLIP_ON, true);
    scene_triangle(scene, at_depth(0, 0, 0), at_depth(16, 0, -2), at_depth(0, 2, -2));
    assert_row(scene, 0, 0, "WWWW.");
    assert_int_equal(scene_lit_pixels(scene), 4);
}

static void depth_out_of_range_discards_without_depth_clip_and_clamps_with_it(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_sprite(scene, at_depth(0, 0, 0), at_depth(2, 1, 1.5));
    assert_int_equal(scene_lit_pixels(scene), 0);
    scene_set(scene, FIELD_DEPTH_CLIP_ON, true);
    scene_sprite(scene, at_depth(0, 0, 0), at_depth(2, 1, 1.5));
    assert_int_equal(scene_depth(scene, 1, 0), 65535);
}

static void vertex_outside_the_guard_band_discards_its_triangle(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_triangle(scene, at(0, 0), at(2048, 0), at(0, 1));
    assert_int_equal(scene_lit_pixels(scene), 0);
    scene_triangle(scene, at(0, 0), at(2047, 0), at(0, 1));
    assert_int_equal(scene_lit_pixels(scene), SCENE_WIDTH);
}

static void side_planes_reject_but_never_cut(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_set_float(scene, FIELD_VIEWPORT_SCALE_X, 4);
    scene_sprite(scene, at(640, 0), at(1024, 1));
    scene_sprite(scene, at(512, 1), at(1024, 2));
    assert_row(scene, 0, 0, ".........");
    assert_row(scene, 0, 1, "....WWWW.");
}

static void matrix_words_past_the_end_are_dropped(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_matrix(scene, MATRIX_WORLD, (float[20]){1, 0, 0, 0, 1, 0, 0, 0, 1, 2}, 20);
    scene_set(scene, FIELD_PROJECTION_COUNTER, 15);
    scene_set_float(scene, FIELD_PROJECTION_ELEMENT, 1);
    scene_set_float(scene, FIELD_PROJECTION_ELEMENT, 0);
    scene_point(scene, at(1, 0));
    assert_row(scene, 0, 0, "...W.");
}

static void draw_two_frames(Scene *scene)
{
    scene_vertices(scene, (SceneVertex[]){coloured(at(2, 0), 4), coloured(at(12, 0), 20)}, 2);
    scene_set(scene, FIELD_LAST_MORPH_FRAME, 1);
    scene_set_float(scene, FIELD_MORPH_WEIGHT0, 0.5);
    scene_set_float(scene, FIELD_MORPH_WEIGHT1, 0.25);
    scene_primitive(scene, PRIMITIVE_POINTS, 1);
}

static void morphing_blends_every_field_but_not_in_through_mode(void **state)
{
    Scene *scene = *state;
    draw_two_frames(scene);
    use_transform_mode(scene);
    draw_two_frames(scene);
    assert_row(scene, 0, 0, "..4.7.");
}

static void zero_w_discards_a_vertex(void **state)
{
    Scene *scene = *state;
    use_w(scene, 0, 0);
    scene_point(scene, at(0, 0));
    scene_set(scene, FIELD_DEPTH_CLIP_ON, true);
    scene_point(scene, at(0, 0));
    assert_int_equal(scene_lit_pixels(scene), 0);
}

static void infinite_position_times_zero_is_zero(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_matrix(scene, MATRIX_WORLD, (float[]){1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}, 12);
    scene_point(scene, at_depth(1, 0, INFINITY));
    scene_point(scene, at_depth(3, 0, NAN));
    assert_row(scene, 0, 0, ".W.W.");
}

static void through_mode_clamps_depth_and_drops_positions_that_are_not_numbers(void **state)
{
    Scene *scene = *state;
    scene_fill(scene, VRAM_ADDRESS + SCENE_DEPTH_OFFSET, 0x11, 0x4000);
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_draw(scene, PRIMITIVE_POINTS,
               (SceneVertex[]){at_depth(0, 0, INFINITY), at_depth(1, 0, -5), at_depth(2, 0, NAN),
                               at_depth(3, 0, 7.9)},
               4);
    scene_sprite(scene, at(NAN, 1), at(9, 9));
    scene_triangle(scene, at(0, 1), at(INFINITY, 1), at(0, 9));
    assert_int_equal(scene_lit_pixels(scene), 4);
    assert_int_equal(scene_depth(scene, 0, 0), 65535);
    assert_int_equal(scene_depth(scene, 1, 0), 0);
    assert_int_equal(scene_depth(scene, 2, 0), 0);
    assert_int_equal(scene_depth(scene, 3, 0), 7);
}

static void infinite_fog_registers_are_just_large_numbers(void **state)
{
    Scene *scene = *state;
    use_fog(scene, RED);
    scene_set_float(scene, FIELD_FOG_SLOPE, INFINITY);
    scene_draw(scene, PRIMITIVE_POINTS,
               (SceneVertex[]){at_depth(0, 0, -0.5), at_depth(1, 0, 0), at_depth(2, 0, 0.5)}, 3);
    scene_set_float(scene, FIELD_FOG_END, NAN);
    scene_set_float(scene, FIELD_FOG_SLOPE, 0);
    scene_point(scene, at(3, 0));
    assert_row(scene, 0, 0, "RRWR.");
}

static void directional_light_gives_the_values_seen_on_a_psp(void **state)
{
    static const struct {
        double x, y, z, exponent;
        uint32_t specular, diffuse;
    } cases[] = {{0, 0, 1, 1, 255, 255},     {0.5, 0.5, 0, 1, 181, 0},     {1, 1, 0.817, 1, 221, 128},
                 {1, 1, 0.817, 2, 187, 128}, {1, 1, 0.817, 0.5, 238, 128}, {1, 1, -0.817, 1, 0, 0}};
    Scene *scene = *state;
    use_red_light(scene);
    scene_set(scene, FIELD_NORMAL_SIZE, SIZE_32_BIT);
    scene_set(scene, FIELD_LIGHT0_COMPUTATION, COMPUTE_SPECULAR);
    scene_set(scene, FIELD_LIGHT0_AMBIENT, BLUE);
    scene_set(scene, FIELD_LIGHT0_DIFFUSE, GREEN);
    scene_set(scene, FIELD_LIGHT0_SPECULAR, RED);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        scene_set_vector(scene, FIELD_LIGHT0_POSITION_X, cases[i].x, cases[i].y, cases[i].z);
        scene_set_float(scene, FIELD_MATERIAL_EXPONENT, cases[i].exponent);
        scene_point(scene, at(0, 0));
        assert_int_equal(scene_pixel(scene, 0, 0), BLUE | cases[i].diffuse << 8 | cases[i].specular);
    }
}

static void attenuation_of_zero_switches_a_light_off(void **state)
{
    Scene *scene = *state;
    use_red_light(scene);
    scene_set(scene, FIELD_NORMAL_SIZE, SIZE_32_BIT);
    scene_set(scene, FIELD_LIGHT0_TYPE, LIGHT_POINT);
    scene_point(scene, at(0, 0));
    assert_int_equal(scene_red(scene, 0, 0), 0);
    scene_set_float(scene, FIELD_LIGHT0_CONSTANT_ATTENUATION, 2);
    scene_point(scene, at(0, 0));
    assert_int_equal(scene_red(scene, 0, 0), 128);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(near_clipping_gives_the_vertices_of_the_worked_example),
        scene_test(flat_pieces_take_the_colour_of_a_vertex_that_was_cut_away),
        scene_test(two_vertices_behind_leave_one_triangle),
        scene_test(depth_out_of_range_discards_without_depth_clip_and_clamps_with_it),
        scene_test(vertex_outside_the_guard_band_discards_its_triangle),
        scene_test(side_planes_reject_but_never_cut),
        scene_test(matrix_words_past_the_end_are_dropped),
        scene_test(morphing_blends_every_field_but_not_in_through_mode),
        scene_test(zero_w_discards_a_vertex),
        scene_test(infinite_position_times_zero_is_zero),
        scene_test(through_mode_clamps_depth_and_drops_positions_that_are_not_numbers),
        scene_test(infinite_fog_registers_are_just_large_numbers),
        scene_test(directional_light_gives_the_values_seen_on_a_psp),
        scene_test(attenuation_of_zero_switches_a_light_off),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
