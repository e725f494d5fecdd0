/* Reasons why a frame may not be what a PSP shows, in words. docs/warnings.md. */
#ifndef REPLAY_PSP_WARNINGS_H
#define REPLAY_PSP_WARNINGS_H

#include "replay/psp/machine.h"

/* The machine has started. */
size_t psp_warnings(const PspMachine *machine, GereplayWarning warnings[MAX_WARNINGS]);

#endif
