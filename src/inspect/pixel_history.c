/* --pixel: everything that touched the bytes of one pixel of the frame. Colours are as the frame would show
 * those bytes, even when a draw took them for another format. */
#include "base/numbers.h"
#include "image/picture.h"
#include "inspect/buffers.h"
#include "inspect/listing.h"
#include "inspect/look.h"

enum {
    DEPTH_BYTES = 2,
};

typedef struct {
    const Investigation *investigation;
    BufferDescription frame;
    uint32_t x;
    uint32_t y;
    PixelPlace place;
    uint32_t lowest_offset;
    uint32_t offset_span; /* from that to the highest */

    uint32_t colour; /* so far */
    uint32_t draw;   /* the one in hand, or else the last */
    bool is_immediate;
    DrawDescription description;
    UsedBuffers buffers;
    Listing listing;
} History;

static uint32_t colour_now(const History *history)
{
    return investigation_lens(history->investigation)
        ->read_pixel(replay_machine(history->investigation->replay), &history->frame, history->x, history->y);
}

/* The first of the pixel's bytes that lies in the run, or NOT_IN_VRAM. */
static uint32_t first_byte_in(const History *history, uint32_t offset, uint32_t length)
{
    for (uint32_t byte = 0; byte < history->place.byte_count; byte++) {
        if (history->place.offsets[byte] - offset < length) {
            return history->place.offsets[byte];
        }
    }
    return NOT_IN_VRAM;
}

static bool touches(const History *history, uint32_t offset, uint32_t length)
{
    const bool is_near = offset + length - 1 - history->lowest_offset < history->offset_span + length;
    return is_near && offset != NOT_IN_VRAM && first_byte_in(history, offset, length) != NOT_IN_VRAM;
}

static cJSON *start_line(History *history, const char *kind, uint32_t after)
{
    cJSON *const line = cJSON_CreateObject();
    json_add_number(line, "draw", history->draw);
    json_add_word(line, "kind", kind);
    json_add_colour(line, "before", history->colour, PIXEL_BYTES);
    json_add_colour(line, "after", after, PIXEL_BYTES);
    history->colour = after;
    return line;
}

/* `otherwise` is the layout to assume where nothing was drawn. If that is no picture, there is no source. */
static void add_source(const History *history, cJSON *line, uint32_t offset,
                       const BufferDescription *otherwise)
{
    const UsedBuffer *const drawn = buffers_find(&history->buffers, offset);
    if (drawn == nullptr && !otherwise->is_plain) {
        return;
    }
    cJSON *const source = json_add(line, "source", cJSON_CreateObject());
    investigation_lens(history->investigation)
        ->describe_place(drawn != nullptr ? &drawn->description : otherwise, offset, source);
    if (drawn != nullptr) {
        json_add_number(source, "last_draw", drawn->last_draw);
    }
}

/* ---- Draws ---- */

static DrawChoice begin_drawing(History *history, uint32_t draw, bool is_immediate)
{
    history->draw = draw;
    history->is_immediate = is_immediate;
    history->description = investigation_draw(history->investigation);
    return DRAW_WATCHED;
}

static DrawChoice draw_begins(void *context, uint32_t draw)
{
    return begin_drawing(context, draw, false);
}

static DrawChoice immediate_begins(void *context, uint32_t previous_draw)
{
    return begin_drawing(context, previous_draw, true);
}

static void draw_ended(void *context, uint32_t draw)
{
    History *const history = context;
    buffers_note(&history->buffers, &history->description.target, draw);
}

static const char *test_name(Rejection rejection)
{
    static const char *const names[] = {
        [REJECTED_BY_DEPTH_RANGE] = "depth-range", [REJECTED_BY_ALPHA_TEST] = "alpha-test",
        [REJECTED_BY_COLOUR_TEST] = "colour-test", [REJECTED_BY_STENCIL_TEST] = "stencil-test",
        [REJECTED_BY_DEPTH_TEST] = "depth-test",   [REJECTED_BY_TRANSPARENT_TEXEL] = "transparent-texel",
        [REJECTED_BY_MASK_BIT] = "mask-test",
    };
    return names[rejection];
}

