/* Command words and a dump's records as text. */
#ifndef REPLAY_PSP_DISASSEMBLY_H
#define REPLAY_PSP_DISASSEMBLY_H

#include "replay/lens.h"

/* As its namesake in Lens. */
void psp_list_commands(void *machine, CommandSink *sink);

#endif
