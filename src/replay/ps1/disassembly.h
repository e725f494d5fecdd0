/* A PS1's commands as text, and its drawing state as JSON. */
#ifndef REPLAY_PS1_DISASSEMBLY_H
#define REPLAY_PS1_DISASSEMBLY_H

#include "replay/lens.h"

/* As their namesakes in Lens. */
void ps1_list_commands(void *machine, CommandSink *sink);
void ps1_note_state(void *machine, StateNotes *notes);

#endif
