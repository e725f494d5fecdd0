/* Which pixels of a frame each draw has a part in. */
#ifndef INSPECT_BLAME_REACH_H
#define INSPECT_BLAME_REACH_H

#include "inspect/cause_graph.h"

enum {
    MAX_CANDIDATES = 32,
};

/* The pixels of a frame, each with its cause and how wrong it is: 0 if it is right. */
typedef struct {
    size_t count;
    CauseId *causes;
    float *errors;
} Evidence;

/* Sums over a draw's pixels. One that it has only a small part in may count as a fraction. */
typedef struct {
    float pixels;
    float wrong_pixels;
    float error;
} Tally;

/* There is more than one way to say which pixels are a draw's. */
typedef enum {
    REACH_CHANGES, /* those that change when it is left out */
    REACH_COLOURS, /* those that its colour went into */
    REACH_TOUCHES, /* those, and any where it had a part in a test or was itself rejected */
    REACH_KINDS,
} ReachKind;

/* Of one pixel, with a bit for each candidate. */
typedef struct {
    uint32_t bits[REACH_KINDS];
} Reach;

static inline void tally_add_pixel(Tally *tally, float error)
{
    tally->pixels += 1;
    tally->wrong_pixels += error > 0 ? 1.0F : 0.0F;
    tally->error += error;
}

static inline void tally_add(Tally *to, const Tally *from, float part)
{
    to->pixels += from->pixels * part;
    to->wrong_pixels += from->wrong_pixels * part;
    to->error += from->error * part;
}

/* Adds an estimate for every draw to `tallies`, by its number. False when memory runs out. */
bool estimate_tallies(const CauseGraph *graph, const Evidence *evidence, Tally *tallies);

/* Marks, by number, the draws that have a part in every one of a sample of the wrong pixels. Only such a
 * draw can be the one cause of the whole error. False when memory runs out. */
bool find_common_draws(const CauseGraph *graph, const Evidence *evidence, uint32_t draws, bool *is_common);

/* The exact reach of a few draws, for each pixel, but for REACH_CHANGES. `bits` has each draw's bit, or 0,
 * by its number. */
bool find_reach(const CauseGraph *graph, const Evidence *evidence, const uint32_t *bits, Reach *reaches);

#endif
