#include "cli/batch_case.h"

#include "base/text.h"
#include "cli/batch_inputs.h"
#include "cli/looking.h"
#include "cli/trial.h"
#include "image/bmp_file.h"
#include "image/depth_file.h"

#include <errno.h>
#include <stdlib.h>

/* ---- --update ---- */

static bool create_reference(Subject *subject, const Input *input, References *references, Result *result,
                             Error *error)
{
    const PairingRule rule = batch_pairing_rule(subject->options);
    char *const path = reference_path_for_new(input, &rule);
    if (path == nullptr) {
        return error_set(error, "%s: out of memory", input->path);
    }
    /* Only a console can make a capture, and a picture that is the input cannot be its reference. */
    if (reference_is_capture(path) || strcmp(path, input->path) == 0) {
        free(path);
        return true;
    }
    result->reference = references->picture = path;
    result->status = STATUS_UPDATED;
    return subject_save_frame(subject, path, OUTPUT_REFERENCE, error);
}

static bool rewrite_picture(const Options *options, const Trial *trial, Error *error)
{
    const bool keep_alpha = option_given(options, OPTION_ALPHA);
    if (!text_ends_with(trial->picture_path, ".bmp")) {
        return outputs_add_picture(trial->picture_path, &trial->actual, keep_alpha, PNG_EFFORT_SMALL,
                                   OUTPUT_REFERENCE, error);
    }
    ByteBuffer file;
    return bmp_file_encode(&trial->actual, keep_alpha, &file, error) &&
           outputs_add(trial->picture_path, file, OUTPUT_REFERENCE, error);
}

static bool rewrite_depth(const Trial *trial, Error *error)
{
    ByteBuffer file;
    return depth_file_encode(&trial->depth, &file, error) &&
           outputs_add(trial->depth_path, file, OUTPUT_REFERENCE, error);
}

static bool rewrite_references(const Options *options, const Trial *trial, Result *result, Error *error)
{
    const bool new_picture =
        result->picture.metrics.differing_pixels > 0 && !reference_is_capture(trial->picture_path);
    const bool new_depth = result->depth.differing_pixels > 0 && !reference_is_capture(trial->depth_path);
    const bool passes = (new_picture || picture_passes(options, result)) &&
                        (new_depth || depth_passes(options, result)) && result->probes.failures.count == 0;
    if (passes && (new_picture || new_depth)) {
        result->status = STATUS_UPDATED;
    }
    return (!new_picture || rewrite_picture(options, trial, error)) &&
           (!new_depth || rewrite_depth(trial, error));
}

/* ---- The case ---- */

static bool save_frame(Subject *subject, const Result *result, Error *error)
{
    char *const path = text_format("%s/%s.png", subject->options->given[OPTION_OUTPUT], result->name);
    const bool saved = path != nullptr ? subject_save_frame(subject, path, OUTPUT_IN_TREE, error)
                                       : error_set(error, "%s: out of memory", result->input);
    free(path);
    return saved;
}

static bool save_difference(const Options *options, const Trial *trial, const Result *result, Error *error)
{
    if (result->status != STATUS_FAIL || !result->has_picture) {
        return true;
    }
    char *const path = text_format("%s/%s-diff.png", options->given[OPTION_DIFF], result->name);
    const bool saved = path != nullptr ? trial_save_difference(options, trial, path, OUTPUT_IN_TREE, error)
                                       : error_set(error, "%s: out of memory", result->input);
    free(path);
    return saved;
}

static bool process(const Run *run, const Input *input, References *references, Result *result,
                    Timings *timings, bool *lacked_memory, Error *error)
{
    const Options *const options = run->options;
    Trial trial = {
        .picture_path = references->picture,
        .depth_path = references->depth,
        .probes_path = references->probes,
    };
    result->reference = trial_main_reference(&trial);
    Subject subject;
    errno = 0;
    bool processed = subject_open(run, input->path, &subject, error) && take_info(&subject, result, error) &&
                     trial_run(run, &subject, &trial, result, error) &&
                     (!option_given(options, OPTION_OUTPUT) || save_frame(&subject, result, error));
    *lacked_memory = !processed && errno == ENOMEM;
    processed =
        processed && (!option_given(options, OPTION_DIFF) || save_difference(options, &trial, result, error));
    if (processed && option_given(options, OPTION_UPDATE)) {
        processed = result->status == STATUS_MISSING
                        ? create_reference(&subject, input, references, result, error)
                        : rewrite_references(options, &trial, result, error);
    }
    processed = processed && subject_take_warnings(&subject, result, error);
    trial_free(&trial);
    subject_close(&subject, timings);
    return processed;
}

bool batch_case_run(const Run *run, const Input *input, References *references, Result *result,
                    Timings *timings)
{
    Error error;
    *result = (Result){.name = input->name, .input = input->path};
    bool lacked_memory = false;
    if (input->fault == nullptr && process(run, input, references, result, timings, &lacked_memory, &error)) {
        return true;
    }
    const char *const reference = result->reference;
    result_free(result);
    *result = (Result){
        .name = input->name,
        .input = input->path,
        .reference = reference,
        .status = STATUS_ERROR,
        .error = strdup(input->fault != nullptr ? input->fault : error.message),
    };
    return !lacked_memory;
}
