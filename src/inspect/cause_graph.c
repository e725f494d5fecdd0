#include "inspect/cause_graph.h"

#include "base/array.h"
#include "base/pages.h"

bool cause_graph_create(CauseGraph *graph, uint32_t vram_bytes)
{
    const size_t bytes = (size_t)vram_bytes * sizeof(CauseId);
    *graph = (CauseGraph){
        .causes = calloc(1, sizeof(Cause)),
        .count = 1,
        .vram = pages_allocate(bytes, bytes),
        .vram_bytes = vram_bytes,
    };
    return graph->causes != nullptr && graph->vram != nullptr;
}

void cause_graph_free(CauseGraph *graph)
{
    free(graph->causes);
    pages_free(graph->vram, (size_t)graph->vram_bytes * sizeof(CauseId));
    *graph = (CauseGraph){};
}

CauseId cause_graph_append(CauseGraph *graph, Cause cause)
{
    Cause *const causes = graph->count < MAX_CAUSES && !graph->is_full
                              ? array_make_room(graph->causes, graph->count, sizeof *causes)
                              : nullptr;
    if (causes == nullptr) {
        graph->is_full = true;
        return NO_CAUSE;
    }
    graph->causes = causes;
    causes[graph->count] = cause;
    return graph->count++;
}
