/* The unmeasured situations of docs/hardware/README.md that arise before the rasteriser. */
#include "support/props.h"
#include "support/warning_check.h"

#include <math.h>

static void draw_small_triangle(Scene *scene)
{
    scene_triangle(scene, at(0, 0), at(8, 0), at(0, 8));
}

static Scene *start_lit(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    use_red_light(scene);
    scene_set(scene, FIELD_NORMAL_SIZE, SIZE_32_BIT);
    return scene;
}

static void matrix_overflow_counts_toward_the_next_draw_or_the_last(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_matrix(scene, MATRIX_TEXTURE, (float[12]){0}, 12);
    draw_small_triangle(scene);
    assert_does_not_warn(scene, "matrix-overflow");
    scene_command(scene, GE_TMATRIX, 0);
    assert_int_equal(scene_warning(scene, "matrix-overflow"), 2);
    draw_small_triangle(scene);
    assert_warns(scene, "matrix-overflow");
}

static void reserved_code(void **state)
{
    static const struct {
        Field field;
        uint32_t code;
    } codes[] = {{FIELD_VERTEX_COLOUR_FORMAT, 2}, {FIELD_UV_MODE, 3},       {FIELD_LIGHT0_TYPE, 3},
                 {FIELD_LIGHT0_COMPUTATION, 3},   {FIELD_TEXEL_FORMAT, 11}, {FIELD_ON_DEPTH_PASS, 6},
                 {FIELD_BLEND_EQUATION, 7}};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        Scene *scene = start_lit(state);
        use_numbered_texture(scene, 4, 4);
        scene_blend_by_adding(scene);
        scene_set(scene, FIELD_STENCIL_TEST_ON, true);
        scene_set(scene, FIELD_STENCIL_COMPARISON, COMPARE_ALWAYS);
        draw_small_triangle(scene);
        scene_set(scene, codes[i].field, codes[i].code);
        draw_small_triangle(scene);
        assert_warns(scene, "reserved-code");
    }
}

static void reserved_code_in_a_unit_that_is_off_is_harmless(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_set(scene, FIELD_TEXEL_FORMAT, 15);
    scene_set(scene, FIELD_LIGHT0_TYPE, 3);
    scene_set(scene, FIELD_ON_DEPTH_PASS, 7);
    scene_set(scene, FIELD_BLEND_EQUATION, 7);
    draw_small_triangle(scene);
    assert_does_not_warn(scene, "reserved-code");
}

static void vertex_address(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_set(scene, FIELD_INDEX_SIZE, SIZE_8_BIT);
    draw_small_triangle(scene);
    assert_warns(scene, "vertex-address");
}

static void inherited_at_start(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    use_red_light(scene);
    draw_small_triangle(scene);
    assert_warns(scene, "inherited-at-start");

    scene_restart(scene);
    scene_set(scene, FIELD_UV_SIZE, SIZE_ABSENT);
    draw_small_triangle(scene);
    use_numbered_texture(scene, 4, 4);
    draw_small_triangle(scene);
    assert_warns(scene, "inherited-at-start");

    scene = start_lit(state);
    draw_small_triangle(scene);
    scene_set(scene, FIELD_NORMAL_SIZE, SIZE_ABSENT);
    draw_small_triangle(scene);
    assert_does_not_warn(scene, "inherited-at-start");
}

static void through_morph(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_set(scene, FIELD_LAST_MORPH_FRAME, 1);
    scene_point(scene, at(0, 0));
    assert_warns(scene, "through-morph");
}

static void extreme_number(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    use_w(scene, 0, 0);
    scene_point(scene, at(0, 0));
    assert_warns(scene, "extreme-number");

    scene = start_with_harmless_draw(state);
    use_numbered_texture(scene, 4, 4);
    scene_triangle(scene, mapped(at(0, 0), NAN, 0), at(8, 0), at(0, 8));
    assert_warns(scene, "extreme-number");

    scene = start_lit(state);
    scene_point(scene, facing(at(0, 0), 0, 0, 1e30));
    assert_warns(scene, "extreme-number");
}

static void infinite_fog(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_set(scene, FIELD_FOG_ON, true);
    scene_set_float(scene, FIELD_FOG_SLOPE, INFINITY);
    draw_small_triangle(scene);
    use_transform_mode(scene);
    draw_small_triangle(scene);
    assert_warns(scene, "infinite-fog");
}

static void zero_normal(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    use_numbered_texture(scene, 4, 4);
    use_texture_matrix(scene, SOURCE_UNIT_NORMAL, 1);
    scene_set(scene, FIELD_NORMAL_SIZE, SIZE_32_BIT);
    scene_point(scene, at(0, 0));
    scene_point(scene, facing(at(0, 0), 0, 0, 0));
    assert_warns(scene, "zero-normal");
}

static void far_position(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_triangle(scene, at(0, 0), at(4000, 0), at(0, 8));
    scene_triangle(scene, at(8, 0), at(-5000, 0), at(8, 8));
    assert_warns(scene, "far-position");
}

