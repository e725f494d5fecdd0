/* Moving bytes without drawing: block transfers, palette loads, and the CPU's writes to VRAM. */
#ifndef GE_COPIES_H
#define GE_COPIES_H

#include "ge/ge.h"

/* GE_TRXKICK. */
void run_transfer(Ge *ge);

/* After bytes were written at an address: marks those in VRAM, and tells the observer. `source` is
 * where they came from, or 0. */
void note_write(Ge *ge, WriteKind kind, GeAddress address, GeAddress source, uint32_t length);

#endif
