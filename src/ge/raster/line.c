/* Lines, by the diamond-exit rule. docs/hardware/raster.md, section 9. */
#include "ge/pixel/unit.h"
#include "ge/raster/planes.h"

#include <stdlib.h>

enum {
    DIAMOND_RADIUS = SUBPIXELS / 2,
};

/* A position along the line's major axis, and across it. */
typedef struct {
    int32_t along;
    int32_t across;
} LinePoint;

typedef struct {
    bool x_major; /* an exact diagonal is not */
    LinePoint start;
    LinePoint end;
    int32_t direction;
    int32_t length; /* along the major axis */
} Line;

static LinePoint line_point(bool x_major, int32_t x, int32_t y)
{
    return x_major ? (LinePoint){x, y} : (LinePoint){y, x};
}

static Line line_between(const Vertex *from, const Vertex *to)
{
    Line line = {.x_major = abs(to->x - from->x) > abs(to->y - from->y)};
    line.start = line_point(line.x_major, from->x, from->y);
    line.end = line_point(line.x_major, to->x, to->y);
    line.direction = line.end.along > line.start.along ? 1 : -1;
    line.length = abs(line.end.along - line.start.along);
    return line;
}

static int32_t centre_of(int32_t pixel)
{
    return SUBPIXELS * pixel + PIXEL_CENTRE;
}

/* Only the half of the border on the lesser side of the minor axis belongs to a diamond. */
static bool is_in_diamond(LinePoint point, LinePoint centre)
{
    const int32_t distance = abs(point.along - centre.along) + abs(point.across - centre.across);
    return distance < DIAMOND_RADIUS || (distance == DIAMOND_RADIUS && point.across < centre.across);
}

static int32_t floor_quotient(int64_t numerator, int64_t denominator)
{
    return (int32_t)(numerator / denominator - (numerator % denominator < 0));
}

/* A line skips no row, and its pixels in one row are neighbours. */
static void add_pixel(Primitive *primitive, int32_t x, int32_t y)
{
    PixelRectangle *const bounds = &primitive->bounds;
    const bool starts_row = y < bounds->top || y > bounds->bottom;
    primitive->firsts[y] = starts_row ? x : min_i32(primitive->firsts[y], x);
    primitive->ends[y] = starts_row ? x + 1 : max_i32(primitive->ends[y], x + 1);
    *bounds = (PixelRectangle){min_i32(bounds->left, x), min_i32(bounds->top, y), max_i32(bounds->right, x),
                               max_i32(bounds->bottom, y)};
}

/* A pixel is lit when the line touches its diamond and does not end in it. */
static void walk_line(const Line *line, PixelRectangle drawable, Primitive *primitive)
{
    const LinePoint least = line_point(line->x_major, drawable.left, drawable.top);
    const LinePoint greatest = line_point(line->x_major, drawable.right, drawable.bottom);
    const int32_t low = max_i32(min_i32(line->start.along, line->end.along) >> SUBPIXEL_BITS, least.along);
    const int32_t high =
        min_i32(max_i32(line->start.along, line->end.along) >> SUBPIXEL_BITS, greatest.along);

    for (int32_t step = 0; step <= high - low; step++) {
        const int32_t major = line->direction > 0 ? low + step : high - step;
        const int32_t walked = line->direction * (centre_of(major) - line->start.along);
        const int32_t minor = floor_quotient((int64_t)line->start.across * line->length +
                                                 (int64_t)walked * (line->end.across - line->start.across),
                                             (int64_t)SUBPIXELS * line->length);
        const LinePoint centre = {centre_of(major), centre_of(minor)};
        const bool touches = (walked >= 0 && walked <= line->length) || is_in_diamond(line->start, centre);
        if (touches && !is_in_diamond(line->end, centre) && minor >= least.across &&
            minor <= greatest.across) {
            add_pixel(primitive, line->x_major ? major : minor, line->x_major ? minor : major);
        }
    }
}

/* Values vary along the major axis only, and always from vertex 0. */
static Gradients line_gradients(const Line *line, const Vertex *from, const Vertex *to)
{
    const SetupReciprocal reciprocal = setup_reciprocal((uint64_t)line->length);
    return (Gradients){
        .vertices = {from, to, from},
        .x_weights = {line->x_major ? reciprocal.significand : 0},
        .y_weights = {line->x_major ? 0 : reciprocal.significand},
        .shift = slope_shift(reciprocal),
        .direction = line->direction,
    };
}

Plane distance_from_line(const Vertex *from, const Vertex *to)
{
    const Line line = line_between(from, to);
    const Gradients gradients = line_gradients(&line, from, to);
    const uint64_t per_subpixel = (uint64_t)SUBPIXELS << PLANE_FRACTION_BITS;
    Plane distance = plane_through(&gradients, 0, -SUBPIXELS * (line.end.across - line.start.across), 0);
    distance.at_origin += per_subpixel * (uint64_t)(PIXEL_CENTRE - line.start.across);
    *(line.x_major ? &distance.per_row : &distance.per_column) = per_subpixel * SUBPIXELS;
    return distance;
}

/* Antialiasing lights the same pixels, and replaces their alpha by a measure of how close the line passes. */
static void antialias(const Gradients *gradients, ColourPlanes *primary)
{
    if (!primary->varies) {
        make_colour_planes(gradients, (const uint32_t[]){primary->flat, primary->flat, primary->flat},
                           primary);
    }
    primary->alpha_is_distance = true;
    primary->channels[COLOUR_CHANNELS - 1] =
        distance_from_line(gradients->vertices[0], gradients->vertices[1]);
}

static void doubt_line(Ge *ge, const Vertex *from, const Vertex *to)
{
    const DrawMode *const mode = &ge->state.mode;
    const bool doubles_secondary = ge->state.pixel.doubles_colour && (from->secondary | to->secondary) != 0;
    doubt_detail(ge, true);
    ge_warn_if(ge,
               (mode->fogged && from->fog != to->fog) ||
                   (mode->textured && (mode->through || doubles_secondary)) ||
                   (mode->antialiased && (mode->textured || mode->clear)),
               WARNING_LINE_ATTRIBUTE);
}

void rasterise_line(Ge *ge, const Vertex *from, const Vertex *to, const Vertex *provoking)
{
    if (!is_within_reach(from) || !is_within_reach(to) || (from->x == to->x && from->y == to->y)) {
        return;
    }
    const Line line = line_between(from, to);
    Primitive *const primitive = &ge->pixel_unit->primitive;
    primitive->kind = DRAWN_LINE;
    primitive->bounds = (PixelRectangle){MAX_SCREEN_SIDE, MAX_SCREEN_SIDE, -1, -1};
    primitive->goes_upward = to->y < from->y;
    primitive->right_to_left = to->x < from->x;
    primitive->order_is_unmeasured = true;
    primitive->extrapolates = true;
    walk_line(&line, ge->state.target.drawable, primitive);
    if (!ge_spend(ge, MAX_SCREEN_SIDE) || is_empty(primitive->bounds)) {
        return;
    }
    doubt_line(ge, from, to);
    const Gradients gradients = line_gradients(&line, from, to);
    set_up_planes(ge, &gradients, provoking, primitive);
    if (ge->state.mode.antialiased) {
        antialias(&gradients, &primitive->primary);
    }
    draw_primitive(ge);
}
