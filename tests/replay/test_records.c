/* What each record does. docs/hardware/dump-format.md, sections 3 to 7. */
#include "dump/opening.h"
#include "replay/replay.h"
#include "support/random.h"

#define scene_numbers(scene, type, ...)                                                                      \
    scene_record(scene, type, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))

enum {
    TEXTURE_PIXELS = 64,
    SPARE = SCENE_SPARE_OFFSET,
};

/* A VRAM texture record whose pixels all have one colour. */
static void record_texture(Scene *scene, uint32_t address, uint32_t flags, uint32_t colour)
{
    uint32_t payload[4 + TEXTURE_PIXELS] = {address, TEXTURE_PIXELS, flags};
    for (uint32_t i = 0; i < TEXTURE_PIXELS; i++) {
        payload[4 + i] = colour;
    }
    scene_record(scene, RECORD_VRAM_TEXTURE, payload, sizeof payload);
}

static uint32_t stored(Scene *scene, uint32_t offset)
{
    return read_u32(scene_vram(scene) + offset);
}

static void draw_red(Scene *scene, double left, double right)
{
    scene_sprite(scene, at(left, 0), coloured(at(right, 1), RED));
}

static void plain_writes_wrap_and_others_are_dropped(void **state)
{
    Scene *const scene = *state;
    scene_numbers(scene, RECORD_COPY_DATA, WHITE, WHITE); /* there is no target yet */
    scene_fill(scene, RAM_ADDRESS, 0x11, 64);
    scene_fill(scene, 0x84000000, 0x11, 64);
    scene_write(scene, 0x441FFFFC, (uint32_t[]){RED, GREEN}, 8);
    assert_int_equal(stored(scene, VRAM_BYTES - 4), RED);
    assert_row(scene, 0, 0, "G..");
    scene_fill(scene, VRAM_ADDRESS + 64, 0x22, UINT32_MAX);
    assert_int_equal(stored(scene, 60), 0x22222222);
}

static void a_scrambled_write_follows_the_translation(void **state)
{
    Scene *const scene = *state;
    scene_fill(scene, 0x043103E2, 1, 1);
    scene_numbers(scene, RECORD_TRANSLATION, 0x800);
    scene_fill(scene, 0x047103E2, 2, 1);
    assert_int_equal(stored(scene, 0x1123A2), 1);
    assert_int_equal(stored(scene, 0x114782), 2);
    assert_int_equal(gereplay_peek(scene_replay(scene), 0x7103E2), 2);
}

static void a_texture_copy_keeps_a_pixel_away_from_what_was_drawn(void **state)
{
    Scene *const scene = *state;
    draw_red(scene, 3, 5);
    record_texture(scene, VRAM_ADDRESS, 0, GREEN);
    assert_row(scene, 0, 0, "GG.RR..GG");
}

static void a_transformed_draw_protects_its_whole_scissor(void **state)
{
    Scene *const scene = *state;
    scene_scissor(scene, 2, 0, 5, 9);
    scene_set(scene, FIELD_THROUGH_MODE, 0);
    scene_primitive(scene, PRIMITIVE_POINTS, 0);
    record_texture(scene, VRAM_ADDRESS, 0, GREEN);
    assert_row(scene, 0, 0, "......GG");
}

static void a_draw_that_writes_depth_protects_bands_of_eight_rows(void **state)
{
    Scene *const scene = *state;
    scene_depth_test(scene, COMPARE_NEVER);
    scene_sprite(scene, at(0, 10), at(1, 11));
    for (uint32_t y = 7; y <= 16; y++) {
        record_texture(scene, VRAM_ADDRESS + SCENE_DEPTH_OFFSET + y * 2 * SCENE_STRIDE, 0, GREEN);
    }
    for (uint32_t y = 7; y <= 16; y++) {
        assert_int_equal(stored(scene, SCENE_DEPTH_OFFSET + y * 2 * SCENE_STRIDE),
                         y == 7 || y == 16 ? GREEN : 0);
    }
}

static DrawChoice skip_draw([[maybe_unused]] void *context, [[maybe_unused]] uint32_t draw)
{
    return DRAW_SKIPPED;
}

static void a_skipped_draw_still_extends_the_drawn_areas(void **state)
{
    Scene *const scene = *state;
    draw_red(scene, 0, 5);
    record_texture(scene, VRAM_ADDRESS, 0, RED);
    Gereplay *const replay = scene_open(scene);
    const Observer observer = {.draw_begins = skip_draw};
    replay_observe(replay, &observer);
    assert_int_equal(first_byte(replay), 0);
}

