/* A draw only notes its rectangle. When a copy asks, the new rectangles are painted into one coverage
 * of VRAM, and those of a buffer whose layout has changed are taken out and painted again.
 *
 * That would be slow for a buffer with many rectangles and many changes. Such a *restless* buffer
 * leaves the coverage, and keeps a bitmap of its pixels that is laid over each range asked about. */
#include "replay/psp/drawn_areas.h"

#include "base/pages.h"
#include "replay/psp/coverage.h"

#include <stdlib.h>

enum {
    BUFFER_ALIGNMENT = 16,
    MAX_BUFFERS = VRAM_BYTES / BUFFER_ALIGNMENT,
    MAX_COLUMNS = 2048,
    MAX_ROWS = 1024,
    MAX_REPAINTED_RECTANGLES = 64,
    MAX_RESTLESS_BUFFERS = 256, /* their bitmaps take 256 KB each */
};

typedef uint64_t PixelRow[MAX_COLUMNS / WORD_BITS];

typedef struct Buffer Buffer;
struct Buffer {
    uint32_t offset;
    BufferLayout layout;
    DrawnRectangle largest;
    DrawnRectangle latest;
    DrawnRectangle far_corner; /* the greatest x2 and y2 */

    DrawnRectangle *rectangles;
    uint32_t count;
    uint32_t painted_count;
    BufferLayout painted_layout;
    bool is_waiting;
    Buffer *next_waiting;

    PixelRow *pixels; /* in place of the rectangles, once it is restless */
    Buffer *next_restless;
    Buffer *next;
};

struct DrawnAreas {
    Buffer *all;
    Buffer *waiting; /* those whose part of the coverage is out of date */
    Buffer *restless;
    uint32_t restless_count;
    OffsetRange reach; /* no area has ever lain outside it */
    Buffer *by_offset[MAX_BUFFERS];
    uint64_t drawn[COVERAGE_BLOCKS]; /* by halfword, for the range being asked about */
    Coverage coverage;
};

DrawnAreas *drawn_areas_create(void)
{
    DrawnAreas *const areas = pages_allocate(sizeof *areas, 0);
    if (areas != nullptr) {
        areas->reach.start = VRAM_BYTES;
    }
    return areas;
}

void drawn_areas_destroy(DrawnAreas *areas)
{
    while (areas != nullptr && areas->all != nullptr) {
        Buffer *const buffer = areas->all;
        areas->all = buffer->next;
        free(buffer->rectangles);
        free(buffer->pixels);
        free(buffer);
    }
    pages_free(areas, sizeof *areas);
}

static bool same_layout(BufferLayout a, BufferLayout b)
{
    return a.pitch == b.pitch && a.pixel_bytes == b.pixel_bytes;
}

static bool contains(DrawnRectangle outer, DrawnRectangle inner)
{
    return outer.x1 <= inner.x1 && outer.y1 <= inner.y1 && outer.x2 >= inner.x2 && outer.y2 >= inner.y2;
}

static int32_t pixel_count(DrawnRectangle rectangle)
{
    return (rectangle.x2 - rectangle.x1 + 1) * (rectangle.y2 - rectangle.y1 + 1);
}

static bool has_rectangle(const Buffer *buffer, DrawnRectangle rectangle)
{
    return contains(buffer->largest, rectangle) || contains(buffer->latest, rectangle);
}

static uint32_t pixel_offset(const Buffer *buffer, BufferLayout layout, uint32_t x, uint32_t y)
{
    return buffer->offset + y * layout.pitch + x * layout.pixel_bytes;
}

bool drawn_areas_include(const DrawnAreas *areas, const DrawnArea *area)
{
    const Buffer *const buffer = areas->by_offset[area->buffer_offset / BUFFER_ALIGNMENT];
    return buffer != nullptr && same_layout(buffer->layout, area->layout) &&
           has_rectangle(buffer, area->rectangle);
}

/* ---- The coverage ---- */

static void paint(DrawnAreas *areas, const Buffer *buffer, uint32_t first, uint32_t end,
                  CoverageChange change)
{
    const BufferLayout layout = buffer->painted_layout;
    for (uint32_t i = first; i < end && layout.pitch != 0; i++) {
        const DrawnRectangle rectangle = buffer->rectangles[i];
        for (uint32_t y = rectangle.y1; y <= rectangle.y2; y++) {
            coverage_change(&areas->coverage, pixel_offset(buffer, layout, rectangle.x1, y) / 2,
                            pixel_offset(buffer, layout, rectangle.x2 + 1U, y) / 2, change);
        }
    }
}

static void unpaint(DrawnAreas *areas, Buffer *buffer)
{
    paint(areas, buffer, 0, buffer->painted_count, COVERAGE_REMOVE);
    buffer->painted_count = 0;
}

static void update_coverage(DrawnAreas *areas)
{
    for (Buffer *buffer = areas->waiting; buffer != nullptr; buffer = buffer->next_waiting) {
        if (!same_layout(buffer->painted_layout, buffer->layout)) {
            unpaint(areas, buffer);
            buffer->painted_layout = buffer->layout;
        }
        paint(areas, buffer, buffer->painted_count, buffer->count, COVERAGE_ADD);
        buffer->painted_count = buffer->count;
        buffer->is_waiting = false;
    }
    areas->waiting = nullptr;
}

/* ---- Restless buffers ---- */

static void set_pixels(Buffer *buffer, DrawnRectangle rectangle)
{
    for (uint32_t y = rectangle.y1; y <= rectangle.y2; y++) {
        bitmap_set(buffer->pixels[y], rectangle.x1, rectangle.x2 + 1U);
    }
}

