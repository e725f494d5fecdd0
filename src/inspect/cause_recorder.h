/* Builds a CauseGraph from what an observer is told. */
#ifndef INSPECT_CAUSE_RECORDER_H
#define INSPECT_CAUSE_RECORDER_H

#include "inspect/cause_graph.h"
#include "inspect/experiment.h"

typedef struct {
    Investigation *investigation;
    bool ends_at_frame;   /* the graph is to describe VRAM as the frame saw it, not as it is at the stop */
    FeatureSet *features; /* nullptr, or room for those of each draw, by its number */
} Recording;

/* Replays to the stop. End with cause_graph_free either way. */
bool record_causes(const Recording *recording, CauseGraph *graph, Error *error);

CauseId cause_of_pixel(CauseGraph *graph, PixelPlace place, bool with_stencil);

#endif
