/* One input: replay it, compare it and save what the options ask for. */
#include "base/text.h"
#include "cli/looking.h"
#include "cli/trial.h"
#include "cli/verdict.h"
#include "compare/pairing.h"
#include "image/depth_file.h"
#include "image/png_file.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LINE_BYTES = 128,
};

static bool save_depth(const Subject *subject, const char *path, Error *error)
{
    GereplayDepth depth;
    if (!gereplay_depth(subject->replay, &depth, error)) {
        return false;
    }
    ByteBuffer file;
    const bool encoded = text_ends_with(path, ".png") ? png_file_encode_depth(&depth, &file, error)
                                                      : depth_file_encode(&depth, &file, error);
    gereplay_depth_free(&depth);
    return encoded ? outputs_add(path, file, OUTPUT_PLAIN, error) : error_prefix(error, path);
}

static bool save_vram(const Subject *subject, const char *path, Error *error)
{
    if (!text_ends_with(path, ".png")) {
        ByteSpan vram;
        vram.data = gereplay_vram(subject->replay, &vram.size);
        return outputs_add_copy(path, vram, error);
    }
    GereplayPicture picture = {};
    const bool saved = gereplay_vram_picture(subject->replay, &picture, error) &&
                       outputs_add_picture(path, &picture, option_given(subject->options, OPTION_ALPHA),
                                           PNG_EFFORT_FAST, OUTPUT_PLAIN, error);
    gereplay_picture_free(&picture);
    return saved;
}

static bool print_line(const char *line, Error *error)
{
    return outputs_add_copy("-", (ByteSpan){(const uint8_t *)line, strlen(line)}, error);
}

static bool print_screenshot_mse(const Result *result, Error *error)
{
    char line[LINE_BYTES];
    (void)snprintf(line, sizeof line, "Screenshot MSE: %.6f\n", result_mse(result));
    return print_line(line, error);
}

static bool save_outputs(Subject *subject, const Trial *trial, const Result *result, Error *error)
{
    const Options *const options = subject->options;
    const char *const frame = options->given[OPTION_OUTPUT];
    const char *const depth = options->given[OPTION_DEPTH_SAVE];
    const char *const vram = options->given[OPTION_VRAM_SAVE];
    const char *const dump = options->given[OPTION_SAVE_DUMP];
    const char *const difference = options->given[OPTION_DIFF];
    return (frame == nullptr || subject_save_frame(subject, frame, OUTPUT_PLAIN, error)) &&
           (depth == nullptr || save_depth(subject, depth, error)) &&
           (vram == nullptr || save_vram(subject, vram, error)) &&
           (dump == nullptr || subject_save_dump(subject, dump, error)) &&
           (difference == nullptr ||
            trial_save_difference(options, trial, difference, OUTPUT_PLAIN, error)) &&
           (!option_given(options, OPTION_SCREENSHOT) || print_screenshot_mse(result, error));
}

static bool process(Run *run, Result *result, Error *error)
{
    const Options *const options = run->options;
    Trial trial = {
        .picture_path = options->given[OPTION_COMPARE],
        .depth_path = options->given[OPTION_COMPARE_DEPTH],
        .probes_path = options->given[OPTION_PROBES],
    };
    result->reference = trial_main_reference(&trial);
    Subject subject;
    const bool processed =
        subject_open(run, result->input, &subject, error) && subject_trim(&subject, error) &&
        look_into_subject(&subject, result, error) && trial_run(run, &subject, &trial, result, error) &&
        save_outputs(&subject, &trial, result, error) && subject_take_warnings(&subject, result, error);
    trial_free(&trial);
    subject_close(&subject, &run->timings);
    return processed;
}

static bool run_input(Run *run, const char *input, ExitCode *code, Error *error)
{
    char *const name = path_without_extensions(text_file_name(input));
    if (name == nullptr) {
        return error_set(error, "out of memory");
    }
    Result result = {.name = name, .input = input};
    Report report = {.results = &result, .count = 1};
    const bool done =
        outputs_protect(input, error) && process(run, &result, error) && run_publish(run, &report, error);
    if (done) {
        print_warnings(&result);
        if (run->options->compares) {
            print_verdict(&result);
        }
        *code = exit_code_of(&report);
    }
    result_free(&result);
    free(name);
    return done;
}

bool run_single(Run *run, ExitCode *code, Error *error)
{
    const Options *const options = run->options;
    if (options->input_count > 0) {
        return run_input(run, options->inputs[0], code, error);
    }
    char *const dump = dump_for_reference(options->given[OPTION_COMPARE], error);
    const bool done = dump != nullptr && run_input(run, dump, code, error);
    free(dump);
    return done;
}
