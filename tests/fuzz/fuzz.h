/* What the fuzz targets share. docs/limits.md says how to run them. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "base/bytes.h"
#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

/* libFuzzer calls the first two, and provides the third. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* Ends the run with a finding unless the promise holds. */
static inline void require(bool holds, const char *promise)
{
    if (!holds) {
        fprintf(stderr, "Broken promise: %s\n", promise);
        abort();
    }
}

/* A step that failed must have said why. Returns `succeeded`. */
bool explained(bool succeeded, const Error *error);

/* The first word of a replay target's input: how it is replayed. */
typedef enum {
    WAY_CPU = 3 << 0, /* of the second replay */
    WAY_OBSERVED = 1 << 2,
    WAY_IN_TWO_STEPS = 1 << 3,
    WAY_AFTER_REWIND = 1 << 4,
    WAY_READS_RESULTS = 1 << 5,
    WAY_VARIANT = 1 << 6,     /* PSP: the line-by-line texture cache; PS1: an ordering table */
    WAY_DRAW_NUMBER = 7 << 7, /* where the first of two steps ends */
    WAY_COMPARED = 3 << 10,   /* if both are clear, the second replay is an investigation instead */
    WAY_OPTION_SHIFT = 12,    /* the bits from here on choose what is investigated */
} Way;

static inline uint32_t way_draw(uint32_t way)
{
    return 1 + ((way & WAY_DRAW_NUMBER) >> __builtin_ctz(WAY_DRAW_NUMBER));
}

/* Replays the file plainly, and again in the given way. Both must leave the same VRAM. */
void replay_twice(ByteSpan file, GereplayOptions options, uint32_t way);

void investigate(Gereplay *replay, uint32_t way);

#endif
