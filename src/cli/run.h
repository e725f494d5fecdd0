/* What all the inputs of one run share, and the modes that use it. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/options.h"
#include "report/baseline.h"
#include "report/html.h"

typedef enum {
    EXIT_PASSED = 0,
    EXIT_FAILED = 1,
    EXIT_ERROR = 2,
} ExitCode;

typedef struct {
    double load_seconds;
    double replay_seconds;
    double output_seconds; /* comparing too */
} Timings;

static inline void timings_add(Timings *sum, Timings more)
{
    sum->load_seconds += more.load_seconds;
    sum->replay_seconds += more.replay_seconds;
    sum->output_seconds += more.output_seconds;
}

typedef struct {
    const Options *options;
    ByteBuffer initial_vram;
    Baseline baseline;
    HtmlReport *html; /* nullptr without --html */
    Timings timings;  /* summed over the inputs */
} Run;

/* Reads the files that the options name for the whole run. End with run_end either way. */
bool run_begin(const Options *options, Run *run, Error *error);
void run_end(Run *run);

/* Applies the baseline, adds the reports that the options ask for, and commits all outputs. */
bool run_publish(Run *run, Report *report, Error *error);

ExitCode exit_code_of(const Report *report);

/* The modes. Each prints its own verdict, or returns false with an error that ends the run. */
bool run_single(Run *run, ExitCode *code, Error *error);
bool run_batch(Run *run, ExitCode *code, Error *error);

#endif
