/* Builds small PS1 dumps from readable C, and replays them. */
#ifndef TESTS_PS1_STREAM_H
#define TESTS_PS1_STREAM_H

#include "base/cpu.h"
#include "replay/ps1/pictures.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum {
    STREAM_ROOM = 2 << 20,
    RED = 0x001F,
    GREEN = 0x03E0,
    BLUE = 0x7C00,
    WHITE = 0x7FFF,
};

typedef struct {
    uint8_t bytes[STREAM_ROOM];
    size_t size;
    GereplayOptions options;
    void *machine;
    Error error;
} Stream;

static const Stop TO_THE_END = {.after_draw = NO_STOP, .at_frame = NO_STOP};

static inline void add_packet(Stream *stream, uint32_t type, const uint32_t *words, size_t count)
{
    assert_true(stream->size + 4 * (count + 1) <= STREAM_ROOM);
    write_u32(stream->bytes + stream->size, type << 24 | (uint32_t)count);
    for (size_t word = 0; word < count; word++) {
        write_u32(stream->bytes + stream->size + 4 * (word + 1), words[word]);
    }
    stream->size += 4 * (count + 1);
}

#define PACKET(stream, type, ...)                                                                            \
    add_packet(stream, type, (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))
#define GP0(stream, ...) PACKET(stream, PSXGPU_GP0, __VA_ARGS__)
#define GP1(stream, ...) PACKET(stream, PSXGPU_GP1, __VA_ARGS__)

static inline void add_sync(Stream *stream)
{
    add_packet(stream, PSXGPU_SYNC, nullptr, 0);
}

/* A position or a size. */
static inline uint32_t xy(int32_t x, int32_t y)
{
    return ((uint32_t)x & 0xFFFF) | (uint32_t)y << 16;
}

static inline void upload_pixel(Stream *stream, int32_t x, int32_t y, uint16_t value)
{
    GP0(stream, 0xA0000000, xy(x, y), xy(1, 1), value);
}

static inline void close_replay(Stream *stream)
{
    if (stream->machine != nullptr) {
        ps1_console.close(stream->machine);
        stream->machine = nullptr;
    }
}

/* Starts again, with the GPU version given and all of VRAM as the drawing area. */
static inline void begin_stream(Stream *stream, uint32_t gpu_version)
{
    static const char header[16] = "PSXGPUDUMPv1r1";
    memcpy(stream->bytes, header, sizeof header);
    stream->size = sizeof header;
    PACKET(stream, PSXGPU_GPU_VERSION, gpu_version);
    GP0(stream, 0xE4000000 | 511 << 10 | 1023);
}

static inline bool try_to_open(Stream *stream)
{
    close_replay(stream);
    stream->machine =
        ps1_console.open((ByteSpan){stream->bytes, stream->size}, &stream->options, &stream->error);
    return stream->machine != nullptr;
}

static inline void run_until(Stream *stream, Stop stop)
{
    assert_true(ps1_console.run(stream->machine, stop, &stream->error));
}

static inline void replay_stream(Stream *stream)
{
    assert_true(try_to_open(stream));
    run_until(stream, TO_THE_END);
}

static inline uint16_t pixel_at(const Stream *stream, int32_t x, int32_t y)
{
    return read_u16(ps1_console.vram(stream->machine).data + 2048 * y + 2 * x);
}

static inline int set_up_stream(void **state)
{
    Stream *const stream = calloc(1, sizeof *stream);
    if (stream == nullptr) {
        return -1;
    }
    stream->options.cpu = cpu_best();
    begin_stream(stream, 2);
    *state = stream;
    return 0;
}

static inline int tear_down_stream(void **state)
{
    close_replay(*state);
    free(*state);
    return 0;
}

#define STREAM_TEST(name) cmocka_unit_test_setup_teardown(name, set_up_stream, tear_down_stream)

#endif
