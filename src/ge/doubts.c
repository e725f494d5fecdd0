#include "ge/doubts.h"

#include "ge/arith/extremes.h"
#include "ge/context.h"

enum {
    RESERVED_MODE = 3, /* of the UV mode, a light's type and its computation */
};

static bool any_light_is_on(const uint32_t *registers)
{
    return ((registers[GE_LTE0] | registers[GE_LTE1] | registers[GE_LTE2] | registers[GE_LTE3]) & 1) != 0;
}

static bool has_reserved_light(const uint32_t *registers)
{
    for (uint32_t light = 0; light < LIGHTS; light++) {
        if (read_flag(registers, later_field(FIELD_LIGHT0_ON, light)) &&
            (read_field(registers, later_field(FIELD_LIGHT0_TYPE, light)) == RESERVED_MODE ||
             read_field(registers, later_field(FIELD_LIGHT0_COMPUTATION, light)) == RESERVED_MODE)) {
            return true;
        }
    }
    return false;
}

static void doubt_fragment_state(Ge *ge)
{
    const DrawState *const state = &ge->state;
    const Stencil *const stencil = &state->pixel.stencil;
    const uint32_t last_operation =
        max_u32(max_u32(stencil->on_stencil_fail, stencil->on_depth_fail), stencil->on_pass);
    const bool blends = !state->mode.clear && read_flag(ge->registers, FIELD_BLENDING_ON);
    ge_warn_if(ge,
               (state->mode.textured && state->texture.format == TEXEL_INVALID) ||
                   (stencil->on && last_operation > STENCIL_DECREMENT) ||
                   (blends && state->pixel.blend.equation == EQUATION_NONE),
               WARNING_RESERVED_CODE);

    const Target *const target = &state->target;
    if (target->moved_left != 0 || target->moved_up != 0) {
        const uint32_t first_column = max_u32(read_field(ge->registers, FIELD_SCISSOR_LEFT),
                                              read_field(ge->registers, FIELD_REGION_LEFT));
        ge_warn_if(ge,
                   (int32_t)first_column < target->moved_left || state->mode.dithered || uses_depth(target),
                   WARNING_REGION_ORIGIN);
    }
}

static bool matrix_reads_normal(const Ge *ge)
{
    return ge->state.mode.textured && !ge->state.mode.through &&
           read_field(ge->registers, FIELD_UV_MODE) == UV_TEXTURE_MATRIX &&
           read_field(ge->registers, FIELD_MATRIX_SOURCE) >= SOURCE_UNIT_NORMAL;
}

static void doubt_vertex_state(Ge *ge)
{
    const uint32_t *const registers = ge->registers;
    const DrawMode *const mode = &ge->state.mode;
    const bool has_colour_code = read_field(registers, FIELD_VERTEX_COLOUR_FORMAT) != 0;
    ge_warn_if(
        ge,
        (has_colour_code && ge->format.colour.size == SIZE_ABSENT) ||
            (mode->textured && !mode->through && read_field(registers, FIELD_UV_MODE) == RESERVED_MODE) ||
            (mode->lit && has_reserved_light(registers)),
        WARNING_RESERVED_CODE);
    ge_warn_if(ge, mode->through && ge->format.frame_count > 1, WARNING_THROUGH_MORPH);
    ge_warn_if(ge,
               mode->vertex_fog && (is_infinite_or_nan(float_bits(read_float(registers, FIELD_FOG_END))) ||
                                    is_infinite_or_nan(float_bits(read_float(registers, FIELD_FOG_SLOPE)))),
               WARNING_INFINITE_FOG);
}

static void doubt_inheritance(Ge *ge)
{
    DoubtHistory *const history = &ge->history;
    const DrawMode *const mode = &ge->state.mode;
    history->uv_was_set = history->uv_was_set || ge->format.uv.size != SIZE_ABSENT;
    history->normal_was_set = history->normal_was_set || ge->format.normal.size != SIZE_ABSENT;

    const bool maps_shade =
        mode->textured && !mode->through && read_field(ge->registers, FIELD_UV_MODE) == UV_SHADE_MAPPING;
    const bool maps_position = !mode->through &&
                               read_field(ge->registers, FIELD_UV_MODE) == UV_TEXTURE_MATRIX &&
                               read_field(ge->registers, FIELD_MATRIX_SOURCE) == SOURCE_POSITION;
    const bool needs_uv = mode->textured && !maps_shade && !maps_position && !matrix_reads_normal(ge);
    const bool needs_normal =
        (mode->lit && any_light_is_on(ge->registers)) || maps_shade || matrix_reads_normal(ge);
    ge_warn_if(ge, (needs_uv && !history->uv_was_set) || (needs_normal && !history->normal_was_set),
               WARNING_INHERITED_AT_START);
}

static void doubt_continuation(Ge *ge, PrimitiveType type)
{
    const DrawMode *const mode = &ge->state.mode;
    const uint32_t settings = (uint32_t)(mode->through | mode->clear << 1 | mode->depth_clip << 2 |
                                         mode->textured << 3 | mode->vertex_fog << 4);
    ge_warn_if(ge,
               type == PRIMITIVE_CONTINUE &&
                   (ge->history.empty_draw_intervened || settings != ge->history.settings),
               WARNING_HELD_VERTEX);
    ge->history.settings = settings;
    ge->history.empty_draw_intervened = false;
}

void doubt_draw(Ge *ge, PrimitiveType type, bool state_is_new)
{
    if (state_is_new) {
        doubt_fragment_state(ge);
        doubt_vertex_state(ge);
        doubt_inheritance(ge);
    }
    doubt_continuation(ge, type);
}

void doubt_patch(Ge *ge, bool makes_normals)
{
    const uint32_t *const registers = ge->registers;
    const DrawMode *const mode = &ge->state.mode;
    ge->history.uv_was_set = true;
    ge->history.normal_was_set = true;
    doubt_fragment_state(ge);
    doubt_vertex_state(ge);
    doubt_continuation(ge, PRIMITIVE_TRIANGLES);

    const bool takes_vertex_colour = read_flag(registers, FIELD_VERTEX_COLOUR_IS_DIFFUSE) ||
                                     read_flag(registers, FIELD_VERTEX_COLOUR_IS_SPECULAR);
    ge_warn_if(
        ge,
        read_flag(registers, FIELD_PATCH_CULLING_ON) ||
            (read_flag(registers, FIELD_PATCH_NORMALS_NEGATED) && read_flag(registers, FIELD_CULLING_ON)) ||
            (!mode->through && (ge->format.frame_count > 1 || ge->format.weights.size != SIZE_ABSENT)) ||
            read_field(registers, FIELD_PATCH_PRIMITIVE) >= PATCH_POINTS ||
            (mode->lit && ge->format.colour.size == SIZE_ABSENT && takes_vertex_colour) ||
            (!makes_normals && matrix_reads_normal(ge)),
        WARNING_PATCH_CORNER);
}

void doubt_immediate(Ge *ge, PrimitiveType type)
{
    ge->history.immediate_was_begun = ge->history.immediate_was_begun || type != PRIMITIVE_CONTINUE;
    ge_warn_if(ge,
               !ge->history.immediate_was_begun ||
                   field_of(ge->immediate_options, FIELD_IMMEDIATE_CLIP_FLAGS) != 0,
               WARNING_IMMEDIATE_OPTIONS);
    doubt_fragment_state(ge);
    doubt_continuation(ge, type);
}
