#include "ge/pixel/decoded.h"

#include "ge/pixel/texels.h"

enum {
    TILE_TEXELS = DECODED_TILE_WIDTH * DECODED_TILE_HEIGHT,
    TILE_ROW_VECTORS = DECODED_TILE_WIDTH / LANES,
    MOST_CREDIT = 1 << 24,
};

/* ---- One tile ---- */

typedef struct {
    const uint8_t *first_row; /* at the level's column 0 */
    uint32_t row_spacing;
    uint32_t last_row;                 /* of the level */
    PerGroup groups[TILE_ROW_VECTORS]; /* the offsets of a row's texels, by fours */
    uint32_t *to;
    size_t pitch;
} Tile;

#define FOR_EACH_ROW(row) for (size_t row = 0; (row) < DECODED_TILE_HEIGHT; (row)++)

INLINE const uint8_t *source_row(const Tile *tile, size_t row)
{
    return tile->first_row + (row & tile->last_row) * tile->row_spacing;
}

static void decode_4_bit_tile(Tile tile, const uint32_t *palette)
{
    const WordTable table = word_table(palette, 16);
    tile.first_row += tile.groups[0].of[0];
    FOR_EACH_ROW (row) {
        const uint8_t *const bytes = source_row(&tile, row);
#pragma GCC unroll 4
        for (size_t first = 0; first < DECODED_TILE_WIDTH; first += LANES) {
            store_vector(tile.to + row * tile.pitch + first, look_up_nibbles(&table, bytes + first / 2));
        }
    }
}

static void decode_8_bit_tile(Tile tile, const uint32_t *palette)
{
    const WordTable table = word_table(palette, PALETTE_INDICES);
    tile.first_row += tile.groups[0].of[0];
    FOR_EACH_ROW (row) {
        const uint8_t *const bytes = source_row(&tile, row);
#pragma GCC unroll 4
        for (size_t first = 0; first < DECODED_TILE_WIDTH; first += LANES) {
            store_vector(tile.to + row * tile.pitch + first, look_up_bytes(&table, bytes + first));
        }
    }
}

static void decode_direct_tile(Tile tile, PixelFormat format)
{
    const PixelLayout layout = pixel_layout(format);
    FOR_EACH_ROW (row) {
        const uint8_t *const bytes = source_row(&tile, row);
#pragma GCC unroll 4
        for (size_t part = 0; part < TILE_ROW_VECTORS; part++) {
            store_vector(
                tile.to + row * tile.pitch + part * LANES,
                format == PIXEL_8888
                    ? load_groups_32(bytes, &tile.groups[part], false)
                    : decode_16_bit_colours(load_groups_16(bytes, &tile.groups[part], false), &layout));
        }
    }
}

/* The rarer formats go texel by texel, as a sample would. */
static void fetch_tile(Ge *ge, uint32_t level, uint32_t left, uint32_t top, Tile tile)
{
    Taps taps;
    fetch_area(ge, level, (TexelArea){left, top, (uint32_t)__builtin_ctz(DECODED_TILE_WIDTH), TILE_TEXELS},
               &taps);
    FOR_EACH_ROW (row) {
        memcpy(tile.to + row * tile.pitch, taps.texels[0] + row * TILE_ROW_VECTORS,
               DECODED_TILE_WIDTH * sizeof *tile.to);
    }
}

static void repeat_first_texels(const TextureLevel *level, uint32_t left, uint32_t top, Tile tile)
{
    const size_t width = addressable_texels(level->width_log2);
    const size_t height = addressable_texels(level->height_log2);
    if (top == 0) {
        memcpy(tile.to + height * tile.pitch, tile.to, DECODED_TILE_WIDTH * sizeof *tile.to);
    }
    if (left == 0) {
        FOR_EACH_ROW (row) {
            tile.to[row * tile.pitch + width] = tile.to[row * tile.pitch];
        }
    }
    if (left == 0 && top == 0) {
        tile.to[height * tile.pitch + width] = tile.to[0];
    }
}

static void decode_tile(Ge *ge, uint32_t number, uint32_t left, uint32_t top)
{
    const Texture *const texture = &ge->state.texture;
    const TextureLevel *const level = &texture->levels[number];
    const DecodedLevel *const decoded = &ge->pixel_unit->decoded.levels[number];
    const int32_t last_column = (int32_t)addressable_texels(level->width_log2) - 1;
    Tile tile = {
        .first_row = level->memory + level->start + (size_t)top * level->layout.pitch,
        .row_spacing = texture->swizzled ? SWIZZLE_ROW_BYTES : level->pitch,
        .last_row = addressable_texels(level->height_log2) - 1,
        .to = decoded->texels + (size_t)top * decoded->pitch + left,
        .pitch = decoded->pitch,
    };
    const VecI32 groups =
        column_offsets(level->layout, (lane_numbers() * GROUP_LANES + (int32_t)left) & last_column).first;
    memcpy(tile.groups, &groups, sizeof tile.groups);

    if (level->remapped || texture->format > TEXEL_CLUT8) {
        fetch_tile(ge, number, left, top, tile);
    } else if (texture->format == TEXEL_CLUT4) {
        decode_4_bit_tile(tile, resolved_palette(ge, number));
    } else if (texture->format == TEXEL_CLUT8) {
        decode_8_bit_tile(tile, resolved_palette(ge, number));
    } else {
        decode_direct_tile(tile, (PixelFormat)texture->format);
    }
    repeat_first_texels(level, left, top, tile);
}

