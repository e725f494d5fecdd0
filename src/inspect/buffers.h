/* The buffers that draws have gone to. */
#ifndef INSPECT_BUFFERS_H
#define INSPECT_BUFFERS_H

#include "base/description.h"

enum {
    MAX_BUFFERS = 256, /* a game has a dozen or so */
};

typedef struct {
    BufferDescription description; /* as large as any of its draws took it to be */
    uint32_t draws;
    uint32_t first_draw;
    uint32_t last_draw;
} UsedBuffer;

/* A zeroed list is empty. */
typedef struct {
    UsedBuffer items[MAX_BUFFERS];
    size_t count;
    bool has_more;
} UsedBuffers;

/* Ignores a buffer that the draw does not have. */
void buffers_note(UsedBuffers *buffers, const BufferDescription *buffer, uint32_t draw);

/* Of those whose rows hold this byte of VRAM, the one drawn to last; or nullptr. */
const UsedBuffer *buffers_find(const UsedBuffers *buffers, uint32_t offset);

#endif
