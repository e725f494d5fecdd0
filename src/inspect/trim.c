#include "inspect/trim.h"

#include "base/array.h"
#include "image/picture.h"
#include "inspect/cause_recorder.h"

typedef struct {
    Investigation *investigation;
    GereplayRectangle area;
    GereplayPicture frame; /* before trimming */
    const Experiment *untrimmed;
    Trim *trim;
    bool *is_kept; /* by draw number */
} Trimming;

static bool out_of_memory(const Trimming *trimming, Error *error)
{
    return error_set(error, "%s: not enough memory to trim it", replay_name(trimming->investigation->replay));
}

/* ---- Following causes ---- */

/* Marks what the live causes from `first` up to `end` rest on, and says whether any changed a value. A
 * draw that is left out rests on nothing but what lies under it. */
static bool mark_inputs(const CauseGraph *graph, CauseId first, CauseId end, bool is_kept, bool *is_live)
{
    bool changes = false;
    for (CauseId id = end; id-- > first;) {
        const Cause *const cause = &graph->causes[id];
        if (!is_live[id]) {
            continue;
        }
        changes = changes || cause->kind == CAUSE_CHANGE;
        for (CauseInput input = 0; input < INPUT_COUNT; input++) {
            is_live[cause->inputs[input]] |= is_kept || cause->kind == CAUSE_MIX || input == INPUT_UNDER;
        }
    }
    return changes;
}

/* A draw is kept if it changed a live value. Its rejected fragments must then be rejected again, so what
 * hid them is live too. */
static void keep_live_draws(const CauseGraph *graph, bool *is_live, bool *is_kept)
{
    for (CauseId end = graph->count; end > NO_CAUSE + 1;) {
        const uint32_t draw = graph->causes[end - 1].draw;
        CauseId first = end - 1;
        while (first > NO_CAUSE + 1 && graph->causes[first - 1].draw == draw) {
            first--;
        }
        if (draw == NO_DRAW || mark_inputs(graph, first, end, false, is_live)) {
            is_kept[draw] = true;
            (void)mark_inputs(graph, first, end, true, is_live);
        }
        end = first;
    }
}

static CauseId cause_of_area(const Trimming *trimming, const BufferDescription *frame, CauseGraph *graph)
{
    const GereplayRectangle area = trimming->area;
    CauseMix mix = mix_begin(NO_DRAW);
    for (uint32_t y = area.y; y < area.y + area.height; y++) {
        for (uint32_t x = area.x; x < area.x + area.width; x++) {
            const PixelPlace place = investigation_locate(trimming->investigation, frame, x, y);
            mix_add(graph, &mix, cause_of_pixel(graph, place, true));
        }
    }
    return mix_end(graph, &mix);
}

static bool choose_draws(Trimming *trimming, const BufferDescription *frame, Error *error)
{
    CauseGraph graph = {0};
    bool *is_live = NULL;
    bool chosen = record_causes(&(Recording){trimming->investigation, .ends_at_frame = true}, &graph, error);
    if (chosen) {
        const CauseId root = cause_of_area(trimming, frame, &graph);
        is_live = graph.is_full ? NULL : calloc(graph.count, sizeof *is_live);
        chosen = is_live != NULL || out_of_memory(trimming, error);
        if (is_live != NULL) {
            is_live[root] = true;
            keep_live_draws(&graph, is_live, trimming->is_kept);
        }
    }
    free(is_live);
    cause_graph_free(&graph);
    return chosen;
}

/* ---- Trying the choice ---- */

static bool list_skipped_draws(Trimming *trimming)
{
    Trim *const trim = trimming->trim;
    DrawRanges *const skip = &trim->experiment.skip;
    free(skip->items);
    *skip = (DrawRanges){0};
    trim->kept_draws = 0;
    for (uint32_t draw = 1; draw <= trim->all_draws; draw++) {
        if (trimming->is_kept[draw] && experiment_keeps_draw(trimming->untrimmed, draw)) {
            trim->kept_draws++;
        } else if (skip->count > 0 && skip->items[skip->count - 1].last == draw - 1) {
            skip->items[skip->count - 1].last = draw;
        } else {
            DrawRange *const items = array_make_room(skip->items, skip->count, sizeof *items);
            if (items == NULL) {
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
    if (!investigation_watch(investigation, NULL, error) ||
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
            const bool was_kept = trimming->is_kept[draw];
            trimming->is_kept[draw] = was_kept || left > 0;
            left = was_kept ? margin : left - (left > 0);
        }
    }
    return false;
}

bool trim_to_area(Investigation *investigation, GereplayRectangle area, Trim *trim, Error *error)
{
    *trim = (Trim){.experiment = *investigation->experiment};
    trim->experiment.skip = (DrawRanges){0};
    Trimming trimming = {investigation, area, .untrimmed = investigation->experiment, .trim = trim};
    BufferDescription frame;
    if (!investigation_frame(investigation, &frame, error) ||
        !investigation_check_area(investigation, &frame, area, error) ||
        !gereplay_frame(investigation->replay, investigation->display, &trimming.frame, error)) {
        return false;
    }
    trim->all_draws = replay_progress(investigation->replay).draws;
    trimming.is_kept = calloc((size_t)trim->all_draws + 1, sizeof *trimming.is_kept);
    const bool trimmed = trimming.is_kept != NULL
                             ? choose_draws(&trimming, &frame, error) && widen_until_exact(&trimming, error)
                             : out_of_memory(&trimming, error);
    free(trimming.is_kept);
    gereplay_picture_free(&trimming.frame);
    return trimmed;
}

void trim_free(Trim *trim)
{
    free(trim->experiment.skip.items);
    *trim = (Trim){0};
}
