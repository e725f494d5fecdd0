/* Plays a PS1 dump, or an ordering table, into a GPU. */
#ifndef REPLAY_PS1_PLAYER_H
#define REPLAY_PS1_PLAYER_H

#include "dump/psxgpu.h"
#include "ps1/gpu.h"
#include "ps1/ordering_table.h"
#include "replay/console.h"

/* One of `dump` and `table` is open, and the other is zeroed. */
typedef struct {
    Psxgpu dump;
    Ps1OrderingTable table;
    GereplayCpu cpu;
    uint8_t *initial_vram; /* or nullptr */
} Ps1Input;

typedef enum {
    PS1_STOPPED_BETWEEN, /* at the start, at the end, or out of time */
    PS1_STOPPED_AFTER_DRAW,
    PS1_STOPPED_AT_SYNC,
} Ps1Stopped;

typedef struct {
    const Ps1Input *input;
    ByteSpan packets_left;
    uint32_t nodes_left;
    uint32_t next_node;
    PsxgpuPacket packet; /* what is left of the one in hand */
    uint32_t frames;
    bool finished;
    Ps1Stopped stopped;
    Ps1Gpu gpu;
} Ps1Player;

/* Puts a zeroed player before the first word. The input outlives it. */
void ps1_player_start(Ps1Player *player, const Ps1Input *input);

/* False if the deadline passed first; the player can go on from there. */
bool ps1_player_run(Ps1Player *player, Stop stop);

#endif
