/* Which bytes of VRAM a draw can reach, and which have been written so far. */
#ifndef GE_FOOTPRINT_H
#define GE_FOOTPRINT_H

#include "ge/state.h"

static inline bool ranges_overlap(VramRange a, VramRange b)
{
    return a.length > 0 && b.length > 0 &&
           (((b.start - a.start) & VRAM_OFFSET_MASK) < a.length ||
            ((a.start - b.start) & VRAM_OFFSET_MASK) < b.length);
}

static inline bool range_wraps(VramRange range)
{
    return range.start + range.length > VRAM_BYTES;
}

/* Where a pixel's group of four is stored, before any wrap or scrambling. */
static inline uint32_t group_offset(const Target *target, Buffer buffer, int32_t x, int32_t y)
{
    const int32_t pixels = (y - target->moved_up) * (int32_t)buffer.stride + (x & ~3) - target->moved_left;
    return buffer.offset + (uint32_t)pixels * buffer.pixel_bytes;
}

/* From the first pixel of an area to its last, in whole groups of four. */
VramRange buffer_range(const Target *target, Buffer buffer, PixelRectangle area);

/* Grown to whole blocks, out of which the scrambling moves nothing. */
VramRange scrambled_range(VramRange range, Scramble scramble);

VramRange level_range(const TextureLevel *level);

/* Whether drawing in an area can write to a range, as colour or as depth. */
bool area_can_write(const Target *target, PixelRectangle area, VramRange range);

/* Whether an area runs past the end of VRAM, in a buffer that the draw uses. */
bool buffers_wrap(const Target *target, PixelRectangle area);

/* Whether two pixels of an area have the same colour address, or the same depth address. */
bool rows_share_memory(const Target *target, PixelRectangle area);

/* Whether an area's colour and depth may have bytes in common. */
bool buffers_may_overlap(const Target *target, PixelRectangle area);

/* The same with the depth's scrambling followed through, which takes a step for each 16 pixels. */
bool buffers_overlap(const Target *target, PixelRectangle area);

/* Whether any depth of an area is stored in a range. */
bool depth_lies_in(const Target *target, PixelRectangle area, VramRange range);

enum {
    MAP_BLOCK_BYTES = 1024,
    MAP_BLOCKS = VRAM_BYTES / MAP_BLOCK_BYTES,
};

typedef struct {
    uint8_t by_ge[MAP_BLOCKS];
    uint8_t by_anyone[MAP_BLOCKS + sizeof(uint32_t)]; /* a word may be read at the last */

    /* The rows of the current target that are marked already, so that most primitives need not mark. */
    int32_t marked_top;
    int32_t marked_end;
} WrittenMap;

void mark_written(WrittenMap *map, VramRange range, bool by_ge);
void mark_rows_drawn(WrittenMap *map, const Target *target, int32_t top, int32_t bottom);
bool any_written_by_ge(const WrittenMap *map, VramRange range);

/* How far into a range the first unwritten block lies, or the range's length. */
uint32_t first_unwritten(const WrittenMap *map, VramRange range);

#endif
