#include "inspect/blame_reach.h"

#include <stdlib.h>

enum {
    SAMPLED_PIXELS = 32, /* each has a bit of a word */
};

/* How much of a pixel is put down to a part that may not show at all: a test, or a fragment that
 * changed nothing. */
static constexpr float HIDDEN_PART = 0.05F;

/* Likewise to a texture that was blended over something else. */
static constexpr float BLENDED_PART = 0.25F;

static void share_among_inputs(const Cause *mix, const Tally *tally, Tally *by_cause)
{
    uint32_t count = 0;
    while (count < INPUT_COUNT && mix->inputs[count] != NO_CAUSE) {
        count++;
    }
    for (uint32_t i = 0; i < count; i++) {
        tally_add(&by_cause[mix->inputs[i]], tally, 1.0F / (float)count);
    }
}

/* Each pixel flows back through its causes, the latest first, and every draw counts what passes it. */
bool estimate_tallies(const CauseGraph *graph, const Evidence *evidence, Tally *tallies)
{
    Tally *const by_cause = calloc(graph->count, sizeof *by_cause);
    if (by_cause == nullptr) {
        return false;
    }
    for (size_t pixel = 0; pixel < evidence->count; pixel++) {
        tally_add_pixel(&by_cause[evidence->causes[pixel]], evidence->errors[pixel]);
    }
    for (CauseId id = graph->count - 1; id > NO_CAUSE; id--) {
        const Cause *const cause = &graph->causes[id];
        const Tally tally = by_cause[id];
        if (tally.pixels == 0) {
            continue;
        }
        if (cause->kind == CAUSE_MIX) {
            share_among_inputs(cause, &tally, by_cause);
            continue;
        }
        const float own = cause->kind == CAUSE_CHANGE ? 1 : HIDDEN_PART;
        const CauseId *const inputs = cause->inputs;
        tally_add(&tallies[cause->draw], &tally, own);
        tally_add(&by_cause[inputs[INPUT_UNDER]], &tally, 1);
        tally_add(&by_cause[inputs[INPUT_TEXEL]], &tally,
                  inputs[INPUT_UNDER] != NO_CAUSE ? own * BLENDED_PART : own);
        tally_add(&by_cause[inputs[INPUT_DEPTH]], &tally, HIDDEN_PART);
        tally_add(&by_cause[inputs[INPUT_STENCIL]], &tally, HIDDEN_PART);
    }
    free(by_cause);
    return true;
}

/* Gives each of some evenly spaced wrong pixels a bit, at its cause. Returns all those bits. */
static uint32_t sample_wrong_pixels(const Evidence *evidence, uint32_t *by_cause)
{
    size_t wrong = 0;
    for (size_t pixel = 0; pixel < evidence->count; pixel++) {
        wrong += evidence->errors[pixel] > 0;
    }
    const size_t spacing = (wrong + SAMPLED_PIXELS - 1) / SAMPLED_PIXELS;
    uint32_t all = 0;
    size_t seen = 0;
    for (size_t pixel = 0; pixel < evidence->count && seen < wrong; pixel++) {
        if (evidence->errors[pixel] > 0 && seen++ % spacing == 0) {
            const uint32_t bit = all + 1;
            by_cause[evidence->causes[pixel]] |= bit;
            all |= bit;
        }
    }
    return all;
}

bool find_common_draws(const CauseGraph *graph, const Evidence *evidence, uint32_t draws, bool *is_common)
{
    uint32_t *const by_cause = calloc((size_t)graph->count + draws, sizeof *by_cause);
    if (by_cause == nullptr) {
        return false;
    }
    uint32_t *const by_draw = by_cause + graph->count;
    const uint32_t all = sample_wrong_pixels(evidence, by_cause);
    for (CauseId id = graph->count - 1; id > NO_CAUSE; id--) {
        const Cause *const cause = &graph->causes[id];
        const uint32_t pixels = by_cause[id];
        for (CauseInput input = 0; input < INPUT_COUNT && pixels != 0; input++) {
            by_cause[cause->inputs[input]] |= pixels;
            by_draw[cause->draw] |= cause->kind != CAUSE_MIX ? pixels : 0;
        }
    }
    for (uint32_t draw = 0; draw < draws; draw++) {
        is_common[draw] = by_draw[draw] == all;
    }
    free(by_cause);
    return true;
}

static Reach reach_of(const Cause *cause, uint32_t own_bit, const Reach *by_cause)
{
    Reach reach = {};
    for (CauseInput input = 0; input < INPUT_COUNT; input++) {
        const Reach *const from = &by_cause[cause->inputs[input]];
        const bool gives_colour = cause->kind == CAUSE_MIX || input == INPUT_UNDER ||
                                  (input == INPUT_TEXEL && cause->kind == CAUSE_CHANGE);
        reach.bits[REACH_COLOURS] |= gives_colour ? from->bits[REACH_COLOURS] : 0;
        reach.bits[REACH_TOUCHES] |= from->bits[REACH_TOUCHES];
    }
    reach.bits[REACH_COLOURS] |= cause->kind == CAUSE_CHANGE ? own_bit : 0;
    reach.bits[REACH_TOUCHES] |= cause->kind != CAUSE_MIX ? own_bit : 0;
    return reach;
}

bool find_reach(const CauseGraph *graph, const Evidence *evidence, const uint32_t *bits, Reach *reaches)
{
    Reach *const by_cause = calloc(graph->count, sizeof *by_cause);
    if (by_cause == nullptr) {
        return false;
    }
    for (CauseId id = NO_CAUSE + 1; id < graph->count; id++) {
        by_cause[id] = reach_of(&graph->causes[id], bits[graph->causes[id].draw], by_cause);
    }
    for (size_t pixel = 0; pixel < evidence->count; pixel++) {
        reaches[pixel] = by_cause[evidence->causes[pixel]];
    }
    free(by_cause);
    return true;
}
