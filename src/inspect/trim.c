#include "inspect/trim.h"

#include "base/array.h"
#include "base/numbers.h"
#include "image/picture.h"
#include "inspect/trim_causes.h"

enum {
    FEW_DRAWS = 8,   /* with no more than these, none is tried for being too faint to matter */
    FEW_PIXELS = 64, /* in a larger area, even a faint draw shows somewhere */
    MOST_TRIES = 20,
    MOST_NEEDED_DRAWS = 4, /* once so many of the faintest have proved to matter, the rest will too */
};

typedef struct {
    uint32_t draw;
    float part;
} DrawPart;

typedef struct {
    Investigation *investigation;
    GereplayRectangle area;
    GereplayPicture frame; /* before trimming */
    const Experiment *untrimmed;
    Trim *trim;
    KeptDraws choices;
} Trimming;

static bool out_of_memory(const Trimming *trimming, Error *error)
{
    return error_set(error, "%s: not enough memory to trim it", replay_name(trimming->investigation->replay));
}

/* ---- Trying the choice ---- */

static bool list_skipped_draws(Trimming *trimming)
{
    Trim *const trim = trimming->trim;
    DrawRanges *const skip = &trim->experiment.skip;
    free(skip->items);
    *skip = (DrawRanges){};
    trim->kept_draws = 0;
    for (uint32_t draw = 1; draw <= trim->all_draws; draw++) {
        if (trimming->choices.is_kept[draw] && experiment_keeps_draw(trimming->untrimmed, draw)) {
            trim->kept_draws++;
        } else if (skip->count > 0 && skip->items[skip->count - 1].last == draw - 1) {
            skip->items[skip->count - 1].last = draw;
        } else {
            DrawRange *const items = array_make_room(skip->items, skip->count, sizeof *items);
            if (items == nullptr) {
                return false;
            }
            skip->items = items;
            items[skip->count++] = (DrawRange){draw, draw};
        }
    }
    return true;
}

bool frames_agree_in(const GereplayPicture *a, const GereplayPicture *b, GereplayRectangle area)
{
    for (uint32_t y = area.y; y < area.y + area.height; y++) {
        if (memcmp(picture_pixel(a, area.x, y), picture_pixel(b, area.x, y),
                   (size_t)area.width * PIXEL_BYTES) != 0) {
            return false;
        }
    }
    return true;
}

static bool try_choice(Trimming *trimming, bool *is_exact, Error *error)
{
    Investigation *const investigation = trimming->investigation;
    if (!list_skipped_draws(trimming)) {
        return out_of_memory(trimming, error);
    }
    investigation->experiment = &trimming->trim->experiment;
    GereplayPicture frame;
    if (!investigation_watch(investigation, nullptr, error) ||
        !gereplay_frame(investigation->replay, investigation->display, &frame, error)) {
        return false;
    }
    *is_exact = frames_agree_in(&frame, &trimming->frame, trimming->area);
    gereplay_picture_free(&frame);
    return true;
}

/* A texture cache can answer with bytes that VRAM no longer holds, whose causes the graph has lost. The
 * draws that made them come before one that was kept, so ever more of those are kept too. */
static bool widen_until_exact(Trimming *trimming, Error *error)
{
    const uint32_t all_draws = trimming->trim->all_draws;
    bool is_exact = false;
    for (uint32_t margin = 1; try_choice(trimming, &is_exact, error); margin *= 2) {
        if (is_exact || margin / 2 > all_draws) {
            return is_exact || error_set(error, "%s: two replays of it disagree, so it cannot be trimmed",
                                         replay_name(trimming->investigation->replay));
        }
        uint32_t left = margin > all_draws ? all_draws : 0;
        for (uint32_t draw = all_draws; draw >= 1; draw--) {
            const bool was_kept = trimming->choices.is_kept[draw];
            trimming->choices.is_kept[draw] = was_kept || left > 0;
            left = was_kept ? margin : left - (left > 0);
        }
    }
    return false;
}

/* ---- Dropping what is too faint to show ---- */

