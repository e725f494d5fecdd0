#ifndef REPLAY_PSP_DRAW_COUNT_H
#define REPLAY_PSP_DRAW_COUNT_H

#include "dump/ppdmp.h"

/* The draw words in all of a dump's Commands records, without replaying them; at most UINT32_MAX. */
uint32_t count_draws(const Ppdmp *dump);

#endif
