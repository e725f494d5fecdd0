#include "compare/table.h"

#include "compare/text_file.h"

#include <ctype.h>
#include <stdlib.h>

bool table_open(ByteSpan file, Table *table, Error *error)
{
    char *const text = text_file_decode(file, error);
    *table = (Table){.text = text, .rest = text};
    return text != nullptr;
}

void table_close(Table *table)
{
    free(table->text);
    *table = (Table){};
}

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r' || character == '\0';
}

static char *skip_spaces(char *text)
{
    return text + strspn(text, " ");
}

/* The closing quote of a cell that is quoted as a whole, else nullptr: a label may just start with one. */
static char *closing_quote(char *cell, char separator)
{
    if (cell[0] != '"') {
        return nullptr;
    }
    char *quote = cell + 1 + strcspn(cell + 1, "\"\r\n");
    while (quote[0] == '"' && quote[1] == '"') {
        quote += 2 + strcspn(quote + 2, "\"\r\n");
    }
    if (quote[0] != '"') {
        return nullptr;
    }
    const char next = *skip_spaces(quote + 1);
    return quote[1] == separator || next == separator || is_line_end(next) ? quote : nullptr;
}

/* Cuts the next cell out of the text in place. `ending` is the character that came after it. */
static const char *take_cell(Table *table, char separator, char *ending)
{
    char *const cell = skip_spaces(table->rest);
    char *const quote = closing_quote(cell, separator);
    char *after = quote != nullptr ? quote : cell;
    while (*after != separator && !is_line_end(*after)) {
        after++;
    }
    *ending = *after;
    table->rest = after + (after[0] != '\0') + (after[0] == '\r' && after[1] == '\n');

    char *end = after;
    if (quote != nullptr) {
        end = cell;
        for (const char *inside = cell + 1; inside < quote; inside += *inside == '"' ? 2 : 1) {
            *end++ = *inside;
        }
    }
    while (end > cell && end[-1] == ' ') {
        end--;
    }
    *end = '\0';
    return cell;
}

static char guess_separator(const char *line)
{
    const char first = line[strcspn(line, "\t,;\r\n")];
    if (is_line_end(first)) {
        return ' ';
    }
    return first;
}

/* Not every # starts one: a spreadsheet writes #N/A, #REF! or ### in a cell that went wrong. */
static bool is_comment(const char *cell)
{
    return cell[0] == '#' && cell[1] != '#' && !isupper((unsigned char)cell[1]);
}

bool table_next_row(Table *table, TableRow *row)
{
    while (*table->rest != '\0') {
        table->line++;
        row->separator = table->separator;
        if (row->separator == 0) {
            row->separator = guess_separator(table->rest);
        }
        bool empty = true;
        char ending = row->separator;
        for (size_t column = 0; column < MAX_TABLE_COLUMNS || ending == row->separator; column++) {
            const char *const cell =
                ending == row->separator ? take_cell(table, row->separator, &ending) : "";
            if (column < MAX_TABLE_COLUMNS) {
                row->cells[column] = cell;
                empty = empty && cell[0] == '\0';
            }
        }
        if (!empty && !is_comment(row->cells[0])) {
            return true;
        }
    }
    return false;
}
