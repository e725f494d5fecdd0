/* The drawing commands: from gathered words to primitives for the rasteriser. */
#ifndef PS1_DRAW_H
#define PS1_DRAW_H

#include "ps1/rasteriser.h"

/* How many words a draw needs for its first primitive. */
uint32_t ps1_first_step_words(Ps1Action shape, uint32_t first_word);

/* Both act on `gpu->gathering`, and return how many more words their next step needs, or 0 at the end. */
uint32_t ps1_polygon_step(Ps1Gpu *gpu);
uint32_t ps1_line_step(Ps1Gpu *gpu);

void ps1_draw_rectangle(Ps1Gpu *gpu);

/* Does nothing unless a draw is open. */
void ps1_end_draw(Ps1Gpu *gpu);

/* ---- For code that explains a draw ---- */

typedef enum {
    PS1_WORD_COLOUR,
    PS1_WORD_POSITION,
    PS1_WORD_TEXTURE,
    PS1_WORD_SIZE,
    PS1_WORD_END, /* of a polyline */
} Ps1WordRole;

/* These three read the words gathered so far. */
Ps1WordRole ps1_word_role(const Ps1Gathering *gathering, uint32_t index);
Ps1SharedState ps1_shared_state(const Ps1Gathering *gathering);
Ps1Vertex ps1_draw_vertex(const Ps1Gpu *gpu, uint32_t index);

#endif
