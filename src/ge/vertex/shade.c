/* A vertex's attributes: colours, texture coordinates and fog. docs/hardware/vertex.md, sections 5, 10
 * and 11. */
#include "ge/vertex/unit.h"

typedef struct {
    Vector3 position;
    Vector3 normal;
    VecF32 uv[2];
    VecI32 colour;
} ModelVertices;

typedef struct {
    LitColours colours;
    VecF32 texture[COORDINATES];
    VecF32 divided[COORDINATES];
    VecI32 fog;
} Attributes;

/* Which parts of the work the state calls for. */
typedef struct {
    bool coordinates;
    bool surface;
    bool position;
    bool normal;
    UvMode uv_mode;
    MatrixSource matrix_source;
} Needs;

static Needs needs_of(const Ge *ge, bool wants_everything)
{
    const DrawMode *const mode = &ge->state.mode;
    Needs needs = {
        .coordinates = mode->textured || wants_everything,
        .matrix_source = (MatrixSource)read_field(ge->registers, FIELD_MATRIX_SOURCE),
    };
    if (needs.coordinates && !mode->through) {
        needs.uv_mode = (UvMode)read_field(ge->registers, FIELD_UV_MODE);
    }
    needs.surface = mode->lit || needs.uv_mode == UV_SHADE_MAPPING;
    needs.normal = needs.surface || needs.uv_mode == UV_TEXTURE_MATRIX;
    needs.position = needs.normal || mode->vertex_fog;
    return needs;
}

INLINE VecF32 gather_floats(const float *values, const VecI32 *slots)
{
    return (VecF32)gather_scaled((const uint8_t *)values, slots, sizeof *values);
}

/* A missing colour comes from the registers, but a missing UV or normal from an earlier vertex. */
static void fetch_model(const Ge *ge, Needs needs, const VecI32 *slots, ModelVertices *model)
{
    const VertexUnit *const unit = ge->vertex_unit;
    const VertexSource *const source = &unit->queue.source;
    const VecI32 offsets = gather_scaled((const uint8_t *)unit->queue.offsets, slots, sizeof(int32_t));

    for (uint32_t axis = 0; axis < AXES; axis++) {
        model->position.axis[axis] =
            needs.position ? gather_floats(unit->positions.model[axis], slots) : splat_f32(0.0F);
        model->normal.axis[axis] = splat_f32(unit->inherited.normal[axis]);
    }
    if (needs.normal && source->format->normal.size != SIZE_ABSENT) {
        fetch_normals(ge, source, &offsets, &model->normal);
    }
    if (source->format->uv.size != SIZE_ABSENT) {
        fetch_uvs(ge, source, &offsets, model->uv);
    } else {
        model->uv[0] = splat_f32(unit->inherited.uv[0]);
        model->uv[1] = splat_f32(unit->inherited.uv[1]);
    }
    model->colour = source->format->colour.size != SIZE_ABSENT
                        ? fetch_colours(ge, source, &offsets)
                        : (VecI32)splat_u32(material_ambient(ge->registers));
}

/* A zero normal becomes three equal, huge components, which is what one test on a PSP suggests. */
static Vector3 unit_normal(Ge *ge, const Vector3 *normal, const VecI32 *slots)
{
    const Normalised result = ge_normalise(normal);
    const Mask is_zero = result.squared_length == 0.0F;
    if (ge->state.mode.textured) {
        warn_about_lanes(ge, is_zero, slots, WARNING_ZERO_NORMAL);
        warn_about_lanes(ge, result.failed & ~is_zero, slots, WARNING_EXTREME_NUMBER);
    }
    return select_vector3(is_zero, splat_vector3(0x1p64F, 0x1p64F, 0x1p64F), result.unit);
}

static const Factors *texture_columns(Ge *ge)
{
    Transform *const transform = &ge->vertex_unit->transform;
    for (uint32_t column = 0; !transform->has_texture_columns && column < COORDINATES; column++) {
        transform->to_texture[column] = matrix_column(ge->matrices[MATRIX_TEXTURE].elements, AXES, column);
    }
    transform->has_texture_columns = true;
    return transform->to_texture;
}

/* The sources are in model space. */
static void apply_texture_matrix(Ge *ge, MatrixSource source, const ModelVertices *model, const VecI32 *slots,
                                 VecF32 texture[COORDINATES])
{
    Vector3 input = model->normal;
    if (source == SOURCE_POSITION) {
        input = model->position;
    } else if (source == SOURCE_UV) {
        input = (Vector3){{model->uv[0], model->uv[1], splat_f32(0.0F)}};
    } else if (source == SOURCE_UNIT_NORMAL) {
        input = unit_normal(ge, &model->normal, slots);
    }
    const Factors point = factors(&input);
    const Factors *const columns = texture_columns(ge);
    for (uint32_t coordinate = 0; coordinate < COORDINATES; coordinate++) {
        texture[coordinate] = transform_point(&point, &columns[coordinate]);
    }
}

