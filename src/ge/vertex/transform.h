/* From model space to the screen. docs/hardware/vertex.md, sections 8, 9 and 12. */
#ifndef GE_VERTEX_TRANSFORM_H
#define GE_VERTEX_TRANSFORM_H

#include "ge/arith/geometry.h"
#include "ge/context.h"

typedef struct {
    Vector3 scale;
    Vector3 centre;
    VecU32 screen_offset[2]; /* in subpixels */
    bool is_moderate;
} Viewport;

/* The matrices, as the columns that a point is multiplied by, and what comes after them. */
typedef struct {
    Factors to_clip[AXES + 1];
    Factors to_view_depth;
    Viewport viewport;
} Transform;

typedef struct {
    VecF32 axis[AXES + 1];
} ClipPosition;

typedef struct {
    VecI32 x; /* in subpixels */
    VecI32 y;
    VecI32 z;
    Mask out_of_range;
} ScreenPosition;

/* One column of a matrix that has four rows of `width`. */
static inline Factors matrix_column(const uint32_t *elements, size_t width, size_t column)
{
    Factors result;
    for (size_t row = 0; row <= AXES; row++) {
        result.axis[row] = factor((VecF32)splat_u32(elements[width * row + column]));
    }
    return result;
}

INLINE VecF32 splat_register(const Ge *ge, Field field)
{
    return splat_f32(read_float(ge->registers, field));
}

/* Works out again whatever has changed. */
const Transform *current_transform(Ge *ge) PER_CPU(current_transform);

void to_clip_space(const Transform *transform, const Vector3 *model, ClipPosition *clip)
    PER_CPU(to_clip_space);
void to_screen(Ge *ge, const ClipPosition *clip, ScreenPosition *screen) PER_CPU(to_screen);

#endif
