/* Stopping, going on, and the results of a PSP dump. docs/hardware/dump-format.md, sections 8 and 9. */
#include "dump/opening.h"
#include "support/random_scene.h"

static uint32_t frame_corner(Gereplay *replay, const GereplayDisplay *display)
{
    GereplayPicture picture;
    Error error;
    assert_true(gereplay_frame(replay, display, &picture, &error));
    assert_int_equal(picture.width, 480);
    assert_int_equal(picture.height, 272);
    const uint32_t colour = read_u32(picture.rgba) & WHITE;
    gereplay_picture_free(&picture);
    return colour;
}

static void show(Scene *scene, uint32_t address, uint32_t format)
{
    scene_record(scene, RECORD_DISPLAY, (uint32_t[]){address, 512, format}, 12);
}

static void stopping_and_going_on_change_nothing(void **state)
{
    Scene *const scene = *state;
    Error error;
    for (uint32_t seed = 0; seed < 4; seed++) {
        scene_restart(scene);
        random_scene(scene, seed, 12);
        Gereplay *const stepped = scene_open(scene);
        Gereplay *const rewound = scene_open(scene);
        assert_int_equal(gereplay_draw_count(stepped), 12);
        for (uint32_t draw = 1; draw <= 12; draw++) {
            assert_true(gereplay_run_to_draw(stepped, draw, &error));
            assert_true(gereplay_run(rewound, &error));
            assert_true(gereplay_run_to_draw(rewound, draw, &error));
            assert_same_vram(gereplay_vram(stepped, nullptr), gereplay_vram(rewound, nullptr), seed);
        }
        assert_true(gereplay_run(stepped, &error));
        assert_same_vram(gereplay_vram(stepped, nullptr), scene_vram(scene), seed);
        gereplay_close(stepped);
        gereplay_close(rewound);
    }
}

static void a_stopped_frame_is_the_draws_own_buffer(void **state)
{
    Scene *const scene = *state;
    Error error;
    scene_write(scene, SCENE_SPARE_ADDRESS, &(uint16_t){0x07E0}, 2);
    show(scene, SCENE_SPARE_OFFSET, PIXEL_565);
    scene_point(scene, coloured(at(0, 0), RED));
    scene_write(scene, VRAM_ADDRESS, &(uint32_t){BLUE}, 4);
    Gereplay *const replay = scene_replay(scene);
    assert_int_equal(frame_corner(replay, nullptr), GREEN);
    assert_int_equal(frame_corner(replay, &(GereplayDisplay){0x44000000, 512, PIXEL_8888}), BLUE);
    assert_true(gereplay_run_to_draw(replay, 1, &error));
    assert_int_equal(frame_corner(replay, nullptr), RED);
    gereplay_rewind(replay);
    assert_int_equal(gereplay_peek(replay, 0), 0);
}

static void a_missing_draw_gives_the_range(void **state)
{
    Scene *const scene = *state;
    Error error;
    assert_false(gereplay_run_to_draw(scene_replay(scene), 1, &error));
    assert_mentions(error.message, "has no draws");
    scene_primitive(scene, PRIMITIVE_POINTS, 0);
    scene_immediate(scene, PRIMITIVE_POINTS, at(0, 0), 0);
    scene_point(scene, at(0, 0));
    for (uint32_t draw = 0; draw <= 3; draw += 3) {
        assert_false(gereplay_run_to_draw(scene_replay(scene), draw, &error));
        assert_mentions(error.message, "1 to 2");
    }
    assert_false(gereplay_run_to_frame(scene_replay(scene), 0, &error));
    assert_mentions(error.message, "PS1");
}

static void assert_no_frame(Scene *scene)
{
    GereplayPicture picture;
    Error error;
    assert_false(gereplay_frame(scene_replay(scene), nullptr, &picture, &error));
    assert_mentions(error.message, "--display");
}

static void a_frame_needs_a_buffer_in_vram(void **state)
{
    Scene *const scene = *state;
    scene_point(scene, coloured(at(0, 0), RED));
    show(scene, RAM_ADDRESS, PIXEL_8888);
    assert_no_frame(scene);
    show(scene, VRAM_ADDRESS, 4);
    assert_no_frame(scene);
    show(scene, 0, PIXEL_565);
    assert_int_equal(frame_corner(scene_replay(scene), nullptr), RED);
    scene_command(scene, GE_FBW, 0);
    assert_no_frame(scene);
}

static void assert_depth_file(Scene *scene, uint32_t width, uint32_t height)
{
    GereplayDepth depth;
    Error error;
    assert_true(gereplay_depth(scene_replay(scene), &depth, &error));
    assert_int_equal(depth.width, width);
    assert_int_equal(depth.height, height);
    assert_int_equal(depth.values[9 * width + 40], 1234);
    gereplay_depth_free(&depth);
}

