/* What a person reads, all of it on standard error. Several threads may call at once. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include <stddef.h>

typedef enum {
    COLOUR_NONE = 0,
    COLOUR_RED = 31,
    COLOUR_GREEN = 32,
    COLOUR_YELLOW = 33,
} Colour;

/* One line: a label, coloured on a terminal unless NO_COLOR is set, then the text. Control characters in
 * the text are shown as escapes, since file names come from anywhere. */
[[gnu::format(printf, 3, 4)]]
void say(Colour colour, const char *label, const char *format, ...);

void say_error(const char *message);

/* A bar, on a terminal only. The next line takes its place. */
void show_progress(size_t done, size_t total);

#endif
