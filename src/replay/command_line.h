/* One line of a listing of commands, from either console. */
#ifndef REPLAY_COMMAND_LINE_H
#define REPLAY_COMMAND_LINE_H

#include <stddef.h>

enum {
    COMMAND_LINE_BYTES = 512, /* more than any command needs */
    MNEMONIC_COLUMNS = 11,
};

typedef struct {
    size_t length;
    char text[COMMAND_LINE_BYTES];
} CommandLine;

[[gnu::format(printf, 2, 3)]]
void command_line_add(CommandLine *line, const char *format, ...);

/* Takes each command just before it acts. `begins_draw` is set for those that get a draw's number. */
typedef struct {
    void *machine;
    void *context;
    void (*take)(void *context, const CommandLine *line, bool begins_draw);
} CommandSink;

#endif