static void add_fragment(History *history, const FragmentEvent *event)
{
    const DrawDescription *const draw = &history->description;
    const bool is_as_shown = event->colour_offset == history->place.offsets[0] &&
                             strcmp(draw->target.format, history->frame.format) == 0;
    cJSON *const line = start_line(history, history->is_immediate ? "immediate" : "fragment",
                                   is_as_shown ? event->after : colour_now(history));
    if ((event->access & IS_TEXTURED) != 0) {
        json_add_colour(line, "texel", event->texel, PIXEL_BYTES);
    }
    if (investigation_lens(history->investigation)->has_depth) {
        json_add_number(line, "depth", event->depth);
    }
    if (event->depth_offset != NOT_IN_VRAM) {
        json_add_number(line, "depth_before", event->depth_before);
    }
    if (event->rejection != REJECTED_BY_NOTHING) {
        json_add_word(line, "rejected_by", test_name((Rejection)event->rejection));
    }
    if (event->source_count > 0) {
        add_source(history, line, event->sources[0], &draw->texture);
    }
    listing_add_line(&history->listing, line);
}

static void fragments(void *context, const FragmentEvents *events)
{
    History *const history = context;
    if (investigation_is_past_frame(history->investigation)) {
        return;
    }
    for (const FragmentEvent *event = events->fragments; event < events->fragments + events->count; event++) {
        if (touches(history, event->colour_offset, events->pixel_bytes) ||
            ((event->access & WRITES_DEPTH) != 0 && touches(history, event->depth_offset, DEPTH_BYTES))) {
            add_fragment(history, event);
        }
    }
}

/* ---- Other writes ---- */

static void memory_written(void *context, const WriteEvent *event)
{
    static const char *const kinds[] = {
        [WRITE_BY_CPU] = "copy", [WRITE_BY_FILL] = "fill", [WRITE_BY_TRANSFER] = "transfer"};
    History *const history = context;
    const uint32_t offset = first_byte_in(history, event->offset, event->length);
    if (offset == NOT_IN_VRAM || investigation_is_past_frame(history->investigation)) {
        return;
    }
    history->draw = replay_progress(history->investigation->replay).draws;
    cJSON *const line = start_line(history, kinds[event->kind], colour_now(history));
    if (event->source_offset != NOT_IN_VRAM) {
        /* A buffer like the frame, with the source where the frame has the pixel. */
        const uint32_t source = event->source_offset + (offset - event->offset);
        const uint32_t into_frame = offset - history->frame.offset;
        BufferDescription alike = history->frame;
        alike.offset = source >= into_frame ? source - into_frame : source;
        add_source(history, line, source, &alike);
    }
    listing_add_line(&history->listing, line);
}

/* ---- The whole history ---- */

static bool find_pixel(Investigation *investigation, History *history, uint32_t *shown, Error *error)
{
    GereplayPicture picture;
    if (!investigation_frame(investigation, &history->frame, error) ||
        !investigation_check_area(investigation, &history->frame,
                                  (GereplayRectangle){history->x, history->y, 1, 1}, error) ||
        !gereplay_frame(investigation->replay, investigation->display, &picture, error)) {
        return false;
    }
    *shown = read_u32(picture_pixel(&picture, history->x, history->y));
    gereplay_picture_free(&picture);

    history->place = investigation_locate(investigation, &history->frame, history->x, history->y);
    uint32_t highest = 0;
    history->lowest_offset = UINT32_MAX;
    for (uint32_t byte = 0; byte < history->place.byte_count; byte++) {
        history->lowest_offset = min_u32(history->lowest_offset, history->place.offsets[byte]);
        highest = max_u32(highest, history->place.offsets[byte]);
    }
    history->offset_span = highest - history->lowest_offset;
    return true;
}

bool look_at_pixel(Investigation *investigation, uint32_t x, uint32_t y, ByteBuffer *text, Error *error)
{
    History history = {.investigation = investigation, .x = x, .y = y};
    uint32_t shown = 0;
    if (!find_pixel(investigation, &history, &shown, error)) {
        return false;
    }
    gereplay_rewind(investigation->replay);
    history.colour = colour_now(&history);
    const Observer observer = {&history,  draw_begins,    draw_ended, immediate_begins,
                               fragments, memory_written, nullptr};
    const bool done = investigation_watch(investigation, &observer, error);
    if (history.listing.text.size == 0) {
        history.draw = 0;
        listing_add_line(&history.listing, start_line(&history, "untouched", history.colour));
    }
    /* A PS1 whose display is off shows black, whatever VRAM holds. */
    if (history.colour != shown) {
        history.draw = replay_progress(investigation->replay).draws;
        listing_add_line(&history.listing, start_line(&history, "display", shown));
    }
    return listing_end(&history.listing, done, replay_name(investigation->replay), text, error);
}
