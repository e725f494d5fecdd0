/* Which pixels a triangle lights, and in what order. docs/hardware/raster.md, sections 3 and 10.
 *
 * A pixel is inside if its centre is. A centre exactly on an edge counts for a left or a top edge, so
 * each row runs from one edge's crossing up to, but not including, the other's. */
#include "ge/pixel/unit.h"
#include "ge/raster/planes.h"

#include <stdlib.h>

enum {
    /* Columns this far off the screen are all alike, even to the four pixels around them. */
    LEAST_COLUMN = -8,
    GREATEST_COLUMN = MAX_SCREEN_SIDE + 8,
};

/* The vertices by height. Of two that are equally high or low, the left one is the top or the bottom. */
typedef struct {
    const Vertex *top;
    const Vertex *middle;
    const Vertex *bottom;
    bool right_sided; /* the long edge, from top to bottom, is on the right */
} Outline;

/* Sorts by y, upward or downward, and then by x. The corner's number rides along in the lowest bits,
 * so that finding the least takes no branches. */
INLINE int64_t sorting_key(const Vertex *const corners[3], uint32_t corner, int64_t y_direction)
{
    return (corners[corner]->y * y_direction * (4 * MAX_SUBPIXEL) + corners[corner]->x) * 4 + corner;
}

INLINE uint32_t outermost(const Vertex *const corners[3], int64_t y_direction)
{
    int64_t least = sorting_key(corners, 0, y_direction);
#pragma GCC unroll 2
    for (uint32_t corner = 1; corner < 3; corner++) {
        const int64_t key = sorting_key(corners, corner, y_direction);
        least = key < least ? key : least;
    }
    return (uint32_t)least % 4;
}

INLINE Outline outline_of(const Vertex *const corners[3])
{
    const uint32_t top = outermost(corners, 1);
    const uint32_t bottom = outermost(corners, -1);
    Outline outline = {.top = corners[top], .middle = corners[3 - top - bottom], .bottom = corners[bottom]};
    outline.right_sided = doubled_area(outline.top, outline.bottom, outline.middle) > 0;
    return outline;
}

/* The planes are exact at the outermost vertex on the long edge's side; of two, at the upper one. The
 * vertices go clockwise from the top. */
INLINE Gradients anchored_gradients(const Outline *outline)
{
    const bool right_sided = outline->right_sided;
    const int32_t rightward = outline->bottom->x - outline->top->x;
    const bool bottom_is_anchor = (right_sided ? rightward : -rightward) > 0;
    const Vertex *const second = right_sided ? outline->bottom : outline->middle;
    const Vertex *const third = right_sided ? outline->middle : outline->bottom;
    const uint32_t bottom = right_sided ? 1 : 2;
    return triangle_gradients(outline->top, second, third, bottom_is_anchor ? bottom : 0);
}

/* For each row, the first column whose centre is at or right of an edge. */
typedef struct {
    double in_first_row;
    double per_row;
} Crossings;

INLINE Crossings crossings_of(const Vertex *upper, const Vertex *lower, int32_t first_row)
{
    const double width = lower->x - upper->x;
    const double down = SUBPIXELS * first_row + PIXEL_CENTRE - upper->y;
    const double over_height = 1.0 / max_i32(lower->y - upper->y, 1);

    /* The edge crosses at a whole number of (16 * height)ths of a column. Rounding that up is rounding down
     * half of such a unit less, plus one; and that half is far more than the doubles can be out by. */
    const double in_subpixels = (upper->x - PIXEL_CENTRE + SUBPIXELS) + (width * down - 0.5) * over_height;
    return (Crossings){in_subpixels / (double)SUBPIXELS, width * over_height};
}

/* Each lane takes a row. Returns whether any has a pixel within the bounds. */
static bool find_spans(const Outline *outline, Primitive *primitive)
{
    const PixelRectangle bounds = primitive->bounds;
    const Crossings long_edge = crossings_of(outline->top, outline->bottom, bounds.top);
    const Crossings upper_edge = crossings_of(outline->top, outline->middle, bounds.top);
    const Crossings lower_edge = crossings_of(outline->middle, outline->bottom, bounds.top);
    const int32_t upper_rows = FIRST_CENTRE_FROM(outline->middle->y) - bounds.top;
    const int32_t row_count = bounds.bottom + 1 - bounds.top;
    Mask any_lit = splat_i32(0);

    for (int32_t done = 0; done < row_count; done += LANES) {
        const VecI32 rows = lane_numbers() + done;
        const VecI32 on_long = truncated_line(long_edge.in_first_row, long_edge.per_row, rows);
        const VecI32 on_short =
            select_i32(rows < upper_rows, truncated_line(upper_edge.in_first_row, upper_edge.per_row, rows),
                       truncated_line(lower_edge.in_first_row, lower_edge.per_row, rows));
        const VecI32 first = clamp_lanes(min_lanes(on_long, on_short), LEAST_COLUMN, GREATEST_COLUMN);
        const VecI32 end = clamp_lanes(max_lanes(on_long, on_short), LEAST_COLUMN, GREATEST_COLUMN);
        store_vector(primitive->firsts + bounds.top + done, first);
        store_vector(primitive->ends + bounds.top + done, end);
        any_lit |=
            is_less(max_lanes(first, splat_i32(bounds.left)), min_lanes(end, splat_i32(bounds.right + 1))) &
            is_less(rows, splat_i32(row_count));
    }
    return any_lane(any_lit);
}

