#include "support/rows.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

void for_each_row(const char *name, void (*check)(const Row *row))
{
    char path[256];
    (void)snprintf(path, sizeof path, "tests/vectors/%s.csv", name);
    FILE *const file = fopen(path, "r");
    assert_non_null(file);
    char *text = nullptr;
    size_t capacity = 0;
    Row row = {};
    while (getline(&text, &capacity, file) > 0) {
        char *rest = text;
        (void)strsep(&rest, ",");
        for (uint32_t column = 0; column < MAX_COLUMNS; column++) {
            row.columns[column] = strsep(&rest, ",\n");
        }
        if (++row.line > 1) {
            check(&row);
        }
    }
    free(text);
    (void)fclose(file);
    assert_true(row.line > 1);
}

uint32_t hex_at(const Row *row, uint32_t column)
{
    return (uint32_t)strtoul(row->columns[column], nullptr, 16);
}

int32_t number_at(const Row *row, uint32_t column)
{
    return (int32_t)strtol(row->columns[column], nullptr, 10);
}

void expect_bits(const Row *row, uint32_t actual, uint32_t expected)
{
    if (actual != expected) {
        fail_msg("line %u: got %08x, expected %08x", row->line, actual, expected);
    }
}
