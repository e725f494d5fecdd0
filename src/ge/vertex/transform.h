/* From model space to clip space. docs/hardware/vertex.md, sections 8 and 12. */
#ifndef GE_VERTEX_TRANSFORM_H
#define GE_VERTEX_TRANSFORM_H

#include "ge/vertex/vertex.h"
#include "ge/vertex/viewport.h"

/* The matrices, as the columns that a point is multiplied by, and what comes after them. */
typedef struct {
    Factors to_clip[AXES + 1];
    Factors to_view_depth;
    bool has_texture_columns; /* they are worked out when first used */
    Factors to_texture[COORDINATES];
    Viewport viewport;
} Transform;

/* One column of a matrix that has four rows of `width`. */
static inline Factors matrix_column(const uint32_t *elements, size_t width, size_t column)
{
    Factors result;
    for (size_t row = 0; row <= AXES; row++) {
        result.axis[row] = factor((VecF32)splat_u32(elements[width * row + column]));
    }
    return result;
}

/* Works out again whatever has changed. */
const Transform *current_transform(Ge *ge) PER_CPU(current_transform);

void to_clip_space(const Transform *transform, const Vector3 *model, ClipPosition *clip)
    PER_CPU(to_clip_space);

#endif
