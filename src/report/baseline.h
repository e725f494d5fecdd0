/* How results have changed since an earlier JSON report. */
#ifndef REPORT_BASELINE_H
#define REPORT_BASELINE_H

#include "report/result.h"

typedef struct BaselineEntry BaselineEntry;

typedef struct {
    BaselineEntry *entries; /* sorted by name */
    size_t count;
} Baseline;

/* Errors give the cause only. End with baseline_free either way. */
bool baseline_parse(ByteSpan file, Baseline *baseline, Error *error);
void baseline_free(Baseline *baseline);

const char *baseline_name(const Baseline *baseline, size_t index);

/* Sets each result's change. Without `count_depth`, a depth difference changes nothing. */
bool baseline_apply(const Baseline *baseline, bool count_depth, Report *report, Error *error);

#endif
