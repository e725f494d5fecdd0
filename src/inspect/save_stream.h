/* A dump being written, and the state that a player will be in once it has played that much. Only
 * what differs from that state is written. docs/hardware/dump-format.md, sections 3 and 4. */
#ifndef INSPECT_SAVE_STREAM_H
#define INSPECT_SAVE_STREAM_H

#include "dump/ppdmp_writer.h"
#include "ge/context.h"

enum {
    STREAM_WORDS = 1024,
};

/* A zeroed one is empty. */
typedef struct {
    PpdmpWriter writer;
    uint32_t words[STREAM_WORDS]; /* of the next Commands record */
    uint32_t word_count;

    bool has_state;
    uint32_t registers[COMMAND_COUNT];
    Matrix matrices[MATRIX_COUNT];
    uint32_t translation;
} SaveStream;

void stream_command(SaveStream *stream, Command command, uint32_t value);
void stream_record(SaveStream *stream, uint32_t type, const void *payload, size_t size);

/* Brings the player to the GE's matrices and translation, and to these registers. It comes before
 * anything else, since the first call writes the State record. Addresses of data are left out. */
void stream_state(SaveStream *stream, const Ge *ge, const uint32_t *registers);

#endif