static void held_vertex(void **state)
{
    const SceneVertex strip[] = {at(0, 0), at(8, 0)};
    Scene *scene = start_with_harmless_draw(state);
    scene_draw(scene, PRIMITIVE_TRIANGLE_STRIP, strip, 2);
    scene_draw(scene, PRIMITIVE_CONTINUE, (SceneVertex[]){at(0, 8)}, 1);
    use_transform_mode(scene);
    scene_draw(scene, PRIMITIVE_CONTINUE, (SceneVertex[]){at(8, 8)}, 1);
    assert_warns(scene, "held-vertex");

    scene = start_with_harmless_draw(state);
    scene_draw(scene, PRIMITIVE_TRIANGLE_STRIP, strip, 2);
    scene_primitive(scene, PRIMITIVE_POINTS, 0);
    scene_draw(scene, PRIMITIVE_CONTINUE, (SceneVertex[]){at(0, 8)}, 1);
    assert_warns(scene, "held-vertex");
}

static void line_clip(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    use_transform_mode(scene);
    scene_set(scene, FIELD_DEPTH_CLIP_ON, true);
    scene_triangle(scene, at(0, 0), at_depth(16, 0, -2), at(0, 8));
    scene_line(scene, at(0, 0), at_depth(16, 0, -2));
    assert_warns(scene, "line-clip");
}

static void sprite_fog(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    use_fog(scene, RED);
    scene_sprite(scene, at(0, 0), at(8, 8));
    scene_sprite(scene, at(0, 0), at_depth(8, 8, 0.5));
    assert_warns(scene, "sprite-fog");
}

static void sprite_projective(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    use_numbered_texture(scene, 4, 4);
    use_texture_matrix(scene, SOURCE_UV, 1);
    scene_sprite(scene, at(0, 0), at(8, 8));
    use_texture_matrix(scene, SOURCE_UV, 2);
    scene_sprite(scene, at(0, 0), at(8, 8));
    assert_warns(scene, "sprite-projective");
}

static void immediate_options(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_immediate(scene, PRIMITIVE_POINTS, at(0, 0), 0);
    draw_small_triangle(scene);
    scene_immediate(scene, PRIMITIVE_POINTS, at(0, 0), immediate_option(FIELD_IMMEDIATE_CLIP_FLAGS));
    draw_small_triangle(scene);
    assert_warns(scene, "immediate-options");

    scene = start_with_harmless_draw(state);
    scene_immediate(scene, PRIMITIVE_CONTINUE, at(0, 0), 0);
    draw_small_triangle(scene);
    assert_warns(scene, "immediate-options");
}

static void light_corner(void **state)
{
    Scene *scene = start_lit(state);
    scene_set(scene, FIELD_LIGHT0_TYPE, LIGHT_POINT);
    scene_point(scene, at(0, 0));
    assert_warns(scene, "light-corner");

    scene = start_lit(state);
    scene_set(scene, FIELD_LIGHT0_TYPE, LIGHT_POINT);
    scene_set_float(scene, FIELD_LIGHT0_CONSTANT_ATTENUATION, 1);
    scene_point(scene, at(0, 0));
    scene_point(scene, at_depth(0, 0, 1));
    assert_warns(scene, "light-corner");

    scene = start_lit(state);
    scene_set(scene, FIELD_LIGHT0_COMPUTATION, COMPUTE_SPECULAR);
    scene_set_vector(scene, FIELD_LIGHT0_POSITION_X, 0, 0, -1);
    scene_point(scene, facing(at(0, 0), 0, 0, -1));
    assert_warns(scene, "light-corner");
}

static void patch_corner(void **state)
{
    static const struct {
        Field field;
        uint32_t value;
    } corners[] = {{FIELD_PATCH_CULLING_ON, true},        {FIELD_PATCH_NORMALS_NEGATED, true},
                   {FIELD_PATCH_PRIMITIVE, PATCH_POINTS}, {FIELD_LAST_MORPH_FRAME, 1},
                   {FIELD_WEIGHT_SIZE, SIZE_32_BIT},      {FIELD_VERTEX_COLOUR_FORMAT, 0}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        Scene *scene = start_lit(state);
        scene_set(scene, FIELD_CULLING_ON, true);
        scene_set(scene, FIELD_VERTEX_COLOUR_IS_DIFFUSE, true);
        draw_flat_patch(scene, 6, WHITE);
        scene_set(scene, corners[i].field, corners[i].value);
        draw_flat_patch(scene, 6, WHITE);
        assert_warns(scene, "patch-corner");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(matrix_overflow_counts_toward_the_next_draw_or_the_last),
        scene_test(reserved_code),
        scene_test(reserved_code_in_a_unit_that_is_off_is_harmless),
        scene_test(vertex_address),
        scene_test(inherited_at_start),
        scene_test(through_morph),
        scene_test(extreme_number),
        scene_test(infinite_fog),
        scene_test(zero_normal),
        scene_test(far_position),
        scene_test(held_vertex),
        scene_test(line_clip),
        scene_test(sprite_fog),
        scene_test(sprite_projective),
        scene_test(immediate_options),
        scene_test(light_corner),
        scene_test(patch_corner),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
