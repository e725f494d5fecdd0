/* The palette (CLUT) cache. Palette colours come only from this copy, and writing to VRAM does not
 * refresh it: a primitive that draws over its own palette keeps the old colours. */
#ifndef PS1_PALETTE_CACHE_H
#define PS1_PALETTE_CACHE_H

#include "base/observer.h"
#include "ps1/settings.h"

enum {
    PS1_SMALL_PALETTE = 16,
    PS1_LARGE_PALETTE = 256,
};

typedef struct {
    alignas(64) uint32_t colours[PS1_LARGE_PALETTE]; /* halfwords, widened for vector look-ups */
    int32_t x;                                       /* where they came from */
    int32_t y;
    int32_t count; /* 0 when it is empty */
} Ps1PaletteCache;

/* Loads the palette that a draw's attribute names, unless enough of it is there. `observer` may be nullptr.
 */
void ps1_palette_cache_load(Ps1PaletteCache *cache, const uint16_t *vram, uint32_t attribute,
                            Ps1TexelDepth depth, const Observer *observer);

static inline void ps1_palette_cache_empty(Ps1PaletteCache *cache)
{
    cache->count = 0;
}

#endif
