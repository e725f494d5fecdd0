/* --only, --skip and --set, and the one way to replay with them while looking in. */
#ifndef INSPECT_EXPERIMENT_H
#define INSPECT_EXPERIMENT_H

#include "replay/replay.h"

typedef struct {
    DrawRange *items; /* in order, and apart from one another */
    size_t count;
} DrawRanges;

/* A zeroed one changes nothing. */
typedef struct {
    DrawRanges only; /* none: every draw */
    DrawRanges skip;
    Setting *settings;
    size_t setting_count;
} Experiment;

/* Both add to what is there. `option` is for the error, which is a usage error. */
bool draw_ranges_parse(const char *text, const char *option, DrawRanges *ranges, Error *error);
bool experiment_parse_setting(const char *text, Experiment *experiment, Error *error);
void experiment_free(Experiment *experiment);

bool experiment_keeps_draw(const Experiment *experiment, uint32_t draw);

/* A replay under an experiment, with the place where it stops and the buffer that is its frame. The owner
 * fills in the first six, and keeps it where it is while the replay is open. Errors name the file. */
typedef struct {
    Gereplay *replay;
    const Experiment *experiment;
    const GereplayDisplay *display; /* or nullptr */
    const uint32_t *after_draw;     /* or nullptr */
    const uint32_t *at_frame;       /* or nullptr */
    Deadline deadline;              /* no further replay is watched after it */

    const Observer *further;
    Observer observer;
} Investigation;

/* Checks the experiment against the dump, and applies it to every later run of the replay, by any means. */
bool investigation_begin(Investigation *investigation, Error *error);

/* Replays what is left before the stop. */
bool investigation_run(Investigation *investigation, Error *error);

/* Replays from the start to the stop, with an observer that hears of everything but the draws that the
 * experiment leaves out. It may skip more of them; rewind afterwards if it does. */
bool investigation_watch(Investigation *investigation, const Observer *observer, Error *error);

/* The draw in hand, for an observer. */
DrawDescription investigation_draw(const Investigation *investigation);

/* For an observer: whether what happens from now on comes too late to show in the frame. */
bool investigation_is_past_frame(const Investigation *investigation);

/* Replays to the stop, and says which buffer the frame is. */
bool investigation_frame(Investigation *investigation, BufferDescription *frame, Error *error);

/* Where a pixel of that frame lies in VRAM. */
PixelPlace investigation_locate(const Investigation *investigation, const BufferDescription *frame,
                                uint32_t x, uint32_t y);

/* Fails, giving the valid range, unless the whole area is in the frame. */
bool investigation_check_area(const Investigation *investigation, const BufferDescription *frame,
                              GereplayRectangle area, Error *error);

static inline const Lens *investigation_lens(const Investigation *investigation)
{
    return replay_console(investigation->replay)->lens;
}

#endif
