/* Which pixels a triangle lights, and in what order. docs/hardware/raster.md, sections 3 and 10.
 *
 * A pixel is inside if its centre is. A centre exactly on an edge counts for a left or a top edge, so
 * each row runs from one edge's crossing up to, but not including, the other's. */
#include "ge/pixel/unit.h"
#include "ge/raster/planes.h"

#include <stdlib.h>

enum {
    /* Enough that a crossing never rounds to the wrong side of a centre, in 1024 rows of any edge. */
    EDGE_FRACTION_BITS = 39,

    /* Columns this far off the screen are all alike, even to the four pixels around them. */
    LEAST_COLUMN = -8,
    GREATEST_COLUMN = MAX_SCREEN_SIDE + 8,

    /* Inside a triangle, a plane is never this far above its highest vertex. */
    NEARLY_DEEPEST = UINT16_MAX - 8,
};

/* The vertices by height. Of two that are equally high or low, the left one is the top or the bottom. */
typedef struct {
    const Vertex *top;
    const Vertex *middle;
    const Vertex *bottom;
    bool right_sided; /* the long edge, from top to bottom, is on the right */
} Outline;

INLINE const Vertex *upper_of(const Vertex *a, const Vertex *b)
{
    return (int64_t)a->y * (1 << 24) + a->x < (int64_t)b->y * (1 << 24) + b->x ? a : b;
}

INLINE const Vertex *lower_of(const Vertex *a, const Vertex *b)
{
    return (int64_t)a->y * (1 << 24) - a->x > (int64_t)b->y * (1 << 24) - b->x ? a : b;
}

INLINE Outline outline_of(const Vertex *a, const Vertex *b, const Vertex *c)
{
    Outline outline = {.top = upper_of(upper_of(a, b), c), .bottom = lower_of(lower_of(a, b), c)};
    const bool a_is_an_end = (outline.top == a) | (outline.bottom == a);
    const bool b_is_an_end = (outline.top == b) | (outline.bottom == b);
    const Vertex *const unless_a = b_is_an_end ? c : b;
    outline.middle = a_is_an_end ? unless_a : a;
    outline.right_sided = doubled_area(outline.top, outline.bottom, outline.middle) > 0;
    return outline;
}

/* The outermost vertex on the long edge's side; of two, the upper one. */
INLINE const Vertex *anchor_of(const Outline *outline)
{
    const int32_t bottom_is_right_by = outline->bottom->x - outline->top->x;
    return (outline->right_sided ? bottom_is_right_by > 0 : bottom_is_right_by < 0) ? outline->bottom
                                                                                    : outline->top;
}

/* For each row in turn, the first column whose centre is at or right of an edge. */
typedef struct {
    uint64_t column; /* in fixed point */
    uint64_t per_row;
} EdgeWalk;

INLINE EdgeWalk walk_edge(const Vertex *upper, const Vertex *lower, int32_t first_row)
{
    const int64_t width = lower->x - upper->x;
    const int64_t height = lower->y - upper->y;
    const int64_t down = SUBPIXELS * first_row + PIXEL_CENTRE - upper->y;

    /* The crossing is at this many (16 * height)ths of a column. Rounding it up is rounding down half
     * of such a unit less, plus one, and that half is the margin for the errors of the walk. */
    const int64_t crossing = (upper->x - PIXEL_CENTRE) * height + width * down;
    const double unit = (double)(INT64_C(1) << EDGE_FRACTION_BITS) / (double)(SUBPIXELS * height);
    return (EdgeWalk){(uint64_t)(int64_t)(((double)(crossing + SUBPIXELS * height) - 0.5) * unit),
                      (uint64_t)(int64_t)((double)(SUBPIXELS * width) * unit)};
}

INLINE int32_t next_column(EdgeWalk *walk)
{
    const int32_t column = (int32_t)((int64_t)walk->column >> EDGE_FRACTION_BITS);
    walk->column += walk->per_row;
    return clamp_i32(column, LEAST_COLUMN, GREATEST_COLUMN);
}

