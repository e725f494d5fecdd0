/* Fills, copies and uploads. They take absolute positions in VRAM and bypass the pixel pipeline: no
 * drawing offset, drawing area, dither or blending applies. The arguments are the commands' words. */
#ifndef PS1_TRANSFER_H
#define PS1_TRANSFER_H

#include "ps1/gpu.h"

void ps1_fill(Ps1Gpu *gpu, uint32_t colour, uint32_t position, uint32_t size);
void ps1_copy(Ps1Gpu *gpu, uint32_t source_position, uint32_t target_position, uint32_t size);
void ps1_begin_upload(Ps1Gpu *gpu, uint32_t position, uint32_t size);

/* Takes as many of the words as the upload still needs, and returns how many that was. */
uint32_t ps1_continue_upload(Ps1Gpu *gpu, const uint8_t *words, uint32_t count);

static inline bool ps1_is_uploading(const Ps1Gpu *gpu)
{
    return gpu->upload.row < gpu->upload.target.height;
}

#endif
