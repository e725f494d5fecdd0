#include "dump/ppdmp_writer.h"

#include "dump/limits.h"

#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>

enum {
    PAYLOAD_ALIGNMENT = 16,
    FIRST_CAPACITY = 256,
    COMPRESSION_LEVEL = 6,
    VERSION_AT = PPDMP_MAGIC_BYTES,
    DISC_ID_AT = VERSION_AT + 4,
    RECORD_COUNT_AT = DISC_ID_AT + DISC_ID_FIELD_BYTES,
    DATA_SIZE_AT = RECORD_COUNT_AT + 4,
    BLOCKS_AT = DATA_SIZE_AT + 4,
};

/* A size of 0 marks a free slot. */
struct StoredPayload {
    uint32_t hash;
    uint32_t offset;
    uint32_t size;
};

static bool append(GrowingBytes *bytes, const void *added, size_t size)
{
    if (size > MAX_UNPACKED_BYTES - bytes->size) {
        return false;
    }
    if (bytes->data == nullptr || bytes->size + size > bytes->capacity) {
        const size_t capacity = FIRST_CAPACITY + (bytes->size + size) / 2 * 3;
        uint8_t *const data = realloc(bytes->data, capacity);
        if (data == nullptr) {
            return false;
        }
        bytes->data = data;
        bytes->capacity = capacity;
    }
    memcpy(bytes->data + bytes->size, added, size);
    bytes->size += size;
    return true;
}

/* The slot that holds these bytes, or else the free one where they belong. */
static StoredPayload *find_slot(const PpdmpWriter *writer, uint32_t hash, ByteSpan bytes)
{
    for (size_t place = hash;; place++) {
        StoredPayload *const slot = &writer->stored[place & (writer->stored_capacity - 1)];
        if (slot->size == 0 || (slot->hash == hash && slot->size == bytes.size &&
                                memcmp(writer->data.data + slot->offset, bytes.data, bytes.size) == 0)) {
            return slot;
        }
    }
}

static bool make_room_for_payload(PpdmpWriter *writer)
{
    if (2 * writer->stored_count < writer->stored_capacity) {
        return true;
    }
    StoredPayload *const old = writer->stored;
    const size_t old_capacity = writer->stored_capacity;
    const size_t capacity = old_capacity == 0 ? FIRST_CAPACITY : 2 * old_capacity;
    StoredPayload *const slots = calloc(capacity, sizeof *slots);
    if (slots == nullptr) {
        return false;
    }
    writer->stored = slots;
    writer->stored_capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i].size != 0) {
            *find_slot(writer, old[i].hash, (ByteSpan){writer->data.data + old[i].offset, old[i].size}) =
                old[i];
        }
    }
    free(old);
    return true;
}

static bool store_payload(PpdmpWriter *writer, ByteSpan bytes, uint32_t *offset)
{
    static const uint8_t zeros[PAYLOAD_ALIGNMENT];
    if (bytes.size == 0) {
        return true;
    }
    if (bytes.size > MAX_UNPACKED_BYTES || !make_room_for_payload(writer)) {
        return false;
    }
    const uint32_t hash = (uint32_t)crc32(0, bytes.data, (uInt)bytes.size);
    StoredPayload *const slot = find_slot(writer, hash, bytes);
    if (slot->size == 0) {
        const size_t gap = -writer->data.size % PAYLOAD_ALIGNMENT;
        if (!append(&writer->data, zeros, gap) || !append(&writer->data, bytes.data, bytes.size)) {
            return false;
        }
        *slot = (StoredPayload){hash, (uint32_t)(writer->data.size - bytes.size), (uint32_t)bytes.size};
        writer->stored_count++;
    }
    *offset = slot->offset;
    return true;
}

uint32_t ppdmp_writer_add_with_context(PpdmpWriter *writer, uint32_t type, const void *payload, size_t size,
                                       size_t context_size)
{
    uint32_t offset = 0;
    const bool stored = store_payload(writer, (ByteSpan){payload, size + context_size}, &offset);
    uint8_t entry[RECORD_BYTES] = {(uint8_t)type};
    write_u32(entry + RECORD_SIZE_AT, (uint32_t)size);
    write_u32(entry + RECORD_OFFSET_AT, offset);
    if (!stored || !append(&writer->table, entry, sizeof entry)) {
        writer->too_large = true;
    }
    return offset;
}

uint32_t ppdmp_writer_add(PpdmpWriter *writer, uint32_t type, const void *payload, size_t size)
{
    return ppdmp_writer_add_with_context(writer, type, payload, size, 0);
}

static size_t block_bound(const GrowingBytes *block)
{
    return 4 + ZSTD_compressBound(block->size);
}

static bool append_block(ByteBuffer *file, const GrowingBytes *block)
{
    uint8_t *const start = file->data + file->size;
    const size_t size =
        ZSTD_compress(start + 4, block_bound(block) - 4, block->data, block->size, COMPRESSION_LEVEL);
    if (ZSTD_isError(size)) {
        return false;
    }
    write_u32(start, (uint32_t)size);
    file->size += 4 + size;
    return true;
}

bool ppdmp_writer_encode(const PpdmpWriter *writer, ByteBuffer *file, Error *error)
{
    *file = (ByteBuffer){};
    if (writer->too_large || writer->table.size + writer->data.size > MAX_UNPACKED_BYTES) {
        return error_set(error, "the dump does not fit in memory, or in the limit of 1 GiB");
    }
    ByteBuffer made = {calloc(BLOCKS_AT + block_bound(&writer->table) + block_bound(&writer->data), 1),
                       BLOCKS_AT};
    if (made.data == nullptr || !append_block(&made, &writer->table) || !append_block(&made, &writer->data)) {
        free(made.data);
        return error_set(error, "not enough memory to compress the dump");
    }
    static const char magic[] = PPDMP_MAGIC;
    memcpy(made.data, magic, PPDMP_MAGIC_BYTES);
    write_u32(made.data + VERSION_AT, PPDMP_NEWEST_VERSION);
    memcpy(made.data + DISC_ID_AT, writer->disc_id, strnlen(writer->disc_id, DISC_ID_BYTES));
    write_u32(made.data + RECORD_COUNT_AT, (uint32_t)(writer->table.size / RECORD_BYTES));
    write_u32(made.data + DATA_SIZE_AT, (uint32_t)writer->data.size);
    *file = made;
    return true;
}

void ppdmp_writer_free(PpdmpWriter *writer)
{
    free(writer->table.data);
    free(writer->data.data);
    free(writer->stored);
    *writer = (PpdmpWriter){};
}
