/* An upright primitive is drawn in square blocks, a band of them at a time. See upright.c. */
#ifndef GE_PIXEL_UPRIGHT_H
#define GE_PIXEL_UPRIGHT_H

#include "base/vector.h"
#include "ge/ge.h"
#include "ge/state.h"

enum {
    BLOCK_PIXELS = 16, /* on each side: a block is a batch */
    BLOCK_ROW_VECTORS = BLOCK_PIXELS / LANES,
};

/* For each column or row: its two neighbouring texels, in the halves of a word, and the second's weight in
 * both. */
typedef struct {
    int32_t indices[MAX_SCREEN_SIDE + BLOCK_PIXELS];
    int32_t weights[MAX_SCREEN_SIDE + BLOCK_PIXELS];
} NeighbourTable;

/* Which of a band's texel rows a row of pixels mixes. */
typedef struct {
    uint8_t upper;
    uint8_t lower;
    uint8_t rows_so_far; /* it and those above it need no more than these */
} BandRow;

typedef struct {
    int32_t top;
    uint32_t height;
    bool mixes_rows;
    bool maps_rows_one_to_one;
    uint32_t row_count;
    uint32_t offsets[2 * BLOCK_PIXELS]; /* of the texel rows */
    BandRow pixel_rows[BLOCK_PIXELS];
} UprightBand;

typedef struct {
    uint32_t level;
    PixelRectangle reach; /* of the texels that have weight */

    /* The level as plain rows of 8888. */
    bool is_decoded; /* rather than stored that way */
    const uint8_t *texels;
    uint32_t pitch; /* in bytes */

    int32_t block_left;
    UprightBand band;
    NeighbourTable columns;
    NeighbourTable rows;
} Upright;

/* Offsets from the start of a level. */
typedef struct {
    const TextureLevel *level;
    uint32_t first;
    uint32_t end;
    uint32_t last_nearest; /* the greatest of a texel that has the most weight in some fragment */
} SampledBytes;

/* False if the unit's primitive cannot be sampled this way. */
bool prepare_upright(Ge *ge, SampledBytes *sampled) PER_CPU(prepare_upright);

/* False if it samples too sparsely for that. */
bool find_upright_texels(Ge *ge) PER_CPU(find_upright_texels);
void begin_upright_band(Ge *ge, int32_t top) PER_CPU(begin_upright_band);

/* The batch is rows of the block at `block_left` in that band. */
void sample_upright_block(Ge *ge) PER_CPU(sample_upright_block);

#endif
