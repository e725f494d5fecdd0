#include "inspect/cause_graph.h"

#include "base/array.h"
#include "base/pages.h"

#include <string.h>

bool cause_graph_create(CauseGraph *graph, uint32_t vram_bytes)
{
    const size_t bytes = (size_t)vram_bytes * sizeof(CauseId);
    *graph = (CauseGraph){
        .causes = calloc(1, sizeof(Cause)),
        .count = 1,
        .vram = pages_allocate(bytes, bytes),
        .vram_bytes = vram_bytes,
    };
    return graph->causes != NULL && graph->vram != NULL;
}

void cause_graph_free(CauseGraph *graph)
{
    free(graph->causes);
    pages_free(graph->vram, (size_t)graph->vram_bytes * sizeof(CauseId));
    *graph = (CauseGraph){0};
}

static uint32_t hash_of(const Cause *cause)
{
    const CauseId *const inputs = cause->inputs;
    const uint32_t sum = inputs[0] * 0x9E3779B1U + inputs[1] * 0x85EBCA77U + inputs[2] * 0xC2B2AE3DU +
                         inputs[3] * 0x27D4EB2FU + (uint32_t)cause->kind * 0x165667B1U;
    return sum / (UINT32_MAX / RECENT_CAUSES + 1);
}

CauseId cause_graph_add(CauseGraph *graph, const Cause *cause)
{
    CauseId *const recent = &graph->recent[hash_of(cause)];
    if (memcmp(&graph->causes[*recent], cause, sizeof *cause) == 0) {
        return *recent;
    }
    Cause *const causes = graph->count < MAX_CAUSES && !graph->is_full
                              ? array_make_room(graph->causes, graph->count, sizeof *causes)
                              : NULL;
    if (causes == NULL) {
        graph->is_full = true;
        return NO_CAUSE;
    }
    graph->causes = causes;
    causes[graph->count] = *cause;
    *recent = graph->count++;
    return *recent;
}
