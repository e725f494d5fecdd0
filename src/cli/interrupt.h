/* Ctrl-C and its relatives. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include "base/error.h"

/* When a signal asks the process to end, calls `clean_up` on a thread of its own, where it may take
 * locks, and then lets the signal have its way. A closed pipe or a file size limit becomes a failed write.
 * Call it once, before starting any other thread. */
bool interrupt_watch(void (*clean_up)(void), Error *error);

#endif
