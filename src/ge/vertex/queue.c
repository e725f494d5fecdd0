/* Primitive assembly, and the queue in which small draws wait to fill a vector together.
 * docs/hardware/vertex.md, section 13. */
#include "ge/vertex/unit.h"

typedef struct {
    Shape shape;
    int32_t corners;
    int32_t period; /* new vertices from one primitive to the next */
} Topology;

static const Topology topologies[] = {
    [PRIMITIVE_POINTS] = {SHAPE_POINT, 1, 1},
    [PRIMITIVE_LINES] = {SHAPE_LINE, 2, 2},
    [PRIMITIVE_LINE_STRIP] = {SHAPE_LINE, 2, 1},
    [PRIMITIVE_TRIANGLES] = {SHAPE_TRIANGLE, 3, 3},
    [PRIMITIVE_TRIANGLE_STRIP] = {SHAPE_TRIANGLE, 3, 1},
    [PRIMITIVE_TRIANGLE_FAN] = {SHAPE_TRIANGLE, 3, 1},
    [PRIMITIVE_RECTANGLES] = {SHAPE_RECTANGLE, 2, 2},
};

enum {
    COMMON_PERIOD = 6, /* of every type, and of a strip's parity */
};

void begin_primitive(Ge *ge, PrimitiveType type, const VertexSource *source)
{
    VertexUnit *const unit = ge->vertex_unit;
    const Shape shape = topologies[type == PRIMITIVE_CONTINUE ? unit->assembler.type : type].shape;
    if (shape != unit->queue.shape || source->base != unit->queue.source.base) {
        ge_draw_queue(ge);
    }
    if (type != PRIMITIVE_CONTINUE) {
        unit->assembler = (Assembler){.type = type};
    }
    unit->queue.shape = shape;
    unit->queue.source = *source;
}

int32_t *reserve_slots(Ge *ge, uint32_t *count)
{
    if (ge->queued_vertices == QUEUE_CAPACITY) {
        draw_queue(ge);
    }
    *count = min_u32(*count, QUEUE_CAPACITY - ge->queued_vertices);
    return ge->vertex_unit->queue.offsets + end_slot(ge);
}

/* For numbers below 512, and a period of 1, 2 or 3. The reciprocals are 512 / period, rounded up. */
INLINE Mask is_multiple_of(VecI32 numbers, int32_t period)
{
    static const int32_t reciprocals[] = {0, 512, 256, 171};
    const VecI32 quotients = multiply_add_pairs(numbers, splat_i32(reciprocals[period])) >> 9;
    return multiply_add_pairs(quotients, splat_i32(period)) == numbers;
}

void commit_slots(Ge *ge, uint32_t count)
{
    Queue *const queue = &ge->vertex_unit->queue;
    Assembler *const assembler = &ge->vertex_unit->assembler;
    const Topology topology = topologies[assembler->type];
    const bool is_fan = assembler->type == PRIMITIVE_TRIANGLE_FAN;
    const int32_t alternates = assembler->type == PRIMITIVE_TRIANGLE_STRIP ? ROLE_SWAPPED : 0;
    const uint32_t first_slot = end_slot(ge);
    if (assembler->count == 0) {
        assembler->hub_slot = first_slot;
    }
    queue->has_fans = is_fan || (queue->has_fans && first_slot > FIRST_SLOT);

    for (uint32_t i = 0; i < count; i += LANES) {
        const VecI32 arrived = lane_numbers() + (int32_t)(assembler->count + i + 1);
        const Mask completes = (arrived >= topology.corners) & is_multiple_of(arrived, topology.period);
        const VecI32 neighbour = lane_numbers() + ((int32_t)(first_slot + i + 1) - topology.corners);
        const VecI32 first_corner = is_fan ? splat_i32((int32_t)assembler->hub_slot) : neighbour;
        const VecI32 swapped = ((arrived & 1) == 0) & alternates;
        store_vector(queue->roles + first_slot + i,
                     select_i32(completes, first_corner | swapped, splat_i32(COMPLETES_NOTHING)));
        store_vector(queue->draws + first_slot + i, (VecI32)splat_u32(ge->current_draw));
    }
    const uint32_t total = assembler->count + count;
    assembler->count = total < COMMON_PERIOD ? total : COMMON_PERIOD + total % COMMON_PERIOD;
    ge->queued_vertices += count;
}

