/* The differences that edges and filtering do not explain. */
#ifndef COMPARE_TOLERANCE_H
#define COMPARE_TOLERANCE_H

#include "base/error.h"

/* Sets area_pixels and shifted_blocks, given the comparison's bounds and max_difference. Fails only when
 * memory runs out. */
bool tolerance_measure(const GereplayPicture *actual, const GereplayPicture *expected,
                       GereplayComparison *comparison, Error *error);

#endif
