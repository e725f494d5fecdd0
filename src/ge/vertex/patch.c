/* A patch command: its control points, the blocks of its grid, and the primitives that their cells give.
 * docs/hardware/curves.md, sections 1, 2, 6 and 7. */
#include "ge/vertex/hull.h"
#include "ge/vertex/unit.h"

enum {
    MAX_PATCH_VERTICES = 16000000,
    WORK_OF_A_VERTEX = 8,
};

static CurveAxis decode_axis(const Ge *ge, uint32_t word, Field points, Field steps, Field open_ends)
{
    const bool is_spline = word_command(word) == GE_SPLINE;
    return (CurveAxis){
        .is_spline = is_spline,
        .segments = is_spline ? field_of(word, points) - 3 : (field_of(word, points) - 1) / 3,
        .steps = max_u32(read_field(ge->registers, steps), 1),
        .open_ends = is_spline ? field_of(word, open_ends) : 0,
    };
}

/* A spline is one grid. A Bezier surface is a grid for each patch, with the shared edges in both. */
static uint64_t lines_along(const CurveAxis *axis)
{
    return axis->is_spline ? axis->segments * axis->steps + 1 : axis->segments * (axis->steps + 1);
}

INLINE VecI32 without_denormals(VecF32 x)
{
    return (VecI32)x & ((exponent_bits(x) != 0) | (magnitude_bits(x) == 0));
}

/* Morphing and skinning apply here, and not again to the generated vertices. */
static void store_control_points(Ge *ge, const VertexSource *source, const PatchShape *shape,
                                 const VecI32 *offsets, uint32_t first)
{
    uint32_t *const tables = ge->vertex_unit->patch.control_points + first;
    const size_t spacing = control_spacing(shape);
    Vector3 position;
    fetch_positions(ge, source, offsets, &position);
    for (uint32_t axis = 0; axis < AXES; axis++) {
        store_vector(tables + (COMPONENT_X + axis) * spacing, without_denormals(position.axis[axis]));
    }
    if (shape->has_uv) {
        VecF32 uv[2];
        fetch_uvs(ge, source, offsets, uv);
        store_vector(tables + COMPONENT_U * spacing, without_denormals(uv[0]));
        store_vector(tables + (COMPONENT_U + 1) * spacing, without_denormals(uv[1]));
    }
    if (shape->has_colour) {
        const VecI32 colour = fetch_colours(ge, source, offsets);
        for (uint32_t channel = 0; channel < COMPONENTS - COMPONENT_RED; channel++) {
            store_vector(tables + (COMPONENT_RED + channel) * spacing,
                         (((colour >> 8 * channel & 0xFF) + 1) << CHANNEL_FRACTION_BITS) - 1);
        }
    }
}

static void read_control_points(Ge *ge, const PatchShape *shape)
{
    const VertexSource source = current_vertex_source(ge);
    if (source.is_staged || memory_area(ge->index_address) == AREA_VRAM) {
        ge_draw_queue(ge);
    }
    for (uint32_t done = 0; done < shape->count && ge_spend(ge, MAX_LOCATED_VERTICES);
         done += MAX_LOCATED_VERTICES) {
        const uint32_t part = min_u32(shape->count - done, MAX_LOCATED_VERTICES);
        VecI32 offsets[MAX_LOCATED_VERTICES / LANES + 1];
        locate_vertices(ge, &source, done, part, (int32_t *)offsets);
        for (uint32_t i = 0; i < part; i += LANES) {
            store_control_points(ge, &source, shape, &offsets[i / LANES], done + i);
        }
    }
}

/* Generated vertices are read like any others: as floats and an 8888 colour, with no weights. */
static VertexSource generated_source(PatchScratch *scratch, const VertexFormat *own_format)
{
    const uint32_t plane_bytes = sizeof scratch->generated[0];
    scratch->format = (VertexFormat){
        .uv = {SIZE_32_BIT, PLANE_UV * plane_bytes},
        .colour = {own_format->colour.size, PLANE_COLOUR * plane_bytes},
        .normal = {SIZE_32_BIT, PLANE_NORMAL * plane_bytes},
        .position = {SIZE_32_BIT, PLANE_POSITION * plane_bytes},
        .colour_format = PIXEL_8888,
        .frame_count = 1,
        .through = own_format->through,
    };
    return (VertexSource){.base = (const uint8_t *)scratch->generated,
                          .format = &scratch->format,
                          .float_spacing = plane_bytes};
}

