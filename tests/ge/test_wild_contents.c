/* Valid dumps with wild contents end cleanly, and give the same bytes every time. */
#include "support/outcome.h"
#include "support/props.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_VERTICES = 65535,
    MOST_POINTS = 255,
    MOST_STEPS = 127,
};

static const uint32_t edge_addresses[] = {
    0,
    SCRATCHPAD_ADDRESS + SCRATCHPAD_BYTES - 16,
    VRAM_ADDRESS - 16,
    VRAM_ADDRESS + VRAM_BYTES - 16,
    VRAM_ADDRESS + 4 * VRAM_BYTES - 16,
    RAM_ADDRESS + RAM_BYTES - 16,
    0xFFFFFFF0,
};

static void assert_repeatable(Scene *scene)
{
    Gereplay *again = scene_open(scene);
    GereplayError error;
    size_t size = 0;
    assert_true(gereplay_run(again, &error));
    assert_same_vram(scene_vram(scene), gereplay_vram(again, &size), 0);
    gereplay_close(again);
}

static void assert_refused(Scene *scene, const char *cause)
{
    Gereplay *replay = scene_open(scene);
    GereplayError error;
    assert_false(gereplay_run(replay, &error));
    gereplay_close(replay);
    if (!strstr(error.message, cause)) {
        fail_msg("no \"%s\" in: %s", cause, error.message);
    }
}

/* Every field as a float, eight weights and eight frames. */
static void use_largest_vertex(Scene *scene)
{
    use_red_light(scene);
    scene_set(scene, FIELD_NORMAL_SIZE, SIZE_32_BIT);
    scene_set(scene, FIELD_WEIGHT_SIZE, SIZE_32_BIT);
    scene_set(scene, FIELD_LAST_WEIGHT, 7);
    scene_set(scene, FIELD_LAST_MORPH_FRAME, 7);
    scene_set_float(scene, FIELD_MORPH_WEIGHT7, 1);
}

static void vertices_past_the_data_block_are_zeros(void **state)
{
    Scene *scene = *state;
    scene_fill(scene, VRAM_ADDRESS, 0xFF, 3);
    scene_record(scene, RECORD_VERTICES, "", 1);
    scene_primitive(scene, PRIMITIVE_POINTS, MOST_VERTICES);
    assert_int_equal(scene_pixel(scene, 0, 0), BLACK);
}

static void most_and_largest_vertices_over_a_tiny_payload(void **state)
{
    Scene *scene = *state;
    use_largest_vertex(scene);
    scene_record(scene, RECORD_VERTICES, "tiny", 4);
    scene_primitive(scene, PRIMITIVE_TRIANGLE_STRIP, MOST_VERTICES);
    scene_primitive(scene, PRIMITIVE_CONTINUE, MOST_VERTICES);
    assert_repeatable(scene);
}

static void wild_indices_over_tiny_payloads(void **state)
{
    static const uint32_t indices[] = {UINT32_MAX, 0, 0x7FFFFFFF, 0x80008000};
    Scene *scene = *state;
    use_largest_vertex(scene);
    for (ElementSize size = SIZE_8_BIT; size <= SIZE_32_BIT; size++) {
        scene_set(scene, FIELD_INDEX_SIZE, size);
        scene_record(scene, RECORD_VERTICES, "tiny", 4);
        scene_record(scene, RECORD_INDICES, indices, sizeof indices);
        scene_primitive(scene, PRIMITIVE_TRIANGLE_FAN, 4096);
        scene_command(scene, GE_SPLINE, 0x1010);
    }
    assert_repeatable(scene);
}

static void extreme_numbers_in_every_kind_of_primitive(void **state)
{
    static const double extremes[] = {NAN,    INFINITY, -INFINITY, FLT_MAX, FLT_TRUE_MIN,
                                      0x1p27, -0x1p27,  262144,    -262144};
    Scene *scene = *state;
    scene_scissor(scene, 0, 0, 31, 31);
    use_numbered_texture(scene, 8, 8);
    use_bilinear_filter(scene);
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_set(scene, FIELD_DEPTH_CLIP_ON, true);
    for (size_t i = 0; i < 2 * COUNT_OF(extremes); i++) {
        const double n = extremes[i / 2];
        const SceneVertex vertices[16] = {at(1, 1),           at(n, 9),   at(9, n), mapped(at(20, 2), n, -n),
                                          at_depth(4, 20, n), at(-n, -n), at(n, n), at(n, -n)};
        scene_set(scene, FIELD_THROUGH_MODE, i % 2);
        for (PrimitiveType type = PRIMITIVE_POINTS; type <= PRIMITIVE_CONTINUE; type++) {
            scene_draw(scene, type, vertices, 8);
        }
        scene_bezier(scene, vertices, 4, 4);
    }
    assert_true(scene_lit_pixels(scene) > 0);
    assert_repeatable(scene);
}

