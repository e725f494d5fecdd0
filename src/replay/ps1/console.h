/* The machine behind `ps1_console`, for code that looks into a PS1 replay. From an observer's callbacks,
 * `player->gpu` has the current draw and the state that it sees; `player->gpu.listener` hears commands,
 * and like the observer it stays through a rewind. */
#ifndef REPLAY_PS1_CONSOLE_H
#define REPLAY_PS1_CONSOLE_H

#include "replay/ps1/player.h"

typedef struct {
    Ps1Input input;
    Ps1Player *player;
    Progress totals; /* once `finished` is set in it */
    bool gave_black_frame;

    /* The last frame of a dump that goes on after its last sync. */
    uint16_t *last_sync_vram;
    Ps1View last_sync_view;
} Ps1Machine;

#endif
