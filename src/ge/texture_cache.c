#include "ge/texture_cache.h"

#include "base/numbers.h"

#include <stddef.h>

enum {
    /* In fragments, counted from the first one after the group. */
    NEAREST_DELAY = 1,
    BILINEAR_DELAY = 4,

    /* While every lookup hits, fetching runs this many groups ahead of writing. */
    RUN_AHEAD_GROUPS = 12,
};

void cache_flush(TextureCache *cache)
{
    for (uint32_t set = 0; set < CACHE_SETS; set++) {
        memset(cache->sets[set].last_used, 0, sizeof cache->sets[set].last_used);
    }
}

/* The 16 sets tile a block of lines, whose shape depends on the texel size. */
static uint32_t log2_of_block_columns(uint32_t texel_bits)
{
    switch (texel_bits) {
    case 4:
        return 1;
    case 32:
        return 3;
    default:
        return 2;
    }
}

static uint32_t set_of(LineName name, uint32_t texel_bits)
{
    const uint32_t columns_log2 = log2_of_block_columns(texel_bits);
    return ((line_column(name) & ((1U << columns_log2) - 1)) | line_band(name) << columns_log2) % CACHE_SETS;
}

CacheLine *cache_look_up(TextureCache *cache, LineName name, uint32_t texel_bits, bool *missed)
{
    CacheSet *const set = &cache->sets[set_of(name, texel_bits)];
    uint32_t way = 0;
    while (way < CACHE_WAYS && (set->tags[way] != name || set->last_used[way] == 0)) {
        way++;
    }
    *missed = way == CACHE_WAYS;
    if (*missed) {
        way = 0;
        for (uint32_t other = 1; other < CACHE_WAYS; other++) {
            way = set->last_used[other] < set->last_used[way] ? other : way;
        }
        set->tags[way] = name;
        cache->pending.row_missed = true;
    }
    set->last_used[way] = ++cache->lookups;
    return &set->lines[way];
}

void cache_end_primitive(TextureCache *cache)
{
    cache->pending.group_count = 0;
    cache->pending.fragment_count = 0;
    cache->pending.just_ended = nullptr;
}

static WriteGroup *group_at(PendingWrites *pending, uint32_t number)
{
    return &pending->groups[number % REMEMBERED_GROUPS];
}

static void end_group(PendingWrites *pending, uint32_t fragment, bool ends_row, uint32_t pixel_bytes)
{
    if (ends_row && !pending->row_missed) {
        const uint32_t late = min_u32(pending->group_count - pending->first_group_of_row, RUN_AHEAD_GROUPS);
        for (uint32_t number = pending->group_count - late; number < pending->group_count; number++) {
            group_at(pending, number)->lands_at = fragment + LINE_ROW_BYTES / pixel_bytes;
        }
    } else {
        pending->just_ended = group_at(pending, pending->group_count - 1);
        pending->just_ended->lands_at = fragment + NEAREST_DELAY;
    }
}

void cache_begin_fragment(TextureCache *cache, const uint8_t *vram, uint32_t colour_offset, int32_t row,
                          uint32_t pixel_bytes)
{
    PendingWrites *const pending = &cache->pending;
    const uint32_t fragment = pending->fragment_count++;
    const uint32_t offset = colour_offset & ~(LINE_ROW_BYTES - 1U);
    const bool starts_row = fragment == 0 || row != pending->row;
    pending->just_ended = nullptr;
    if (!starts_row && offset == group_at(pending, pending->group_count - 1)->offset) {
        return;
    }
    if (fragment > 0) {
        end_group(pending, fragment, starts_row, pixel_bytes);
    }
    if (starts_row) {
        pending->row = row;
        pending->row_missed = false;
        pending->first_group_of_row = pending->group_count;
    }
    WriteGroup *const group = group_at(pending, pending->group_count++);
    group->offset = offset;
    group->lands_at = UINT32_MAX;
    memcpy(group->old_bytes, vram + offset, LINE_ROW_BYTES);
}

void cache_note_bilinear(TextureCache *cache)
{
    if (cache->pending.just_ended != nullptr) {
        cache->pending.just_ended->lands_at = cache->pending.fragment_count - 1 + BILINEAR_DELAY;
    }
}

const uint8_t *cache_visible_bytes(const TextureCache *cache, const uint8_t *vram, uint32_t offset)
{
    const PendingWrites *const pending = &cache->pending;
    const uint32_t oldest = pending->group_count - min_u32(pending->group_count, REMEMBERED_GROUPS);
    for (uint32_t number = oldest; number < pending->group_count; number++) {
        const WriteGroup *const group = &pending->groups[number % REMEMBERED_GROUPS];
        if (group->offset == offset && group->lands_at >= pending->fragment_count) {
            return group->old_bytes;
        }
    }
    return vram + offset;
}
