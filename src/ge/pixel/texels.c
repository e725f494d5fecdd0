#include "ge/pixel/texels.h"

/* A texel of up to 8 bits is the index into the result. A wider one has to be shifted first. */
static uint32_t early_shift(const Texture *texture)
{
    return texture->texel_bits > 8 ? texture->palette_shift : 0;
}

/* The base is ORed in, not added. A palette for each level moves the index by the level, above the texel's
 * own bits. */
static void resolve_palette(const Ge *ge, uint32_t number, uint32_t *colours)
{
    const Texture *const texture = &ge->state.texture;
    const uint32_t indices = texture->format == TEXEL_CLUT4 ? 16 : PALETTE_INDICES;
    const uint32_t shift = texture->palette_shift - early_shift(texture);
    const uint32_t entry_bytes = pixel_bytes(texture->palette_format);
    for (uint32_t first = 0; first < indices; first += LANES) {
        const VecU32 index =
            (((VecU32)lane_numbers() + first) >> shift & texture->palette_mask) | texture->palette_base;
        const VecI32 offsets = (VecI32)(((index + indices * number) << (entry_bytes / 2)) % PALETTE_BYTES);
        store_vector(colours + first,
                     decode_colours(gather_words(ge->palette, &offsets), texture->palette_format));
    }
}

const uint32_t *resolved_palette(Ge *ge, uint32_t level)
{
    PixelUnit *const unit = ge->pixel_unit;
    const uint32_t number = ge->state.texture.palette_per_level ? level : 0;
    if ((unit->resolved_palettes >> number & 1) == 0) {
        unit->resolved_palettes |= 1U << number;
        resolve_palette(ge, number, unit->palettes[number]);
    }
    return unit->palettes[number];
}

static void look_up_palette(Ge *ge, Taps *taps)
{
    const Texture *const texture = &ge->state.texture;
    const uint32_t *const palette = resolved_palette(ge, taps->level);
    if (texture->format == TEXEL_CLUT4) {
        const WordTable table = word_table(palette, 16);
        for (uint32_t tap = 0; tap < taps->count; tap++) {
            /* An odd column has the high half of its byte. */
            const int32_t odd_bit = 1 << 16 * (tap & 1);
            FOR_EACH_VECTOR (i, taps->vectors) {
                const VecI32 byte = taps->texels[tap][i];
                const VecI32 texel = select_i32((taps->indices[0][i] & odd_bit) == 0, byte, byte >> 4);
                taps->texels[tap][i] = look_up(&table, texel & 15);
            }
        }
        return;
    }
    const uint32_t shift = early_shift(texture);
    const uint32_t index_mask = (UINT32_MAX >> (32 - texture->texel_bits) >> shift) % PALETTE_INDICES;
    const WordTable table = word_table(palette, PALETTE_INDICES);
    for (uint32_t tap = 0; tap < taps->count; tap++) {
        FOR_EACH_VECTOR (i, taps->vectors) {
            taps->texels[tap][i] = (VecI32)((VecU32)taps->texels[tap][i] >> shift & index_mask);
        }
        FOR_EACH_VECTOR (i, taps->vectors) {
            taps->texels[tap][i] = look_up(&table, taps->texels[tap][i]);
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
                taps->texels[tap][i] = decode_16_bit_colours(taps->texels[tap][i], &layout);
            }
        }
    }
}

void fetch_taps(Ge *ge, Taps *taps)
{
    const TexelFormat format = ge->state.texture.format;
    const TextureLevel level = ge->state.texture.levels[taps->level];
    const uint8_t *const base = level.memory + (level.remapped ? 0 : level.start);
    const uint32_t *const palette = format == TEXEL_CLUT8 ? resolved_palette(ge, taps->level) : nullptr;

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
        } else if (palette != nullptr) {
            FOR_EACH_VECTOR (i, taps->vectors) {
                texels[i] = gather_through_table(base, &offsets[i], palette);
            }
        } else {
            FOR_EACH_VECTOR (i, taps->vectors) {
                texels[i] = gather_words(base, &offsets[i]);
            }
        }
    }
    if (!is_compressed(format) && palette == nullptr) {
        decode_taps(ge, taps);
    }
}

void fetch_area(Ge *ge, uint32_t level, TexelArea area, Taps *taps)
{
    const TextureLevel *const source = &ge->state.texture.levels[level];
    const int32_t last_column = (int32_t)addressable_texels(source->width_log2) - 1;
    const int32_t last_row = (int32_t)addressable_texels(source->height_log2) - 1;
    const int32_t last_in_row = (1 << area.width_log2) - 1;
    taps->level = level;
    taps->count = 1;
    taps->vectors = vectors_for(area.count);
    FOR_EACH_VECTOR (i, taps->vectors) {
        const VecI32 number = lane_numbers() + (int32_t)(i * LANES);
        taps->indices[0][i] = ((number & last_in_row) + (int32_t)area.left) & last_column;
        taps->indices[1][i] = ((number >> (int32_t)area.width_log2) + (int32_t)area.top) & last_row;
        taps->offsets[0][i] = column_offsets(source->layout, taps->indices[0][i]).first +
                              row_offsets(source->layout, taps->indices[1][i]).first;
    }
    fetch_taps(ge, taps);
}
