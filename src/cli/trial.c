#include "cli/trial.h"

#include "compare/difference.h"
#include "image/depth_file.h"
#include "replay/replay.h"

#include <stdlib.h>

static bool take_actual(const Options *options, Subject *subject, Trial *trial, Error *error)
{
    if (subject->replay != nullptr) {
        return replay_picture_for_reference(subject->replay, options_display(options), &trial->expected,
                                            &trial->actual, error);
    }
    trial->actual = subject->frame;
    trial->borrows_actual = true;
    return true;
}

static bool read_reference(const Options *options, Trial *trial, Error *error)
{
    if (picture_read(trial->picture_path, &trial->expected, error)) {
        return true;
    }
    /* PPSSPP's frametests.py looks for these words. */
    return option_given(options, OPTION_SCREENSHOT) && error_prefix(error, "Unable to read screenshot");
}

static bool compare_picture(const Options *options, Subject *subject, Trial *trial, Result *result,
                            Error *error)
{
    if (!read_reference(options, trial, error) || !take_actual(options, subject, trial, error)) {
        return false;
    }
    /* A PS1 frame can really be 512x272. */
    if (trial->expected.width != trial->actual.width) {
        picture_drop_stride_padding(&trial->expected);
    }
    const bool count_alpha = option_given(options, OPTION_ALPHA);
    PictureComparison *const picture = &result->picture;
    GereplayComparison *const metrics = &picture->metrics;
    if (!gereplay_compare(&trial->actual, &trial->expected, count_alpha, metrics, error)) {
        const Error cause = *error;
        return error_set(error, "%s%s: cannot be compared with %s: %s",
                         option_given(options, OPTION_SCREENSHOT) ? "Unable to read screenshot: " : "",
                         trial->picture_path, subject->name, cause.message);
    }
    picture->channels = count_alpha ? PIXEL_BYTES : COLOUR_CHANNELS;
    memcpy(picture->worst_actual, picture_pixel(&trial->actual, metrics->worst_x, metrics->worst_y),
           PIXEL_BYTES);
    memcpy(picture->worst_expected, picture_pixel(&trial->expected, metrics->worst_x, metrics->worst_y),
           PIXEL_BYTES);
    result->has_picture = true;
    return true;
}

static bool compare_depth(const Subject *subject, Trial *trial, Result *result, Error *error)
{
    GereplayDepth expected = {};
    result->has_depth = gereplay_depth(subject->replay, &trial->depth, error) &&
                        depth_file_read(trial->depth_path, &expected, error) &&
                        (depth_compare(&trial->depth, &expected, &result->depth, error) ||
                         error_prefix(error, trial->depth_path));
    gereplay_depth_free(&expected);
    return result->has_depth;
}

static bool check_probes(Subject *subject, const Trial *trial, Result *result, Error *error)
{
    const double start = clock_seconds();
    result->has_probes =
        probes_check(trial->probes_path, subject->replay, subject->deadline, &result->probes, error);
    subject->timings.replay_seconds += clock_seconds() - start;
    return result->has_probes;
}

/* With no picture to compare, nothing has asked for a frame, and the dump need not have one. */
static void take_crc32(Subject *subject, const Trial *trial, Result *result)
{
    Error no_frame;
    result->has_crc32 = result->has_picture || subject_take_frame(subject, &no_frame);
    if (result->has_crc32) {
        result->crc32 = picture_crc32(result->has_picture ? &trial->actual : &subject->frame);
    }
}

bool picture_passes(const Options *options, const Result *result)
{
    const GereplayComparison *const metrics = &result->picture.metrics;
    /* The rounded figure counts too, so that one copied from a report passes as a limit. */
    const bool within_mse =
        options->max_mse > 0 && (metrics->mse <= options->max_mse || result_mse(result) <= options->max_mse);
    const bool tolerated =
        option_given(options, OPTION_TOLERANT) && metrics->area_pixels == 0 && metrics->shifted_blocks == 0;
    return metrics->differing_pixels == 0 || within_mse || tolerated;
}

