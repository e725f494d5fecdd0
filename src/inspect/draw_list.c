/* --draws: a line for each draw, with what became of its fragments. */
#include "base/numbers.h"
#include "inspect/listing.h"
#include "inspect/look.h"

typedef struct {
    uint64_t written;
    uint64_t rejected;
    uint32_t left; /* of those written */
    uint32_t top;
    uint32_t right;
    uint32_t bottom;
} Tally;

typedef struct {
    const Investigation *investigation;
    Listing listing;
    Tally tally;
} DrawList;

static DrawChoice draw_begins(void *context, [[maybe_unused]] uint32_t draw)
{
    DrawList *const list = context;
    list->tally = (Tally){.left = UINT32_MAX, .top = UINT32_MAX};
    return list->listing.fault == nullptr ? DRAW_WATCHED : DRAW_UNWATCHED;
}

static void fragments(void *context, const FragmentEvents *events)
{
    Tally tally = ((DrawList *)context)->tally;
    for (const FragmentEvent *event = events->fragments; event < events->fragments + events->count; event++) {
        tally.rejected += event->rejection != REJECTED_BY_NOTHING;
        if ((event->access & (WRITES_COLOUR | WRITES_STENCIL | WRITES_DEPTH)) != 0) {
            tally.written++;
            tally.left = min_u32(tally.left, event->x);
            tally.top = min_u32(tally.top, event->y);
            tally.right = max_u32(tally.right, event->x);
            tally.bottom = max_u32(tally.bottom, event->y);
        }
    }
    ((DrawList *)context)->tally = tally;
}

static void draw_ended(void *context, uint32_t draw)
{
    DrawList *const list = context;
    const Tally *const tally = &list->tally;
    const DrawDescription description = investigation_draw(list->investigation);
    cJSON *const line = cJSON_CreateObject();
    json_add_number(line, "draw", draw);
    json_add_number(line, "frame", replay_progress(list->investigation->replay).frames);
    json_add_word(line, "primitive", description.primitive);
    json_add_number(line, "vertices", description.vertices);
    json_add_number(line, "pixels", (int64_t)tally->written);
    json_add_number(line, "rejected", (int64_t)tally->rejected);
    if (tally->written > 0) {
        cJSON *const bounds = json_add(line, "bounds", cJSON_CreateObject());
        json_add_number(bounds, "x", tally->left);
        json_add_number(bounds, "y", tally->top);
        json_add_number(bounds, "width", tally->right - tally->left + 1);
        json_add_number(bounds, "height", tally->bottom - tally->top + 1);
    }
    add_draw_members(line, &description);
    listing_add_line(&list->listing, line);
}

bool look_at_draws(Investigation *investigation, ByteBuffer *text, Error *error)
{
    DrawList list = {.investigation = investigation};
    const Observer observer = {&list, draw_begins, draw_ended, .fragments = fragments};
    const bool done = investigation_watch(investigation, &observer, error);
    return listing_end(&list.listing, done, replay_name(investigation->replay), text, error);
}
