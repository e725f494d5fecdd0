/* The library's entry points for an open dump. They put the file's name in front of a console's errors. */
#include "replay/replay.h"

#include "replay/handle.h"

const char *gereplay_version(void)
{
    return GEREPLAY_VERSION;
}

const char *gereplay_console(const Gereplay *replay)
{
    return replay->console->name;
}

const char *replay_notice(const Gereplay *replay)
{
    return replay->notice;
}

const char *replay_name(const Gereplay *replay)
{
    return replay->name;
}

const Console *replay_console(const Gereplay *replay)
{
    return replay->console;
}

void *replay_machine(Gereplay *replay)
{
    return replay->machine;
}

void replay_observe(Gereplay *replay, const Observer *observer)
{
    replay->console->observe(replay->machine, observer);
}

Progress replay_progress(const Gereplay *replay)
{
    return replay->console->progress(replay->machine);
}

void gereplay_rewind(Gereplay *replay)
{
    replay->console->rewind(replay->machine);
    replay->reached = (Stop){.after_draw = NO_STOP, .at_frame = NO_STOP};
    replay->failed = false;
}

static bool run_until(Gereplay *replay, uint32_t draw, uint32_t frame, Error *error)
{
    if (replay->failed) {
        gereplay_rewind(replay);
    }
    replay->reached = (Stop){draw, frame, deadline_in(replay->timeout_seconds)};
    replay->failed = !replay->console->run(replay->machine, replay->reached, error);
    if (!replay->failed) {
        return true;
    }
    if (deadline_passed(replay->reached.deadline)) {
        error_set(error, "timed out after %g seconds, at draw %u; give a longer --timeout",
                  replay->timeout_seconds, replay_progress(replay).draws);
    }
    return error_prefix(error, replay->name);
}

bool gereplay_run(Gereplay *replay, GereplayError *error)
{
    return run_until(replay, NO_STOP, NO_STOP, error);
}

/* `what` is "draw" or "frame", and they are numbered from `first`. */
static bool refuse_number(Gereplay *replay, const char *what, uint32_t number, uint32_t first, uint32_t count,
                          Error *error)
{
    replay->reached = (Stop){.after_draw = NO_STOP, .at_frame = NO_STOP};
    if (count == 0) {
        return error_set(error, "%s: there is no %s %u: it has no %ss", replay->name, what, number, what);
    }
    return error_set(error, "%s: there is no %s %u: its %ss are %u to %u", replay->name, what, number, what,
                     first, first + count - 1);
}

bool gereplay_run_to_draw(Gereplay *replay, uint32_t draw, GereplayError *error)
{
    if (draw == 0 || draw == NO_STOP) {
        return refuse_number(replay, "draw", draw, 1, gereplay_draw_count(replay), error);
    }
    if (replay->reached.after_draw == draw && !replay->failed) {
        return true;
    }
    if (replay_progress(replay).draws >= draw) {
        gereplay_rewind(replay);
    }
    if (!run_until(replay, draw, NO_STOP, error)) {
        return false;
    }
    const uint32_t draws = replay_progress(replay).draws;
    return draws >= draw || refuse_number(replay, "draw", draw, 1, draws, error);
}

bool gereplay_run_to_frame(Gereplay *replay, uint32_t frame, GereplayError *error)
{
    if (frame == NO_STOP) {
        return refuse_number(replay, "frame", frame, 0, gereplay_frame_count(replay), error);
    }
    if (replay->reached.at_frame == frame && !replay->failed) {
        return true;
    }
    if (replay_progress(replay).frames > frame) {
        gereplay_rewind(replay);
    }
    if (!run_until(replay, NO_STOP, frame, error)) {
        return false;
    }
    const uint32_t frames = replay_progress(replay).frames;
    return frames > frame || refuse_number(replay, "frame", frame, 0, frames, error);
}

uint32_t gereplay_draw_count(Gereplay *replay)
{
    return replay->console->totals(replay->machine).draws;
}

uint32_t gereplay_frame_count(Gereplay *replay)
{
    return replay->console->totals(replay->machine).frames;
}

bool gereplay_frame(Gereplay *replay, const GereplayDisplay *display, GereplayPicture *picture,
                    GereplayError *error)
{
    *picture = (GereplayPicture){};
    return replay->console->frame(replay->machine, display, picture, error) ||
           error_prefix(error, replay->name);
}

bool replay_picture_for_reference(Gereplay *replay, const GereplayDisplay *display,
                                  GereplayPicture *reference, GereplayPicture *picture, Error *error)
{
    *picture = (GereplayPicture){};
    return replay->console->picture_for_reference(replay->machine, display, reference, picture, error) ||
           error_prefix(error, replay->name);
}

bool gereplay_depth(Gereplay *replay, GereplayDepth *depth, GereplayError *error)
{
    *depth = (GereplayDepth){};
    return replay->console->depth(replay->machine, depth, error) || error_prefix(error, replay->name);
}

const uint8_t *gereplay_vram(Gereplay *replay, size_t *size)
{
    const ByteSpan vram = replay->console->vram(replay->machine);
    if (size != nullptr) {
        *size = vram.size;
    }
    return vram.data;
}

bool gereplay_vram_picture(Gereplay *replay, GereplayPicture *picture, GereplayError *error)
{
    *picture = (GereplayPicture){};
    return replay->console->vram_picture(replay->machine, picture, error) ||
           error_prefix(error, replay->name);
}

uint8_t gereplay_peek(Gereplay *replay, uint32_t offset)
{
    return replay->console->peek(replay->machine, offset);
}

size_t gereplay_warnings(Gereplay *replay, const GereplayWarning **warnings)
{
    GereplayWarning *const list = replay->warnings;
    const size_t count = replay->console->warnings(replay->machine, list);

    /* An insertion sort, since those of one draw keep the console's order. */
    for (size_t next = 1; next < count; next++) {
        const GereplayWarning moved = list[next];
        size_t place = next;
        for (; place > 0 && list[place - 1].draw > moved.draw; place--) {
            list[place] = list[place - 1];
        }
        list[place] = moved;
    }
    *warnings = list;
    return count;
}
