#include "fuzz/fuzz.h"

#include "base/cpu.h"
#include "replay/replay.h"

/* In processor time; see base/clock.c. */
static const double TIME_LIMIT_SECONDS = 0.1;
static const double OVERRUN_SECONDS = 5;

bool explained(bool succeeded, const Error *error)
{
    require(succeeded || error->message[0] != '\0', "a failure has a message");
    return succeeded;
}

/* ---- An observer that checks the places it is told of ---- */

static void require_in_vram(const size_t *vram_size, uint32_t offset, uint32_t length)
{
    require((size_t)offset + length <= *vram_size, "an observer hears only of places in VRAM");
}

static void require_source(const size_t *vram_size, uint32_t offset, uint32_t length)
{
    if (offset != NOT_IN_VRAM) {
        require_in_vram(vram_size, offset, length);
    }
}

static DrawChoice on_draw([[maybe_unused]] void *context, uint32_t draw)
{
    return draw % 4 == 0 ? DRAW_UNWATCHED : DRAW_WATCHED;
}

static void on_fragments(void *context, const FragmentEvents *events)
{
    for (size_t i = 0; i < events->count; i++) {
        const FragmentEvent *const fragment = &events->fragments[i];
        require_in_vram(context, fragment->colour_offset, events->pixel_bytes);
        require_source(context, fragment->depth_offset, sizeof(uint16_t));
        require(fragment->source_count <= MAX_TEXEL_SOURCES, "a fragment has at most eight texels");
        for (size_t source = 0; source < fragment->source_count; source++) {
            require_in_vram(context, fragment->sources[source], events->source_bytes);
        }
    }
}

static void on_write(void *context, const WriteEvent *event)
{
    require_in_vram(context, event->offset, event->length);
    require_source(context, event->source_offset, event->length);
}

static void on_palette(void *context, const PaletteEvent *event)
{
    require_source(context, event->source_offset, event->length);
}

/* ---- Replaying ---- */

static bool run_to_end(Gereplay *replay)
{
    Error error = {};
    const Deadline latest = deadline_in(OVERRUN_SECONDS);
    const bool finished = explained(gereplay_run(replay, &error), &error);
    require(!deadline_passed(latest), "the time limit stops a replay promptly");
    return finished;
}

static void read_results(Gereplay *replay)
{
    Error error = {};
    GereplayPicture picture;
    GereplayDepth depth;
    const GereplayWarning *warnings = nullptr;
    explained(gereplay_frame(replay, nullptr, &picture, &error), &error);
    explained(gereplay_depth(replay, &depth, &error), &error);
    gereplay_picture_free(&picture);
    gereplay_depth_free(&depth);
    require(gereplay_warnings(replay, &warnings) <= MAX_WARNINGS, "the warnings fit in their list");
}

static bool run_in_way(Gereplay *replay, uint32_t way)
{
    if ((way & WAY_IN_TWO_STEPS) != 0) {
        Error error = {};
        if (explained(gereplay_run_to_draw(replay, way_draw(way), &error), &error) &&
            (way & WAY_READS_RESULTS) != 0) {
            read_results(replay);
        }
    }
    if ((way & WAY_AFTER_REWIND) != 0) {
        gereplay_rewind(replay);
    }
    return run_to_end(replay);
}

static void compare_with_second(Gereplay *first, ByteSpan file, GereplayOptions options, uint32_t way)
{
    Error error;
    options.cpu = (GereplayCpu)(GEREPLAY_CPU_BASELINE + (way & WAY_CPU) % cpu_best());
    Gereplay *const second = gereplay_open_memory(file.data, file.size, "second", &options, &error);
    require(second != nullptr, "a file that opens once opens again");
    size_t size = 0;
    const uint8_t *const vram = gereplay_vram(first, &size);
    const Observer observer = {&size, on_draw, nullptr, on_draw, on_fragments, on_write, on_palette};
    replay_observe(second, (way & WAY_OBSERVED) != 0 ? &observer : nullptr);
    const uint32_t counted = gereplay_draw_count(second);
    if (run_in_way(second, way)) {
        require(memcmp(vram, gereplay_vram(second, nullptr), size) == 0, "every way gives the same VRAM");
        require(options.input == GEREPLAY_INPUT_PSP_LIST || counted == replay_progress(first).draws,
                "counting a dump's draws agrees with replaying them");
    }
    gereplay_close(second);
}

void replay_twice(ByteSpan file, GereplayOptions options, uint32_t way)
{
    Error error = {};
    options.timeout_seconds = TIME_LIMIT_SECONDS;
    Gereplay *const first = gereplay_open_memory(file.data, file.size, "first", &options, &error);
    if (explained(first != nullptr, &error) && run_to_end(first)) {
        if ((way & WAY_READS_RESULTS) != 0) {
            read_results(first);
        }
        if ((way & WAY_COMPARED) != 0) {
            compare_with_second(first, file, options, way);
        } else {
            investigate(first, way);
        }
    }
    gereplay_close(first);
}
