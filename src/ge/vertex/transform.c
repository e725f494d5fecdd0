#include "ge/vertex/transform.h"

#include "ge/vertex/unit.h"

enum {
    SIDE = 4,
    ELEMENTS = SIDE * SIDE,
};

typedef struct {
    uint32_t elements[ELEMENTS];
} SquareMatrix;

static SquareMatrix with_fourth_column(const Matrix *matrix)
{
    SquareMatrix square = {.elements[ELEMENTS - 1] = FLOAT_ONE};
    for (size_t row = 0; row < SIDE; row++) {
        memcpy(square.elements + SIDE * row, matrix->elements + AXES * row, AXES * sizeof(uint32_t));
    }
    return square;
}

/* Each lane computes one element. */
static SquareMatrix matrix_product(const uint32_t *left, const uint32_t *right)
{
    SquareMatrix product;
    for (int32_t first = 0; first < ELEMENTS; first += LANES) {
        const VecI32 element = lane_numbers() + first;
        Factor row[SIDE];
        Factor column[SIDE];
        for (int32_t k = 0; k < SIDE; k++) {
            row[k] = factor((VecF32)lookup_words(left, ELEMENTS, (element & -SIDE) + k));
            column[k] = factor((VecF32)lookup_words(right, ELEMENTS, (element & (SIDE - 1)) + SIDE * k));
        }
        store_vector(product.elements + first, (VecI32)row_sum(row, column, SIDE));
    }
    return product;
}

/* The matrices are multiplied together first, always as (world x view) x projection. */
const Transform *current_transform(Ge *ge)
{
    Transform *const transform = &ge->vertex_unit->transform;
    if ((ge->outdated_in_units & TRANSFORM_STATE) != 0) {
        read_viewport(ge, &transform->viewport);
        ge->outdated_in_units &= ~(uint32_t)TRANSFORM_STATE;
    }
    if ((ge->outdated_in_units & MATRIX_STATE) != 0) {
        const SquareMatrix world = with_fourth_column(&ge->matrices[MATRIX_WORLD]);
        const SquareMatrix view = with_fourth_column(&ge->matrices[MATRIX_VIEW]);
        const SquareMatrix to_view = matrix_product(world.elements, view.elements);
        const SquareMatrix to_clip =
            matrix_product(to_view.elements, ge->matrices[MATRIX_PROJECTION].elements);
        for (uint32_t axis = 0; axis < SIDE; axis++) {
            transform->to_clip[axis] = matrix_column(to_clip.elements, SIDE, axis);
        }
        transform->to_view_depth = matrix_column(to_view.elements, SIDE, AXIS_Z);
        transform->has_texture_columns = false;

        /* The lights are placed relative to the world and view matrices. */
        ge->outdated_in_units = (ge->outdated_in_units & ~(uint32_t)MATRIX_STATE) | LIGHTING_STATE;
    }
    return transform;
}

INLINE ClipPosition clip_position(const Transform *transform, const Vector3 *model)
{
    const Factors point = factors(model);
    ClipPosition clip;
#pragma GCC unroll 4
    for (uint32_t axis = 0; axis < SIDE; axis++) {
        clip.axis[axis] = transform_point(&point, &transform->to_clip[axis]);
    }
    return clip;
}

void to_clip_space(const Transform *transform, const Vector3 *model, ClipPosition *clip)
{
    *clip = clip_position(transform, model);
}

/* The clip values are compared directly, and a vertex on a plane is inside. */
INLINE VecI32 plane_flags(const ClipPosition *clip)
{
    const VecF32 w = clip->axis[AXIS_W];
    VecI32 flags = (~(w > 0.0F) & W_NOT_POSITIVE) | ((w < 0.0F) & W_NEGATIVE);
#pragma GCC unroll 3
    for (uint32_t axis = 0; axis < AXES; axis++) {
        flags |= ((clip->axis[axis] > w) & OUTSIDE_RIGHT << 2 * axis) |
                 ((clip->axis[axis] < negated(w)) & OUTSIDE_LEFT << 2 * axis);
    }
    return flags;
}

INLINE Mask is_extreme(const ClipPosition *clip)
{
    const VecI32 w_exponent = exponent_bits(clip->axis[AXIS_W]);
    const VecI32 largest =
        larger_exponent(larger_exponent(exponent_bits(clip->axis[AXIS_X]), exponent_bits(clip->axis[AXIS_Y])),
                        larger_exponent(exponent_bits(clip->axis[AXIS_Z]), w_exponent));
    return (w_exponent == 0) | (largest == FLOAT_EXPONENT);
}

INLINE Vector3 model_at(const Positions *positions, uint32_t slot)
{
    return (Vector3){{(VecF32)load_vector(positions->model[AXIS_X] + slot),
                      (VecF32)load_vector(positions->model[AXIS_Y] + slot),
                      (VecF32)load_vector(positions->model[AXIS_Z] + slot)}};
}

static void place_in_clip_space(Ge *ge, const Transform *transform)
{
    Positions *const positions = &ge->vertex_unit->positions;
    for (uint32_t slot = FIRST_SLOT, end = end_slot(ge); slot < end; slot += LANES) {
        const Vector3 model = model_at(positions, slot);
        const ClipPosition clip = clip_position(transform, &model);
#pragma GCC unroll 4
        for (uint32_t axis = 0; axis < SIDE; axis++) {
            store_vector(positions->clip[axis] + slot, (VecI32)clip.axis[axis]);
        }
        store_vector(positions->flags + slot, plane_flags(&clip));
        const VecI32 slots = lane_numbers() + (int32_t)slot;
        warn_about_lanes(ge, is_extreme(&clip), &slots, WARNING_EXTREME_NUMBER);
    }
}

void place_queued_vertices(Ge *ge)
{
    VertexUnit *const unit = ge->vertex_unit;
    for (uint32_t slot = FIRST_SLOT, end = end_slot(ge); slot < end; slot += LANES) {
        Vector3 model;
        fetch_positions(ge, &unit->queue.source, (const VecI32 *)(unit->queue.offsets + slot), &model);
#pragma GCC unroll 3
        for (uint32_t axis = 0; axis < AXES; axis++) {
            store_vector(unit->positions.model[axis] + slot, (VecI32)model.axis[axis]);
        }
        if (ge->state.mode.through) {
            place_through(ge, &model, slot);
        }
    }
    if (!ge->state.mode.through) {
        const Transform *const transform = current_transform(ge);
        place_in_clip_space(ge, transform);
        place_on_screen(ge, &transform->viewport);
    }
}