/* ---- Very tall triangles ---- */

static bool passes_edge(const Vertex *from, const Vertex *to, int32_t x, int32_t y)
{
    const Vertex centre = {.x = SUBPIXELS * x + PIXEL_CENTRE, .y = SUBPIXELS * y + PIXEL_CENTRE};
    const bool is_left_or_top = to->y < from->y || (to->y == from->y && to->x > from->x);
    return doubled_area(from, to, &centre) + is_left_or_top > 0;
}

/* The long edge's test overflows for the outermost pixel of each four, which then passes if any of the
 * four does. It must still pass the short edges, and lie within the bounds. Returns whether any does. */
static bool find_extra_pixels(const Outline *outline, Primitive *primitive)
{
    const PixelRectangle bounds = primitive->bounds;
    const Vertex *const from = outline->right_sided ? outline->top : outline->bottom;
    const Vertex *const to = outline->right_sided ? outline->bottom : outline->top;
    bool any = false;
    for (int32_t y = bounds.top; y <= bounds.bottom; y++) {
        const int32_t x = outline->right_sided ? (primitive->ends[y] - 1) | 3 : primitive->firsts[y] & ~3;
        const bool is_extra = x >= bounds.left && x <= bounds.right && !passes_edge(from, to, x, y) &&
                              passes_edge(from, to, x ^ 3, y) && passes_edge(to, outline->middle, x, y) &&
                              passes_edge(outline->middle, from, x, y);
        primitive->extra_columns[y] = (int16_t)(is_extra ? x : NO_EXTRA_PIXEL);
        any = any || is_extra;
    }
    return any;
}

/* ---- The whole ---- */

/* The drawable pixels whose centres the vertices surround; for a very tall triangle, every column that they
 * touch. */
INLINE PixelRectangle bounds_of(const Outline *outline, bool is_very_tall, PixelRectangle drawable)
{
    const int32_t left = min_i32(min_i32(outline->top->x, outline->middle->x), outline->bottom->x);
    const int32_t right = max_i32(max_i32(outline->top->x, outline->middle->x), outline->bottom->x);
    return (PixelRectangle){
        max_i32(is_very_tall ? left >> SUBPIXEL_BITS : FIRST_CENTRE_FROM(left), drawable.left),
        max_i32(FIRST_CENTRE_FROM(outline->top->y), drawable.top),
        min_i32(is_very_tall ? right >> SUBPIXEL_BITS : FIRST_CENTRE_FROM(right) - 1, drawable.right),
        min_i32(FIRST_CENTRE_FROM(outline->bottom->y) - 1, drawable.bottom),
    };
}

/* Rows start at the end of the long edge that is further, in x, from the middle vertex; but a flat
 * top always goes down and a flat bottom up. */
INLINE void choose_order(const Outline *outline, Primitive *primitive)
{
    const int32_t bottom_is_further_by =
        abs(outline->bottom->x - outline->middle->x) - abs(outline->top->x - outline->middle->x);
    const bool has_flat_top = outline->middle->y == outline->top->y;
    const bool has_flat_bottom = outline->middle->y == outline->bottom->y;
    primitive->right_to_left = outline->right_sided;
    primitive->goes_upward = has_flat_bottom | ((bottom_is_further_by > 0) & !has_flat_top);
    primitive->order_is_unmeasured =
        (bottom_is_further_by == 0) | (primitive->goes_upward != (bottom_is_further_by > 0));
}

/* It reaches too far, has no area, or is culled. */
INLINE bool is_dropped(const Triangle *triangle)
{
    const Vertex *const *const corners = triangle->corners;
    if (!is_within_reach(corners[0]) || !is_within_reach(corners[1]) || !is_within_reach(corners[2])) {
        return true;
    }
    const int64_t area = doubled_area(corners[0], corners[1], corners[2]);
    return (area == 0) | ((area > 0) & triangle->cull_if_clockwise) |
           ((area < 0) & triangle->cull_if_anticlockwise);
}

void rasterise_triangle(Ge *ge, const Triangle *triangle)
{
    if (is_dropped(triangle)) {
        return;
    }
    Primitive *const primitive = &ge->pixel_unit->primitive;
    const Outline outline = outline_of(triangle->corners);
    const bool is_very_tall = outline.bottom->y - outline.top->y >= VERY_TALL_SUBPIXELS;
    primitive->bounds = bounds_of(&outline, is_very_tall, ge->state.target.drawable);
    if (is_empty(primitive->bounds)) {
        return;
    }
    const bool lights_inside = find_spans(&outline, primitive);
    const Gradients gradients = anchored_gradients(&outline);
    const bool lights_extra = is_very_tall && find_extra_pixels(&outline, primitive);
    if (!lights_inside && !lights_extra) {
        (void)ge_spend(ge, (uint32_t)(primitive->bounds.bottom - primitive->bounds.top));
        return;
    }
    primitive->kind = DRAWN_TRIANGLE;
    primitive->extrapolates = is_very_tall;
    choose_order(&outline, primitive);
    set_up_planes(ge, &gradients, triangle->provoking, primitive);

    ge_warn_if(ge, is_very_tall, WARNING_VERY_TALL);
    const int32_t deepest = max_i32(max_i32(outline.top->z, outline.middle->z), outline.bottom->z);
    if (is_very_tall || (deepest > UINT16_MAX - DEPTH_SLACK && !is_constant(&primitive->depth))) {
        doubt_depth(ge);
    }
    draw_primitive(ge);
}
