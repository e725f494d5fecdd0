#include "report/html_json.h"

#include "base/text.h"
#include "image/picture.h"
#include "image/png_file.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdlib.h>

char *html_json_escape(const char *json)
{
    static const char ESCAPE[] = "\\u003c";
    size_t size = strlen(json) + 1;
    for (const char *at = strchr(json, '<'); at != nullptr; at = strchr(at + 1, '<')) {
        size += strlen(ESCAPE);
    }
    char *escaped = malloc(size);
    if (escaped == nullptr) {
        return nullptr;
    }
    char *end = escaped;
    for (const char *at = json; *at != '\0'; at++) {
        if (*at == '<') {
            end = stpcpy(end, ESCAPE);
        } else {
            *end++ = *at;
        }
    }
    *end = '\0';
    return escaped;
}

static char *quoted_name(const char *name)
{
    char *utf8 = text_as_utf8(name);
    cJSON *string = utf8 != nullptr ? cJSON_CreateString(utf8) : nullptr;
    char *json = cJSON_PrintUnformatted(string);
    char *escaped = json != nullptr ? html_json_escape(json) : nullptr;
    cJSON_free(json);
    cJSON_Delete(string);
    free(utf8);
    return escaped;
}

/* Without padding, which a data: URL does not need. */
static char *base64(ByteBuffer bytes)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t length = (bytes.size * 8 + 5) / 6;
    char *text = malloc(length + 1);
    if (text == nullptr) {
        return nullptr;
    }
    for (size_t i = 0; i < length; i++) {
        const size_t bit = i * 6;
        const size_t byte = bit / 8;
        const unsigned pair = bytes.data[byte] * 256u + (byte + 1 < bytes.size ? bytes.data[byte + 1] : 0u);
        text[i] = DIGITS[(pair >> (10 - bit % 8)) & 63];
    }
    text[length] = '\0';
    return text;
}

static char *png_text(const GereplayPicture *picture)
{
    ByteBuffer file = {};
    Error error;
    char *text = png_file_encode(picture, false, PNG_EFFORT_FAST, &file, &error) ? base64(file) : nullptr;
    free(file.data);
    return text;
}

/* Fills `part` from a frame of four bytes a pixel. */
static void copy_area(GereplayPicture *part, GereplayRectangle area, const void *frame, uint32_t frame_width)
{
    for (uint32_t y = 0; y < area.height; y++) {
        const size_t start = ((size_t)area.y + y) * frame_width + area.x;
        memcpy(picture_pixel(part, 0, y), (const uint8_t *)frame + start * PIXEL_BYTES,
               (size_t)area.width * PIXEL_BYTES);
    }
}

static void subtract_from(GereplayPicture *part, GereplayRectangle area, const GereplayPicture *expected)
{
    for (uint32_t y = 0; y < area.height; y++) {
        uint8_t *row = picture_pixel(part, 0, y);
        const uint8_t *expected_row = picture_pixel(expected, area.x, area.y + y);
        for (size_t i = 0; i < (size_t)area.width * PIXEL_BYTES; i++) {
            row[i] = (uint8_t)(expected_row[i] - row[i]);
        }
    }
}

char *html_json_pictures(const char *name, GereplayRectangle area, const GereplayPicture *actual,
                         const GereplayPicture *expected)
{
    GereplayPicture part;
    Error error;
    if (!picture_create(area.width, area.height, &part, &error)) {
        return nullptr;
    }
    copy_area(&part, area, actual->rgba, actual->width);
    char *actual_text = png_text(&part);
    subtract_from(&part, area, expected);
    char *delta_text = png_text(&part);
    gereplay_picture_free(&part);

    char *name_text = quoted_name(name);
    char *json = nullptr;
    if (name_text != nullptr && actual_text != nullptr && delta_text != nullptr) {
        const bool whole = area.width == actual->width && area.height == actual->height;
        json = text_format("{\"name\":%s,\"x\":%" PRIu32 ",\"y\":%" PRIu32
                           ",\"whole\":%s,\"actual\":\"%s\",\"delta\":\"%s\"}",
                           name_text, area.x, area.y, whole ? "true" : "false", actual_text, delta_text);
    }
    free(name_text);
    free(delta_text);
    free(actual_text);
    return json;
}

char *html_json_suspect_picture(GereplayRectangle area, uint32_t width, const uint32_t *suspect_bits)
{
    GereplayPicture part;
    Error error;
    if (!picture_create(area.width, area.height, &part, &error)) {
        return nullptr;
    }
    copy_area(&part, area, suspect_bits, width);
    char *text = png_text(&part);
    gereplay_picture_free(&part);
    return text;
}

char *html_json_with_suspects(const char *pictures, const char *suspect_picture)
{
    return text_format("{\"suspects\":\"%s\",%s", suspect_picture, pictures + strlen("{"));
}