/* One span for each row, even if the scissor or the triangle leaves it empty. */
INLINE Span *walk_rows(EdgeWalk *long_edge, EdgeWalk short_edge, int32_t row, int32_t end_row, Span *span)
{
    for (; row < end_row; row++, span++) {
        const int32_t on_long = next_column(long_edge);
        const int32_t on_short = next_column(&short_edge);
        span->y = (int16_t)row;
        span->first_inside = (int16_t)min_i32(on_long, on_short);
        span->last_inside = (int16_t)(max_i32(on_long, on_short) - 1);
    }
    return span;
}

static uint32_t find_rows(const Outline *outline, PixelRectangle drawable, Span *rows)
{
    const int32_t first_row = max_i32(FIRST_CENTRE_FROM(outline->top->y), drawable.top);
    const int32_t end_row = min_i32(FIRST_CENTRE_FROM(outline->bottom->y), drawable.bottom + 1);
    if (first_row >= end_row) {
        return 0;
    }
    const int32_t middle_row = clamp_i32(FIRST_CENTRE_FROM(outline->middle->y), first_row, end_row);
    EdgeWalk long_edge = walk_edge(outline->top, outline->bottom, first_row);
    if (first_row < middle_row) {
        rows = walk_rows(&long_edge, walk_edge(outline->top, outline->middle, first_row), first_row,
                         middle_row, rows);
    }
    if (middle_row < end_row) {
        walk_rows(&long_edge, walk_edge(outline->middle, outline->bottom, middle_row), middle_row, end_row,
                  rows);
    }
    return (uint32_t)(end_row - first_row);
}

/* Keeps the rows that have a drawable pixel. */
static void cut_to_drawable(PixelRectangle drawable, uint32_t rows, Primitive *primitive)
{
    uint32_t count = 0;
    int32_t left = MAX_SCREEN_SIDE;
    int32_t end = 0;
    for (uint32_t row = 0; row < rows; row++) {
        Span span = primitive->spans[row];
        span.first = (int16_t)max_i32(span.first_inside, drawable.left);
        span.end = (int16_t)(min_i32(span.last_inside, drawable.right) + 1);
        primitive->spans[count] = span;
        count += span.first < span.end;
        left = min_i32(left, span.first);
        end = max_i32(end, span.end);
    }
    primitive->span_count = count;
    primitive->bounds.left = left;
    primitive->bounds.right = end - 1;
}

/* ---- Very tall triangles ---- */

static bool passes_edge(const Vertex *from, const Vertex *to, int32_t x, int32_t y)
{
    const Vertex centre = {.x = SUBPIXELS * x + PIXEL_CENTRE, .y = SUBPIXELS * y + PIXEL_CENTRE};
    const bool is_left_or_top = to->y < from->y || (to->y == from->y && to->x > from->x);
    return doubled_area(from, to, &centre) + is_left_or_top > 0;
}

/* The long edge's test overflows for the outermost pixel of each four, which then passes if any of the
 * four does. It must still pass the short edges, and lie within the vertices' columns. */
static bool is_extra_pixel(const Outline *outline, int32_t x, int32_t y)
{
    const Vertex *const from = outline->right_sided ? outline->top : outline->bottom;
    const Vertex *const to = outline->right_sided ? outline->bottom : outline->top;
    const Vertex *const middle = outline->middle;
    return !passes_edge(from, to, x, y) && passes_edge(from, to, x ^ 3, y) && passes_edge(to, middle, x, y) &&
           passes_edge(middle, from, x, y) &&
           x >= min_i32(min_i32(from->x, to->x), middle->x) >> SUBPIXEL_BITS &&
           x <= max_i32(max_i32(from->x, to->x), middle->x) >> SUBPIXEL_BITS;
}

