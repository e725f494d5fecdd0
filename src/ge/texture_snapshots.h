/* Texturing from memory that is being drawn. The hardware reads texels through a cache; by default a
 * replay stands three rules in for it (docs/hardware/memory.md, section 6):
 *
 *  1. A primitive never sees its own writes. pixel/primitive.c samples all of it before drawing any.
 *  2. A small texture that overlaps the target is held, as a copy, until the next texture flush.
 *  3. A level in a scrambled view is read once for each draw. */
#ifndef GE_TEXTURE_SNAPSHOTS_H
#define GE_TEXTURE_SNAPSHOTS_H

#include "ge/ge.h"
#include "ge/state.h"

enum {
    /* A snapshot has VRAM's own layout, with only the levels' bytes filled in, and room to read a word at its
     * end. */
    SNAPSHOT_BYTES = VRAM_BYTES + 4096,
    SNAPSHOT_MEMORY_BYTES = 2 * SNAPSHOT_BYTES,
};

typedef struct {
    GeAddress address;
    uint32_t bytes;
    Scramble scramble;
} HeldLevel;

typedef struct {
    uint32_t held_count; /* 0 when no copy is held */
    HeldLevel held[MAX_LEVELS];
} Snapshots;

/* At the start of a textured draw: points each level in VRAM at what the draw is to sample. */
void choose_texture_memory(Ge *ge);

#endif
