/* Pixels on their way through the pipeline.
 *
 * Triangles, lines and rectangles differ only in their set-up, which gives a plane for each attribute and a
 * span for each row. Most cover a few dozen pixels, so consecutive ones that share all their state wait
 * here and go through the stages together, with a pixel in each 16-bit lane. */
#ifndef PS1_BATCH_H
#define PS1_BATCH_H

#include "ps1/vram.h"

/* What is interpolated across a primitive. Each goes from 0 to 255. */
typedef enum {
    PS1_RED,
    PS1_GREEN,
    PS1_BLUE,
    PS1_U,
    PS1_V,
    PS1_ATTRIBUTES,
    PS1_ATTRIBUTE_SLOTS = 8, /* a count that fills a vector */
} Ps1Attribute;

enum {
    PS1_WIDEST_VECTOR = 32, /* in pixels */
    PS1_BATCH_PRIMITIVES = 32,
    PS1_BATCH_ROWS = 256,
    PS1_ROWS_ROOM = PS1_BATCH_ROWS + PS1_VRAM_WIDTH + PS1_WIDEST_VECTOR, /* a line has a row for each step */
    PS1_FULL_BATCH = 1024,
    /* A batch that is not yet full has room for a whole row more, and for the padding after it. */
    PS1_BATCH_ROOM = PS1_FULL_BATCH + PS1_VRAM_WIDTH + 2 * PS1_WIDEST_VECTOR,
    PS1_NO_PIXEL = 0xFFFF, /* the x of padding */
};

/* Each number stands in both halves of its word, which is the quickest to spread over 16-bit lanes. */
typedef struct {
    uint32_t at_origin[PS1_ATTRIBUTE_SLOTS];
    uint32_t per_x[PS1_ATTRIBUTE_SLOTS];
    uint32_t per_y[PS1_ATTRIBUTE_SLOTS];
} Ps1PlaneTerms;

/* The attributes are linear across the screen: there is no perspective correction. With their fractions they
 * have 20 bits, and a lane has 16, so the lowest four are kept apart. */
typedef struct {
    Ps1PlaneTerms high;
    Ps1PlaneTerms low;
} Ps1Planes;

typedef struct {
    uint32_t target; /* an index into VRAM */
    uint16_t first_pixel;
    uint16_t width;
} Ps1Span;

/* What a draw's own words say about how its pixels are made. Anything else needs another command to change.
 */
typedef struct {
    uint32_t flags; /* with the shape, so never 0 */
    uint16_t palette;
    uint16_t page;
} Ps1SharedState;

/* The pixels of one primitive, padded to whole vectors. */
typedef struct {
    const Ps1Planes *planes;
    uint32_t end;
} Ps1Run;

typedef int32_t Ps1PerRow[PS1_ROWS_ROOM];
typedef uint16_t Ps1PerPixel[PS1_BATCH_ROOM];

typedef struct {
    Ps1SharedState state; /* zeroed if the next draw must start afresh */
    bool may_touch_page;  /* drawing may change texels that the texture cache holds, or is about to */
    bool has_reported;    /* the observer has heard of the primitive in hand */

    /* What set-up leaves: clipped rows, of width 0 where nothing is drawn. */
    uint32_t primitive_count;
    uint32_t row_count;
    uint32_t row_ends[PS1_BATCH_PRIMITIVES];
    alignas(64) Ps1Planes planes[PS1_BATCH_PRIMITIVES];
    Ps1PerRow row_x;
    Ps1PerRow row_y;
    Ps1PerRow row_width;

    /* As many of those rows as fit, laid end to end. */
    uint32_t run_count;
    uint32_t span_count;
    uint32_t pixel_count;
    Ps1Run runs[PS1_BATCH_PRIMITIVES];
    Ps1Span spans[PS1_FULL_BATCH + 1];
    alignas(64) Ps1PerPixel x;
    Ps1PerPixel y;
    Ps1PerPixel attributes[PS1_ATTRIBUTES];
    Ps1PerPixel texels;
    Ps1PerPixel colours;
    Ps1PerPixel before; /* only for a watched draw */
} Ps1Batch;

#endif
