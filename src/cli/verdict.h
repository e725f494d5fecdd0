/* The results, for a person. */
#ifndef CLI_VERDICT_H
#define CLI_VERDICT_H

#include "report/result.h"

void print_warnings(const Result *result);

/* One line, for a single comparison. */
void print_verdict(const Result *result);

/* A table of all that is not exact, worst first, then the totals. */
void print_batch_verdict(const Report *report);

/* The errors and a count, for a batch that compared nothing. `folder` is nullptr if it wrote no frames. */
void print_frames_written(const Report *report, const char *folder);

#endif
