#include "ge/pixel/texels.h"

#include "ge/texture_state.h"

/* An offset is a part that depends on the column plus a part that depends on the row. */
typedef struct {
    uint16_t column_mask;
    int32_t column_shift; /* from a column to half bytes */
    uint16_t tile_bits;   /* the bits of a row's bytes that count tiles, which are 8 rows' worth apart */
    uint16_t row_in_band; /* the bits of a row that stay within one band of tiles or blocks */
    uint16_t bytes_in_band;
    uint32_t pitch;
} Layout;

static Layout layout_of(const Texture *texture, const TextureLevel *level)
{
    const int32_t half_bytes_log2 = __builtin_ctz(texture->texel_bits) - 2;
    if (is_compressed(texture->format)) {
        return (Layout){.column_mask = (uint16_t)-BLOCK_SIDE,
                        .column_shift = half_bytes_log2 + 2,
                        .row_in_band = BLOCK_SIDE - 1,
                        .pitch = level->buffer_width / BLOCK_SIDE * block_bytes(texture) / BLOCK_SIDE};
    }
    Layout layout = {.column_mask = UINT16_MAX, .column_shift = half_bytes_log2, .pitch = level->pitch};
    if (texture->swizzled) {
        layout.tile_bits = (uint16_t)-TILE_ROW_BYTES;
        layout.row_in_band = TILE_ROWS - 1;
        layout.bytes_in_band = TILE_ROW_BYTES;
    }
    return layout;
}

/* Both columns, and both rows, are worked on at once in the halves of each lane. */
void locate_taps(const Texture *texture, Taps *taps)
{
    const Layout layout = layout_of(texture, &texture->levels[taps->level]);
    const bool is_bilinear = taps->count == BILINEAR_TAPS;
    FOR_EACH_VECTOR (i, taps->vectors) {
        const VecU16 bytes = ((VecU16)taps->indices[0][i] & layout.column_mask) << layout.column_shift >> 1;
        const VecU32 across = (VecU32)(bytes + (bytes & layout.tile_bits) * (TILE_ROWS - 1));
        const VecU16 rows = (VecU16)taps->indices[1][i];
        const VecU16 in_band = rows & layout.row_in_band;
        const VecU32 down_in_band = (VecU32)(in_band * layout.bytes_in_band);

        const VecI32 left = (VecI32)(across & LOW_HALF);
        const VecI32 upper = multiply_add_pairs((VecI32)(rows - in_band), splat_pair(layout.pitch, 0)) +
                             (VecI32)(down_in_band & LOW_HALF);
        taps->offsets[0][i] = upper + left;
        if (is_bilinear) {
            const VecI32 right = (VecI32)(across >> 16);
            const VecI32 lower = multiply_add_pairs((VecI32)(rows - in_band), splat_pair(0, layout.pitch)) +
                                 (VecI32)(down_in_band >> 16);
            taps->offsets[1][i] = upper + right;
            taps->offsets[2][i] = lower + left;
            taps->offsets[3][i] = lower + right;
        }
    }
}

/* The base is ORed in, not added. A palette for each level moves the index by the level, above the texel's
 * own bits. */
static const uint32_t *resolved_palette(Ge *ge, uint32_t level)
{
    PixelUnit *const unit = ge->pixel_unit;
    const Texture *const texture = &ge->state.texture;
    const uint32_t indices = texture->format == TEXEL_CLUT4 ? 16 : PALETTE_INDICES;
    const uint32_t number = texture->palette_per_level ? level : 0;
    if ((ge->outdated_in_units & PALETTE_STATE) != 0 || indices != unit->resolved_indices) {
        ge->outdated_in_units &= ~(uint32_t)PALETTE_STATE;
        unit->resolved_palettes = 0;
        unit->resolved_indices = indices;
    }
    if ((unit->resolved_palettes >> number & 1) == 0) {
        unit->resolved_palettes |= 1U << number;
        const uint32_t entry_bytes = pixel_bytes(texture->palette_format);
        for (uint32_t first = 0; first < indices; first += LANES) {
            const VecU32 index =
                (((VecU32)lane_numbers() + first) & texture->palette_mask) | texture->palette_base;
            const VecI32 offsets =
                (VecI32)(((index + indices * number) << (entry_bytes / 2)) % PALETTE_BYTES);
            store_vector(unit->palettes[number] + first,
                         decode_colours(gather_words(ge->palette, &offsets), texture->palette_format));
        }
    }
    return unit->palettes[number];
}

static void look_up_palette(Ge *ge, Taps *taps)
{
    const Texture *const texture = &ge->state.texture;
    const uint32_t *const palette = resolved_palette(ge, taps->level);
    const uint32_t shift = texture->palette_shift;
    const uint32_t index_mask = (UINT32_MAX >> (32 - texture->texel_bits) >> shift) % PALETTE_INDICES;
    const bool is_4_bit = texture->format == TEXEL_CLUT4;

    for (uint32_t tap = 0; tap < taps->count; tap++) {
        VecI32 *const texels = taps->texels[tap];
        if (is_4_bit) {
            /* An odd column has the high half of its byte. */
            const int32_t odd_bit = 1 << 16 * (tap & 1);
            FOR_EACH_VECTOR (i, taps->vectors) {
                const VecI32 texel =
                    select_i32((taps->indices[0][i] & odd_bit) == 0, texels[i], texels[i] >> 4);
                texels[i] = lookup_words(palette, 16, (VecI32)((VecU32)texel >> shift & index_mask));
            }
        } else {
            FOR_EACH_VECTOR (i, taps->vectors) {
                texels[i] =
                    lookup_words(palette, PALETTE_INDICES, (VecI32)((VecU32)texels[i] >> shift & index_mask));
            }
        }
    }
}

void decode_taps(Ge *ge, Taps *taps)
{
    const TexelFormat format = ge->state.texture.format;
    if (is_paletted(format)) {
        look_up_palette(ge, taps);
    } else if (format != TEXEL_8888) {
        for (uint32_t tap = 0; tap < taps->count; tap++) {
            FOR_EACH_VECTOR (i, taps->vectors) {
                taps->texels[tap][i] = decode_colours(taps->texels[tap][i], (PixelFormat)format);
            }
        }
    }
}

void fetch_taps(Ge *ge, Taps *taps)
{
    const TexelFormat format = ge->state.texture.format;
    const TextureLevel level = ge->state.texture.levels[taps->level];
    const uint8_t *const base = level.memory + (level.remapped ? 0 : level.start);

    for (uint32_t tap = 0; tap < taps->count; tap++) {
        VecI32 *const offsets = taps->offsets[tap];
        VecI32 *const texels = taps->texels[tap];
        if (level.remapped) {
            FOR_EACH_VECTOR (i, taps->vectors) {
                offsets[i] = vram_offsets(&level, offsets[i]);
            }
        }
        if (is_compressed(format)) {
            FOR_EACH_VECTOR (i, taps->vectors) {
                texels[i] =
                    decode_dxt(format, base, &offsets[i], tap_columns(taps, tap, i), tap_rows(taps, tap, i));
            }
        } else {
            FOR_EACH_VECTOR (i, taps->vectors) {
                texels[i] = gather_words(base, &offsets[i]);
            }
        }
    }
    if (!is_compressed(format)) {
        decode_taps(ge, taps);
    }
}
