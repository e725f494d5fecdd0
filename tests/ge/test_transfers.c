/* Block transfers. docs/hardware/memory.md, section 4. The overlapping cases were worked by following
 * its staging buffer step by step. */
#include "support/outcome.h"

enum {
    BLOCK_PIXELS = 4,
    NUMBERED_PIXELS = 128,
};

static TransferEnd screen(uint32_t x, uint32_t y)
{
    return (TransferEnd){VRAM_ADDRESS, SCENE_STRIDE, x, y};
}

static TransferEnd line_at(uint32_t address)
{
    return (TransferEnd){.address = address};
}

/* Pixel x of row 0 is x. */
static void number_the_pixels(Scene *scene)
{
    uint32_t pixels[NUMBERED_PIXELS];
    for (uint32_t x = 0; x < COUNT_OF(pixels); x++) {
        pixels[x] = x;
    }
    scene_write(scene, VRAM_ADDRESS, pixels, sizeof pixels);
}

static void rectangle_is_copied_whatever_the_drawing_state(void **state)
{
    Scene *scene = *state;
    scene_sprite(scene, at(1, 1), at(5, 5));
    scene_scissor(scene, 0, 0, 0, 0);
    scene_set(scene, FIELD_PROTECTED_COLOUR_BITS, WHITE);
    scene_transfer(scene, screen(3, 4), screen(10, 20), 3, 2, PIXEL_8888);
    assert_row(scene, 9, 20, ".WW..");
    assert_int_equal(scene_lit_pixels(scene), 16 + 2);
}

static void copy_shifted_downward_repeats_its_first_row(void **state)
{
    Scene *scene = *state;
    number_the_pixels(scene);
    scene_transfer(scene, screen(0, 0), screen(0, 1), 4, 3, PIXEL_8888);
    assert_row(scene, 0, 3, ".123.");
}

static void stride_above_1024_counts_as_zero(void **state)
{
    Scene *scene = *state;
    number_the_pixels(scene);
    scene_transfer(scene, (TransferEnd){VRAM_ADDRESS, 1032, 1, 7}, screen(0, 1), 3, 2, PIXEL_8888);
    assert_row(scene, 0, 1, "123.");
    assert_row(scene, 0, 2, "123.");
}

static void address_past_the_last_view_continues_at_the_first(void **state)
{
    Scene *scene = *state;
    number_the_pixels(scene);
    scene_transfer(scene, screen(1, 0), line_at(VRAM_ADDRESS + 4 * VRAM_BYTES - 16), 7, 1, PIXEL_8888);
    assert_row(scene, 0, 0, "56734");
    scene_transfer(scene, screen(8, 0), line_at(VRAM_ADDRESS + 4 * VRAM_BYTES), 2, 1, PIXEL_8888);
    assert_row(scene, 0, 0, "89734");
}

static void bytes_survive_a_trip_through_main_ram_up_to_its_end(void **state)
{
    Scene *scene = *state;
    number_the_pixels(scene);
    scene_fill(scene, VRAM_ADDRESS + 4 * SCENE_STRIDE, 0xFF, 32);
    scene_transfer(scene, screen(1, 0), line_at(RAM_ADDRESS + RAM_BYTES - 16), 6, 1, PIXEL_8888);
    scene_transfer(scene, line_at(RAM_ADDRESS + RAM_BYTES - 16), screen(0, 1), 6, 1, PIXEL_8888);
    assert_row(scene, 0, 1, "1234..##");
}

/* Moves `count` blocks of 16 bytes to the right, and checks which old block each one then holds. */
static void check_blocks_after_shift(Scene *scene, uint32_t shift, uint32_t count, const uint8_t *expected)
{
    scene_restart(scene);
    number_the_pixels(scene);
    scene_transfer(scene, screen(0, 0), screen(shift * BLOCK_PIXELS, 0), count * BLOCK_PIXELS, 1, PIXEL_8888);
    for (uint32_t x = 0; x < count * BLOCK_PIXELS; x++) {
        assert_int_equal(scene_pixel(scene, shift * BLOCK_PIXELS + x, 0),
                         expected[x / BLOCK_PIXELS] * BLOCK_PIXELS + x % BLOCK_PIXELS);
    }
}

static void overlapping_row_of_64_bytes_is_copied_whole(void **state)
{
    check_blocks_after_shift(*state, 1, 4, (uint8_t[]){0, 1, 2, 3});
}

static void longer_overlapping_row_fetches_what_it_has_staged(void **state)
{
    check_blocks_after_shift(*state, 1, 8, (uint8_t[]){0, 1, 2, 3, 3, 5, 6, 7});
    check_blocks_after_shift(*state, 4, 12, (uint8_t[]){0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3});
    check_blocks_after_shift(*state, 5, 12, (uint8_t[]){0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1});
}

static void staged_block_brings_stale_bytes_that_are_not_pending(void **state)
{
    static const uint32_t from_16[] = {15, 15, 0, 1, 2, 20, 21};
    Scene *scene = *state;
    number_the_pixels(scene);
    scene_transfer(scene, screen(0, 0), screen(1, 0), 32, 1, PIXEL_8888);
    for (uint32_t i = 0; i < COUNT_OF(from_16); i++) {
        assert_int_equal(scene_pixel(scene, 16 + i, 0), from_16[i]);
    }
    assert_int_equal(scene_pixel(scene, 33, 0), 33);
}

static void overlapping_row_moved_left_is_a_plain_move(void **state)
{
    Scene *scene = *state;
    number_the_pixels(scene);
    scene_transfer(scene, screen(5, 0), screen(4, 0), 60, 1, PIXEL_8888);
    for (uint32_t x = 0; x < 70; x++) {
        assert_int_equal(scene_pixel(scene, x, 0), x >= 4 && x < 64 ? x + 1 : x);
    }
}

static void the_two_plain_views_overlap_each_other(void **state)
{
    Scene *scene = *state;
    number_the_pixels(scene);
    scene_transfer(scene, screen(0, 0), line_at(VRAM_ADDRESS + 2 * VRAM_BYTES + 64), 32, 1, PIXEL_8888);
    assert_row(scene, 32, 0, ".123");
}

static void rows_in_a_scrambled_view_never_overlap(void **state)
{
    const uint32_t view = VRAM_ADDRESS + VRAM_BYTES + SCENE_SPARE_OFFSET;
    Scene *scene = *state;
    number_the_pixels(scene);
    scene_transfer(scene, screen(0, 0), line_at(view), 32, 1, PIXEL_8888);
    scene_transfer(scene, line_at(view), line_at(view + 64), 32, 1, PIXEL_8888);
    scene_transfer(scene, line_at(view + 64), screen(0, 1), 32, 1, PIXEL_8888);
    for (uint32_t x = 0; x < 32; x++) {
        assert_int_equal(scene_pixel(scene, x, 1), x);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(rectangle_is_copied_whatever_the_drawing_state),
        scene_test(copy_shifted_downward_repeats_its_first_row),
        scene_test(stride_above_1024_counts_as_zero),
        scene_test(address_past_the_last_view_continues_at_the_first),
        scene_test(bytes_survive_a_trip_through_main_ram_up_to_its_end),
        scene_test(overlapping_row_of_64_bytes_is_copied_whole),
        scene_test(longer_overlapping_row_fetches_what_it_has_staged),
        scene_test(staged_block_brings_stale_bytes_that_are_not_pending),
        scene_test(overlapping_row_moved_left_is_a_plain_move),
        scene_test(the_two_plain_views_overlap_each_other),
        scene_test(rows_in_a_scrambled_view_never_overlap),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
