/* Stopping, pictures, ordering tables, warnings and refusals. */
#include "ps1/stream.h"

static GereplayPicture frame_of(Stream *stream)
{
    GereplayPicture picture = {};
    assert_true(ps1_console.frame(stream->machine, nullptr, &picture, &stream->error));
    return picture;
}

/* The corner is 0xAABBGGRR. */
static void assert_frame(Stream *stream, uint32_t width, uint32_t height, uint32_t corner)
{
    GereplayPicture picture = frame_of(stream);
    assert_int_equal(picture.width, width);
    assert_int_equal(picture.height, height);
    assert_int_equal(read_u32(picture.rgba), corner);
    gereplay_picture_free(&picture);
}

/* An empty text stands for no warning at all. */
static void assert_warning(const Stream *stream, const char *text)
{
    GereplayWarning warnings[MAX_WARNINGS] = {};
    assert_int_equal(ps1_console.warnings(stream->machine, warnings), text[0] != '\0');
    assert_non_null(strstr(warnings[0].text, text));
}

static void assert_refused(const Stream *stream, bool succeeded, const char *cause)
{
    assert_false(succeeded);
    assert_non_null(strstr(stream->error.message, cause));
}

static void the_frame_is_the_picture_at_the_last_sync(void **state)
{
    Stream *const stream = *state;
    GP1(stream, 0x03000000);
    upload_pixel(stream, 0, 0, RED);
    add_sync(stream);
    upload_pixel(stream, 0, 0, GREEN);
    add_sync(stream);
    upload_pixel(stream, 0, 0, BLUE);
    GP1(stream, 0x08000001);
    assert_true(try_to_open(stream));
    run_until(stream, (Stop){.after_draw = NO_STOP, .at_frame = 0});
    assert_frame(stream, 256, 240, 0xFF0000F8);
    run_until(stream, TO_THE_END);
    assert_frame(stream, 256, 240, 0xFF00F800);
    assert_int_equal(pixel_at(stream, 0, 0), BLUE);
    assert_warning(stream, "");
}

static void after_a_draw_the_frame_is_its_drawing_area(void **state)
{
    Stream *const stream = *state;
    GP0(stream, 0xE3000000 | 256 << 10 | 320, 0xE4000000 | 495 << 10 | 639);
    GP0(stream, 0x680000FF, xy(320, 256), 0x6800FF00, xy(320, 256));
    assert_true(try_to_open(stream));
    run_until(stream, (Stop){.after_draw = 1, .at_frame = NO_STOP});
    assert_int_equal(ps1_console.totals(stream->machine).draws, 2);
    assert_frame(stream, 320, 240, 0xFF0000F8);
    const Ps1View view = ps1_frame_view(stream->machine);
    assert_int_equal(ps1_view_offset(&view, 3, 1, 0), 257 * 2048 + 323 * 2);
}

static void a_black_frame_says_that_the_display_is_off(void **state)
{
    Stream *const stream = *state;
    upload_pixel(stream, 0, 0, RED);
    replay_stream(stream);
    assert_warning(stream, "");
    assert_frame(stream, 256, 240, 0xFF000000);
    assert_warning(stream, "display is off");
}

static uint32_t reference_after_matching(Stream *stream, uint32_t width, uint32_t height)
{
    GereplayPicture reference = {width, height, calloc((size_t)width * height, 4)};
    GereplayPicture picture = {};
    write_u32(reference.rgba, 0xFFFFFFFF);
    assert_true(
        ps1_console.picture_for_reference(stream->machine, nullptr, &reference, &picture, &stream->error));
    assert_int_equal(picture.width, width);
    const uint32_t corner = read_u32(reference.rgba);
    gereplay_picture_free(&picture);
    free(reference.rgba);
    return corner;
}

static void references_keep_their_low_bits_only_in_24_bit_mode(void **state)
{
    Stream *const stream = *state;
    GP1(stream, 0x03000000);
    replay_stream(stream);
    assert_int_equal(reference_after_matching(stream, 256, 240), 0xFFF8F8F8);
    GP1(stream, 0x08000010);
    replay_stream(stream);
    assert_int_equal(reference_after_matching(stream, 256, 240), 0xFFFFFFFF);
    assert_int_equal(reference_after_matching(stream, 1024, 512), 0xFFF8F8F8);
}

static void a_packet_that_is_cut_short_is_left_out_with_a_warning(void **state)
{
    Stream *const stream = *state;
    GP0(stream, 0x680000FF, xy(0, 0));
    GP0(stream, 0x6800FF00, xy(0, 0), 0);
    stream->size--;
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 0, 0), RED);
    assert_warning(stream, "cut short");
}

