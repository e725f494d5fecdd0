#include "compare/tolerance.h"

#include "base/numbers.h"
#include "compare/span.h"

#include <stdlib.h>

enum {
    RANGE_SLACK = 12, /* how far a channel may lie outside the range of the other picture's neighbourhood */
    AREA_PIXELS = 5,  /* of the nine in a neighbourhood; an edge that moved gives a line of three */
    BLOCK_SIDE = 8,
    BLOCK_MEAN_SLACK = 8,
    NEIGHBOURHOOD_SIDE = 3,
};

/* A span, with the rows above and below it and a pixel more at each end. */
typedef struct {
    uint8_t rows[NEIGHBOURHOOD_SIDE][SPAN_BYTES + 2 * PIXEL_BYTES];
} Surroundings;

/* The coordinate `step` (0, 1 or 2) places after the one before `centre`. Edges repeat. */
static uint32_t neighbour(uint32_t centre, uint32_t step, uint32_t size)
{
    return centre + step == 0 ? 0 : min_u32(centre + step - 1, size - 1);
}

static void load_surroundings(const GereplayPicture *picture, uint32_t x, uint32_t y, Surroundings *around)
{
    const size_t count = min_u32(picture->width - x, SPAN_PIXELS);
    const uint32_t before = neighbour(x, 0, picture->width);
    const uint32_t after = neighbour(x + (uint32_t)count - 1, 2, picture->width);
    for (uint32_t step = 0; step < NEIGHBOURHOOD_SIDE; step++) {
        const uint32_t row_y = neighbour(y, step, picture->height);
        uint8_t *const row = around->rows[step];
        Span span;
        span_load(picture, x, row_y, &span);
        memcpy(row, picture_pixel(picture, before, row_y), PIXEL_BYTES);
        memcpy(row + PIXEL_BYTES, &span, SPAN_BYTES);
        write_u32(row + PIXEL_BYTES + SPAN_BYTES, 0);
        memcpy(row + (count + 1) * PIXEL_BYTES, picture_pixel(picture, after, row_y), PIXEL_BYTES);
    }
}

static inline uint8_t least_across(const uint8_t *left)
{
    return min_u8(min_u8(left[0], left[PIXEL_BYTES]), left[PIXEL_BYTES + PIXEL_BYTES]);
}

static inline uint8_t greatest_across(const uint8_t *left)
{
    return max_u8(max_u8(left[0], left[PIXEL_BYTES]), left[PIXEL_BYTES + PIXEL_BYTES]);
}

/* Marks each channel of `own` that lies well outside the range that `other` spans around it. */
static void mark_outliers(const Surroundings *restrict own, const Surroundings *restrict other,
                          Span *restrict marks)
{
    for (size_t i = 0; i < SPAN_BYTES; i++) {
        const uint8_t *const above = &other->rows[0][i];
        const uint8_t *const level = &other->rows[1][i];
        const uint8_t *const below = &other->rows[2][i];
        const uint8_t least = min_u8(min_u8(least_across(above), least_across(level)), least_across(below));
        const uint8_t greatest =
            max_u8(max_u8(greatest_across(above), greatest_across(level)), greatest_across(below));
        const uint8_t value = own->rows[1][i + PIXEL_BYTES];
        const uint8_t too_low = (uint8_t)(least - min_u8(value, least));
        const uint8_t too_high = (uint8_t)(max_u8(value, greatest) - greatest);
        marks->bytes[i] |= max_u8(too_low, too_high) > RANGE_SLACK;
    }
}

/* Sets `off` to 1 for each off pixel of the span at (x, y). */
static void find_off_pixels(const GereplayPicture *actual, const GereplayPicture *expected, uint32_t x,
                            uint32_t y, uint8_t *restrict off)
{
    /* A range includes the pixel itself, so a pixel that is close to its counterpart is never off. */
    Span difference;
    if (!span_difference(actual, expected, x, y, COLOUR_BITS, &difference) ||
        span_greatest(&difference) <= RANGE_SLACK) {
        return;
    }
    Surroundings around_actual;
    Surroundings around_expected;
    load_surroundings(actual, x, y, &around_actual);
    load_surroundings(expected, x, y, &around_expected);
    Span marks = {};
    mark_outliers(&around_actual, &around_expected, &marks);
    mark_outliers(&around_expected, &around_actual, &marks);
    for (size_t i = 0; i < SPAN_PIXELS; i++) {
        off[i] = (marks.pixels[i] & COLOUR_BITS) != 0;
    }
}

