#include "ge/names.h"

#include "base/bytes.h"

#include <ctype.h>
#include <fenv.h>
#include <stdio.h>
#include <strings.h>

static const struct {
    const char *mnemonic;
    CommandEffect effect;
} commands[COMMAND_COUNT] = {
#define COMMAND(number, mnemonic, effect) [number] = {#mnemonic, effect},
#define FIELD(mnemonic, name, low_bit, bits, kind)
#include "ge/commands.def"
#undef COMMAND
#undef FIELD
};

/* In the order of their commands. */
static const NamedField fields[] = {
#define COMMAND(number, mnemonic, effect)
#define FIELD(mnemonic, name, low_bit, bits, kind) {FIELD_##name, #name},
#include "ge/commands.def"
#undef COMMAND
#undef FIELD
};

enum {
    MAX_VALUE_NAMES = 16,
};

/* A code that the hardware treats as another has that one's name. */
static const char *const value_names[][MAX_VALUE_NAMES] = {
    [KIND_PRIMITIVE] = {"points", "lines", "line-strip", "triangles", "triangle-strip", "triangle-fan",
                        "sprites", "continue"},
    [KIND_PATCH_PRIMITIVE] = {"triangles", "lines", "points", "points"},
    [KIND_SIZE] = {"none", "8-bit", "16-bit", "float"},
    [KIND_INDEX_SIZE] = {"none", "8-bit", "16-bit", "32-bit"},
    [KIND_VERTEX_COLOUR] = {"none", "none", "none", "none", "565", "5551", "4444", "8888"},
    [KIND_COMPUTATION] = {"diffuse", "specular", "powered-diffuse", "diffuse"},
    [KIND_LIGHT_TYPE] = {"directional", "point", "spot", "spot"},
    [KIND_UV_MODE] = {"scale-and-offset", "texture-matrix", "shade-mapping", "scale-and-offset"},
    [KIND_MATRIX_SOURCE] = {"position", "uv", "unit-normal", "normal"},
    [KIND_TEXEL_FORMAT] = {"565", "5551", "4444", "8888", "clut4", "clut8", "clut16", "clut32", "dxt1",
                           "dxt3", "dxt5", "invalid", "invalid", "invalid", "invalid", "invalid"},
    [KIND_PIXEL_FORMAT] = {"565", "5551", "4444", "8888"},
    [KIND_LEVEL_MODE] = {"automatic", "constant", "slope", "constant"},
    [KIND_TEXTURE_FUNCTION] = {"modulate", "decal", "blend", "replace", "add", "add", "add", "add"},
    [KIND_COMPARISON] = {"never", "always", "equal", "not-equal", "less", "less-or-equal", "greater",
                         "greater-or-equal"},
    [KIND_STENCIL_OPERATION] = {"keep", "zero", "replace", "invert", "increment", "decrement", "keep",
                                "keep"},
    [KIND_FACTOR] = {"other-colour", "inverse-other-colour", "source-alpha", "inverse-source-alpha",
                     "destination-alpha", "inverse-destination-alpha", "double-source-alpha",
                     "inverse-double-source-alpha", "double-destination-alpha",
                     "inverse-double-destination-alpha", "fixed", "fixed", "fixed", "fixed", "fixed",
                     "fixed"},
    [KIND_EQUATION] = {"add", "subtract", "reverse-subtract", "minimum", "maximum", "difference", "none",
                       "none"},
    [KIND_LOGIC_OP] = {"clear", "and", "and-reverse", "copy", "and-inverted", "no-op", "xor", "or", "nor",
                       "equivalent", "invert", "or-reverse", "copy-inverted", "or-inverted", "nand", "set"},
};

const char *command_mnemonic(uint32_t command)
{
    return commands[command].mnemonic;
}

CommandEffect command_effect(uint32_t command)
{
    return commands[command].effect;
}

NamedFields command_fields(uint32_t command)
{
    size_t first = 0;
    while (first < COUNT_OF(fields) && field_command(fields[first].field) < command) {
        first++;
    }
    size_t end = first;
    while (end < COUNT_OF(fields) && field_command(fields[end].field) == command) {
        end++;
    }
    return (NamedFields){fields + first, end - first};
}

bool command_named(const char *mnemonic, Command *command)
{
    for (uint32_t number = 0; number < COMMAND_COUNT; number++) {
        if (commands[number].mnemonic != nullptr && strcasecmp(commands[number].mnemonic, mnemonic) == 0) {
            *command = (Command)number;
            return true;
        }
    }
    return false;
}

bool field_named(const char *name, Field *field)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (strcasecmp(fields[i].name, name) == 0) {
            *field = fields[i].field;
            return true;
        }
    }
    return false;
}

void field_name(const NamedField *named, char name[FIELD_NAME_BYTES])
{
    size_t length = 0;
    for (; named->name[length] != '\0' && length < FIELD_NAME_BYTES - 1; length++) {
        name[length] = (char)tolower((unsigned char)named->name[length]);
    }
    name[length] = '\0';
}

const char *value_name(FieldKind kind, uint32_t value)
{
    return value < MAX_VALUE_NAMES ? value_names[kind][value] : nullptr;
}

void float_text(float value, char text[FIELD_TEXT_BYTES])
{
    /* printf follows the rounding mode, which is toward zero while the GE runs. */
    const int mode = fegetround();
    (void)fesetround(FE_TONEAREST);
    (void)snprintf(text, FIELD_TEXT_BYTES, "%.7g", (double)value);
    (void)fesetround(mode);
}

void field_text(uint32_t word, Field field, char text[FIELD_TEXT_BYTES])
{
    const uint32_t value = field_of(word, field);
    const uint32_t sign = 1U << (field_bits(field) - 1);
    switch (field_kind(field)) {
    case KIND_FLAG:
    case KIND_NUMBER:
        (void)snprintf(text, FIELD_TEXT_BYTES, "%u", value);
        break;
    case KIND_SIGNED:
        (void)snprintf(text, FIELD_TEXT_BYTES, "%d", (int32_t)(value ^ sign) - (int32_t)sign);
        break;
    case KIND_HEX:
    case KIND_COLOUR:
        (void)snprintf(text, FIELD_TEXT_BYTES, "0x%0*X", (int)min_u32((field_bits(field) + 3) / 4, 8), value);
        break;
    case KIND_IN_PLACE:
        (void)snprintf(text, FIELD_TEXT_BYTES, field_is_stride(field) ? "%u" : "0x%06X", value);
        break;
    case KIND_FLOAT:
        float_text(float_from_bits(value << 8), text);
        break;
    default:
        (void)snprintf(text, FIELD_TEXT_BYTES, "%s", value_name(field_kind(field), value));
        break;
    }
}
