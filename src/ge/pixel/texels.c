#include "ge/pixel/texels.h"

#include "ge/texture_state.h"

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

    if (texture->format == TEXEL_CLUT4) {
        const WordTable table = word_table(palette, 16);
        for (uint32_t tap = 0; tap < taps->count; tap++) {
            /* An odd column has the high half of its byte. */
            const int32_t odd_bit = 1 << 16 * (tap & 1);
            FOR_EACH_VECTOR (i, taps->vectors) {
                const VecI32 byte = taps->texels[tap][i];
                const VecI32 texel = select_i32((taps->indices[0][i] & odd_bit) == 0, byte, byte >> 4);
                taps->texels[tap][i] = look_up(&table, (VecI32)((VecU32)texel >> shift & index_mask));
            }
        }
        return;
    }
    const WordTable table = word_table(palette, PALETTE_INDICES);
    for (uint32_t tap = 0; tap < taps->count; tap++) {
        FOR_EACH_VECTOR (i, taps->vectors) {
            taps->texels[tap][i] =
                look_up(&table, (VecI32)((VecU32)taps->texels[tap][i] >> shift & index_mask));
        }
    }
}

void decode_taps(Ge *ge, Taps *taps)
{
    const TexelFormat format = ge->state.texture.format;
    if (is_paletted(format)) {
        look_up_palette(ge, taps);
    } else if (format != TEXEL_8888) {
        const PixelLayout layout = pixel_layout((PixelFormat)format);
        for (uint32_t tap = 0; tap < taps->count; tap++) {
            FOR_EACH_VECTOR (i, taps->vectors) {
                taps->texels[tap][i] = decode_16_bit_colours(taps->texels[tap][i], layout);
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
