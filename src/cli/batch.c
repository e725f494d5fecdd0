/* Many inputs, shared out among threads. */
#include "cli/batch_case.h"
#include "cli/batch_inputs.h"
#include "cli/looking.h"
#include "cli/outputs.h"
#include "cli/terminal.h"
#include "cli/verdict.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MAX_WORKERS = 256,
    WORKER_STACK_BYTES = 4 << 20,     /* macOS would give a thread only 512 KB */
    WORKER_ADDRESS_BYTES = 128 << 20, /* for its stack, its heap and an ordinary dump */
};

typedef struct {
    const Run *run;
    InputList inputs;
    References *references; /* these three have one for each input */
    Result *results;
    bool *lacked_memory;
    atomic_size_t taken;
    atomic_size_t finished;
} Batch;

typedef struct {
    Batch *batch;
    pthread_t thread;
    Timings timings;
} Worker;

static void run_case(Batch *batch, size_t index, Timings *timings)
{
    batch->lacked_memory[index] = !batch_case_run(batch->run, &batch->inputs.items[index],
                                                  &batch->references[index], &batch->results[index], timings);
}

/* A result may not depend on which other dumps were in memory at the time. */
static void repeat_alone(Batch *batch, Timings *timings)
{
    for (size_t i = 0; i < batch->inputs.count && !outputs_failed(); i++) {
        if (batch->lacked_memory[i]) {
            result_free(&batch->results[i]);
            run_case(batch, i, timings);
        }
    }
}

/* A write that fails ends the run, since nothing will be committed. */
static void *work(void *argument)
{
    Worker *const worker = argument;
    Batch *const batch = worker->batch;
    for (size_t i = batch->taken++; i < batch->inputs.count && !outputs_failed(); i = batch->taken++) {
        run_case(batch, i, &worker->timings);
        show_progress(++batch->finished, batch->inputs.count);
    }
    return NULL;
}

static size_t worker_count(const Batch *batch)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    size_t count = batch->run->options->jobs;
    if (count == 0) {
        count = cores > 0 ? (size_t)cores : 1;
    }
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur / WORKER_ADDRESS_BYTES < count) {
        count = address_space.rlim_cur / WORKER_ADDRESS_BYTES;
    }
    count = count < batch->inputs.count ? count : batch->inputs.count;
    return count < MAX_WORKERS ? count : MAX_WORKERS;
}

/* This thread is the first worker. If the system refuses more, those that it gave do all the work. */
static void run_workers(Batch *batch, Timings *timings)
{
    Worker workers[MAX_WORKERS] = {{.batch = batch}};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    size_t started = 1;
    for (const size_t count = worker_count(batch); started < count; started++) {
        workers[started].batch = batch;
        if (pthread_create(&workers[started].thread, &attributes, work, &workers[started]) != 0) {
            break;
        }
    }
    pthread_attr_destroy(&attributes);
    show_progress(0, batch->inputs.count);
    work(&workers[0]);
    for (size_t i = 0; i < started; i++) {
        if (i > 0) {
            pthread_join(workers[i].thread, NULL);
        }
        timings->load_seconds += workers[i].timings.load_seconds;
        timings->replay_seconds += workers[i].timings.replay_seconds;
        timings->output_seconds += workers[i].timings.output_seconds;
    }
    if (started > 1) {
        repeat_alone(batch, timings);
    }
}

static bool run_cases(Run *run, Batch *batch, ExitCode *code, Error *error)
{
    const Options *const options = run->options;
    if (options->compares && !batch_find_references(options, &batch->inputs, batch->references, error)) {
        return false;
    }
    run_workers(batch, &run->timings);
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
    bool done = batch_find_inputs(run->options, &batch.inputs, error);
    if (done) {
        batch.references = calloc(batch.inputs.count + 1, sizeof *batch.references);
        batch.results = calloc(batch.inputs.count + 1, sizeof *batch.results);
        batch.lacked_memory = calloc(batch.inputs.count + 1, sizeof *batch.lacked_memory);
        const bool allocated =
            batch.references != NULL && batch.results != NULL && batch.lacked_memory != NULL;
        done = allocated ? run_cases(run, &batch, code, error) : error_set(error, "out of memory");
        for (size_t i = 0; i < batch.inputs.count && allocated; i++) {
            references_free(&batch.references[i]);
            result_free(&batch.results[i]);
        }
    }
    free(batch.references);
    free(batch.results);
    free(batch.lacked_memory);
    inputs_free(&batch.inputs);
    return done;
}
