#include "base/pages.h"
#include "cli/run.h"
#include "cli/terminal.h"

#include <errno.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* By default glibc gives every large block back to the system, and the next frame then pays for its page
 * faults again. It also reserves 64 MB of address space for each thread's own heap. */
static void tune_allocator(void)
{
#ifdef __GLIBC__
    enum {
        LARGEST_KEPT_BLOCK_BYTES = 16 << 20,
        MOST_KEPT_BYTES = 32 << 20,
        MAX_HEAPS = 8,
    };
    mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT_BLOCK_BYTES);
    mallopt(M_TRIM_THRESHOLD, MOST_KEPT_BYTES);
    mallopt(M_ARENA_MAX, MAX_HEAPS);
#endif
}

static void print_timings(const Timings *timings)
{
    say(COLOUR_NONE, "", "{\"load_ms\": %.3f, \"replay_ms\": %.3f, \"output_ms\": %.3f}",
        timings->load_seconds * 1e3, timings->replay_seconds * 1e3, timings->output_seconds * 1e3);
}

static bool run_inputs(const Options *options, ExitCode *code, Error *error)
{
    tune_allocator();
    void *const heap_filler = pages_prepare_heap();
    Run run;
    const bool done =
        run_begin(options, &run, error) &&
        (options->mode == MODE_BATCH ? run_batch(&run, code, error) : run_single(&run, code, error));
    if (done && option_given(options, OPTION_TIMINGS)) {
        print_timings(&run.timings);
    }
    run_end(&run);
    free(heap_filler);
    return done;
}

static bool run_mode(const Options *options, ExitCode *code, Error *error)
{
    switch (options->mode) {
    case MODE_SINGLE:
    case MODE_BATCH:
        return run_inputs(options, code, error);
    case MODE_HELP:
        print_help(stdout);
        break;
    case MODE_VERSION:
        printf("gereplay %s\n", gereplay_version());
        break;
    }
    return fflush(stdout) == 0 || error_set(error, "standard output: cannot write: %s", strerror(errno));
}

int main(int argument_count, char **arguments)
{
    Options options;
    Error error;
    ExitCode code = EXIT_PASSED;
    if (!options_parse(argument_count, arguments, &options, &error)) {
        say_error(error.message);
        say(COLOUR_NONE, "", "Try 'gereplay --help' for the usage.");
        code = EXIT_ERROR;
    } else if (!run_mode(&options, &code, &error)) {
        say_error(error.message);
        code = EXIT_ERROR;
    }
    options_free(&options);
    return (int)code;
}