static void generate_coordinates(Ge *ge, Needs needs, const ModelVertices *model, Surface *surface,
                                 const VecI32 *slots, VecF32 texture[COORDINATES])
{
    if (ge->state.mode.through) {
        texture[COORDINATE_S] = model->uv[0];
        texture[COORDINATE_T] = model->uv[1];
    } else if (needs.uv_mode == UV_TEXTURE_MATRIX) {
        apply_texture_matrix(ge, needs.matrix_source, model, slots, texture);
    } else if (needs.uv_mode == UV_SHADE_MAPPING) {
        texture[COORDINATE_S] = shade_coordinate(ge, surface, read_field(ge->registers, FIELD_SHADE_LIGHT_U));
        texture[COORDINATE_T] = shade_coordinate(ge, surface, read_field(ge->registers, FIELD_SHADE_LIGHT_V));
    } else {
        for (uint32_t axis = 0; axis < 2; axis++) {
            const VecF32 scaled =
                ge_multiply(model->uv[axis], splat_register(ge, later_field(FIELD_UV_SCALE_U, axis)));
            texture[axis] = ge_add24(scaled, splat_register(ge, later_field(FIELD_UV_OFFSET_U, axis)));
        }
    }
}

/* docs/hardware/raster.md, section 6. Only a projective draw uses q. */
INLINE void divide_by_w(const DrawMode *mode, const VecF32 texture[COORDINATES], VecF32 w,
                        VecF32 divided[COORDINATES])
{
    if (mode->through) {
        divided[COORDINATE_S] = float24(texture[COORDINATE_S]);
        divided[COORDINATE_T] = float24(texture[COORDINATE_T]);
        divided[COORDINATE_Q] = splat_f32(1.0F);
        return;
    }
    const VecF32 over_w = ge_reciprocal(w);
    divided[COORDINATE_S] = ge_multiply(texture[COORDINATE_S], over_w);
    divided[COORDINATE_T] = ge_multiply(texture[COORDINATE_T], over_w);
    divided[COORDINATE_Q] = mode->projective ? ge_multiply(texture[COORDINATE_Q], over_w) : over_w;
}

void divide_coordinates(const DrawMode *mode, Vertex *vertex)
{
    const VecF32 texture[COORDINATES] = {splat_f32(vertex->texture[COORDINATE_S]),
                                         splat_f32(vertex->texture[COORDINATE_T]),
                                         splat_f32(vertex->texture[COORDINATE_Q])};
    VecF32 divided[COORDINATES];
    divide_by_w(mode, texture, splat_f32(vertex->clip[AXIS_W]), divided);
    for (uint32_t coordinate = 0; coordinate < COORDINATES; coordinate++) {
        vertex->divided[coordinate] = divided[coordinate][0];
    }
}

/* Games put infinities and NaNs in the fog registers, and the PSP takes them as merely large. */
static VecF32 fog_register(const Ge *ge, Field field)
{
    const uint32_t bits = float_bits(read_float(ge->registers, field));
    return (VecF32)splat_u32(is_infinite_or_nan(bits) ? (bits & FLOAT_SIGN) | float_bits(0x1p127F) : bits);
}

static VecI32 fog_factors(const Ge *ge, const Vector3 *position)
{
    const Factors point = factors(position);
    const VecF32 view_depth = transform_point(&point, &ge->vertex_unit->transform.to_view_depth);
    const VecF32 clarity =
        ge_multiply(ge_add24(view_depth, fog_register(ge, FIELD_FOG_END)), fog_register(ge, FIELD_FOG_SLOPE));
    return select_i32(clarity < 1.0F, truncate_to_int(clarity * 256.0F), splat_i32(NO_FOG)) &
           ((VecI32)clarity >= 0);
}

