/* What each byte of VRAM came from, as a graph that blame and trimming both walk.
 *
 * A cause is a draw's fragment together with the causes of all that it read. Fragments of one draw that
 * read the same causes share one, so a clear is a single cause and a frame has few. A cause refers only
 * to earlier ones, and those of one draw lie together. */
#ifndef INSPECT_CAUSE_GRAPH_H
#define INSPECT_CAUSE_GRAPH_H

#include "base/observer.h"

typedef uint32_t CauseId;

enum {
    NO_CAUSE = 0, /* of bytes that no draw had a part in */
    NO_DRAW = 0,  /* of immediate vertices, which have no number */
    MAX_CAUSES = 1 << 25,
    RECENT_CAUSES = 1 << 12,
};

typedef enum {
    CAUSE_CHANGE,    /* a fragment stored this value */
    CAUSE_NO_CHANGE, /* a fragment was rejected or blended in nothing, so this is still its INPUT_UNDER */
    CAUSE_MIX,       /* no fragment: its inputs were read together, as a filter reads texels */
} CauseKind;

typedef enum {
    INPUT_UNDER, /* the colour that was there */
    INPUT_TEXEL,
    INPUT_DEPTH,
    INPUT_STENCIL,
    INPUT_COUNT,
} CauseInput;

typedef struct {
    CauseId inputs[INPUT_COUNT];
    uint32_t draw;
    CauseKind kind;
} Cause;

typedef struct {
    Cause *causes; /* the first stands for NO_CAUSE */
    uint32_t count;
    bool is_full; /* causes have been lost, for want of memory */

    CauseId *vram; /* one for each byte */
    uint32_t vram_bytes;
    CauseId recent[RECENT_CAUSES]; /* by hash, to find an equal cause again */
} CauseGraph;

/* False when memory runs out. End with cause_graph_free either way. */
bool cause_graph_create(CauseGraph *graph, uint32_t vram_bytes);
void cause_graph_free(CauseGraph *graph);

/* NO_CAUSE if the graph is full. */
CauseId cause_graph_append(CauseGraph *graph, Cause cause);

/* A cause equal to this one, new or not. */
static inline CauseId cause_graph_add(CauseGraph *graph, Cause cause)
{
    const CauseId *const inputs = cause.inputs;
    const uint32_t hash = inputs[0] * 0x9E3779B1U + inputs[1] * 0x85EBCA77U + inputs[2] * 0xC2B2AE3DU +
                          inputs[3] * 0x27D4EB2FU + (uint32_t)cause.kind * 0x165667B1U;
    CauseId *const recent = &graph->recent[hash / (UINT32_MAX / RECENT_CAUSES + 1)];
    const Cause *const known = &graph->causes[*recent];
    if (known->inputs[0] != inputs[0] || known->inputs[1] != inputs[1] || known->inputs[2] != inputs[2] ||
        known->inputs[3] != inputs[3] || known->draw != cause.draw || known->kind != cause.kind) {
        *recent = cause_graph_append(graph, cause);
    }
    return *recent;
}

/* Gathers causes into one. */
typedef struct {
    Cause cause;
    uint32_t count;
} CauseMix;

static inline CauseMix mix_begin(uint32_t draw)
{
    return (CauseMix){.cause = {.draw = draw, .kind = CAUSE_MIX}};
}

static inline CauseId mix_end(CauseGraph *graph, const CauseMix *mix)
{
    return mix->count <= 1 ? mix->cause.inputs[0] : cause_graph_add(graph, mix->cause);
}

static inline void mix_add(CauseGraph *graph, CauseMix *mix, CauseId id)
{
    const CauseId *const inputs = mix->cause.inputs;
    if (id == NO_CAUSE || id == inputs[0] || id == inputs[1] || id == inputs[2] || id == inputs[3]) {
        return;
    }
    if (mix->count == INPUT_COUNT) {
        const CauseId so_far = mix_end(graph, mix);
        *mix = mix_begin(mix->cause.draw);
        mix->cause.inputs[mix->count++] = so_far;
    }
    mix->cause.inputs[mix->count++] = id;
}

/* VRAM's size is a power of two, and offsets wrap. */
static inline CauseId *cause_of_byte(const CauseGraph *graph, uint32_t offset)
{
    return &graph->vram[offset & (graph->vram_bytes - 1)];
}

static inline void mix_add_bytes(CauseGraph *graph, CauseMix *mix, uint32_t offset, uint32_t length)
{
    CauseId previous = NO_CAUSE;
    for (uint32_t i = 0; i < length; i++) {
        const CauseId id = *cause_of_byte(graph, offset + i);
        if (id != previous) {
            mix_add(graph, mix, id);
        }
        previous = id;
    }
}

/* A pixel's last byte stands for its stencil, and the others for its colour. That is so in a 32-bit
 * pixel, and keeps the two apart in a 16-bit one. */
static inline uint32_t colour_bytes(uint32_t pixel_bytes)
{
    return pixel_bytes - 1;
}

#endif
