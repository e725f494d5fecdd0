/* The region's top-left corner moves the picture. docs/hardware/raster.md, section 2. */
#include "support/outcome.h"
#include "support/props.h"

static void set_region_origin(Scene *scene, uint32_t x, uint32_t y)
{
    scene_set(scene, FIELD_REGION_LEFT, x);
    scene_set(scene, FIELD_REGION_TOP, y);
}

/* Pixel x of the row gets the colour x - 3, for x from 4 to 12. */
static void draw_ramp(Scene *scene, double y)
{
    scene_set(scene, FIELD_SCISSOR_RIGHT, 12);
    scene_triangle(scene, coloured(at(3, y), 0), coloured(at(35, y), 32), coloured(at(3, y + 1), 0));
}

static void picture_moves_by_the_corner(void **state)
{
    Scene *scene = *state;
    set_region_origin(scene, 4, 2);
    draw_ramp(scene, 5);
    assert_row(scene, 0, 3, "123456789...");
    assert_int_equal(scene_lit_pixels(scene), 9);
}

static void move_rounds_up_to_four_and_drops_negative_columns(void **state)
{
    Scene *scene = *state;
    set_region_origin(scene, 6, 0);
    draw_ramp(scene, 1);
    assert_row(scene, 0, 1, "56789...");
    assert_row(scene, SCENE_STRIDE - 4, 0, "....");
}

static void odd_corner_mirrors_each_group_of_four(void **state)
{
    for (uint32_t left = 5; left <= 7; left += 2) {
        Scene *scene = *state;
        scene_restart(scene);
        set_region_origin(scene, left, 0);
        draw_ramp(scene, 1);
        assert_row(scene, 0, 1, "8765...9.");
        assert_row(scene, SCENE_STRIDE - 4, 0, "....");
    }
}

static void every_kind_of_primitive_moves(void **state)
{
    Scene *scene = *state;
    set_region_origin(scene, 3, 1);
    scene_point(scene, at(4, 1));
    scene_line(scene, at(4, 2), at(6, 2));
    scene_sprite(scene, at(4, 3), at(9, 4));
    use_clear_mode(scene);
    scene_sprite(scene, at(0, 4), coloured(at(7, 5), RED));
    assert_row(scene, 0, 0, "...W....");
    assert_row(scene, 0, 1, "..WW....");
    assert_row(scene, 0, 2, "WWWW...W");
    assert_row(scene, 0, 3, ".RRR....");
}

static void limits_apply_to_the_unmoved_position(void **state)
{
    Scene *scene = *state;
    set_region_origin(scene, 8, 4);
    scene_set(scene, FIELD_REGION_RIGHT, 13);
    scene_scissor(scene, 10, 0, 100, 5);
    scene_sprite(scene, at(0, 0), at(50, 50));
    assert_row(scene, 0, 0, "..WWWW..");
    assert_row(scene, 0, 1, "..WWWW..");
    assert_int_equal(scene_lit_pixels(scene), 8);
}

static void empty_drawable_rectangle_draws_nothing(void **state)
{
    Scene *scene = *state;
    set_region_origin(scene, 8, 0);
    scene_scissor(scene, 0, 0, 7, 100);
    scene_sprite(scene, at(0, 0), at(50, 50));
    assert_int_equal(scene_lit_pixels(scene), 0);
}

static void depth_follows_the_stored_position(void **state)
{
    Scene *scene = *state;
    scene_depth_test(scene, COMPARE_GREATER);
    scene_point(scene, coloured(at_depth(2, 1, 900), RED));
    set_region_origin(scene, 5, 2);
    scene_sprite(scene, at(8, 3), at_depth(11, 4, 500));
    assert_row(scene, 0, 1, ".WRW.");
    assert_int_equal(scene_depth(scene, 0, 1), 0);
    assert_int_equal(scene_depth(scene, 2, 1), 900);
    assert_int_equal(scene_depth(scene, 3, 1), 500);
    assert_int_equal(scene_depth(scene, 8, 3), 0);
}

static void dither_follows_the_stored_position(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_DITHERING_ON, true);
    scene_set(scene, FIELD_DITHER_ROW0, 0x4321);
    scene_set(scene, FIELD_DITHER_ROW1, 0x7654);
    scene_set(scene, FIELD_PROTECTED_COLOUR_BITS, GREEN | BLUE);
    set_region_origin(scene, 5, 1);
    scene_sprite(scene, at(8, 1), coloured(at(13, 3), BLACK));
    assert_row(scene, 0, 0, "1234...4");
    assert_row(scene, 0, 1, "4567...7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(picture_moves_by_the_corner),
        scene_test(move_rounds_up_to_four_and_drops_negative_columns),
        scene_test(odd_corner_mirrors_each_group_of_four),
        scene_test(every_kind_of_primitive_moves),
        scene_test(limits_apply_to_the_unmoved_position),
        scene_test(empty_drawable_rectangle_draws_nothing),
        scene_test(depth_follows_the_stored_position),
        scene_test(dither_follows_the_stored_position),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
