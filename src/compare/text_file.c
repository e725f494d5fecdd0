#include "compare/text_file.h"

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

char *text_file_decode(ByteSpan file, Error *error)
{
    size_t size = is_utf16(file) ? file.size / 2 * 3 : file.size;
    char *const text = calloc(size + 1, 1);
    if (text == nullptr) {
        error_set(error, "out of memory");
        return nullptr;
    }
    const bool converted =
        is_utf16(file) ? convert_utf16(file, text, &size) : memcpy(text, file.data, size) != nullptr;
    if (!converted || strlen(text) != size) {
        free(text);
        error_set(error, "it is not a text file; save it as UTF-8 text");
        return nullptr;
    }
    const size_t mark_length = strncmp(text, utf8_mark, strlen(utf8_mark)) == 0 ? strlen(utf8_mark) : 0;
    return memmove(text, text + mark_length, size - mark_length + 1);
}
