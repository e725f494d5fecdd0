/* The draws that an area of the frame has among its causes. */
#ifndef INSPECT_TRIM_CAUSES_H
#define INSPECT_TRIM_CAUSES_H

#include "inspect/blame_reach.h"
#include "inspect/experiment.h"

/* Each array is by draw number, and starts as zeros. */
typedef struct {
    bool *is_kept;
    Tally *parts; /* an estimate of how much of the area each draw makes */
    FeatureSet *features;
} KeptDraws;

/* The replay is at its stop, and its frame has the area. */
bool choose_draws(Investigation *investigation, GereplayRectangle area, const KeptDraws *choices,
                  Error *error);

#endif
