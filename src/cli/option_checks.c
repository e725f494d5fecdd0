/* Decides what kind of run the options ask for, and refuses those that it would have to ignore. */
#include "base/file.h"
#include "cli/options.h"
#include "compare/inputs.h"

static const OptionId conflicts[][2] = {
    {OPTION_STOP_AFTER, OPTION_FRAME},  {OPTION_STOP_AFTER, OPTION_FRAMES}, {OPTION_FRAME, OPTION_FRAMES},
    {OPTION_PSP_LIST, OPTION_PS1_LIST}, {OPTION_PSP_LIST, OPTION_MEMBER},   {OPTION_PS1_LIST, OPTION_MEMBER},
    {OPTION_COMPARE, OPTION_EXPECTED},
};

/* One file is a batch too when the options say so, as after a wildcard that matched once. */
static bool is_batch(const Options *options)
{
    if (options->input_count != 1) {
        return options->input_count > 1;
    }
    return path_is_folder(options->inputs[0]) || option_given(options, OPTION_EXPECTED) ||
           (option_with_trait(options, ONLY_BATCH) != nullptr &&
            option_with_trait(options, ONLY_SINGLE) == nullptr && !option_given(options, OPTION_OUTPUT));
}

static bool check_conflicts(const Options *options, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        if (option_given(options, conflicts[i][0]) && option_given(options, conflicts[i][1])) {
            return error_set(error, "--%s and --%s cannot be used together",
                             option_table[conflicts[i][0]].name, option_table[conflicts[i][1]].name);
        }
    }
    return true;
}

/* The format has a %s for the name of the option. */
#define REFUSE_TRAIT(options, traits, error, format)                                                         \
    (option_with_trait(options, traits) == nullptr ||                                                        \
     error_set(error, format, option_with_trait(options, traits)))

static bool check_batch(const Options *options, Error *error)
{
    return REFUSE_TRAIT(options, ONLY_SINGLE, error,
                        "--%s is for one input, not for a folder or several files") &&
           (options->compares || REFUSE_TRAIT(options, NEEDS_COMPARISON | NEEDS_PICTURES, error,
                                              "--%s needs a comparison; with -o, a batch compares only if "
                                              "--expected is given"));
}

static bool check_single(const Options *options, Error *error)
{
    const bool compares_pictures = option_given(options, OPTION_COMPARE);
    if (options->input_count == 0 && !compares_pictures) {
        return error_set(error, "no input: name a dump, a picture or a folder");
    }
    const bool uses_frame = options->compares || option_given(options, OPTION_OUTPUT) ||
                            option_given(options, OPTION_FRAMES) || option_given(options, OPTION_PIXEL) ||
                            option_given(options, OPTION_TRIM_TO) || option_given(options, OPTION_INFO) ||
                            option_given(options, OPTION_DRAW_IMAGES) ||
                            option_given(options, OPTION_SAVE_DUMP);
    if (!uses_frame && option_given(options, OPTION_DISPLAY)) {
        return error_set(error, "--display needs -o, --compare or --pixel");
    }
    if (!uses_frame && option_given(options, OPTION_ALPHA) && !option_given(options, OPTION_VRAM_SAVE)) {
        return error_set(error, "--alpha needs -o, --vram-save or --compare");
    }
    return REFUSE_TRAIT(options, ONLY_BATCH, error, "--%s is for a batch: a folder, or several files") &&
           (compares_pictures || REFUSE_TRAIT(options, NEEDS_PICTURES, error, "--%s needs --compare")) &&
           (options->compares || REFUSE_TRAIT(options, NEEDS_COMPARISON, error,
                                              "--%s needs --compare, --compare-depth or --probes"));
}

static bool check_standard_streams(const Options *options, Error *error)
{
    const unsigned folder_traits = NAMES_FOLDER | (options->mode == MODE_BATCH ? FOLDER_IN_BATCH : 0);
    const bool prints_verdict = option_given(options, OPTION_SCREENSHOT) ||
                                (options->compares && !option_given(options, OPTION_REPORT));
    size_t writers = prints_verdict;
    size_t readers = 0;
    for (size_t i = 0; i < options->input_count; i++) {
        readers += file_is_standard_stream(options->inputs[i]);
    }
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const char *const path = options->given[id];
        const unsigned traits = option_table[id].traits;
        if (path == nullptr) {
            continue;
        }
        if ((traits & folder_traits) != 0 && file_is_standard_stream(path)) {
            return error_set(error, "--%s needs a folder here, not -", option_table[id].name);
        }
        readers += (traits & READS) != 0 && file_is_standard_stream(path);
        writers += (traits & PRINTS) != 0 || ((traits & WRITES) != 0 && file_is_standard_output(path));
    }
    if (writers > 1) {
        return error_set(error, "only one thing can go to standard output%s",
                         prints_verdict ? ", and the report goes there unless --report names a file" : "");
    }
    return readers <= 1 || error_set(error, "only one file can come from standard input");
}

bool options_choose_mode(Options *options, Error *error)
{
    if (option_given(options, OPTION_HELP) || option_given(options, OPTION_VERSION)) {
        options->mode = option_given(options, OPTION_HELP) ? MODE_HELP : MODE_VERSION;
        return true;
    }
    const bool batch = is_batch(options);
    options->mode = batch ? MODE_BATCH : MODE_SINGLE;
    options->compares =
        option_with_trait(options, COMPARES) != nullptr ||
        (batch && !option_given(options, OPTION_OUTPUT) && !option_given(options, OPTION_INFO));
    return check_conflicts(options, error) &&
           (batch ? check_batch(options, error) : check_single(options, error)) &&
           check_standard_streams(options, error);
}
