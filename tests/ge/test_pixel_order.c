/* The order of pixels, which shows where they share memory. docs/hardware/raster.md, section 10. */
#include "support/outcome.h"
#include "support/props.h"

static constexpr int32_t SHAPE_SIZE = 24;
static constexpr int32_t COLOUR = 0xFFFF;
static constexpr int32_t DEPTH = 0x1234;

static void pixel_past_the_stride_lands_in_the_next_row(void **state)
{
    Scene *scene = *state;
    scene_colour_buffer(scene, 0, 8, PIXEL_8888);
    scene_blend_by_adding(scene);
    scene_sprite(scene, at(0, 0), coloured(at(10, 2), 1));
    assert_row(scene, 0, 0, "11111111");
    assert_row(scene, 0, 1, "22111111");
    assert_row(scene, 0, 2, "11......");
}

static void next_row_of_a_sprite_replaces_what_spilled_into_it(void **state)
{
    Scene *scene = *state;
    scene_colour_buffer(scene, 0, 12, PIXEL_8888);
    use_numbered_texture(scene, 16, 2);
    scene_sprite(scene, mapped(at(16, 2), 16, 2), at(0, 0));
    assert_int_equal(scene_pixel(scene, 1, 1), numbered_texel(1, 1));
    assert_int_equal(scene_pixel(scene, 1, 2), numbered_texel(13, 1));
}

static void stride_of_zero_puts_all_rows_on_the_first(void **state)
{
    Scene *scene = *state;
    scene_colour_buffer(scene, 0, 0, PIXEL_8888);
    scene_blend_by_adding(scene);
    scene_triangle(scene, coloured(at(0, 0), 1), coloured(at(6, 0), 1), coloured(at(0, 6), 1));
    scene_line(scene, coloured(at(7, 0), 1), coloured(at(7, 9), 1));
    assert_row(scene, 0, 0, "54321..9.");
}

typedef struct {
    double corners[3][2];
    bool upward;
} Shape;

/* Each pixel shows the texel of its own position. */
static void draw_shape(Scene *scene, const Shape *shape, bool mirrored, uint32_t first)
{
    SceneVertex vertices[3];
    for (uint32_t i = 0; i < 3; i++) {
        const double *corner = shape->corners[(first + i) % 3];
        const double x = mirrored ? SHAPE_SIZE - corner[0] : corner[0];
        vertices[i] = mapped(at(x, corner[1]), x, corner[1]);
    }
    use_numbered_texture(scene, 32, 32);
    scene_draw(scene, PRIMITIVE_TRIANGLES, vertices, 3);
}

/* With a stride of 0, each column keeps the pixel that was drawn last. */
static void check_row_order(Scene *scene, const Shape *shape, bool mirrored, uint32_t first)
{
    uint32_t last_drawn[SHAPE_SIZE] = {};
    scene_restart(scene);
    draw_shape(scene, shape, mirrored, first);
    for (uint32_t row = 0; row < SHAPE_SIZE; row++) {
        for (uint32_t x = 0; x < SHAPE_SIZE; x++) {
            const uint32_t pixel = scene_pixel(scene, x, shape->upward ? SHAPE_SIZE - 1 - row : row);
            last_drawn[x] = pixel ? pixel : last_drawn[x];
        }
    }
    assert_true(scene_lit_pixels(scene) > SHAPE_SIZE);

    scene_restart(scene);
    scene_set(scene, FIELD_COLOUR_STRIDE, 0);
    draw_shape(scene, shape, mirrored, first);
    assert_memory_equal(scene_vram(scene), last_drawn, sizeof last_drawn);
}

static void check_shape(Scene *scene, Shape shape)
{
    for (uint32_t first = 0; first < 3; first++) {
        check_row_order(scene, &shape, false, first);
        check_row_order(scene, &shape, true, first);
    }
}

static void flat_top_goes_downward_however_it_leans(void **state)
{
    check_shape(*state, (Shape){{{0, 0}, {20, 0}, {8, 16}}, .upward = false});
    check_shape(*state, (Shape){{{5, 0}, {15, 0}, {0, 10}}, .upward = false});
}

static void flat_bottom_goes_upward_however_it_leans(void **state)
{
    check_shape(*state, (Shape){{{8, 0}, {0, 16}, {20, 16}}, .upward = true});
    check_shape(*state, (Shape){{{0, 0}, {5, 10}, {15, 10}}, .upward = true});
}

static void rows_start_at_the_end_further_from_the_middle_vertex(void **state)
{
    check_shape(*state, (Shape){{{6, 0}, {0, 8}, {20, 16}}, .upward = true});
    check_shape(*state, (Shape){{{20, 0}, {0, 8}, {6, 16}}, .upward = false});
}

static void tie_goes_downward(void **state)
{
    check_shape(*state, (Shape){{{16, 0}, {0, 8}, {16, 16}}, .upward = false});
}

