#include "ge/readout.h"

#include "ge/context.h"

void ge_read_pixels(Ge *ge, uint32_t offset, PixelFormat format, uint32_t count, uint8_t *rgba)
{
    ge->pipeline->read_pixels(ge->memory.vram, offset, format, count, rgba);
}

const DrawState *ge_draw_state(Ge *ge)
{
    ge_decode_state(ge);
    return &ge->state;
}

const uint32_t *ge_matrix(const Ge *ge, MatrixName matrix)
{
    return ge->matrices[matrix].elements;
}

void ge_read_texture(Ge *ge, uint32_t level, uint8_t *rgba)
{
    /* Decoding afresh points the level at memory rather than at a snapshot. */
    ge_change_state(ge, TEXTURE_STATE);
    ge_decode_state(ge);
    ge->pipeline->read_texture(ge, level, rgba);
}
