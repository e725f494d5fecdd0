#include "inspect/cause_recorder.h"

#include "base/numbers.h"

#include <stdlib.h>

enum {
    DEPTH_BYTES = 2,
    COLOUR_BITS = 0xFFFFFF,
    FIRST_WAITING_CAPACITY = 1024,
};

typedef struct {
    uint32_t offset;
    uint32_t length;
    CauseId cause;
} CauseStore;

typedef struct {
    const Recording *recording;
    CauseGraph *graph;
    uint32_t draw;
    CauseId palette;
    uint32_t palette_bytes; /* none after these has a cause */

    /* A primitive never samples its own pixels, so their causes wait here until it ends. */
    CauseStore *waiting;
    size_t waiting_count;
    size_t waiting_capacity;
} CauseRecorder;

/* ---- Storing ---- */

static inline void store_now(CauseGraph *graph, CauseStore store)
{
    for (uint32_t i = 0; i < store.length; i++) {
        *cause_of_byte(graph, store.offset + i) = store.cause;
    }
}

static void end_primitive(CauseRecorder *recorder)
{
    for (size_t i = 0; i < recorder->waiting_count; i++) {
        store_now(recorder->graph, recorder->waiting[i]);
    }
    recorder->waiting_count = 0;
}

static bool make_room_to_wait(CauseRecorder *recorder)
{
    const size_t capacity = 2 * recorder->waiting_capacity + FIRST_WAITING_CAPACITY;
    CauseStore *const waiting = realloc(recorder->waiting, capacity * sizeof *waiting);
    if (waiting == nullptr) {
        recorder->graph->is_full = true;
        return false;
    }
    recorder->waiting = waiting;
    recorder->waiting_capacity = capacity;
    return true;
}

static inline void store(CauseRecorder *recorder, const FragmentEvent *fragment, CauseStore made)
{
    if (fragment->source_count == 0) {
        store_now(recorder->graph, made);
    } else if (recorder->waiting_count < recorder->waiting_capacity || make_room_to_wait(recorder)) {
        recorder->waiting[recorder->waiting_count++] = made;
    }
}

/* ---- Fragments ---- */

/* Of one to three bytes, which nearly always have the same cause. */
static inline CauseId cause_of_bytes(CauseRecorder *recorder, uint32_t offset, uint32_t length)
{
    const CauseId first = *cause_of_byte(recorder->graph, offset);
    if (first == *cause_of_byte(recorder->graph, offset + length / 2) &&
        first == *cause_of_byte(recorder->graph, offset + length - 1)) {
        return first;
    }
    CauseMix mix = mix_begin(recorder->draw);
    mix_add_bytes(recorder->graph, &mix, offset, length);
    return mix_end(recorder->graph, &mix);
}

static inline CauseId cause_of_texel(CauseRecorder *recorder, const FragmentEvents *events,
                                     const FragmentEvent *fragment)
{
    if (fragment->source_count == 0) {
        return events->uses_palette ? recorder->palette : NO_CAUSE;
    }
    CauseMix mix = mix_begin(recorder->draw);
    for (uint32_t i = 0; i < fragment->source_count; i++) {
        /* Either byte of a 16-bit pixel holds some of its colour. */
        mix_add_bytes(recorder->graph, &mix, fragment->sources[i] & ~1U, max_u32(events->source_bytes, 2));
    }
    if (events->uses_palette) {
        mix_add(recorder->graph, &mix, recorder->palette);
    }
    return mix_end(recorder->graph, &mix);
}

static inline void record_colour(CauseRecorder *recorder, const FragmentEvent *fragment, uint32_t length,
                                 Cause cause)
{
    const bool is_rejected = fragment->rejection != REJECTED_BY_NOTHING;
    if (is_rejected || (fragment->access & READS_COLOUR) != 0) {
        cause.inputs[INPUT_UNDER] = cause_of_bytes(recorder, fragment->colour_offset, length);
        if (((fragment->before ^ fragment->after) & COLOUR_BITS) == 0) {
            cause.kind = CAUSE_NO_CHANGE;
        }
    }
    store(recorder, fragment,
          (CauseStore){fragment->colour_offset, length, cause_graph_add(recorder->graph, cause)});
}

static inline void record_fragment(CauseRecorder *recorder, const FragmentEvents *events,
                                   const FragmentEvent *fragment)
{
    const uint32_t access = fragment->access;
    const uint32_t stencil_offset = fragment->colour_offset + colour_bytes(events->pixel_bytes);
    Cause cause = {.draw = recorder->draw, .kind = CAUSE_CHANGE};
    cause.inputs[INPUT_TEXEL] = cause_of_texel(recorder, events, fragment);
    if ((access & READS_DEPTH) != 0) {
        cause.inputs[INPUT_DEPTH] = cause_of_bytes(recorder, fragment->depth_offset, DEPTH_BYTES);
    }
    if ((access & READS_STENCIL) != 0) {
        cause.inputs[INPUT_STENCIL] = *cause_of_byte(recorder->graph, stencil_offset);
    }

    if ((access & WRITES_COLOUR) != 0 || fragment->rejection != REJECTED_BY_NOTHING) {
        record_colour(recorder, fragment, colour_bytes(events->pixel_bytes), cause);
    }
    if ((access & (WRITES_STENCIL | WRITES_DEPTH)) == 0) {
        return;
    }
    const CauseId id = cause_graph_add(recorder->graph, cause);
    if ((access & WRITES_STENCIL) != 0) {
        store(recorder, fragment, (CauseStore){stencil_offset, 1, id});
    }
    if ((access & WRITES_DEPTH) != 0) {
        store(recorder, fragment, (CauseStore){fragment->depth_offset, DEPTH_BYTES, id});
    }
}

