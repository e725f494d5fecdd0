/* What an observer and a listener hear. */
#include "ps1/stream.h"

typedef struct {
    FragmentEvent fragments[8];
    size_t fragment_count;
    WriteEvent writes[8];
    size_t write_count;
    PaletteEvent palette;
    uint32_t words_heard;
    uint32_t commands_heard;
} Heard;

static DrawChoice skip_first_draw([[maybe_unused]] void *context, uint32_t draw)
{
    return draw == 1 ? DRAW_SKIPPED : DRAW_WATCHED;
}

static void keep_fragments(void *context, const FragmentEvents *events)
{
    Heard *const heard = context;
    for (size_t index = 0; index < events->count; index++) {
        heard->fragments[heard->fragment_count++ % COUNT_OF(heard->fragments)] = events->fragments[index];
    }
}

static void keep_write(void *context, const WriteEvent *event)
{
    Heard *const heard = context;
    heard->writes[heard->write_count++ % COUNT_OF(heard->writes)] = *event;
}

static void keep_palette(void *context, const PaletteEvent *event)
{
    ((Heard *)context)->palette = *event;
}

static void count_words(void *context, [[maybe_unused]] Ps1Port port, [[maybe_unused]] const uint32_t *words,
                        uint32_t count, bool continues)
{
    Heard *const heard = context;
    heard->words_heard += count;
    heard->commands_heard += !continues;
}

static Heard watch(Stream *stream)
{
    Heard heard = {};
    const Observer observer = {.context = &heard,
                               .draw_begins = skip_first_draw,
                               .fragments = keep_fragments,
                               .memory_written = keep_write,
                               .palette_loaded = keep_palette};
    assert_true(try_to_open(stream));
    ps1_console.observe(stream->machine, &observer);
    ((Ps1Machine *)stream->machine)->player->gpu.listener = (Ps1Listener){&heard, count_words};
    ps1_console.rewind(stream->machine);
    run_until(stream, TO_THE_END);
    return heard;
}

static void fragments_come_with_their_rejections_and_sources(void **state)
{
    Stream *const stream = *state;
    upload_pixel(stream, 512, 2, 0x1110);
    upload_pixel(stream, 17, 300, 0x8000 | RED);
    upload_pixel(stream, 1, 0, 0x8000);

    /* The skipped triangle still chooses the page for the rectangle. */
    GP0(stream, 0x25000000, xy(0, 0), 0, xy(9, 0), 8 << 16, xy(0, 9), 0);
    GP0(stream, 0xE6000002, 0x67000000, xy(0, 0), (300 << 6 | 1) << 16 | 2 << 8, xy(3, 1));
    const Heard heard = watch(stream);

    assert_int_equal(heard.fragment_count, 3);
    assert_int_equal(heard.fragments[0].rejection, REJECTED_BY_TRANSPARENT_TEXEL);
    assert_int_equal(heard.fragments[1].rejection, REJECTED_BY_MASK_BIT);
    const FragmentEvent *const drawn = &heard.fragments[2];
    assert_int_equal(drawn->rejection, REJECTED_BY_NOTHING);
    assert_int_equal(drawn->access,
                     IS_TEXTURED | READS_COLOUR | READS_STENCIL | WRITES_COLOUR | WRITES_STENCIL);
    assert_int_equal(drawn->sources[0], 2 * 2048 + 1024 + 1);
    assert_int_equal(drawn->texel, 0xFE0000F8);
    assert_int_equal(drawn->before, 0xFF000000);
    assert_int_equal(drawn->after, 0xFE000078);
    assert_int_equal(heard.palette.source_offset, 300 * 2048 + 32);
    assert_int_equal(heard.palette.length, 32);
}

static void a_copy_is_reported_in_runs_that_do_not_wrap(void **state)
{
    Stream *const stream = *state;
    GP0(stream, 0x80000000, xy(1022, 1), xy(10, 5), xy(5, 1));
    const Heard heard = watch(stream);
    const WriteEvent expected[] = {{WRITE_BY_TRANSFER, 5 * 2048 + 20, 4, 2048 + 2044},
                                   {WRITE_BY_TRANSFER, 5 * 2048 + 24, 6, 2048}};
    assert_int_equal(heard.write_count, 2);
    assert_memory_equal(heard.writes, expected, sizeof expected);
}

static void a_listener_hears_each_word_of_a_draw_once(void **state)
{
    Stream *const stream = *state;
    GP0(stream, 0x28000000, xy(0, 0), xy(1, 0), xy(0, 1), xy(1, 1));
    GP0(stream, 0x58000000, xy(0, 0), 0, xy(1, 0), 0, xy(1, 1), 0x55555555);
    const Heard heard = watch(stream);
    assert_int_equal(heard.commands_heard, 3);
    assert_int_equal(heard.words_heard, 1 + 5 + 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STREAM_TEST(fragments_come_with_their_rejections_and_sources),
        STREAM_TEST(a_copy_is_reported_in_runs_that_do_not_wrap),
        STREAM_TEST(a_listener_hears_each_word_of_a_draw_once),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
