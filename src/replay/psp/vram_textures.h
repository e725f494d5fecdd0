/* Which VRAM texture records bring their bytes into VRAM. The recorded bytes may be stale, so not all
 * do. docs/hardware/dump-format.md, section 6. */
#ifndef REPLAY_PSP_VRAM_TEXTURES_H
#define REPLAY_PSP_VRAM_TEXTURES_H

#include "dump/ppdmp.h"
#include "ge/memory.h"
#include "replay/psp/drawn_areas.h"
#include "replay/psp/pace.h"

enum {
    VRAM_BLOCK_BYTES = 256,
    VRAM_BLOCKS = VRAM_BYTES / VRAM_BLOCK_BYTES,
};

typedef struct {
    uint32_t address;
    uint32_t buffer_width;
    bool is_target;
    bool is_unchanged;
    ByteSpan bytes;
    OffsetRange range; /* of the bytes, up to the end of VRAM */
} VramTexture;

typedef struct {
    uint64_t *needed;       /* a bit for each record: a target whose bytes a later record counts on */
    uint32_t end_of_copies; /* no record from this one on copies anything */
} CopyPlan;

VramTexture vram_texture(const Ppdmp *dump, const Record *record);

/* False when memory or time runs out; there is then nothing to free. */
bool copy_plan_make(CopyPlan *plan, const Ppdmp *dump, Pace *pace);
void copy_plan_free(CopyPlan *plan);

/* `index` is the texture's record. */
bool copy_plan_copies(const CopyPlan *plan, uint32_t index, const VramTexture *texture);

static inline uint32_t first_block(OffsetRange range)
{
    return range.start / VRAM_BLOCK_BYTES;
}

static inline uint32_t end_block(OffsetRange range)
{
    return (range.end + VRAM_BLOCK_BYTES - 1) / VRAM_BLOCK_BYTES;
}

static inline bool is_in_vram(uint32_t address)
{
    return memory_area(address) == AREA_VRAM;
}

/* The bytes from an address in VRAM to the end of the last view. */
static inline uint32_t bytes_left_in_views(uint32_t address)
{
    return ALL_VIEWS_BYTES - address % ALL_VIEWS_BYTES;
}

#endif
