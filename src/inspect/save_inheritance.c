#include "inspect/save_inheritance.h"

#include "inspect/save_draw.h"

enum {
    LAST_UV = 1 << 0,
    LAST_NORMAL = 1 << 1,
    HELD_VERTICES = 1 << 2,
    BOTH_FIELDS = LAST_UV | LAST_NORMAL,
};

/* Coordinates can be generated from the normal too. */
static uint32_t fields_in_use(const Ge *ge)
{
    const DrawMode *const mode = &ge->state.mode;
    const uint32_t uv_mode = read_field(ge->registers, FIELD_UV_MODE);
    const bool generates = !mode->through && (uv_mode == UV_TEXTURE_MATRIX || uv_mode == UV_SHADE_MAPPING);
    return (mode->textured ? LAST_UV : 0) | (mode->lit || (mode->textured && generates) ? LAST_NORMAL : 0);
}

Legacy legacy_of(const Ge *ge, uint32_t word)
{
    const Command command = word_command(word);
    const VertexFormat *const format = &ge->format;
    Legacy legacy = {};
    if (command == GE_VAP) {
        legacy.leaves = HELD_VERTICES;
        legacy.inherits = field_of(word, FIELD_IMMEDIATE_PRIMITIVE) == PRIMITIVE_CONTINUE ? HELD_VERTICES : 0;
    } else if (vertices_read(ge, word) == 0 || format->position.size == SIZE_ABSENT) {
        return legacy;
    } else if (command != GE_PRIM) {
        legacy.leaves = BOTH_FIELDS | HELD_VERTICES;
    } else {
        const uint32_t own = (format->uv.size != SIZE_ABSENT ? LAST_UV : 0) |
                             (format->normal.size != SIZE_ABSENT ? LAST_NORMAL : 0);
        const bool continues = field_of(word, FIELD_PRIMITIVE) == PRIMITIVE_CONTINUE;
        legacy.leaves = (uint8_t)(own | HELD_VERTICES);
        legacy.inherits = (uint8_t)((fields_in_use(ge) & ~own) | (continues ? HELD_VERTICES : 0));
    }
    return legacy;
}

void trace_legacies(Legacy *legacies, size_t count)
{
    uint32_t wanted = 0;
    for (size_t i = count; i-- > 0;) {
        Legacy *const legacy = &legacies[i];
        const bool its_vertices_are_held = (wanted & legacy->leaves & HELD_VERTICES) != 0;
        legacy->is_inherited_from = (wanted & legacy->leaves) != 0;
        wanted &= ~(uint32_t)legacy->leaves;
        if (legacy->is_drawn) {
            wanted |= legacy->inherits;
        }
        /* A held vertex has all its fields, whether its own draw used them or not. */
        if (its_vertices_are_held) {
            wanted |= (BOTH_FIELDS & ~(uint32_t)legacy->leaves) | (legacy->inherits & HELD_VERTICES);
        }
    }
}
