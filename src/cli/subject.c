#include "cli/subject.h"

#include "base/file.h"
#include "cli/terminal.h"
#include "inspect/save.h"
#include "replay/replay.h"

#include <stdlib.h>

static bool open_picture(ByteSpan file, Subject *subject, Error *error)
{
    const char *const option = option_with_trait(subject->options, NEEDS_DUMP);
    if (option != nullptr) {
        return error_set(error, "%s: it is a picture, and --%s needs a dump", subject->name, option);
    }
    if (!picture_decode(file, &subject->frame, error)) {
        return error_prefix(error, subject->name);
    }
    picture_drop_stride_padding(&subject->frame);
    return true;
}

/* The library gets only the bytes, so its errors cannot name that file. */
static bool name_initial_vram(const Options *options, Error *error)
{
    const char *const path = options->given[OPTION_VRAM_LOAD];
    const Error cause = *error;
    return path != nullptr && error_set(error, "%s (with --vram-load %s)", cause.message, path);
}

static bool open_dump(const Run *run, ByteSpan file, Subject *subject, Error *error)
{
    GereplayOptions settings = run->options->replay;
    settings.initial_vram = run->initial_vram.data;
    settings.initial_vram_size = run->initial_vram.size;
    subject->replay = gereplay_open_memory(file.data, file.size, subject->name, &settings, error);
    if (subject->replay == nullptr) {
        return name_initial_vram(run->options, error);
    }
    if (replay_notice(subject->replay) != nullptr) {
        say(COLOUR_YELLOW, "note: ", "%s", replay_notice(subject->replay));
    }
    const Options *const options = run->options;
    subject->investigation = (Investigation){
        .replay = subject->replay,
        .experiment = &options->experiment,
        .display = options_display(options),
        .after_draw = option_given(options, OPTION_STOP_AFTER) ? &options->stop_after : nullptr,
        .at_frame = option_given(options, OPTION_FRAME) ? &options->frame : nullptr,
        .deadline = deadline_in(options->replay.timeout_seconds),
    };
    return investigation_begin(&subject->investigation, error) &&
           (!option_given(options, OPTION_SAVE_DUMP) || save_dump_applies(&subject->investigation, error));
}

bool subject_open(const Run *run, const char *path, Subject *subject, Error *error)
{
    *subject = (Subject){
        .options = run->options,
        .name = file_is_standard_stream(path) ? "standard input" : path,
        .opened_at = clock_seconds(),
    };
    ByteBuffer contents;
    if (!file_read(path, &contents, error)) {
        return false;
    }
    const ByteSpan file = {contents.data, contents.size};
    const bool is_picture = run->options->replay.input == GEREPLAY_INPUT_DUMP && picture_recognises(file);
    const bool opened =
        is_picture ? open_picture(file, subject, error) : open_dump(run, file, subject, error);
    free(contents.data);
    subject->timings.load_seconds = clock_seconds() - subject->opened_at;
    subject->deadline = deadline_in(run->options->replay.timeout_seconds);
    return opened;
}

void subject_close(Subject *subject, Timings *timings)
{
    Timings own = subject->timings;
    own.output_seconds = clock_seconds() - subject->opened_at - own.load_seconds - own.replay_seconds;
    timings_add(timings, own);
    gereplay_close(subject->replay);
    trim_free(&subject->trim);
    gereplay_picture_free(&subject->frame);
    *subject = (Subject){};
}

bool subject_trim(Subject *subject, Error *error)
{
    const Options *const options = subject->options;
    if (!option_given(options, OPTION_TRIM_TO)) {
        return true;
    }
    if (!trim_to_area(&subject->investigation, options->trim_to, &subject->trim, error)) {
        return false;
    }
    say(COLOUR_NONE, "", "%s: trimmed to %u of its %u draws", subject->name, subject->trim.kept_draws,
        subject->trim.all_draws);
    return true;
}

bool subject_save_dump(Subject *subject, const char *path, Error *error)
{
    const Options *const options = subject->options;
    ByteBuffer file;
    return save_dump(&subject->investigation,
                     option_given(options, OPTION_TRIM_TO) ? &options->trim_to : nullptr, &file, error) &&
           outputs_add(path, file, OUTPUT_PLAIN, error);
}

bool subject_replay(Subject *subject, Error *error)
{
    const double start = clock_seconds();
    const bool replayed = subject->replay == nullptr || investigation_run(&subject->investigation, error);
    subject->timings.replay_seconds += clock_seconds() - start;
    return replayed;
}

bool subject_take_frame(Subject *subject, Error *error)
{
    return subject->frame.rgba != nullptr ||
           gereplay_frame(subject->replay, options_display(subject->options), &subject->frame, error);
}

bool subject_save_frame(Subject *subject, const char *path, OutputKind kind, Error *error)
{
    /* A picture that came as input may be of any size, and uncompressed it would not fit in memory. */
    const PngEffort quickest = subject->replay != nullptr ? PNG_EFFORT_NONE : PNG_EFFORT_FAST;
    const PngEffort effort = kind == OUTPUT_REFERENCE ? PNG_EFFORT_SMALL : quickest;
    return subject_take_frame(subject, error) &&
           outputs_add_picture(path, &subject->frame, option_given(subject->options, OPTION_ALPHA), effort,
                               kind, error);
}

bool subject_take_warnings(const Subject *subject, Result *result, Error *error)
{
    const GereplayWarning *warnings = nullptr;
    const size_t count = subject->replay != nullptr ? gereplay_warnings(subject->replay, &warnings) : 0;
    if (count == 0) {
        return true;
    }
    result->warnings = (char **)calloc(count, sizeof *result->warnings);
    while (result->warnings != nullptr && result->warning_count < count) {
        char *const text = strdup(warnings[result->warning_count].text);
        if (text == nullptr) {
            break;
        }
        result->warnings[result->warning_count++] = text;
    }
    return result->warning_count == count || error_set(error, "%s: out of memory", subject->name);
}
