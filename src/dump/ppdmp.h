/* PSP frame dumps: a table of records, each pointing at its payload in one data block.
 * docs/hardware/dump-format.md, section 1. */
#ifndef DUMP_PPDMP_H
#define DUMP_PPDMP_H

#include "base/bytes.h"
#include "base/error.h"

#define PPDMP_MAGIC "PPSSPPGE"

enum {
    PPDMP_MAGIC_BYTES = 8,
    PPDMP_OLDEST_VERSION = 2,
    PPDMP_NEWEST_VERSION = 6,
    DISC_ID_BYTES = 9,
    DISC_ID_FIELD_BYTES = 12, /* with its padding */
    RECORD_BYTES = 9,
    RECORD_SIZE_AT = 1,
    RECORD_OFFSET_AT = 5,
    RECORD_TEXTURE_LEVELS = 8,
    STATE_WORDS = 512,
    VRAM_TEXTURE_HEADER_BYTES = 16,
};

/* The numbers in a payload are 32 bits each. */
typedef enum {
    RECORD_STATE = 0x00,           /* STATE_WORDS words */
    RECORD_COMMANDS = 0x01,        /* command words */
    RECORD_VERTICES = 0x02,        /* bytes */
    RECORD_INDICES = 0x03,         /* bytes */
    RECORD_PALETTE = 0x04,         /* bytes */
    RECORD_TRANSFER_SOURCE = 0x05, /* bytes */
    RECORD_FILL = 0x06,            /* address, value, byte count */
    RECORD_COPY_TARGET = 0x07,     /* address */
    RECORD_COPY_DATA = 0x08,       /* bytes */
    RECORD_DISPLAY = 0x09,         /* address, stride, format */
    RECORD_PALETTE_ADDRESS = 0x0A, /* address, flags */
    RECORD_TRANSLATION = 0x0B,     /* the setting */
    RECORD_TEXTURE = 0x10,         /* plus the mip level: bytes */
    RECORD_VRAM_TEXTURE = 0x18,    /* plus the mip level: address, buffer width, flags, 0, then bytes */
    RECORD_TYPE_END = 0x20,
} RecordType;

/* The flags of VRAM texture and palette address records. */
typedef enum {
    RECORDED_TARGET = 1 << 0,    /* the address was drawn to, so the recorded bytes may be stale */
    RECORDED_UNCHANGED = 1 << 1, /* earlier records already brought these bytes */
} RecordedFlag;

typedef struct {
    RecordType type;
    uint32_t level; /* of a texture record; `type` does not include it */
    uint32_t offset;
    ByteSpan payload;
} Record;

/* Every record has a known type, and a payload that is within the data block and has its fixed part. */
typedef struct {
    uint32_t version;
    char disc_id[DISC_ID_BYTES + 1]; /* printable ASCII; may be empty */
    uint32_t record_count;
    uint8_t *table; /* as in the file */
    uint8_t *data;
    uint32_t data_size;
    size_t mapped_size;
} Ppdmp;

bool ppdmp_recognises(ByteSpan file);

/* `padding` zeros follow the data block. On failure there is nothing to free. */
bool ppdmp_load(ByteSpan file, size_t padding, Ppdmp *dump, Error *error);

/* Accepts a zeroed dump. */
void ppdmp_free(Ppdmp *dump);

static inline Record ppdmp_record(const Ppdmp *dump, uint32_t index)
{
    const uint8_t *const entry = dump->table + (size_t)index * RECORD_BYTES;
    const uint32_t level = entry[0] >= RECORD_TEXTURE ? entry[0] % RECORD_TEXTURE_LEVELS : 0;
    const uint32_t offset = read_u32(entry + RECORD_OFFSET_AT);
    return (Record){(RecordType)(entry[0] - level),
                    level,
                    offset,
                    {dump->data + offset, read_u32(entry + RECORD_SIZE_AT)}};
}

/* One of the 32-bit numbers in a payload. */
static inline uint32_t record_word(const Record *record, uint32_t index)
{
    return read_u32(record->payload.data + (size_t)index * 4);
}

#endif