/* In row 0, the depth of pixel x is then stored in the colour of pixel x XOR 32. */
static void share_memory_between_halves(Scene *scene, TestComparison comparison)
{
    scene_colour_buffer(scene, 0, SCENE_STRIDE, PIXEL_565);
    scene_set(scene, FIELD_DEPTH_OFFSET, 0x2000);
    scene_scissor(scene, 0, 0, 63, 0);
    scene_depth_test(scene, comparison);
}

static void assert_halves(Scene *scene, uint32_t left, uint32_t right)
{
    for (uint32_t x = 0; x < 64; x++) {
        assert_int_equal(scene_pixel(scene, x, 0), x < 32 ? left : right);
    }
}

static void only_a_right_sided_triangle_runs_right_to_left(void **state)
{
    Scene *scene = *state;
    share_memory_between_halves(scene, COMPARE_ALWAYS);
    scene_triangle(scene, at_depth(80, -100, DEPTH), at_depth(-200, 0, DEPTH), at_depth(70, 100, DEPTH));
    assert_halves(scene, COLOUR, DEPTH);
    scene_triangle(scene, at_depth(-20, -100, DEPTH), at_depth(200, 0, DEPTH), at_depth(-10, 100, DEPTH));
    assert_halves(scene, DEPTH, COLOUR);
}

static void sprite_runs_left_to_right_whatever_its_corners(void **state)
{
    Scene *scene = *state;
    share_memory_between_halves(scene, COMPARE_ALWAYS);
    scene_sprite(scene, at(64, 1), at_depth(0, 0, DEPTH));
    assert_halves(scene, DEPTH, COLOUR);
}

static void line_runs_from_its_first_vertex(void **state)
{
    Scene *scene = *state;
    share_memory_between_halves(scene, COMPARE_ALWAYS);
    scene_line(scene, at_depth(0, 0, DEPTH), at_depth(64, 0, DEPTH));
    assert_halves(scene, DEPTH, COLOUR);
    scene_line(scene, at_depth(64, 0, DEPTH), at_depth(0, 0, DEPTH));
    assert_halves(scene, COLOUR, DEPTH);
}

static void depth_test_sees_a_colour_of_the_same_primitive(void **state)
{
    Scene *scene = *state;
    share_memory_between_halves(scene, COMPARE_GREATER);
    scene_sprite(scene, at(0, 0), at_depth(64, 1, DEPTH));
    assert_halves(scene, COLOUR, DEPTH);
}

/* The first 32 pixels then keep their depth in their own colour. */
static void share_memory_within_a_pixel(Scene *scene)
{
    scene_colour_buffer(scene, 0, SCENE_STRIDE, PIXEL_565);
    scene_set(scene, FIELD_DEPTH_OFFSET, 0x2040);
    scene_fill(scene, VRAM_ADDRESS, 0x01, 64);
}

static void old_pixel_is_read_before_depth_is_written(void **state)
{
    Scene *scene = *state;
    share_memory_within_a_pixel(scene);
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_blend_by_adding(scene);
    scene_sprite(scene, at(0, 0), coloured(at_depth(32, 1, DEPTH), 8));
    assert_int_equal(scene_pixel(scene, 7, 0), 0x0102);
}

static void clear_mode_too_reads_the_old_pixel_first(void **state)
{
    Scene *scene = *state;
    share_memory_within_a_pixel(scene);
    use_clear_mode(scene);
    scene_set(scene, FIELD_CLEARS_DEPTH, true);
    scene_set(scene, FIELD_PROTECTED_COLOUR_BITS, GREEN | BLUE);
    scene_sprite(scene, at(0, 0), at_depth(32, 1, DEPTH));
    assert_int_equal(scene_pixel(scene, 7, 0), 0x011F);
}

static void buffers_wrap_at_the_end_of_vram(void **state)
{
    Scene *scene = *state;
    scene_colour_buffer(scene, VRAM_BYTES - 16, SCENE_STRIDE, PIXEL_8888);
    scene_set(scene, FIELD_DEPTH_OFFSET, VRAM_BYTES - 16);
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_sprite(scene, at(0, 0), at_depth(10, 1, DEPTH));
    assert_row(scene, 0, 0, "WWWWWWWWWW.");
    assert_int_equal(read_u32(scene_vram(scene)), WHITE);
    assert_int_equal(read_u16(scene_vram(scene) + 0x2040), DEPTH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(pixel_past_the_stride_lands_in_the_next_row),
        scene_test(next_row_of_a_sprite_replaces_what_spilled_into_it),
        scene_test(stride_of_zero_puts_all_rows_on_the_first),
        scene_test(flat_top_goes_downward_however_it_leans),
        scene_test(flat_bottom_goes_upward_however_it_leans),
        scene_test(rows_start_at_the_end_further_from_the_middle_vertex),
        scene_test(tie_goes_downward),
        scene_test(only_a_right_sided_triangle_runs_right_to_left),
        scene_test(sprite_runs_left_to_right_whatever_its_corners),
        scene_test(line_runs_from_its_first_vertex),
        scene_test(depth_test_sees_a_colour_of_the_same_primitive),
        scene_test(old_pixel_is_read_before_depth_is_written),
        scene_test(clear_mode_too_reads_the_old_pixel_first),
        scene_test(buffers_wrap_at_the_end_of_vram),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
