/* From columns and rows to colours: where a texel is, and what its bits mean. docs/hardware/texture.md,
 * sections 5 to 8. */
#ifndef GE_PIXEL_TEXELS_H
#define GE_PIXEL_TEXELS_H

#include "ge/pixel/unit.h"
#include "ge/texture_state.h"

INLINE VecI32 tap_columns(const Taps *taps, uint32_t tap, uint32_t vector)
{
    return taps->indices[0][vector] >> 16 * (tap & 1) & LOW_HALF;
}

INLINE VecI32 tap_rows(const Taps *taps, uint32_t tap, uint32_t vector)
{
    return taps->indices[1][vector] >> 16 * (tap >> 1) & LOW_HALF;
}

/* For the two indices in the halves of each lane. Their sum, from the level's start, is that of a
 * texel's byte or of its DXT block. */
typedef struct {
    VecI32 first;
    VecI32 second;
} TwoOffsets;

INLINE TwoOffsets column_offsets(TexelLayout layout, VecI32 columns)
{
    const VecU16 bytes = ((VecU16)columns & layout.column_mask) << layout.column_shift >> 1;
    const VecU32 offsets = (VecU32)(bytes + (bytes & layout.tile_bits) * (SWIZZLE_ROWS - 1));
    return (TwoOffsets){(VecI32)(offsets & LOW_HALF), (VecI32)(offsets >> 16)};
}

INLINE TwoOffsets row_offsets(TexelLayout layout, VecI32 rows)
{
    const VecI32 in_band = (VecI32)((VecU16)rows & layout.row_in_band);
    const VecI32 of_band = rows ^ in_band;
    return (TwoOffsets){multiply_add_pairs(of_band, splat_pair(layout.pitch, 0)) +
                            multiply_add_pairs(in_band, splat_pair(layout.bytes_in_band, 0)),
                        multiply_add_pairs(of_band, splat_pair(0, layout.pitch)) +
                            multiply_add_pairs(in_band, splat_pair(0, layout.bytes_in_band))};
}

/* It grows with the column and with the row. */
INLINE uint32_t texel_offset(const TextureLevel *level, int32_t column, int32_t row)
{
    return (uint32_t)(column_offsets(level->layout, splat_i32(column)).first +
                      row_offsets(level->layout, splat_i32(row)).first)[0];
}

/* Where such offsets lead in VRAM. */
INLINE VecI32 vram_offsets(const TextureLevel *level, VecI32 offsets)
{
    const VecU32 wrapped = ((VecU32)offsets + level->start) & VRAM_OFFSET_MASK;
    return (VecI32)SCRAMBLED(wrapped, level->scramble);
}

/* Fills in `texels`, as 0xAABBGGRR. It may change `offsets`. */
void fetch_taps(Ge *ge, Taps *taps) PER_CPU(fetch_taps);

/* At most a batch of texels, row by row. */
typedef struct {
    uint32_t left;
    uint32_t top;
    uint32_t width_log2;
    uint32_t count;
} TexelArea;

/* Fills in the first of `texels`. The area wraps at the level's edges. */
void fetch_area(Ge *ge, uint32_t level, TexelArea area, Taps *taps) PER_CPU(fetch_area);

/* For a paletted format. */
const uint32_t *resolved_palette(Ge *ge, uint32_t level) PER_CPU(resolved_palette);

/* Like fetch_taps, through the texture cache, for all the levels of a batch. */
void fetch_cached_taps(Ge *ge, Taps *levels, uint32_t level_count, const Mask *bilinear)
    PER_CPU(fetch_cached_taps);

/* Turns `texels`, whose low bits are as stored, into colours. Not for DXT. */
void decode_taps(Ge *ge, Taps *taps) PER_CPU(decode_taps);

/* One texel of each of the blocks at `offsets`. */
VecI32 decode_dxt(TexelFormat format, const uint8_t *blocks, const VecI32 *offsets, VecI32 columns,
                  VecI32 rows) PER_CPU(decode_dxt);

#endif
