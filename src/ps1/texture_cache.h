/* The texture cache: 256 slots of four halfwords from the current page. Drawing and fills do not
 * refresh it, so a texel that they change can go on being seen as it was.
 *
 * Until something does write to the page, the cache cannot differ from VRAM. So the rasteriser reads
 * VRAM directly and only notes what it fetched. The notes reach the slots when a write is about to
 * land in the page, and most never do, because changing the page empties the cache. */
#ifndef PS1_TEXTURE_CACHE_H
#define PS1_TEXTURE_CACHE_H

#include "ps1/settings.h"

/* A line is four halfwords of the page, numbered as row * PS1_LINES_IN_ROW + column / 4. */
enum {
    PS1_CACHE_SLOTS = 256,
    PS1_LINE_HALFWORDS = 4,
    PS1_LINES_IN_ROW = PS1_PAGE_TEXELS / PS1_LINE_HALFWORDS,
    PS1_NO_LINE = 0xFFFF,
    PS1_MAX_NOTES = 1 << 17,
};

typedef struct {
    Ps1TexturePage page;
    int32_t columns;   /* of the page at its widest since the cache was emptied */
    bool may_be_stale; /* if so, texels must come through ps1_texture_cache_fetch */
    bool has_slots;    /* if not, `lines` means nothing and every slot is empty */
    uint32_t note_count;
    uint16_t lines[PS1_CACHE_SLOTS];
    uint16_t halfwords[PS1_CACHE_SLOTS][PS1_LINE_HALFWORDS];
    uint16_t notes[PS1_MAX_NOTES];
} Ps1TextureCache;

void ps1_texture_cache_empty(Ps1TextureCache *cache);

/* Empties the cache if the page has moved, or has changed to or from 4-bit texels. */
void ps1_texture_cache_select(Ps1TextureCache *cache, const Ps1TexturePage *page);

/* Room to note `count` lines in the order fetched. Those given as PS1_NO_LINE do not count. */
uint16_t *ps1_texture_cache_notes(Ps1TextureCache *cache, const uint16_t *vram, uint32_t count);

/* Must come before drawing or filling within the cache's reach. */
void ps1_texture_cache_before_write(Ps1TextureCache *cache, const uint16_t *vram);

/* A halfword of the page, for a cache that may be stale. */
uint16_t ps1_texture_cache_fetch(Ps1TextureCache *cache, const uint16_t *vram, int32_t column, int32_t row);

static inline bool ps1_texture_cache_is_empty(const Ps1TextureCache *cache)
{
    return !cache->has_slots && cache->note_count == 0;
}

/* The part of VRAM that the slots can hold. */
static inline Ps1Rectangle ps1_texture_cache_reach(const Ps1TextureCache *cache)
{
    return (Ps1Rectangle){cache->page.x, cache->page.y, cache->columns, PS1_PAGE_TEXELS};
}

#endif
