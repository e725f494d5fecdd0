/* Replaying one input and measuring it against its references. Single runs and batches both come through
 * here, so their results agree. */
#ifndef CLI_TRIAL_H
#define CLI_TRIAL_H

#include "cli/subject.h"

typedef struct {
    /* The references' paths; nullptr for those that there are not. */
    const char *picture_path;
    const char *depth_path;
    const char *probes_path;

    /* What trial_run compared. */
    GereplayPicture actual;
    GereplayPicture expected;
    GereplayDepth depth;
    bool borrows_actual; /* from a subject that is a picture */
} Trial;

/* Sets the result's measurements and status, and offers a failure to the HTML report. End with trial_free
 * either way. */
bool trial_run(const Run *run, Subject *subject, Trial *trial, Result *result, Error *error);
void trial_free(Trial *trial);

/* The one that a report names: the picture, if there is one. nullptr if there is none at all. */
const char *trial_main_reference(const Trial *trial);

/* Adds the difference picture to the outputs. */
bool trial_save_difference(const Options *options, const Trial *trial, const char *path, OutputKind kind,
                           Error *error);

/* Whether each part lets the result pass. One that was not compared does. */
bool picture_passes(const Options *options, const Result *result);
bool depth_passes(const Options *options, const Result *result);

#endif