bool depth_passes(const Options *options, const Result *result)
{
    return result->depth.differing_pixels == 0 || options_have_limit(options);
}

static Status status_of(const Options *options, const Result *result)
{
    if (!result->has_picture && !result->has_depth && !result->has_probes) {
        return STATUS_MISSING;
    }
    if (!picture_passes(options, result) || !depth_passes(options, result) ||
        result->probes.failures.count > 0) {
        return STATUS_FAIL;
    }
    const bool exact = result->picture.metrics.differing_pixels == 0 && result->depth.differing_pixels == 0;
    return exact ? STATUS_EXACT : STATUS_PASS;
}

static bool find_blame(const Run *run, Subject *subject, Trial *trial, Result *result, Error *error)
{
    const GereplayPicture *const actual = &trial->actual;
    const bool is_shown = run->html != nullptr && result->status == STATUS_FAIL;
    uint32_t *const bits = is_shown ? calloc((size_t)actual->width * actual->height, sizeof *bits) : nullptr;
    const Mismatch mismatch = {actual, &trial->expected, option_given(run->options, OPTION_ALPHA)};
    result->blame = malloc(sizeof *result->blame);
    const bool found = result->blame != nullptr && (bits != nullptr || !is_shown)
                           ? blame_find(&subject->investigation, &mismatch, result->blame, bits, error)
                           : error_set(error, "%s: out of memory", subject->name);
    if (found && is_shown) {
        html_report_add_suspects(run->html, result->name, actual->width, actual->height, bits);
    }
    free(bits);
    return found;
}

bool trial_run(const Run *run, Subject *subject, Trial *trial, Result *result, Error *error)
{
    const Options *const options = run->options;
    if (subject->replay == nullptr && (trial->depth_path != nullptr || trial->probes_path != nullptr)) {
        return error_set(error, "%s: it is a picture, and its depth or probes reference needs a dump",
                         subject->name);
    }
    /* The probes go first, so that one pass through the dump serves everything. */
    if ((trial->probes_path != nullptr && !check_probes(subject, trial, result, error)) ||
        !subject_replay(subject, error) ||
        (trial->picture_path != nullptr && !compare_picture(options, subject, trial, result, error)) ||
        (trial->depth_path != nullptr && !compare_depth(subject, trial, result, error))) {
        return false;
    }
    if (options->compares) {
        take_crc32(subject, trial, result);
        result->status = status_of(options, result);
    }
    if (run->html != nullptr && result->status == STATUS_FAIL && result->has_picture) {
        html_report_add_pictures(run->html, result->name, result->picture.metrics.mse, &trial->actual,
                                 &trial->expected);
    }
    return !option_given(options, OPTION_BLAME) || result->picture.metrics.differing_pixels == 0 ||
           find_blame(run, subject, trial, result, error);
}

const char *trial_main_reference(const Trial *trial)
{
    if (trial->picture_path != nullptr) {
        return trial->picture_path;
    }
    return trial->depth_path != nullptr ? trial->depth_path : trial->probes_path;
}

void trial_free(Trial *trial)
{
    if (!trial->borrows_actual) {
        gereplay_picture_free(&trial->actual);
    }
    gereplay_picture_free(&trial->expected);
    gereplay_depth_free(&trial->depth);
}

bool trial_save_difference(const Options *options, const Trial *trial, const char *path, OutputKind kind,
                           Error *error)
{
    GereplayPicture picture;
    if (!difference_picture(&trial->actual, &trial->expected, option_given(options, OPTION_ALPHA), &picture,
                            error)) {
        return error_prefix(error, path);
    }
    const bool saved = outputs_add_picture(path, &picture, false, PNG_EFFORT_FAST, kind, error);
    gereplay_picture_free(&picture);
    return saved;
}
