/* Every option, once: the parser, the checks and --help all read this table. */
#ifndef CLI_OPTION_TABLE_H
#define CLI_OPTION_TABLE_H

#include <stdio.h>

typedef enum {
    OPTION_OUTPUT,
    OPTION_ALPHA,
    OPTION_DEPTH_SAVE,
    OPTION_VRAM_SAVE,
    OPTION_DISPLAY,
    OPTION_STOP_AFTER,
    OPTION_FRAME,
    OPTION_FRAMES,
    OPTION_MEMBER,
    OPTION_PSP_LIST,
    OPTION_PS1_LIST,
    OPTION_VRAM_LOAD,
    OPTION_TEXTURE_CACHE,
    OPTION_TIMEOUT,
    OPTION_CPU,
    OPTION_TIMINGS,

    OPTION_COMPARE,
    OPTION_COMPARE_DEPTH,
    OPTION_PROBES,
    OPTION_MAX_MSE,
    OPTION_TOLERANT,
    OPTION_DIFF,
    OPTION_REPORT,
    OPTION_HTML,
    OPTION_JUNIT,
    OPTION_BASELINE,

    OPTION_EXPECTED,
    OPTION_SUFFIX,
    OPTION_UPDATE,
    OPTION_ALLOW_MISSING,
    OPTION_NO_DEPTH,
    OPTION_FILTER,
    OPTION_JOBS,

    OPTION_INFO,
    OPTION_DRAWS,
    OPTION_COMMANDS,
    OPTION_STATE,
    OPTION_PIXEL,
    OPTION_TEXTURES,
    OPTION_DRAW_IMAGES,
    OPTION_ONLY,
    OPTION_SKIP,
    OPTION_SET,
    OPTION_BLAME,
    OPTION_SAVE_DUMP,
    OPTION_TRIM_TO,

    OPTION_SCREENSHOT,
    OPTION_SCREENSHOT_SAVE,
    OPTION_SCREENSHOT_DIFF,
    OPTION_TIMEOUT_WALL,
    OPTION_GRAPHICS,

    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} OptionId;

typedef enum {
    ONLY_SINGLE = 1 << 0,
    ONLY_BATCH = 1 << 1,
    NEEDS_DUMP = 1 << 2,       /* makes no sense for a picture */
    NEEDS_COMPARISON = 1 << 3, /* of any kind */
    NEEDS_PICTURES = 1 << 4,   /* a comparison of pictures */
    COMPARES = 1 << 5,         /* asks for a comparison */
    READS = 1 << 6,            /* its value is a file to read, or "-" */
    WRITES = 1 << 7,           /* its value is a file to write, or "-" */
    NAMES_FOLDER = 1 << 8,
    FOLDER_IN_BATCH = 1 << 9,
    IS_ALIAS = 1 << 10,
    PRINTS = 1 << 11,  /* its result goes to standard output */
    REPEATS = 1 << 12, /* each use adds to the earlier ones */
} OptionTrait;

typedef struct {
    const char *name;
    const char *value; /* what --help calls it; nullptr for a flag */
    const char *help;
    unsigned traits;
    char letter;
    OptionId alias_of;
    const char *heading; /* of the part of --help that starts here */
} OptionSpec;

extern const OptionSpec option_table[OPTION_COUNT];

void print_help(FILE *stream);

#endif
