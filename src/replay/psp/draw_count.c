/* Millions of records may share one huge payload. Running totals over the data block keep the cost of
 * each record small, however long it is. */
#include "replay/psp/draw_count.h"

#include "ge/commands.h"

#include <stdlib.h>

enum {
    STRETCH_BYTES = 256,
};

/* For each of the four alignments that a word can have. */
typedef uint32_t DrawTotals[4];

/* In the words that start at `start`, and every four bytes from there until `end`. */
static uint32_t draws_between(const Ppdmp *dump, uint32_t start, uint32_t end)
{
    uint32_t draws = 0;
    for (uint32_t at = start; at < end && at + 4 <= dump->data_size; at += 4) {
        draws += is_draw_command(word_command(read_u32(dump->data + at))) ? 1 : 0;
    }
    return draws;
}

/* The draw words before each stretch. nullptr when memory runs out. */
static DrawTotals *make_totals(const Ppdmp *dump)
{
    const uint32_t stretches = dump->data_size / STRETCH_BYTES;
    DrawTotals *const totals = calloc(stretches + 1, sizeof *totals);
    for (uint32_t i = 0; totals != nullptr && i < stretches; i++) {
        for (uint32_t alignment = 0; alignment < 4; alignment++) {
            totals[i + 1][alignment] =
                totals[i][alignment] +
                draws_between(dump, i * STRETCH_BYTES + alignment, (i + 1) * STRETCH_BYTES);
        }
    }
    return totals;
}

static uint32_t draws_before(const Ppdmp *dump, DrawTotals *totals, uint32_t offset)
{
    const uint32_t stretch = offset / STRETCH_BYTES;
    return totals[stretch][offset % 4] + draws_between(dump, stretch * STRETCH_BYTES + offset % 4, offset);
}

uint32_t count_draws(const Ppdmp *dump)
{
    DrawTotals *totals = nullptr;
    uint64_t scanned = 0;
    uint64_t draws = 0;
    for (uint32_t i = 0; i < dump->record_count; i++) {
        const Record record = ppdmp_record(dump, i);
        if (record.type != RECORD_COMMANDS) {
            continue;
        }
        const uint32_t size = (uint32_t)record.payload.size & ~3U;
        scanned += size;
        if (totals == nullptr && scanned > 4 * (uint64_t)dump->data_size) {
            totals = make_totals(dump);
        }
        if (totals != nullptr && size > STRETCH_BYTES) {
            draws +=
                draws_before(dump, totals, record.offset + size) - draws_before(dump, totals, record.offset);
        } else {
            draws += draws_between(dump, record.offset, record.offset + size);
        }
    }
    free(totals);
    return draws < UINT32_MAX ? (uint32_t)draws : UINT32_MAX;
}
