/* What each command word does. docs/hardware/commands.md, sections 3 and 4. */
#include "ge/context.h"
#include "ge/copies.h"
#include "ge/draws.h"

enum {
    RAM_ADDRESS_HIGH = RAM_ADDRESS >> 24,
    ADDRESS_HIGH_SHIFT = 16, /* of the address bits in a width or stride register */
};

static const uint16_t effects[COMMAND_COUNT] = {
#define COMMAND(number, mnemonic, effect) [number] = (effect),
#define FIELD(mnemonic, name, low_bit, bits, kind)
#include "ge/commands.def"
#undef COMMAND
#undef FIELD
};

void ge_restore_register(Ge *ge, uint32_t word)
{
    ge_change_state(ge, ALL_STATE);
    ge->registers[word_command(word)] = word & COMMAND_VALUE_MASK;
}

void ge_restore_matrix(Ge *ge, MatrixName matrix, const uint32_t *elements, uint32_t counter)
{
    ge_change_state(ge, MATRIX_STATE);
    memcpy(ge->matrices[matrix].elements, elements, matrix_elements(matrix) * sizeof *elements);
    ge->matrices[matrix].counter = counter;
}

/* The counter does not wrap, so surplus words are dropped. */
static void store_matrix_element(Ge *ge, MatrixName name, uint32_t word)
{
    Matrix *const matrix = &ge->matrices[name];
    if (matrix->counter >= matrix_elements(name)) {
        ge_warn(ge, WARNING_MATRIX_OVERFLOW);
        return;
    }
    const uint32_t pattern = word << 8;
    if (matrix->elements[matrix->counter] != pattern) {
        ge_change_state(ge, name == MATRIX_BONES ? NO_STATE : MATRIX_STATE);
        matrix->elements[matrix->counter] = pattern;
    }
    matrix->counter++;
}

static void set_level(Ge *ge, uint32_t level, uint32_t address_value, uint32_t width_value,
                      AddressOverride payload)
{
    uint32_t *const registers = ge->registers;
    if (registers[GE_TBP0 + level] == address_value && registers[GE_TBW0 + level] == width_value &&
        ge->level_payloads[level] == payload) {
        return;
    }
    /* Dumps point all eight levels at data, though most draws use one. */
    if (level <= ge->state.texture.top_level) {
        ge_change_state(ge, TEXTURE_STATE);
    }
    registers[GE_TBP0 + level] = address_value;
    registers[GE_TBW0 + level] = width_value;
    ge->level_payloads[level] = payload;
}

void ge_point_texture(Ge *ge, uint32_t level, GeAddress address, uint32_t buffer_width)
{
    const bool is_payload = address >= PAYLOAD_ADDRESS;
    const uint32_t in_registers = is_payload ? RAM_ADDRESS : (uint32_t)address;
    const uint32_t high_bits = (in_registers >> 24 & 0xF) << ADDRESS_HIGH_SHIFT;
    set_level(ge, level, in_registers & COMMAND_VALUE_MASK, high_bits | (buffer_width & BUFFER_WIDTH_MASK),
              is_payload ? address : 0);
}

void ge_point_vertices(Ge *ge, GeAddress address)
{
    ge->vertex_address = address;
}

void ge_point_indices(Ge *ge, GeAddress address)
{
    ge->index_address = address;
}

void ge_point_palette(Ge *ge, uint32_t payload_offset)
{
    ge->palette_payload = PAYLOAD_ADDRESS + payload_offset;
    ge->registers[GE_CBPH] = RAM_ADDRESS_HIGH << ADDRESS_HIGH_SHIFT;
}

void ge_point_transfer_source(Ge *ge, uint32_t payload_offset)
{
    ge->transfer_payload = PAYLOAD_ADDRESS + payload_offset;
    ge->registers[GE_TRXSBW] =
        RAM_ADDRESS_HIGH << ADDRESS_HIGH_SHIFT | (ge->registers[GE_TRXSBW] & BUFFER_WIDTH_MASK);
}

static GeAddress palette_address(const Ge *ge)
{
    return ge->palette_payload != 0 ? ge->palette_payload : palette_address_in(ge->registers);
}

/* Games flush with every texture that they set, so queued draws stay queued unless it would show. */
static void flush_texture_cache(Ge *ge)
{
    if (ge->config.texture_cache_lines) {
        ge_draw_queue(ge);
        cache_flush(ge->texture_cache);
    } else if (ge->snapshots.held_count > 0) {
        ge_draw_queue(ge);
        ge->snapshots.held_count = 0;
    }
}

/* The four smaller matrices have their pairs of commands in a row. */
static MatrixName matrix_of(Command command)
{
    return (MatrixName)(MATRIX_WORLD + (command - GE_WMS) / 2);
}

static void act(Ge *ge, uint32_t word)
{
    const Command command = word_command(word);
    const uint32_t value = word & COMMAND_VALUE_MASK;
    if (command >= GE_TBP0 && command <= GE_TBP7) {
        set_level(ge, command - GE_TBP0, value, ge->registers[command + MAX_LEVELS], 0);
    } else if (command >= GE_TBW0 && command <= GE_TBW7) {
        set_level(ge, command - GE_TBW0, ge->registers[command - MAX_LEVELS], value, 0);
    }
    ge->registers[command] = value;

    switch (command) {
    case GE_PRIM:
    case GE_BEZIER:
    case GE_SPLINE:
        run_draw(ge, word);
        break;
    case GE_VAP:
        run_immediate_vertex(ge, word);
        break;
    case GE_BOUNDINGBOX:
        run_box_test(ge, field_of(word, FIELD_BOX_VERTEX_COUNT));
        break;
    case GE_BOFS:
        ge->matrices[MATRIX_BONES].counter = field_of(word, FIELD_BONE_COUNTER);
        break;
    case GE_BONE:
        store_matrix_element(ge, MATRIX_BONES, word);
        break;
    case GE_WMS:
    case GE_VMS:
    case GE_PMS:
    case GE_TMS:
        ge->matrices[matrix_of(command)].counter = field_of(word, FIELD_WORLD_COUNTER);
        break;
    case GE_WORLD:
    case GE_VIEW:
    case GE_PROJ:
    case GE_TMATRIX:
        store_matrix_element(ge, matrix_of(command), word);
        break;
    case GE_CBP:
    case GE_CBPH:
        ge->palette_payload = 0;
        break;
    case GE_CLOAD:
        ge_load_palette(ge, palette_address(ge), field_of(word, FIELD_PALETTE_BLOCKS));
        break;
    case GE_TFLUSH:
        flush_texture_cache(ge);
        break;
    case GE_TRXSBP:
    case GE_TRXSBW:
        ge->transfer_payload = 0;
        break;
    case GE_TRXKICK:
        run_transfer(ge);
        break;
    default:
        break;
    }
}

void ge_command(Ge *ge, uint32_t word)
{
    const Command command = word_command(word);
    const uint32_t value = word & COMMAND_VALUE_MASK;
    const uint32_t effect = effects[command];
    if (effect == ACTS) {
        act(ge, word);
    } else if (ge->registers[command] != value) {
        if (effect != NO_STATE) {
            ge_change_state(ge, effect);
        }
        ge->registers[command] = value;
    }
}
