/* The dumps in dumps/ps1, whose results were computed from docs/hardware/ps1.md by another renderer. */
#include "image/picture.h"
#include "ps1/stream.h"

#include <glob.h>
#include <stdio.h>
#include <zlib.h>

static void load_dump(Stream *stream, const char *path)
{
    FILE *const file = fopen(path, "rb");
    assert_non_null(file);
    stream->size = fread(stream->bytes, 1, STREAM_ROOM, file);
    fclose(file);
}

static void assert_matches(Stream *stream, const char *reference_path)
{
    GereplayPicture reference = {};
    GereplayPicture picture = {};
    assert_true(picture_read(reference_path, &reference, &stream->error));
    assert_true(
        ps1_console.picture_for_reference(stream->machine, nullptr, &reference, &picture, &stream->error));
    assert_int_equal(picture.width, reference.width);
    assert_int_equal(picture.height, reference.height);

    /* Only the pictures of VRAM have the mask bit. */
    const bool is_same = reference.width == PS1_VRAM_WIDTH
                             ? memcmp(picture.rgba, reference.rgba, 2 * PS1_VRAM_BYTES) == 0
                             : picture_crc32(&picture) == picture_crc32(&reference);
    gereplay_picture_free(&picture);
    gereplay_picture_free(&reference);
    if (!is_same) {
        fail_msg("%s differs with instruction set %d", reference_path, stream->options.cpu);
    }
}

static void every_dump_is_exact_with_every_instruction_set(void **state)
{
    Stream *const stream = *state;
    glob_t dumps;
    assert_int_equal(glob("dumps/ps1/*.psxgpu*", 0, nullptr, &dumps), 0);
    for (size_t dump = 0; dump < dumps.gl_pathc; dump++) {
        const char *const name = strrchr(dumps.gl_pathv[dump], '/') + 1;
        char reference[200];
        snprintf(reference, sizeof reference, "expected/ps1/%.*s.png", (int)strcspn(name, "."), name);
        load_dump(stream, dumps.gl_pathv[dump]);
        for (GereplayCpu cpu = GEREPLAY_CPU_BASELINE; cpu <= cpu_best(); cpu++) {
            stream->options.cpu = cpu;
            replay_stream(stream);
            assert_matches(stream, reference);
        }
    }
    globfree(&dumps);
}

/* As a row of frames.tsv, from its third column on. */
static void describe_frame(Stream *stream, char *text, size_t size)
{
    const Ps1View view = ps1_frame_view(stream->machine);
    GereplayPicture picture = {};
    const bool has_picture = ps1_console.frame(stream->machine, nullptr, &picture, &stream->error);
    snprintf(text, size, "%08lX\t%d\t%d\t%08X\n",
             crc32(0, ps1_console.vram(stream->machine).data, PS1_VRAM_BYTES), view.area.width,
             view.area.height, has_picture ? picture_crc32(&picture) : 0);
    gereplay_picture_free(&picture);
}

static void every_frame_has_its_checksums(void **state)
{
    Stream *const stream = *state;
    FILE *const table = fopen("tests/ps1/frames.tsv", "r");
    char row[100];
    char text[200];
    assert_non_null(table);
    assert_non_null(fgets(row, sizeof row, table));
    int32_t rows = 0;
    for (; fgets(row, sizeof row, table) != nullptr; rows++) {
        const size_t name_length = strcspn(row, "\t");
        char *rest = nullptr;
        const uint32_t frame = (uint32_t)strtoul(row + name_length, &rest, 10);
        if (frame == 0) {
            snprintf(text, sizeof text, "dumps/ps1/%.*s.psxgpu.zst", (int)name_length, row);
            load_dump(stream, text);
            assert_true(try_to_open(stream));
        }
        run_until(stream, (Stop){.after_draw = NO_STOP, .at_frame = frame});
        describe_frame(stream, text, sizeof text);
        assert_string_equal(text, rest + 1);
    }
    fclose(table);
    assert_int_equal(rows, 82);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STREAM_TEST(every_dump_is_exact_with_every_instruction_set),
        STREAM_TEST(every_frame_has_its_checksums),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