/* ---- The observer ---- */

static bool is_over(const CauseRecorder *recorder)
{
    const Recording *const recording = recorder->recording;
    return recorder->graph->is_full ||
           (recording->ends_at_frame && investigation_is_past_frame(recording->investigation));
}

static DrawChoice draw_begins(void *context, uint32_t draw)
{
    CauseRecorder *const recorder = context;
    const Recording *const recording = recorder->recording;
    if (is_over(recorder)) {
        return DRAW_UNWATCHED;
    }
    recorder->draw = draw;
    if (recording->features != nullptr && draw != NO_DRAW) {
        recording->features[draw] = investigation_draw(recording->investigation).features;
    }
    return DRAW_WATCHED;
}

static DrawChoice immediate_begins(void *context, [[maybe_unused]] uint32_t previous_draw)
{
    return draw_begins(context, NO_DRAW);
}

static void fragments(void *context, const FragmentEvents *events)
{
    CauseRecorder *const recorder = context;
    if (events->starts_primitive) {
        end_primitive(recorder);
    }
    for (size_t i = 0; i < events->count; i++) {
        record_fragment(recorder, events, &events->fragments[i]);
    }
}

/* A row may overlap its source, so it is copied from the end that keeps the source whole. */
static void memory_written(void *context, const WriteEvent *event)
{
    CauseRecorder *const recorder = context;
    CauseGraph *const graph = recorder->graph;
    if (is_over(recorder)) {
        return;
    }
    end_primitive(recorder);
    if (event->source_offset == NOT_IN_VRAM) {
        store_now(graph, (CauseStore){event->offset, event->length, NO_CAUSE});
        return;
    }
    for (uint32_t done = 0; done < event->length; done++) {
        const uint32_t i = event->offset < event->source_offset ? done : event->length - 1 - done;
        *cause_of_byte(graph, event->offset + i) = *cause_of_byte(graph, event->source_offset + i);
    }
}

/* An observer is not told which entry a texel chose, so the whole palette has one cause. */
static void palette_loaded(void *context, const PaletteEvent *event)
{
    CauseRecorder *const recorder = context;
    const uint32_t end = event->palette_offset + event->length;
    end_primitive(recorder);
    CauseMix mix = mix_begin(recorder->draw);
    if (event->source_offset != NOT_IN_VRAM) {
        mix_add_bytes(recorder->graph, &mix, event->source_offset, event->length);
    }
    if (event->palette_offset == 0 && end >= recorder->palette_bytes) {
        recorder->palette_bytes = 0;
    }
    const bool keeps_causes = recorder->palette_bytes > 0;
    if (mix.count > 0) {
        recorder->palette_bytes = max_u32(recorder->palette_bytes, end);
    }
    mix_add(recorder->graph, &mix, keeps_causes ? recorder->palette : NO_CAUSE);
    recorder->palette = mix_end(recorder->graph, &mix);
}

bool record_causes(const Recording *recording, CauseGraph *graph, Error *error)
{
    Gereplay *const replay = recording->investigation->replay;
    size_t vram_bytes = 0;
    (void)gereplay_vram(replay, &vram_bytes);
    if (!cause_graph_create(graph, (uint32_t)vram_bytes)) {
        return error_set(error, "%s: out of memory", replay_name(replay));
    }
    CauseRecorder recorder = {.recording = recording, .graph = graph};
    const Observer observer = {
        .context = &recorder,
        .draw_begins = draw_begins,
        .immediate_begins = immediate_begins,
        .fragments = fragments,
        .memory_written = memory_written,
        .palette_loaded = palette_loaded,
    };
    const bool ran = investigation_watch(recording->investigation, &observer, error);
    end_primitive(&recorder);
    free(recorder.waiting);
    return ran && (!graph->is_full ||
                   error_set(error,
                             "%s: too much is drawn to follow its causes in memory, from draw %u on; replay "
                             "less of it with --stop-after, --only or --skip",
                             replay_name(replay), recorder.draw));
}

CauseId cause_of_pixel(CauseGraph *graph, PixelPlace place, bool with_stencil)
{
    const bool has_stencil = place.byte_count % 2 == 0;
    const uint32_t length = has_stencil && !with_stencil ? colour_bytes(place.byte_count) : place.byte_count;
    CauseMix mix = mix_begin(NO_DRAW);
    for (uint32_t i = 0; i < length; i++) {
        mix_add(graph, &mix, *cause_of_byte(graph, place.offsets[i]));
    }
    return mix_end(graph, &mix);
}
