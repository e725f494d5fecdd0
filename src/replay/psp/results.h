/* The pictures that a started machine gives. docs/hardware/dump-format.md, section 8. */
#ifndef REPLAY_PSP_RESULTS_H
#define REPLAY_PSP_RESULTS_H

#include "replay/psp/machine.h"

enum {
    FRAME_WIDTH = 480,
    FRAME_HEIGHT = 272,
};

/* The buffer that the frame is read from: `chosen` if it is not nullptr. Its address is in the first view
 * of VRAM. Fails if there is no defined frame. */
bool psp_frame_buffer(const PspMachine *machine, const GereplayDisplay *chosen, GereplayDisplay *buffer,
                      Error *error);

/* Where a pixel of a buffer is stored. */
uint32_t psp_pixel_offset(const GereplayDisplay *buffer, uint32_t x, uint32_t y);

bool psp_frame(const PspMachine *machine, const GereplayDisplay *chosen, GereplayPicture *picture,
               Error *error);
bool psp_depth(const PspMachine *machine, GereplayDepth *depth, Error *error);

/* 512 pixels wide, in the frame's format. */
bool psp_vram_picture(const PspMachine *machine, GereplayPicture *picture, Error *error);

#endif
