/* The unmeasured situations of docs/hardware/README.md from the rasteriser on. */
#include "support/props.h"
#include "support/warning_check.h"

static void draw_small_sprite(Scene *scene)
{
    scene_sprite(scene, at(0, 0), mapped(at(8, 8), 8, 8));
}

static Scene *start_textured(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    use_numbered_texture(scene, 8, 8);
    return scene;
}

static void ordinary_scene_gives_no_warning(void **state)
{
    Scene *scene = *state;
    use_clear_mode(scene);
    scene_set(scene, FIELD_CLEARS_DEPTH, true);
    scene_sprite(scene, at(0, 0), at(SCENE_WIDTH, SCENE_HEIGHT));
    scene_set(scene, FIELD_CLEAR_MODE, false);
    scene_line(scene, at(0, 0), at(50, 30));

    scene_set(scene, FIELD_COLOUR_OFFSET, SCENE_SPARE_OFFSET);
    draw_small_sprite(scene);
    scene_set(scene, FIELD_COLOUR_OFFSET, 0);
    scene_texture(scene, (SceneTexture){TEXEL_8888, 8, 8, SCENE_STRIDE, .address = SCENE_SPARE_ADDRESS});
    draw_small_sprite(scene);

    use_numbered_texture(scene, 8, 8);
    use_bilinear_filter(scene);
    use_red_light(scene);
    use_fog(scene, BLUE);
    scene_set(scene, FIELD_NORMAL_SIZE, SIZE_32_BIT);
    scene_set(scene, FIELD_DEPTH_CLIP_ON, true);
    scene_depth_test(scene, COMPARE_GREATER);
    scene_blend_by_adding(scene);
    scene_triangle(scene, at(0, 0), mapped(at_depth(600, 0, -2), 3, 0), at_depth(0, 300, 0.5));
    draw_flat_patch(scene, 60, WHITE);
    scene_display(scene);

    const GereplayWarning *warnings = nullptr;
    if (gereplay_warnings(scene_replay(scene), &warnings) > 0) {
        fail_msg("%s", warnings[0].text);
    }
}

static void warnings_come_by_draw_and_name_themselves(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_sprite(scene, at(0.5625, 0), at(0.5625, 4));
    scene_sprite(scene, at(0, 0), at(5000, 4));
    const GereplayWarning *warnings = nullptr;
    assert_int_equal(gereplay_warnings(scene_replay(scene), &warnings), 2);
    assert_non_null(strstr(warnings[0].text, "zero-width-sprite"));
    assert_non_null(strstr(warnings[1].text, "far-position"));
    assert_non_null(strstr(warnings[1].text, "draw 3"));
}

static void region_origin(void **state)
{
    static const struct {
        Field field;
        uint32_t value;
    } causes[] = {{FIELD_REGION_LEFT, 2}, {FIELD_DITHERING_ON, true}, {FIELD_DEPTH_TEST_ON, true}};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        Scene *scene = start_with_harmless_draw(state);
        scene_set(scene, FIELD_REGION_LEFT, 4);
        draw_small_sprite(scene);
        scene_set(scene, causes[i].field, causes[i].value);
        draw_small_sprite(scene);
        assert_warns(scene, "region-origin");
    }
}

static void very_tall(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_triangle(scene, at(10, -1300), at(60, 0), at(2, 1300));
    scene_triangle(scene, at(10, -1400), at(60, 0), at(2, 1400));
    assert_warns(scene, "very-tall");

    scene = start_with_harmless_draw(state);
    scene_sprite(scene, at(600, -1400), at(608, 1400));
    scene_sprite(scene, at(0, -1400), at(8, 1400));
    assert_warns(scene, "very-tall");
}

static void depth_overflow(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_triangle(scene, at_depth(0, 0, 65535), at_depth(60, 0, 0), at_depth(0, 60, 65535));
    scene_triangle(scene, at_depth(10, -1400, 65535), at_depth(60, 0, 0), at_depth(2, 1400, 65535));
    assert_warns(scene, "depth-overflow");
}

