/* Triangles. Pixels are sampled at whole coordinates, top and left edges are drawn and the others are not,
 * and winding does not matter. */
#include "ps1/raster/setup.h"

typedef struct {
    int32_t x;
    int32_t y;
} Point;

/* A point in each lane. */
typedef struct {
    VecF32 x;
    VecF32 y;
} Points;

typedef struct {
    Point top;
    Point middle;
    Point bottom;
} Outline;

/* Attributes are measured from the leftmost vertex. Of two that tie, it is the one that follows the other. */
static const Ps1Vertex *anchor_of(const Ps1Vertex vertices[3])
{
    const int32_t of_first_two = vertices[1].x <= vertices[0].x;
    const int32_t third_wins = vertices[2].x < min_i32(vertices[0].x, vertices[1].x) + of_first_two;
    return &vertices[max_i32(of_first_two, 2 * third_wins)];
}

/* Multiplying in doubles truncates as an integer division would. The nudge lifts a whole quotient over any
 * rounding error, and is far too small to lift another, which is at least 2^-31 of itself from being whole.
 */
INLINE void divide_by_area(PerAttribute *gradient, int32_t twice_area)
{
    const double nudge = 1 + 0x1p-40;
    const double scale = (double)ONE * nudge / twice_area;
    for (int32_t slot = 0; slot < PS1_ATTRIBUTE_SLOTS; slot++) {
        (*gradient)[slot] = (int32_t)((*gradient)[slot] * scale);
    }
}

/* Gradients are truncated, so values drift with distance from the anchor. */
INLINE void find_gradients(const Ps1Vertex vertices[3], int32_t twice_area, Gradients *gradients)
{
    const Point b = {vertices[1].x - vertices[0].x, vertices[1].y - vertices[0].y};
    const Point c = {vertices[2].x - vertices[0].x, vertices[2].y - vertices[0].y};
    PerAttribute at_a;
    PerAttribute at_b;
    PerAttribute at_c;
    read_attributes(&vertices[0], &at_a);
    read_attributes(&vertices[1], &at_b);
    read_attributes(&vertices[2], &at_c);
    gradients->per_x = (at_b - at_a) * c.y - (at_c - at_a) * b.y;
    gradients->per_y = (at_c - at_a) * b.x - (at_b - at_a) * c.x;
    divide_by_area(&gradients->per_x, twice_area);
    divide_by_area(&gradients->per_y, twice_area);
}

/* A point as one number that sorts by y, so that three can be put in order without branches. */
static int32_t sort_key(const Ps1Vertex *vertex)
{
    return vertex->y * 0x10000 + (vertex->x & 0xFFFF);
}

static Point point_of(int32_t key)
{
    return (Point){(int16_t)key, key >> 16};
}

static Outline outline_of(const Ps1Vertex vertices[3])
{
    const int32_t a = sort_key(&vertices[0]);
    const int32_t b = sort_key(&vertices[1]);
    const int32_t c = sort_key(&vertices[2]);
    const int32_t top = min_i32(a, min_i32(b, c));
    const int32_t bottom = max_i32(a, max_i32(b, c));
    return (Outline){point_of(top), point_of(a + b + c - top - bottom), point_of(bottom)};
}

INLINE Points in_every_lane(Point point)
{
    return (Points){to_float(splat_i32(point.x)), to_float(splat_i32(point.y))};
}

INLINE Points select_points(Mask mask, Points if_set, Points if_clear)
{
    return (Points){select_f32(mask, if_set.x, if_clear.x), select_f32(mask, if_set.y, if_clear.y)};
}

/* The first column at or to the right of an edge. Measuring from far to the right makes it round up. */
INLINE VecI32 edge_at(Points upper, Points lower, VecF32 y)
{
    const float far = MAX_WIDTH;
    const VecF32 height = lower.y - upper.y;
    const VecF32 across = (lower.x - upper.x) * (y - upper.y);
    return truncate_to_int(upper.x + far) - divide_lanes(far * height - across, height);
}

/* The GPU draws from the anchor's row down, and then from the row above it up. That shows only through
 * the texture cache, or when a triangle draws over its own texture. */
INLINE void walk_edges(Ps1Gpu *gpu, const Outline *outline, int32_t anchor_row, int32_t first_row,
                       int32_t end_row, Point shift)
{
    const int32_t start = clamp_i32(anchor_row, first_row, end_row);
    const int32_t row_count = end_row - first_row;
    const Points top = in_every_lane(outline->top);
    const Points middle = in_every_lane(outline->middle);
    const Points bottom = in_every_lane(outline->bottom);
    for (int32_t done = 0; done < row_count; done += LANES) {
        const VecI32 turn = min_lanes(done + lane_numbers(), splat_i32(row_count - 1));
        const VecI32 row = select_i32(start + turn < end_row, start + turn, end_row - 1 - turn);
        const VecF32 y = to_float(row);
        const Mask is_upper = y < middle.y;
        const VecI32 long_side = edge_at(top, bottom, y) + shift.x;
        const VecI32 short_side =
            edge_at(select_points(is_upper, top, middle), select_points(is_upper, middle, bottom), y) +
            shift.x;
        add_rows(gpu, row + shift.y, min_lanes(long_side, short_side), max_lanes(long_side, short_side),
                 min_i32(LANES, row_count - done));
    }
}

void ps1_add_triangle(Ps1Gpu *gpu, const Ps1Vertex vertices[3])
{
    const Ps1Vertex *const a = &vertices[0];
    const Ps1Vertex *const b = &vertices[1];
    const Ps1Vertex *const c = &vertices[2];
    const Ps1Vertex *const anchor = anchor_of(vertices);
    const Outline outline = outline_of(vertices);
    const int32_t width = max_i32(a->x, max_i32(b->x, c->x)) - anchor->x;
    const int32_t twice_area = (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
    if (twice_area == 0 || width > MAX_WIDTH || outline.bottom.y - outline.top.y > MAX_HEIGHT) {
        return;
    }

    const Ps1Settings *const settings = &gpu->settings;
    const Point shift = {wrap_shift(anchor->x), wrap_shift(outline.top.y)};
    const int32_t left = anchor->x + shift.x;
    const int32_t first_row = max_i32(outline.top.y, settings->top - shift.y);
    const int32_t end_row = min_i32(outline.bottom.y, settings->bottom + 1 - shift.y);
    if (first_row >= end_row || left + width <= settings->left || left > settings->right) {
        return;
    }

    Gradients gradients;
    read_attributes(anchor, &gradients.values);
    find_gradients(vertices, twice_area, &gradients);
    set_planes(gpu, left, anchor->y + shift.y, &gradients);
    walk_edges(gpu, &outline, anchor->y, first_row, end_row, shift);
    end_primitive(gpu);
}
