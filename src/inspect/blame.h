/* --blame: the draws that the differences between a frame and its reference come from. */
#ifndef INSPECT_BLAME_H
#define INSPECT_BLAME_H

#include "inspect/experiment.h"

enum {
    MAX_SUSPECTS = 20,
};

typedef struct {
    uint32_t draw;
    uint32_t pixels; /* the differing ones that it has a part in */
    double share;    /* those, out of all the frame's pixels that it has a part in */
    FeatureSet features;
} Suspect;

typedef struct {
    Suspect suspects[MAX_SUSPECTS]; /* the most suspect first */
    uint32_t count;
    FeatureSet features; /* those that the suspects share and innocent draws lack */
} Blame;

/* Two pictures of one size, as replay_picture_for_reference left them. */
typedef struct {
    const GereplayPicture *actual;
    GereplayPicture *expected;
    bool counts_alpha;
} Mismatch;

/* The replay is at its stop, and is left there. In `suspect_bits`, which is nullptr or has a word for each
 * pixel, bit k says that suspect k has a part in the pixel. */
bool blame_find(Investigation *investigation, const Mismatch *mismatch, Blame *blame, uint32_t *suspect_bits,
                Error *error);

#endif
