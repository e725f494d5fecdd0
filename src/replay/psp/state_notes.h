/* The GE's registers, matrices and vertices as JSON. */
#ifndef REPLAY_PSP_STATE_NOTES_H
#define REPLAY_PSP_STATE_NOTES_H

#include "replay/lens.h"

/* As its namesake in Lens. */
void psp_note_state(void *machine, StateNotes *notes);

#endif
