/* The texture cache, line by line, for `texture_cache_lines`: which lines it holds, and how late a
 * primitive's own pixels reach the memory that it loads from. pixel/cached_texels.c fills the lines.
 * docs/hardware/memory.md, section 7. */
#ifndef GE_TEXTURE_CACHE_H
#define GE_TEXTURE_CACHE_H

#include <stdint.h>

enum {
    LINE_ROW_BYTES = 16,
    LINE_ROWS = 8,
    CACHE_SETS = 16,
    CACHE_WAYS = 4,
    REMEMBERED_GROUPS = 32,
};

typedef struct {
    uint8_t rows[LINE_ROWS][LINE_ROW_BYTES];
} CacheLine;

/* A line is 16 bytes by 8 rows. Nothing but its level, its band of rows and its column says which texels it
 * holds: no address, no format. The macro serves vectors too. */
typedef uint32_t LineName;

#define LINE_NAME(level, band, column) ((level) << 16 | (band) << 8 | (column))

static inline uint32_t line_level(LineName name)
{
    return name >> 16;
}

static inline uint32_t line_band(LineName name)
{
    return name >> 8 & UINT8_MAX;
}

static inline uint32_t line_column(LineName name)
{
    return name & UINT8_MAX;
}

typedef struct {
    LineName tags[CACHE_WAYS];
    uint64_t last_used[CACHE_WAYS]; /* 0 for an empty way */
    CacheLine lines[CACHE_WAYS];
} CacheSet;

/* The pixels of one row that lie in the same 16 bytes. They reach memory together. */
typedef struct {
    uint32_t offset;
    uint32_t lands_at; /* the first fragment whose loads see them */
    uint8_t old_bytes[LINE_ROW_BYTES];
} WriteGroup;

typedef struct {
    WriteGroup groups[REMEMBERED_GROUPS]; /* a ring */
    uint32_t group_count;
    uint32_t first_group_of_row;
    uint32_t fragment_count;
    int32_t row;
    bool row_missed;
    WriteGroup *just_ended; /* the group that the current fragment ended, unless it ended a row of hits too */
} PendingWrites;

typedef struct {
    CacheSet sets[CACHE_SETS];
    uint64_t lookups;
    PendingWrites pending;
} TextureCache;

void cache_flush(TextureCache *cache);

/* Gives the line to read. After a miss it is the caller's to fill. `texel_bits` is 32 for DXT. */
CacheLine *cache_look_up(TextureCache *cache, LineName name, uint32_t texel_bits, bool *missed);

/* Everything has landed once a primitive ends. */
void cache_end_primitive(TextureCache *cache);

/* Before each fragment of a primitive that may draw over its texture, in order. */
void cache_begin_fragment(TextureCache *cache, const uint8_t *vram, uint32_t colour_offset, int32_t row,
                          uint32_t pixel_bytes);

/* Bilinear filtering fetches further ahead of the writes. */
void cache_note_bilinear(TextureCache *cache);

/* 16 aligned bytes of VRAM as a load sees them. */
const uint8_t *cache_visible_bytes(const TextureCache *cache, const uint8_t *vram, uint32_t offset);

#endif
