/* Opening files that are in memory, and checking how they are refused. */
#ifndef TESTS_DUMP_OPENING_H
#define TESTS_DUMP_OPENING_H

#include "support/outcome.h"

#include <stdlib.h>

static inline void assert_mentions(const char *text, const char *part)
{
    if (strstr(text, part) == nullptr) {
        fail_msg("\"%s\" does not mention \"%s\"", text, part);
    }
}

static inline Gereplay *open_bytes(ByteBuffer file, const GereplayOptions *options)
{
    Error error;
    Gereplay *const replay = gereplay_open_memory(file.data, file.size, "race", options, &error);
    if (replay == nullptr) {
        fail_msg("%s", error.message);
    }
    return replay;
}

static inline void assert_refused(const void *bytes, size_t size, const GereplayOptions *options,
                                  const char *cause)
{
    Error error;
    assert_null(gereplay_open_memory(bytes, size, "race", options, &error));
    assert_memory_equal(error.message, "race: ", 6);
    assert_mentions(error.message, cause);
}

/* Frees the writer. */
static inline ByteBuffer encode(PpdmpWriter *writer)
{
    ByteBuffer file;
    Error error;
    assert_true(ppdmp_writer_encode(writer, &file, &error));
    ppdmp_writer_free(writer);
    return file;
}

#define add_numbers(writer, type, ...)                                                                       \
    ppdmp_writer_add(writer, type, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))

/* Runs and closes a replay, and gives the first byte of its VRAM. */
static inline uint8_t first_byte(Gereplay *replay)
{
    Error error;
    assert_true(gereplay_run(replay, &error));
    const uint8_t byte = gereplay_peek(replay, 0);
    gereplay_close(replay);
    return byte;
}

/* A dump that fills the first bytes of VRAM with a value. */
static inline ByteBuffer filling_dump(uint32_t value)
{
    PpdmpWriter writer = {};
    add_numbers(&writer, RECORD_FILL, VRAM_ADDRESS, value, 16);
    return encode(&writer);
}

#endif
