/* What became of one input, and the totals over a run. */
#ifndef REPORT_RESULT_H
#define REPORT_RESULT_H

#include "compare/depth.h"
#include "compare/probes.h"
#include "image/picture.h"
#include "inspect/blame.h"

typedef enum {
    STATUS_EXACT,
    STATUS_PASS,
    STATUS_FAIL,
    STATUS_MISSING,
    STATUS_UPDATED,
    STATUS_ERROR,
    STATUS_COUNT,
} Status;

/* Since a baseline report. */
typedef enum {
    CHANGE_NO_BASELINE,
    CHANGE_SAME,
    CHANGE_BETTER,
    CHANGE_WORSE,
    CHANGE_NEW,
} Change;

typedef struct {
    GereplayComparison metrics;
    uint32_t channels; /* how many were compared: 3, or 4 with alpha */
    uint8_t worst_actual[PIXEL_BYTES];
    uint8_t worst_expected[PIXEL_BYTES];
} PictureComparison;

/* The strings are as the file system has them, and need not be UTF-8. */
typedef struct {
    const char *name;      /* borrowed */
    const char *input;     /* borrowed */
    const char *reference; /* borrowed; nullptr if there is none */
    Status status;
    Change change;
    char *error;

    bool has_crc32;
    bool has_picture;
    bool has_depth;
    bool has_probes;
    uint32_t crc32;
    PictureComparison picture;
    DepthComparison depth;
    ProbeOutcome probes;
    Blame *blame; /* nullptr unless it was asked for and pixels differ */

    ByteBuffer info; /* the line that --info gives in a batch */

    char **warnings;
    size_t warning_count;
} Result;

/* A run's results, sorted by name. */
typedef struct {
    Result *results;
    size_t count;
    bool allow_missing;
} Report;

typedef struct {
    size_t by_status[STATUS_COUNT];
} Summary;

enum {
    RESULT_DESCRIPTION_BYTES = 256,
};

const char *status_name(Status status);
const char *change_name(Change change);

void result_free(Result *result);

/* The mean squared error as reports print it, to six decimals. */
double result_mse(const Result *result);

/* Whether the result makes its run fail. */
bool result_fails(const Result *result, bool allow_missing);

/* The measurements in a few words, or the error. Returns `buffer` or a string of the result's. */
const char *result_describe(const Result *result, char buffer[RESULT_DESCRIPTION_BYTES]);

Summary report_summary(const Report *report);

#endif
