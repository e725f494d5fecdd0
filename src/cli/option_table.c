#include "cli/option_table.h"

enum {
    HELP_COLUMN = 28,
};

/* clang-format off */
const OptionSpec option_table[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", "FILE", "write the frame as a PNG (batch: a folder)",
        .traits = WRITES | FOLDER_IN_BATCH, .letter = 'o', .heading = "Replay"},
    [OPTION_ALPHA] = {"alpha", nullptr, "keep and compare the alpha (stencil) channel",
        .traits = 0},
    [OPTION_DEPTH_SAVE] = {"depth-save", "FILE", "write the depth buffer, raw or as .png",
        .traits = WRITES | ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_VRAM_SAVE] = {"vram-save", "FILE", "write all of VRAM, raw or as .png",
        .traits = WRITES | ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_DISPLAY] = {"display", "ADDRESS,STRIDE,FORMAT", "show this buffer, such as 0x04088000,512,8888",
        .traits = NEEDS_DUMP},
    [OPTION_STOP_AFTER] = {"stop-after", "N", "stop right after draw N, counted from 1",
        .traits = NEEDS_DUMP},
    [OPTION_FRAME] = {"frame", "N", "PS1: stop at sync N, counted from 0",
        .traits = NEEDS_DUMP},
    [OPTION_FRAMES] = {"frames", "DIR", "PS1: write the picture at every sync",
        .traits = NAMES_FOLDER | ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_MEMBER] = {"member", "NAME", "take this dump from a zip that has several",
        .traits = ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_PSP_LIST] = {"psp-list", "ADDRESS", "the input is PSP RAM: run this display list",
        .traits = ONLY_SINGLE},
    [OPTION_PS1_LIST] = {"ps1-list", "ADDRESS", "the input is PS1 RAM: walk this ordering table",
        .traits = ONLY_SINGLE},
    [OPTION_VRAM_LOAD] = {"vram-load", "FILE", "start from this raw VRAM",
        .traits = READS | NEEDS_DUMP},
    [OPTION_TEXTURE_CACHE] = {"texture-cache", "lines", "PSP: model the texture cache line by line",
        .traits = NEEDS_DUMP},
    [OPTION_TIMEOUT] = {"timeout", "SECONDS", "give up on a dump (default 60; 0: never)",
        .traits = 0},
    [OPTION_CPU] = {"cpu", "SET", "force baseline, avx2 or avx512",
        .traits = 0},
    [OPTION_TIMINGS] = {"timings", nullptr, "end standard error with a JSON line of times",
        .traits = 0},

    [OPTION_COMPARE] = {"compare", "FILE", "compare the frame with a PNG or BMP",
        .traits = READS | COMPARES | ONLY_SINGLE, .heading = "Compare"},
    [OPTION_COMPARE_DEPTH] = {"compare-depth", "FILE", "compare the depth buffer with a depth file",
        .traits = READS | COMPARES | ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_PROBES] = {"probes", "FILE", "check VRAM values after given draws",
        .traits = READS | COMPARES | ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_MAX_MSE] = {"max-mse", "X", "pass at or below this error (default 0: exact)",
        .traits = NEEDS_COMPARISON},
    [OPTION_TOLERANT] = {"tolerant", nullptr, "pass unless whole areas differ",
        .traits = NEEDS_COMPARISON},
    [OPTION_DIFF] = {"diff", "FILE", "write a difference picture (batch: a folder)",
        .traits = WRITES | FOLDER_IN_BATCH | NEEDS_PICTURES},
    [OPTION_REPORT] = {"report", "FILE", "write the JSON here, not to standard output",
        .traits = WRITES | NEEDS_COMPARISON},
    [OPTION_HTML] = {"html", "FILE", "write the results as one self-contained page",
        .traits = WRITES | NEEDS_COMPARISON},
    [OPTION_JUNIT] = {"junit", "FILE", "write the results as JUnit XML",
        .traits = WRITES | NEEDS_COMPARISON},
    [OPTION_BASELINE] = {"baseline", "REPORT", "fail only what is worse than in this report",
        .traits = READS | NEEDS_COMPARISON},

    [OPTION_EXPECTED] = {"expected", "DIR", "the references (default: beside each dump)",
        .traits = NAMES_FOLDER | COMPARES | ONLY_BATCH, .heading = "Batch"},
    [OPTION_SUFFIX] = {"suffix", "S", "use only references named NAME-S.png",
        .traits = ONLY_BATCH | NEEDS_COMPARISON},
    [OPTION_UPDATE] = {"update", nullptr, "rewrite or create references, but -psp captures",
        .traits = ONLY_BATCH | NEEDS_COMPARISON},
    [OPTION_ALLOW_MISSING] = {"allow-missing", nullptr, "do not fail an input that has no reference",
        .traits = ONLY_BATCH | NEEDS_COMPARISON},
    [OPTION_NO_DEPTH] = {"no-depth", nullptr, "ignore depth references",
        .traits = ONLY_BATCH | NEEDS_COMPARISON},
    [OPTION_FILTER] = {"filter", "TEXT", "take only inputs whose path contains TEXT",
        .traits = ONLY_BATCH},
    [OPTION_JOBS] = {"jobs", "N", "replay N dumps at once (default: all cores)",
        .traits = ONLY_BATCH, .letter = 'j'},

    [OPTION_INFO] = {"info", nullptr, "print what a dump holds (folder: a line each)",
        .traits = PRINTS, .heading = "Investigate"},
    [OPTION_DRAWS] = {"draws", nullptr, "print a JSON line for each draw",
        .traits = PRINTS | ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_COMMANDS] = {"commands", nullptr, "print the commands, decoded",
        .traits = PRINTS | ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_STATE] = {"state", "N", "print the registers and vertices of draw N",
        .traits = PRINTS | ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_PIXEL] = {"pixel", "X,Y", "print all that touched this pixel of the frame",
        .traits = PRINTS | ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_TEXTURES] = {"textures", "DIR", "write every texture in use, and an index",
        .traits = NAMES_FOLDER | ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_DRAW_IMAGES] = {"draw-images", "DIR", "write the picture after each draw that changed it",
        .traits = NAMES_FOLDER | ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_ONLY] = {"only", "A-B,C", "replay only these draws",
        .traits = REPEATS | NEEDS_DUMP},
    [OPTION_SKIP] = {"skip", "A-B,C", "replay all but these draws",
        .traits = REPEATS | NEEDS_DUMP},
    [OPTION_SET] = {"set", "REG=VALUE[@A-B]", "PSP: hold a register at a value; may be repeated",
        .traits = REPEATS | NEEDS_DUMP},
    [OPTION_BLAME] = {"blame", nullptr, "name the draws that the differences come from",
        .traits = NEEDS_PICTURES | NEEDS_DUMP},
    [OPTION_SAVE_DUMP] = {"save-dump", "FILE", "PSP: write what was replayed as a dump",
        .traits = WRITES | ONLY_SINGLE | NEEDS_DUMP},
    [OPTION_TRIM_TO] = {"trim-to", "X,Y[,W,H]", "keep only the draws that these pixels depend on",
        .traits = ONLY_SINGLE | NEEDS_DUMP},

    [OPTION_SCREENSHOT] = {"screenshot", "FILE", "--compare, printing the MSE instead of JSON",
        .traits = IS_ALIAS, .alias_of = OPTION_COMPARE, .heading = "In place of PPSSPPHeadless"},
    [OPTION_SCREENSHOT_SAVE] = {"screenshot-save", "FILE", "the same as --output",
        .traits = IS_ALIAS, .alias_of = OPTION_OUTPUT},
    [OPTION_SCREENSHOT_DIFF] = {"screenshot-diff", "FILE", "the same as --diff",
        .traits = IS_ALIAS, .alias_of = OPTION_DIFF},
    [OPTION_TIMEOUT_WALL] = {"timeout-wall", "SECONDS", "the same as --timeout",
        .traits = IS_ALIAS, .alias_of = OPTION_TIMEOUT},
    [OPTION_GRAPHICS] = {"graphics", "software", "accepted; there is no other back end",
        .traits = 0},

    [OPTION_HELP] = {"help", nullptr, "show this help",
        .letter = 'h', .heading = "General"},
    [OPTION_VERSION] = {"version", nullptr, "show the version",
        .traits = 0},
};
/* clang-format on */

