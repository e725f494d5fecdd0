/* Triangles. Pixels are sampled at whole coordinates, top and left edges are drawn and the others are not,
 * and winding does not matter. */
#include "base/numbers.h"
#include "ps1/raster/batch.h"

typedef struct {
    int32_t x;
    int32_t y;
} Point;

/* The corners from top to bottom, and the row that drawing starts from. */
typedef struct {
    Point top;
    Point middle;
    Point bottom;
    int32_t anchor_y;
} Outline;

/* Attributes are measured from the leftmost vertex. Of two that tie, it is the one that follows the other. */
static const Ps1Vertex *anchor_of(const Ps1Vertex vertices[3])
{
    const int32_t of_first_two = vertices[1].x <= vertices[0].x;
    const int32_t third_wins = vertices[2].x < vertices[of_first_two].x + of_first_two;
    return &vertices[max_i32(of_first_two, 2 * third_wins)];
}

/* Gradients are truncated, so values drift with distance from the anchor, and nothing clamps them. */
static void set_planes(Batch *batch, const Ps1Vertex vertices[3], int32_t twice_area, Point shift)
{
    const Ps1Vertex *const anchor = anchor_of(vertices);
    const Point b = {vertices[1].x - vertices[0].x, vertices[1].y - vertices[0].y};
    const Point c = {vertices[2].x - vertices[0].x, vertices[2].y - vertices[0].y};
    for (int32_t attribute = 0; attribute < PS1_ATTRIBUTES; attribute++) {
        const int32_t to_b = vertices[1].attributes[attribute] - vertices[0].attributes[attribute];
        const int32_t to_c = vertices[2].attributes[attribute] - vertices[0].attributes[attribute];
        batch->planes[attribute] = plane_through(
            anchor->x + shift.x, anchor->y + shift.y, anchor->attributes[attribute],
            ONE * (to_b * c.y - to_c * b.y) / twice_area, ONE * (to_c * b.x - to_b * c.x) / twice_area);
    }
}

static Outline outline_of(const Ps1Vertex vertices[3], Point shift)
{
    /* A vertex's rank is how many come before it. Counting needs no branches, unlike sorting. */
    const int32_t second_above_first = vertices[1].y < vertices[0].y;
    const int32_t third_above_first = vertices[2].y < vertices[0].y;
    const int32_t third_above_second = vertices[2].y < vertices[1].y;
    const int32_t ranks[3] = {second_above_first + third_above_first,
                              1 - second_above_first + third_above_second,
                              2 - third_above_first - third_above_second};
    Point sorted[3] = {0};
    for (int32_t index = 0; index < 3; index++) {
        sorted[ranks[index]] = (Point){vertices[index].x + shift.x, vertices[index].y + shift.y};
    }
    return (Outline){sorted[0], sorted[1], sorted[2], anchor_of(vertices)->y + shift.y};
}

/* The first column at or to the right of an edge. */
INLINE VecI32 edge_at(Point upper, Point lower, VecI32 y)
{
    const int32_t height = max_i32(lower.y - upper.y, 1);
    return upper.x - divide_lanes((upper.x - lower.x) * (y - upper.y), splat_i32(height));
}

/* The GPU draws from the anchor's row down, and then from the row above it up. That shows only through
 * the texture cache, or when a triangle draws over its own texture. */
static void add_rows(Batch *batch, const Outline *outline, int32_t first_row, int32_t end_row)
{
    const int32_t start = clamp_i32(outline->anchor_y, first_row, end_row);
    const int32_t row_count = end_row - first_row;
    for (int32_t done = 0; done < row_count; done += LANES) {
        const VecI32 turn = done + lane_numbers();
        const VecI32 y = select_i32(start + turn < end_row, start + turn, end_row - 1 - turn);
        const VecI32 long_side = edge_at(outline->top, outline->bottom, y);
        const VecI32 short_side = select_i32(y < outline->middle.y, edge_at(outline->top, outline->middle, y),
                                             edge_at(outline->middle, outline->bottom, y));
        const Spans spans = {y, min_lanes(long_side, short_side), max_lanes(long_side, short_side)};
        ps1_add_spans(batch, &spans, min_i32(LANES, row_count - done));
    }
}

void ps1_rasterise_triangle(Ps1Gpu *gpu, const Ps1Vertex vertices[3])
{
    const Ps1Vertex *const a = &vertices[0];
    const Ps1Vertex *const b = &vertices[1];
    const Ps1Vertex *const c = &vertices[2];
    const Point least = {min_i32(a->x, min_i32(b->x, c->x)), min_i32(a->y, min_i32(b->y, c->y))};
    const Point most = {max_i32(a->x, max_i32(b->x, c->x)), max_i32(a->y, max_i32(b->y, c->y))};
    const int32_t twice_area = (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
    if (twice_area == 0 || most.x - least.x > MAX_WIDTH || most.y - least.y > MAX_HEIGHT) {
        return;
    }

    const Point shift = {wrap_shift(least.x), wrap_shift(least.y)};
    const int32_t first_row = max_i32(least.y + shift.y, gpu->settings.top);
    const int32_t end_row = min_i32(most.y + shift.y, gpu->settings.bottom + 1);
    if (first_row >= end_row || most.x + shift.x <= gpu->settings.left ||
        least.x + shift.x > gpu->settings.right) {
        return;
    }

    Batch batch;
    begin_batch(&batch, gpu);
    const Outline outline = outline_of(vertices, shift);
    set_planes(&batch, vertices, twice_area, shift);
    add_rows(&batch, &outline, first_row, end_row);
    ps1_draw_batch(&batch);
}
