/* Bytes that came into VRAM from outside it, and that the saved dump has yet to copy there.
 *
 * A dump's own VRAM textures are copied or not according to what has been drawn, so with draws left
 * out they would bring stale bytes. The writes that really happened are saved instead. Each waits until
 * something could touch it, and so one that nothing does is left out. */
#ifndef INSPECT_SAVE_UPLOADS_H
#define INSPECT_SAVE_UPLOADS_H

#include "inspect/save_stream.h"
#include "replay/psp/bitmap.h"

enum {
    UPLOAD_BLOCK_BYTES = 1024,
};

/* A zeroed one has none. */
typedef struct {
    uint64_t bytes[VRAM_BYTES / WORD_BITS];
    uint64_t blocks[VRAM_BYTES / UPLOAD_BLOCK_BYTES / WORD_BITS]; /* those with any such byte */
} Uploads;

#define ALL_OF_VRAM ((VramRange){0, VRAM_BYTES})

/* The range does not wrap. */
void uploads_add(Uploads *uploads, VramRange range);

/* Writes those in the range, and perhaps some beside it, from what `vram` holds now. */
void uploads_write(Uploads *uploads, VramRange range, const uint8_t *vram, SaveStream *stream);

#endif
