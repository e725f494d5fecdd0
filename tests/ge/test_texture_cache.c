/* The line-by-line cache model: the scenes of docs/hardware/memory.md, section 7.4. */
#include "support/outcome.h"
#include "support/props.h"

enum {
    SIDE = 256,
    TEXTURE_BYTES = SIDE * SIDE * 4,
    MARKER_A = 0x55, /* not black in any format, as B is */
    MARKER_B = 0x00,
};

/* In a row of results, marker A shows as '#' and marker B as '.'. */
static void fill(Scene *scene, uint8_t marker)
{
    scene_fill(scene, SCENE_SPARE_ADDRESS, marker, TEXTURE_BYTES);
}

static Scene *start(void **state, TexelFormat format)
{
    Scene *scene = *state;
    scene->options.texture_cache_lines = true;
    scene_restart(scene);
    use_numbered_palette(scene);
    scene_texture(scene, (SceneTexture){format, SIDE, SIDE, .address = SCENE_SPARE_ADDRESS});
    scene_command(scene, GE_TFLUSH, 0);
    fill(scene, MARKER_A);
    return scene;
}

static void line_is_stale_until_a_flush(void **state)
{
    Scene *scene = start(state, TEXEL_8888);
    draw_texel(scene, 0, 0, 0, 0);
    fill(scene, MARKER_B);
    draw_texel(scene, 1, 0, 0, 0);
    scene_command(scene, GE_TFLUSH, 0);
    draw_texel(scene, 2, 0, 0, 0);
    assert_row(scene, 0, 0, "##.");
}

static void no_other_command_flushes(void **state)
{
    Scene *scene = start(state, TEXEL_8888);
    draw_texel(scene, 0, 0, 0, 0);
    fill(scene, MARKER_B);
    scene_command(scene, GE_TSYNC, 0);
    draw_texel(scene, 1, 0, 0, 0);
    use_numbered_palette(scene);
    draw_texel(scene, 2, 0, 0, 0);
    use_texture_at(scene, SCENE_SPARE_ADDRESS, SIDE / 2, SIDE / 2);
    draw_texel(scene, 3, 0, 0, 0);
    scene_command(scene, GE_FINISH, 0);
    scene_command(scene, GE_END, 0);
    draw_texel(scene, 4, 0, 0, 0);
    draw_texel(scene, 5, 0, 4, 0);
    assert_row(scene, 0, 0, "#####.");
}

static void neither_a_transfer_nor_drawing_flushes(void **state)
{
    Scene *scene = start(state, TEXEL_8888);
    draw_texel(scene, 0, 0, 0, 0);
    scene_transfer(scene, (TransferEnd){.address = RAM_ADDRESS},
                   (TransferEnd){.address = SCENE_SPARE_ADDRESS}, 8, 1, PIXEL_8888);
    draw_texel(scene, 1, 0, 0, 0);
    draw_texel(scene, 2, 0, 4, 0);

    scene_colour_buffer(scene, SCENE_SPARE_OFFSET, SIDE, PIXEL_8888);
    use_clear_mode(scene);
    scene_sprite(scene, at(0, 0), coloured(at(SIDE, SIDE), GREEN));
    scene_set(scene, FIELD_CLEAR_MODE, false);
    scene_colour_buffer(scene, 0, SCENE_STRIDE, PIXEL_8888);
    draw_texel(scene, 3, 0, 0, 0);
    draw_texel(scene, 4, 0, 8, 0);
    assert_row(scene, 0, 0, "##.#G");
}

