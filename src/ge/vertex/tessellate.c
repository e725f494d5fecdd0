/* The vertices of one block of a patch's grid. docs/hardware/curves.md, section 5. */
#include "ge/arith/geometry.h"
#include "ge/vertex/patch.h"

enum {
    BEZIER_POINTS_PER_SEGMENT = 3,

    /* After the components, `curves` holds the two ends of each position's last interpolation. */
    CURVES_LOW = COMPONENTS,
    CURVES_HIGH = COMPONENTS + AXES,
};

typedef struct {
    VecI32 weights[CURVE_WEIGHTS];
    VecI32 first_point; /* indices into a table of values */
    int32_t point_spacing;
    uint32_t table_entries;
} Curves;

/* The values are floats, or colour channels. The difference of `high` and `low` is the tangent. */
typedef struct {
    VecI32 point;
    VecI32 low;
    VecI32 high;
} OnCurve;

INLINE VecI32 lerp(VecI32 a, VecI32 b, VecI32 weight, bool is_colour)
{
    return is_colour ? lerp_integers(a, b, weight) : (VecI32)lerp_floats((VecF32)a, (VecF32)b, weight);
}

/* Three rounds of interpolation between neighbours take four points to one. */
static OnCurve follow_curves(const Curves *curves, const uint32_t *table, bool is_colour)
{
    VecI32 points[CURVE_POINTS];
    for (int32_t i = 0; i < CURVE_POINTS; i++) {
        points[i] =
            lookup_words(table, curves->table_entries, curves->first_point + i * curves->point_spacing);
    }
    const VecI32 *const weights = curves->weights;
    const VecI32 first = lerp(points[0], points[1], weights[0], is_colour);
    const VecI32 middle = lerp(points[1], points[2], weights[1], is_colour);
    const VecI32 last = lerp(points[2], points[3], weights[2], is_colour);
    const VecI32 low = lerp(first, middle, weights[3], is_colour);
    const VecI32 high = lerp(middle, last, weights[4], is_colour);
    return (OnCurve){lerp(low, high, weights[5], is_colour), low, high};
}

static bool has_component(const PatchShape *shape, uint32_t component)
{
    return component < COMPONENT_U || (component < COMPONENT_RED ? shape->has_uv : shape->has_colour);
}

/* Lanes take the cells of a table row by row. Those past its end repeat the last. */
typedef struct {
    VecI32 row;
    VecI32 column;
} Cells;

INLINE Cells cells_from(uint32_t first, uint32_t rows, uint32_t columns)
{
    const VecI32 cell = min_lanes(lane_numbers() + (int32_t)first, splat_i32((int32_t)(rows * columns) - 1));
    const VecI32 row = truncate_to_int((to_float(cell) + 0.5F) / (float)columns);
    return (Cells){row, cell - multiply_add_pairs(row, splat_i32((int32_t)columns))};
}

INLINE void look_up_weights(const LineTable *lines, VecI32 line, Curves *curves)
{
    for (uint32_t i = 0; i < CURVE_WEIGHTS; i++) {
        curves->weights[i] = lookup_words(lines->weights[i], lines->count, line);
    }
}

/* The control columns that a block's u lines lean on. */
static uint32_t columns_under(const LineTable *u)
{
    return u->segments[u->count - 1] - u->segments[0] + CURVE_POINTS;
}

static size_t curve_spacing(const Block *block)
{
    return round_up(block->v.count * columns_under(&block->u), LANES);
}

/* v comes first: each control column is followed to each v line. The other order gives other bits. */
static void follow_columns(PatchScratch *scratch, const PatchShape *shape, const Block *block,
                           uint32_t first_point)
{
    const uint32_t columns = columns_under(&block->u);
    const size_t spacing = curve_spacing(block);
    for (uint32_t first = 0; first < block->v.count * columns; first += LANES) {
        const Cells cells = cells_from(first, block->v.count, columns);
        const VecI32 control_row = lookup_words(block->v.segments, block->v.count, cells.row);
        Curves curves = {.point_spacing = (int32_t)shape->columns, .table_entries = shape->count};
        curves.first_point = multiply_add_pairs(control_row, splat_i32(curves.point_spacing)) + cells.column +
                             (int32_t)first_point;
        look_up_weights(&block->v, cells.row, &curves);

        for (uint32_t component = 0; component < COMPONENTS; component++) {
            if (!has_component(shape, component)) {
                continue;
            }
            const OnCurve on =
                follow_curves(&curves, scratch->control_points + component * control_spacing(shape),
                              component >= COMPONENT_RED);
            store_vector(scratch->curves + component * spacing + first, on.point);
            if (component < AXES) {
                store_vector(scratch->curves + (CURVES_LOW + component) * spacing + first, on.low);
                store_vector(scratch->curves + (CURVES_HIGH + component) * spacing + first, on.high);
            }
        }
    }
}