/* Rebuilds the list from the rows, with each extra pixel as a span of its own, first in walking order. */
static void add_extra_pixels(const Outline *outline, PixelRectangle drawable, uint32_t rows,
                             Primitive *primitive)
{
    Span *const moved = primitive->spans + MAX_SPANS - rows;
    memmove(moved, primitive->spans, rows * sizeof *moved);
    uint32_t count = 0;
    for (uint32_t row = 0; row < rows; row++) {
        Span span = moved[row];
        Span extra = span;
        const int32_t x = outline->right_sided ? span.last_inside | 3 : span.first_inside & ~3;
        span.first = (int16_t)max_i32(span.first_inside, drawable.left);
        span.end = (int16_t)(min_i32(span.last_inside, drawable.right) + 1);
        extra.first = (int16_t)x;
        extra.end = (int16_t)(x + 1);
        if (span.first_inside > span.last_inside) {
            extra.first_inside = LEAST_COLUMN;
            extra.last_inside = GREATEST_COLUMN;
        }
        const bool has_extra =
            x >= drawable.left && x <= drawable.right && is_extra_pixel(outline, x, span.y);
        const Span in_order[2] = {primitive->last_span_first ? span : extra,
                                  primitive->last_span_first ? extra : span};
        for (uint32_t i = 0; i < 2; i++) {
            const bool is_extra = (i == 1) == primitive->last_span_first;
            if (is_extra ? has_extra : span.first < span.end) {
                primitive->spans[count++] = in_order[i];
            }
        }
    }
    primitive->span_count = count;
    primitive->bounds = drawable;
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
    primitive->last_span_first = has_flat_bottom | ((bottom_is_further_by > 0) & !has_flat_top);
    primitive->order_is_unmeasured =
        (bottom_is_further_by == 0) | (primitive->last_span_first != (bottom_is_further_by > 0));
}

void rasterise_triangle(Ge *ge, const Triangle *triangle)
{
    const Vertex *const a = triangle->corners[0];
    if (!is_within_reach(a) || !is_within_reach(triangle->corners[1]) ||
        !is_within_reach(triangle->corners[2])) {
        return;
    }
    const int64_t area = doubled_area(a, triangle->corners[1], triangle->corners[2]);
    const bool is_clockwise = area > 0;
    if ((area == 0) | (is_clockwise & triangle->cull_if_clockwise) |
        (!is_clockwise & triangle->cull_if_anticlockwise)) {
        return;
    }
    const Vertex *const b = triangle->corners[2 - is_clockwise];
    const Vertex *const c = triangle->corners[1 + is_clockwise];
    const Outline outline = outline_of(a, b, c);
    const PixelRectangle drawable = ge->state.target.drawable;
    Primitive *const primitive = &ge->pixel_unit->primitive;
    const uint32_t rows = find_rows(&outline, drawable, primitive->spans);

    primitive->kind = DRAWN_TRIANGLE;
    primitive->extrapolates = outline.bottom->y - outline.top->y >= VERY_TALL_SUBPIXELS;
    choose_order(&outline, primitive);
    if (primitive->extrapolates) {
        add_extra_pixels(&outline, drawable, rows, primitive);
    } else {
        cut_to_drawable(drawable, rows, primitive);
    }
    if (primitive->span_count == 0) {
        (void)ge_spend(ge, rows);
        return;
    }
    primitive->bounds.top = primitive->spans[0].y;
    primitive->bounds.bottom = primitive->spans[primitive->span_count - 1].y;
    ge_warn_if(ge, primitive->extrapolates, WARNING_VERY_TALL);

    const Vertex *const anchor = anchor_of(&outline);
    const Gradients gradients = triangle_gradients(a, b, c, (uint32_t)((anchor == b) + 2 * (anchor == c)));
    set_up_planes(ge, &gradients, triangle->provoking, primitive);
    if (primitive->extrapolates ||
        (max_i32(max_i32(a->z, b->z), c->z) > NEARLY_DEEPEST && !is_constant(&primitive->depth))) {
        doubt_depth(ge);
    }
    draw_primitive(ge);
}