static uint32_t count_area_pixels_in_row(const uint8_t *off, size_t stride, const GereplayPicture *picture,
                                         uint32_t y)
{
    const uint8_t *const above = off + neighbour(y, 0, picture->height) * stride;
    const uint8_t *const level = off + y * stride;
    const uint8_t *const below = off + neighbour(y, 2, picture->height) * stride;
    uint32_t count = 0;
    int32_t left = above[0] + level[0] + below[0];
    int32_t middle = left;
    for (uint32_t x = 0; x < picture->width; x++) {
        const uint32_t next = neighbour(x, 2, picture->width);
        const int32_t right = above[next] + level[next] + below[next];
        count += level[x] & (left + middle + right >= AREA_PIXELS);
        left = middle;
        middle = right;
    }
    return count;
}

static bool count_area_pixels(const GereplayPicture *actual, const GereplayPicture *expected,
                              GereplayComparison *comparison, Error *error)
{
    const GereplayRectangle bounds = comparison->bounds;
    const size_t stride = round_up(actual->width, SPAN_PIXELS);
    uint8_t *const off = calloc(stride, actual->height);
    if (off == nullptr) {
        return error_set(error, "out of memory");
    }
    for (uint32_t y = bounds.y; y < bounds.y + bounds.height; y++) {
        for (uint32_t x = bounds.x - bounds.x % SPAN_PIXELS; x < bounds.x + bounds.width; x += SPAN_PIXELS) {
            find_off_pixels(actual, expected, x, y, off + y * stride + x);
        }
    }
    for (uint32_t y = bounds.y; y < bounds.y + bounds.height; y++) {
        if (memchr(off + y * stride, 1, actual->width) != nullptr) {
            comparison->area_pixels += count_area_pixels_in_row(off, stride, actual, y);
        }
    }
    free(off);
    return true;
}

static bool block_is_shifted(const GereplayPicture *actual, const GereplayPicture *expected, uint32_t x,
                             uint32_t y)
{
    int16_t columns[BLOCK_SIDE * PIXEL_BYTES] = {};
    for (uint32_t row = y; row < y + BLOCK_SIDE; row++) {
        const uint8_t *const actual_row = picture_pixel(actual, x, row);
        const uint8_t *const expected_row = picture_pixel(expected, x, row);
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            columns[i] = (int16_t)(columns[i] + actual_row[i] - expected_row[i]);
        }
    }
    for (size_t channel = 0; channel < COLOUR_CHANNELS; channel++) {
        int32_t sum = 0;
        for (size_t column = 0; column < BLOCK_SIDE; column++) {
            sum += columns[column * PIXEL_BYTES + channel];
        }
        if (abs(sum) > BLOCK_MEAN_SLACK * BLOCK_SIDE * BLOCK_SIDE) {
            return true;
        }
    }
    return false;
}

static uint32_t count_shifted_blocks(const GereplayPicture *actual, const GereplayPicture *expected,
                                     GereplayRectangle bounds)
{
    const uint32_t end_x = min_u32(bounds.x + bounds.width, actual->width - actual->width % BLOCK_SIDE);
    const uint32_t end_y = min_u32(bounds.y + bounds.height, actual->height - actual->height % BLOCK_SIDE);
    uint32_t count = 0;
    for (uint32_t y = bounds.y - bounds.y % BLOCK_SIDE; y < end_y; y += BLOCK_SIDE) {
        for (uint32_t x = bounds.x - bounds.x % BLOCK_SIDE; x < end_x; x += BLOCK_SIDE) {
            count += block_is_shifted(actual, expected, x, y);
        }
    }
    return count;
}

bool tolerance_measure(const GereplayPicture *actual, const GereplayPicture *expected,
                       GereplayComparison *comparison, Error *error)
{
    if (comparison->max_difference > BLOCK_MEAN_SLACK) {
        comparison->shifted_blocks = count_shifted_blocks(actual, expected, comparison->bounds);
    }
    return comparison->max_difference <= RANGE_SLACK ||
           count_area_pixels(actual, expected, comparison, error);
}
