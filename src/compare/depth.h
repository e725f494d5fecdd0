/* Comparing depth buffers. */
#ifndef COMPARE_DEPTH_H
#define COMPARE_DEPTH_H

#include "base/error.h"

typedef struct {
    uint32_t differing_pixels;
    uint32_t max_difference;
} DepthComparison;

/* Over the part of the PSP's screen that both cover. Fails if there is none. */
bool depth_compare(const GereplayDepth *actual, const GereplayDepth *expected, DepthComparison *comparison,
                   Error *error);

#endif
