#include "base/clock.h"

#include <time.h>

/* What a fuzzer finds should not depend on how busy the machine is. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define CLOCK CLOCK_THREAD_CPUTIME_ID
#else
#define CLOCK CLOCK_MONOTONIC
#endif

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

Deadline deadline_in(double seconds)
{
    return (Deadline){seconds > 0 ? clock_seconds() + seconds : 0};
}

bool deadline_passed(Deadline deadline)
{
    return deadline.at_seconds > 0 && clock_seconds() >= deadline.at_seconds;
}
