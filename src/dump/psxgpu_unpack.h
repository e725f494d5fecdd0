/* Whole files in zstd or xz. */
#ifndef DUMP_PSXGPU_UNPACK_H
#define DUMP_PSXGPU_UNPACK_H

#include "base/bytes.h"
#include "base/error.h"

typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} Unpacked;

bool psxgpu_is_packed(ByteSpan file);

/* A file that is not packed is copied. One that holds more than the limit of 1 GiB is refused without
 * taking that memory, whether or not it declares its size. On failure there is nothing to free. */
bool psxgpu_unpack(ByteSpan file, Unpacked *unpacked, Error *error);

/* Leaves its argument zeroed, and accepts a zeroed one. */
void psxgpu_free_unpacked(Unpacked *unpacked);

#endif
