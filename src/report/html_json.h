/* The JSON that the page's script reads. Each function returns text from malloc, or nullptr when memory
 * runs out, and the text is safe inside a <script> element.
 *
 * A failure's pictures are one object:
 *
 *     name       as in the report
 *     x, y       where in the frame the pictures start
 *     whole      whether they are all of the frame
 *     actual     a PNG in base64, as are the next two
 *     delta      expected less actual, modulo 256: mostly zeros, so far smaller than expected itself
 *     suspects   optional; bit k of red + 256 green + 65536 blue says that suspect k fed the pixel */
#ifndef REPORT_HTML_JSON_H
#define REPORT_HTML_JSON_H

#include "gereplay.h"

/* The same JSON value, with every '<' escaped. */
char *html_json_escape(const char *json);

char *html_json_pictures(const char *name, GereplayRectangle area, const GereplayPicture *actual,
                         const GereplayPicture *expected);

/* The value of `suspects`, without quotes, from the bits of a frame that is `width` pixels wide. */
char *html_json_suspect_picture(GereplayRectangle area, uint32_t width, const uint32_t *suspect_bits);

/* Adds that value to the result of html_json_pictures. */
char *html_json_with_suspects(const char *pictures, const char *suspect_picture);

#endif
