/* Sprites, and points, which are drawn like one of a single pixel. docs/hardware/raster.md, sections 8 and 9.
 */
#include "ge/pixel/unit.h"
#include "ge/raster/planes.h"

/* False if none of the area is drawable. */
static bool cover(Ge *ge, PrimitiveKind kind, PixelRectangle area)
{
    const PixelRectangle drawable = ge->state.target.drawable;
    Primitive *const primitive = &ge->pixel_unit->primitive;
    area = (PixelRectangle){max_i32(area.left, drawable.left), max_i32(area.top, drawable.top),
                            min_i32(area.right, drawable.right), min_i32(area.bottom, drawable.bottom)};
    if (is_empty(area)) {
        return false;
    }
    primitive->kind = kind;
    primitive->bounds = area;
    primitive->goes_upward = false;
    primitive->right_to_left = false;
    primitive->order_is_unmeasured = false;
    primitive->extrapolates = false;
    for (int32_t y = area.top; y <= area.bottom; y += LANES) {
        store_vector(primitive->firsts + y, splat_i32(area.left));
        store_vector(primitive->ends + y, splat_i32(area.right + 1));
    }
    return true;
}

/* A corner of the triangle that gives a sprite its planes. Q always runs along x. So does S, unless just
 * one axis runs backwards: then S and T trade axes, and the picture turns a quarter. */
static Vertex plane_corner(const Vertex *second, const Vertex *x_from, const Vertex *y_from, bool is_rotated)
{
    Vertex corner = *second;
    corner.x = x_from->x;
    corner.y = y_from->y;
    corner.divided[COORDINATE_S] = (is_rotated ? y_from : x_from)->divided[COORDINATE_S];
    corner.divided[COORDINATE_T] = (is_rotated ? x_from : y_from)->divided[COORDINATE_T];
    corner.divided[COORDINATE_Q] = x_from->divided[COORDINATE_Q];
    return corner;
}

/* Depth, colours and fog are the second corner's. The slopes use the reciprocal of the whole area, so
 * the height affects the horizontal one. */
void rasterise_sprite(Ge *ge, const Vertex *first, const Vertex *second)
{
    if (!is_within_reach(first) || !is_within_reach(second)) {
        return;
    }
    const Vertex *const left = first->x <= second->x ? first : second;
    const Vertex *const right = left == first ? second : first;
    const Vertex *const upper = first->y <= second->y ? first : second;
    const Vertex *const lower = upper == first ? second : first;
    const bool starts_bottom_left = left == first && upper == second;

    /* Unlike a triangle, a sprite takes a column whose centre its left edge misses by one subpixel. */
    const PixelRectangle area = {FIRST_CENTRE_FROM(left->x - 1),
                                 FIRST_CENTRE_FROM(upper->y - starts_bottom_left),
                                 FIRST_CENTRE_FROM(right->x) - 1, FIRST_CENTRE_FROM(lower->y) - 1};
    if (!cover(ge, DRAWN_SPRITE, area)) {
        return;
    }
    ge_warn_if(ge, left->x == right->x, WARNING_ZERO_WIDTH_SPRITE);
    ge_warn_if(ge, lower->y - upper->y >= VERY_TALL_SUBPIXELS, WARNING_VERY_TALL);
    doubt_detail(ge, first->clip[3] != second->clip[3]);

    const bool is_rotated = left != upper;
    const Vertex anchor = plane_corner(second, left, starts_bottom_left ? lower : upper, is_rotated);
    const Vertex top_right = plane_corner(second, right, upper, is_rotated);
    const Vertex bottom = plane_corner(second, starts_bottom_left ? right : left, lower, is_rotated);
    const Gradients gradients = triangle_gradients(&anchor, &top_right, &bottom, 0);
    set_up_planes(ge, &gradients, second, &ge->pixel_unit->primitive);
    draw_primitive(ge);
}

void rasterise_point(Ge *ge, const Vertex *vertex)
{
    const int32_t x = vertex->x >> SUBPIXEL_BITS;
    const int32_t y = vertex->y >> SUBPIXEL_BITS;
    if (cover(ge, DRAWN_POINT, (PixelRectangle){x, y, x, y})) {
        doubt_detail(ge, true);
        const Gradients gradients = triangle_gradients(vertex, vertex, vertex, 0);
        set_up_planes(ge, &gradients, vertex, &ge->pixel_unit->primitive);
        draw_primitive(ge);
    }
}