static void largest_textures_at_the_edges_of_memory(void **state)
{
    Scene *scene = *state;
    use_bilinear_filter(scene);
    scene_fill(scene, VRAM_ADDRESS, 0x5A, VRAM_BYTES);
    for (uint32_t i = 0; i < 2 * (TEXEL_INVALID + 1); i++) {
        scene_set(scene, FIELD_SWIZZLED, i % 2);
        for (size_t edge = 0; edge <= COUNT_OF(edge_addresses); edge++) {
            SceneTexture texture = {(TexelFormat)(i / 2), 32768, 32768, .buffer_width = 2047};
            if (edge < COUNT_OF(edge_addresses)) {
                texture.address = edge_addresses[edge];
            } else {
                texture.bytes = "tiny";
                texture.size = 4;
            }
            scene_texture(scene, texture);
            scene_command(scene, GE_TFLUSH, 0);
            scene_sprite(scene, at(0, i), mapped(at(16, i + 4), 1023, 1023));
            draw_texel(scene, 20, i, 511, 511);
        }
    }
    assert_repeatable(scene);
    scene->options.texture_cache_lines = true;
    scene_command(scene, GE_NOP, 0);
    assert_repeatable(scene);
}

static void palettes_and_transfers_at_the_edges_of_memory(void **state)
{
    Scene *scene = *state;
    scene_fill(scene, VRAM_ADDRESS, 0x5A, VRAM_BYTES);
    for (size_t from = 0; from < COUNT_OF(edge_addresses); from++) {
        scene_palette_from(scene, edge_addresses[from], 2016);
        for (size_t to = 0; to < COUNT_OF(edge_addresses); to++) {
            const uint32_t corner = to % 2 ? 1023 : 0;
            scene_transfer(scene, (TransferEnd){edge_addresses[from], 1024, corner, corner},
                           (TransferEnd){edge_addresses[to], 1024, 1, corner}, 1024, 4, PIXEL_8888);
        }
    }
    scene_command(scene, GE_TRXDBW, 0x040400);
    scene_command(scene, GE_TRXSIZE, 0xFFFFF);
    scene_record(scene, RECORD_TRANSFER_SOURCE, "tiny", 4);
    scene_command(scene, GE_TRXKICK, 1);
    scene_record(scene, RECORD_PALETTE, "tiny", 4);
    scene_command(scene, GE_CLOAD, 0x3F);
    assert_repeatable(scene);
}

static void largest_buffers_at_the_end_of_vram(void **state)
{
    Scene *scene = *state;
    scene_colour_buffer(scene, VRAM_BYTES - 16, 2044, PIXEL_8888);
    scene_set(scene, FIELD_DEPTH_OFFSET, VRAM_BYTES - 16);
    scene_set(scene, FIELD_DEPTH_STRIDE, 2044);
    scene_scissor(scene, 0, 0, 1023, 1023);
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_sprite(scene, at(0, 0), at_depth(2000, 2000, 77));
    assert_true(scene_lit_pixels(scene) > 0);
    assert_repeatable(scene);
}

static void draw_patch_of_zeros(Scene *scene, Command command, uint32_t points, uint32_t steps)
{
    scene_set(scene, FIELD_PATCH_STEPS_U, steps);
    scene_set(scene, FIELD_PATCH_STEPS_V, steps);
    scene_record(scene, RECORD_VERTICES, "", 1);
    scene_command(scene, command, points | points << field_low_bit(FIELD_BEZIER_POINTS_V));
}

static void patches_with_the_most_points_or_the_most_steps(void **state)
{
    Scene *scene = *state;
    draw_patch_of_zeros(scene, GE_BEZIER, MOST_POINTS, 1);
    draw_patch_of_zeros(scene, GE_SPLINE, MOST_POINTS, 1);
    scene_set(scene, FIELD_PATCH_STEPS_U, MOST_STEPS);
    scene_set(scene, FIELD_PATCH_STEPS_V, MOST_STEPS);
    draw_flat_patch(scene, 192, WHITE);
    assert_int_equal(scene_lit_pixels(scene), 192 * 192);
    assert_repeatable(scene);
}

static void patch_of_more_than_16_million_vertices_is_refused(void **state)
{
    Scene *scene = *state;
    draw_patch_of_zeros(scene, GE_BEZIER, MOST_POINTS, MOST_STEPS);
    assert_refused(scene, "million");
    scene_restart(scene);
    draw_patch_of_zeros(scene, GE_SPLINE, MOST_POINTS, 17); /* 4285 grid lines each way */
    assert_refused(scene, "million");
}

static void timeout_stops_one_enormous_draw(void **state)
{
    /* 34 thousand million blended fragments. */
    SceneVertex *corners = calloc(MOST_VERTICES, sizeof *corners);
    assert_non_null(corners);
    for (size_t i = 1; i < MOST_VERTICES; i += 2) {
        corners[i] = at(1024, 1024);
    }
    Scene *scene = *state;
    scene->options.timeout_seconds = 0.02;
    scene_scissor(scene, 0, 0, 1023, 1023);
    scene_blend_by_adding(scene);
    scene_draw(scene, PRIMITIVE_RECTANGLES, corners, MOST_VERTICES);
    free(corners);
    assert_refused(scene, "timed out");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(vertices_past_the_data_block_are_zeros),
        scene_test(most_and_largest_vertices_over_a_tiny_payload),
        scene_test(wild_indices_over_tiny_payloads),
        scene_test(extreme_numbers_in_every_kind_of_primitive),
        scene_test(largest_textures_at_the_edges_of_memory),
        scene_test(palettes_and_transfers_at_the_edges_of_memory),
        scene_test(largest_buffers_at_the_end_of_vram),
        scene_test(patches_with_the_most_points_or_the_most_steps),
        scene_test(patch_of_more_than_16_million_vertices_is_refused),
        scene_test(timeout_stops_one_enormous_draw),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
