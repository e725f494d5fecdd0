#include "cli/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum {
    CODE_INPUT = 1,       /* getopt_long's, for an argument that is not an option */
    CODE_FIRST_LONG = 256 /* plus an OptionId */
};

typedef struct {
    struct option long_options[OPTION_COUNT + 1];
    char letters[2 * OPTION_COUNT + 3];
} Grammar;

static void build_grammar(Grammar *grammar)
{
    /* The "-" keeps inputs in place among the options, and the ":" leaves the messages to us. */
    *grammar = (Grammar){.letters = "-:"};
    char *letter = grammar->letters + strlen(grammar->letters);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const OptionSpec *const spec = &option_table[id];
        grammar->long_options[id] = (struct option){
            .name = spec->name,
            .has_arg = spec->value != nullptr ? required_argument : no_argument,
            .val = CODE_FIRST_LONG + (int)id,
        };
        if (spec->letter != 0) {
            *letter++ = spec->letter;
        }
        if (spec->letter != 0 && spec->value != nullptr) {
            *letter++ = ':';
        }
    }
}

/* OPTION_COUNT if there is none. */
static OptionId option_for_code(int code)
{
    if (code >= CODE_FIRST_LONG) {
        return (OptionId)(code - CODE_FIRST_LONG);
    }
    OptionId id = 0;
    while (id < OPTION_COUNT && (code == 0 || option_table[id].letter != code)) {
        id++;
    }
    return id;
}

static bool add_to_experiment(Experiment *experiment, OptionId id, const char *value, Error *error)
{
    if (id == OPTION_SET) {
        return experiment_parse_setting(value, experiment, error);
    }
    return id == OPTION_ONLY ? draw_ranges_parse(value, "--only", &experiment->only, error)
                             : draw_ranges_parse(value, "--skip", &experiment->skip, error);
}

static bool record_option(Options *options, OptionId typed, const char *value, Error *error)
{
    const OptionId id = option_table[typed].traits & IS_ALIAS ? option_table[typed].alias_of : typed;
    const char *const name = option_table[typed].name;
    const char *const earlier = options->given[id];
    const bool names_path = (option_table[id].traits & (READS | WRITES | NAMES_FOLDER)) != 0;
    if (value != nullptr && (value[0] == '\0' || (names_path && strncmp(value, "--", 2) == 0))) {
        return error_set(error, "--%s needs a value: %s", name, option_table[id].value);
    }
    if (value != nullptr && (option_table[id].traits & REPEATS) != 0) {
        options->given[id] = value;
        return add_to_experiment(&options->experiment, id, value, error);
    }
    if (earlier != nullptr && value != nullptr && strcmp(earlier, value) != 0) {
        return error_set(error, "--%s is given twice, as \"%s\" and as \"%s\"", name, earlier, value);
    }
    options->given[typed] = options->given[id] = value != nullptr ? value : "";
    return true;
}

static bool reject_option(int code, const char *argument, Error *error)
{
    const OptionId id = option_for_code(optopt);
    if (id != OPTION_COUNT) {
        return code == ':'
                   ? error_set(error, "--%s needs a value: %s", option_table[id].name, option_table[id].value)
                   : error_set(error, "--%s takes no value", option_table[id].name);
    }
    return optopt != 0 ? error_set(error, "unknown option -%c", optopt)
                       : error_set(error, "unknown option %s", argument);
}

static bool read_arguments(int argument_count, char **arguments, Options *options, Error *error)
{
    Grammar grammar;
    build_grammar(&grammar);
    for (;;) {
        const int code =
            getopt_long(argument_count, arguments, grammar.letters, grammar.long_options, nullptr);
        if (code == -1) {
            break;
        }
        const OptionId id = option_for_code(code);
        if (code == CODE_INPUT) {
            options->inputs[options->input_count++] = optarg;
        } else if (id == OPTION_COUNT) {
            return reject_option(code, arguments[optind - 1], error);
        } else if (!record_option(options, id, option_table[id].value != nullptr ? optarg : nullptr, error)) {
            return false;
        }
    }
    for (int i = optind; i < argument_count; i++) {
        options->inputs[options->input_count++] = arguments[i];
    }
    return true;
}

bool options_parse(int argument_count, char **arguments, Options *options, Error *error)
{
    *options = (Options){.inputs = (const char **)calloc((size_t)argument_count + 1, sizeof(const char *))};
    if (options->inputs == nullptr) {
        return error_set(error, "out of memory");
    }
    return read_arguments(argument_count, arguments, options, error) && options_read_values(options, error) &&
           options_choose_mode(options, error);
}

void options_free(Options *options)
{
    free((void *)options->inputs);
    experiment_free(&options->experiment);
    *options = (Options){};
}

const char *option_with_trait(const Options *options, unsigned traits)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (option_given(options, id) && (option_table[id].traits & traits) != 0) {
            return option_table[id].name;
        }
    }
    return nullptr;
}

const GereplayDisplay *options_display(const Options *options)
{
    return option_given(options, OPTION_DISPLAY) ? &options->display : nullptr;
}

bool options_have_limit(const Options *options)
{
    return options->max_mse > 0 || option_given(options, OPTION_TOLERANT);
}

const char *options_report_path(const Options *options)
{
    if (option_given(options, OPTION_REPORT)) {
        return options->given[OPTION_REPORT];
    }
    return options->compares && !option_given(options, OPTION_SCREENSHOT) ? "-" : nullptr;
}