static void bad_w(void **state)
{
    Scene *scene = start_textured(state);
    use_w(scene, -2, 1);
    scene_set(scene, FIELD_DEPTH_CLIP_ON, true);
    scene_triangle(scene, at(0, 0), at(16, 0), at_depth(0, -16, 1));
    assert_warns(scene, "bad-w");
}

static void bilinear_q(void **state)
{
    Scene *scene = start_textured(state);
    use_texture_matrix(scene, SOURCE_UV, -1);
    scene_triangle(scene, at(0, 0), at(8, 0), at(0, 8));
    use_bilinear_filter(scene);
    scene_triangle(scene, at(0, 0), at(8, 0), at(0, 8));
    assert_warns(scene, "bilinear-q");
}

static void zero_width_sprite(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_sprite(scene, at(2, 0), at(2, 4));
    scene_sprite(scene, at(2.5625, 0), at(2.5625, 4));
    assert_warns(scene, "zero-width-sprite");
}

static void level_of_detail(void **state)
{
    Scene *scene = start_textured(state);
    scene_point(scene, at(0, 0));
    scene_set(scene, FIELD_MINIFY_BILINEAR, true);
    scene_point(scene, at(0, 0));
    assert_warns(scene, "level-of-detail");

    scene = start_textured(state);
    scene_set(scene, FIELD_MINIFY_BILINEAR, true);
    use_w(scene, 1, 1);
    scene_sprite(scene, at(0, 0), at(8, 8));
    scene_sprite(scene, at(0, 0), at_depth(8, 8, 0.5));
    assert_warns(scene, "level-of-detail");
}

static void line_attribute(void **state)
{
    Scene *scene = start_textured(state);
    scene_line(scene, at(0, 0), at(8, 3));
    assert_warns(scene, "line-attribute");

    scene = start_with_harmless_draw(state);
    use_fog(scene, RED);
    scene_line(scene, at(0, 0), at(8, 3));
    scene_line(scene, at(0, 0), at_depth(8, 3, 0.5));
    assert_warns(scene, "line-attribute");

    scene = start_with_harmless_draw(state);
    scene_set(scene, FIELD_ANTIALIASING_ON, true);
    scene_line(scene, at(0, 0), at(8, 3));
    use_clear_mode(scene);
    scene_line(scene, at(0, 0), at(8, 3));
    assert_warns(scene, "line-attribute");
}

static void pixel_order(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_set(scene, FIELD_COLOUR_STRIDE, 0);
    draw_small_sprite(scene);
    scene_line(scene, at(0, 0), at(0, 8));
    assert_warns(scene, "pixel-order");

    scene = start_with_harmless_draw(state);
    scene_set(scene, FIELD_COLOUR_STRIDE, 0);
    scene_triangle(scene, at(0, 0), at(20, 0), at(8, 16));
    scene_triangle(scene, at(16, 0), at(0, 8), at(16, 16));
    assert_warns(scene, "pixel-order");
}

static void buffer_overlap(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_set(scene, FIELD_COLOUR_OFFSET, VRAM_BYTES - 16);
    scene_point(scene, at(0, 0));
    draw_small_sprite(scene);
    assert_warns(scene, "buffer-overlap");

    scene = start_with_harmless_draw(state);
    scene_set(scene, FIELD_DEPTH_OFFSET, 0);
    scene_sprite(scene, at(0, 0), at(64, 64));
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_sprite(scene, at(0, 0), at(64, 64));
    assert_warns(scene, "buffer-overlap");
}

static void texture_address(void **state)
{
    static const uint32_t addresses[] = {0, VRAM_ADDRESS + VRAM_BYTES - 16, RAM_ADDRESS + RAM_BYTES - 16};
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        Scene *scene = start_with_harmless_draw(state);
        use_texture_at(scene, addresses[i], 8, 8);
        draw_small_sprite(scene);
        assert_warns(scene, "texture-address");
    }
}

