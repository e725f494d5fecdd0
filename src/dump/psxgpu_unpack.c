#include "dump/psxgpu_unpack.h"

#include "base/pages.h"
#include "dump/limits.h"

#include <lzma.h>
#include <zstd.h>

enum {
    /* The first try, for a stream that does not declare its size. Untouched pages cost only address space. */
    LIKELY_RATIO = 64,
    MAX_GUESSED_BYTES = 64 << 20,
    XZ_MEMORY_LIMIT = 256 << 20,
};

static const uint8_t XZ_MAGIC[] = {0xFD, '7', 'z', 'X', 'Z', 0};

static bool is_xz(ByteSpan file)
{
    return file.size >= sizeof XZ_MAGIC && memcmp(file.data, XZ_MAGIC, sizeof XZ_MAGIC) == 0;
}

static bool is_zstd(ByteSpan file)
{
    const uint32_t magic = file.size >= sizeof magic ? read_u32(file.data) : 0;
    return magic == ZSTD_MAGICNUMBER || (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

bool psxgpu_is_packed(ByteSpan file)
{
    return is_xz(file) || is_zstd(file);
}

/* Both decoders go round and round the buffer when it is too small, to learn the size, and give up once
 * that is over the limit. */

static bool decode_zstd(ByteSpan file, Unpacked *unpacked, Error *error)
{
    ZSTD_DCtx *const context = ZSTD_createDCtx();
    if (context == nullptr) {
        return error_set(error, "out of memory");
    }
    ZSTD_inBuffer input = {file.data, file.size, 0};
    size_t result = 0;
    bool has_more = true;
    while (has_more && unpacked->size <= MAX_UNPACKED_BYTES) {
        const size_t start = unpacked->size % unpacked->capacity;
        ZSTD_outBuffer output = {unpacked->data, unpacked->capacity, start};
        result = ZSTD_decompressStream(context, &output, &input);
        unpacked->size += output.pos - start;
        has_more =
            !ZSTD_isError(result) && (input.pos < input.size || (result != 0 && output.pos == output.size));
    }
    ZSTD_freeDCtx(context);
    if (ZSTD_isError(result)) {
        return error_set(error, "its zstd stream cannot be unpacked: %s", ZSTD_getErrorName(result));
    }
    return has_more || result == 0 ||
           error_set(error,
                     "cut short: its zstd stream is unfinished after %zu bytes; record or download it again",
                     file.size);
}

static bool decode_xz(ByteSpan file, Unpacked *unpacked, Error *error)
{
    lzma_stream stream = LZMA_STREAM_INIT;
    lzma_ret result = lzma_stream_decoder(&stream, XZ_MEMORY_LIMIT, LZMA_CONCATENATED);
    stream.next_in = file.data;
    stream.avail_in = file.size;
    while (result == LZMA_OK && unpacked->size <= MAX_UNPACKED_BYTES) {
        const size_t start = unpacked->size % unpacked->capacity;
        stream.next_out = unpacked->data + start;
        stream.avail_out = unpacked->capacity - start;
        result = lzma_code(&stream, LZMA_FINISH);
        unpacked->size = stream.total_out;
    }
    lzma_end(&stream);
    switch (result) {
    case LZMA_OK:
    case LZMA_STREAM_END:
        return true;
    case LZMA_BUF_ERROR:
        return error_set(
            error, "cut short: its xz stream is unfinished after %zu bytes; record or download it again",
            file.size);
    case LZMA_MEM_ERROR:
    case LZMA_MEMLIMIT_ERROR:
        return error_set(error, "its xz stream needs too much memory; unpack it with xz first");
    default:
        return error_set(error, "its xz stream is damaged; record or download it again");
    }
}

/* An xz stream ends with an index of its blocks. nullptr if the file does not end with one. */
static lzma_index *last_xz_index(ByteSpan file)
{
    lzma_stream_flags footer;
    if (file.size < LZMA_STREAM_HEADER_SIZE) {
        return nullptr;
    }
    const size_t index_end = file.size - LZMA_STREAM_HEADER_SIZE;
    if (lzma_stream_footer_decode(&footer, file.data + index_end) != LZMA_OK ||
        footer.backward_size > index_end) {
        return nullptr;
    }
    lzma_index *index = nullptr;
    uint64_t memory_limit = XZ_MEMORY_LIMIT;
    size_t position = index_end - footer.backward_size;
    const lzma_ret result =
        lzma_index_buffer_decode(&index, &memory_limit, nullptr, file.data, &position, index_end);
    return result == LZMA_OK ? index : nullptr;
}

/* Adds up the streams, from the last to the first. */
static uint64_t xz_declared_size(ByteSpan file)
{
    uint64_t size = 0;
    while (size <= MAX_UNPACKED_BYTES) {
        lzma_index *const index = last_xz_index(file);
        if (index == nullptr) {
            break;
        }
        const uint64_t stream_size = lzma_index_stream_size(index);
        size += lzma_index_uncompressed_size(index);
        file.size -= stream_size < file.size ? stream_size : file.size;
        lzma_index_end(index, nullptr);
    }
    return size;
}

/* At least this much is in the file: it may say nothing, or hold several streams. */
static uint64_t declared_size(ByteSpan file)
{
    if (is_zstd(file)) {
        const unsigned long long size = ZSTD_getFrameContentSize(file.data, file.size);
        return size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR ? 0 : size;
    }
    return is_xz(file) ? xz_declared_size(file) : file.size;
}

static bool try_size(ByteSpan file, uint64_t expected_size, Unpacked *unpacked, Error *error)
{
    psxgpu_free_unpacked(unpacked);
    if (expected_size > MAX_UNPACKED_BYTES) {
        return error_set(error, "it unpacks to more than the limit of 1 GiB");
    }
    const size_t guess =
        file.size < MAX_GUESSED_BYTES / LIKELY_RATIO ? file.size * LIKELY_RATIO : MAX_GUESSED_BYTES;
    unpacked->capacity = (expected_size > guess ? expected_size : guess) + 1;
    unpacked->data = pages_allocate(unpacked->capacity, expected_size);
    if (unpacked->data == nullptr) {
        return error_set(error, "out of memory");
    }
    if (psxgpu_is_packed(file)) {
        return is_xz(file) ? decode_xz(file, unpacked, error) : decode_zstd(file, unpacked, error);
    }
    memcpy(unpacked->data, file.data, file.size);
    unpacked->size = file.size;
    return true;
}

bool psxgpu_unpack(ByteSpan file, Unpacked *unpacked, Error *error)
{
    *unpacked = (Unpacked){};
    if (try_size(file, declared_size(file), unpacked, error) &&
        (unpacked->size <= unpacked->capacity || try_size(file, unpacked->size, unpacked, error))) {
        return true;
    }
    psxgpu_free_unpacked(unpacked);
    return false;
}

void psxgpu_free_unpacked(Unpacked *unpacked)
{
    pages_free(unpacked->data, unpacked->capacity);
    *unpacked = (Unpacked){};
}