static void line_is_16_bytes_by_8_rows(void **state)
{
    static const uint32_t widths[TEXEL_INVALID] = {8, 8, 8, 4, 32, 16, 8, 4, 4, 4, 4};
    for (uint32_t i = 0; i < 2 * COUNT_OF(widths); i++) {
        Scene *scene = start(state, (TexelFormat)(i / 2));
        scene_set(scene, FIELD_SWIZZLED, i % 2);
        draw_texel(scene, 0, 0, 0, 0);
        fill(scene, MARKER_B);
        scene_sprite(scene, at(0, 0), mapped(at(64, 16), 64, 16));
        assert_int_equal(scene_lit_pixels(scene), widths[i / 2] * 8);
        assert_int_not_equal(scene_pixel(scene, widths[i / 2] - 1, 7), BLACK);
    }
}

static void tag_has_no_address_width_or_format(void **state)
{
    Scene *scene = start(state, TEXEL_8888);
    scene_write(scene, SCENE_SPARE_ADDRESS, (uint32_t[]){0x654321}, 4);
    draw_texel(scene, 0, 0, 0, 0);
    use_numbered_texture(scene, 64, 64);
    draw_texel(scene, 1, 0, 0, 0);
    draw_texel(scene, 2, 0, 4, 0);
    scene_set(scene, FIELD_TEXEL_FORMAT, TEXEL_4444);
    draw_texel(scene, 3, 0, 0, 0);
    assert_int_equal(scene_pixel(scene, 1, 0), 0x654321);
    assert_int_equal(scene_pixel(scene, 2, 0), numbered_texel(4, 0));
    assert_int_equal(scene_pixel(scene, 3, 0), 0x332211);
}

static void tag_has_the_level(void **state)
{
    Scene *scene = start(state, TEXEL_8888);
    draw_texel(scene, 0, 0, 0, 0);
    scene_write(scene, SCENE_SPARE_ADDRESS, (uint32_t[]){GREEN}, 4);
    scene_texture(scene, (SceneTexture){TEXEL_8888, SIDE, SIDE, .level = 1, .address = SCENE_SPARE_ADDRESS});
    use_level(scene, 1);
    draw_texel(scene, 1, 0, 0, 0);
    assert_row(scene, 0, 0, "#G");
}

static void set_has_four_ways_and_drops_the_least_recently_used(void **state)
{
    static const uint32_t before[] = {0, 32, 64, 96, 0, 128};
    static const uint32_t after[] = {0, 64, 96, 128, 32};
    Scene *scene = start(state, TEXEL_8888);
    for (uint32_t i = 0; i < COUNT_OF(before); i++) {
        draw_texel(scene, i, 1, before[i], 0);
    }
    fill(scene, MARKER_B);
    for (uint32_t i = 0; i < COUNT_OF(after); i++) {
        draw_texel(scene, i, 0, after[i], 0);
    }
    assert_row(scene, 0, 0, "####.");
}

static void cache_holds_8_kilobytes(void **state)
{
    Scene *scene = start(state, TEXEL_8888);
    scene_sprite(scene, at(0, 0), mapped(at(64, 32), 64, 32));
    fill(scene, MARKER_B);
    scene_sprite(scene, at(0, 0), mapped(at(64, 32), 64, 32));
    assert_int_equal(scene_lit_pixels(scene), 64 * 32);
}

static void dxt_is_cached_decoded(void **state)
{
    Scene *scene = start(state, TEXEL_DXT1);
    draw_texel(scene, 0, 0, 0, 0);
    scene_set(scene, FIELD_TEXEL_FORMAT, TEXEL_8888);
    draw_texel(scene, 1, 0, 0, 0);
    assert_int_equal(scene_pixel(scene, 0, 0), 0xA8A850);
    assert_int_equal(scene_pixel(scene, 1, 0), 0xA8A850);
}

/* Each fragment is one redder than the texel that it reads from its own target. */
static Scene *start_counting(void **state, uint32_t width, uint32_t height)
{
    Scene *scene = start(state, TEXEL_8888);
    scene_texture(scene, (SceneTexture){TEXEL_8888, width, height, SCENE_STRIDE, .address = VRAM_ADDRESS});
    scene_set(scene, FIELD_TEXTURE_FUNCTION, FUNCTION_ADD);
    return scene;
}

