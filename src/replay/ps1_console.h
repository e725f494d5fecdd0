/* The machine behind `ps1_console`, for code that looks into a PS1 replay. From an observer's callbacks,
 * `player->gpu` has the current draw and the state that it sees; `player->gpu.listener` hears commands,
 * and like the observer it stays through a rewind. */
#ifndef REPLAY_PS1_CONSOLE_H
#define REPLAY_PS1_CONSOLE_H

#include "replay/ps1_player.h"

typedef struct {
    Ps1Input input;
    Ps1Player *player;
    Progress totals; /* once `finished` is set in it */
    bool gave_black_frame;

    /* The last frame of a dump that goes on after its last sync. */
    uint16_t *last_sync_vram;
    Ps1View last_sync_view;
} Ps1Machine;

/* Which part of VRAM the frame shows, as things stand. ps1_view_offset then finds any pixel of it. */
Ps1View ps1_frame_view(const Ps1Machine *machine);

/* Whether the replay is past the sync that gives the dump's frame, so that what it does now will not show. */
bool ps1_is_past_last_frame(const Ps1Machine *machine);

#endif
