/* Tables of text, as scripts, editors and spreadsheets save them. */
#ifndef COMPARE_TABLE_H
#define COMPARE_TABLE_H

#include "base/bytes.h"
#include "base/error.h"

enum {
    MAX_TABLE_COLUMNS = 32,
};

typedef struct {
    char *text;
    char *rest;
    char separator; /* 0 until the caller has found the header, and set it */
    uint32_t line;  /* of the last row, counted from 1 */
} Table;

/* The cells have no quotes or spaces around them, and last until table_close. Absent ones are empty. */
typedef struct {
    const char *cells[MAX_TABLE_COLUMNS];
    char separator;
} TableRow;

bool table_open(ByteSpan file, Table *table, Error *error);
void table_close(Table *table);

/* Skips empty rows and # comments. Returns false at the end. While the table has no
 * separator, a row's is its first tab, comma or semicolon, or else a space. */
bool table_next_row(Table *table, TableRow *row);

#endif
