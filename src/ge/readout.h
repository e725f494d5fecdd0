/* Reading buffers, textures and state out of the GE. Call these outside ge_enter, or from an observer. */
#ifndef GE_READOUT_H
#define GE_READOUT_H

#include "ge/ge.h"
#include "ge/state.h"

/* Widens `count` pixels, from a VRAM offset on and wrapping at 2 MB, to four bytes each: red, green,
 * blue, alpha. A 565 pixel gets an alpha of 255. */
void ge_read_pixels(Ge *ge, uint32_t offset, PixelFormat format, uint32_t count, uint8_t *rgba);

/* The registers as a draw would now see them. It lasts until the next command. */
const DrawState *ge_draw_state(Ge *ge);

/* As many float patterns as the matrix has elements. */
const uint32_t *ge_matrix(const Ge *ge, MatrixName matrix);

/* A level of the current texture, up to its top level, as memory now holds it and with the palette
 * applied: addressable_texels of each side, four bytes each. */
void ge_read_texture(Ge *ge, uint32_t level, uint8_t *rgba);

#endif
