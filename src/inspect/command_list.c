/* --commands: the console's own lines, with the numbers of draws and frames among them. */
#include "inspect/listing.h"
#include "inspect/look.h"

enum {
    DRAW_COLUMNS = 12,
};

typedef struct {
    const Investigation *investigation;
    Listing listing;
    uint32_t frames;
} CommandList;

static void add_ended_frames(CommandList *list, Progress progress)
{
    for (; list->frames < progress.frames; list->frames++) {
        CommandLine line = {};
        command_line_add(&line, "end of frame %u\n", list->frames);
        listing_add_text(&list->listing, line.text, line.length);
    }
}

static void take(void *context, const CommandLine *line, bool begins_draw)
{
    static const char blank[DRAW_COLUMNS + 1] = "            ";
    static const char skipped[] = " (skipped)";
    CommandList *const list = context;
    const Progress progress = replay_progress(list->investigation->replay);
    add_ended_frames(list, progress);
    if (begins_draw) {
        CommandLine number = {};
        command_line_add(&number, "draw %-6u ", progress.draws + 1);
        listing_add_text(&list->listing, number.text, number.length);
    } else {
        listing_add_text(&list->listing, blank, DRAW_COLUMNS);
    }
    listing_add_text(&list->listing, line->text, line->length);
    if (begins_draw && !experiment_keeps_draw(list->investigation->experiment, progress.draws + 1)) {
        listing_add_text(&list->listing, skipped, strlen(skipped));
    }
    listing_add_text(&list->listing, "\n", 1);
}

bool look_at_commands(Investigation *investigation, ByteBuffer *text, Error *error)
{
    const Lens *const lens = investigation_lens(investigation);
    CommandList list = {.investigation = investigation};
    CommandSink sink = {replay_machine(investigation->replay), &list, take};
    lens->list_commands(sink.machine, &sink);
    const bool done = investigation_watch(investigation, nullptr, error);
    lens->list_commands(sink.machine, nullptr);
    add_ended_frames(&list, replay_progress(investigation->replay));
    return listing_end(&list.listing, done, replay_name(investigation->replay), text, error);
}
