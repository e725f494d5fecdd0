/* How well a draw explains the error, and what the suspects have in common. */
#ifndef INSPECT_BLAME_RANK_H
#define INSPECT_BLAME_RANK_H

#include "base/description.h"
#include "inspect/blame_reach.h"

typedef struct {
    uint32_t draw;
    uint32_t bit;   /* in a Reach */
    float estimate; /* its score before its exact reach is known */
    float score;

    /* The kind of reach that explains most, and the pixels in it. */
    ReachKind kind;
    Tally tally;

    bool is_tried; /* by a replay without it */
    float mended;  /* the part of the error that goes when the draw is left out */
} Candidate;

/* By draw number, from 0. */
typedef struct {
    uint32_t count;
    Tally *estimates;
    bool *is_common; /* it could be the one cause of the whole error */
    FeatureSet *features;
} DrawTable;

/* Puts the draws with the best estimates in `candidates`, and returns how many there are. Up to half of the
 * places are for common draws, whose estimates are poor when they reach the frame through a blur. */
uint32_t choose_candidates(const DrawTable *draws, const Tally *frame, Candidate candidates[MAX_CANDIDATES]);

/* Scores the candidates by their reach, and sorts them, the best first. */
void rank_candidates(const Evidence *evidence, const Reach *reaches, const Tally *frame,
                     Candidate *candidates, uint32_t count);

FeatureSet shared_features(const DrawTable *draws, const Tally *frame, const Candidate *suspects,
                           uint32_t count);

#endif
