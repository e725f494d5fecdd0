/* The container of PS1 dumps: headers, packets, compression and limits. */
#include "dump/psxgpu.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>
#include <lzma.h>
#include <zstd.h>

#define LONG_HEADER "PSXGPUDUMPv1r1\0\0"
#define SHORT_HEADER "PSXGPUDUMPv1\0\0"
#define SYNC "\0\0\0\2"
#define SERIAL "\2\0\0\x10SLUS-1\0\0"
#define GPU_VERSION(digit) "\1\0\0\6" digit "\0\0\0"
#define BYTES(text) ((ByteSpan){(const uint8_t *)(text), sizeof(text) - 1})

static const char SAMPLE[] = LONG_HEADER SERIAL SYNC SYNC;

static void assert_is_sample(ByteSpan file)
{
    Psxgpu dump;
    Error error;
    assert_true(psxgpu_recognises(file));
    assert_true(psxgpu_open(&dump, file, &error));
    assert_int_equal(dump.sync_count, 2);
    assert_int_equal(dump.cut_bytes, 0);
    assert_int_equal(dump.serial.size, 6);
    assert_memory_equal(dump.serial.data, "SLUS-1", 6);
    psxgpu_close(&dump);
}

static void assert_refused(ByteSpan file, const char *cause)
{
    Psxgpu dump;
    Error error;
    assert_false(psxgpu_open(&dump, file, &error));
    assert_non_null(strstr(error.message, cause));
}

/* A zstd frame that declares no size, of `count` blocks that each hold 128 KiB of 0x20. */
static size_t add_endless_frame(uint8_t *bytes, uint32_t count)
{
    static const uint8_t header[] = {0x28, 0xB5, 0x2F, 0xFD, 0x00, 0x38};
    memcpy(bytes, header, sizeof header);
    for (uint32_t block = 0; block < count; block++) {
        write_u32(bytes + sizeof header + 4 * block, 0x20100002U + (block == count - 1));
    }
    return sizeof header + 4 * (size_t)count;
}

static void both_headers_and_later_revisions_are_read([[maybe_unused]] void **state)
{
    assert_is_sample(BYTES(SAMPLE));
    assert_is_sample(BYTES(SHORT_HEADER SERIAL SYNC SYNC));
    assert_is_sample(BYTES("PSXGPUDUMPv1r7\0\0" SERIAL SYNC "\1\0\0\x7Fjunk" SYNC));
}

static void other_versions_are_refused([[maybe_unused]] void **state)
{
    assert_refused(BYTES("PSXGPUDUMPv2r1\0\0"), "version 1");
    assert_refused(BYTES("PSXGPUDUMPv10\0\0\0"), "version 1");
    assert_refused(BYTES("PSXGPUDUMPv1r1"), "needs 16 bytes but the file has 14");
    assert_refused(BYTES(LONG_HEADER GPU_VERSION("\3")), "GPU version 3 is unsupported");
}

static void the_gpu_version_counts_only_at_the_start([[maybe_unused]] void **state)
{
    Psxgpu dump;
    Error error;
    assert_true(psxgpu_open(&dump, BYTES(LONG_HEADER GPU_VERSION("\1") SYNC GPU_VERSION("\2")), &error));
    assert_true(dump.has_old_gpu);
    psxgpu_close(&dump);
}

static void zstd_is_unpacked_unless_it_is_cut_short([[maybe_unused]] void **state)
{
    uint8_t packed[200];
    const size_t size = ZSTD_compress(packed, sizeof packed, SAMPLE, sizeof SAMPLE - 1, 1);
    assert_is_sample((ByteSpan){packed, size});
    for (size_t cut = 4; cut < size; cut++) {
        assert_refused((ByteSpan){packed, cut}, "cut short");
    }
    assert_refused((ByteSpan){packed, ZSTD_compress(packed, sizeof packed, "other", 5, 1)},
                   "not a PS1 GPU dump");
}

static void xz_is_unpacked_unless_it_is_cut_short_or_damaged([[maybe_unused]] void **state)
{
    uint8_t packed[300];
    size_t size = 0;
    assert_int_equal(lzma_easy_buffer_encode(0, LZMA_CHECK_CRC32, nullptr, (const uint8_t *)SAMPLE,
                                             sizeof SAMPLE - 1, packed, &size, sizeof packed),
                     LZMA_OK);
    assert_is_sample((ByteSpan){packed, size});
    for (size_t at = 6; at < size; at++) {
        assert_refused((ByteSpan){packed, at}, "cut short");
        packed[at] ^= 0x10;
        assert_refused((ByteSpan){packed, size}, "xz stream");
        packed[at] ^= 0x10;
    }
}

static void a_large_stream_of_undeclared_size_is_unpacked_whole([[maybe_unused]] void **state)
{
    uint8_t packed[4000];
    size_t size = ZSTD_compress(packed, sizeof packed, SAMPLE, sizeof SAMPLE - 1, 1);
    size += add_endless_frame(packed + size, 520);
    Psxgpu dump;
    Error error;
    assert_true(psxgpu_open(&dump, (ByteSpan){packed, size}, &error));
    assert_int_equal(dump.file.size, sizeof SAMPLE - 1 + (520 << 17));
    assert_int_equal(dump.sync_count, 2);
    psxgpu_close(&dump);
}

static void more_than_a_gibibyte_is_refused_declared_or_not([[maybe_unused]] void **state)
{
    assert_refused(BYTES("\x28\xB5\x2F\xFD\x80\x38\x01\0\0\x40"), "1 GiB");
    uint8_t packed[40000];
    assert_refused((ByteSpan){packed, add_endless_frame(packed, 8193)}, "1 GiB");
}

/* The damage would be reported if the first stream were unpacked. */
static void xz_streams_that_add_up_to_more_are_refused_unread([[maybe_unused]] void **state)
{
    enum {
        STREAM_BYTES = 1 << 20,
        STREAMS = 1025,
        ROOM = 400
    };
    static const uint8_t zeros[STREAM_BYTES];
    static uint8_t packed[STREAMS * ROOM];
    size_t size = 0;
    assert_int_equal(
        lzma_easy_buffer_encode(0, LZMA_CHECK_CRC32, nullptr, zeros, sizeof zeros, packed, &size, ROOM),
        LZMA_OK);
    for (size_t stream = 1; stream < STREAMS; stream++) {
        memcpy(packed + stream * size, packed, size);
    }
    packed[size / 2] ^= 0x10;
    assert_refused((ByteSpan){packed, STREAMS * size}, "1 GiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_headers_and_later_revisions_are_read),
        cmocka_unit_test(other_versions_are_refused),
        cmocka_unit_test(the_gpu_version_counts_only_at_the_start),
        cmocka_unit_test(zstd_is_unpacked_unless_it_is_cut_short),
        cmocka_unit_test(xz_is_unpacked_unless_it_is_cut_short_or_damaged),
        cmocka_unit_test(a_large_stream_of_undeclared_size_is_unpacked_whole),
        cmocka_unit_test(more_than_a_gibibyte_is_refused_declared_or_not),
        cmocka_unit_test(xz_streams_that_add_up_to_more_are_refused_unread),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