static void print_option(FILE *stream, const OptionSpec *option)
{
    int width = option->letter != 0 ? fprintf(stream, "  -%c, --%s", option->letter, option->name)
                                    : fprintf(stream, "      --%s", option->name);
    if (option->value != nullptr) {
        width += fprintf(stream, " %s", option->value);
    }
    if (width > HELP_COLUMN) {
        fputc('\n', stream);
        width = 0;
    }
    fprintf(stream, "%*s  %s\n", HELP_COLUMN - width, "", option->help);
}

void print_help(FILE *stream)
{
    fputs("Usage: gereplay [OPTION]... INPUT...\n"
          "Replays PSP and PlayStation GPU dumps bit for bit, and compares the frames.\n"
          "\n"
          "  gereplay dump.ppdmp -o frame.png          replay\n"
          "  gereplay dump.ppdmp --compare psp.png     replay and compare\n"
          "  gereplay vulkan.png --compare psp.png     compare another renderer's picture\n"
          "  gereplay dumps --expected expected        batch regression\n"
          "\n"
          "An input is a .ppdmp, a .psxgpu, a zip of one, a PNG or BMP, or a folder of them.\n"
          "The file name - is standard input or output.\n",
          stream);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (option_table[id].heading != nullptr) {
            fprintf(stream, "\n%s:\n", option_table[id].heading);
        }
        print_option(stream, &option_table[id]);
    }
    fputs("\nExit status: 0 all passed; 1 a comparison failed or a reference is missing;\n"
          "2 wrong usage, or a file could not be read or written. See also: man gereplay\n",
          stream);
}
