/* The parts of VRAM that the replay has probably drawn, which stale recorded bytes must not overwrite.
 * docs/hardware/dump-format.md, section 7. */
#ifndef REPLAY_PSP_DRAWN_AREAS_H
#define REPLAY_PSP_DRAWN_AREAS_H

#include <stdint.h>

typedef struct DrawnAreas DrawnAreas;

/* Inclusive, with x below 2048 and y below 1024. */
typedef struct {
    uint16_t x1;
    uint16_t y1;
    uint16_t x2;
    uint16_t y2;
} DrawnRectangle;

/* In bytes. A buffer's latest layout applies to all its rectangles, the older ones too. */
typedef struct {
    uint16_t pitch;
    uint16_t pixel_bytes;
} BufferLayout;

typedef struct {
    uint32_t buffer_offset; /* a multiple of 16 */
    BufferLayout layout;
    DrawnRectangle rectangle;
} DrawnArea;

/* VRAM offsets; `end` is not part of it. */
typedef struct {
    uint32_t start;
    uint32_t end;
} OffsetRange;

typedef void GapVisitor(void *context, OffsetRange gap);

/* nullptr when memory runs out. */
DrawnAreas *drawn_areas_create(void);

/* Accepts nullptr. */
void drawn_areas_destroy(DrawnAreas *areas);

/* A quick test. If true, adding this area, or any part of it, would change nothing. */
bool drawn_areas_include(const DrawnAreas *areas, const DrawnArea *area);

/* False when memory runs out. */
bool drawn_areas_add(DrawnAreas *areas, const DrawnArea *area);

/* Visits, in order, each longest run of the range that lies in no area. */
void drawn_areas_visit_gaps(DrawnAreas *areas, OffsetRange range, GapVisitor *visit, void *context);

#endif
