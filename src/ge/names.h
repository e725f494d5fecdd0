/* Commands, fields and their values as text. The first two come from commands.def. */
#ifndef GE_NAMES_H
#define GE_NAMES_H

#include "ge/commands.h"

#include <stddef.h>

enum {
    FIELD_NAME_BYTES = 40,
    FIELD_TEXT_BYTES = 40,
};

typedef struct {
    Field field;
    const char *name; /* in capitals */
} NamedField;

typedef struct {
    const NamedField *fields;
    size_t count;
} NamedFields;

/* nullptr for a number that has no known effect. */
const char *command_mnemonic(uint32_t command);
CommandEffect command_effect(uint32_t command);
NamedFields command_fields(uint32_t command);

/* Both ignore the case of letters. */
bool command_named(const char *mnemonic, Command *command);
bool field_named(const char *name, Field *field);

/* In lower case, as the command shows it. */
void field_name(const NamedField *named, char name[FIELD_NAME_BYTES]);

/* The name of a value of an enumeration. nullptr for any other kind, and for a value that is too large. */
const char *value_name(FieldKind kind, uint32_t value);

/* Of the fields that stay in place, the short ones are strides and the long ones addresses. */
static inline bool field_is_stride(Field field)
{
    return field_kind(field) == KIND_IN_PLACE && field_bits(field) < 16;
}

/* A field of a word: a number, or a name. */
void field_text(uint32_t word, Field field, char text[FIELD_TEXT_BYTES]);

/* With enough digits to tell it from its neighbours among the GE's 24-bit floats. */
void float_text(float value, char text[FIELD_TEXT_BYTES]);

#endif
