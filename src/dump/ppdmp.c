#include "dump/ppdmp.h"

#include "base/pages.h"
#include "dump/limits.h"

#include <snappy-c.h>
#include <stdlib.h>
#include <zstd.h>

#define TRY_AGAIN "; record or download it again"

enum {
    FIRST_VERSION_WITH_DISC_ID = 4,
    FIRST_VERSION_WITH_ZSTD = 5,

    /* Three bytes of Snappy give at most 64, and four bytes of Zstandard at most 128 KB. */
    MAX_SNAPPY_RATIO = 22,
    MAX_ZSTD_RATIO = 32 << 10,

    /* Clearing a huge page costs about as much as faulting in this many bytes of small ones. */
    HUGE_PAGE_WORTH_BYTES = 128 << 10,
};

/* One of the file's two compressed parts. */
typedef struct {
    const char *name;
    ByteSpan packed;
    uint64_t size;
    bool is_zstd;
} Block;

bool ppdmp_recognises(ByteSpan file)
{
    return file.size >= PPDMP_MAGIC_BYTES && memcmp(file.data, PPDMP_MAGIC, PPDMP_MAGIC_BYTES) == 0;
}

/* The next bytes of the file, or nullptr if it ends first. */
static const uint8_t *take(ByteSpan *rest, size_t size, const char *part, Error *error)
{
    if (size > rest->size) {
        error_set(error, "cut short: its %s needs %zu bytes but %zu remain" TRY_AGAIN, part, size,
                  rest->size);
        return nullptr;
    }
    const uint8_t *const taken = rest->data;
    *rest = (ByteSpan){taken + size, rest->size - size};
    return taken;
}

static bool read_header(ByteSpan *rest, Ppdmp *dump, Error *error)
{
    const uint8_t *const start = take(rest, PPDMP_MAGIC_BYTES + 4, "header", error);
    if (start == nullptr) {
        return false;
    }
    dump->version = read_u32(start + PPDMP_MAGIC_BYTES);
    if (dump->version < PPDMP_OLDEST_VERSION || dump->version > PPDMP_NEWEST_VERSION) {
        return error_set(
            error, "unsupported version: it is a version %u dump, and versions %d to %d can be read; %s",
            dump->version, PPDMP_OLDEST_VERSION, PPDMP_NEWEST_VERSION,
            dump->version < PPDMP_OLDEST_VERSION ? "record it again with a newer PPSSPP"
                                                 : "look for a newer gereplay");
    }
    const size_t id_bytes = dump->version >= FIRST_VERSION_WITH_DISC_ID ? DISC_ID_FIELD_BYTES : 0;
    const uint8_t *const fields = take(rest, id_bytes + 8, "header", error);
    if (fields == nullptr) {
        return false;
    }
    for (size_t i = 0; id_bytes > 0 && i < DISC_ID_BYTES && fields[i] != 0; i++) {
        dump->disc_id[i] = (char)(fields[i] >= ' ' && fields[i] <= '~' ? fields[i] : '?');
    }
    dump->record_count = read_u32(fields + id_bytes);
    dump->data_size = read_u32(fields + id_bytes + 4);
    return true;
}

static bool take_block(ByteSpan *rest, Block *block, Error *error)
{
    const uint8_t *const size = take(rest, 4, block->name, error);
    if (size == nullptr) {
        return false;
    }
    block->packed.size = read_u32(size);
    block->packed.data = take(rest, block->packed.size, block->name, error);
    return block->packed.data != nullptr;
}

static bool refuse_size(const Block *block, uint64_t actual, Error *error)
{
    return error_set(error, "damaged: its %s should unpack to %llu bytes but gives %llu" TRY_AGAIN,
                     block->name, (unsigned long long)block->size, (unsigned long long)actual);
}

/* Snappy always states the size that it unpacks to, and Zstandard usually does. */
static uint64_t stated_size(const Block *block)
{
    if (block->is_zstd) {
        const unsigned long long size = ZSTD_getFrameContentSize(block->packed.data, block->packed.size);
        return size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR ? block->size : size;
    }
    size_t size = 0;
    const snappy_status status =
        snappy_uncompressed_length((const char *)block->packed.data, block->packed.size, &size);
    return status == SNAPPY_OK ? size : block->size;
}

static bool check_block_size(const Block *block, Error *error)
{
    if (stated_size(block) != block->size) {
        return refuse_size(block, stated_size(block), error);
    }
    if (block->size > (uint64_t)block->packed.size * (block->is_zstd ? MAX_ZSTD_RATIO : MAX_SNAPPY_RATIO)) {
        return error_set(error,
                         "damaged: its %s should unpack to %llu bytes, which %zu cannot give" TRY_AGAIN,
                         block->name, (unsigned long long)block->size, block->packed.size);
    }
    return true;
}