static void a_target_is_copied_only_if_a_later_record_needs_it(void **state)
{
    Scene *const scene = *state;
    record_texture(scene, SCENE_SPARE_ADDRESS + VRAM_BYTES, RECORDED_TARGET, RED);
    assert_int_equal(stored(scene, SPARE), 0);
    record_texture(scene, SCENE_SPARE_ADDRESS + 256, RECORDED_UNCHANGED, GREEN);
    assert_int_equal(stored(scene, SPARE), 0);
    record_texture(scene, SCENE_SPARE_ADDRESS + 128, RECORDED_UNCHANGED, GREEN);
    assert_int_equal(stored(scene, SPARE + 252), RED); /* and not scrambled */
    assert_int_equal(stored(scene, SPARE + 256), 0);
}

static void version_5_ignores_the_unchanged_flag(void **state)
{
    Scene *const scene = *state;
    record_texture(scene, VRAM_ADDRESS, RECORDED_UNCHANGED, RED);
    const ByteBuffer file = scene_dump(scene);
    assert_int_equal(first_byte(open_bytes(file, nullptr)), 0);
    write_u32(file.data + PPDMP_MAGIC_BYTES, 5);
    assert_int_equal(first_byte(open_bytes(file, nullptr)), 0xFF);
    free(file.data);
}

static void a_texture_stops_at_the_end_of_vram_and_needs_a_valid_range(void **state)
{
    Scene *const scene = *state;
    record_texture(scene, 0x041FFFF0, 0, RED);
    record_texture(scene, 0x047FFFE0, 0, GREEN);
    assert_int_equal(stored(scene, VRAM_BYTES - 4), RED);
    assert_int_equal(stored(scene, (VRAM_BYTES - 32) ^ 0x2040), 0);
    assert_int_equal(stored(scene, 0), 0);
}

static void a_repeated_copy_restores_whatever_overwrote_it(void **state)
{
    Scene *const scene = *state;
    for (int way = 0; way < 5; way++) {
        scene_restart(scene);
        record_texture(scene, VRAM_ADDRESS, 0, GREEN);
        if (way == 0) {
            scene_fill(scene, VRAM_ADDRESS + 8, 0, 4);
        } else if (way == 1) {
            scene_fill(scene, VRAM_ADDRESS + VRAM_BYTES + 0x2040, 0, 16);
        } else if (way == 2) {
            record_texture(scene, VRAM_ADDRESS, 0, BLUE);
        } else if (way == 3) {
            scene_transfer(scene, (TransferEnd){SCENE_SPARE_ADDRESS, 8, 0, 0},
                           (TransferEnd){VRAM_ADDRESS, 8, 1, 0}, 2, 1, PIXEL_8888);
        } else {
            scene_immediate(scene, PRIMITIVE_POINTS, at(1, 0), 0);
        }
        assert_string_not_equal(scene_row(scene, 0, 0, 4).text, "GGGG");
        record_texture(scene, VRAM_ADDRESS, 0, GREEN);
        assert_row(scene, 0, 0, "GGGG");
    }
}

/* With nothing drawn, the last record over each byte decides it. */
static void overlapping_and_repeated_copies_leave_the_last_bytes(void **state)
{
    Scene *const scene = *state;
    for (uint32_t seed = 0; seed < 50; seed++) {
        Random random = {seed};
        uint8_t expected[4096] = {};
        uint32_t payloads[6][4 + 256] = {};
        uint32_t sizes[6];
        scene_restart(scene);
        for (size_t i = 0; i < COUNT_OF(payloads); i++) {
            payloads[i][0] = VRAM_ADDRESS + random_below(&random, 3000);
            sizes[i] = random_below(&random, 1024);
            random_bytes(&random, &payloads[i][4], sizes[i]);
        }
        for (int step = 0; step < 30; step++) {
            const uint32_t i = random_below(&random, COUNT_OF(payloads));
            scene_record(scene, RECORD_VRAM_TEXTURE, payloads[i], 16 + sizes[i]);
            memcpy(expected + (payloads[i][0] - VRAM_ADDRESS), &payloads[i][4], sizes[i]);
        }
        assert_memory_equal(scene_vram(scene), expected, sizeof expected);
    }
}

