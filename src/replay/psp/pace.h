/* Keeps a run to its time limit without reading the clock at every step. */
#ifndef REPLAY_PSP_PACE_H
#define REPLAY_PSP_PACE_H

#include "base/clock.h"

#include <stddef.h>

enum {
    STEPS_BETWEEN_CHECKS = 512, /* a step is a command word or a record */
    BYTES_PER_STEP = 1024,
};

typedef struct {
    Deadline deadline;
    size_t steps;
    bool expired;
} Pace;

/* False once the time is up. */
static inline bool pace_step(Pace *pace, size_t steps)
{
    pace->steps += steps;
    if (pace->steps >= STEPS_BETWEEN_CHECKS) {
        pace->steps = 0;
        pace->expired = deadline_passed(pace->deadline);
    }
    return !pace->expired;
}

#endif
