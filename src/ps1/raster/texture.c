/* The texture unit: the nearest texel, with no filtering and no mipmaps. */
#include "base/vector_tables.h"
#include "ps1/raster/stages.h"

/* Gathers work on 32-bit lanes, so they take the even pixels and the odd ones in turn. */
INLINE VecI32 even_pixels(VecU16 pixels)
{
    return (VecI32)pixels & 0xFFFF;
}

INLINE VecI32 odd_pixels(VecU16 pixels)
{
    return (VecI32)((VecU32)pixels >> 16);
}

INLINE VecU16 join_pixels(VecI32 even, VecI32 odd)
{
    return (VecU16)(((VecU32)even & 0xFFFF) | (VecU32)odd << 16);
}

INLINE VecU16 through_window(VecU16 coordinate, Ps1Window window)
{
    return (coordinate & (uint16_t)~window.mask) | window.offset;
}

static void apply_window(Ps1Gpu *gpu)
{
    Ps1Batch *const batch = &gpu->batch;
    for (uint32_t pixel = 0; pixel < batch->pixel_count; pixel += SHORT_LANES) {
        uint16_t *const u = &batch->attributes[PS1_U][pixel];
        uint16_t *const v = &batch->attributes[PS1_V][pixel];
        store_pixels(u, through_window(load_pixels(u), gpu->settings.window_u));
        store_pixels(v, through_window(load_pixels(v), gpu->settings.window_v));
    }
}

/* A page that runs off the right edge of VRAM continues at the left of the same rows. */
static void read_vram(Ps1Gpu *gpu)
{
    Ps1Batch *const batch = &gpu->batch;
    const Ps1TexturePage page = gpu->settings.page;
    const uint8_t *const rows = (const uint8_t *)&gpu->vram[ps1_vram_index(0, page.y)];
    const uint32_t count = batch->pixel_count;
    VecI32 offsets[PS1_BATCH_ROOM / LANES];
    uint16_t *const notes = ps1_texture_cache_notes(&gpu->texture_cache, gpu->vram, count);

    for (uint32_t pixel = 0; pixel < count; pixel += SHORT_LANES) {
        const VecU16 column = load_pixels(&batch->attributes[PS1_U][pixel]) >> ps1_packing_shift(page.depth);
        const VecU16 row = load_pixels(&batch->attributes[PS1_V][pixel]);
        const VecU16 is_padding = (VecU16)(load_pixels(&batch->x[pixel]) == PS1_NO_PIXEL);
        const VecU16 lines = row * PS1_LINES_IN_ROW + column / PS1_LINE_HALFWORDS;
        store_pixels(&notes[pixel], lines | (is_padding & PS1_NO_LINE));

        /* Padding all reads one place, which spares the processor's own cache. */
        const VecU16 x = (column + (uint16_t)page.x) % PS1_VRAM_WIDTH * PS1_PIXEL_BYTES & ~is_padding;
        const VecU16 y = row & ~is_padding;
        offsets[pixel / LANES] = even_pixels(y) * PS1_ROW_BYTES + even_pixels(x);
        offsets[pixel / LANES + 1] = odd_pixels(y) * PS1_ROW_BYTES + odd_pixels(x);
    }
    for (uint32_t pixel = 0; pixel < count; pixel += SHORT_LANES) {
        const VecI32 *const pair = &offsets[pixel / LANES];
        store_pixels(&batch->texels[pixel],
                     join_pixels(gather_words(rows, &pair[0]), gather_words(rows, &pair[1])));
    }
}

/* Every pixel goes to the cache, even one that turns out transparent or masked. */
static void read_stale_cache(Ps1Gpu *gpu)
{
    Ps1Batch *const batch = &gpu->batch;
    const int32_t packing_shift = ps1_packing_shift(gpu->settings.page.depth);
    for (const Ps1Span *span = batch->spans; span < &batch->spans[batch->span_count]; span++) {
        for (int32_t pixel = span->first_pixel; pixel < span->first_pixel + span->width; pixel++) {
            batch->texels[pixel] = ps1_texture_cache_fetch(&gpu->texture_cache, gpu->vram,
                                                           batch->attributes[PS1_U][pixel] >> packing_shift,
                                                           batch->attributes[PS1_V][pixel]);
        }
    }
}

/* The upper `bits` of a field twice as wide where that bit of u is set, and otherwise the lower. */
INLINE VecU16 pick_half(VecU16 field, int32_t bits, VecU16 u, uint16_t bit_of_u)
{
    const VecI16 half = select_i16((u & bit_of_u) == 0, (VecI16)field, (VecI16)(field >> bits));
    return (VecU16)half & (uint16_t)((1 << bits) - 1);
}

/* A halfword holds two or four palette indices, the leftmost in its lowest bits. */
INLINE void apply_palette(Ps1Gpu *gpu, uint32_t entries)
{
    Ps1Batch *const batch = &gpu->batch;
    const uint32_t *const palette = gpu->palette_cache.colours;
    const uint32_t count = batch->pixel_count;
    for (uint32_t pixel = 0; pixel < count; pixel += SHORT_LANES) {
        const VecU16 u = load_pixels(&batch->attributes[PS1_U][pixel]);
        const VecU16 halfwords = load_pixels(&batch->texels[pixel]);
        const VecU16 indices = entries == PS1_SMALL_PALETTE
                                   ? pick_half(pick_half(halfwords, 8, u, 2), 4, u, 1)
                                   : pick_half(halfwords, 8, u, 1);
        store_pixels(&batch->texels[pixel], join_pixels(lookup_words(palette, entries, even_pixels(indices)),
                                                        lookup_words(palette, entries, odd_pixels(indices))));
    }
}

void ps1_fetch_texels(Ps1Gpu *gpu)
{
    const Ps1Settings *const settings = &gpu->settings;
    if ((settings->window_u.mask | settings->window_v.mask) != 0) {
        apply_window(gpu);
    }
    if (gpu->texture_cache.may_be_stale) {
        read_stale_cache(gpu);
    } else {
        read_vram(gpu);
    }
    if (settings->page.depth == PS1_TEXELS_4_BIT) {
        apply_palette(gpu, PS1_SMALL_PALETTE);
    } else if (settings->page.depth == PS1_TEXELS_8_BIT) {
        apply_palette(gpu, PS1_LARGE_PALETTE);
    }
}