static void check_write_delay(void **state, bool bilinear, uint32_t first_landed)
{
    for (uint32_t k = 0; k < 7; k++) {
        const double u = -28.5 - 4 * k;
        Scene *scene = start_counting(state, 512, 512);
        if (bilinear) {
            use_bilinear_filter(scene);
        }
        scene_sprite(scene, mapped(at(0, 0), u, 0), coloured(mapped(at(16, 1), u + 64, 1), 1));
        assert_int_equal(scene_red(scene, 8 + k, 0), k < first_landed ? 1 : 2);
    }
}

static void writes_land_late_and_later_still_with_bilinear_filtering(void **state)
{
    check_write_delay(state, false, 1);
    check_write_delay(state, true, 4);
}

static void fetches_run_ahead_of_writes_while_they_hit(void **state)
{
    for (uint32_t step = 0; step < 16; step++) {
        const double u = 4 * step;
        Scene *scene = start_counting(state, 64, 16);
        scene_sprite(scene, mapped(at(0, 1), u, 0), coloured(mapped(at(64, 10), u + 64, 9), 1));
        assert_int_equal(scene_red(scene, 0, 9), step < 16 - 12 ? 2 : 1);
        assert_int_equal(scene_red(scene, 4, 9), 2);
    }
}

/* Three passes over a 16 x 16 buffer, each averaging a pixel with its right neighbour. A pass loads
 * each line before it writes there, and the whole buffer fits the cache. */
static Scene *blur_one_pixel(void **state, bool flush)
{
    Scene *scene = start(state, TEXEL_8888);
    scene_colour_buffer(scene, 0, 16, PIXEL_8888);
    scene_write(scene, VRAM_ADDRESS + 4 * (5 * 16 + 8), (uint32_t[]){8}, 4);
    use_texture_at(scene, VRAM_ADDRESS, 16, 16);
    use_bilinear_filter(scene);
    for (int pass = 0; pass < 3; pass++) {
        scene_sprite(scene, mapped(at(0, 0), 0.5, 0), mapped(at(16, 16), 16.5, 16));
        scene_command(scene, flush ? GE_TFLUSH : GE_NOP, 0);
    }
    return scene;
}

static void blur_onto_itself_spreads_only_with_flushes(void **state)
{
    assert_row(blur_one_pixel(state, false), 0, 5, ".......44.......");
    assert_row(blur_one_pixel(state, true), 0, 5, ".....1331.......");
}

static void narrow_copy_downward_sees_all_but_its_latest_row(void **state)
{
    /* Each band of 8 rows is loaded just after it was drawn, when its last row has not landed. */
    Scene *scene = start(state, TEXEL_8888);
    scene_fill(scene, VRAM_ADDRESS, MARKER_A, 8 * 4 * SCENE_STRIDE);
    use_texture_at(scene, VRAM_ADDRESS, 512, 512);
    scene_sprite(scene, at(0, 8), mapped(at(4, 24), 4, 16));
    for (uint32_t y = 8; y < 23; y++) {
        assert_int_equal(scene_red(scene, 0, y), MARKER_A);
    }
    assert_row(scene, 0, 23, "....");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(line_is_stale_until_a_flush),
        scene_test(no_other_command_flushes),
        scene_test(neither_a_transfer_nor_drawing_flushes),
        scene_test(line_is_16_bytes_by_8_rows),
        scene_test(tag_has_no_address_width_or_format),
        scene_test(tag_has_the_level),
        scene_test(set_has_four_ways_and_drops_the_least_recently_used),
        scene_test(cache_holds_8_kilobytes),
        scene_test(dxt_is_cached_decoded),
        scene_test(writes_land_late_and_later_still_with_bilinear_filtering),
        scene_test(fetches_run_ahead_of_writes_while_they_hit),
        scene_test(blur_onto_itself_spreads_only_with_flushes),
        scene_test(narrow_copy_downward_sees_all_but_its_latest_row),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
