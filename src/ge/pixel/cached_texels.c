/* Fetching texels through the line-by-line cache. docs/hardware/memory.md, section 7. */
#include "ge/pixel/texels.h"

enum {
    DECODED_BITS = 32, /* DXT is cached as 8888 */
};

/* Up to 16 bytes of a level, which do not cross a multiple of 16, as a load sees them. */
static void load_bytes(Ge *ge, const TextureLevel *level, uint32_t offset, uint32_t length, uint8_t *bytes)
{
    if (!level->in_vram) {
        memcpy(bytes, level->memory + level->start + offset, length);
        return;
    }
    const uint32_t wrapped = (level->start + offset) & VRAM_OFFSET_MASK;
    const uint32_t stored = SCRAMBLED(wrapped, level->scramble);
    const uint32_t aligned = stored & ~(LINE_ROW_BYTES - 1U);
    const uint8_t *const visible = cache_visible_bytes(ge->texture_cache, ge->memory.vram, aligned);
    ge_warn_if(ge, visible != ge->memory.vram + aligned, WARNING_SELF_TEXTURE);
    memcpy(bytes, visible + stored - aligned, length);
}

/* A line is two blocks, one above the other. */
static void load_compressed_line(Ge *ge, const TextureLevel *level, LineName name, CacheLine *line)
{
    const Texture *const texture = &ge->state.texture;
    const uint32_t size = block_bytes(texture);
    uint8_t blocks[2 * LINE_ROW_BYTES + sizeof(uint32_t)] = {};
    for (uint32_t half = 0; half < 2; half++) {
        const uint32_t block =
            (2 * line_band(name) + half) * (level->buffer_width / DXT_BLOCK_SIDE) + line_column(name);
        load_bytes(ge, level, block * size, size, blocks + (size_t)half * LINE_ROW_BYTES);
    }
    for (int32_t first = 0; first < DXT_BLOCK_SIDE * LINE_ROWS; first += LANES) {
        const VecI32 texel = lane_numbers() + first;
        const VecI32 offsets = texel / (DXT_BLOCK_SIDE * DXT_BLOCK_SIDE) * LINE_ROW_BYTES;
        store_vector((uint32_t *)line + first,
                     decode_dxt(texture->format, blocks, &offsets, texel, texel / DXT_BLOCK_SIDE));
    }
}

/* All eight rows are loaded, even if the level has fewer. */
static void load_line(Ge *ge, LineName name, CacheLine *line)
{
    const Texture *const texture = &ge->state.texture;
    const TextureLevel *const level = &texture->levels[line_level(name)];
    if (is_compressed(texture->format)) {
        load_compressed_line(ge, level, name, line);
        return;
    }
    const uint32_t first = line_band(name) * LINE_ROWS * level->pitch +
                           line_column(name) * (texture->swizzled ? SWIZZLE_TILE_BYTES : LINE_ROW_BYTES);
    for (uint32_t row = 0; row < LINE_ROWS; row++) {
        load_bytes(ge, level, first + row * (texture->swizzled ? SWIZZLE_ROW_BYTES : level->pitch),
                   LINE_ROW_BYTES, line->rows[row]);
    }
}

/* One vector's lookups on one level. */
typedef struct {
    VecI32 names[BILINEAR_TAPS];
    VecI32 offsets[BILINEAR_TAPS]; /* within the line */
    VecI32 *texels;                /* of the first tap */
    uint32_t lanes;                /* a bit for each that looks up */
} Lookups;

static void list_lookups(Taps *taps, uint32_t vector, uint32_t texel_bits, Lookups *lookups)
{
    for (uint32_t tap = 0; tap < BILINEAR_TAPS; tap++) {
        const VecU32 byte = (VecU32)tap_columns(taps, tap, vector) << __builtin_ctz(texel_bits) >> 3;
        const VecU32 row = (VecU32)tap_rows(taps, tap, vector);
        lookups->names[tap] = (VecI32)LINE_NAME(taps->level, row / LINE_ROWS, byte / LINE_ROW_BYTES);
        lookups->offsets[tap] = (VecI32)(row % LINE_ROWS * LINE_ROW_BYTES + byte % LINE_ROW_BYTES);
    }
    lookups->texels = &taps->texels[0][vector];
    lookups->lanes = mask_bits((VecI32)taps->level_weights[vector] != 0);
}

