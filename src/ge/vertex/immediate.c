/* Vertices that a list supplies finished, through registers. docs/hardware/vertex.md, section 19. */
#include "ge/vertex/unit.h"

enum {
    THROUGH_MODE_ORIGIN = 32768, /* in subpixels: the middle of the guard band */
};

static int32_t position(const Ge *ge, Field value, Field screen_offset)
{
    const uint32_t origin =
        ge->state.mode.through ? THROUGH_MODE_ORIGIN : read_field(ge->registers, screen_offset);
    return (int32_t)read_field(ge->registers, value) - (int32_t)origin;
}

/* Through mode expects texels. */
static float coordinate(const Ge *ge, Field value, Field size_log2)
{
    const float texels = ge->state.mode.through ? (float)(1U << read_field(ge->registers, size_log2)) : 1.0F;
    return ge_multiply(splat_register(ge, value), splat_f32(texels))[0];
}

void draw_immediate(Ge *ge, PrimitiveType type)
{
    const uint32_t *const registers = ge->registers;
    const bool through = ge->state.mode.through;
    const bool has_secondary = !through && read_flag(registers, FIELD_SEPARATE_SPECULAR);
    Vertex vertex = {
        .x = position(ge, FIELD_IMMEDIATE_X, FIELD_SCREEN_OFFSET_X),
        .y = position(ge, FIELD_IMMEDIATE_Y, FIELD_SCREEN_OFFSET_Y),
        .z = (int32_t)read_field(registers, FIELD_IMMEDIATE_Z),
        .fog = through ? NO_FOG : (uint16_t)read_field(registers, FIELD_IMMEDIATE_FOG_FACTOR),
        .primary = read_field(registers, FIELD_IMMEDIATE_COLOUR) |
                   read_field(registers, FIELD_IMMEDIATE_ALPHA) << 24,
        .secondary = has_secondary ? read_field(registers, FIELD_IMMEDIATE_SECONDARY) : 0,
        .texture = {coordinate(ge, FIELD_IMMEDIATE_S, FIELD_LEVEL0_WIDTH_LOG2),
                    coordinate(ge, FIELD_IMMEDIATE_T, FIELD_LEVEL0_HEIGHT_LOG2),
                    read_float(registers, FIELD_IMMEDIATE_Q)},
        .clip[AXIS_W] = 1.0F,
    };
    divide_coordinates(&ge->state.mode, &vertex);
    begin_primitive(ge, type, &(VertexSource){});
    draw_finished_vertex(ge, &vertex);
}
