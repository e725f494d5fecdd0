/* What a vertex gets for a field that its format lacks. docs/hardware/vertex.md, section 5. */
#include "support/outcome.h"
#include "support/props.h"

enum {
    OFF_SCREEN = 3000
};

/* The texel, of 8 x 8, that a point without a UV shows. */
static uint32_t inherited_texel(Scene *scene)
{
    use_numbered_texture(scene, 8, 8);
    scene_set(scene, FIELD_UV_SIZE, SIZE_ABSENT);
    scene_point(scene, at(0, 0));
    return scene_pixel(scene, 0, 0);
}

/* How brightly a light along z shines on a point without a normal. */
static uint32_t inherited_brightness(Scene *scene)
{
    use_red_light(scene);
    scene_set(scene, FIELD_NORMAL_SIZE, SIZE_ABSENT);
    scene_point(scene, at(0, 0));
    return scene_red(scene, 0, 0);
}

static void replay_starts_with_zeros(void **state)
{
    Scene *scene = *state;
    assert_int_equal(inherited_texel(scene), numbered_texel(0, 0));
    scene_set(scene, FIELD_TEXTURING_ON, false);
    assert_int_equal(inherited_brightness(scene), 0);
}

static void colour_comes_from_the_material_and_not_from_a_vertex(void **state)
{
    Scene *scene = *state;
    use_clear_mode(scene);
    scene_point(scene, coloured(at(1, 0), RED));
    scene_set(scene, FIELD_VERTEX_COLOUR_FORMAT, 0);
    scene_set(scene, FIELD_MATERIAL_AMBIENT, 0x123456);
    scene_set(scene, FIELD_MATERIAL_ALPHA, 0x78);
    scene_point(scene, at(0, 0));
    assert_int_equal(scene_pixel(scene, 0, 0), 0x78123456);
}

static void untextured_leftover_vertex_leaves_its_uv(void **state)
{
    Scene *scene = *state;
    scene_draw(scene, PRIMITIVE_TRIANGLES, (SceneVertex[]){mapped(at(9, 9), 1, 1), mapped(at(9, 9), 5, 3)},
               2);
    assert_int_equal(inherited_texel(scene), numbered_texel(5, 3));
}

static void draw_outside_an_empty_scissor_leaves_its_uv(void **state)
{
    Scene *scene = *state;
    scene_scissor(scene, 5, 5, 4, 4);
    scene_point(scene, mapped(at(9, 9), 5, 3));
    scene_scissor(scene, 0, 0, 4, 4);
    assert_int_equal(inherited_texel(scene), numbered_texel(5, 3));
}

static void final_index_names_the_last_vertex(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_INDEX_SIZE, SIZE_8_BIT);
    scene_record(scene, RECORD_INDICES, (uint8_t[]){0, 2, 1}, 3);
    scene_draw(scene, PRIMITIVE_POINTS,
               (SceneVertex[]){mapped(at(9, 9), 1, 1), mapped(at(9, 9), 2, 2), mapped(at(9, 9), 3, 3)}, 3);
    scene_set(scene, FIELD_INDEX_SIZE, SIZE_ABSENT);
    assert_int_equal(inherited_texel(scene), numbered_texel(2, 2));
}

static void heir_applies_its_own_scale_and_offset(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_set_float(scene, FIELD_UV_SCALE_U, 3);
    scene_point(scene, mapped(at(OFF_SCREEN, 0), 0.25, 0.25));
    scene_set_float(scene, FIELD_UV_SCALE_U, 2);
    scene_set_float(scene, FIELD_UV_OFFSET_V, 0.125);
    assert_int_equal(inherited_texel(scene), numbered_texel(4, 3));
}

static void through_mode_texels_are_inherited_as_plain_numbers(void **state)
{
    Scene *scene = *state;
    scene_point(scene, mapped(at(9, 9), 64.5, 2));
    use_transform_mode(scene);
    assert_int_equal(inherited_texel(scene), numbered_texel(4, 0));
}

