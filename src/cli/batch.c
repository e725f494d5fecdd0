/* Many inputs, shared out among threads. */
#include "cli/batch_case.h"
#include "cli/batch_inputs.h"
#include "cli/looking.h"
#include "cli/outputs.h"
#include "cli/terminal.h"
#include "cli/verdict.h"
#include "cli/workers.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    Timings timings;
    bool lacked_memory;
} Attempt;

typedef struct {
    const Run *run;
    InputList inputs;
    References *references; /* these three have one for each input */
    Result *results;
    Attempt *attempts;
    atomic_size_t finished;
} Batch;

/* A write that fails ends the run, since nothing will be committed. */
static void run_case(Batch *batch, size_t index)
{
    Attempt *const attempt = &batch->attempts[index];
    attempt->lacked_memory = !outputs_failed() && !batch_case_run(batch->run, &batch->inputs.items[index],
                                                                  &batch->references[index],
                                                                  &batch->results[index], &attempt->timings);
}

static void run_case_and_show_progress(void *context, size_t index)
{
    Batch *const batch = context;
    run_case(batch, index);
    show_progress(++batch->finished, batch->inputs.count);
}

static void share_out_cases(Batch *batch, Timings *timings)
{
    const size_t count = batch->inputs.count;
    show_progress(0, count);
    const size_t threads = workers_run(run_case_and_show_progress, batch, count, batch->run->options->jobs);
    for (size_t i = 0; i < count; i++) {
        /* A result may not depend on which other dumps were in memory at the time. */
        if (batch->attempts[i].lacked_memory && threads > 1 && !outputs_failed()) {
            result_free(&batch->results[i]);
            run_case(batch, i);
        }
        timings_add(timings, batch->attempts[i].timings);
    }
}

static bool run_cases(Run *run, Batch *batch, ExitCode *code, Error *error)
{
    const Options *const options = run->options;
    if (options->compares && !batch_find_references(options, &batch->inputs, batch->references, error)) {
        return false;
    }
    share_out_cases(batch, &run->timings);
    Report report = {batch->results, batch->inputs.count, option_given(options, OPTION_ALLOW_MISSING)};
    if ((option_given(options, OPTION_INFO) && !print_batch_info(&report, error)) ||
        !run_publish(run, &report, error)) {
        return false;
    }
    if (options->compares) {
        print_batch_verdict(&report);
    } else {
        print_frames_written(&report, options->given[OPTION_OUTPUT]);
    }
    *code = exit_code_of(&report);
    return true;
}

bool run_batch(Run *run, ExitCode *code, Error *error)
{
    Batch batch = {.run = run};
    bool done = batch_find_inputs(run->options, &run->baseline, &batch.inputs, error);
    if (done) {
        batch.references = calloc(batch.inputs.count + 1, sizeof *batch.references);
        batch.results = calloc(batch.inputs.count + 1, sizeof *batch.results);
        batch.attempts = calloc(batch.inputs.count + 1, sizeof *batch.attempts);
        const bool allocated =
            batch.references != nullptr && batch.results != nullptr && batch.attempts != nullptr;
        done = allocated ? run_cases(run, &batch, code, error) : error_set(error, "out of memory");
        for (size_t i = 0; i < batch.inputs.count && allocated; i++) {
            references_free(&batch.references[i]);
            result_free(&batch.results[i]);
        }
    }
    free(batch.references);
    free(batch.results);
    free(batch.attempts);
    inputs_free(&batch.inputs);
    return done;
}
