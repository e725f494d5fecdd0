/* The options that look into a replay. */
#ifndef CLI_LOOKING_H
#define CLI_LOOKING_H

#include "cli/subject.h"

/* Adds to the outputs whatever the options ask to see, or what --info gives if they ask for nothing. */
bool look_into_subject(Subject *subject, const Result *result, Error *error);

/* For a batch with --info: the first sets the result's line, and the second adds all lines to the outputs. */
bool take_info(Subject *subject, Result *result, Error *error);
bool print_batch_info(const Report *report, Error *error);

#endif
