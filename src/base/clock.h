/* Elapsed time, for timings and time limits. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

/* Seconds since some fixed moment. */
double clock_seconds(void);

/* A time limit. A zeroed one never passes. */
typedef struct {
    double at_seconds;
} Deadline;

/* No limit if `seconds` is 0. */
Deadline deadline_in(double seconds);
bool deadline_passed(Deadline deadline);

#endif