static int faintest_first(const void *first, const void *second)
{
    const DrawPart *const a = first;
    const DrawPart *const b = second;
    if (a->part != b->part) {
        return a->part < b->part ? -1 : 1;
    }
    return a->draw < b->draw ? -1 : 1;
}

/* Clears stay: a replay starts from zeros, but a console does not. */
static uint32_t list_droppable_draws(const Trimming *trimming, DrawPart *draws)
{
    const KeptDraws *const choices = &trimming->choices;
    uint32_t count = 0;
    for (uint32_t draw = 1; draw <= trimming->trim->all_draws; draw++) {
        if (choices->is_kept[draw] && !has_feature(choices->features[draw], FEATURE_CLEAR)) {
            draws[count++] = (DrawPart){draw, choices->parts[draw].pixels};
        }
    }
    qsort(draws, count, sizeof *draws, faintest_first);
    return count;
}

static void set_kept(Trimming *trimming, const DrawPart *draws, uint32_t count, bool is_kept)
{
    for (uint32_t i = 0; i < count; i++) {
        trimming->choices.is_kept[draws[i].draw] = is_kept;
    }
}

/* Through a blur, a pixel has much of the scene among its causes, but little of that changes it. Groups of
 * draws are dropped for as long as the area stays the same, and a group that changes it is halved. */
static bool drop_groups(Trimming *trimming, const DrawPart *draws, uint32_t count, Error *error)
{
    uint32_t next = 0;
    uint32_t size = count / 2;
    uint32_t needed = 0;
    for (uint32_t tries = 0; tries < MOST_TRIES && needed < MOST_NEEDED_DRAWS && next < count; tries++) {
        size = max_u32(min_u32(size, count - next), 1);
        bool is_exact = false;
        set_kept(trimming, draws + next, size, false);
        if (!try_choice(trimming, &is_exact, error)) {
            return false;
        }
        set_kept(trimming, draws + next, size, !is_exact);
        needed += !is_exact && size == 1;
        next += is_exact || size == 1 ? size : 0;
        size = is_exact ? min_u32(2 * size, (count - next) / 2) : size / 2;
    }
    return true;
}

static bool drop_faint_draws(Trimming *trimming, Error *error)
{
    if (trimming->trim->kept_draws <= FEW_DRAWS ||
        trimming->area.width * trimming->area.height > FEW_PIXELS) {
        return true;
    }
    DrawPart *const draws = calloc(trimming->trim->all_draws, sizeof *draws);
    if (draws == nullptr) {
        return out_of_memory(trimming, error);
    }
    const bool dropped = drop_groups(trimming, draws, list_droppable_draws(trimming, draws), error);
    free(draws);
    return dropped && widen_until_exact(trimming, error);
}

bool trim_to_area(Investigation *investigation, GereplayRectangle area, Trim *trim, Error *error)
{
    *trim = (Trim){.experiment = *investigation->experiment};
    trim->experiment.skip = (DrawRanges){};
    Trimming trimming = {investigation, area, .untrimmed = investigation->experiment, .trim = trim};
    BufferDescription frame;
    if (!investigation_frame(investigation, &frame, error) ||
        !investigation_check_area(investigation, &frame, area, error) ||
        !gereplay_frame(investigation->replay, investigation->display, &trimming.frame, error)) {
        return false;
    }
    trim->all_draws = replay_progress(investigation->replay).draws;
    const size_t count = (size_t)trim->all_draws + 1;
    const KeptDraws choices = {calloc(count, sizeof(bool)), calloc(count, sizeof(Tally)),
                               calloc(count, sizeof(FeatureSet))};
    trimming.choices = choices;
    const bool trimmed = choices.is_kept != nullptr && choices.parts != nullptr && choices.features != nullptr
                             ? choose_draws(investigation, area, &choices, error) &&
                                   widen_until_exact(&trimming, error) && drop_faint_draws(&trimming, error)
                             : out_of_memory(&trimming, error);
    free(choices.is_kept);
    free(choices.parts);
    free(choices.features);
    gereplay_picture_free(&trimming.frame);
    return trimmed;
}

void trim_free(Trim *trim)
{
    free(trim->experiment.skip.items);
    *trim = (Trim){};
}