/* ---- Which tiles ---- */

static uint32_t tiles_along(uint32_t size_log2, uint32_t tile_side)
{
    return (addressable_texels(size_log2) + tile_side - 1) / tile_side;
}

static void begin_level(PixelUnit *unit, const TextureLevel *source, uint32_t number)
{
    DecodedLevel *const level = &unit->decoded.levels[number];
    const uint32_t columns = tiles_along(source->width_log2, DECODED_TILE_WIDTH);
    const uint32_t bands = tiles_along(source->height_log2, DECODED_TILE_HEIGHT);
    level->columns = columns;
    level->bands = bands;
    level->pitch = (columns + 1) * DECODED_TILE_WIDTH;
    level->missing_tiles = columns * bands;
    level->credit = 0;
    memset(level->present, 0, bands * sizeof *level->present);

    const uint32_t size = level->pitch * (bands * DECODED_TILE_HEIGHT + 1);
    const bool has_room = unit->decoded.used_texels + size <= DECODED_CAPACITY;
    level->texels = has_room ? unit->decoded_texels + unit->decoded.used_texels : nullptr;
    unit->decoded.used_texels += has_room ? size : 0;
    unit->decoded.begun_levels |= 1U << number;
}

/* A bit for each column of tiles. The one after the last stands for the first. */
static uint32_t tile_columns(PixelRectangle texels, uint32_t columns)
{
    const uint64_t bits =
        (2ULL << texels.right / DECODED_TILE_WIDTH) - (1ULL << texels.left / DECODED_TILE_WIDTH);
    return (uint32_t)((bits | bits >> columns) & ((1ULL << columns) - 1));
}

/* The bands count on past the last, to the first again. */
typedef struct {
    uint32_t columns; /* a bit for each */
    uint32_t first_band;
    uint32_t end_band;
} Tiles;

static uint32_t count_missing(const DecodedLevel *decoded, Tiles tiles)
{
    uint32_t missing = 0;
    for (uint32_t band = tiles.first_band; band < tiles.end_band; band++) {
        missing +=
            (uint32_t)__builtin_popcount(tiles.columns & ~decoded->present[band & (decoded->bands - 1)]);
    }
    return missing;
}

static void decode_missing(Ge *ge, uint32_t level, Tiles tiles)
{
    DecodedLevel *const decoded = &ge->pixel_unit->decoded.levels[level];
    for (uint32_t i = tiles.first_band; i < tiles.end_band; i++) {
        const uint32_t band = i & (decoded->bands - 1);
        for (uint32_t rest = tiles.columns & ~decoded->present[band]; rest != 0; rest &= rest - 1) {
            decode_tile(ge, level, (uint32_t)__builtin_ctz(rest) * DECODED_TILE_WIDTH,
                        band * DECODED_TILE_HEIGHT);
            decoded->missing_tiles--;
            decoded->credit -= TILE_TEXELS;
        }
        decoded->present[band] |= tiles.columns;
    }
}

const DecodedLevel *decode_if_worthwhile(Ge *ge, uint32_t level, PixelRectangle texels, uint32_t worth)
{
    PixelUnit *const unit = ge->pixel_unit;
    DecodedLevel *const decoded = &unit->decoded.levels[level];
    if ((unit->decoded.begun_levels >> level & 1) == 0) {
        begin_level(unit, &ge->state.texture.levels[level], level);
    }
    if (decoded->texels == nullptr) {
        return nullptr;
    }
    if (decoded->missing_tiles == 0) {
        return decoded;
    }
    const uint32_t first_band = (uint32_t)texels.top / DECODED_TILE_HEIGHT;
    const Tiles tiles = {
        tile_columns(texels, decoded->columns), first_band,
        min_u32((uint32_t)texels.bottom / DECODED_TILE_HEIGHT + 1, first_band + decoded->bands)};
    const uint32_t missing = count_missing(decoded, tiles);
    decoded->credit = min_u32(decoded->credit + worth, MOST_CREDIT);
    if (missing * TILE_TEXELS > decoded->credit) {
        return nullptr;
    }
    if (missing > 0) {
        decode_missing(ge, level, tiles);
    }
    return decoded;
}
