#include "replay/psp/hold.h"

#include "base/text.h"
#include "ge/names.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    HALF_OF_DROPPED_BYTE = 0x80,
};

static uint32_t field_mask(Field field)
{
    return ((1U << field_bits(field)) - 1) << field_low_bit(field);
}

/* Words that act, or that steer a list, leave no state for a draw to see. */
static bool can_be_held(Command command)
{
    const bool steers = command <= GE_ORIGIN && command != GE_VTYPE;
    return !steers && command_effect(command) != ACTS;
}

static bool parse_number(const char *text, uint32_t *number)
{
    return text_to_u32(text, 10, number) || text_to_u32(text, 16, number);
}

/* The nearest 24-bit float. Hex gives its bits instead. */
static bool parse_float(const char *text, uint32_t *bits)
{
    char *end;
    const float value = strtof(text, &end);
    *bits = (float_bits(value) + HALF_OF_DROPPED_BYTE) >> 8;
    return end != text && *end == '\0' && isfinite(value) && strncasecmp(text, "0x", 2) != 0;
}

static bool parse_name(const char *text, FieldKind kind, uint32_t *value)
{
    for (*value = 0; value_name(kind, *value) != nullptr; ++*value) {
        if (strcasecmp(text, value_name(kind, *value)) == 0) {
            return true;
        }
    }
    return false;
}

/* A value as field_text writes it. */
static bool parse_as_shown(const char *text, Field field, uint32_t *value)
{
    if (field_kind(field) == KIND_FLOAT) {
        return parse_float(text, value);
    }
    if (field_kind(field) == KIND_SIGNED && text[0] == '-' && text_to_u32(text + 1, 10, value)) {
        const uint32_t limit = 1U << field_bits(field);
        const bool fits = *value <= limit / 2;
        *value = (limit - *value) % limit;
        return fits;
    }
    return parse_name(text, field_kind(field), value);
}

static bool refuse_value(const Setting *setting, uint32_t greatest, FieldKind kind, Error *error)
{
    char names[512] = "";
    for (uint32_t value = 0; value <= greatest && value_name(kind, value) != nullptr; value++) {
        uint32_t first = 0;
        if (parse_name(value_name(kind, value), kind, &first) && first == value) {
            const size_t used = strlen(names);
            (void)snprintf(names + used, sizeof names - used, ", %s", value_name(kind, value));
        }
    }
    return error_set(error, "--set %s takes 0 to 0x%X%s%s, not \"%s\"", setting->name, greatest, names,
                     kind == KIND_FLOAT ? " (in hex) or a decimal number" : "", setting->value);
}

static bool hold_field(const Setting *setting, Field field, Hold *hold, Error *error)
{
    const uint32_t shift = field_kind(field) == KIND_IN_PLACE ? 0 : field_low_bit(field);
    const uint32_t greatest = field_mask(field) >> shift;
    uint32_t value = 0;
    if ((!parse_as_shown(setting->value, field, &value) && !parse_number(setting->value, &value)) ||
        value > greatest) {
        return refuse_value(setting, greatest, field_kind(field), error);
    }
    *hold =
        (Hold){field_command(field), field_mask(field), value << shift & field_mask(field), setting->draws};
    return true;
}

/* A register with one field also takes that field's values, such as 0.5 or "always". */
static bool hold_register(const Setting *setting, Command command, Hold *hold, Error *error)
{
    const NamedFields named = command_fields(command);
    uint32_t value = 0;
    const bool is_as_shown = named.count == 1 && parse_as_shown(setting->value, named.fields->field, &value);
    if ((!is_as_shown && !parse_number(setting->value, &value)) || value > COMMAND_VALUE_MASK) {
        return refuse_value(setting, COMMAND_VALUE_MASK,
                            named.count == 1 ? field_kind(named.fields->field) : KIND_HEX, error);
    }
    *hold = (Hold){command, COMMAND_VALUE_MASK, value, setting->draws};
    return true;
}

static bool find_register(const char *name, Command *command)
{
    uint32_t number = 0;
    if (text_to_u32(name, 16, &number) && number < COMMAND_COUNT) {
        *command = (Command)number;
        return true;
    }
    return command_named(name, command);
}

bool hold_parse(const Setting *setting, Hold *hold, Error *error)
{
    Command command = GE_NOP;
    Field field = FIELD_VERTEX_COUNT;
    const bool is_register = find_register(setting->name, &command);
    if (!is_register && !field_named(setting->name, &field)) {
        return error_set(
            error,
            "--set: there is no register \"%s\": give a number from 0x00 to 0xFF, a mnemonic such "
            "as TME, or a field such as fog_on; --state lists them",
            setting->name);
    }
    if (!can_be_held(is_register ? command : field_command(field))) {
        return error_set(
            error,
            "--set: %s cannot be held, because it points at data or acts when it is written; the "
            "registers that hold state are 0x12 and most of 0x15 to 0xF9",
            setting->name);
    }
    return is_register ? hold_register(setting, command, hold, error)
                       : hold_field(setting, field, hold, error);
}