static void fill_line_table(LineTable *table, const CurveAxis *axis, uint32_t first, uint32_t count)
{
    const CurveAxis *const known = &table->axis;
    if (table->first == first && table->count == count && known->is_spline == axis->is_spline &&
        known->segments == axis->segments && known->steps == axis->steps &&
        known->open_ends == axis->open_ends) {
        return;
    }
    table->axis = *axis;
    table->first = first;
    table->count = count;
    for (uint32_t i = 0; i < count; i++) {
        const GridLine line = grid_line(axis, first + i);
        table->segments[i] = (uint32_t)line.segment;
        table->parameters[i] = (uint32_t)line.parameter;
        for (uint32_t weight = 0; weight < CURVE_WEIGHTS; weight++) {
            table->weights[weight][i] = (uint32_t)line.weights[weight];
        }
    }
}

/* How a row of cells is emitted. A cell's corners are A (u, v), B (u + 1, v), C (u, v + 1) and D. */
typedef struct {
    PrimitiveType type;
    uint32_t period;          /* vertices from one cell to the next */
    uint32_t extra;           /* vertices after the last cell's */
    uint32_t next_column[16]; /* for each vertex of a cell: whether it is B or D */
    uint32_t next_row[16];    /* whether it is C or D */
} CellPattern;

/* (A, C, B), (B, C, D) in every cell is just the strip A C B D ... */
static const CellPattern cell_patterns[] = {
    [PATCH_TRIANGLES] = {PRIMITIVE_TRIANGLE_STRIP, 2, 2, {0, 0}, {0, 1}},
    [PATCH_LINES] = {PRIMITIVE_LINES, 6, 0, {0, 0, 0, 1, 1, 1}, {0, 1, 1, 0, 0, 1}},
    [PATCH_POINTS] = {PRIMITIVE_POINTS, 6, 0, {0, 0, 1, 1, 0, 1}, {0, 1, 0, 0, 1, 1}},
};

static void emit_row(Ge *ge, const CellPattern *pattern, const VertexSource *source, uint32_t first_vertex,
                     uint32_t columns)
{
    const uint32_t total = (columns - 1) * pattern->period + pattern->extra;
    begin_primitive(ge, pattern->type, source);
    for (uint32_t done = 0; done < total;) {
        uint32_t part = total - done;
        int32_t *const offsets = reserve_slots(ge, &part);
        for (uint32_t i = 0; i < part; i += LANES) {
            const VecI32 number = lane_numbers() + (int32_t)(done + i);
            const VecI32 cell = truncate_to_int((to_float(number) + 0.5F) / (float)pattern->period);
            const VecI32 corner = number - multiply_add_pairs(cell, splat_i32((int32_t)pattern->period));
            const VecI32 vertex = (int32_t)first_vertex + cell +
                                  lookup_words(pattern->next_column, 16, corner) +
                                  (-lookup_words(pattern->next_row, 16, corner) & (int32_t)columns);
            store_vector(offsets + i, vertex * (int32_t)sizeof(uint32_t));
        }
        commit_slots(ge, part);
        done += part;
    }
}

typedef struct {
    PatchShape shape;
    CurveAxis u; /* of one grid */
    CurveAxis v;
    const CellPattern *pattern;
    VertexSource source;
} Patch;

/* Returns the number of the first among the generated vertices. */
static uint32_t generate(Ge *ge, const Patch *patch, const Block *block, const uint32_t first_segment[2])
{
    PatchScratch *const scratch = &ge->vertex_unit->patch;
    if (scratch->generated_count + block->u.count * block->v.count + LANES > GENERATED_VERTICES) {
        ge_draw_queue(ge);
    }
    if (ge->queued_vertices == 0) {
        scratch->generated_count = 0;
    }
    const uint32_t first_vertex = scratch->generated_count;
    tessellate_block(scratch, &patch->shape, block, first_segment);
    return first_vertex;
}

static void draw_block(Ge *ge, const Patch *patch, const Block *block, const uint32_t first_segment[2])
{
    const uint32_t first_vertex = generate(ge, patch, block, first_segment);
    for (uint32_t row = 0; row + 1 < block->v.count; row++) {
        emit_row(ge, patch->pattern, &patch->source, first_vertex + row * block->u.count, block->u.count);
    }
}

