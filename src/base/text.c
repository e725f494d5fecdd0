#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    ESCAPE_LENGTH = sizeof "\\xNN" - 1,
};

char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    char *const text = length < 0 ? nullptr : malloc((size_t)length + 1);
    if (text != nullptr) {
        va_start(arguments, format);
        (void)vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

/* The length of the UTF-8 character at `bytes`, or 0 if it is malformed. */
static size_t decode_character(const uint8_t *bytes, uint32_t *code)
{
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = bytes[0];
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 0;
    }
    const size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    const bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least_code[length] || *code > 0x10FFFF || surrogate ? 0 : length;
}

static bool is_printable(uint32_t code)
{
    return code >= ' ' && (code < 0x7F || code > 0x9F) && code != 0xFFFE && code != 0xFFFF;
}

static char *escape(const char *text, bool keep_controls)
{
    char *const escaped = malloc(strlen(text) * ESCAPE_LENGTH + 1);
    if (escaped == nullptr) {
        return nullptr;
    }
    char *end = escaped;
    for (const uint8_t *bytes = (const uint8_t *)text; *bytes != 0;) {
        uint32_t code;
        const size_t length = decode_character(bytes, &code);
        if (length > 0 && (keep_controls || is_printable(code))) {
            memcpy(end, bytes, length);
            end += length;
            bytes += length;
        } else {
            end += snprintf(end, ESCAPE_LENGTH + 1, "\\x%02x", *bytes++);
        }
    }
    *end = '\0';
    return escaped;
}

char *text_as_utf8(const char *text)
{
    return escape(text, true);
}

char *text_as_printable(const char *text)
{
    return escape(text, false);
}

bool text_ends_with(const char *text, const char *ending)
{
    const size_t length = strlen(text);
    return length >= strlen(ending) && strcasecmp(text + length - strlen(ending), ending) == 0;
}

bool text_contains(const char *text, const char *part)
{
    const size_t length = strlen(part);
    while (strncasecmp(text, part, length) != 0) {
        if (*text++ == '\0') {
            return false;
        }
    }
    return true;
}

const char *text_file_name(const char *path)
{
    const char *const slash = strrchr(path, '/');
    return slash == nullptr ? path : slash + 1;
}

bool text_to_u32(const char *text, int base, uint32_t *value)
{
    char *end;
    const unsigned long long number = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : base);
    *value = (uint32_t)number;
    return isxdigit((unsigned char)text[0]) && *end == '\0' && number <= UINT32_MAX;
}
