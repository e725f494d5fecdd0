#include "ps1/texture_cache.h"

#include "base/numbers.h"

#include <string.h>

static int32_t columns_of(const Ps1TexturePage *page)
{
    return PS1_PAGE_TEXELS >> ps1_packing_shift(page->depth);
}

void ps1_texture_cache_empty(Ps1TextureCache *cache)
{
    cache->columns = columns_of(&cache->page);
    cache->may_be_stale = false;
    cache->has_slots = false;
    cache->note_count = 0;
}

void ps1_texture_cache_select(Ps1TextureCache *cache, const Ps1TexturePage *page)
{
    const bool changes_shape = (page->depth == PS1_TEXELS_4_BIT) != (cache->page.depth == PS1_TEXELS_4_BIT);
    const bool moves = page->x != cache->page.x || page->y != cache->page.y;
    cache->page = *page;
    if (changes_shape || moves) {
        ps1_texture_cache_empty(cache);
    } else {
        cache->columns = max_i32(cache->columns, columns_of(page));
    }
}

/* The slots tile the page: 4 lines by 64 rows of 4-bit texels, and otherwise 8 by 32. */
static uint32_t slot_of(const Ps1TextureCache *cache, uint32_t line)
{
    const uint32_t across = cache->page.depth == PS1_TEXELS_4_BIT ? 4 : 8;
    return (line / PS1_LINES_IN_ROW * across + (line & (across - 1))) % PS1_CACHE_SLOTS;
}

static void fill_slot(Ps1TextureCache *cache, const uint16_t *vram, uint32_t slot, uint16_t line)
{
    const int32_t x = cache->page.x + line % PS1_LINES_IN_ROW * PS1_LINE_HALFWORDS;
    const int32_t y = cache->page.y + line / PS1_LINES_IN_ROW;
    cache->lines[slot] = line;
    memcpy(cache->halfwords[slot], &vram[ps1_vram_index(x, y)], sizeof cache->halfwords[slot]);
}

/* The page is as it was when the notes were made, so each slot just takes the last line that fell in it. */
static void apply_notes(Ps1TextureCache *cache, const uint16_t *vram)
{
    if (!cache->has_slots) {
        memset(cache->lines, 0xFF, sizeof cache->lines);
        cache->has_slots = true;
    }
    for (uint32_t note = 0; note < cache->note_count; note++) {
        const uint16_t line = cache->notes[note];
        if (line != PS1_NO_LINE) {
            cache->lines[slot_of(cache, line)] = line;
        }
    }
    cache->note_count = 0;
    for (uint32_t slot = 0; slot < PS1_CACHE_SLOTS; slot++) {
        if (cache->lines[slot] != PS1_NO_LINE) {
            fill_slot(cache, vram, slot, cache->lines[slot]);
        }
    }
}

uint16_t *ps1_texture_cache_notes(Ps1TextureCache *cache, const uint16_t *vram, uint32_t count)
{
    if (cache->note_count + count > PS1_MAX_NOTES) {
        apply_notes(cache, vram);
    }
    uint16_t *const room = &cache->notes[cache->note_count];
    cache->note_count += count;
    return room;
}

void ps1_texture_cache_before_write(Ps1TextureCache *cache, const uint16_t *vram)
{
    if (!cache->may_be_stale) {
        apply_notes(cache, vram);
        cache->may_be_stale = true;
    }
}

uint16_t ps1_texture_cache_fetch(Ps1TextureCache *cache, const uint16_t *vram, int32_t column, int32_t row)
{
    const uint16_t line = (uint16_t)(row * PS1_LINES_IN_ROW + column / PS1_LINE_HALFWORDS);
    const uint32_t slot = slot_of(cache, line);
    if (cache->lines[slot] != line) {
        fill_slot(cache, vram, slot, line);
    }
    return cache->halfwords[slot][column % PS1_LINE_HALFWORDS];
}