void queue_draw(Ge *ge, PrimitiveType type, uint32_t count)
{
    const VertexSource source = current_vertex_source(ge);
    const bool reads_vram = source.is_staged || (ge->format.index_size != SIZE_ABSENT &&
                                                 memory_area(ge->index_address) == AREA_VRAM);
    begin_primitive(ge, type, &source);
    for (uint32_t done = 0; done < count && ge_spend(ge, QUEUE_CAPACITY);) {
        if (reads_vram) {
            ge_draw_queue(ge);
        }
        uint32_t part = count - done;
        int32_t *const offsets = reserve_slots(ge, &part);
        locate_vertices(ge, &source, done, part, offsets);
        commit_slots(ge, part);
        done += part;
    }
    if (source.is_staged) {
        ge_draw_queue(ge);
    }
}

/* How many of the latest vertices a draw of type 7 would build on. A fan's hub comes on top. */
static uint32_t held_count(const Assembler *assembler)
{
    const Topology topology = topologies[assembler->type];
    if (topology.period > 1) {
        return assembler->count % (uint32_t)topology.period;
    }
    return min_u32(assembler->count,
                   assembler->type == PRIMITIVE_TRIANGLE_FAN ? 1 : (uint32_t)topology.corners - 1);
}

/* Those of the survivors, those that will be held, and the last one, which later draws may inherit from. */
static void list_needed_slots(Ge *ge, uint32_t held)
{
    VertexUnit *const unit = ge->vertex_unit;
    const uint32_t end = end_slot(ge);
    const uint32_t second_back = unit->queue.shape == SHAPE_POINT ? 0 : 1;
    uint8_t is_needed[SLOTS];
    memset(is_needed, watches_vertices(ge), sizeof is_needed);

    for (uint32_t i = 0; i < unit->survivors.count; i++) {
        const uint32_t slot = (uint32_t)unit->survivors.slots[i];
        is_needed[unit->queue.roles[slot] & ROLE_SLOT_BITS] = true;
        is_needed[slot - second_back] = true;
        is_needed[slot] = true;
    }
    is_needed[end - 1] = true;
    is_needed[end - max_u32(held, 1)] = true;
    if (unit->assembler.type == PRIMITIVE_TRIANGLE_FAN) {
        is_needed[unit->assembler.hub_slot] = true;
    }
    memset(is_needed + end, false, LANES);

    uint32_t count = 0;
    for (uint32_t slot = FIRST_SLOT; slot < end; slot += LANES) {
        count += append_lane_numbers(unit->needed.slots + count, flag_bits(is_needed + slot), (int32_t)slot);
    }
    unit->needed.count = count;
}

static void put_in_slot(VertexUnit *unit, const Vertex *vertex, uint32_t slot)
{
    unit->vertices[slot] = *vertex;
    unit->positions.x[slot] = vertex->x;
    unit->positions.y[slot] = vertex->y;
    unit->positions.flags[slot] = vertex->flags;
}

/* Held vertices are finished ones, so later changes of state do not alter them. */
static void hold_vertices(Ge *ge, uint32_t held)
{
    VertexUnit *const unit = ge->vertex_unit;
    if (unit->assembler.type == PRIMITIVE_TRIANGLE_FAN && unit->assembler.count > 0) {
        put_in_slot(unit, &unit->vertices[unit->assembler.hub_slot], HUB_SLOT);
        unit->assembler.hub_slot = HUB_SLOT;
    }
    for (uint32_t back = held; back > 0; back--) {
        put_in_slot(unit, &unit->vertices[end_slot(ge) - back], FIRST_SLOT - back);
    }
    ge->queued_vertices = 0;
}

/* The lanes after the last vertex repeat it, and complete nothing. */
static void pad_queue(Ge *ge)
{
    Queue *const queue = &ge->vertex_unit->queue;
    const uint32_t end = end_slot(ge);
    store_vector(queue->offsets + end, splat_i32(queue->offsets[end - 1]));
    store_vector(queue->roles + end, splat_i32(COMPLETES_NOTHING));
}

void draw_queue(Ge *ge)
{
    const uint32_t held = held_count(&ge->vertex_unit->assembler);
    pad_queue(ge);
    place_queued_vertices(ge);
    find_survivors(ge);
    list_needed_slots(ge, held);
    shade_needed_vertices(ge, held > 0);
    draw_survivors(ge);
    hold_vertices(ge, held);
}

void draw_finished_vertex(Ge *ge, const Vertex *vertex)
{
    commit_slots(ge, 1);
    pad_queue(ge);
    put_in_slot(ge->vertex_unit, vertex, FIRST_SLOT);
    find_survivors(ge);
    draw_survivors(ge);
    hold_vertices(ge, held_count(&ge->vertex_unit->assembler));
}
