/* A generous guess, from the registers, at what a draw covers. docs/hardware/dump-format.md, section 7. */
#ifndef REPLAY_PSP_DRAW_ESTIMATE_H
#define REPLAY_PSP_DRAW_ESTIMATE_H

#include "base/bytes.h"
#include "replay/psp/drawn_areas.h"

/* `word` is a draw command, and `vertices` the latest Vertices payload. False when memory runs out. */
bool estimate_draw(DrawnAreas *areas, const uint32_t *registers, uint32_t word, ByteSpan vertices);

#endif
