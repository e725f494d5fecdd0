/* docs/hardware/raster.md, sections 2 to 6. */
#include "support/outcome.h"
#include "support/props.h"

static SceneVertex at_subpixel(double x, double y)
{
    return at(x / 16, y / 16);
}

static void smooth_triangle_matches_the_worked_example(void **state)
{
    static const struct {
        uint32_t first_x;
        uint8_t reds[10];
    } rows_from_2[] = {
        {3, {20}},
        {3, {30, 37, 43}},
        {3, {41, 47, 54, 60}},
        {4, {58, 64, 70, 77}},
        {4, {68, 75, 81, 87, 94, 100}},
        {4, {79, 85, 91, 98, 104, 111, 117}},
        {4, {89, 96, 102, 108, 115, 121, 128, 134, 140}},
        {5, {106, 112, 119, 125, 132, 138, 144, 151, 157}},
        {8, {136, 142, 149, 155, 161, 168, 174}},
        {11, {165, 172, 178, 185, 191, 197}},
        {15, {202, 208, 214}},
        {18, {231}},
    };
    Scene *scene = *state;
    scene_triangle(scene, coloured(at_subpixel(40, 19), 0), coloured(at_subpixel(331, 230), 255),
                   coloured(at_subpixel(75, 150), 100));
    assert_int_equal(scene_lit_pixels(scene), 60);
    for (uint32_t row = 0; row < COUNT_OF(rows_from_2); row++) {
        for (uint32_t i = 0; i < COUNT_OF(rows_from_2[row].reds); i++) {
            assert_int_equal(scene_pixel(scene, rows_from_2[row].first_x + i, 2 + row),
                             rows_from_2[row].reds[i]);
        }
    }
}

static void zero_area_triangle_lights_nothing(void **state)
{
    Scene *scene = *state;
    scene_triangle(scene, at(10.5, 12.5), at(18.5, 20.5), at(14.5, 16.5));
    assert_int_equal(scene_lit_pixels(scene), 0);
}

static void centres_on_top_and_left_edges_are_inside(void **state)
{
    Scene *scene = *state;
    scene_triangle(scene, at(0.5, 0.5), at(3.5, 0.5), at(0.5, 3.5));
    scene_triangle(scene, at(8.5, 0.5), at(8.5, 3.5), at(5.5, 3.5));
    assert_row(scene, 0, 0, "WWW.......");
    assert_row(scene, 0, 1, "WW.....W..");
    assert_row(scene, 0, 2, "W.....WW..");
    assert_row(scene, 0, 3, "..........");
}

static void very_tall_triangle_lights_the_outermost_pixel_of_a_span(void **state)
{
    Scene *scene = *state;
    scene_triangle(scene, at(10, -1400), at(60, 0), at(2, 1400));
    assert_row(scene, 0, 0, "....W.WWWW");

    scene_restart(scene);
    scene_triangle(scene, at(54, -1400), at(4, 0), at(62, 1400));
    assert_row(scene, 54, 0, "WWWW.W....");
}

static void very_tall_starts_at_43691_subpixels(void **state)
{
    Scene *scene = *state;
    scene_triangle(scene, at_subpixel(160, -21845), at(60, 0), at_subpixel(32, 21845));
    assert_row(scene, 0, 0, "......WWWW");
    scene_triangle(scene, at_subpixel(160, -21845), at(60, 0), at_subpixel(32, 21846));
    assert_row(scene, 0, 0, "....W.WWWW");
}

static void extra_pixel_stays_within_the_columns_of_the_vertices(void **state)
{
    Scene *scene = *state;
    scene_triangle(scene, at(6, -1400), at(60, 0), at(6, 1400));
    assert_row(scene, 0, 0, "......WWWW");
}

static void extra_pixel_has_its_depth_clamped(void **state)
{
    Scene *scene = *state;
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_triangle(scene, at_depth(10, -1400, 65535), at_depth(60, 0, 0), at_depth(2, 1400, 65535));
    assert_int_equal(scene_depth(scene, 4, 0), 65535);
}

static void depth_is_a_plane_read_at_pixel_centres(void **state)
{
    Scene *scene = *state;
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_triangle(scene, at_depth(0, 0, 1000), at_depth(16, 0, 2600), at_depth(0, 16, 840));
    for (uint32_t x = 0; x < 12; x++) {
        assert_int_equal(scene_depth(scene, x, 3), 1000 + (100 * x + 50) - 35);
    }
}

static void flat_shading_and_clear_mode_take_the_last_vertex(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_SMOOTH_SHADING, false);
    scene_triangle(scene, coloured(at(0, 0), RED), coloured(at(0, 9), GREEN), coloured(at(9, 0), BLUE));
    assert_row(scene, 0, 0, "BBBBBBBB.");

    scene_set(scene, FIELD_SMOOTH_SHADING, true);
    use_clear_mode(scene);
    scene_triangle(scene, coloured(at(9, 0), RED), coloured(at(0, 9), BLUE), coloured(at(0, 0), GREEN));
    assert_row(scene, 0, 0, "GGGGGGGG.");
}

