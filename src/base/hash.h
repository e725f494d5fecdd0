/* Telling runs of bytes apart. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <lzma.h>

/* Goes on from an earlier hash, or from 0. */
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    return lzma_crc64(bytes, size, hash);
}

#endif
