#include "ps1/palette_cache.h"

static void report_load(const Ps1PaletteCache *cache, const Observer *observer)
{
    for (int32_t entry = 0; entry < cache->count;) {
        const int32_t run = ps1_before_wrap(cache->x + entry, cache->count - entry);
        const PaletteEvent event = {(uint32_t)entry * PS1_PIXEL_BYTES, (uint32_t)run * PS1_PIXEL_BYTES,
                                    ps1_vram_offset(cache->x + entry, cache->y)};
        observer->palette_loaded(observer->context, &event);
        entry += run;
    }
}

void ps1_palette_cache_load(Ps1PaletteCache *cache, const uint16_t *vram, uint32_t attribute,
                            Ps1TexelDepth depth, const Observer *observer)
{
    const int32_t x = PS1_SMALL_PALETTE * ps1_field(attribute, 0, 5);
    const int32_t y = ps1_field(attribute, 6, 14);
    const int32_t needed = depth == PS1_TEXELS_4_BIT ? PS1_SMALL_PALETTE : PS1_LARGE_PALETTE;
    if (depth == PS1_TEXELS_15_BIT || (cache->x == x && cache->y == y && cache->count >= needed)) {
        return;
    }
    cache->x = x;
    cache->y = y;
    cache->count = needed;

    /* A palette starts on a multiple of 16, so only whole blocks of 16 wrap at the edge of VRAM. */
    for (int32_t first = 0; first < needed; first += PS1_SMALL_PALETTE) {
        const uint16_t *const source = &vram[ps1_vram_index(x + first, y)];
        uint32_t *const target = &cache->colours[first];
        for (int32_t entry = 0; entry < PS1_SMALL_PALETTE; entry++) {
            target[entry] = source[entry];
        }
    }
    if (observer != nullptr && observer->palette_loaded != nullptr) {
        report_load(cache, observer);
    }
}
