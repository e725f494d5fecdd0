/* The inside of a Gereplay. Other folders use replay.h. */
#ifndef REPLAY_HANDLE_H
#define REPLAY_HANDLE_H

#include "replay/console.h"

struct Gereplay {
    const Console *console;
    void *machine;
    char *name;
    char *notice; /* or nullptr */
    double timeout_seconds;
    Stop reached; /* of the latest run */
    bool failed;  /* the latest run did, so the next one starts over */
    GereplayWarning warnings[MAX_WARNINGS];
};

#endif
