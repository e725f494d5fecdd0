/* Reading buffers out of VRAM. Call these outside ge_enter. */
#ifndef GE_READOUT_H
#define GE_READOUT_H

#include "ge/formats.h"
#include "ge/ge.h"

/* Widens `count` pixels, from a VRAM offset on and wrapping at 2 MB, to four bytes each: red, green,
 * blue, alpha. A 565 pixel gets an alpha of 255. */
void ge_read_pixels(Ge *ge, uint32_t offset, PixelFormat format, uint32_t count, uint8_t *rgba);

#endif
