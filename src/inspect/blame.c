/* Blame narrows the draws down in three steps, each dearer for a draw than the one before: an estimate for
 * all of them, the exact reach of the best few, and a replay without each of the very best. */
#include "inspect/blame.h"

#include "base/numbers.h"
#include "image/picture.h"
#include "inspect/blame_rank.h"
#include "inspect/cause_recorder.h"

#include <stdlib.h>

enum {
    ALWAYS_TRIED = 8, /* after these, only common draws are */
    MOST_TRIES = 16,
    SHEET_PIXEL_BYTES = 2,
};

/* A candidate with less than this much of the best one's score is no suspect. */
static constexpr float LEAST_RELATIVE_SCORE = 0.001F;

/* A draw whose absence mends this much of the error ends the search. */
static constexpr float NEARLY_ALL = 0.999F;

typedef struct {
    Investigation *investigation;
    const Mismatch *mismatch;
    Evidence evidence;
    Tally frame;
    DrawTable draws;
    Reach *reaches; /* for each pixel */
    Candidate candidates[MAX_CANDIDATES];
    uint32_t count;
} Inquiry;

static bool out_of_memory(const Inquiry *inquiry, Error *error)
{
    return error_set(error, "%s: not enough memory to follow its causes",
                     replay_name(inquiry->investigation->replay));
}

/* The greatest difference in a channel. */
static uint32_t difference_at(const Inquiry *inquiry, const GereplayPicture *a, const GereplayPicture *b,
                              size_t pixel)
{
    const uint8_t *const first = a->rgba + pixel * PIXEL_BYTES;
    const uint8_t *const second = b->rgba + pixel * PIXEL_BYTES;
    const uint32_t channels = inquiry->mismatch->counts_alpha ? PIXEL_BYTES : COLOUR_CHANNELS;
    uint32_t greatest = 0;
    for (uint32_t channel = 0; channel < channels; channel++) {
        greatest = max_u32(greatest, (uint32_t)abs(first[channel] - second[channel]));
    }
    return greatest;
}

/* Squared, as in the MSE, so that a few bad pixels outweigh many that are only rounded differently. */
static float error_at(const Inquiry *inquiry, const GereplayPicture *picture, size_t pixel)
{
    const uint32_t difference = difference_at(inquiry, picture, inquiry->mismatch->expected, pixel);
    return (float)(difference * difference);
}

/* ---- Following causes ---- */

/* A PS1's reference can be a picture of all its VRAM. */
static bool shows_all_of_vram(const Inquiry *inquiry)
{
    size_t vram_bytes = 0;
    (void)gereplay_vram(inquiry->investigation->replay, &vram_bytes);
    return inquiry->evidence.count * SHEET_PIXEL_BYTES == vram_bytes;
}

static bool gather_evidence(Inquiry *inquiry, CauseGraph *graph, Error *error)
{
    Investigation *const investigation = inquiry->investigation;
    const Mismatch *const mismatch = inquiry->mismatch;
    const bool is_frame = !shows_all_of_vram(inquiry);
    BufferDescription frame = {};
    if ((is_frame && !investigation_frame(investigation, &frame, error)) ||
        !record_causes(&(Recording){investigation, is_frame, inquiry->draws.features}, graph, error)) {
        return false;
    }
    const uint32_t width = mismatch->actual->width;
    for (uint32_t pixel = 0; pixel < inquiry->evidence.count; pixel++) {
        const uint32_t offset = pixel * SHEET_PIXEL_BYTES;
        const PixelPlace place =
            is_frame ? investigation_locate(investigation, &frame, pixel % width, pixel / width)
                     : (PixelPlace){{offset, offset + 1}, SHEET_PIXEL_BYTES};
        const float wrongness = error_at(inquiry, mismatch->actual, pixel);
        inquiry->evidence.causes[pixel] = cause_of_pixel(graph, place, mismatch->counts_alpha);
        inquiry->evidence.errors[pixel] = wrongness;
        tally_add_pixel(&inquiry->frame, wrongness);
    }
    return !graph->is_full || out_of_memory(inquiry, error);
}

static bool find_candidates(Inquiry *inquiry, const CauseGraph *graph)
{
    const DrawTable *const draws = &inquiry->draws;
    if (!estimate_tallies(graph, &inquiry->evidence, draws->estimates) ||
        !find_common_draws(graph, &inquiry->evidence, draws->count, draws->is_common)) {
        return false;
    }
    inquiry->count = choose_candidates(draws, &inquiry->frame, inquiry->candidates);
    uint32_t *const bits = calloc(draws->count, sizeof *bits);
    for (uint32_t i = 0; bits != nullptr && i < inquiry->count; i++) {
        bits[inquiry->candidates[i].draw] = 1U << inquiry->candidates[i].bit;
    }
    const bool found = bits != nullptr && find_reach(graph, &inquiry->evidence, bits, inquiry->reaches);
    free(bits);
    return found;
}

static bool follow_causes(Inquiry *inquiry, Error *error)
{
    CauseGraph graph = {};
    const bool followed = gather_evidence(inquiry, &graph, error) &&
                          (find_candidates(inquiry, &graph) || out_of_memory(inquiry, error));
    cause_graph_free(&graph);
    return followed;
}

/* ---- Leaving draws out ---- */

