/* One stretch of a replay, as the dump player and the list walker both go through it. */
#ifndef REPLAY_PSP_RUN_H
#define REPLAY_PSP_RUN_H

#include "ge/ge.h"
#include "replay/psp/pace.h"
#include "replay/psp/tap.h"

typedef enum {
    RUN_GOING,
    RUN_STOPPED, /* at the draw asked for, or because the GE has failed or the time is up */
    RUN_FINISHED,
    RUN_FAILED, /* with the run's error set */
} RunStatus;

typedef struct {
    Ge *ge; /* entered */
    uint32_t after_draw;
    Pace pace;
    GereplayDisplay last_target; /* the colour buffer of the latest draw */
    Error *error;
    Tap *tap; /* nullptr in a plain replay */
} Run;

/* Every word of the input goes through here. */
static inline uint32_t run_word(const Run *run, uint32_t word)
{
    return __builtin_expect(run->tap == nullptr, 1) ? word : tap_word(run->tap, run->ge, word);
}

static inline GereplayDisplay colour_buffer(const uint32_t *registers)
{
    return (GereplayDisplay){VRAM_ADDRESS + read_field(registers, FIELD_COLOUR_OFFSET),
                             read_field(registers, FIELD_COLOUR_STRIDE),
                             read_field(registers, FIELD_COLOUR_FORMAT)};
}

static inline RunStatus run_step(Run *run, size_t steps)
{
    return pace_step(&run->pace, steps) && !ge_has_failed(run->ge) ? RUN_GOING : RUN_STOPPED;
}

static inline RunStatus run_draw_word(Run *run, uint32_t word)
{
    ge_command(run->ge, word);
    run->last_target = colour_buffer(ge_registers(run->ge));
    if (ge_draw_count(run->ge) == run->after_draw) {
        return RUN_STOPPED;
    }
    return run_step(run, 1 + field_of(word, FIELD_VERTEX_COUNT) / BYTES_PER_STEP);
}

static inline RunStatus run_out_of_memory(Run *run)
{
    error_set(run->error, "not enough memory to replay it");
    return RUN_FAILED;
}

#endif
