/* The GPU's current draw in the terms of base/description.h. */
#ifndef PS1_DESCRIBE_H
#define PS1_DESCRIBE_H

#include "base/description.h"
#include "ps1/gpu.h"

/* Call it from an observer. The count of vertices is whole only once the draw ends. */
DrawDescription ps1_describe_draw(const Ps1Gpu *gpu);

BufferDescription ps1_describe_view(const Ps1View *view);

/* The current page as VRAM holds it, through the current palette, at four bytes a texel. */
void ps1_read_page(const Ps1Gpu *gpu, uint8_t *rgba);

/* A hash of all that this depends on, but for the contents of VRAM. */
uint64_t ps1_identify_page(const Ps1Gpu *gpu);

/* Such as "quad", from a draw's first word. */
const char *ps1_shape_name(Ps1Action shape, uint32_t first_word);
const char *ps1_depth_name(Ps1TexelDepth depth);
const char *ps1_blend_name(Ps1Blend blend);

#endif
