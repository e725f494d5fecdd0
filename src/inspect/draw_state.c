/* --state: all that one draw sees. */
#include "inspect/listing.h"
#include "inspect/look.h"

typedef struct {
    const Investigation *investigation;
    uint32_t draw;
    StateNotes notes;
} StateWatch;

static DrawChoice draw_begins(void *context, uint32_t draw)
{
    StateWatch *const watch = context;
    if (draw != watch->draw) {
        return DRAW_UNWATCHED;
    }
    const DrawDescription description = investigation_draw(watch->investigation);
    json_add_number(watch->notes.state, "draw", draw);
    json_add_word(watch->notes.state, "primitive", description.primitive);
    add_draw_members(watch->notes.state, &description);
    investigation_lens(watch->investigation)->note_state(watch->notes.machine, &watch->notes);
    return DRAW_WATCHED;
}

/* Vertices are reported only for a watched draw, whose fragments need somewhere to go. */
static void ignore_fragments([[maybe_unused]] void *context, [[maybe_unused]] const FragmentEvents *events)
{
}

static bool watch_draw(Investigation *investigation, StateWatch *watch, Error *error)
{
    const uint32_t *const own_stop = investigation->after_draw;
    const Observer observer = {watch, draw_begins, .fragments = ignore_fragments};
    investigation->after_draw = &watch->draw;
    const bool done = investigation_watch(investigation, &observer, error);
    investigation->after_draw = own_stop;
    if (watch->notes.state != nullptr && watch->notes.state->child != nullptr) {
        investigation_lens(investigation)->note_state(watch->notes.machine, nullptr);
    }
    gereplay_rewind(investigation->replay);
    return done && (experiment_keeps_draw(investigation->experiment, watch->draw) ||
                    error_set(error, "%s: --state: draw %u is left out by --only or --skip",
                              replay_name(investigation->replay), watch->draw));
}

bool look_at_state(Investigation *investigation, uint32_t draw, ByteBuffer *text, Error *error)
{
    StateWatch watch = {
        .investigation = investigation,
        .draw = draw,
        .notes = {replay_machine(investigation->replay), cJSON_CreateObject(), cJSON_CreateArray(), 0},
    };
    const bool done = watch_draw(investigation, &watch, error);
    json_add(watch.notes.state, "vertices", watch.notes.vertices);
    if (watch.notes.vertex_count > MAX_NOTED_VERTICES) {
        json_add_number(watch.notes.state, "vertices_left_out",
                        watch.notes.vertex_count - MAX_NOTED_VERTICES);
    }
    Listing listing = {};
    listing_add_document(&listing, watch.notes.state);
    return listing_end(&listing, done, replay_name(investigation->replay), text, error);
}
