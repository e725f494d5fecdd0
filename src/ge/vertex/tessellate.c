/* The vertices of one block of a patch's grid. docs/hardware/curves.md, section 5. */
#include "ge/arith/geometry.h"
#include "ge/vertex/patch.h"

enum {
    BEZIER_POINTS_PER_SEGMENT = 3,
    CURVE_VECTORS = MAX_BLOCK_CURVES / LANES,
    VERTEX_VECTORS = BLOCK_VERTICES / LANES,

    /* After the components, `curves` holds the two ends of each position's last interpolation. */
    CURVES_LOW = COMPONENTS,
    CURVES_HIGH = COMPONENTS + AXES,
};

/* A curve for each lane of some vectors. Arrays hold all the vectors of one kind, then all of the next. */
typedef struct {
    size_t vectors;
    int32_t point_spacing;
    uint32_t table_entries;
    VecI32 first_points[CURVE_VECTORS]; /* indices into a table of values */
    VecI32 weights[CURVE_WEIGHTS * CURVE_VECTORS];

    /* Floats, or colour channels. Following the curves leaves the two ends of the last interpolation here.
     * Their difference is the tangent. */
    VecI32 values[CURVE_POINTS * CURVE_VECTORS];
} Curves;

static void fetch_points(Curves *curves, const uint32_t *table)
{
    const size_t vectors = curves->vectors;
    const uint32_t entries = curves->table_entries;
    if (curves->point_spacing == 1 && entries > MAX_WORDS_IN_REGISTERS) {
        for (size_t i = 0; i < vectors; i++) {
            const VecI32 offsets = curves->first_points[i] * (int32_t)sizeof *table;
#pragma GCC unroll 2
            for (size_t point = 0; point < CURVE_POINTS; point += 2) {
                const WordPairs pair = gather_word_pairs((const uint8_t *)(table + point), &offsets);
                curves->values[point * vectors + i] = pair.first;
                curves->values[(point + 1) * vectors + i] = pair.second;
            }
        }
        return;
    }
    for (size_t point = 0; point < CURVE_POINTS; point++) {
        const int32_t further = (int32_t)point * curves->point_spacing;
        for (size_t i = 0; i < vectors; i++) {
            curves->values[point * vectors + i] =
                lookup_words(table, entries, curves->first_points[i] + further);
        }
    }
}

