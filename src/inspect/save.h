/* --save-dump: what was replayed, as a PSP frame dump that holds nothing else. */
#ifndef INSPECT_SAVE_H
#define INSPECT_SAVE_H

#include "inspect/experiment.h"

/* Replays the dump that it makes, and fails unless that gives the same VRAM; or, if `area` is not nullptr,
 * the same pixels there, which takes less data. The replay is left at its stop. The caller frees the file. */
bool save_dump(Investigation *investigation, const GereplayRectangle *area, ByteBuffer *file, Error *error);

/* Fails, saying why, on a console whose replays cannot be saved. */
bool save_dump_applies(const Investigation *investigation, Error *error);

#endif
