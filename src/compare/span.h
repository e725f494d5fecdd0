/* The comparer walks rows in spans of a fixed length, because compilers turn a loop of known length into
 * vector code at any optimisation level that users build with. */
#ifndef COMPARE_SPAN_H
#define COMPARE_SPAN_H

#include "image/picture.h"

#include <string.h>

enum {
    SPAN_PIXELS = 32,
    SPAN_BYTES = SPAN_PIXELS * PIXEL_BYTES,
    COLOUR_BITS = 0xFFFFFF, /* of a pixel read as one word */
};

typedef union {
    uint32_t pixels[SPAN_PIXELS];
    uint8_t bytes[SPAN_BYTES];
} Span;

static inline uint8_t min_u8(uint8_t a, uint8_t b)
{
    return a < b ? a : b;
}

static inline uint8_t max_u8(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

/* The pixels from (x, y) on, with zeros past the end of the row. */
static inline void span_load(const GereplayPicture *picture, uint32_t x, uint32_t y, Span *span)
{
    if (picture->width - x >= SPAN_PIXELS) {
        memcpy(span, picture_pixel(picture, x, y), SPAN_BYTES);
    } else {
        *span = (Span){};
        memcpy(span, picture_pixel(picture, x, y), (size_t)(picture->width - x) * PIXEL_BYTES);
    }
}

/* How far apart each channel is, in the span at (x, y), keeping only `bits` of each pixel. Returns
 * whether anything differs. */
static inline bool span_difference(const GereplayPicture *first, const GereplayPicture *second, uint32_t x,
                                   uint32_t y, uint32_t bits, Span *difference)
{
    Span a;
    Span b;
    span_load(first, x, y, &a);
    span_load(second, x, y, &b);
    for (size_t i = 0; i < SPAN_BYTES; i++) {
        difference->bytes[i] = (uint8_t)(max_u8(a.bytes[i], b.bytes[i]) - min_u8(a.bytes[i], b.bytes[i]));
    }
    uint32_t any = 0;
    for (size_t i = 0; i < SPAN_PIXELS; i++) {
        difference->pixels[i] &= bits;
        any |= difference->pixels[i];
    }
    return any != 0;
}

static inline uint8_t span_greatest(const Span *span)
{
    uint8_t greatest = 0;
    for (size_t i = 0; i < SPAN_BYTES; i++) {
        greatest = max_u8(greatest, span->bytes[i]);
    }
    return greatest;
}

#endif
