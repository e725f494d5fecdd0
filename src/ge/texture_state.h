/* The texture registers, decoded. docs/hardware/texture.md, sections 1 and 2. */
#ifndef GE_TEXTURE_STATE_H
#define GE_TEXTURE_STATE_H

#include "ge/ge.h"
#include "ge/state.h"

/* The target is decoded already. */
void decode_texture(Ge *ge, Texture *texture);

/* How many texels of a side can be addressed. */
static inline uint32_t addressable_texels(uint32_t size_log2)
{
    return min_u32(1U << size_log2, MAX_TEXTURE_SIDE);
}

enum {
    /* A swizzled texture is a grid of tiles. */
    SWIZZLE_ROW_BYTES = 16,
    SWIZZLE_ROWS = 8,
    SWIZZLE_TILE_BYTES = SWIZZLE_ROW_BYTES * SWIZZLE_ROWS,

    /* A compressed one is a grid of square blocks. */
    DXT_BLOCK_SIDE = 4,
};

/* 8 for DXT1, and 16 for the two with alpha. */
static inline uint32_t block_bytes(const Texture *texture)
{
    return DXT_BLOCK_SIDE * DXT_BLOCK_SIDE * texture->texel_bits / 8;
}

#endif