static void draw_clockwise_then_anticlockwise(Scene *scene, double y)
{
    scene_triangle(scene, at(0, y), at(2, y), at(0, y + 1));
    scene_triangle(scene, at(2, y), at(2, y + 1), at(4, y));
}

static void culling_keeps_one_facing_but_not_in_clear_mode(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_CULLING_ON, true);
    draw_clockwise_then_anticlockwise(scene, 0);
    scene_set(scene, FIELD_KEEP_CLOCKWISE, true);
    draw_clockwise_then_anticlockwise(scene, 1);
    use_clear_mode(scene);
    scene_set(scene, FIELD_CLEARS_STENCIL, false);
    draw_clockwise_then_anticlockwise(scene, 2);
    assert_row(scene, 0, 0, "..W.");
    assert_row(scene, 0, 1, "W...");
    assert_row(scene, 0, 2, "W.W.");
}

static void positions_do_not_wrap(void **state)
{
    Scene *scene = *state;
    scene_scissor(scene, 0, 0, 1023, 1023);
    scene_triangle(scene, at(1024, 0), at(1100, 0), at(1024, 50));
    scene_triangle(scene, at(4096, 0), at(4200, 0), at(4096, 50));
    scene_triangle(scene, at(-100, 10), at(0, 10), at(0, 50));
    assert_int_equal(scene_lit_pixels(scene), 0);
}

static void position_beyond_2_to_the_22_subpixels_drops_the_triangle(void **state)
{
    Scene *scene = *state;
    scene_triangle(scene, at(0, 0), at(262145, 0), at(0, 1));
    assert_int_equal(scene_lit_pixels(scene), 0);
    scene_triangle(scene, at(0, 0), at(262144, 0), at(0, 1));
    assert_int_equal(scene_lit_pixels(scene), SCENE_WIDTH);
}

static void anchor_decides_a_sample_on_the_border_between_texels(void **state)
{
    Scene *scene = *state;
    const SceneVertex bar[] = {mapped(at(0, 0), 0, 0), mapped(at(480, 0), 280, 0), mapped(at(0, 33), 0, 20),
                               mapped(at(480, 33), 280, 20)};
    use_numbered_texture(scene, 512, 32);
    scene_draw(scene, PRIMITIVE_TRIANGLE_STRIP, bar, COUNT_OF(bar));
    assert_int_equal(scene_pixel(scene, 0, 16), numbered_texel(0, 9));
    assert_int_equal(scene_pixel(scene, 479, 16), numbered_texel(279, 10));

    scene_sprite(scene, bar[0], bar[3]);
    assert_int_equal(scene_pixel(scene, 479, 16), numbered_texel(279, 9));
}

static void negative_q_reads_the_last_texel(void **state)
{
    Scene *scene = *state;
    use_numbered_texture(scene, 16, 8);
    use_texture_matrix(scene, SOURCE_UV, -1);
    scene_triangle(scene, mapped(at(0, 0), 0.2, 0.3), mapped(at(8, 0), 0.4, 0.3), mapped(at(0, 8), 0.2, 0.5));
    assert_int_equal(scene_pixel(scene, 1, 1), numbered_texel(15, 7));
}

static void texture_is_corrected_for_perspective_and_colour_is_not(void **state)
{
    /* w goes from 1 to 2 over 64 pixels, so a fraction f of the way u is f / (2 - f). */
    const SceneVertex vertices[] = {coloured(at(0, 0), 0), coloured(mapped(at_depth(128, 0, 1), 1, 0), 128),
                                    coloured(at(0, 64), 0)};
    Scene *scene = *state;
    use_w(scene, 1, 1);
    scene_draw(scene, PRIMITIVE_TRIANGLES, vertices, 3);
    assert_int_equal(scene_red(scene, 32, 0), 65);
    use_numbered_texture(scene, 64, 1);
    scene_draw(scene, PRIMITIVE_TRIANGLES, vertices, 3);
    assert_int_equal(scene_pixel(scene, 32, 0), numbered_texel(21, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(smooth_triangle_matches_the_worked_example),
        scene_test(zero_area_triangle_lights_nothing),
        scene_test(centres_on_top_and_left_edges_are_inside),
        scene_test(very_tall_triangle_lights_the_outermost_pixel_of_a_span),
        scene_test(very_tall_starts_at_43691_subpixels),
        scene_test(extra_pixel_stays_within_the_columns_of_the_vertices),
        scene_test(extra_pixel_has_its_depth_clamped),
        scene_test(depth_is_a_plane_read_at_pixel_centres),
        scene_test(flat_shading_and_clear_mode_take_the_last_vertex),
        scene_test(culling_keeps_one_facing_but_not_in_clear_mode),
        scene_test(positions_do_not_wrap),
        scene_test(position_beyond_2_to_the_22_subpixels_drops_the_triangle),
        scene_test(anchor_decides_a_sample_on_the_border_between_texels),
        scene_test(negative_q_reads_the_last_texel),
        scene_test(texture_is_corrected_for_perspective_and_colour_is_not),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
