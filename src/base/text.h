/* Strings. A function that returns `char *` gives one from malloc, or nullptr when memory runs out. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdint.h>

[[gnu::format(printf, 1, 2)]]
char *text_format(const char *format, ...);

/* Valid UTF-8: each stray byte becomes the four characters \xNN, so different names stay different. */
char *text_as_utf8(const char *text);

/* The same, and for control characters too: fit for a terminal, or for XML. */
char *text_as_printable(const char *text);

/* Both ignore the case of ASCII letters. */
bool text_ends_with(const char *text, const char *ending);
bool text_contains(const char *text, const char *part);

/* What follows a path's last slash. */
const char *text_file_name(const char *path);

/* The whole text as a number in base 10 or 16, with no sign. Either base takes a 0x prefix as hex. */
bool text_to_u32(const char *text, int base, uint32_t *value);

#endif