static void rewinding_returns_to_the_initial_vram(void **state)
{
    Stream *const stream = *state;
    uint16_t *const vram = calloc(PS1_VRAM_BYTES, 1);
    vram[1] = 5;
    stream->options.initial_vram = (const uint8_t *)vram;
    stream->options.initial_vram_size = PS1_VRAM_BYTES;
    GP0(stream, 0xE1000020, 0x6A000008, xy(1, 0));
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 1, 0), 6);
    ps1_console.rewind(stream->machine);
    assert_int_equal(pixel_at(stream, 1, 0), 5);

    stream->options.initial_vram_size--;
    assert_refused(stream, try_to_open(stream), "1048575");
    free(vram);
}

static void what_belongs_to_the_psp_is_refused(void **state)
{
    Stream *const stream = *state;
    GereplayDepth depth = {};
    GereplayPicture picture = {};
    const GereplayDisplay display = {};
    replay_stream(stream);
    assert_refused(stream, ps1_console.depth(stream->machine, &depth, &stream->error), "does not apply");
    assert_refused(stream, ps1_console.frame(stream->machine, &display, &picture, &stream->error),
                   "does not apply");
    stream->options.texture_cache_lines = true;
    assert_refused(stream, try_to_open(stream), "does not apply");
}

static void a_deadline_that_has_passed_ends_the_run(void **state)
{
    Stream *const stream = *state;
    for (int32_t draw = 0; draw < 1000; draw++) {
        GP0(stream, 0x680000FF, xy(0, 0));
    }
    assert_true(try_to_open(stream));
    const Stop too_late = {NO_STOP, NO_STOP, {.at_seconds = 1e-9}};
    assert_refused(stream, ps1_console.run(stream->machine, too_late, &stream->error), "timed out");
    assert_true(ps1_console.progress(stream->machine).draws < 100);
}

/* Three nodes: the drawing state, an empty one, and an additive pixel that wraps round the end of RAM. */
static void lay_out_list(Stream *stream, uint32_t last_link)
{
    static const uint32_t words[][2] = {
        {0x1000, 0x02202000}, {0x1004, 0xE407FFFF},   {0x1008, 0xE1000020},
        {0x2000, 0x001FFFFB}, {0x1FFFFC, 0x6A000008}, {0x0000, 0x00020003},
    };
    memset(stream->bytes, 0, PS1_RAM_BYTES);
    for (size_t word = 0; word < COUNT_OF(words); word++) {
        write_u32(stream->bytes + words[word][0], words[word][1]);
    }
    write_u32(stream->bytes + 0x1FFFF8, 0x02000000 | last_link);
    stream->size = PS1_RAM_BYTES;
    stream->options.input = GEREPLAY_INPUT_PS1_LIST;
    stream->options.list_address = 0x80001000;
}

static void an_ordering_table_runs_to_its_end_marker(void **state)
{
    Stream *const stream = *state;
    lay_out_list(stream, 0xFFFFFF);
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 3, 2), 1);
    assert_warning(stream, "");
    stream->size--;
    assert_refused(stream, try_to_open(stream), "2097152 bytes, but this has 2097151");
}

static void an_ordering_tables_frame_is_its_drawing_area(void **state)
{
    Stream *const stream = *state;
    lay_out_list(stream, 0xFFFFFF);
    write_u32(stream->bytes + 0x1004, 0xE4000000 | 239 << 10 | 319);
    write_u32(stream->bytes, xy(0, 0));
    replay_stream(stream);
    assert_frame(stream, 320, 240, 0xFF000008);
    assert_warning(stream, "");
}

static void a_loop_sends_no_node_twice(void **state)
{
    Stream *const stream = *state;
    lay_out_list(stream, 0x402000);
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 3, 2), 1);
    assert_warning(stream, "loop at 0x002000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STREAM_TEST(the_frame_is_the_picture_at_the_last_sync),
        STREAM_TEST(after_a_draw_the_frame_is_its_drawing_area),
        STREAM_TEST(a_black_frame_says_that_the_display_is_off),
        STREAM_TEST(references_keep_their_low_bits_only_in_24_bit_mode),
        STREAM_TEST(a_packet_that_is_cut_short_is_left_out_with_a_warning),
        STREAM_TEST(rewinding_returns_to_the_initial_vram),
        STREAM_TEST(what_belongs_to_the_psp_is_refused),
        STREAM_TEST(a_deadline_that_has_passed_ends_the_run),
        STREAM_TEST(an_ordering_table_runs_to_its_end_marker),
        STREAM_TEST(an_ordering_tables_frame_is_its_drawing_area),
        STREAM_TEST(a_loop_sends_no_node_twice),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
