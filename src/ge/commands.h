/* Command words: a command number in the top byte, and a 24-bit value that goes into that command's
 * register. The names here come from commands.def. docs/hardware/commands.md. */
#ifndef GE_COMMANDS_H
#define GE_COMMANDS_H

#include "base/numbers.h"

enum {
    COMMAND_COUNT = 256,
    COMMAND_VALUE_MASK = 0xFFFFFF,
};

/* What writing a register does: it outdates one part of the decoded state, or it acts. */
typedef enum {
    NO_STATE = 0, /* read only by a command that acts */
    VERTEX_STATE = 1 << 0,
    TRANSFORM_STATE = 1 << 1,
    LIGHTING_STATE = 1 << 2,
    MODE_STATE = 1 << 3,
    TARGET_STATE = 1 << 4,
    TEXTURE_STATE = 1 << 5,
    PALETTE_STATE = 1 << 6,
    PIXEL_STATE = 1 << 7,
    MATRIX_STATE = 1 << 8,
    DITHER_STATE = 1 << 9,
    MEMORY_STATE = 1 << 10, /* of no register: something other than a draw has written */
    ALL_STATE = (1 << 11) - 1,
    ACTS = 1 << 11, /* on every write, even of the value that it already holds */
} CommandEffect;

/* How a field reads. From KIND_PRIMITIVE on, each is an enumeration. */
typedef enum {
    KIND_FLAG,
    KIND_NUMBER,
    KIND_SIGNED,
    KIND_HEX,
    KIND_IN_PLACE, /* an address or stride whose low bits are ignored, so it is not shifted down */
    KIND_FLOAT,
    KIND_COLOUR,
    KIND_PRIMITIVE,
    KIND_PATCH_PRIMITIVE,
    KIND_SIZE,
    KIND_INDEX_SIZE,
    KIND_VERTEX_COLOUR,
    KIND_COMPUTATION,
    KIND_LIGHT_TYPE,
    KIND_UV_MODE,
    KIND_MATRIX_SOURCE,
    KIND_TEXEL_FORMAT,
    KIND_PIXEL_FORMAT,
    KIND_LEVEL_MODE,
    KIND_TEXTURE_FUNCTION,
    KIND_COMPARISON,
    KIND_STENCIL_OPERATION,
    KIND_FACTOR,
    KIND_EQUATION,
    KIND_LOGIC_OP,
} FieldKind;

/* GE_PRIM, GE_VTYPE, ... */
typedef enum {
#define COMMAND(number, mnemonic, effect) GE_##mnemonic = (number),
#define FIELD(mnemonic, name, low_bit, bits, kind)
#include "ge/commands.def"
#undef COMMAND
#undef FIELD
} Command;

/* FIELD_VERTEX_COUNT, ... Each packs its own description, so reading one compiles to a shift and a mask. */
typedef enum {
#define COMMAND(number, mnemonic, effect)
#define FIELD(mnemonic, name, low_bit, bits, kind)                                                           \
    FIELD_##name = GE_##mnemonic | (low_bit) << 8 | (bits) << 16 | KIND_##kind << 24,
#include "ge/commands.def"
#undef COMMAND
#undef FIELD
} Field;

static inline Command field_command(Field field)
{
    return (Command)(field & 0xFF);
}

static inline uint32_t field_low_bit(Field field)
{
    return (uint32_t)field >> 8 & 0xFF;
}

static inline uint32_t field_bits(Field field)
{
    return (uint32_t)field >> 16 & 0xFF;
}

static inline FieldKind field_kind(Field field)
{
    return (FieldKind)(field >> 24);
}

/* The same field in a later register: of another light, mip level or axis. */
static inline Field later_field(Field field, uint32_t registers_on)
{
    return (Field)(field + registers_on);
}

/* A field of a command word, or of a register's value. */
static inline uint32_t field_of(uint32_t word, Field field)
{
    const uint32_t value = word >> field_low_bit(field) & ((1U << field_bits(field)) - 1);
    return field_kind(field) == KIND_IN_PLACE ? value << field_low_bit(field) : value;
}

static inline uint32_t read_field(const uint32_t *registers, Field field)
{
    return field_of(registers[field_command(field)], field);
}

static inline bool read_flag(const uint32_t *registers, Field field)
{
    return read_field(registers, field) != 0;
}

/* A register holds the top 24 bits of a float. */
static inline float read_float(const uint32_t *registers, Field field)
{
    return float_from_bits(read_field(registers, field) << 8);
}

static inline Command word_command(uint32_t word)
{
    return (Command)(word >> 24);
}

static inline uint32_t command_word(uint32_t command, uint32_t value)
{
    return command << 24 | (value & COMMAND_VALUE_MASK);
}

static inline bool is_draw_command(Command command)
{
    return command == GE_PRIM || command == GE_BEZIER || command == GE_SPLINE;
}

typedef enum {
    MATRIX_BONES, /* all eight, 96 elements */
    MATRIX_WORLD,
    MATRIX_VIEW,
    MATRIX_PROJECTION, /* 16 elements; the others have 12 */
    MATRIX_TEXTURE,
    MATRIX_COUNT,
} MatrixName;

static inline uint32_t matrix_elements(MatrixName matrix)
{
    static const uint8_t elements[MATRIX_COUNT] = {96, 12, 12, 16, 12};
    return elements[matrix];
}

#endif
