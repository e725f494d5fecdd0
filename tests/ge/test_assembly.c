/* Fetching vertices and grouping them into primitives. docs/hardware/vertex.md, sections 2 to 4 and 13. */
#include "support/outcome.h"
#include "support/props.h"

static void continue_with(Scene *scene, SceneVertex vertex)
{
    scene_draw(scene, PRIMITIVE_CONTINUE, &vertex, 1);
}

static void hold_corner(Scene *scene, SceneVertex corner)
{
    scene_draw(scene, PRIMITIVE_RECTANGLES, &corner, 1);
}

static void type_7_completes_a_held_primitive(void **state)
{
    Scene *scene = *state;
    scene_draw(scene, PRIMITIVE_TRIANGLES, (SceneVertex[]){at(0, 0), at(8, 0)}, 2);
    assert_int_equal(scene_lit_pixels(scene), 0);
    continue_with(scene, at(0, 1));
    assert_row(scene, 0, 0, "WWWW.");
}

static void type_7_at_the_start_draws_points(void **state)
{
    Scene *scene = *state;
    continue_with(scene, at(1, 0));
    assert_row(scene, 0, 0, ".W.");
}

static void new_type_discards_held_vertices(void **state)
{
    Scene *scene = *state;
    hold_corner(scene, at(0, 0));
    hold_corner(scene, at(2, 0));
    continue_with(scene, at(4, 1));
    assert_row(scene, 0, 0, "..WW.");
}

static void count_of_zero_does_not_start_a_primitive(void **state)
{
    Scene *scene = *state;
    hold_corner(scene, at(0, 0));
    scene_primitive(scene, PRIMITIVE_POINTS, 0);
    continue_with(scene, at(4, 1));
    assert_row(scene, 0, 0, "WWWW.");
}

static void patch_discards_held_vertices_and_sets_the_type(void **state)
{
    Scene *scene = *state;
    hold_corner(scene, at(0, 0));
    draw_flat_patch(scene, 0, BLACK);
    scene_draw(scene, PRIMITIVE_CONTINUE, (SceneVertex[]){at(2, 0), at(10, 0), at(2, 1)}, 3);
    assert_row(scene, 0, 0, "..WWWW.");
}

static void continued_strip_keeps_its_parity(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_CULLING_ON, true);
    scene_draw(scene, PRIMITIVE_TRIANGLE_STRIP, (SceneVertex[]){at(0, 0), at(0, 1), at(4, 0)}, 3);
    continue_with(scene, at(4, 1));
    continue_with(scene, at(8, 0));
    assert_row(scene, 0, 0, "WWWWWW..");
}

static void continued_fan_keeps_its_hub(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_SMOOTH_SHADING, false);
    scene_draw(scene, PRIMITIVE_TRIANGLE_FAN, (SceneVertex[]){at(0, 0), at(4, 0), coloured(at(4, 1), RED)},
               3);
    continue_with(scene, coloured(at(0, 1), GREEN));
    assert_row(scene, 0, 0, "GGRR.");
}

static void held_vertex_is_already_transformed(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    hold_corner(scene, at(1, 0));
    scene_matrix(scene, MATRIX_WORLD, (float[]){1, 0, 0, 0, 1, 0, 0, 0, 1, 3, 0, 0}, 12);
    continue_with(scene, at(2, 1));
    assert_row(scene, 0, 0, ".WWWW.");
}

static void primitive_uses_the_state_in_which_it_completes(void **state)
{
    Scene *scene = *state;
    scene_draw(scene, PRIMITIVE_TRIANGLES, (SceneVertex[]){at(0, 0), at(12, 0)}, 2);
    scene_set(scene, FIELD_SMOOTH_SHADING, false);
    scene_set(scene, FIELD_SCISSOR_LEFT, 2);
    continue_with(scene, coloured(at(0, 1), BLUE));
    assert_row(scene, 0, 0, "..BBBB.");
}

static void held_vertex_has_coordinates_though_texturing_was_off(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_set_float(scene, FIELD_UV_OFFSET_U, 0.25);
    hold_corner(scene, mapped(at(0, 0), 0.25, 0.5));
    use_numbered_texture(scene, 8, 8);
    continue_with(scene, mapped(at(4, 4), 0.75, 1));
    assert_int_equal(scene_pixel(scene, 0, 0), numbered_texel(4, 4));
}

static void held_vertex_is_clear_of_fog_if_fog_was_off(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    hold_corner(scene, at(0, 0));
    use_fog(scene, RED);
    continue_with(scene, at(8, 1));
    assert_row(scene, 0, 0, "RRRRWWWW.");
}