static void compute_attributes(Ge *ge, Needs needs, ModelVertices *model, const VecI32 *slots,
                               Attributes *attributes)
{
    const DrawMode *const mode = &ge->state.mode;
    const VertexUnit *const unit = ge->vertex_unit;
    if (needs.normal && read_flag(ge->registers, FIELD_NORMALS_REVERSED)) {
        for (uint32_t axis = 0; axis < AXES; axis++) {
            model->normal.axis[axis] = negated(model->normal.axis[axis]);
        }
    }
    Surface surface;
    if (needs.surface) {
        prepare_surface(ge, &model->position, &model->normal, &surface);
    }
    const bool has_colour = unit->queue.source.format->colour.size != SIZE_ABSENT;
    attributes->colours = mode->lit ? light_surface(ge, &surface, has_colour ? &model->colour : nullptr)
                                    : (LitColours){.primary = model->colour};
    attributes->fog = mode->vertex_fog ? fog_factors(ge, &model->position) : splat_i32(NO_FOG);

    for (uint32_t coordinate = 0; coordinate < COORDINATES; coordinate++) {
        attributes->texture[coordinate] = attributes->divided[coordinate] = splat_f32(1.0F);
    }
    if (needs.coordinates) {
        generate_coordinates(ge, needs, model, &surface, slots, attributes->texture);
    }
    if (mode->textured) {
        divide_by_w(mode, attributes->texture, gather_floats(unit->positions.clip[AXIS_W], slots),
                    attributes->divided);
    }
    if (mode->lit || (needs.surface && mode->textured)) {
        warn_about_lanes(ge, surface.extreme, slots, WARNING_EXTREME_NUMBER);
        warn_about_lanes(ge, surface.at_corner, slots, WARNING_LIGHT_CORNER);
    }
}

static void finish_vertex(VertexUnit *unit, const Attributes *attributes, uint32_t lane, size_t slot)
{
    const Positions *const positions = &unit->positions;
    unit->vertices[slot] = (Vertex){
        .x = positions->x[slot],
        .y = positions->y[slot],
        .z = positions->z[slot],
        .fog = (uint16_t)attributes->fog[lane],
        .flags = (uint16_t)positions->flags[slot],
        .primary = (uint32_t)attributes->colours.primary[lane],
        .secondary = (uint32_t)attributes->colours.secondary[lane],
        .divided = {attributes->divided[0][lane], attributes->divided[1][lane], attributes->divided[2][lane]},
        .texture = {attributes->texture[0][lane], attributes->texture[1][lane], attributes->texture[2][lane]},
        .clip = {positions->clip[0][slot], positions->clip[1][slot], positions->clip[2][slot],
                 positions->clip[3][slot]},
    };
}

static void show_vertex(const Ge *ge, const ModelVertices *model, uint32_t lane, const Vertex *vertex)
{
    VertexTrace trace = {
        .uv = {model->uv[0][lane], model->uv[1][lane]},
        .colour = (uint32_t)model->colour[lane],
        .screen_x = vertex->x,
        .screen_y = vertex->y,
        .depth = vertex->z,
        .out_of_range = (vertex->flags & OUT_OF_RANGE) != 0,
        .behind = (vertex->flags & BEHIND) != 0,
        .primary = vertex->primary,
        .secondary = vertex->secondary,
        .fog = vertex->fog,
    };
    for (uint32_t axis = 0; axis < AXES; axis++) {
        trace.position[axis] = model->position.axis[axis][lane];
        trace.normal[axis] = model->normal.axis[axis][lane];
    }
    memcpy(trace.clip, vertex->clip, sizeof trace.clip);
    memcpy(trace.texture, vertex->texture, sizeof trace.texture);
    ge->vertex_watcher.vertex_seen(ge->vertex_watcher.context, &trace);
}

/* Before scaling, reversal or any matrix. A vertex that inherited its own passes them on. */
static void bequeath(const ModelVertices *model, uint32_t lane, Inherited *inherited)
{
    inherited->uv[0] = model->uv[0][lane];
    inherited->uv[1] = model->uv[1][lane];
    for (uint32_t axis = 0; axis < AXES; axis++) {
        inherited->normal[axis] = model->normal.axis[axis][lane];
    }
}

void shade_needed_vertices(Ge *ge, bool holds_vertices)
{
    VertexUnit *const unit = ge->vertex_unit;
    SlotList *const needed = &unit->needed;
    const bool is_watched = watches_vertices(ge);
    Needs needs = needs_of(ge, holds_vertices || is_watched);
    needs.position = needs.position || is_watched;
    store_vector(needed->slots + needed->count, splat_i32(needed->slots[needed->count - 1]));

    for (uint32_t first = 0; first < needed->count; first += LANES) {
        const VecI32 *const slots = (const VecI32 *)(needed->slots + first);
        const uint32_t lanes = min_u32(LANES, needed->count - first);
        const bool is_last = first + lanes == needed->count;
        needs.normal = needs.normal || is_last || is_watched;

        ModelVertices model;
        fetch_model(ge, needs, slots, &model);
        if (is_last) {
            bequeath(&model, lanes - 1, &unit->inherited);
        }
        Attributes attributes;
        compute_attributes(ge, needs, &model, slots, &attributes);
        for (uint32_t lane = 0; lane < lanes; lane++) {
            finish_vertex(unit, &attributes, lane, (size_t)needed->slots[first + lane]);
        }
        for (uint32_t lane = 0; is_watched && lane < lanes; lane++) {
            show_vertex(ge, &model, lane, &unit->vertices[(*slots)[lane]]);
        }
    }
}
