#include "ge/draws.h"

#include "ge/context.h"

enum {
    LEAST_PATCH_POINTS = 4,
};

static bool addresses_are_valid(const Ge *ge)
{
    return memory_area(ge->vertex_address) != AREA_INVALID &&
           (ge->format.index_size == SIZE_ABSENT || memory_area(ge->index_address) != AREA_INVALID);
}

static void advance_addresses(Ge *ge, uint32_t count)
{
    if (ge->format.index_size == SIZE_ABSENT) {
        ge->vertex_address = address_plus(ge->vertex_address, count * ge->format.stride);
    } else {
        ge->index_address = address_plus(ge->index_address, count * element_bytes(ge->format.index_size));
    }
}

/* A draw that joins queued ones has their state, and so samples the same memory as they do. */
static void prepare_texture(Ge *ge)
{
    const Texture *const texture = &ge->state.texture;
    if (!ge->state.mode.textured || !texture->in_vram || ge->choice == DRAW_SKIPPED) {
        return;
    }
    if (texture->read_once_per_draw) {
        ge_draw_queue(ge);
    }
    if (ge->queued_vertices == 0) {
        choose_texture_memory(ge);
    }
}

static void queue_vertices(Ge *ge, uint32_t word)
{
    if (word_command(word) == GE_PRIM) {
        const PrimitiveType type = (PrimitiveType)field_of(word, FIELD_PRIMITIVE);
        doubt_draw(ge, type, ge->queued_vertices == 0);
        prepare_texture(ge);
        ge->pipeline->queue_draw(ge, type, field_of(word, FIELD_VERTEX_COUNT));
    } else if (min_u32(field_of(word, FIELD_BEZIER_POINTS_U), field_of(word, FIELD_BEZIER_POINTS_V)) >=
               LEAST_PATCH_POINTS) {
        prepare_texture(ge);
        ge->pipeline->queue_patch(ge, word);
    } else {
        ge_warn_if(ge, true, WARNING_PATCH_CORNER);
    }
}

static void draw_vertices(Ge *ge, uint32_t word)
{
    const bool is_patch = word_command(word) != GE_PRIM;
    const uint32_t count = is_patch
                               ? field_of(word, FIELD_BEZIER_POINTS_U) * field_of(word, FIELD_BEZIER_POINTS_V)
                               : field_of(word, FIELD_VERTEX_COUNT);
    if (count == 0) {
        ge->history.empty_draw_intervened = true;
        ge_warn_if(ge, is_patch, WARNING_PATCH_CORNER);
        return;
    }
    ge_decode_state(ge);
    if (!addresses_are_valid(ge)) {
        ge_warn_if(ge, true, WARNING_VERTEX_ADDRESS);
        return;
    }
    /* A payload may lie at any offset in a dump, which says nothing of its address in the game. */
    ge_warn_if(ge, ge->vertex_address < PAYLOAD_ADDRESS && ge->vertex_address % ge->format.alignment != 0,
               WARNING_VERTEX_ADDRESS);
    if (ge->format.position.size != SIZE_ABSENT) {
        queue_vertices(ge, word);
    }
    advance_addresses(ge, count);
}

/* An observer sees each draw by itself, so none stays queued. */
void run_draw(Ge *ge, uint32_t word)
{
    const Observer *const observer = ge->observer;
    if (ge->failure != nullptr) {
        return;
    }
    ge->current_draw = ++ge->draw_count;
    if (observer == nullptr) {
        draw_vertices(ge, word);
        return;
    }
    ge->choice = observer->draw_begins != nullptr ? observer->draw_begins(observer->context, ge->draw_count)
                                                  : DRAW_WATCHED;
    draw_vertices(ge, word);
    ge_draw_queue(ge);
    ge->choice = DRAW_UNWATCHED;
    if (observer->draw_ended != nullptr) {
        observer->draw_ended(observer->context, ge->draw_count);
    }
}

/* While an immediate vertex is drawn, each latched option stands in for the flag in one register. */
static const struct {
    Field option;
    Command command;
} stand_ins[] = {
    {FIELD_IMMEDIATE_ANTIALIASING, GE_AAE}, {FIELD_IMMEDIATE_SMOOTH, GE_SHADE},
    {FIELD_IMMEDIATE_CULLING, GE_BCE},      {FIELD_IMMEDIATE_KEEP_CLOCKWISE, GE_FFACE},
    {FIELD_IMMEDIATE_TEXTURING, GE_TME},    {FIELD_IMMEDIATE_FOG, GE_FGE},
    {FIELD_IMMEDIATE_DITHERING, GE_DTE},
};

void run_immediate_vertex(Ge *ge, uint32_t word)
{
    const PrimitiveType type = (PrimitiveType)field_of(word, FIELD_IMMEDIATE_PRIMITIVE);
    const Observer *const observer = ge->observer;
    ge_change_state(ge, MODE_STATE);
    if (type != PRIMITIVE_CONTINUE) {
        ge->immediate_options = word;
    }
    uint32_t own_values[COUNT_OF(stand_ins)];
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++) {
        own_values[i] = ge->registers[stand_ins[i].command];
        ge->registers[stand_ins[i].command] = field_of(ge->immediate_options, stand_ins[i].option);
    }
    if (observer != nullptr) {
        ge->choice = observer->immediate_begins != nullptr
                         ? observer->immediate_begins(observer->context, ge->draw_count)
                         : DRAW_WATCHED;
    }
    ge->current_draw = ge->draw_count + 1;
    ge_decode_state(ge);
    doubt_immediate(ge, type);
    prepare_texture(ge);
    ge->pipeline->draw_immediate(ge, type);

    ge->choice = DRAW_UNWATCHED;
    ge_change_state(ge, MODE_STATE);
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++) {
        ge->registers[stand_ins[i].command] = own_values[i];
    }
}

void run_box_test(Ge *ge, uint32_t count)
{
    ge_draw_queue(ge);
    ge_decode_state(ge);
    ge->box_is_visible = false;
    if (count > 0 && addresses_are_valid(ge)) {
        ge->box_is_visible = ge->pipeline->test_box(ge, count);
        advance_addresses(ge, count);
    }
}
