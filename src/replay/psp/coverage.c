#include "replay/psp/coverage.h"

static void change_edges(Coverage *coverage, CoverageBlock *block, uint32_t first, uint32_t count,
                         CoverageChange change)
{
    if (block->edges == 0) {
        block->edges = ++coverage->last_edges;
    }
    CoverageEdges *const edges = &coverage->edges[block->edges];
    uint64_t covered = edges->covered;
    for (uint32_t i = first; i < first + count; i++) {
        edges->runs[i] += (uint32_t)change;
        const uint64_t bit = (uint64_t)1 << i;
        covered = edges->runs[i] != 0 ? covered | bit : covered & ~bit;
    }
    edges->covered = covered;
}

void coverage_change(Coverage *coverage, uint32_t start, uint32_t end, CoverageChange change)
{
    end = min_u32(end, VRAM_HALFWORDS);
    while (start < end) {
        CoverageBlock *const block = &coverage->blocks[start / WORD_BITS];
        const uint32_t count = min_u32(end - start, WORD_BITS - start % WORD_BITS);
        if (count == WORD_BITS) {
            block->whole_runs += (uint32_t)change;
        } else {
            change_edges(coverage, block, start % WORD_BITS, count, change);
        }
        start += count;
    }
}

void coverage_read(const Coverage *coverage, uint32_t start, uint32_t end, uint64_t *bitmap)
{
    for (uint32_t i = start / WORD_BITS; i * WORD_BITS < end; i++) {
        const CoverageBlock block = coverage->blocks[i];
        bitmap[i] = block.whole_runs != 0 ? UINT64_MAX : coverage->edges[block.edges].covered;
    }
}