/* Three rounds of interpolation between neighbours take four points to one. */
static void follow_curves(Curves *curves, const uint32_t *table, bool is_colour, uint32_t *results)
{
    const size_t vectors = curves->vectors;
    VecI32 *const values = curves->values;
    const VecI32 *weights = curves->weights;
    fetch_points(curves, table);
    for (size_t count = (CURVE_POINTS - 1) * vectors; count > 0; weights += count, count -= vectors) {
        uint32_t *const to = count == vectors ? results : (uint32_t *)values;
        for (size_t i = 0; is_colour && i < count; i++) {
            store_vector(to + i * LANES, lerp_integers(values[i], values[vectors + i], weights[i]));
        }
        for (size_t i = 0; !is_colour && i < count; i++) {
            store_vector(to + i * LANES,
                         (VecI32)lerp_floats((VecF32)values[i], (VecF32)values[vectors + i], weights[i]));
        }
    }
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

INLINE Cells cells_in(size_t vector, uint32_t rows, uint32_t columns)
{
    const VecI32 cell =
        min_lanes(lane_numbers() + (int32_t)vector * LANES, splat_i32((int32_t)(rows * columns) - 1));
    const VecI32 row = truncate_to_int((to_float(cell) + 0.5F) / (float)columns);
    return (Cells){row, cell - multiply_add_pairs(row, splat_i32((int32_t)columns))};
}

/* A Bezier curve's weights are all its parameter. */
INLINE void look_up_weights(const LineTable *lines, VecI32 line, size_t vector, Curves *curves)
{
    VecI32 weight = lookup_words(lines->weights[0], lines->count, line);
    for (size_t i = 0; i < CURVE_WEIGHTS; i++) {
        if (i > 0 && lines->axis.is_spline) {
            weight = lookup_words(lines->weights[i], lines->count, line);
        }
        curves->weights[i * curves->vectors + vector] = weight;
    }
}

/* The control columns that a block's u lines lean on. */
static uint32_t columns_under(const LineTable *u)
{
    return u->segments[u->count - 1] - u->segments[0] + CURVE_POINTS;
}

/* What follow_columns leaves for a component: a value for each control column on each v line. */
static uint32_t *column_values(PatchScratch *scratch, const Block *block, uint32_t component)
{
    return scratch->curves + (size_t)component * round_up(block->v.count * columns_under(&block->u), LANES);
}

/* v comes first: each control column is followed to each v line. The other order gives other bits. */
static void follow_columns(PatchScratch *scratch, const PatchShape *shape, const Block *block,
                           uint32_t first_point, Curves *curves)
{
    const LineTable *const v = &block->v;
    const uint32_t columns = columns_under(&block->u);
    curves->vectors = vectors_for(v->count * columns);
    curves->point_spacing = (int32_t)shape->columns;
    curves->table_entries = shape->count;
    for (size_t i = 0; i < curves->vectors; i++) {
        const Cells cells = cells_in(i, v->count, columns);
        const VecI32 control_row = lookup_words(v->segments, v->count, cells.row);
        curves->first_points[i] = multiply_add_pairs(control_row, splat_i32(curves->point_spacing)) +
                                  cells.column + (int32_t)first_point;
        look_up_weights(v, cells.row, i, curves);
    }
    for (uint32_t component = 0; component < COMPONENTS; component++) {
        if (has_component(shape, component)) {
            follow_curves(curves, scratch->control_points + component * control_spacing(shape),
                          component >= COMPONENT_RED, column_values(scratch, block, component));
        }
        if (component < AXES && shape->makes_normals) {
            const size_t bytes = curves->vectors * VECTOR_BYTES;
            memcpy(column_values(scratch, block, CURVES_LOW + component), curves->values, bytes);
            memcpy(column_values(scratch, block, CURVES_HIGH + component), curves->values + curves->vectors,
                   bytes);
        }
    }
}

/* Each vertex is on the curve through four of those values. */
static void aim_along_rows(const Block *block, Curves *curves)
{
    const LineTable *const u = &block->u;
    const uint32_t columns = columns_under(u);
    curves->vectors = vectors_for(block->v.count * u->count);
    curves->point_spacing = 1;
    curves->table_entries = block->v.count * columns;
    for (size_t i = 0; i < curves->vectors; i++) {
        const Cells cells = cells_in(i, block->v.count, u->count);
        const VecI32 first_column =
            lookup_words(u->segments, u->count, cells.column) - (int32_t)u->segments[0];
        curves->first_points[i] = multiply_add_pairs(cells.row, splat_i32((int32_t)columns)) + first_column;
        look_up_weights(u, cells.column, i, curves);
    }
}

static uint32_t *new_vertices(PatchScratch *scratch, uint32_t plane)
{
    return scratch->generated[plane] + scratch->generated_count;
}

typedef struct {
    VecF32 axis[AXES][VERTEX_VECTORS];
} Tangents;

/* They keep the adder's 17th bit. */
static void find_tangents(const VecI32 *low, const VecI32 *high, size_t vectors, VecF32 *tangents)
{
    for (size_t i = 0; i < vectors; i++) {
        tangents[i] = ge_add((VecF32)high[i], negated((VecF32)low[i]));
    }
}

/* Not normalised, and zero where a tangent vanishes. */
static void generate_normals(PatchScratch *scratch, const PatchShape *shape, const Block *block,
                             Curves *curves, const Tangents *along_u)
{
    Tangents along_v;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        VecI32 low[VERTEX_VECTORS];
        VecI32 high[VERTEX_VECTORS];
        follow_curves(curves, column_values(scratch, block, CURVES_LOW + axis), false, (uint32_t *)low);
        follow_curves(curves, column_values(scratch, block, CURVES_HIGH + axis), false, (uint32_t *)high);
        find_tangents(low, high, curves->vectors, along_v.axis[axis]);
    }
    for (uint32_t axis = 0; axis < AXES; axis++) {
        const uint32_t next = (axis + 1) % AXES;
        const uint32_t last = (axis + 2) % AXES;
        for (size_t i = 0; i < curves->vectors; i++) {
            const Factor left[] = {wide_factor(along_u->axis[next][i]),
                                   wide_factor(negated(along_u->axis[last][i]))};
            const Factor right[] = {wide_factor(along_v.axis[last][i]), wide_factor(along_v.axis[next][i])};
            const VecF32 normal = row_sum(left, right, 2);
            store_vector(new_vertices(scratch, PLANE_NORMAL + axis) + i * LANES,
                         (VecI32)(shape->negates_normals ? negated(normal) : normal));
        }
    }
}

