#include "compare/difference.h"

#include "base/numbers.h"
#include "compare/span.h"

enum {
    PANELS = 3,
    LEVELS_TO_YELLOW = 16,
    LEVELS_TO_WHITE = 64,
    DIMMEST_GREEN = 48,
};

/* The colour, as a pixel word, for a difference of so many levels. */
static uint32_t heat_colour(int32_t levels)
{
    const uint32_t opaque = ~(uint32_t)COLOUR_BITS;
    const int32_t green = DIMMEST_GREEN + (UINT8_MAX - DIMMEST_GREEN) * levels / LEVELS_TO_YELLOW;
    const int32_t blue = UINT8_MAX * (levels - LEVELS_TO_YELLOW) / (LEVELS_TO_WHITE - LEVELS_TO_YELLOW);
    const int32_t colour = UINT8_MAX | min_i32(green, UINT8_MAX) << 8 | clamp_i32(blue, 0, UINT8_MAX) << 16;
    return levels == 0 ? opaque : opaque | (uint32_t)colour;
}

bool difference_picture(const GereplayPicture *actual, const GereplayPicture *expected, bool count_alpha,
                        GereplayPicture *picture, Error *error)
{
    const uint32_t width = actual->width;
    if (!picture_create(width * PANELS, actual->height, picture, error)) {
        return false;
    }
    uint32_t colours[UINT8_MAX + 1];
    for (int32_t levels = 0; levels <= UINT8_MAX; levels++) {
        colours[levels] = heat_colour(levels);
    }
    for (uint32_t y = 0; y < actual->height; y++) {
        memcpy(picture_pixel(picture, 0, y), picture_pixel(actual, 0, y), (size_t)width * PIXEL_BYTES);
        memcpy(picture_pixel(picture, width, y), picture_pixel(expected, 0, y), (size_t)width * PIXEL_BYTES);
        for (uint32_t x = 0; x < width; x += SPAN_PIXELS) {
            Span difference;
            span_difference(actual, expected, x, y, count_alpha ? UINT32_MAX : COLOUR_BITS, &difference);
            uint8_t *const heat = picture_pixel(picture, 2 * width + x, y);
            for (size_t i = 0; i < (size_t)min_u32(width - x, SPAN_PIXELS) * PIXEL_BYTES; i += PIXEL_BYTES) {
                const uint8_t *const channels = &difference.bytes[i];
                write_u32(heat + i, colours[max_u8(max_u8(channels[0], channels[1]),
                                                   max_u8(channels[2], channels[ALPHA_CHANNEL]))]);
            }
        }
    }
    return true;
}
