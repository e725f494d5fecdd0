#include "replay/psp/state_notes.h"

#include "ge/names.h"
#include "ge/readout.h"
#include "ge/vertex_trace.h"
#include "replay/psp/machine.h"

#include <math.h>

enum {
    MATRIX_ROWS = 4,
    BONE_COUNT = 8,
    BONE_ELEMENTS = 12,
    SUBPIXELS = 16,
};

/* JSON has no infinity and no NaN, so those are strings. */
static cJSON *float_item(float value)
{
    char text[FIELD_TEXT_BYTES];
    float_text(value, text);
    return isfinite(value) ? cJSON_CreateRaw(text) : cJSON_CreateString(text);
}

static void add_floats(cJSON *parent, const char *key, const float *values, size_t count)
{
    cJSON *const array = json_add(parent, key, cJSON_CreateArray());
    for (size_t i = 0; i < count; i++) {
        json_add(array, nullptr, float_item(values[i]));
    }
}

/* ---- Registers and matrices ---- */

static cJSON *field_item(uint32_t value, Field field)
{
    const FieldKind kind = field_kind(field);
    if (kind == KIND_FLAG) {
        return cJSON_CreateBool(field_of(value, field) != 0);
    }
    if (kind == KIND_FLOAT) {
        return float_item(float_from_bits(value << 8));
    }
    char text[FIELD_TEXT_BYTES];
    field_text(value, field, text);
    const bool is_number = kind == KIND_NUMBER || kind == KIND_SIGNED || field_is_stride(field);
    return is_number ? cJSON_CreateRaw(text) : cJSON_CreateString(text);
}

static cJSON *register_item(uint32_t command, uint32_t value)
{
    cJSON *const item = cJSON_CreateObject();
    json_add_hex(item, "number", command, 2);
    json_add_hex(item, "value", value, 6);
    const NamedFields named = command_fields(command);
    for (size_t i = 0; i < named.count; i++) {
        char name[FIELD_NAME_BYTES];
        field_name(&named.fields[i], name);
        cJSON *const field = field_item(value, named.fields[i].field);
        if (!cJSON_AddItemToObject(item, name, field)) {
            cJSON_Delete(field);
        }
    }
    return item;
}

static cJSON *matrix_item(const uint32_t *elements, uint32_t count)
{
    cJSON *const rows = cJSON_CreateArray();
    const size_t columns = count / MATRIX_ROWS;
    for (size_t row = 0; row < MATRIX_ROWS; row++) {
        float values[MATRIX_ROWS];
        memcpy(values, elements + row * columns, columns * sizeof *values);
        add_floats(rows, nullptr, values, columns);
    }
    return rows;
}

static void add_matrices(cJSON *matrices, const Ge *ge)
{
    static const char *const names[MATRIX_COUNT] = {"bones", "world", "view", "projection", "texture"};
    for (MatrixName name = MATRIX_WORLD; name < MATRIX_COUNT; name++) {
        json_add_line(matrices, names[name], matrix_item(ge_matrix(ge, name), matrix_elements(name)));
    }
    cJSON *const bones = json_add(matrices, names[MATRIX_BONES], cJSON_CreateArray());
    for (size_t bone = 0; bone < BONE_COUNT; bone++) {
        json_add_line(bones, nullptr,
                      matrix_item(ge_matrix(ge, MATRIX_BONES) + bone * BONE_ELEMENTS, BONE_ELEMENTS));
    }
}

/* ---- Vertices ---- */

static void add_transformed(cJSON *after, const VertexTrace *vertex)
{
    const float screen[] = {(float)vertex->screen_x / (float)SUBPIXELS,
                            (float)vertex->screen_y / (float)SUBPIXELS};
    add_floats(after, "clip", vertex->clip, COUNT_OF(vertex->clip));
    add_floats(after, "screen", screen, COUNT_OF(screen));
    json_add_number(after, "depth", vertex->depth);
    add_floats(after, "stq", vertex->texture, COUNT_OF(vertex->texture));
    json_add_colour(after, "colour", vertex->primary, 4);
    json_add_colour(after, "secondary", vertex->secondary, 3);
    json_add_number(after, "fog", vertex->fog);
    if (vertex->out_of_range) {
        json_add(after, "out_of_range", cJSON_CreateTrue());
    }
    if (vertex->behind) {
        json_add(after, "behind", cJSON_CreateTrue());
    }
}

static void vertex_seen(void *context, const VertexTrace *vertex)
{
    StateNotes *const notes = context;
    if (++notes->vertex_count > MAX_NOTED_VERTICES) {
        return;
    }
    cJSON *const item = cJSON_CreateObject();
    cJSON *const before = json_add(item, "before", cJSON_CreateObject());
    add_floats(before, "position", vertex->position, COUNT_OF(vertex->position));
    add_floats(before, "normal", vertex->normal, COUNT_OF(vertex->normal));
    add_floats(before, "uv", vertex->uv, COUNT_OF(vertex->uv));
    json_add_colour(before, "colour", vertex->colour, 4);
    add_transformed(json_add(item, "after", cJSON_CreateObject()), vertex);
    json_add_line(notes->vertices, nullptr, item);
}

void psp_note_state(void *machine, StateNotes *notes)
{
    Ge *const ge = ((PspMachine *)machine)->ge;
    ge_watch_vertices(ge, (VertexWatcher){notes, notes != nullptr ? vertex_seen : nullptr});
    if (notes == nullptr) {
        return;
    }
    cJSON *const registers = json_add(notes->state, "registers", cJSON_CreateObject());
    for (uint32_t command = 0; command < COMMAND_COUNT; command++) {
        if (command_fields(command).count > 0) {
            json_add_line(registers, command_mnemonic(command),
                          register_item(command, ge_registers(ge)[command]));
        }
    }
    add_matrices(json_add(notes->state, "matrices", cJSON_CreateObject()), ge);
}