/* It keeps the adder's 17th bit. */
INLINE Factor tangent(VecI32 low, VecI32 high)
{
    return wide_factor(ge_add((VecF32)high, negated((VecF32)low)));
}

/* Not normalised, and zero where a tangent vanishes. */
static VecF32 cross_component(const Factor *a, const Factor *b, uint32_t axis)
{
    const uint32_t next = (axis + 1) % AXES;
    const uint32_t last = (axis + 2) % AXES;
    const Factor left[] = {a[next], {negated(a[last].value), a[last].exponent}};
    const Factor right[] = {b[last], b[next]};
    return row_sum(left, right, 2);
}

static void generate_positions(const PatchScratch *scratch, const PatchShape *shape, const Block *block,
                               const Curves *curves, VecI32 planes[PLANES])
{
    const size_t spacing = curve_spacing(block);
    Factor along_u[AXES];
    Factor along_v[AXES];
    for (uint32_t axis = 0; axis < AXES; axis++) {
        const OnCurve on = follow_curves(curves, scratch->curves + axis * spacing, false);
        planes[PLANE_POSITION + axis] = on.point;
        planes[PLANE_NORMAL + axis] = splat_i32(axis == AXIS_Z ? FLOAT_ONE : 0);
        if (shape->makes_normals) {
            along_u[axis] = tangent(on.low, on.high);
            along_v[axis] =
                tangent(follow_curves(curves, scratch->curves + (CURVES_LOW + axis) * spacing, false).point,
                        follow_curves(curves, scratch->curves + (CURVES_HIGH + axis) * spacing, false).point);
        }
    }
    for (uint32_t axis = 0; shape->makes_normals && axis < AXES; axis++) {
        const VecF32 normal = cross_component(along_u, along_v, axis);
        planes[PLANE_NORMAL + axis] = (VecI32)(shape->negates_normals ? negated(normal) : normal);
    }
}

/* Without coordinates of its own, a patch counts up by one for each segment. */
static VecI32 counted_coordinate(const LineTable *lines, VecI32 line, uint32_t first_segment)
{
    const VecI32 segment = lookup_words(lines->segments, lines->count, line) + (int32_t)first_segment;
    const VecI32 parameter = lookup_words(lines->parameters, lines->count, line);
    return (VecI32)(to_float(segment * WHOLE_WEIGHT + parameter) * (1.0F / WHOLE_WEIGHT));
}

static void generate_attributes(const PatchScratch *scratch, const PatchShape *shape, const Block *block,
                                const Curves *curves, Cells cells, const uint32_t first_segment[2],
                                VecI32 planes[PLANES])
{
    const size_t spacing = curve_spacing(block);
    if (shape->has_uv) {
        planes[PLANE_UV] = follow_curves(curves, scratch->curves + COMPONENT_U * spacing, false).point;
        planes[PLANE_UV + 1] =
            follow_curves(curves, scratch->curves + (COMPONENT_U + 1) * spacing, false).point;
    } else {
        planes[PLANE_UV] = counted_coordinate(&block->u, cells.column, first_segment[0]);
        planes[PLANE_UV + 1] = counted_coordinate(&block->v, cells.row, first_segment[1]);
    }
    VecU32 colour = {0};
    for (uint32_t component = COMPONENT_RED; shape->has_colour && component < COMPONENTS; component++) {
        const VecI32 channel = follow_curves(curves, scratch->curves + component * spacing, true).point >> 7;
        colour |= (VecU32)channel << 8 * (component - COMPONENT_RED);
    }
    planes[PLANE_COLOUR] = (VecI32)colour;
}

void tessellate_block(PatchScratch *scratch, const PatchShape *shape, const Block *block,
                      const uint32_t first_segment[2])
{
    const LineTable *const u = &block->u;
    const uint32_t patch_corner =
        BEZIER_POINTS_PER_SEGMENT * (first_segment[1] * shape->columns + first_segment[0]);
    follow_columns(scratch, shape, block, patch_corner + u->segments[0]);

    const uint32_t columns = columns_under(u);
    const uint32_t vertices = block->v.count * u->count;
    for (uint32_t first = 0; first < vertices; first += LANES) {
        const Cells cells = cells_from(first, block->v.count, u->count);
        const VecI32 first_column =
            lookup_words(u->segments, u->count, cells.column) - (int32_t)u->segments[0];
        Curves curves = {.point_spacing = 1, .table_entries = block->v.count * columns};
        curves.first_point = multiply_add_pairs(cells.row, splat_i32((int32_t)columns)) + first_column;
        look_up_weights(u, cells.column, &curves);

        VecI32 planes[PLANES];
        generate_positions(scratch, shape, block, &curves, planes);
        generate_attributes(scratch, shape, block, &curves, cells, first_segment, planes);
        for (uint32_t plane = 0; plane < PLANES; plane++) {
            store_vector(scratch->generated[plane] + scratch->generated_count + first, planes[plane]);
        }
    }
    scratch->generated_count += vertices;
}
