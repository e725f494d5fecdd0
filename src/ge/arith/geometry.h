/* Dot products and unit vectors, as the GE forms them. docs/hardware/arithmetic.md, sections 5 and 8. */
#ifndef GE_ARITH_GEOMETRY_H
#define GE_ARITH_GEOMETRY_H

#include "ge/arith/functions.h"

enum {
    AXIS_X,
    AXIS_Y,
    AXIS_Z,
    AXIS_W,
    AXES = 3, /* without W */
};

typedef struct {
    VecF32 axis[AXES];
} Vector3;

/* A vector ready for row sums. Its fourth element is 1, which picks up a matrix's translation. */
typedef struct {
    Factor axis[AXES + 1];
} Factors;

INLINE Vector3 splat_vector3(float x, float y, float z)
{
    return (Vector3){{splat_f32(x), splat_f32(y), splat_f32(z)}};
}

INLINE Vector3 select_vector3(Mask mask, Vector3 if_set, Vector3 if_clear)
{
    return (Vector3){{select_f32(mask, if_set.axis[AXIS_X], if_clear.axis[AXIS_X]),
                      select_f32(mask, if_set.axis[AXIS_Y], if_clear.axis[AXIS_Y]),
                      select_f32(mask, if_set.axis[AXIS_Z], if_clear.axis[AXIS_Z])}};
}

INLINE Factors factors(const Vector3 *v)
{
    return (Factors){
        {factor(v->axis[AXIS_X]), factor(v->axis[AXIS_Y]), factor(v->axis[AXIS_Z]), factor(splat_f32(1.0F))}};
}

static inline VecF32 ge_dot(const Factors *a, const Factors *b)
{
    return row_sum(a->axis, b->axis, AXES);
}

/* A point times one column of a matrix, translation included. */
INLINE VecF32 transform_point(const Factors *point, const Factors *column)
{
    return row_sum(point->axis, column->axis, AXES + 1);
}

typedef struct {
    Vector3 unit; /* only near unit length; the vector as it was where this failed */
    VecF32 length;
    VecF32 squared_length;
    Mask failed; /* the squared length is zero or infinite */
} Normalised;

INLINE Mask has_no_direction(VecF32 squared_length)
{
    return (squared_length == 0.0F) | lanes_not_finite(squared_length);
}

static inline Normalised ge_normalise(const Vector3 *v)
{
    const Factors parts = factors(v);
    Normalised result = {.squared_length = ge_dot(&parts, &parts)};
    result.failed = has_no_direction(result.squared_length);

    const VecF32 squared_length = select_f32(result.failed, splat_f32(1.0F), result.squared_length);
    const Factor scale = factor(ge_inverse_root(squared_length));
    for (uint32_t axis = 0; axis < AXES; axis++) {
        result.unit.axis[axis] =
            select_f32(result.failed, v->axis[axis], row_sum(&parts.axis[axis], &scale, 1));
    }
    result.length = select_f32(result.failed, splat_f32(0.0F), ge_multiply(squared_length, scale.value));
    return result;
}

#endif