static void the_depth_file_is_unscrambled_and_sized_by_the_last_registers(void **state)
{
    Scene *const scene = *state;
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_point(scene, at_depth(40, 9, 1234));
    scene_scissor(scene, 0, 0, 99, 49);
    scene_command(scene, GE_REGION2, 59 << 10 | 79);
    assert_depth_file(scene, 100, 60);
    scene_command(scene, GE_REGION2, 1023 << 10 | 1023);
    assert_depth_file(scene, 512, 272);
}

static void starting_vram_is_checked_and_comes_back_after_a_rewind([[maybe_unused]] void **state)
{
    static uint8_t vram[VRAM_BYTES] = {9};
    const ByteBuffer file = filling_dump(1);
    GereplayOptions options = {.initial_vram = vram, .initial_vram_size = 100};
    assert_refused(file.data, file.size, &options, "100 bytes, but a PSP's has 2097152");
    options.initial_vram_size = sizeof vram;
    Gereplay *const replay = open_bytes(file, &options);
    Error error;
    assert_true(gereplay_run(replay, &error));
    gereplay_rewind(replay);
    assert_int_equal(gereplay_peek(replay, 0), 9);
    assert_int_equal(first_byte(replay), 1);
    free(file.data);
}

/* The limit has passed before the run begins, so the first look at the clock must end it. */
static void every_kind_of_long_work_looks_at_the_clock([[maybe_unused]] void **state)
{
    static const uint32_t words[4096];
    for (int kind = 0; kind < 3; kind++) {
        PpdmpWriter writer = {};
        if (kind == 0) {
            ppdmp_writer_add(&writer, RECORD_COMMANDS, words, sizeof words);
        } else if (kind == 1) {
            add_numbers(&writer, RECORD_FILL, VRAM_ADDRESS, 0, UINT32_MAX);
        }
        for (int i = 0; kind == 2 && i < 4096; i++) {
            ppdmp_writer_add(&writer, RECORD_COMMANDS, words, 0);
        }
        const ByteBuffer file = encode(&writer);
        Gereplay *const replay = open_bytes(file, &(GereplayOptions){.timeout_seconds = 1e-12});
        Error error;
        assert_false(gereplay_run(replay, &error));
        assert_mentions(error.message, "race: timed out");
        gereplay_close(replay);
        free(file.data);
    }
}

static void draws_in_shared_payloads_are_counted([[maybe_unused]] void **state)
{
    uint32_t words[1000] = {};
    words[0] = words[500] = words[999] = command_word(GE_PRIM, 0);
    PpdmpWriter writer = {};
    for (uint32_t i = 0; i < 100; i++) {
        ppdmp_writer_add_with_context(&writer, RECORD_COMMANDS, words, sizeof words - i % 2, i % 2);
    }
    const ByteBuffer file = encode(&writer);
    Gereplay *const replay = open_bytes(file, nullptr);
    assert_int_equal(gereplay_draw_count(replay), 50 * 3 + 50 * 2);
    gereplay_close(replay);
    free(file.data);
}

static void an_undrawn_display_points_to_the_buffer_drawn_last(void **state)
{
    Scene *const scene = *state;
    const GereplayWarning *warnings = nullptr;
    scene_point(scene, at(0, 0));
    assert_int_equal(gereplay_warnings(scene_replay(scene), &warnings), 0);
    show(scene, VRAM_ADDRESS + 0x88000, PIXEL_8888);
    assert_int_equal(gereplay_warnings(scene_replay(scene), &warnings), 1);
    assert_mentions(warnings[0].text, "--display 0x04000000,512,3");
    frame_corner(scene_replay(scene), &(GereplayDisplay){VRAM_ADDRESS, 512, PIXEL_8888});
    assert_int_equal(gereplay_warnings(scene_replay(scene), &warnings), 0);
    scene_fill(scene, VRAM_ADDRESS + 0x88000, 1, 4);
    assert_int_equal(gereplay_warnings(scene_replay(scene), &warnings), 0);
}

static void a_command_warns_of_the_next_draw_or_else_the_last(void **state)
{
    Scene *const scene = *state;
    scene_point(scene, at(0, 0));
    scene_command(scene, GE_WMS, 12);
    scene_command(scene, GE_WORLD, 0);
    assert_int_equal(scene_warning(scene, "matrix-overflow"), 1);
    scene_point(scene, at(0, 0));
    assert_int_equal(scene_warning(scene, "matrix-overflow"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(stopping_and_going_on_change_nothing),
        scene_test(a_stopped_frame_is_the_draws_own_buffer),
        scene_test(a_missing_draw_gives_the_range),
        scene_test(a_frame_needs_a_buffer_in_vram),
        scene_test(the_depth_file_is_unscrambled_and_sized_by_the_last_registers),
        cmocka_unit_test(starting_vram_is_checked_and_comes_back_after_a_rewind),
        cmocka_unit_test(every_kind_of_long_work_looks_at_the_clock),
        cmocka_unit_test(draws_in_shared_payloads_are_counted),
        scene_test(an_undrawn_display_points_to_the_buffer_drawn_last),
        scene_test(a_command_warns_of_the_next_draw_or_else_the_last),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
