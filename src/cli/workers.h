/* Sharing numbered tasks out among threads. */
#ifndef CLI_WORKERS_H
#define CLI_WORKERS_H

#include <stddef.h>

typedef void Task(void *context, size_t index);

/* Runs the task once for each index below `count`, on at most `jobs` threads, or with 0 on one for each
 * core. Returns how many threads took part, this one included. */
size_t workers_run(Task *task, void *context, size_t count, size_t jobs);

#endif