static DrawChoice leave_out(void *context, uint32_t draw)
{
    return draw == ((const Candidate *)context)->draw ? DRAW_SKIPPED : DRAW_UNWATCHED;
}

static bool try_without(Inquiry *inquiry, Candidate *candidate, Error *error)
{
    Investigation *const investigation = inquiry->investigation;
    const Mismatch *const mismatch = inquiry->mismatch;
    GereplayPicture without;
    if (!investigation_watch(investigation, &(Observer){candidate, .draw_begins = leave_out}, error) ||
        !replay_picture_for_reference(investigation->replay, investigation->display, mismatch->expected,
                                      &without, error)) {
        return false;
    }
    float mended = 0;
    for (size_t pixel = 0; pixel < inquiry->evidence.count; pixel++) {
        const size_t at = pixel * PIXEL_BYTES;
        if (read_u32(without.rgba + at) != read_u32(mismatch->actual->rgba + at) &&
            difference_at(inquiry, &without, mismatch->actual, pixel) > 0) {
            inquiry->reaches[pixel].bits[REACH_CHANGES] |= 1U << candidate->bit;
            mended += inquiry->evidence.errors[pixel] - error_at(inquiry, &without, pixel);
        }
    }
    candidate->is_tried = true;
    candidate->mended = mended > 0 ? mended / inquiry->frame.error : 0;
    gereplay_picture_free(&without);
    return true;
}

static void rank(Inquiry *inquiry)
{
    rank_candidates(&inquiry->evidence, inquiry->reaches, &inquiry->frame, inquiry->candidates,
                    inquiry->count);
}

static bool try_best_candidates(Inquiry *inquiry, Error *error)
{
    rank(inquiry);
    uint32_t tries = 0;
    for (uint32_t i = 0; i < inquiry->count && tries < MOST_TRIES; i++) {
        Candidate *const candidate = &inquiry->candidates[i];
        if (i >= ALWAYS_TRIED && !inquiry->draws.is_common[candidate->draw]) {
            continue;
        }
        if (!try_without(inquiry, candidate, error)) {
            return false;
        }
        tries = candidate->mended >= NEARLY_ALL ? MOST_TRIES : tries + 1;
    }
    rank(inquiry);
    gereplay_rewind(inquiry->investigation->replay);
    return investigation_run(inquiry->investigation, error);
}

/* ---- The verdict ---- */

static void name_suspects(const Inquiry *inquiry, Blame *blame)
{
    const Candidate *const candidates = inquiry->candidates;
    *blame = (Blame){};
    for (; blame->count < min_u32(inquiry->count, MAX_SUSPECTS); blame->count++) {
        const Candidate *const candidate = &candidates[blame->count];
        if (candidate->score <= candidates[0].score * LEAST_RELATIVE_SCORE ||
            candidate->tally.wrong_pixels == 0) {
            break;
        }
        blame->suspects[blame->count] = (Suspect){
            .draw = candidate->draw,
            .pixels = (uint32_t)candidate->tally.wrong_pixels,
            .share = (double)candidate->tally.wrong_pixels / (double)candidate->tally.pixels,
            .features = inquiry->draws.features[candidate->draw],
        };
    }
    blame->features = shared_features(&inquiry->draws, &inquiry->frame, candidates, blame->count);
}

static void mark_suspects(const Inquiry *inquiry, uint32_t count, uint32_t *suspect_bits)
{
    for (size_t pixel = 0; pixel < inquiry->evidence.count; pixel++) {
        suspect_bits[pixel] = 0;
        for (uint32_t i = 0; i < count; i++) {
            const Candidate *const suspect = &inquiry->candidates[i];
            suspect_bits[pixel] |= (inquiry->reaches[pixel].bits[suspect->kind] >> suspect->bit & 1) << i;
        }
    }
}

bool blame_find(Investigation *investigation, const Mismatch *mismatch, Blame *blame, uint32_t *suspect_bits,
                Error *error)
{
    const size_t pixels = (size_t)mismatch->actual->width * mismatch->actual->height;
    const uint32_t draws = replay_progress(investigation->replay).draws + 1;
    Inquiry inquiry = {
        .investigation = investigation,
        .mismatch = mismatch,
        .evidence = {pixels, calloc(pixels, sizeof(CauseId)), calloc(pixels, sizeof(float))},
        .draws = {draws, calloc(draws, sizeof(Tally)), calloc(draws, sizeof(bool)),
                  calloc(draws, sizeof(FeatureSet))},
        .reaches = calloc(pixels, sizeof(Reach)),
    };
    const bool has_memory = inquiry.evidence.causes != nullptr && inquiry.evidence.errors != nullptr &&
                            inquiry.draws.estimates != nullptr && inquiry.draws.is_common != nullptr &&
                            inquiry.draws.features != nullptr && inquiry.reaches != nullptr;
    const bool found = has_memory ? follow_causes(&inquiry, error) && try_best_candidates(&inquiry, error)
                                  : out_of_memory(&inquiry, error);
    if (found) {
        name_suspects(&inquiry, blame);
    }
    if (found && suspect_bits != nullptr) {
        mark_suspects(&inquiry, blame->count, suspect_bits);
    }
    free(inquiry.evidence.causes);
    free(inquiry.evidence.errors);
    free(inquiry.draws.estimates);
    free(inquiry.draws.is_common);
    free(inquiry.draws.features);
    free(inquiry.reaches);
    return found;
}
