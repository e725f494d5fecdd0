/* Vertices that come through registers. docs/hardware/vertex.md, section 19. */
#include "support/outcome.h"
#include "support/props.h"

static void immediate_sprite(Scene *scene, SceneVertex first, SceneVertex second, uint32_t options)
{
    scene_immediate(scene, PRIMITIVE_RECTANGLES, first, options);
    scene_immediate(scene, PRIMITIVE_CONTINUE, second, 0);
}

/* Clockwise, and four pixels of one row; only its last vertex is blue. */
static void immediate_triangle(Scene *scene, double y, uint32_t options)
{
    scene_immediate(scene, PRIMITIVE_TRIANGLES, coloured(at(0, y), BLACK), options);
    scene_immediate(scene, PRIMITIVE_CONTINUE, coloured(at(8, y), BLACK), 0);
    scene_immediate(scene, PRIMITIVE_CONTINUE, coloured(at(0, y + 1), BLUE), 0);
}

static void triangle_is_three_writes_and_not_a_draw(void **state)
{
    Scene *scene = *state;
    immediate_triangle(scene, 0, 0);
    assert_row(scene, 0, 0, "BBBB.");
    assert_int_equal(gereplay_draw_count(scene_replay(scene)), 0);
}

static void latched_options_stand_in_for_the_registers(void **state)
{
    const uint32_t culling = immediate_option(FIELD_IMMEDIATE_CULLING);
    Scene *scene = *state;
    immediate_triangle(scene, 0, immediate_option(FIELD_IMMEDIATE_SMOOTH));
    immediate_triangle(scene, 1, culling);
    immediate_triangle(scene, 2, culling | immediate_option(FIELD_IMMEDIATE_KEEP_CLOCKWISE));
    assert_int_equal(scene_pixel(scene, 0, 0), 0x7F0000);
    assert_row(scene, 0, 1, ".....");
    assert_row(scene, 0, 2, "BBBB.");
}

static void registers_keep_their_values_for_later_draws(void **state)
{
    Scene *scene = *state;
    use_numbered_texture(scene, 4, 4);
    draw_texel(scene, 0, 0, 1, 2);
    immediate_sprite(scene, at(1, 0), coloured(at(2, 1), RED), 0);
    draw_texel(scene, 2, 0, 3, 1);
    assert_row(scene, 0, 0, "#R#");
    assert_int_equal(scene_pixel(scene, 2, 0), numbered_texel(3, 1));
}

static void options_of_a_continuing_vertex_are_ignored(void **state)
{
    Scene *scene = *state;
    use_numbered_texture(scene, 4, 4);
    scene_immediate(scene, PRIMITIVE_RECTANGLES, at(0, 0), 0);
    scene_immediate(scene, PRIMITIVE_CONTINUE, at(2, 1), immediate_option(FIELD_IMMEDIATE_TEXTURING));
    assert_row(scene, 0, 0, "WW.");
}

static void coordinates_span_the_texture_in_both_modes(void **state)
{
    Scene *scene = *state;
    use_numbered_texture(scene, 8, 4);
    scene_set(scene, FIELD_TEXTURING_ON, false);
    scene_set_float(scene, FIELD_UV_SCALE_U, 3);
    immediate_sprite(scene, at(0, 0), mapped(at(8, 4), 1, 1), immediate_option(FIELD_IMMEDIATE_TEXTURING));
    use_transform_mode(scene);
    immediate_sprite(scene, at(0, 4), mapped(at(8, 8), 1, 1), immediate_option(FIELD_IMMEDIATE_TEXTURING));
    assert_int_equal(scene_pixel(scene, 5, 2), numbered_texel(5, 2));
    assert_int_equal(scene_pixel(scene, 5, 6), numbered_texel(5, 2));
}

static void screen_offset_applies_only_outside_through_mode(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_SCREEN_OFFSET_X, 32768 - 3 * 16);
    scene_immediate(scene, PRIMITIVE_POINTS, coloured(at(1, 0), RED), 0);
    use_transform_mode(scene);
    scene_immediate(scene, PRIMITIVE_POINTS, coloured(at(1, 0), GREEN), 0);
    assert_row(scene, 0, 0, ".R..G.");
}

static void fog_applies_only_outside_through_mode(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_FOG_COLOUR, RED);
    scene_set(scene, FIELD_IMMEDIATE_FOG_FACTOR, 0);
    scene_immediate(scene, PRIMITIVE_POINTS, at(0, 0), immediate_option(FIELD_IMMEDIATE_FOG));
    use_transform_mode(scene);
    scene_immediate(scene, PRIMITIVE_POINTS, at(1, 0), immediate_option(FIELD_IMMEDIATE_FOG));
    scene_immediate(scene, PRIMITIVE_POINTS, at(2, 0), 0);
    assert_row(scene, 0, 0, "WRW.");
}

static void secondary_colour_needs_separate_specular_but_not_lighting(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_set(scene, FIELD_IMMEDIATE_SECONDARY, 4);
    scene_immediate(scene, PRIMITIVE_POINTS, coloured(at(0, 0), 1), 0);
    scene_set(scene, FIELD_SEPARATE_SPECULAR, true);
    scene_immediate(scene, PRIMITIVE_POINTS, coloured(at(1, 0), 1), 0);
    scene_set(scene, FIELD_THROUGH_MODE, true);
    scene_immediate(scene, PRIMITIVE_POINTS, coloured(at(2, 0), 1), 0);
    assert_row(scene, 0, 0, "151.");
}

static void black_point_at_the_origin_is_drawn(void **state)
{
    Scene *scene = *state;
    scene_fill(scene, VRAM_ADDRESS, 0xFF, 3);
    use_transform_mode(scene);
    scene_set(scene, FIELD_SCREEN_OFFSET_X, 0);
    scene_set(scene, FIELD_SCREEN_OFFSET_Y, 0);
    scene_command(scene, GE_VAP, 0);
    assert_int_equal(scene_pixel(scene, 0, 0), BLACK);
}

static void immediate_and_fetched_vertices_share_the_assembler(void **state)
{
    Scene *scene = *state;
    scene_immediate(scene, PRIMITIVE_RECTANGLES, at(1, 0), 0);
    scene_draw(scene, PRIMITIVE_CONTINUE, (SceneVertex[]){coloured(at(3, 1), RED), at(4, 0)}, 2);
    scene_immediate(scene, PRIMITIVE_CONTINUE, coloured(at(6, 1), BLUE), 0);
    assert_row(scene, 0, 0, ".RR.BB.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(triangle_is_three_writes_and_not_a_draw),
        scene_test(latched_options_stand_in_for_the_registers),
        scene_test(registers_keep_their_values_for_later_draws),
        scene_test(options_of_a_continuing_vertex_are_ignored),
        scene_test(coordinates_span_the_texture_in_both_modes),
        scene_test(screen_offset_applies_only_outside_through_mode),
        scene_test(fog_applies_only_outside_through_mode),
        scene_test(secondary_colour_needs_separate_specular_but_not_lighting),
        scene_test(black_point_at_the_origin_is_drawn),
        scene_test(immediate_and_fetched_vertices_share_the_assembler),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