static bool make_restless(DrawnAreas *areas, Buffer *buffer)
{
    buffer->pixels = calloc(MAX_ROWS, sizeof(PixelRow));
    if (buffer->pixels == nullptr) {
        return false;
    }
    unpaint(areas, buffer);
    for (uint32_t i = 0; i < buffer->count; i++) {
        set_pixels(buffer, buffer->rectangles[i]);
    }
    buffer->count = 0;
    buffer->next_restless = areas->restless;
    areas->restless = buffer;
    areas->restless_count++;
    return true;
}

static void overlay_row(DrawnAreas *areas, const Buffer *buffer, uint32_t y, OffsetRange range)
{
    const uint32_t width = buffer->far_corner.x2 + 1U;
    for (uint32_t x = bitmap_find(buffer->pixels[y], true, 0, width); x < width;) {
        const uint32_t end_x = bitmap_find(buffer->pixels[y], false, x, width);
        const uint32_t start = max_u32(pixel_offset(buffer, buffer->layout, x, y), range.start);
        const uint32_t end = min_u32(pixel_offset(buffer, buffer->layout, end_x, y), range.end + 1);
        bitmap_set(areas->drawn, start / 2, end / 2);
        x = bitmap_find(buffer->pixels[y], true, end_x, width);
    }
}

static void overlay(DrawnAreas *areas, const Buffer *buffer, OffsetRange range)
{
    const BufferLayout layout = buffer->layout;
    if (layout.pitch == 0) {
        return;
    }
    const uint32_t first_row_end = pixel_offset(buffer, layout, buffer->far_corner.x2 + 1U, 0);
    uint32_t y = range.start > first_row_end ? (range.start - first_row_end) / layout.pitch : 0;
    for (; y <= buffer->far_corner.y2 && pixel_offset(buffer, layout, 0, y) < range.end; y++) {
        overlay_row(areas, buffer, y, range);
    }
}

/* ---- Adding and asking ---- */

static bool add_rectangle(Buffer *buffer, DrawnRectangle rectangle)
{
    buffer->latest = rectangle;
    if (pixel_count(rectangle) > pixel_count(buffer->largest)) {
        buffer->largest = rectangle;
    }
    buffer->far_corner.x2 = (uint16_t)max_u32(buffer->far_corner.x2, rectangle.x2);
    buffer->far_corner.y2 = (uint16_t)max_u32(buffer->far_corner.y2, rectangle.y2);
    if (buffer->pixels != nullptr) {
        set_pixels(buffer, rectangle);
        return true;
    }
    const bool is_full = (buffer->count & (buffer->count + 1)) == 0; /* there is room for 1, 3, 7, ... */
    if (is_full) {
        DrawnRectangle *const grown =
            realloc(buffer->rectangles, (2 * (size_t)buffer->count + 1) * sizeof *grown);
        if (grown == nullptr) {
            return false;
        }
        buffer->rectangles = grown;
    }
    buffer->rectangles[buffer->count++] = rectangle;
    return true;
}

static Buffer *add_buffer(DrawnAreas *areas, const DrawnArea *area)
{
    Buffer *const buffer = malloc(sizeof *buffer);
    if (buffer == nullptr) {
        return nullptr;
    }
    *buffer = (Buffer){.offset = area->buffer_offset, .largest = area->rectangle, .next = areas->all};
    areas->all = buffer;
    areas->by_offset[buffer->offset / BUFFER_ALIGNMENT] = buffer;
    return add_rectangle(buffer, area->rectangle) ? buffer : nullptr;
}

bool drawn_areas_add(DrawnAreas *areas, const DrawnArea *area)
{
    if (drawn_areas_include(areas, area)) {
        return true;
    }
    Buffer *buffer = areas->by_offset[area->buffer_offset / BUFFER_ALIGNMENT];
    if (buffer == nullptr) {
        buffer = add_buffer(areas, area);
    }
    if (buffer == nullptr ||
        (!has_rectangle(buffer, area->rectangle) && !add_rectangle(buffer, area->rectangle))) {
        return false;
    }
    buffer->layout = area->layout;
    if (buffer->painted_count > MAX_REPAINTED_RECTANGLES && areas->restless_count < MAX_RESTLESS_BUFFERS &&
        !same_layout(buffer->layout, buffer->painted_layout) && !make_restless(areas, buffer)) {
        return false;
    }
    if (!buffer->is_waiting) {
        buffer->is_waiting = true;
        buffer->next_waiting = areas->waiting;
        areas->waiting = buffer;
    }
    const uint32_t end =
        pixel_offset(buffer, buffer->layout, buffer->far_corner.x2 + 1U, buffer->far_corner.y2);
    areas->reach = (OffsetRange){min_u32(areas->reach.start, buffer->offset), max_u32(areas->reach.end, end)};
    return true;
}

void drawn_areas_visit_gaps(DrawnAreas *areas, OffsetRange range, GapVisitor *visit, void *context)
{
    if (range.start >= range.end) {
        return;
    }
    if (range.start >= areas->reach.end || range.end <= areas->reach.start) {
        visit(context, range);
        return;
    }
    const uint32_t first = range.start / 2;
    const uint32_t end = (range.end + 1) / 2;
    update_coverage(areas);
    coverage_read(&areas->coverage, first, end, areas->drawn);
    for (const Buffer *buffer = areas->restless; buffer != nullptr; buffer = buffer->next_restless) {
        overlay(areas, buffer, range);
    }
    for (uint32_t gap = bitmap_find(areas->drawn, false, first, end); gap < end;) {
        const uint32_t gap_end = bitmap_find(areas->drawn, true, gap, end);
        visit(context, (OffsetRange){max_u32(2 * gap, range.start), min_u32(2 * gap_end, range.end)});
        gap = bitmap_find(areas->drawn, false, gap_end, end);
    }
}
