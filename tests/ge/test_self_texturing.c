/* Texturing from memory that is being drawn, by the default rules. docs/hardware/memory.md, section 6. */
#include "support/outcome.h"
#include "support/props.h"

/* The target is its own texture, and has one red pixel at its start. */
static void use_target_as_texture(Scene *scene, uint32_t width, uint32_t height)
{
    scene_colour_buffer(scene, 0, width, PIXEL_8888);
    scene_write(scene, VRAM_ADDRESS, (uint32_t[]){RED}, 4);
    use_texture_at(scene, VRAM_ADDRESS, width, height);
}

/* Each of these sprites copies row 0 one pixel to the right. */
static void shift_right(Scene *scene, size_t sprites)
{
    const SceneVertex first = at(1, 0);
    const SceneVertex second = mapped(at(33, 1), 32, 1);
    scene_draw(scene, PRIMITIVE_RECTANGLES, (SceneVertex[]){first, second, first, second}, 2 * sprites);
}

static void primitive_never_sees_its_own_writes(void **state)
{
    Scene *scene = *state;
    use_target_as_texture(scene, 512, 512);
    shift_right(scene, 1);
    assert_row(scene, 0, 0, "RR..");
    scene_sprite(scene, at(0, 1), mapped(at(64, 65), 64, 64));
    assert_int_equal(scene_lit_pixels(scene), 4);
}

static void triangles_and_lines_do_not_see_their_own_writes_either(void **state)
{
    Scene *scene = *state;
    use_target_as_texture(scene, 512, 512);
    scene_triangle(scene, at(0, 1), mapped(at(64, 1), 64, 0), mapped(at(0, 65), 0, 64));
    assert_int_equal(scene_lit_pixels(scene), 2);
    scene_line(scene, at(1, 0), mapped(at(129, 0), 128, 0));
    assert_int_equal(scene_lit_pixels(scene), 3);
}

static void next_primitive_of_the_same_draw_sees_the_result(void **state)
{
    Scene *scene = *state;
    use_target_as_texture(scene, 64, 64);
    shift_right(scene, 2);
    assert_row(scene, 0, 0, "RRR.");
}

static void texture_sampled_from_depth_does_not_see_the_primitives_depth(void **state)
{
    /* The depth of pixel 0 is stored at the texture's first texel. */
    Scene *scene = *state;
    scene_depth_test(scene, COMPARE_ALWAYS);
    use_texture_at(scene, VRAM_ADDRESS + (SCENE_DEPTH_OFFSET ^ 0x2040), 64, 64);
    scene_sprite(scene, at(0, 0), at_depth(256, 4, 5));
    assert_int_equal(scene_lit_pixels(scene), 0);
    scene_point(scene, at(0, 8));
    assert_int_equal(scene_pixel(scene, 0, 8), 0x050005);
}

static void texture_of_8192_bytes_is_held_until_a_flush(void **state)
{
    Scene *scene = *state;
    use_target_as_texture(scene, 64, 32);
    shift_right(scene, 2);
    shift_right(scene, 1);
    assert_row(scene, 0, 0, "RR..");
    scene_command(scene, GE_TFLUSH, 0);
    shift_right(scene, 1);
    assert_row(scene, 0, 0, "RRR.");
}

static void writes_and_transfers_leave_the_held_copy(void **state)
{
    Scene *scene = *state;
    use_target_as_texture(scene, 64, 32);
    shift_right(scene, 1);
    scene_write(scene, VRAM_ADDRESS, (uint32_t[]){GREEN}, 4);
    scene_transfer(scene, (TransferEnd){VRAM_ADDRESS, 64, 0, 0}, (TransferEnd){VRAM_ADDRESS, 64, 2, 0}, 1, 1,
                   PIXEL_8888);
    shift_right(scene, 1);
    assert_row(scene, 0, 0, "GR..");
}

static void blending_uses_current_memory(void **state)
{
    Scene *scene = *state;
    use_target_as_texture(scene, 64, 32);
    scene_write(scene, VRAM_ADDRESS, (uint32_t[]){2}, 4);
    scene_blend_by_adding(scene);
    shift_right(scene, 2);
    shift_right(scene, 1);
    assert_row(scene, 0, 0, "26..");
}

static void draw_into_another_buffer_neither_uses_nor_discards_the_held_copy(void **state)
{
    Scene *scene = *state;
    use_target_as_texture(scene, 64, 32);
    shift_right(scene, 1);
    scene_set(scene, FIELD_COLOUR_OFFSET, SCENE_SPARE_OFFSET);
    shift_right(scene, 1);
    assert_row(scene, 0, 0, ".RR.");
    scene_set(scene, FIELD_COLOUR_OFFSET, 0);
    shift_right(scene, 1);
    assert_row(scene, 0, 0, "RR..");
}

static void large_self_texture_discards_the_held_copy(void **state)
{
    Scene *scene = *state;
    use_target_as_texture(scene, 64, 32);
    shift_right(scene, 1);
    use_texture_at(scene, VRAM_ADDRESS, 64, 64);
    shift_right(scene, 1);
    use_texture_at(scene, VRAM_ADDRESS, 64, 32);
    shift_right(scene, 1);
    assert_row(scene, 0, 0, "RRRR.");
}

static void small_texture_of_another_size_is_copied_afresh(void **state)
{
    Scene *scene = *state;
    use_target_as_texture(scene, 64, 32);
    shift_right(scene, 1);
    use_texture_at(scene, VRAM_ADDRESS, 64, 16);
    shift_right(scene, 2);
    assert_row(scene, 0, 0, "RRR.");
}

static void scissor_clear_of_the_texture_means_no_held_copy(void **state)
{
    Scene *scene = *state;
    use_target_as_texture(scene, 64, 32);
    shift_right(scene, 1);
    scene_set(scene, FIELD_SCISSOR_TOP, 32);
    draw_texel(scene, 0, 40, 1, 0);
    scene_set(scene, FIELD_SCISSOR_TOP, 31);
    draw_texel(scene, 1, 40, 1, 0);
    assert_row(scene, 0, 40, "R.");
}

static void level_in_a_scrambled_view_is_read_once_a_draw(void **state)
{
    /* Through this view, texel (0, 0) is pixel (16, 4). */
    Scene *scene = *state;
    use_texture_at(scene, VRAM_ADDRESS + 3 * VRAM_BYTES, 512, 512);
    scene_set(scene, FIELD_TEXTURE_FUNCTION, FUNCTION_ADD);
    scene_draw(scene, PRIMITIVE_POINTS, (SceneVertex[]){coloured(at(16, 4), 4), coloured(at(0, 20), 1)}, 2);
    scene_point(scene, coloured(at(1, 20), 1));
    assert_row(scene, 0, 20, "15.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(primitive_never_sees_its_own_writes),
        scene_test(triangles_and_lines_do_not_see_their_own_writes_either),
        scene_test(next_primitive_of_the_same_draw_sees_the_result),
        scene_test(texture_sampled_from_depth_does_not_see_the_primitives_depth),
        scene_test(texture_of_8192_bytes_is_held_until_a_flush),
        scene_test(writes_and_transfers_leave_the_held_copy),
        scene_test(blending_uses_current_memory),
        scene_test(draw_into_another_buffer_neither_uses_nor_discards_the_held_copy),
        scene_test(large_self_texture_discards_the_held_copy),
        scene_test(small_texture_of_another_size_is_copied_afresh),
        scene_test(scissor_clear_of_the_texture_means_no_held_copy),
        scene_test(level_in_a_scrambled_view_is_read_once_a_draw),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