static bool unpack_block(const Block *block, uint8_t *bytes, Error *error)
{
    size_t size = block->size;
    bool intact = false;
    if (block->is_zstd) {
        size = ZSTD_decompress(bytes, size, block->packed.data, block->packed.size);
        intact = !ZSTD_isError(size);
    } else {
        intact = snappy_uncompress((const char *)block->packed.data, block->packed.size, (char *)bytes,
                                   &size) == SNAPPY_OK;
    }
    if (!intact) {
        return error_set(error,
                         "damaged: the %zu bytes of its %s do not unpack to the %llu expected" TRY_AGAIN,
                         block->packed.size, block->name, (unsigned long long)block->size);
    }
    return size == block->size || refuse_size(block, size, error);
}

static bool is_known_type(RecordType type)
{
    return type <= RECORD_TRANSLATION || type == RECORD_TEXTURE || type == RECORD_VRAM_TEXTURE;
}

static bool check_records(const Ppdmp *dump, Error *error)
{
    static const uint32_t fixed_bytes[RECORD_TYPE_END] = {
        [RECORD_STATE] = 4 * STATE_WORDS,
        [RECORD_FILL] = 12,
        [RECORD_COPY_TARGET] = 4,
        [RECORD_DISPLAY] = 12,
        [RECORD_PALETTE_ADDRESS] = 8,
        [RECORD_TRANSLATION] = 4,
        [RECORD_VRAM_TEXTURE] = VRAM_TEXTURE_HEADER_BYTES,
    };
    for (uint32_t i = 0; i < dump->record_count; i++) {
        const uint8_t *const entry = dump->table + (size_t)i * RECORD_BYTES;
        const uint32_t size = read_u32(entry + RECORD_SIZE_AT);
        const uint64_t end = (uint64_t)read_u32(entry + RECORD_OFFSET_AT) + size;
        if (end > dump->data_size) {
            return error_set(error,
                             "damaged: record %u needs a data block of %llu bytes but it has %u" TRY_AGAIN, i,
                             (unsigned long long)end, dump->data_size);
        }
        const RecordType type = ppdmp_record(dump, i).type;
        if (!is_known_type(type)) {
            return error_set(
                error, "damaged, or from a newer recorder: record %u has the unknown type 0x%02X" TRY_AGAIN,
                i, entry[0]);
        }
        if (size < fixed_bytes[type]) {
            return error_set(error, "damaged: record %u, of type 0x%02X, needs %u bytes but has %u" TRY_AGAIN,
                             i, entry[0], fixed_bytes[type], size);
        }
    }
    return true;
}

static bool allocate_blocks(Ppdmp *dump, size_t padding, Error *error)
{
    dump->table = malloc((size_t)dump->record_count * RECORD_BYTES + 1);
    dump->mapped_size = dump->data_size + padding + 1;
    const size_t busy_size =
        dump->data_size > HUGE_PAGE_WORTH_BYTES ? dump->data_size - HUGE_PAGE_WORTH_BYTES : 0;
    dump->data = pages_allocate(dump->mapped_size, busy_size);
    return (dump->table != nullptr && dump->data != nullptr) ||
           error_set(error, "not enough memory for its %u records and %u bytes of data", dump->record_count,
                     dump->data_size);
}

bool ppdmp_load(ByteSpan file, size_t padding, Ppdmp *dump, Error *error)
{
    *dump = (Ppdmp){};
    if (!ppdmp_recognises(file) && file.size >= PPDMP_MAGIC_BYTES) {
        return error_set(error, "not a PSP frame dump: it does not start with " PPDMP_MAGIC);
    }
    if (!read_header(&file, dump, error)) {
        return false;
    }
    const bool is_zstd = dump->version >= FIRST_VERSION_WITH_ZSTD;
    Block table = {
        .name = "record table", .size = (uint64_t)dump->record_count * RECORD_BYTES, .is_zstd = is_zstd};
    Block data = {.name = "data block", .size = dump->data_size, .is_zstd = is_zstd};
    if (table.size + data.size > MAX_UNPACKED_BYTES) {
        return error_set(error,
                         "too large or damaged: it claims to unpack to %llu bytes, and the limit is 1 GiB",
                         (unsigned long long)table.size + data.size);
    }
    const bool loaded = take_block(&file, &table, error) && take_block(&file, &data, error) &&
                        check_block_size(&table, error) && check_block_size(&data, error) &&
                        allocate_blocks(dump, padding, error) && unpack_block(&table, dump->table, error) &&
                        check_records(dump, error) && unpack_block(&data, dump->data, error);
    if (!loaded) {
        ppdmp_free(dump);
    }
    return loaded;
}

void ppdmp_free(Ppdmp *dump)
{
    free(dump->table);
    pages_free(dump->data, dump->mapped_size);
    *dump = (Ppdmp){};
}
