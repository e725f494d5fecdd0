/* The texture unit: the nearest texel, with no filtering and no mipmaps. */
#include "ps1/raster/batch.h"

/* A page that runs off the right edge of VRAM continues at the left of the same rows. */
INLINE VecU16 read_vram(const Ps1Gpu *gpu, VecU16 column, VecU16 row)
{
    const VecU16 x = (column + (uint16_t)gpu->settings.page.x) % PS1_VRAM_WIDTH;
    const VecU16 y = row + (uint16_t)gpu->settings.page.y;
    const VecI32 even = ((VecI32)y & 0xFFFF) * PS1_ROW_BYTES + ((VecI32)x & 0xFFFF) * PS1_PIXEL_BYTES;
    const VecI32 odd = ((VecI32)y >> 16) * PS1_ROW_BYTES + ((VecI32)x >> 16) * PS1_PIXEL_BYTES;
    const uint8_t *const vram = (const uint8_t *)gpu->vram;
    return (VecU16)(((VecU32)gather_words(vram, &even) & 0xFFFF) | (VecU32)gather_words(vram, &odd) << 16);
}

/* Every covered pixel goes to the cache, even one that turns out transparent or masked. */
static VecU16 read_stale_cache(Ps1Gpu *gpu, VecU16 column, VecU16 row, VecU16 covered)
{
    VecU16 halfwords = {0};
    for (int32_t lane = 0; lane < SHORT_LANES; lane++) {
        if (covered[lane] != 0) {
            halfwords[lane] =
                ps1_texture_cache_fetch(&gpu->texture_cache, gpu->vram, column[lane], row[lane]);
        }
    }
    return halfwords;
}

INLINE VecU16 through_window(VecU16 coordinate, Ps1Window window)
{
    return (coordinate & (uint16_t)~window.mask) | window.offset;
}

static void read_halfwords(Batch *batch)
{
    Ps1Gpu *const gpu = batch->gpu;
    const int32_t packing_shift = ps1_packing_shift(gpu->settings.page.depth);
    const uint32_t count = vector_count(batch);
    uint16_t *const notes =
        gpu->texture_cache.may_be_stale
            ? NULL
            : ps1_texture_cache_notes(&gpu->texture_cache, gpu->vram, count * SHORT_LANES);

    for (uint32_t index = 0; index < count; index++) {
        const VecU16 positions = batch->positions.vectors[index];
        const VecU16 covered = batch->covered.vectors[index];
        const VecU16 u =
            through_window(interpolate(&batch->planes[PS1_U], positions), gpu->settings.window_u);
        const VecU16 v =
            through_window(interpolate(&batch->planes[PS1_V], positions), gpu->settings.window_v);
        const VecU16 column = u >> packing_shift;
        batch->coordinates.vectors[index] = u | v << 8;
        if (notes == NULL) {
            batch->texels.vectors[index] = read_stale_cache(gpu, column, v, covered);
        } else {
            const VecU16 lines = v * PS1_LINES_IN_ROW + column / PS1_LINE_HALFWORDS;
            store_vector(&notes[index * SHORT_LANES], (VecI32)(lines | (~covered & PS1_NO_LINE)));
            batch->texels.vectors[index] = read_vram(gpu, column, v);
        }
    }
}

/* The upper `bits` of a field twice as wide where that bit of u is set, and otherwise the lower. */
INLINE VecU16 pick_half(VecU16 field, int32_t bits, VecU16 u, uint16_t bit_of_u)
{
    const VecI16 half = select_i16((u & bit_of_u) == 0, (VecI16)field, (VecI16)(field >> bits));
    return (VecU16)half & (uint16_t)((1 << bits) - 1);
}

INLINE VecU16 look_up(const Ps1PaletteCache *palette, uint32_t entries, VecU16 indices)
{
    const VecU32 even = (VecU32)lookup_words(palette->colours, entries, (VecI32)indices & 0xFFFF);
    const VecU32 odd = (VecU32)lookup_words(palette->colours, entries, (VecI32)indices >> 16);
    return (VecU16)(even | odd << 16);
}

/* A halfword holds two or four palette indices, the leftmost in its lowest bits. */
static void apply_palette(Batch *batch)
{
    const Ps1Gpu *const gpu = batch->gpu;
    const uint32_t count = vector_count(batch);
    for (uint32_t index = 0; index < count; index++) {
        const VecU16 u = batch->coordinates.vectors[index];
        VecU16 *const texels = &batch->texels.vectors[index];
        if (gpu->settings.page.depth == PS1_TEXELS_4_BIT) {
            *texels = look_up(&gpu->palette_cache, PS1_SMALL_PALETTE,
                              pick_half(pick_half(*texels, 8, u, 2), 4, u, 1));
        } else {
            *texels = look_up(&gpu->palette_cache, PS1_LARGE_PALETTE, pick_half(*texels, 8, u, 1));
        }
    }
}

void ps1_fetch_texels(Batch *batch)
{
    read_halfwords(batch);
    if (batch->gpu->settings.page.depth != PS1_TEXELS_15_BIT) {
        apply_palette(batch);
    }
}
