/* Plays a dump's records into a GE, and can stop after any draw and go on later.
 * docs/hardware/dump-format.md, sections 2 to 6. */
#ifndef REPLAY_PSP_PLAYER_H
#define REPLAY_PSP_PLAYER_H

#include "replay/psp/cpu_writes.h"
#include "replay/psp/run.h"

typedef struct {
    GeAddress address;
    uint32_t buffer_width;
} TextureLevelSource;

/* A zeroed player is at the start. */
typedef struct {
    uint32_t record; /* the one to play next, or to go on with */
    uint32_t word;   /* the next one within it */

    TextureLevelSource levels[RECORD_TEXTURE_LEVELS];
    ByteSpan vertices;
    uint32_t copy_target;
    uint32_t palette_address;
    uint32_t palette_flags;
    bool is_fresh;           /* nothing has run since the State record */
    GereplayDisplay display; /* from the latest Display record */

    CopyPlan plan;
    DrawnAreas *areas; /* nullptr if no record copies a texture */
    CpuWrites writes;
} Player;

RunStatus player_run(Player *player, const Ppdmp *dump, Run *run);

/* Frees what the player holds, and leaves it zeroed. */
void player_rewind(Player *player);

#endif