static void immediate_vertex_changes_nothing(void **state)
{
    Scene *scene = *state;
    scene_point(scene, mapped(at(9, 9), 5, 3));
    scene_immediate(scene, PRIMITIVE_POINTS, mapped(at(9, 9), 0.25, 0.25), 0);
    assert_int_equal(inherited_texel(scene), numbered_texel(5, 3));
}

static void format_without_a_position_changes_nothing(void **state)
{
    Scene *scene = *state;
    scene_point(scene, mapped(at(9, 9), 5, 3));
    scene_set(scene, FIELD_POSITION_SIZE, SIZE_ABSENT);
    scene_point(scene, mapped(at(9, 9), 1, 1));
    scene_set(scene, FIELD_POSITION_SIZE, SIZE_32_BIT);
    assert_int_equal(inherited_texel(scene), numbered_texel(5, 3));
}

static void patch_leaves_its_last_generated_uv_and_a_normal(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_UV_SIZE, SIZE_ABSENT);
    draw_flat_patch(scene, 6, BLACK);
    assert_int_equal(inherited_brightness(scene), 255);
    scene_set(scene, FIELD_THROUGH_MODE, true);
    assert_int_equal(inherited_texel(scene), numbered_texel(1, 1));
}

static void unlit_through_mode_vertex_leaves_its_normal(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_NORMAL_SIZE, SIZE_32_BIT);
    scene_point(scene, facing(at(9, 9), 0, 0, 1));
    assert_int_equal(inherited_brightness(scene), 255);
}

static void normal_is_kept_before_reversal(void **state)
{
    Scene *scene = *state;
    use_red_light(scene);
    scene_set(scene, FIELD_NORMAL_SIZE, SIZE_32_BIT);
    scene_set(scene, FIELD_NORMALS_REVERSED, true);
    scene_point(scene, facing(at(OFF_SCREEN, 0), 0, 0, -1));
    assert_int_equal(inherited_brightness(scene), 255);
    scene_set(scene, FIELD_NORMALS_REVERSED, false);
    assert_int_equal(inherited_brightness(scene), 0);
}

static void normal_is_kept_after_skinning(void **state)
{
    static const float weight_normal_position[] = {1, 1, 0, 0, 9, 9, 0};
    Scene *scene = *state;
    use_transform_mode(scene);
    scene_matrix(scene, MATRIX_BONES, (float[]){0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0}, 12);
    scene_set(scene, FIELD_UV_SIZE, SIZE_ABSENT);
    scene_set(scene, FIELD_VERTEX_COLOUR_FORMAT, 0);
    scene_set(scene, FIELD_NORMAL_SIZE, SIZE_32_BIT);
    scene_set(scene, FIELD_WEIGHT_SIZE, SIZE_32_BIT);
    scene_record(scene, RECORD_VERTICES, weight_normal_position, sizeof weight_normal_position);
    scene_primitive(scene, PRIMITIVE_POINTS, 1);
    scene_set(scene, FIELD_WEIGHT_SIZE, SIZE_ABSENT);
    assert_int_equal(inherited_brightness(scene), 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(replay_starts_with_zeros),
        scene_test(colour_comes_from_the_material_and_not_from_a_vertex),
        scene_test(untextured_leftover_vertex_leaves_its_uv),
        scene_test(draw_outside_an_empty_scissor_leaves_its_uv),
        scene_test(final_index_names_the_last_vertex),
        scene_test(heir_applies_its_own_scale_and_offset),
        scene_test(through_mode_texels_are_inherited_as_plain_numbers),
        scene_test(immediate_vertex_changes_nothing),
        scene_test(format_without_a_position_changes_nothing),
        scene_test(patch_leaves_its_last_generated_uv_and_a_normal),
        scene_test(unlit_through_mode_vertex_leaves_its_normal),
        scene_test(normal_is_kept_before_reversal),
        scene_test(normal_is_kept_after_skinning),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
