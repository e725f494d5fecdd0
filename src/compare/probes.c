#include "compare/probes.h"

#include "base/array.h"
#include "base/file.h"
#include "base/text.h"
#include "compare/table.h"
#include "replay/replay.h"

#include <stdio.h>
#include <strings.h>

enum {
    VRAM_VIEWS_BYTES = 0x800000,
    MAX_NUMBER_LENGTH = 10,
    NO_COLUMN = MAX_TABLE_COLUMNS,
};

typedef enum {
    FIELD_DRAW,
    FIELD_OFFSET,
    FIELD_BYTES,
    FIELD_MASK,
    FIELD_VALUE,
    FIELD_LABEL, /* optional, and the only one that is not a number */
    FIELD_COUNT,
} Field;

static const struct {
    const char *name;
    int base;
} fields[FIELD_COUNT] = {
    {"draw", 10}, {"offset", 16}, {"bytes", 10}, {"mask", 16}, {"value", 16}, {"label", 0},
};

static bool is_header(const TableRow *row, size_t columns[FIELD_COUNT])
{
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        size_t column = 0;
        while (column < NO_COLUMN && strcasecmp(row->cells[column], fields[field].name) != 0) {
            column++;
        }
        if (column == NO_COLUMN && field != FIELD_LABEL) {
            return false;
        }
        columns[field] = column;
    }
    return true;
}

static bool find_header(Table *table, size_t columns[FIELD_COUNT], Error *error)
{
    TableRow row;
    while (table_next_row(table, &row)) {
        if (is_header(&row, columns)) {
            table->separator = row.separator;
            return true;
        }
    }
    return error_set(error, "it has no header line with the columns draw, offset, bytes, mask and value");
}

/* A spreadsheet may have written a whole number as 12.0. */
static bool parse_number(const char *cell, int base, uint32_t *number)
{
    const size_t length = strcspn(cell, ".");
    char digits[MAX_NUMBER_LENGTH + 1];
    if (base != 10 || cell[length] != '.' || length > MAX_NUMBER_LENGTH) {
        return text_to_u32(cell, base, number);
    }
    const char *const fraction = cell + length + 1;
    (void)snprintf(digits, sizeof digits, "%.*s", (int)length, cell);
    return fraction[strspn(fraction, "0")] == '\0' && text_to_u32(digits, base, number);
}

static bool parse_probe(const TableRow *row, const size_t columns[FIELD_COUNT], uint32_t line, Probe *probe,
                        Error *error)
{
    uint32_t numbers[FIELD_LABEL];
    for (size_t field = 0; field < FIELD_LABEL; field++) {
        const char *const cell = row->cells[columns[field]];
        if (!parse_number(cell, fields[field].base, &numbers[field])) {
            return error_set(error, "line %u: the %s \"%.40s\" is not a %s", line, fields[field].name, cell,
                             fields[field].base == 16
                                 ? "32-bit hex number; in a spreadsheet, keep that column as text"
                                 : "whole number");
        }
    }
    *probe = (Probe){
        .line = line,
        .draw = numbers[FIELD_DRAW],
        .offset = numbers[FIELD_OFFSET],
        .bytes = numbers[FIELD_BYTES],
        .mask = numbers[FIELD_MASK],
        .expected = numbers[FIELD_VALUE],
    };
    if (probe->bytes < 1 || probe->bytes > sizeof probe->expected) {
        return error_set(error, "line %u: a probe reads 1 to 4 bytes, not %u", line, probe->bytes);
    }
    if (probe->offset >= VRAM_VIEWS_BYTES) {
        return error_set(error, "line %u: the offset %x is outside VRAM and its mirrors, 0 to %x", line,
                         probe->offset, VRAM_VIEWS_BYTES - 1);
    }
    return true;
}

