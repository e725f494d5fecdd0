#include "inspect/trim_causes.h"

#include "inspect/cause_recorder.h"

#include <stdlib.h>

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

static bool follow_evidence(const CauseGraph *graph, const Evidence *evidence, const KeptDraws *choices)
{
    bool *const is_live = calloc(graph->count, sizeof *is_live);
    if (is_live == nullptr) {
        return false;
    }
    for (size_t pixel = 0; pixel < evidence->count; pixel++) {
        is_live[evidence->causes[pixel]] = true;
    }
    keep_live_draws(graph, is_live, choices->is_kept);
    free(is_live);
    return estimate_tallies(graph, evidence, choices->parts);
}

static bool follow_area(const Investigation *investigation, const BufferDescription *frame,
                        GereplayRectangle area, CauseGraph *graph, const KeptDraws *choices)
{
    const uint32_t pixels = area.width * area.height;
    const Evidence evidence = {pixels, calloc(pixels, sizeof(CauseId)), calloc(pixels, sizeof(float))};
    const bool has_memory = evidence.causes != nullptr && evidence.errors != nullptr;
    for (uint32_t pixel = 0; has_memory && pixel < pixels; pixel++) {
        const PixelPlace place = investigation_locate(investigation, frame, area.x + pixel % area.width,
                                                      area.y + pixel / area.width);
        evidence.causes[pixel] = cause_of_pixel(graph, place, true);
    }
    const bool followed = has_memory && !graph->is_full && follow_evidence(graph, &evidence, choices);
    free(evidence.causes);
    free(evidence.errors);
    return followed;
}

bool choose_draws(Investigation *investigation, GereplayRectangle area, const KeptDraws *choices,
                  Error *error)
{
    CauseGraph graph = {};
    BufferDescription frame;
    const bool chosen =
        investigation_frame(investigation, &frame, error) &&
        record_causes(&(Recording){investigation, true, choices->features}, &graph, error) &&
        (follow_area(investigation, &frame, area, &graph, choices) ||
         error_set(error, "%s: not enough memory to follow its causes", replay_name(investigation->replay)));
    cause_graph_free(&graph);
    return chosen;
}
