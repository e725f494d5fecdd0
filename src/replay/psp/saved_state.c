#include "replay/psp/saved_state.h"

#include "ge/state.h"

enum {
    NEW_LAYOUT_COUNTERS_WORD = 379,
};

bool state_saves_register(uint32_t command)
{
    static const uint8_t saved[][2] = {
        {0x00, 0x02}, {0x10, 0x10}, {0x12, 0x28}, {0x2C, 0x33}, {0x36, 0x38}, {0x42, 0x4D},
        {0x50, 0x51}, {0x53, 0x58}, {0x5B, 0xB5}, {0xB8, 0xC3}, {0xC5, 0xD0}, {0xD2, 0xE9},
        {0xEB, 0xEC}, {0xEE, 0xEE}, {0xF0, 0xF6}, {0xF8, 0xF9},
    };
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        if (command <= saved[i][1]) {
            return command >= saved[i][0];
        }
    }
    return false;
}

/* The new layout is a display list, so it has an END. */
static bool has_new_layout(const Record *record)
{
    for (uint32_t i = STATE_FIRST_REGISTER_WORD; i < STATE_WORDS; i++) {
        if (record_word(record, i) == command_word(GE_END, 0)) {
            return true;
        }
    }
    return false;
}

/* Each matrix is a header word and its upload commands. The five counters follow. */
static void restore_uploaded_matrices(Ge *ge, const Record *record)
{
    uint32_t next = STATE_FIRST_MATRIX_WORD;
    for (MatrixName matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        uint32_t elements[MAX_MATRIX_ELEMENTS];
        next++;
        for (uint32_t i = 0; i < matrix_elements(matrix); i++) {
            elements[i] = record_word(record, next++) << 8;
        }
        const uint32_t counter = record_word(record, NEW_LAYOUT_COUNTERS_WORD + matrix);
        ge_restore_matrix(
            ge, matrix, elements,
            field_of(counter, matrix == MATRIX_BONES ? FIELD_BONE_COUNTER : FIELD_WORLD_COUNTER));
    }
}

/* The five counters, then whole floats. A palette load comes first if the palette had a valid address. */
static void restore_float_matrices(Ge *ge, const Record *record)
{
    const uint32_t palette = palette_address_in(ge_registers(ge));
    const uint32_t counters = STATE_FIRST_MATRIX_WORD + (memory_area(palette) != AREA_INVALID ? 1 : 0);
    uint32_t next = counters + MATRIX_COUNT;
    for (MatrixName matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        uint32_t elements[MAX_MATRIX_ELEMENTS];
        for (uint32_t i = 0; i < matrix_elements(matrix); i++) {
            elements[i] = record_word(record, next++);
        }
        ge_restore_matrix(ge, matrix, elements, record_word(record, counters + matrix) & COMMAND_VALUE_MASK);
    }
}

void restore_state(Ge *ge, const Record *record)
{
    /* A word's place says which register it is for, whatever its top byte holds. */
    uint32_t next = STATE_FIRST_REGISTER_WORD;
    for (uint32_t command = 0; command < COMMAND_COUNT; command++) {
        if (state_saves_register(command)) {
            ge_restore_register(ge, command_word(command, record_word(record, next++)));
        }
    }
    if (has_new_layout(record)) {
        restore_uploaded_matrices(ge, record);
    } else {
        restore_float_matrices(ge, record);
    }
}