static bool append_probe(ProbeList *probes, Probe probe, const char *label, Error *error)
{
    Probe *const items = array_make_room(probes->items, probes->count, sizeof *items);
    if (items == nullptr) {
        return error_set(error, "out of memory");
    }
    probes->items = items;
    probe.label = strdup(label);
    items[probes->count++] = probe;
    return probe.label != nullptr || error_set(error, "out of memory");
}

static bool parse_rows(Table *table, ProbeList *probes, Error *error)
{
    size_t columns[FIELD_COUNT] = {};
    if (!find_header(table, columns, error)) {
        return false;
    }
    TableRow row;
    while (table_next_row(table, &row)) {
        /* Files that were joined together repeat their header. */
        if (is_header(&row, (size_t[FIELD_COUNT]){0})) {
            continue;
        }
        const char *const label = columns[FIELD_LABEL] == NO_COLUMN ? "" : row.cells[columns[FIELD_LABEL]];
        Probe probe = {};
        if (!parse_probe(&row, columns, table->line, &probe, error) ||
            !append_probe(probes, probe, label, error)) {
            return false;
        }
    }
    return probes->count > 0 || error_set(error, "it has a header but no probes");
}

static int by_draw_then_line(const void *first, const void *second)
{
    const Probe *const a = first;
    const Probe *const b = second;
    if (a->draw != b->draw) {
        return a->draw < b->draw ? -1 : 1;
    }
    return (a->line > b->line) - (a->line < b->line);
}

bool probes_parse(ByteSpan file, ProbeList *probes, Error *error)
{
    *probes = (ProbeList){};
    Table table;
    if (!table_open(file, &table, error)) {
        return false;
    }
    const bool parsed = parse_rows(&table, probes, error);
    table_close(&table);
    if (!parsed) {
        probes_free(probes);
    } else if (probes->count > 1) {
        qsort(probes->items, probes->count, sizeof *probes->items, by_draw_then_line);
    }
    return parsed;
}

void probes_free(ProbeList *probes)
{
    for (size_t i = 0; i < probes->count; i++) {
        free(probes->items[i].label);
    }
    free(probes->items);
    *probes = (ProbeList){};
}

static bool run_to_probe(Gereplay *replay, const Probe *probe, Deadline deadline, Error *error)
{
    if (deadline_passed(deadline)) {
        return error_set(error, "%s: timed out; raise --timeout", replay_name(replay));
    }
    if (gereplay_run_to_draw(replay, probe->draw, error)) {
        return true;
    }
    const Error cause = *error;
    return error_set(error, "line %u: %s", probe->line, cause.message);
}

static bool run_probes(const ProbeList *probes, Gereplay *replay, Deadline deadline, ProbeList *failures,
                       Error *error)
{
    for (size_t i = 0; i < probes->count; i++) {
        Probe probe = probes->items[i];
        const bool new_draw = i == 0 || probe.draw != probes->items[i - 1].draw;
        if (new_draw && !run_to_probe(replay, &probe, deadline, error)) {
            return false;
        }
        for (uint32_t byte = 0; byte < probe.bytes; byte++) {
            probe.actual |= (uint32_t)gereplay_peek(replay, probe.offset + byte) << (8 * byte);
        }
        probe.actual &= probe.mask;
        if (probe.actual != probe.expected && !append_probe(failures, probe, probe.label, error)) {
            return false;
        }
    }
    return true;
}

bool probes_check(const char *path, Gereplay *replay, Deadline deadline, ProbeOutcome *outcome, Error *error)
{
    *outcome = (ProbeOutcome){};
    ByteBuffer file;
    if (!file_read(path, &file, error)) {
        return false;
    }
    ProbeList probes;
    const bool checked = probes_parse((ByteSpan){file.data, file.size}, &probes, error) &&
                         run_probes(&probes, replay, deadline, &outcome->failures, error);
    outcome->total = probes.count;
    probes_free(&probes);
    free(file.data);
    return checked || error_prefix(error, path);
}
