/* A file that holds PSP main RAM, from its first byte on. */
#ifndef REPLAY_PSP_RAM_IMAGE_H
#define REPLAY_PSP_RAM_IMAGE_H

#include "base/bytes.h"
#include "base/error.h"

typedef struct {
    uint8_t *bytes; /* RAM_BYTES of them */
    size_t size;    /* the rest are zero */
    uint32_t list_address;
} RamImage;

/* A short file is followed by zeros. One from a 64 MB PSP is accepted if its upper half, which a replay
 * does not have, is empty. On failure there is nothing to free. */
bool ram_image_load(ByteSpan file, uint32_t list_address, RamImage *image, Error *error);

/* `ram` is zeroed. */
void ram_image_copy(const RamImage *image, uint8_t *ram);

/* Accepts a zeroed image. */
void ram_image_free(RamImage *image);

#endif