static void count_write(void *context, const WriteEvent *event)
{
    *(uint32_t *)context += event->length;
}

static void a_copy_that_is_in_place_is_not_made_again(void **state)
{
    Scene *const scene = *state;
    for (int i = 0; i < 10; i++) {
        record_texture(scene, SCENE_SPARE_ADDRESS, 0, GREEN);
        record_texture(scene, SCENE_SPARE_ADDRESS + 0x410, 0, RED); /* these two share a block */
        record_texture(scene, SCENE_SPARE_ADDRESS + 0x510, 0, BLUE);
        draw_red(scene, i, i + 1);
    }
    uint32_t written = 0;
    const Observer observer = {.context = &written, .memory_written = count_write};
    Gereplay *const replay = scene_open(scene);
    replay_observe(replay, &observer);
    assert_int_equal(first_byte(replay), 0xFF);
    assert_int_equal(written, 3 * 4 * TEXTURE_PIXELS);
}

static void a_palette_after_its_address_goes_to_vram_unless_that_is_a_target(void **state)
{
    Scene *const scene = *state;
    scene_numbers(scene, RECORD_PALETTE_ADDRESS, VRAM_ADDRESS + VRAM_BYTES, 0);
    scene_numbers(scene, RECORD_PALETTE, RED, RED);
    scene_numbers(scene, RECORD_PALETTE, GREEN); /* the address is used up */
    scene_numbers(scene, RECORD_PALETTE_ADDRESS, VRAM_ADDRESS + 4, RECORDED_TARGET);
    scene_numbers(scene, RECORD_PALETTE, BLUE);
    scene_numbers(scene, RECORD_PALETTE_ADDRESS, 0x047FFFFC, 0);
    scene_numbers(scene, RECORD_PALETTE, BLUE, BLUE); /* not a valid range */
    assert_row(scene, 0, 0, "RR.");
}

static void a_later_state_is_skipped_with_its_palette(void **state)
{
    Scene *const scene = *state;
    scene_numbers(scene, RECORD_PALETTE_ADDRESS, VRAM_ADDRESS, 0);
    scene_record(scene, RECORD_STATE, (uint32_t[STATE_WORDS]){0}, sizeof(uint32_t[STATE_WORDS]));
    scene_numbers(scene, RECORD_PALETTE, BLUE, BLUE);
    scene_numbers(scene, RECORD_PALETTE, GREEN);
    draw_red(scene, 2, 3);
    assert_row(scene, 0, 0, "G.R.");
}

static void texture_words_change_the_width_but_not_the_address(void **state)
{
    Scene *const scene = *state;
    const uint32_t texels[12] = {RED, [4] = GREEN, [8] = BLUE};
    scene_texture(scene,
                  (SceneTexture){
                      .format = TEXEL_8888, .width = 4, .height = 2, .bytes = texels, .size = sizeof texels});
    scene_sprite(scene, mapped(at(0, 0), 0, 1), mapped(at(1, 1), 1, 2));
    scene_command(scene, GE_TBP0, 0x123450);
    scene_command(scene, GE_TBW0, 0x040008);
    scene_sprite(scene, mapped(at(1, 0), 0, 1), mapped(at(2, 1), 1, 2));
    assert_row(scene, 0, 0, "GB.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(plain_writes_wrap_and_others_are_dropped),
        scene_test(a_scrambled_write_follows_the_translation),
        scene_test(a_texture_copy_keeps_a_pixel_away_from_what_was_drawn),
        scene_test(a_transformed_draw_protects_its_whole_scissor),
        scene_test(a_draw_that_writes_depth_protects_bands_of_eight_rows),
        scene_test(a_skipped_draw_still_extends_the_drawn_areas),
        scene_test(a_target_is_copied_only_if_a_later_record_needs_it),
        scene_test(version_5_ignores_the_unchanged_flag),
        scene_test(a_texture_stops_at_the_end_of_vram_and_needs_a_valid_range),
        scene_test(a_repeated_copy_restores_whatever_overwrote_it),
        scene_test(overlapping_and_repeated_copies_leave_the_last_bytes),
        scene_test(a_copy_that_is_in_place_is_not_made_again),
        scene_test(a_palette_after_its_address_goes_to_vram_unless_that_is_a_target),
        scene_test(a_later_state_is_skipped_with_its_palette),
        scene_test(texture_words_change_the_width_but_not_the_address),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
