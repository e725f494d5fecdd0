/* Three ways to cut the unit's primitive into batches of fragments, each of which goes to `stage`. */
#ifndef GE_PIXEL_BATCHES_H
#define GE_PIXEL_BATCHES_H

#include "ge/pixel/unit.h"

typedef void BatchStage(Ge *ge);

/* As many rows as fit, packed tightly. */
void send_packed(Ge *ge, BatchStage *stage) PER_CPU(send_packed);

/* In squares of BLOCK_PIXELS, for bounds that are at least that wide. */
void send_in_blocks(Ge *ge, BatchStage *stage) PER_CPU(send_in_blocks);

/* In the PSP's order (docs/hardware/raster.md, section 10): a row at a time, or a pixel at a time. */
void send_in_walking_order(Ge *ge, BatchStage *stage, bool pixel_by_pixel) PER_CPU(send_in_walking_order);

#endif
