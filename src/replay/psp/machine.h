/* The machine of psp_console: a dump or a list, a GE, and a place in the input. */
#ifndef REPLAY_PSP_MACHINE_H
#define REPLAY_PSP_MACHINE_H

#include "replay/console.h"
#include "replay/psp/list.h"
#include "replay/psp/player.h"
#include "replay/psp/ram_image.h"

/* It stays the same from opening to closing. */
typedef struct {
    bool is_list;
    Ppdmp dump;
    RamImage image;
    uint8_t *initial_vram; /* or nullptr */
    GeConfig config;
    double timeout_seconds;
} PspInput;

typedef struct {
    PspInput input;
    const Observer *observer;
    Tap tap;
    Ge *ge; /* nullptr until it is first needed */

    bool is_started; /* the GE has its starting memory, and may have run */
    bool is_finished;
    GereplayDisplay last_target;
    bool has_chosen_display; /* the latest frame was read from `chosen_display` */
    GereplayDisplay chosen_display;

    ListWalker *walker; /* for a list */
    Player player;      /* for a dump */
} PspMachine;

/* On failure there is nothing to free. */
bool psp_input_load(ByteSpan file, const GereplayOptions *options, PspInput *input, Error *error);
void psp_input_free(PspInput *input);

/* Gives the machine its GE and starting memory, unless it has them. */
bool psp_start(PspMachine *machine, Error *error);

bool psp_run(PspMachine *machine, Stop stop, Error *error);
void psp_rewind(PspMachine *machine);
Progress psp_progress(const PspMachine *machine);
Progress psp_totals(const PspMachine *machine);

/* Frees all but the input. */
void psp_release(PspMachine *machine);

#endif
