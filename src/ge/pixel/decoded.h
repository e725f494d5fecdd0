/* A copy of the current texture as plain rows of 8888, made a tile at a time where it is sampled densely
 * enough to pay. The GE has no such thing, and no pixel depends on it. */
#ifndef GE_PIXEL_DECODED_H
#define GE_PIXEL_DECODED_H

#include "base/cpu.h"
#include "ge/ge.h"
#include "ge/state.h"

enum {
    DECODED_TILE_WIDTH = 16,
    DECODED_TILE_HEIGHT = 8,

    /* In texels, for all levels together: a little more than the largest takes. */
    DECODED_CAPACITY = MAX_TEXTURE_SIDE * MAX_TEXTURE_SIDE * 5 / 4,
};

/* The first column is repeated after the last, and the first row likewise, so neighbours never wrap. */
typedef struct {
    uint32_t *texels; /* nullptr if there was no room */
    uint32_t pitch;   /* in texels */
    uint32_t columns; /* of tiles */
    uint32_t bands;
    uint32_t missing_tiles;
    uint32_t credit; /* how many texels' decoding the samples so far would have paid for */
    uint32_t present[MAX_TEXTURE_SIDE / DECODED_TILE_HEIGHT]; /* for each band, a bit for each tile */
} DecodedLevel;

typedef struct {
    uint32_t begun_levels; /* a bit for each */
    uint32_t used_texels;
    DecodedLevel levels[MAX_LEVELS];
} DecodedTexture;

static inline void forget_decoded(DecodedTexture *decoded)
{
    decoded->begun_levels = 0;
    decoded->used_texels = 0;
}

/* The level, with `texels` decoded, or nullptr if that is not worth it. The rectangle may reach one texel
 * past the level's edge. `worth` is what the caller would save, counted in texels decoded. */
const DecodedLevel *decode_if_worthwhile(Ge *ge, uint32_t level, PixelRectangle texels, uint32_t worth)
    PER_CPU(decode_if_worthwhile);

#endif
