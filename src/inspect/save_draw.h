/* Writes what a GE is about to do into a dump, with just the data that it reads. */
#ifndef INSPECT_SAVE_DRAW_H
#define INSPECT_SAVE_DRAW_H

#include "inspect/save_uploads.h"

/* Where a mip level was in the replay when it was last written. */
typedef struct {
    GeAddress address;
    uint32_t bytes;
    uint32_t buffer_width;
} SavedLevel;

/* A zeroed one is empty. */
typedef struct {
    SaveStream stream;
    Uploads uploads;
    bool needs_all_of_vram; /* as opposed to a few pixels */
    bool flush_is_due;      /* the replay has flushed the texture cache, and the dump has not */
    SavedLevel levels[MAX_LEVELS];
    uint8_t palette[PALETTE_BYTES];
} Saver;

/* How many vertices a draw word or an immediate vertex reads. The GE's state is decoded. */
uint32_t vertices_read(const Ge *ge, uint32_t word);

/* `word` is a draw word or an immediate vertex, and the GE's state is decoded. */
void save_draw(Saver *saver, const Ge *ge, uint32_t word);

/* The same under an empty scissor: it draws nothing, but later draws still inherit from its vertices. */
void save_hidden_draw(Saver *saver, const Ge *ge, uint32_t word);

/* Writes the transfer that `word` starts if it stays within VRAM, and says whether it does. */
bool save_transfer(Saver *saver, const Ge *ge, uint32_t word);

/* Follows a palette load. One of drawn pixels is written as it is; others wait for a draw to use them. */
void save_palette_load(Saver *saver, Ge *ge, const PaletteEvent *event);

#endif
