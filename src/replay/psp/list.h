/* Follows a display list through memory, as the GE and the system's driver do between them.
 * docs/hardware/commands.md, section 5. */
#ifndef REPLAY_PSP_LIST_H
#define REPLAY_PSP_LIST_H

#include "replay/psp/run.h"

enum {
    CALL_STACK_DEPTH = 2,
    MAX_SIGNAL_CALLS = 256, /* a game supplies this stack, so the hardware sets no limit */
    MAX_LIST_COMMANDS = 100000000,
};

typedef struct {
    uint32_t address;
    uint32_t offset;
} ListPlace;

/* What the GE itself keeps. Entries above the depth are zero. */
typedef struct {
    ListPlace next;
    uint32_t base; /* the BASE word */
    uint32_t depth;
    ListPlace returns[CALL_STACK_DEPTH];
} ListContext;

/* All that decides which words come next, but for memory and the bounding-box test. */
typedef struct {
    ListContext context;
    uint32_t finishes_to_pass; /* 0 or 1 */
    uint32_t signal_depth;
    ListContext signal_returns[MAX_SIGNAL_CALLS];
} ListFlow;

typedef struct {
    ListFlow flow;
    uint32_t commands;

    /* A flow that comes back to an earlier one is a loop, which need not be run to the limit. */
    uint32_t jumps;
    bool has_landmark;
    ListFlow landmark;
    uint32_t lowest_address; /* of the jumps so far, and their targets */
    uint32_t highest_address;
} ListWalker;

void list_start(ListWalker *walker, uint32_t address);
RunStatus list_run(ListWalker *walker, Run *run);

#endif
