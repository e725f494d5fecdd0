/* The vertex unit: a queue of vertices that share one state, and the stages that it passes through.
 *
 *   queue.c      draws become slots, each saying where its vertex is and what it completes
 *   fetch.c      bytes become numbers; morphing and skinning
 *   transform.c  every slot gets a clip position and flags
 *   viewport.c   and then a screen position
 *   reject.c     most primitives are found to be invisible, a vector of them at a time
 *   shade.c      the vertices of the rest get texture coordinates, fog and (lighting.c) colours
 *   primitives.c each of those primitives is clipped (clip.c), culled and rasterised */
#ifndef GE_VERTEX_UNIT_H
#define GE_VERTEX_UNIT_H

#include "ge/context.h"
#include "ge/vertex/fetch.h"
#include "ge/vertex/lighting.h"
#include "ge/vertex/patch.h"
#include "ge/vertex/transform.h"
#include "ge/vertex/vertex.h"

enum {
    /* Vertices that are held for an unfinished primitive sit just before the new ones, so a
     * primitive's vertices are always neighbours. Only a fan's hub is elsewhere. */
    HUB_SLOT = 13,
    FIRST_SLOT = 16,
    QUEUE_CAPACITY = MAX_LOCATED_VERTICES,
    SLOTS = FIRST_SLOT + QUEUE_CAPACITY + 16, /* with room to store a whole vector at the last */

    /* A slot's role is this, or the slot of the first vertex of the primitive that it completes. */
    COMPLETES_NOTHING = -1,
    ROLE_SLOT_BITS = 0xFFFF,
    ROLE_SWAPPED = 1 << 16, /* a strip's odd triangle, whose first two vertices change places */
};

typedef enum {
    SHAPE_POINT,
    SHAPE_LINE,
    SHAPE_TRIANGLE,
    SHAPE_RECTANGLE,
} Shape;

typedef struct {
    PrimitiveType type;
    uint32_t count; /* vertices since the primitive began; it stays small, keeping its remainder by 6 */
    uint32_t hub_slot;
} Assembler;

#define SLOT_ARRAY(type, name) alignas(VECTOR_BYTES) type name[SLOTS]

typedef struct {
    VertexSource source;
    Shape shape;
    bool has_fans;
    SLOT_ARRAY(int32_t, offsets);
    SLOT_ARRAY(int32_t, roles);
    SLOT_ARRAY(int32_t, draws);
} Queue;

typedef struct {
    SLOT_ARRAY(int32_t, x);
    SLOT_ARRAY(int32_t, y);
    SLOT_ARRAY(int32_t, z);
    SLOT_ARRAY(int32_t, flags);
    SLOT_ARRAY(float, clip[4]);
    SLOT_ARRAY(float, model[AXES]);
} Positions;

typedef struct {
    uint32_t count;
    SLOT_ARRAY(int32_t, slots);
} SlotList;

/* What a vertex without a UV or a normal gets: those of the latest vertex that had them, in any draw. */
typedef struct {
    float uv[2];
    float normal[AXES];
} Inherited;

struct VertexUnit {
    Assembler assembler;
    Inherited inherited;

    /* From here on, everything is written before it is read. */
    Queue queue;
    Transform transform;
    Positions positions;
    SlotList survivors; /* the slots that complete a primitive that may be visible */
    SlotList needed;    /* the slots whose attributes matter */
    Vertex vertices[SLOTS];
    Lighting lighting;
    PatchScratch patch;
    uint8_t staged_vertices[MAX_LOCATED_VERTICES * MAX_VERTEX_BYTES + sizeof(uint32_t)];
};

static inline uint32_t end_slot(const Ge *ge)
{
    return FIRST_SLOT + ge->queued_vertices;
}

static inline bool watches_vertices(const Ge *ge)
{
    return ge->choice == DRAW_WATCHED && ge->vertex_watcher.vertex_seen != nullptr;
}

/* A warning about the first of some lanes, which hold the given slots. */
static inline void warn_about_lanes(Ge *ge, Mask lanes, const VecI32 *slots, GeWarning warning)
{
    if (RARELY(any_lane(lanes))) {
        ge_warn_at(ge, warning,
                   (uint32_t)ge->vertex_unit->queue.draws[(*slots)[__builtin_ctz(mask_bits(lanes))]]);
    }
}

/* ---- queue.c ---- */

/* Starts a primitive, or continues one, with vertices from `source`. */
void begin_primitive(Ge *ge, PrimitiveType type, const VertexSource *source) PER_CPU(begin_primitive);

/* Where the next offsets go. `count` is cut down to what fits, which is at least one. */
int32_t *reserve_slots(Ge *ge, uint32_t *count) PER_CPU(reserve_slots);
void commit_slots(Ge *ge, uint32_t count) PER_CPU(commit_slots);

void queue_draw(Ge *ge, PrimitiveType type, uint32_t count) PER_CPU(queue_draw);
void draw_queue(Ge *ge) PER_CPU(draw_queue);

/* Draws the queue, whose one slot was filled with a finished vertex. */
void draw_finished_vertex(Ge *ge, const Vertex *vertex) PER_CPU(draw_finished_vertex);

/* ---- The stages ---- */

void place_queued_vertices(Ge *ge) PER_CPU(place_queued_vertices);
void find_survivors(Ge *ge) PER_CPU(find_survivors);

/* `holds_vertices` says that some will outlast the state, and so need even the attributes that it ignores. */
void shade_needed_vertices(Ge *ge, bool holds_vertices) PER_CPU(shade_needed_vertices);
void draw_survivors(Ge *ge) PER_CPU(draw_survivors);

/* Sets `divided` from `texture` and w. */
void divide_coordinates(const DrawMode *mode, Vertex *vertex) PER_CPU(divide_coordinates);

/* ---- Other sources of vertices ---- */

void draw_immediate(Ge *ge, PrimitiveType type) PER_CPU(draw_immediate);
bool test_box(Ge *ge, uint32_t count) PER_CPU(test_box);

#endif
