/* The command line, parsed and checked. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/error.h"
#include "cli/option_table.h"
#include "inspect/experiment.h"

typedef enum {
    MODE_HELP,
    MODE_VERSION,
    MODE_SINGLE,
    MODE_BATCH,
} Mode;

typedef struct {
    /* Each option's value as typed: nullptr if it is absent, and "" for a flag. An alias sets its own entry
     * and that of the option it stands for. */
    const char *given[OPTION_COUNT];
    const char **inputs;
    size_t input_count;
    Experiment experiment; /* from the options that repeat */

    /* From options_read_values. */
    GereplayOptions replay;
    GereplayDisplay display;
    uint32_t stop_after;
    uint32_t frame;
    uint32_t jobs; /* 0: one for each core */
    double max_mse;
    uint32_t state;
    GereplayRectangle pixel; /* 1 by 1 */
    GereplayRectangle trim_to;

    /* From options_choose_mode. */
    Mode mode;
    bool compares;
} Options;

/* An error is a usage error. End with options_free either way. */
bool options_parse(int argument_count, char **arguments, Options *options, Error *error);
void options_free(Options *options);

/* The later steps of options_parse. */
bool options_read_values(Options *options, Error *error);
bool options_choose_mode(Options *options, Error *error);

static inline bool option_given(const Options *options, OptionId id)
{
    return options->given[id] != nullptr;
}

/* The name of the first option given that has any of these traits, or nullptr. */
const char *option_with_trait(const Options *options, unsigned traits);

/* nullptr unless --display was given. */
const GereplayDisplay *options_display(const Options *options);

/* Whether a frame can pass without being exact. */
bool options_have_limit(const Options *options);

/* Where the JSON report goes, or nullptr if nowhere. */
const char *options_report_path(const Options *options);

#endif
