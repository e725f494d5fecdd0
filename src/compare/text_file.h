/* The text of a file, as editors, spreadsheets and PowerShell save it. */
#ifndef COMPARE_TEXT_FILE_H
#define COMPARE_TEXT_FILE_H

#include "base/bytes.h"
#include "base/error.h"

/* The file is UTF-8, or UTF-16 with a byte order mark. Returns UTF-8 with no mark, which the caller frees;
 * or nullptr, with the cause. */
char *text_file_decode(ByteSpan file, Error *error);

#endif
