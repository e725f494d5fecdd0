#include "compare/depth.h"

#include "base/numbers.h"
#include "image/picture.h"

#include <stdlib.h>

bool depth_compare(const GereplayDepth *actual, const GereplayDepth *expected, DepthComparison *comparison,
                   Error *error)
{
    const uint32_t width = min_u32(min_u32(actual->width, expected->width), PSP_SCREEN_WIDTH);
    const uint32_t height = min_u32(min_u32(actual->height, expected->height), PSP_SCREEN_HEIGHT);
    *comparison = (DepthComparison){};
    if (width == 0 || height == 0) {
        return error_set(error, "a %ux%u depth buffer and a %ux%u reference have no pixel in common",
                         actual->width, actual->height, expected->width, expected->height);
    }
    for (size_t y = 0; y < height; y++) {
        const uint16_t *const actual_row = actual->values + y * actual->width;
        const uint16_t *const expected_row = expected->values + y * expected->width;
        if (memcmp(actual_row, expected_row, width * sizeof *actual_row) == 0) {
            continue;
        }
        for (uint32_t x = 0; x < width; x++) {
            const uint32_t difference = (uint32_t)abs(actual_row[x] - expected_row[x]);
            comparison->differing_pixels += difference != 0;
            comparison->max_difference = max_u32(comparison->max_difference, difference);
        }
    }
    return true;
}