/* The line that the latest lookup found. Finding it again would change nothing in the cache. */
typedef struct {
    LineName name;
    const uint8_t *bytes;
} LatestLine;

static const uint8_t *find_line(Ge *ge, LineName name, uint32_t texel_bits)
{
    bool missed = false;
    CacheLine *const line = cache_look_up(ge->texture_cache, name, texel_bits, &missed);
    if (missed) {
        load_line(ge, name, line);
    }
    return (const uint8_t *)line;
}

INLINE void look_up_lane(Ge *ge, const Lookups *lookups, size_t lane, size_t taps, uint32_t texel_bits,
                         LatestLine *latest)
{
#pragma GCC unroll 4
    for (size_t tap = 0; tap < taps; tap++) {
        const LineName name = (LineName)lookups->names[tap][lane];
        if (name != latest->name) {
            *latest = (LatestLine){name, find_line(ge, name, texel_bits)};
        }
        /* A word at a line's last bytes runs on into the cache, and the decoder ignores that part. */
        lookups->texels[tap * BATCH_VECTORS][lane] =
            (int32_t)read_u32(latest->bytes + lookups->offsets[tap][lane]);
    }
}

INLINE void look_up_vector(Ge *ge, const Lookups *levels, uint32_t level_count, uint32_t bilinear_lanes,
                           uint32_t texel_bits, LatestLine *latest)
{
    const size_t reversal = ge->pixel_unit->primitive.right_to_left ? LANES - 1 : 0;
    for (size_t step = 0; step < LANES; step++) {
        const size_t lane = step ^ reversal;
        for (const Lookups *level = levels; level < levels + level_count; level++) {
            if ((level->lanes >> lane & 1) == 0) {
                continue;
            }
            if ((bilinear_lanes >> lane & 1) != 0) {
                cache_note_bilinear(ge->texture_cache);
                look_up_lane(ge, level, lane, BILINEAR_TAPS, texel_bits, latest);
            } else {
                look_up_lane(ge, level, lane, 1, texel_bits, latest);
            }
        }
    }
}

/* Every covered fragment looks up, even one that a test has rejected or is going to. */
void fetch_cached_taps(Ge *ge, Taps *levels, uint32_t level_count, const Mask *bilinear)
{
    const Texture *const texture = &ge->state.texture;
    const uint32_t texel_bits = is_compressed(texture->format) ? DECODED_BITS : texture->texel_bits;
    const bool is_backward = ge->pixel_unit->primitive.right_to_left;
    const uint32_t vectors = ge->pixel_unit->batch.vectors;
    uint32_t vectors_done[MAX_LEVELS] = {};
    LatestLine latest = {UINT32_MAX, (const uint8_t *)ge->texture_cache}; /* no line has this name */

    for (uint32_t step = 0; step < vectors; step++) {
        const uint32_t vector = is_backward ? vectors - 1 - step : step;
        Lookups lookups[MAX_LEVELS];
        uint32_t count = 0;
        for (uint32_t i = 0; i < level_count; i++) {
            const uint32_t next = is_backward ? levels[i].vectors - 1 - vectors_done[i] : vectors_done[i];
            if (vectors_done[i] < levels[i].vectors && levels[i].batch_vector[next] == vector) {
                list_lookups(&levels[i], next, texel_bits, &lookups[count++]);
                vectors_done[i]++;
            }
        }
        look_up_vector(ge, lookups, count, mask_bits(bilinear[vector]), texel_bits, &latest);
    }
    for (uint32_t i = 0; i < level_count && !is_compressed(texture->format); i++) {
        decode_taps(ge, &levels[i]);
    }
}
