/* The warnings that follow from a draw's registers alone. Those that depend on its vertices are in
 * vertex/, and those that depend on its pixels in pixel/doubts.c. docs/hardware/README.md lists all. */
#ifndef GE_DOUBTS_H
#define GE_DOUBTS_H

#include "ge/formats.h"
#include "ge/ge.h"

/* What earlier draws did, as far as a warning turns on it. */
typedef struct {
    bool uv_was_set;
    bool normal_was_set;
    bool immediate_was_begun;
    bool empty_draw_intervened;
    uint32_t settings; /* those that a held vertex depends on, at the latest draw */
} DoubtHistory;

/* Each is called with the state decoded and current_draw set. `state_is_new` is false if the draw
 * joins queued ones, for which the state was looked at already. */
void doubt_draw(Ge *ge, PrimitiveType type, bool state_is_new);
void doubt_patch(Ge *ge, bool makes_normals);
void doubt_immediate(Ge *ge, PrimitiveType type);

#endif
