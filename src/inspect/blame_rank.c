#include "inspect/blame_rank.h"

#include <math.h>
#include <stdlib.h>

/* Any draw's pixels are wrong about as often as the frame's are. This much of that rate is put down to
 * chance; the rest lets a full-screen pass come first when nearly everything is wrong. */
static constexpr float CHANCE_PART = 0.9F;
static constexpr float LEAST_EXCESS = 0.01F;

/* A draw that only took part in tests is a less likely cause than one that shows. */
static constexpr float TOUCH_DISCOUNT = 0.2F;

/* A replay can show that an estimate was too high, but not for a draw that is wrong where it is hidden. */
static constexpr float ESTIMATE_DISCOUNT = 0.25F;

/* A feature is shared if this much of the suspects' score has it, and it is this much rarer among the
 * innocent. */
static constexpr float LEAST_SHARED = 0.5F;
static constexpr float LEAST_CONTRAST = 2.5F;

/* From 0 to 1: the part of the frame's error that lies in the pixels, times how much more often than by
 * chance they are wrong. The second counts to the fourth power, or a large draw would win by the faults of
 * the small ones in front of it. */
static float fit(const Tally *tally, const Tally *frame)
{
    if (tally->error <= 0) {
        return 0;
    }
    const float chance = CHANCE_PART * frame->wrong_pixels / frame->pixels;
    const float rate = tally->wrong_pixels / tally->pixels;
    const float excess = fmaxf((rate - chance) / (1 - chance), rate * LEAST_EXCESS);
    return tally->error / fmaxf(frame->error, tally->error) * (excess * excess) * (excess * excess);
}

/* Of two equals, the later draw is nearer to the frame. */
static int best_first(const void *first, const void *second)
{
    const Candidate *const a = first;
    const Candidate *const b = second;
    if (a->score != b->score) {
        return a->score > b->score ? -1 : 1;
    }
    return a->draw > b->draw ? -1 : 1;
}

/* Fills up to `places` with the best of the common draws, or of the others. Returns how many it filled. */
static uint32_t choose_best(const DrawTable *draws, const Tally *frame, bool are_common, Candidate *best,
                            uint32_t places)
{
    uint32_t count = 0;
    for (uint32_t draw = NO_DRAW + 1; draw < draws->count; draw++) {
        const Candidate next = {.draw = draw, .score = fit(&draws->estimates[draw], frame)};
        if (draws->is_common[draw] != are_common || !(next.score > 0) ||
            (count == places && best_first(&next, &best[count - 1]) > 0)) {
            continue;
        }
        count += count < places;
        uint32_t place = count - 1;
        for (; place > 0 && best_first(&next, &best[place - 1]) < 0; place--) {
            best[place] = best[place - 1];
        }
        best[place] = next;
    }
    return count;
}

uint32_t choose_candidates(const DrawTable *draws, const Tally *frame, Candidate candidates[MAX_CANDIDATES])
{
    uint32_t count = choose_best(draws, frame, true, candidates, MAX_CANDIDATES / 2);
    count += choose_best(draws, frame, false, candidates + count, MAX_CANDIDATES - count);
    for (uint32_t i = 0; i < count; i++) {
        candidates[i].bit = i;
        candidates[i].estimate = candidates[i].score;
    }
    return count;
}

/* Neighbouring pixels mostly have the same candidates, so each run of them is added once. */
static void tally_reach(const Evidence *evidence, const Reach *reaches, ReachKind kind,
                        Tally tallies[MAX_CANDIDATES])
{
    for (size_t pixel = 0; pixel < evidence->count;) {
        const uint32_t bits = reaches[pixel].bits[kind];
        Tally run = {};
        for (; pixel < evidence->count && reaches[pixel].bits[kind] == bits; pixel++) {
            tally_add_pixel(&run, evidence->errors[pixel]);
        }
        for (uint32_t rest = bits; rest != 0; rest &= rest - 1) {
            tally_add(&tallies[__builtin_ctz(rest)], &run, 1);
        }
    }
}

/* A replay without a draw says better than the graph where its colour shows. */
static float trust_in(const Candidate *candidate, ReachKind kind)
{
    if (kind == REACH_TOUCHES) {
        return TOUCH_DISCOUNT;
    }
    return candidate->is_tried == (kind == REACH_CHANGES) ? 1 : 0;
}

static void score_candidate(Candidate *candidate, Tally tallies[REACH_KINDS][MAX_CANDIDATES],
                            const Tally *frame)
{
    float best = -1;
    for (ReachKind kind = 0; kind < REACH_KINDS; kind++) {
        const Tally *const tally = &tallies[kind][candidate->bit];
        const float score = fit(tally, frame) * trust_in(candidate, kind);
        if (tally->wrong_pixels > 0 && score > best) {
            best = score;
            candidate->kind = kind;
            candidate->tally = *tally;
        }
    }
    const float estimate = candidate->estimate * (candidate->is_tried ? ESTIMATE_DISCOUNT : 1);
    candidate->score = fmaxf(best, estimate) + candidate->mended;
}

void rank_candidates(const Evidence *evidence, const Reach *reaches, const Tally *frame,
                     Candidate *candidates, uint32_t count)
{
    Tally tallies[REACH_KINDS][MAX_CANDIDATES] = {};
    for (ReachKind kind = 0; kind < REACH_KINDS; kind++) {
        tally_reach(evidence, reaches, kind, tallies[kind]);
    }
    for (uint32_t i = 0; i < count; i++) {
        score_candidate(&candidates[i], tallies, frame);
    }
    qsort(candidates, count, sizeof *candidates, best_first);
}

/* ---- Features ---- */

typedef struct {
    float total;
    float having[FEATURE_COUNT];
} FeatureCensus;

static void count_features(FeatureCensus *census, FeatureSet features, float weight)
{
    census->total += weight;
    for (FeatureSet rest = features; rest != 0; rest &= rest - 1) {
        census->having[__builtin_ctzll(rest)] += weight;
    }
}

static float rate_of(const FeatureCensus *census, Feature feature)
{
    return census->total > 0 ? census->having[feature] / census->total : 0;
}

/* It shows in the frame, and its pixels are no worse than the frame's are on average. */
static bool is_innocent(const Tally *tally, const Tally *frame)
{
    return tally->pixels >= 1 && tally->error * frame->pixels <= frame->error * tally->pixels;
}

FeatureSet shared_features(const DrawTable *draws, const Tally *frame, const Candidate *suspects,
                           uint32_t count)
{
    FeatureCensus guilty = {};
    FeatureCensus innocent = {};
    for (uint32_t i = 0; i < count; i++) {
        count_features(&guilty, draws->features[suspects[i].draw], suspects[i].score);
    }
    for (uint32_t draw = NO_DRAW + 1; draw < draws->count; draw++) {
        bool is_suspect = false;
        for (uint32_t i = 0; i < count; i++) {
            is_suspect = is_suspect || suspects[i].draw == draw;
        }
        if (!is_suspect && is_innocent(&draws->estimates[draw], frame)) {
            count_features(&innocent, draws->features[draw], 1);
        }
    }
    FeatureSet shared = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const float rate = rate_of(&guilty, feature);
        shared |=
            feature_if(rate >= LEAST_SHARED && rate >= LEAST_CONTRAST * rate_of(&innocent, feature), feature);
    }
    return shared;
}
