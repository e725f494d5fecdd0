#include "compare/table.h"

#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>

static const char utf8_mark[] = "\xEF\xBB\xBF";

static bool is_utf16(ByteSpan file)
{
    return file.size >= 2 && (read_u16(file.data) == 0xFEFF || read_u16(file.data) == 0xFFFE);
}

/* `text` has `size` bytes of room, and afterwards that many in use. */
static bool convert_utf16(ByteSpan file, char *text, size_t *size)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *source = (char *)file.data;
    char *end = text;
    const bool converted = iconv(converter, &source, &file.size, &end, size) != (size_t)-1;
    iconv_close(converter);
    *size = (size_t)(end - text);
    return converted;
}

bool table_open(ByteSpan file, Table *table, Error *error)
{
    size_t size = is_utf16(file) ? file.size / 2 * 3 : file.size;
    char *const text = calloc(size + 1, 1);
    if (text == NULL) {
        return error_set(error, "out of memory");
    }
    const bool converted =
        is_utf16(file) ? convert_utf16(file, text, &size) : memcpy(text, file.data, size) != NULL;
    if (!converted || strlen(text) != size) {
        free(text);
        return error_set(error, "it is not a text file; save it as tab-separated UTF-8");
    }
    const size_t mark_length = strncmp(text, utf8_mark, strlen(utf8_mark)) == 0 ? strlen(utf8_mark) : 0;
    *table = (Table){.text = text, .rest = text + mark_length};
    return true;
}

void table_close(Table *table)
{
    free(table->text);
    *table = (Table){0};
}

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r' || character == '\0';
}

static char *skip_spaces(char *text)
{
    return text + strspn(text, " ");
}

/* The closing quote of a cell that is quoted as a whole, else NULL: a label may just start with one. */
static char *closing_quote(char *cell, char separator)
{
    if (cell[0] != '"') {
        return NULL;
    }
    char *quote = cell + 1 + strcspn(cell + 1, "\"\r\n");
    while (quote[0] == '"' && quote[1] == '"') {
        quote += 2 + strcspn(quote + 2, "\"\r\n");
    }
    if (quote[0] != '"') {
        return NULL;
    }
    const char next = *skip_spaces(quote + 1);
    return quote[1] == separator || next == separator || is_line_end(next) ? quote : NULL;
}

/* Cuts the next cell out of the text in place. `ending` is the character that came after it. */
static const char *take_cell(Table *table, char separator, char *ending)
{
    char *const cell = skip_spaces(table->rest);
    char *const quote = closing_quote(cell, separator);
    char *after = quote != NULL ? quote : cell;
    while (*after != separator && !is_line_end(*after)) {
        after++;
    }
    *ending = *after;
    table->rest = after + (after[0] != '\0') + (after[0] == '\r' && after[1] == '\n');

    char *end = after;
    if (quote != NULL) {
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