static void generate_positions(PatchScratch *scratch, const PatchShape *shape, const Block *block,
                               Curves *curves)
{
    Tangents along_u;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        follow_curves(curves, column_values(scratch, block, axis), false,
                      new_vertices(scratch, PLANE_POSITION + axis));
        if (shape->makes_normals) {
            find_tangents(curves->values, curves->values + curves->vectors, curves->vectors,
                          along_u.axis[axis]);
        }
    }
    if (shape->makes_normals) {
        generate_normals(scratch, shape, block, curves, &along_u);
        return;
    }
    for (uint32_t axis = 0; axis < AXES; axis++) {
        for (size_t i = 0; i < curves->vectors; i++) {
            store_vector(new_vertices(scratch, PLANE_NORMAL + axis) + i * LANES,
                         splat_i32(axis == AXIS_Z ? FLOAT_ONE : 0));
        }
    }
}

/* Without coordinates of its own, a patch counts up by one for each segment. */
static VecI32 counted_coordinate(const LineTable *lines, VecI32 line, uint32_t first_segment)
{
    const VecI32 segment = lookup_words(lines->segments, lines->count, line) + (int32_t)first_segment;
    const VecI32 parameter = lookup_words(lines->parameters, lines->count, line);
    return (VecI32)(to_float(segment * WHOLE_WEIGHT + parameter) * (1.0F / (float)WHOLE_WEIGHT));
}

static void generate_uvs(PatchScratch *scratch, const PatchShape *shape, const Block *block, Curves *curves,
                         const uint32_t first_segment[2])
{
    uint32_t *const u = new_vertices(scratch, PLANE_UV);
    uint32_t *const v = new_vertices(scratch, PLANE_UV + 1);
    if (shape->has_uv) {
        follow_curves(curves, column_values(scratch, block, COMPONENT_U), false, u);
        follow_curves(curves, column_values(scratch, block, COMPONENT_U + 1), false, v);
        return;
    }
    for (size_t i = 0; i < curves->vectors; i++) {
        const Cells cells = cells_in(i, block->v.count, block->u.count);
        store_vector(u + i * LANES, counted_coordinate(&block->u, cells.column, first_segment[0]));
        store_vector(v + i * LANES, counted_coordinate(&block->v, cells.row, first_segment[1]));
    }
}

static void generate_colours(PatchScratch *scratch, const Block *block, Curves *curves)
{
    VecU32 channels[COMPONENTS - COMPONENT_RED][VERTEX_VECTORS];
    for (uint32_t channel = 0; channel < COUNT_OF(channels); channel++) {
        follow_curves(curves, column_values(scratch, block, COMPONENT_RED + channel), true,
                      (uint32_t *)channels[channel]);
    }
    for (size_t i = 0; i < curves->vectors; i++) {
        VecU32 colour = {};
#pragma GCC unroll 4
        for (uint32_t channel = 0; channel < COUNT_OF(channels); channel++) {
            colour |= channels[channel][i] >> CHANNEL_FRACTION_BITS << 8 * channel;
        }
        store_vector(new_vertices(scratch, PLANE_COLOUR) + i * LANES, (VecI32)colour);
    }
}

void tessellate_block(PatchScratch *scratch, const PatchShape *shape, const Block *block,
                      const uint32_t first_segment[2])
{
    const uint32_t patch_corner =
        BEZIER_POINTS_PER_SEGMENT * (first_segment[1] * shape->columns + first_segment[0]);
    Curves curves;
    follow_columns(scratch, shape, block, patch_corner + block->u.segments[0], &curves);
    aim_along_rows(block, &curves);
    generate_positions(scratch, shape, block, &curves);
    generate_uvs(scratch, shape, block, &curves, first_segment);
    if (shape->has_colour) {
        generate_colours(scratch, block, &curves);
    }
    scratch->generated_count += block->v.count * block->u.count;
}
