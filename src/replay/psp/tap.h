/* A tap on the stream of command words, between a dump or list and the GE. It holds registers by changing
 * and adding ordinary words, so whoever listens hears a stream that gives the same result by itself. */
#ifndef REPLAY_PSP_TAP_H
#define REPLAY_PSP_TAP_H

#include "dump/ppdmp.h"
#include "ge/ge.h"
#include "replay/lens.h"

/* Hears things just before they act. Either callback may be nullptr. */
typedef struct {
    void *context;
    void (*word_heard)(void *context, uint32_t word);
    void (*record_heard)(void *context, const Record *record); /* all but those of command words */
} PspListener;

/* Some bits of a register, kept at a value. */
typedef struct {
    Command command;
    uint32_t mask;
    uint32_t value;
    DrawRange draws;
} Hold;

typedef struct {
    /* These stay through a rewind. */
    PspListener listener;
    Hold *holds;
    size_t hold_count;

    uint32_t last_word;                 /* from a draw's beginning to its end, that draw's command */
    uint32_t coming_draw;               /* the one that the holds are in place for; 0 before any word */
    uint32_t own_values[COMMAND_COUNT]; /* what the input itself has put in each register */
} Tap;

bool tap_hold(Tap *tap, const Setting *settings, size_t count, Error *error);
void tap_free(Tap *tap);

static inline bool tap_is_used(const Tap *tap)
{
    return tap->hold_count > 0 || tap->listener.word_heard != nullptr ||
           tap->listener.record_heard != nullptr;
}

/* Takes the input's next word, and gives the one to run. Where a hold begins or ends, it first sends the
 * GE a word of its own. */
uint32_t tap_word(Tap *tap, Ge *ge, uint32_t word);

void tap_record(const Tap *tap, const Record *record);

#endif
