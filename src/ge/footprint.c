#include "ge/footprint.h"

#include "base/numbers.h"

VramRange buffer_range(const Target *target, Buffer buffer, PixelRectangle area)
{
    if (is_empty(area)) {
        return (VramRange){0, 0};
    }
    const uint32_t start = group_offset(target, buffer, area.left, area.top);
    const uint32_t end = group_offset(target, buffer, area.right + 4, area.bottom);
    return (VramRange){start, end - start};
}

VramRange scrambled_range(VramRange range, Scramble scramble)
{
    if (range.length == 0 || scramble.flipped_bits == 0) {
        return range;
    }
    const uint32_t block = 1U << (32 - __builtin_clz(scramble.flipped_bits));
    const uint32_t start = range.start & ~(block - 1);
    return (VramRange){start, round_up(range.start + range.length, block) - start};
}

VramRange level_range(const TextureLevel *level)
{
    return scrambled_range((VramRange){level->start, level->in_vram ? level->reach : 0}, level->scramble);
}

static VramRange depth_range(const Target *target, PixelRectangle area)
{
    return scrambled_range(buffer_range(target, target->depth, area), target->depth_scramble);
}

bool area_can_write(const Target *target, PixelRectangle area, VramRange range)
{
    return ranges_overlap(buffer_range(target, target->colour, area), range) ||
           (target->writes_depth && ranges_overlap(depth_range(target, area), range));
}

static bool buffer_rows_share_memory(const Target *target, Buffer buffer, PixelRectangle area)
{
    const int32_t width = (area.right | 3) + 1 - (area.left & ~3);
    return area.bottom > area.top &&
           (width > (int32_t)buffer.stride || buffer_range(target, buffer, area).length > VRAM_BYTES);
}

bool buffers_wrap(const Target *target, PixelRectangle area)
{
    return range_wraps(buffer_range(target, target->colour, area)) ||
           (uses_depth(target) && range_wraps(buffer_range(target, target->depth, area)));
}

bool rows_share_memory(const Target *target, PixelRectangle area)
{
    return buffer_rows_share_memory(target, target->colour, area) ||
           (target->writes_depth && buffer_rows_share_memory(target, target->depth, area));
}

bool buffers_may_overlap(const Target *target, PixelRectangle area)
{
    return uses_depth(target) &&
           ranges_overlap(buffer_range(target, target->colour, area), depth_range(target, area));
}

bool depth_lies_in(const Target *target, PixelRectangle area, VramRange range)
{
    for (int32_t y = area.top; y <= area.bottom; y++) {
        const VramRange row =
            buffer_range(target, target->depth, (PixelRectangle){area.left, y, area.right, y});
        for (uint32_t run = row.start & ~(SCRAMBLE_RUN_BYTES - 1U); run < row.start + row.length;
             run += SCRAMBLE_RUN_BYTES) {
            if (ranges_overlap((VramRange){SCRAMBLED(run, target->depth_scramble), SCRAMBLE_RUN_BYTES},
                               range)) {
                return true;
            }
        }
    }
    return false;
}

bool buffers_overlap(const Target *target, PixelRectangle area)
{
    return buffers_may_overlap(target, area) &&
           depth_lies_in(target, area, buffer_range(target, target->colour, area));
}

/* A range as blocks of the map: some from `first` on, and any more from block 0. */
typedef struct {
    uint32_t first;
    uint32_t count;
    uint32_t wrapped_count;
} Blocks;

static Blocks blocks_of(VramRange range)
{
    const uint32_t first = (range.start & VRAM_OFFSET_MASK) / MAP_BLOCK_BYTES;
    const uint32_t bytes =
        range.length == 0 ? 0 : range.start % MAP_BLOCK_BYTES + min_u32(range.length, VRAM_BYTES);
    const uint32_t all = min_u32(round_up(bytes, MAP_BLOCK_BYTES) / MAP_BLOCK_BYTES, MAP_BLOCKS);
    const uint32_t count = min_u32(all, MAP_BLOCKS - first);
    return (Blocks){first, count, all - count};
}

static void set_blocks(uint8_t *map, Blocks blocks)
{
    memset(map + blocks.first, 1, blocks.count);
    memset(map, 1, blocks.wrapped_count);
}

void mark_written(WrittenMap *map, VramRange range, bool by_ge)
{
    set_blocks(map->by_anyone, blocks_of(range));
    if (by_ge) {
        set_blocks(map->by_ge, blocks_of(range));
    }
}

void mark_rows_drawn(WrittenMap *map, const Target *target, int32_t top, int32_t bottom)
{
    const bool any_marked = map->marked_end > map->marked_top;
    map->marked_top = any_marked ? min_i32(map->marked_top, top) : top;
    map->marked_end = max_i32(map->marked_end, bottom + 1);

    const PixelRectangle rows = {target->drawable.left, map->marked_top, target->drawable.right,
                                 map->marked_end - 1};
    mark_written(map, buffer_range(target, target->colour, rows), true);
    if (target->writes_depth) {
        mark_written(map, depth_range(target, rows), true);
    }
}

bool any_written_by_ge(const WrittenMap *map, VramRange range)
{
    const Blocks blocks = blocks_of(range);
    return memchr(map->by_ge + blocks.first, 1, blocks.count) != nullptr ||
           memchr(map->by_ge, 1, blocks.wrapped_count) != nullptr;
}

uint32_t first_unwritten(const WrittenMap *map, VramRange range)
{
    const Blocks blocks = blocks_of(range);
    const uint8_t *const unwritten = memchr(map->by_anyone + blocks.first, 0, blocks.count);
    if (unwritten == nullptr) {
        return range.length;
    }
    const uint32_t offset = (uint32_t)(unwritten - map->by_anyone) * MAP_BLOCK_BYTES;
    return max_u32(offset, range.start) - range.start;
}
