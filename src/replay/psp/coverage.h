/* A set of runs in VRAM that may overlap, from which any run can be taken out again. Places count in
 * halfwords, the smallest pixel. */
#ifndef REPLAY_PSP_COVERAGE_H
#define REPLAY_PSP_COVERAGE_H

#include "ge/memory.h"
#include "replay/psp/bitmap.h"

enum {
    VRAM_HALFWORDS = VRAM_BYTES / 2,
    COVERAGE_BLOCKS = VRAM_HALFWORDS / WORD_BITS,
};

/* For a block in which some run starts or ends: how many such runs lie on each halfword. */
typedef struct {
    uint64_t covered;
    uint32_t runs[WORD_BITS];
} CoverageEdges;

typedef struct {
    uint32_t whole_runs;
    uint32_t edges; /* an index; 0 is a shared one that stays empty */
} CoverageBlock;

/* A zeroed one is empty. Most of it is never touched. */
typedef struct {
    CoverageBlock blocks[COVERAGE_BLOCKS];
    uint32_t last_edges;
    CoverageEdges edges[1 + COVERAGE_BLOCKS];
} Coverage;

typedef enum {
    COVERAGE_REMOVE = -1,
    COVERAGE_ADD = 1,
} CoverageChange;

/* The part of a run that lies past the end of VRAM is ignored. */
void coverage_change(Coverage *coverage, uint32_t start, uint32_t end, CoverageChange change);

/* Fills in the words of a bitmap of VRAM that hold this range. */
void coverage_read(const Coverage *coverage, uint32_t start, uint32_t end, uint64_t *bitmap);

#endif
