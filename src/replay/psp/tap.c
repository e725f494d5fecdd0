#include "replay/psp/tap.h"

#include "replay/psp/hold.h"

#include <stdlib.h>

bool tap_hold(Tap *tap, const Setting *settings, size_t count, Error *error)
{
    tap_free(tap);
    if (count == 0) {
        return true;
    }
    tap->holds = calloc(count, sizeof *tap->holds);
    if (tap->holds == nullptr) {
        return error_set(error, "out of memory");
    }
    for (size_t i = 0; i < count; i++) {
        if (!hold_parse(&settings[i], &tap->holds[i], error)) {
            return false;
        }
    }
    tap->hold_count = count;
    return true;
}

void tap_free(Tap *tap)
{
    free(tap->holds);
    tap->holds = nullptr;
    tap->hold_count = 0;
}

/* A later hold wins over an earlier one. */
static uint32_t held_value(const Tap *tap, Command command)
{
    uint32_t value = tap->own_values[command];
    for (size_t i = 0; i < tap->hold_count; i++) {
        const Hold *const hold = &tap->holds[i];
        if (hold->command == command && range_has(hold->draws, tap->coming_draw)) {
            value = (value & ~hold->mask) | hold->value;
        }
    }
    return value;
}

static uint32_t announce(Tap *tap, Command command)
{
    tap->last_word = command_word(command, held_value(tap, command));
    if (tap->listener.word_heard != nullptr) {
        tap->listener.word_heard(tap->listener.context, tap->last_word);
    }
    return tap->last_word;
}

static void prepare_for_draw(Tap *tap, Ge *ge, uint32_t draw)
{
    const uint32_t *const registers = ge_registers(ge);
    if (tap->coming_draw == 0) {
        memcpy(tap->own_values, registers, sizeof tap->own_values);
    }
    tap->coming_draw = draw;
    for (size_t i = 0; i < tap->hold_count; i++) {
        const Command command = tap->holds[i].command;
        if (registers[command] != held_value(tap, command)) {
            ge_command(ge, announce(tap, command));
        }
    }
}

uint32_t tap_word(Tap *tap, Ge *ge, uint32_t word)
{
    const uint32_t draw = ge_draw_count(ge) + 1;
    if (tap->coming_draw != draw) {
        prepare_for_draw(tap, ge, draw);
    }
    tap->own_values[word_command(word)] = word & COMMAND_VALUE_MASK;
    return announce(tap, word_command(word));
}

void tap_record(const Tap *tap, const Record *record)
{
    if (tap->listener.record_heard != nullptr && record->type != RECORD_COMMANDS) {
        tap->listener.record_heard(tap->listener.context, record);
    }
}
