#include "cli/terminal.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BAR_COLUMNS = 30,
    LINE_BYTES = 2 * sizeof(Error),
};

static const double redraw_seconds = 0.05;

/* Guarded by standard error's lock. */
static bool bar_is_shown;
static double bar_drawn_at;

static bool is_terminal(void)
{
    const char *const type = getenv("TERM");
    return isatty(STDERR_FILENO) && (type == nullptr || strcmp(type, "dumb") != 0);
}

static bool wants_colour(void)
{
    const char *const no_colour = getenv("NO_COLOR");
    return (no_colour == nullptr || no_colour[0] == '\0') && is_terminal();
}

void say(Colour colour, const char *label, const char *format, ...)
{
    char line[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    char *const printable = text_as_printable(line);
    const char *const text = printable != nullptr ? printable : "out of memory";

    flockfile(stderr);
    const char *const erase_bar = bar_is_shown ? "\r\033[K" : "";
    bar_is_shown = false;
    if (colour != COLOUR_NONE && wants_colour()) {
        fprintf(stderr, "%s\033[1;%dm%s\033[0m%s\n", erase_bar, (int)colour, label, text);
    } else {
        fprintf(stderr, "%s%s%s\n", erase_bar, label, text);
    }
    funlockfile(stderr);
    free(printable);
}

void say_error(const char *message)
{
    say(COLOUR_RED, "gereplay: ", "%s", message);
}

void show_progress(size_t done, size_t total)
{
    flockfile(stderr);
    const double now = clock_seconds();
    if (done == total && bar_is_shown) {
        fputs("\r\033[K", stderr);
        bar_is_shown = false;
    } else if (done < total && now - bar_drawn_at >= redraw_seconds && is_terminal()) {
        char bar[BAR_COLUMNS];
        memset(bar, '-', sizeof bar);
        memset(bar, '#', BAR_COLUMNS * done / total);
        fprintf(stderr, "\r[%.*s] %zu/%zu\033[K", BAR_COLUMNS, bar, done, total);
        bar_is_shown = true;
        bar_drawn_at = now;
    }
    funlockfile(stderr);
}
