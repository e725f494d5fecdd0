/* The GE's current draw in the terms of base/description.h. */
#ifndef GE_DESCRIBE_H
#define GE_DESCRIBE_H

#include "base/description.h"
#include "ge/readout.h"

/* `word` is the command of a draw or an immediate vertex. Call it from an observer. */
DrawDescription ge_describe_draw(Ge *ge, uint32_t word);

BufferDescription describe_colour_buffer(uint32_t offset, uint32_t stride, PixelFormat format, uint32_t width,
                                         uint32_t height);
BufferDescription describe_texture_level(const Texture *texture, uint32_t number);

/* A hash of all that ge_read_texture depends on, but for the contents of VRAM. */
uint64_t ge_identify_texture(Ge *ge, uint32_t number);

#endif