/* Of a patch that draws nothing, later draws still inherit from the last vertex. */
static void pass_last_vertex(Ge *ge, const Patch *patch, const uint32_t last_segment[2])
{
    Block *const block = &ge->vertex_unit->patch.last_vertex;
    fill_line_table(&block->u, &patch->u, patch->u.segments * patch->u.steps, 1);
    fill_line_table(&block->v, &patch->v, patch->v.segments * patch->v.steps, 1);
    const uint32_t vertex = generate(ge, patch, block, last_segment);
    uint32_t count = 1;
    *reserve_slots(ge, &count) = (int32_t)(vertex * sizeof(uint32_t));
    commit_slots(ge, count);
}

/* Neighbouring blocks share a line. A block is whole rows, or part of one, so the cells keep their order. */
static void draw_grid(Ge *ge, const Patch *patch, const uint32_t first_segment[2])
{
    Block *const block = &ge->vertex_unit->patch.block;
    const uint32_t columns = patch->u.segments * patch->u.steps + 1;
    const uint32_t rows = patch->v.segments * patch->v.steps + 1;
    const uint32_t block_columns = min_u32(columns, BLOCK_LINES);
    const uint32_t block_rows = BLOCK_VERTICES / block_columns;
    for (uint32_t row = 0; row + 1 < rows; row += block_rows - 1) {
        fill_line_table(&block->v, &patch->v, row, min_u32(block_rows, rows - row));
        for (uint32_t column = 0; column + 1 < columns; column += block_columns - 1) {
            fill_line_table(&block->u, &patch->u, column, min_u32(block_columns, columns - column));
            if (!ge_spend(ge, WORK_OF_A_VERTEX * BLOCK_VERTICES)) {
                return;
            }
            draw_block(ge, patch, block, first_segment);
        }
    }
}

static PatchShape decode_shape(const Ge *ge, uint32_t word)
{
    const uint32_t columns = field_of(word, FIELD_SPLINE_POINTS_U);
    return (PatchShape){
        .columns = columns,
        .count = columns * field_of(word, FIELD_SPLINE_POINTS_V),
        .has_uv = ge->format.uv.size != SIZE_ABSENT,
        .has_colour = ge->format.colour.size != SIZE_ABSENT,
        .makes_normals = ge->format.normal.size != SIZE_ABSENT ||
                         read_flag(ge->registers, FIELD_LIGHTING_ON) ||
                         read_field(ge->registers, FIELD_UV_MODE) == UV_SHADE_MAPPING,
        .negates_normals = read_flag(ge->registers, FIELD_PATCH_NORMALS_NEGATED),
    };
}

void queue_patch(Ge *ge, uint32_t word)
{
    Patch patch = {
        .shape = decode_shape(ge, word),
        .u = decode_axis(ge, word, FIELD_SPLINE_POINTS_U, FIELD_PATCH_STEPS_U, FIELD_SPLINE_OPEN_ENDS_U),
        .v = decode_axis(ge, word, FIELD_SPLINE_POINTS_V, FIELD_PATCH_STEPS_V, FIELD_SPLINE_OPEN_ENDS_V),
        .pattern = &cell_patterns[min_u32(read_field(ge->registers, FIELD_PATCH_PRIMITIVE), PATCH_POINTS)],
        .source = generated_source(&ge->vertex_unit->patch, &ge->format),
    };
    if (lines_along(&patch.u) * lines_along(&patch.v) > MAX_PATCH_VERTICES) {
        ge->failure = "its patch would make more than 16 million vertices, which is the limit";
        return;
    }
    doubt_patch(ge, patch.shape.makes_normals);
    read_control_points(ge, &patch.shape);
    begin_primitive(ge, patch.pattern->type, &patch.source);

    /* Bezier patches go column by column. */
    const uint32_t grids_along_u = patch.u.is_spline ? 1 : patch.u.segments;
    const uint32_t grids_along_v = patch.v.is_spline ? 1 : patch.v.segments;
    patch.u.segments /= grids_along_u;
    patch.v.segments /= grids_along_v;
    if (patch_is_out_of_sight(ge, &patch.shape)) {
        pass_last_vertex(ge, &patch, (const uint32_t[]){grids_along_u - 1, grids_along_v - 1});
    } else {
        for (uint32_t grid = 0; grid < grids_along_u * grids_along_v; grid++) {
            draw_grid(ge, &patch, (const uint32_t[]){grid / grids_along_v, grid % grids_along_v});
        }
    }

    /* A later draw of type 7 starts afresh, and to it the strips were a plain list of triangles. */
    const bool are_strips = patch.pattern->type == PRIMITIVE_TRIANGLE_STRIP;
    begin_primitive(ge, are_strips ? PRIMITIVE_TRIANGLES : patch.pattern->type, &patch.source);
}
