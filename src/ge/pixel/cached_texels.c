/* Fetching texels through the line-by-line cache. docs/hardware/memory.md, section 7. */
#include "ge/pixel/texels.h"
#include "ge/texture_state.h"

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
    uint8_t blocks[2 * LINE_ROW_BYTES + sizeof(uint32_t)] = {0};
    for (uint32_t half = 0; half < 2; half++) {
        const uint32_t block = (2 * name.band + half) * (level->buffer_width / BLOCK_SIDE) + name.column;
        load_bytes(ge, level, block * size, size, blocks + (size_t)half * LINE_ROW_BYTES);
    }
    for (int32_t first = 0; first < BLOCK_SIDE * LINE_ROWS; first += LANES) {
        const VecI32 texel = lane_numbers() + first;
        const VecI32 offsets = texel / (BLOCK_SIDE * BLOCK_SIDE) * LINE_ROW_BYTES;
        store_vector((uint32_t *)line + first,
                     decode_dxt(texture->format, blocks, &offsets, texel, texel / BLOCK_SIDE));
    }
}

/* All eight rows are loaded, even if the level has fewer. */
static void load_line(Ge *ge, LineName name, CacheLine *line)
{
    const Texture *const texture = &ge->state.texture;
    const TextureLevel *const level = &texture->levels[name.level];
    if (is_compressed(texture->format)) {
        load_compressed_line(ge, level, name, line);
        return;
    }
    const uint32_t first = name.band * LINE_ROWS * level->pitch +
                           name.column * (texture->swizzled ? TILE_BYTES : LINE_ROW_BYTES);
    for (uint32_t row = 0; row < LINE_ROWS; row++) {
        load_bytes(ge, level, first + row * (texture->swizzled ? TILE_ROW_BYTES : level->pitch),
                   LINE_ROW_BYTES, line->rows[row]);
    }
}

/* The line that the latest lookup found. Finding it again would change nothing in the cache. */
typedef struct {
    LineName name;
    const CacheLine *line;
} LatestLine;

INLINE int32_t cached_texel(Ge *ge, LatestLine *latest, uint32_t texel_bits, uint32_t column, uint32_t row)
{
    const uint32_t byte = column * texel_bits / 8;
    const LineName name = {latest->name.level, byte / LINE_ROW_BYTES, row / LINE_ROWS};
    if (latest->line == NULL || name.column != latest->name.column || name.band != latest->name.band) {
        bool missed = false;
        CacheLine *const line = cache_look_up(ge->texture_cache, name, texel_bits, &missed);
        if (missed) {
            load_line(ge, name, line);
        }
        *latest = (LatestLine){name, line};
    }
    /* A word at a line's last bytes runs on into the cache, and the decoder ignores that part. */
    return (int32_t)read_u32((const uint8_t *)latest->line + row % LINE_ROWS * LINE_ROW_BYTES +
                             byte % LINE_ROW_BYTES);
}

/* Every covered fragment looks up, even one that a test has rejected or is going to. */
void fetch_cached_taps(Ge *ge, Taps *taps, const Mask *bilinear)
{
    const PixelUnit *const unit = ge->pixel_unit;
    const Texture *const texture = &ge->state.texture;
    const uint32_t texel_bits = is_compressed(texture->format) ? DECODED_BITS : texture->texel_bits;
    const uint32_t lanes = taps->vectors * LANES;
    LatestLine latest = {.name.level = taps->level};

    for (uint32_t step = 0; step < lanes; step++) {
        const uint32_t fragment = unit->primitive.right_to_left ? lanes - 1 - step : step;
        const uint32_t vector = fragment / LANES;
        const uint32_t lane = fragment % LANES;
        if (unit->batch.covered[taps->batch_vector[vector]][lane] == 0) {
            continue;
        }
        const bool is_bilinear = bilinear[taps->batch_vector[vector]][lane] != 0;
        if (is_bilinear) {
            cache_note_bilinear(ge->texture_cache);
        }
        const uint32_t columns = (uint32_t)taps->indices[0][vector][lane];
        const uint32_t rows = (uint32_t)taps->indices[1][vector][lane];
        for (uint32_t tap = 0; tap < (is_bilinear ? BILINEAR_TAPS : 1); tap++) {
            taps->texels[tap][vector][lane] =
                cached_texel(ge, &latest, texel_bits, columns >> 16 * (tap & 1) & LOW_HALF,
                             rows >> 16 * (tap >> 1) & LOW_HALF);
        }
    }
    if (!is_compressed(texture->format)) {
        decode_taps(ge, taps);
    }
}
