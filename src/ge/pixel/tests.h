/* The tests that a fragment must pass, and the stencil's operations. docs/hardware/pixel.md, sections 4, 5, 7
 * and 8. */
#ifndef GE_PIXEL_TESTS_H
#define GE_PIXEL_TESTS_H

#include "ge/pixel/unit.h"

/* It has no enable bit. */
void test_depth_range(const PixelState *pixel, FragmentBatch *batch) PER_CPU(test_depth_range);

/* Reads the depth buffer, and either rejects or fills in `passes_depth`. Returns whether every vector has a
 * lane that passes. */
bool compare_depths(const DrawState *state, const uint8_t *vram, bool rejects_now, FragmentBatch *batch)
    PER_CPU(compare_depths);

/* Returns whether any fragment is left. */
bool test_alpha(const PixelState *pixel, FragmentBatch *batch) PER_CPU(test_alpha);
void test_colour(const PixelState *pixel, FragmentBatch *batch) PER_CPU(test_colour);

/* Fills in `new_stencils` and `changes_stencil`. */
void test_stencil(Ge *ge, bool depth_is_pending) PER_CPU(test_stencil);

#endif