static void range_flag_discards_a_primitive_in_through_mode_too(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    hold_corner(scene, at(3000, 0));
    scene_set(scene, FIELD_THROUGH_MODE, true);
    continue_with(scene, at(4, 1));
    assert_int_equal(scene_lit_pixels(scene), 0);
}

static void held_through_vertex_is_inside_every_plane(void **state)
{
    Scene *scene = *state;
    hold_corner(scene, at(470, 0));
    use_transform_mode(scene);
    continue_with(scene, at(600, 1));
    assert_int_equal(scene_lit_pixels(scene), 10);
}

static void supply_a_row_of_points(Scene *scene)
{
    scene_vertices(scene, (SceneVertex[]){at(0, 0), at(1, 0), at(2, 0), at(3, 0), at(4, 0)}, 5);
}

static void vertex_address_advances_past_a_draw(void **state)
{
    Scene *scene = *state;
    supply_a_row_of_points(scene);
    scene_primitive(scene, PRIMITIVE_TRIANGLES, 2);
    scene_primitive(scene, PRIMITIVE_POINTS, 2);
    assert_row(scene, 0, 0, "..WW.");
}

static void index_address_advances_and_only_16_bits_of_an_index_count(void **state)
{
    static const uint32_t indices[] = {0xABCD0003, 0x00010001};
    Scene *scene = *state;
    scene_set(scene, FIELD_INDEX_SIZE, SIZE_32_BIT);
    scene_record(scene, RECORD_INDICES, indices, sizeof indices);
    supply_a_row_of_points(scene);
    scene_primitive(scene, PRIMITIVE_POINTS, 1);
    scene_primitive(scene, PRIMITIVE_POINTS, 1);
    assert_row(scene, 0, 0, ".W.W.");
}

static void draws_without_an_address_or_a_position_light_nothing(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_VERTEX_COLOUR_FORMAT, 0);
    scene_set(scene, FIELD_MATERIAL_AMBIENT, RED);
    scene_primitive(scene, PRIMITIVE_POINTS, 1);
    scene_set(scene, FIELD_POSITION_SIZE, SIZE_ABSENT);
    scene_point(scene, at(0, 0));
    assert_int_equal(scene_lit_pixels(scene), 0);
}

static void through_mode_reads_16_bit_depth_unsigned_and_8_bit_positions_as_zero(void **state)
{
    Scene *scene = *state;
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_set(scene, FIELD_UV_SIZE, SIZE_ABSENT);
    scene_set(scene, FIELD_VERTEX_COLOUR_FORMAT, 0);
    scene_set(scene, FIELD_MATERIAL_AMBIENT, RED);
    scene_set(scene, FIELD_POSITION_SIZE, SIZE_16_BIT);
    scene_record(scene, RECORD_VERTICES, (int16_t[]){-5, 0, 0, 3, 1, -2}, 12);
    scene_primitive(scene, PRIMITIVE_RECTANGLES, 2);
    scene_set(scene, FIELD_MATERIAL_AMBIENT, BLUE);
    scene_set(scene, FIELD_POSITION_SIZE, SIZE_8_BIT);
    scene_record(scene, RECORD_VERTICES, (int8_t[]){9, 9, 9}, 3);
    scene_primitive(scene, PRIMITIVE_POINTS, 1);
    assert_row(scene, 0, 0, "BRR.");
    assert_int_equal(scene_depth(scene, 1, 0), 65534);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(type_7_completes_a_held_primitive),
        scene_test(type_7_at_the_start_draws_points),
        scene_test(new_type_discards_held_vertices),
        scene_test(count_of_zero_does_not_start_a_primitive),
        scene_test(patch_discards_held_vertices_and_sets_the_type),
        scene_test(continued_strip_keeps_its_parity),
        scene_test(continued_fan_keeps_its_hub),
        scene_test(held_vertex_is_already_transformed),
        scene_test(primitive_uses_the_state_in_which_it_completes),
        scene_test(held_vertex_has_coordinates_though_texturing_was_off),
        scene_test(held_vertex_is_clear_of_fog_if_fog_was_off),
        scene_test(range_flag_discards_a_primitive_in_through_mode_too),
        scene_test(held_through_vertex_is_inside_every_plane),
        scene_test(vertex_address_advances_past_a_draw),
        scene_test(index_address_advances_and_only_16_bits_of_an_index_count),
        scene_test(draws_without_an_address_or_a_position_light_nothing),
        scene_test(through_mode_reads_16_bit_depth_unsigned_and_8_bit_positions_as_zero),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