static void dxt_width(void **state)
{
    Scene *scene = start_textured(state);
    scene_set(scene, FIELD_TEXEL_FORMAT, TEXEL_DXT1);
    draw_small_sprite(scene);
    scene_set(scene, FIELD_LEVEL0_BUFFER_WIDTH, 6);
    draw_small_sprite(scene);
    assert_warns(scene, "dxt-width");
}

static void coordinate_overflow(void **state)
{
    Scene *scene = start_textured(state);
    scene_point(scene, mapped(at(0, 0), 1e12, 0));
    scene_set(scene, FIELD_CLAMP_U, true);
    scene_point(scene, mapped(at(0, 0), 1e12, 0));
    assert_warns(scene, "coordinate-overflow");
}

static void palette_level(void **state)
{
    Scene *scene = start_textured(state);
    scene_texture(scene,
                  (SceneTexture){TEXEL_CLUT4, 4, 4, .level = 1, .bytes = (uint8_t[64]){0}, .size = 64});
    use_level(scene, 1);
    scene_set(scene, FIELD_PALETTE_PER_LEVEL, true);
    draw_small_sprite(scene);
    scene_set(scene, FIELD_PALETTE_BASE, 1);
    draw_small_sprite(scene);
    assert_warns(scene, "palette-level");
}

static void invalid_copy(void **state)
{
    const uint32_t view = SCENE_SPARE_ADDRESS + VRAM_BYTES;
    const uint32_t transfers[][2] = {{0, SCENE_SPARE_ADDRESS}, {SCENE_SPARE_ADDRESS, 0}, {view, view + 16}};
    for (size_t i = 0; i < COUNT_OF(transfers); i++) {
        Scene *scene = start_with_harmless_draw(state);
        scene_transfer(scene, (TransferEnd){.address = transfers[i][0]},
                       (TransferEnd){.address = transfers[i][1]}, 8, 1, PIXEL_8888);
        draw_small_sprite(scene);
        assert_warns(scene, "invalid-copy");
    }
    Scene *scene = start_with_harmless_draw(state);
    scene_palette_from(scene, 0, 32);
    draw_small_sprite(scene);
    assert_warns(scene, "invalid-copy");
}

static void self_texture(void **state)
{
    for (int lines = 0; lines < 2; lines++) {
        Scene *scene = start_with_harmless_draw(state);
        scene->options.texture_cache_lines = lines;
        scene_sprite(scene, at(0, 0), at(64, 64));
        use_texture_at(scene, VRAM_ADDRESS, 512, 512);
        scene_sprite(scene, at(0, 200), mapped(at(8, 208), 8, 8));
        scene_command(scene, GE_TFLUSH, 0);
        scene_sprite(scene, at(0, 1), mapped(at(64, 17), 64, 16));
        assert_warns(scene, "self-texture");
    }
}

static void unwritten_texture(void **state)
{
    Scene *scene = start_with_harmless_draw(state);
    scene_fill(scene, SCENE_SPARE_ADDRESS, 0, 256);
    use_texture_at(scene, SCENE_SPARE_ADDRESS, 8, 8);
    draw_small_sprite(scene);
    use_texture_at(scene, SCENE_SPARE_ADDRESS + 0x10000, 8, 8);
    draw_small_sprite(scene);
    assert_warns(scene, "unwritten-texture");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(ordinary_scene_gives_no_warning),
        scene_test(warnings_come_by_draw_and_name_themselves),
        scene_test(region_origin),
        scene_test(very_tall),
        scene_test(depth_overflow),
        scene_test(bad_w),
        scene_test(bilinear_q),
        scene_test(zero_width_sprite),
        scene_test(level_of_detail),
        scene_test(line_attribute),
        scene_test(pixel_order),
        scene_test(buffer_overlap),
        scene_test(texture_address),
        scene_test(dxt_width),
        scene_test(coordinate_overflow),
        scene_test(palette_level),
        scene_test(invalid_copy),
        scene_test(self_texture),
        scene_test(unwritten_texture),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
