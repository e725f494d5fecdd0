/* The rows of a file in tests/vectors, whose README says what the columns are. */
#ifndef SUPPORT_ROWS_H
#define SUPPORT_ROWS_H

#include <stdint.h>

enum {
    MAX_COLUMNS = 16,
};

/* The columns after `class`. */
typedef struct {
    uint32_t line;
    char *columns[MAX_COLUMNS];
} Row;

/* Fails the test if the file is missing or has no rows. */
void for_each_row(const char *name, void (*check)(const Row *row));

uint32_t hex_at(const Row *row, uint32_t column);
int32_t number_at(const Row *row, uint32_t column);

/* Fails the test, naming the line, unless the two are equal. */
void expect_bits(const Row *row, uint32_t actual, uint32_t expected);

#endif
