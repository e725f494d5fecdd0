/* Replaying under an experiment. Its own observer leaves draws out, and passes the rest on. */
#include "inspect/experiment.h"

static DrawChoice draw_begins(void *context, uint32_t draw)
{
    const Investigation *const investigation = context;
    const Observer *const further = investigation->further;
    if (!experiment_keeps_draw(investigation->experiment, draw)) {
        return DRAW_SKIPPED;
    }
    if (further == nullptr) {
        return DRAW_UNWATCHED;
    }
    if (further->draw_begins != nullptr) {
        return further->draw_begins(further->context, draw);
    }
    return further->fragments != nullptr ? DRAW_WATCHED : DRAW_UNWATCHED;
}

/* Immediate vertices have no number, so no --only can name them. */
static DrawChoice immediate_begins(void *context, uint32_t previous_draw)
{
    const Investigation *const investigation = context;
    const Observer *const further = investigation->further;
    if (investigation->experiment->only.count > 0) {
        return DRAW_SKIPPED;
    }
    if (further == nullptr) {
        return DRAW_UNWATCHED;
    }
    if (further->immediate_begins != nullptr) {
        return further->immediate_begins(further->context, previous_draw);
    }
    return further->fragments != nullptr ? DRAW_WATCHED : DRAW_UNWATCHED;
}

static void draw_ended(void *context, uint32_t draw)
{
    const Investigation *const investigation = context;
    if (experiment_keeps_draw(investigation->experiment, draw)) {
        investigation->further->draw_ended(investigation->further->context, draw);
    }
}

static void fragments(void *context, const FragmentEvents *events)
{
    const Observer *const further = ((const Investigation *)context)->further;
    further->fragments(further->context, events);
}

static void memory_written(void *context, const WriteEvent *event)
{
    const Observer *const further = ((const Investigation *)context)->further;
    further->memory_written(further->context, event);
}

static void palette_loaded(void *context, const PaletteEvent *event)
{
    const Observer *const further = ((const Investigation *)context)->further;
    further->palette_loaded(further->context, event);
}

static void attach(Investigation *investigation, const Observer *further)
{
    const Observer wanted = further != nullptr ? *further : (Observer){};
    const Experiment *const experiment = investigation->experiment;
    investigation->further = further;
    investigation->observer = (Observer){
        .context = investigation,
        .draw_begins = draw_begins,
        .draw_ended = wanted.draw_ended != nullptr ? draw_ended : nullptr,
        .immediate_begins = immediate_begins,
        .fragments = wanted.fragments != nullptr ? fragments : nullptr,
        .memory_written = wanted.memory_written != nullptr ? memory_written : nullptr,
        .palette_loaded = wanted.palette_loaded != nullptr ? palette_loaded : nullptr,
    };
    const bool is_needed = further != nullptr || experiment->only.count > 0 || experiment->skip.count > 0;
    replay_observe(investigation->replay, is_needed ? &investigation->observer : nullptr);
}

/* ---- Checking ---- */

static bool check_range(Gereplay *replay, DrawRange range, uint32_t draws, const char *option, Error *error)
{
    const uint32_t last = range.last == ALL_DRAWS.last ? draws : range.last;
    if (range.first >= 1 && range.first <= last && last <= draws) {
        return true;
    }
    const char *const name = replay_name(replay);
    if (draws == 0) {
        return error_set(error, "%s: %s names draws, but it has none", name, option);
    }
    if (range.first > range.last) {
        return error_set(error, "%s: %s: the range %u-%u runs backwards; its draws are 1 to %u", name, option,
                         range.first, range.last, draws);
    }
    return error_set(error, "%s: %s: there is no draw %u: its draws are 1 to %u", name, option,
                     range.first == 0 || range.first > draws ? range.first : last, draws);
}

static bool check_ranges(Gereplay *replay, const DrawRanges *ranges, const char *option, Error *error)
{
    const uint32_t draws = ranges->count > 0 ? gereplay_draw_count(replay) : 0;
    for (size_t i = 0; i < ranges->count; i++) {
        if (!check_range(replay, ranges->items[i], draws, option, error)) {
            return false;
        }
    }
    return true;
}

static bool apply_settings(const Investigation *investigation, Error *error)
{
    Gereplay *const replay = investigation->replay;
    const Experiment *const experiment = investigation->experiment;
    if (!investigation_lens(investigation)
             ->hold(replay_machine(replay), experiment->settings, experiment->setting_count, error)) {
        return error_prefix(error, replay_name(replay));
    }
    for (size_t i = 0; i < experiment->setting_count; i++) {
        const DrawRange range = experiment->settings[i].draws;
        const bool is_for_all = range.first == ALL_DRAWS.first && range.last == ALL_DRAWS.last;
        if (!is_for_all && !check_range(replay, range, gereplay_draw_count(replay), "--set", error)) {
            return false;
        }
    }
    return true;
}

bool investigation_begin(Investigation *investigation, Error *error)
{
    attach(investigation, nullptr);
    return check_ranges(investigation->replay, &investigation->experiment->only, "--only", error) &&
           check_ranges(investigation->replay, &investigation->experiment->skip, "--skip", error) &&
           apply_settings(investigation, error);
}

/* ---- Running ---- */

bool investigation_run(Investigation *investigation, Error *error)
{
    if (investigation->after_draw != nullptr) {
        return gereplay_run_to_draw(investigation->replay, *investigation->after_draw, error);
    }
    if (investigation->at_frame != nullptr) {
        return gereplay_run_to_frame(investigation->replay, *investigation->at_frame, error);
    }
    return gereplay_run(investigation->replay, error);
}

bool investigation_watch(Investigation *investigation, const Observer *observer, Error *error)
{
    if (deadline_passed(investigation->deadline)) {
        return error_set(error,
                         "%s: timed out between the replays that look into it; give a longer --timeout",
                         replay_name(investigation->replay));
    }
    gereplay_rewind(investigation->replay);
    attach(investigation, observer);
    const bool ran = investigation_run(investigation, error);
    attach(investigation, nullptr);
    return ran;
}

DrawDescription investigation_draw(const Investigation *investigation)
{
    return investigation_lens(investigation)->describe_draw(replay_machine(investigation->replay));
}

bool investigation_is_past_frame(const Investigation *investigation)
{
    return investigation->after_draw == nullptr &&
           investigation_lens(investigation)->is_past_frame(replay_machine(investigation->replay));
}

/* ---- The frame ---- */

bool investigation_frame(Investigation *investigation, BufferDescription *frame, Error *error)
{
    Gereplay *const replay = investigation->replay;
    return investigation_run(investigation, error) &&
           (investigation_lens(investigation)
                ->describe_frame(replay_machine(replay), investigation->display, frame, error) ||
            error_prefix(error, replay_name(replay)));
}

PixelPlace investigation_locate(const Investigation *investigation, const BufferDescription *frame,
                                uint32_t x, uint32_t y)
{
    return investigation_lens(investigation)->locate_pixel(frame, x, y);
}

bool investigation_check_area(const Investigation *investigation, const BufferDescription *frame,
                              GereplayRectangle area, Error *error)
{
    const uint64_t right = (uint64_t)area.x + area.width - 1;
    const uint64_t bottom = (uint64_t)area.y + area.height - 1;
    return (right < frame->width && bottom < frame->height) ||
           error_set(error, "%s: there is no pixel %llu,%llu: in its frame, x is 0 to %u and y is 0 to %u",
                     replay_name(investigation->replay), (unsigned long long)right,
                     (unsigned long long)bottom, frame->width - 1, frame->height - 1);
}
