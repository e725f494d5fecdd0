/* Runs of bytes, and the little-endian numbers in them. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "like both consoles, the host is little-endian");

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Bytes that someone else owns. */
typedef struct {
    const uint8_t *data;
    size_t size;
} ByteSpan;

/* Bytes from malloc, which the holder frees. */
typedef struct {
    uint8_t *data;
    size_t size;
} ByteBuffer;

static inline uint16_t read_u16(const uint8_t *bytes)
{
    uint16_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline uint32_t read_u32(const uint8_t *bytes)
{
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline void write_u16(uint8_t *bytes, uint16_t value)
{
    memcpy(bytes, &value, sizeof value);
}

static inline void write_u32(uint8_t *bytes, uint32_t value)
{
    memcpy(bytes, &value, sizeof value);
}

#endif
