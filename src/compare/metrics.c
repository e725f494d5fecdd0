/* How far apart two pictures are. */
#include "base/numbers.h"
#include "compare/span.h"
#include "compare/tolerance.h"

typedef struct {
    GereplayComparison *comparison;
    uint64_t squared_error;
    uint32_t left;
    uint32_t right; /* inclusive, like bottom */
    uint32_t top;
    uint32_t bottom;
} Tally;

/* `difference` has at least one pixel that is not zero. */
static void tally_pixels(Tally *tally, const Span *difference, uint32_t x, uint32_t y)
{
    uint32_t count = 0;
    for (size_t i = 0; i < SPAN_PIXELS; i++) {
        count += difference->pixels[i] != 0;
    }
    uint32_t first = 0;
    uint32_t last = SPAN_PIXELS - 1;
    while (difference->pixels[first] == 0) {
        first++;
    }
    while (difference->pixels[last] == 0) {
        last--;
    }
    if (tally->comparison->differing_pixels == 0) {
        tally->top = y;
        /* Stands if only alpha differs. */
        tally->comparison->worst_x = x + first;
        tally->comparison->worst_y = y;
    }
    tally->comparison->differing_pixels += count;
    tally->left = min_u32(tally->left, x + first);
    tally->right = max_u32(tally->right, x + last);
    tally->bottom = y;
}

static void tally_colour_error(Tally *tally, Span *difference, uint32_t x, uint32_t y)
{
    for (size_t i = 0; i < SPAN_PIXELS; i++) {
        difference->pixels[i] &= COLOUR_BITS;
    }
    uint32_t squares = 0;
    for (size_t i = 0; i < SPAN_BYTES; i++) {
        squares += (uint16_t)(difference->bytes[i] * difference->bytes[i]);
    }
    tally->squared_error += squares;

    const uint8_t greatest = span_greatest(difference);
    if (greatest > tally->comparison->max_difference) {
        const uint8_t *const worst = memchr(difference->bytes, greatest, SPAN_BYTES);
        tally->comparison->max_difference = greatest;
        tally->comparison->worst_x = x + (uint32_t)(worst - difference->bytes) / PIXEL_BYTES;
        tally->comparison->worst_y = y;
    }
}

static void tally_row(Tally *tally, const GereplayPicture *actual, const GereplayPicture *expected,
                      uint32_t y, uint32_t bits)
{
    for (uint32_t x = 0; x < actual->width; x += SPAN_PIXELS) {
        Span difference;
        if (span_difference(actual, expected, x, y, bits, &difference)) {
            tally_pixels(tally, &difference, x, y);
            tally_colour_error(tally, &difference, x, y);
        }
    }
}

bool gereplay_compare(const GereplayPicture *actual, const GereplayPicture *expected, bool count_alpha,
                      GereplayComparison *comparison, GereplayError *error)
{
    *comparison = (GereplayComparison){};
    if (actual->width != expected->width || actual->height != expected->height) {
        return error_set(error, "the sizes differ: the reference is %ux%u but the frame is %ux%u",
                         expected->width, expected->height, actual->width, actual->height);
    }
    Tally tally = {.comparison = comparison, .left = UINT32_MAX};
    for (uint32_t y = 0; y < actual->height; y++) {
        tally_row(&tally, actual, expected, y, count_alpha ? UINT32_MAX : COLOUR_BITS);
    }
    comparison->bit_exact = comparison->differing_pixels == 0;
    if (comparison->bit_exact) {
        return true;
    }
    comparison->mse =
        (double)tally.squared_error / ((double)actual->width * actual->height * (double)COLOUR_CHANNELS);
    comparison->bounds = (GereplayRectangle){tally.left, tally.top, tally.right - tally.left + 1,
                                             tally.bottom - tally.top + 1};
    return tolerance_measure(actual, expected, comparison, error);
}
