/* docs/hardware/raster.md, section 8, and vertex.md, section 17. */
#include "support/outcome.h"
#include "support/props.h"

static const double SIXTEENTH = 1.0 / 16;

static void edge_at_nine_sixteenths_takes_the_column_it_just_missed(void **state)
{
    Scene *scene = *state;
    for (int y = 0; y < 3; y++) {
        const double fraction = (8 + y) * SIXTEENTH;
        scene_sprite(scene, at(2 + fraction, y), at(5 + fraction, y + 1));
    }
    assert_row(scene, 0, 0, "..WWW..");
    assert_row(scene, 0, 1, "..WWWW.");
    assert_row(scene, 0, 2, "...WWW.");
}

static void only_a_sprite_from_the_bottom_left_takes_the_row_it_just_missed(void **state)
{
    const double upper = 1 + 9 * SIXTEENTH;
    Scene *scene = *state;
    scene_sprite(scene, at(0, upper), at(1, 3));
    scene_sprite(scene, at(2, upper), at(1, 3));
    scene_sprite(scene, at(2, 3), at(3, upper));
    scene_sprite(scene, at(4, 3), at(3, upper));
    assert_row(scene, 0, 1, "..W.");
    assert_row(scene, 0, 2, "WWWW");
    assert_row(scene, 0, 3, "....");
}

static void zero_width_lights_a_column_only_at_nine_sixteenths(void **state)
{
    Scene *scene = *state;
    for (int i = 0; i < 16; i++) {
        scene_sprite(scene, at(i + i * SIXTEENTH, 0), at(i + i * SIXTEENTH, 1));
    }
    assert_row(scene, 0, 0, ".........W.......");
}

static void colour_and_depth_come_from_the_second_corner(void **state)
{
    Scene *scene = *state;
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_set(scene, FIELD_CULLING_ON, true);
    scene_sprite(scene, coloured(at_depth(4, 1, 100), RED), coloured(at_depth(0, 0, 200), GREEN));
    assert_row(scene, 0, 0, "GGGG.");
    assert_int_equal(scene_depth(scene, 3, 0), 200);
}

static void draw_whole_texture(Scene *scene, SceneVertex first, SceneVertex second)
{
    const double side = read_flag(scene->registers, FIELD_THROUGH_MODE) ? 4 : 1;
    scene_sprite(scene, first, mapped(second, side, side));
}

static void check_the_four_orientations(Scene *scene)
{
    use_numbered_texture(scene, 4, 4);
    draw_whole_texture(scene, at(0, 0), at(4, 4));
    draw_whole_texture(scene, at(8, 4), at(4, 0));
    draw_whole_texture(scene, at(12, 0), at(8, 4));
    draw_whole_texture(scene, at(12, 4), at(16, 0));
    for (uint32_t y = 0; y < 4; y++) {
        for (uint32_t x = 0; x < 4; x++) {
            assert_int_equal(scene_pixel(scene, x, y), numbered_texel(x, y));
            assert_int_equal(scene_pixel(scene, 4 + x, y), numbered_texel(3 - x, 3 - y));
            assert_int_equal(scene_pixel(scene, 8 + x, y), numbered_texel(y, 3 - x));
            assert_int_equal(scene_pixel(scene, 12 + x, y), numbered_texel(3 - y, x));
        }
    }
}

static void one_backward_axis_rotates_the_picture(void **state)
{
    check_the_four_orientations(*state);
}

static void projective_rectangles_rotate_in_the_same_way(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_set(scene, FIELD_UV_MODE, UV_TEXTURE_MATRIX);
    scene_set(scene, FIELD_MATRIX_SOURCE, SOURCE_UV);
    scene_matrix(scene, MATRIX_TEXTURE, (float[]){2, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 2}, 12);
    check_the_four_orientations(scene);
}

static void projective_rectangle_is_covered_like_two_triangles(void **state)
{
    Scene *scene = *state;
    scene_texture(scene, (SceneTexture){TEXEL_8888, 1, 1, .bytes = (uint32_t[]){RED}, .size = 4});
    use_texture_matrix(scene, SOURCE_UV, 2);
    scene_sprite(scene, at(2 + 9 * SIXTEENTH, 0), at(6, 1));
    assert_row(scene, 0, 0, "...RRR.");
}

static void width_of_49_misses_the_texel_centres(void **state)
{
    uint32_t stripes[64];
    for (uint32_t u = 0; u < COUNT_OF(stripes); u++) {
        stripes[u] = u % 2 * 160;
    }
    Scene *scene = *state;
    scene_texture(scene, (SceneTexture){TEXEL_8888, 64, 1, .bytes = stripes, .size = sizeof stripes});
    use_bilinear_filter(scene);

    scene_sprite(scene, at(0, 0), mapped(at(32, 16), 32, 0));
    assert_int_equal(scene_red(scene, 0, 0), 0);
    assert_int_equal(scene_red(scene, 1, 0), 160);
    assert_int_equal(scene_red(scene, 31, 0), 160);

    scene_sprite(scene, at(0, 0), mapped(at(49, 16), 49, 0));
    assert_int_equal(scene_red(scene, 0, 0), 10);
    assert_int_equal(scene_red(scene, 1, 0), 150);
    assert_int_equal(scene_red(scene, 48, 0), 10);
}

static void sprite_that_starts_off_the_screen_keeps_its_corners(void **state)
{
    Scene *scene = *state;
    use_numbered_texture(scene, 16, 16);
    scene_sprite(scene, at(-5, -3), mapped(at(11, 13), 16, 16));
    assert_int_equal(scene_pixel(scene, 0, 0), numbered_texel(5, 3));
    assert_int_equal(scene_lit_pixels(scene), 11 * 13);
}

static void each_half_takes_the_fog_of_the_far_corner(void **state)
{
    Scene *scene = *state;
    use_fog(scene, RED);
    scene_sprite(scene, at_depth(0, 0, 0), at_depth(8, 1, 1));
    scene_sprite(scene, at_depth(8, 1, 0), at_depth(0, 2, 1));
    assert_row(scene, 0, 0, "WWWWRRRR.");
    assert_row(scene, 0, 1, "RRRRWWWW.");
}

static void very_tall_sprite_has_no_extra_pixels(void **state)
{
    Scene *scene = *state;
    scene_sprite(scene, at(2, -1400), at(6, 1400));
    assert_row(scene, 0, 0, "..WWWW...");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(edge_at_nine_sixteenths_takes_the_column_it_just_missed),
        scene_test(only_a_sprite_from_the_bottom_left_takes_the_row_it_just_missed),
        scene_test(zero_width_lights_a_column_only_at_nine_sixteenths),
        scene_test(colour_and_depth_come_from_the_second_corner),
        scene_test(one_backward_axis_rotates_the_picture),
        scene_test(projective_rectangles_rotate_in_the_same_way),
        scene_test(projective_rectangle_is_covered_like_two_triangles),
        scene_test(width_of_49_misses_the_texel_centres),
        scene_test(sprite_that_starts_off_the_screen_keeps_its_corners),
        scene_test(each_half_takes_the_fog_of_the_far_corner),
        scene_test(very_tall_sprite_has_no_extra_pixels),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
