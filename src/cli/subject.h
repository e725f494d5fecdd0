/* One input, opened: a dump to replay, or a picture that stands for its frame. Errors name the file. */
#ifndef CLI_SUBJECT_H
#define CLI_SUBJECT_H

#include "base/clock.h"
#include "cli/outputs.h"
#include "cli/run.h"
#include "inspect/trim.h"

typedef struct {
    const Options *options;
    const char *name;            /* as messages give it */
    Gereplay *replay;            /* nullptr for a picture */
    Investigation investigation; /* of the replay */
    Trim trim;
    GereplayPicture frame; /* empty until subject_take_frame, for a dump */
    Deadline deadline;
    double opened_at;
    Timings timings;
} Subject;

/* End with subject_close either way. */
bool subject_open(const Run *run, const char *path, Subject *subject, Error *error);

/* Adds the time spent on the subject to `timings`. */
void subject_close(Subject *subject, Timings *timings);

/* Applies --trim-to, if it is given, to every later replay. */
bool subject_trim(Subject *subject, Error *error);

/* Adds what is replayed to the outputs, as a dump. */
bool subject_save_dump(Subject *subject, const char *path, Error *error);

/* Replays to where the options say. */
bool subject_replay(Subject *subject, Error *error);

/* Sets `subject->frame`, once. */
bool subject_take_frame(Subject *subject, Error *error);

/* Adds the frame to the outputs. */
bool subject_save_frame(Subject *subject, const char *path, OutputKind kind, Error *error);

/* Copies the replay's warnings into the result. */
bool subject_take_warnings(const Subject *subject, Result *result, Error *error);

#endif
