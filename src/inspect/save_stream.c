#include "inspect/save_stream.h"

#include "replay/psp/saved_state.h"

static void end_commands(SaveStream *stream)
{
    if (stream->word_count > 0) {
        ppdmp_writer_add(&stream->writer, RECORD_COMMANDS, stream->words,
                         stream->word_count * sizeof *stream->words);
        stream->word_count = 0;
    }
}

void stream_command(SaveStream *stream, Command command, uint32_t value)
{
    if (stream->word_count == STREAM_WORDS) {
        end_commands(stream);
    }
    stream->words[stream->word_count++] = command_word(command, value);
    stream->registers[command] = value & COMMAND_VALUE_MASK;
}

void stream_record(SaveStream *stream, uint32_t type, const void *payload, size_t size)
{
    end_commands(stream);
    ppdmp_writer_add(&stream->writer, type, payload, size);
}

/* The command that sets a matrix's counter. The next one uploads its elements. */
static Command counter_command(MatrixName matrix)
{
    static const Command commands[MATRIX_COUNT] = {GE_BOFS, GE_WMS, GE_VMS, GE_PMS, GE_TMS};
    return commands[matrix];
}

static void write_state_record(SaveStream *stream, const Ge *ge, const uint32_t *registers)
{
    uint32_t words[STATE_WORDS] = {};
    uint32_t next = STATE_FIRST_REGISTER_WORD;
    for (Command command = 0; command < (Command)COMMAND_COUNT; command++) {
        if (state_saves_register(command)) {
            words[next++] = command_word(command, registers[command]);
        }
    }
    for (MatrixName matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        words[next++] = command_word(counter_command(matrix), 0);
        for (uint32_t i = 0; i < matrix_elements(matrix); i++) {
            words[next++] = command_word(counter_command(matrix) + 1, ge->matrices[matrix].elements[i] >> 8);
        }
    }
    for (MatrixName matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        words[next++] = command_word(counter_command(matrix), 0);
    }
    words[next] = command_word(GE_END, 0);
    stream_record(stream, RECORD_STATE, words, sizeof words);

    memcpy(stream->registers, registers, sizeof stream->registers);
    memcpy(stream->matrices, ge->matrices, sizeof stream->matrices);
    stream->translation = DEFAULT_TRANSLATION;
    stream->has_state = true;

    /* With no command between, a Palette record would count as part of the state. */
    stream_command(stream, GE_TFLUSH, 0);
}

/* The others act, steer a list or hold addresses in the game's memory. */
static bool is_setting(Command command)
{
    return state_saves_register(command) && command >= GE_VTYPE && command != GE_OFFSETADDR &&
           command != GE_ORIGIN && (command < GE_TBP0 || command > GE_TRXDBW) && command != GE_TFLUSH &&
           command != GE_TSYNC;
}

static void write_matrix(SaveStream *stream, MatrixName matrix, const uint32_t *elements)
{
    enum {
        ROWS_OF_FOUR = 16,
        ROWS_OF_THREE = 12,
    };
    const uint32_t size = matrix == MATRIX_PROJECTION ? ROWS_OF_FOUR : ROWS_OF_THREE;
    uint32_t *const held = stream->matrices[matrix].elements;
    for (uint32_t first = 0; first < matrix_elements(matrix); first += size) {
        if (memcmp(held + first, elements + first, size * sizeof *held) == 0) {
            continue;
        }
        stream_command(stream, counter_command(matrix), first);
        for (uint32_t i = first; i < first + size; i++) {
            stream_command(stream, counter_command(matrix) + 1, elements[i] >> 8);
            held[i] = elements[i];
        }
    }
}

void stream_state(SaveStream *stream, const Ge *ge, const uint32_t *registers)
{
    if (!stream->has_state) {
        write_state_record(stream, ge, registers);
    }
    if (stream->translation != ge->memory.translation) {
        stream->translation = ge->memory.translation;
        stream_record(stream, RECORD_TRANSLATION, &stream->translation, sizeof stream->translation);
    }
    for (Command command = 0; command < (Command)COMMAND_COUNT; command++) {
        if (stream->registers[command] != registers[command] && is_setting(command)) {
            stream_command(stream, command, registers[command]);
        }
    }
    for (MatrixName matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        write_matrix(stream, matrix, ge->matrices[matrix].elements);
    }
}
