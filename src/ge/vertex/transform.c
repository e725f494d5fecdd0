#include "ge/vertex/transform.h"

#include "ge/vertex/unit.h"

enum {
    SIDE = 4,
    ELEMENTS = SIDE * SIDE,
    GUARD_BAND_PIXELS = 4096,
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

        /* The lights are placed relative to the world and view matrices. */
        ge->outdated_in_units = (ge->outdated_in_units & ~(uint32_t)MATRIX_STATE) | LIGHTING_STATE;
    }
    return transform;
}

void to_clip_space(const Transform *transform, const Vector3 *model, ClipPosition *clip)
{
    const Factors point = factors(model);
    for (uint32_t axis = 0; axis < SIDE; axis++) {
        clip->axis[axis] = transform_point(&point, &transform->to_clip[axis]);
    }
}

INLINE VecI32 floor_to_int(VecF32 x)
{
    const VecI32 truncated = truncate_to_int(x);
    return (VecI32)((VecU32)truncated + (VecU32)(to_float(truncated) > x));
}

/* A NaN gives 0. */
INLINE VecI32 clamped_depth(VecF32 z)
{
    return select_i32(z >= (float)UINT16_MAX, splat_i32(UINT16_MAX), truncate_to_int(z) & (z > 0.0F));
}

INLINE Mask outside_guard_band(VecF32 pixels)
{
    return ~((pixels >= 0.0F) & (pixels < (float)GUARD_BAND_PIXELS));
}

INLINE VecI32 to_subpixels(VecF32 pixels, uint32_t screen_offset)
{
    return (VecI32)((VecU32)floor_to_int(pixels * (float)SUBPIXELS) - screen_offset);
}

/* Adding the viewport's centre, usually 2048, is what cuts a position to 1/16 pixel, and the adder
 * cuts toward zero: toward the middle of the screen. */
void to_screen(const Ge *ge, const ClipPosition *clip, ScreenPosition *screen)
{
    const Mask w_is_null = exponent_bits(clip->axis[AXIS_W]) == 0;
    const VecF32 over_w = ge_reciprocal(select_f32(w_is_null, splat_f32(1.0F), clip->axis[AXIS_W]));
    VecF32 pixels[AXES];
    for (uint32_t axis = 0; axis < AXES; axis++) {
        const VecF32 scaled = ge_multiply(ge_multiply(clip->axis[axis], over_w),
                                          splat_register(ge, later_field(FIELD_VIEWPORT_SCALE_X, axis)));
        const VecF32 centred = ge_add(scaled, splat_register(ge, later_field(FIELD_VIEWPORT_CENTRE_X, axis)));
        pixels[axis] = select_f32(w_is_null, (VecF32)splat_u32(FLOAT_NAN), centred);
    }
    screen->x = to_subpixels(pixels[AXIS_X], read_field(ge->registers, FIELD_SCREEN_OFFSET_X));
    screen->y = to_subpixels(pixels[AXIS_Y], read_field(ge->registers, FIELD_SCREEN_OFFSET_Y));
    screen->z = clamped_depth(pixels[AXIS_Z]);
    screen->out_of_range = outside_guard_band(pixels[AXIS_X]) | outside_guard_band(pixels[AXIS_Y]);
    if (!ge->state.mode.depth_clip) {
        screen->out_of_range |= ~((pixels[AXIS_Z] >= 0.0F) & (pixels[AXIS_Z] < 65536.0F));
    }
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

static void place_transformed(Ge *ge, const Transform *transform, const Vector3 *model, uint32_t slot)
{
    Positions *const positions = &ge->vertex_unit->positions;
    ClipPosition clip;
    ScreenPosition screen;
    to_clip_space(transform, model, &clip);
    to_screen(ge, &clip, &screen);

    /* A vertex that clipping is going to replace needs no screen position. */
    const VecI32 flags = plane_flags(&clip);
    const Mask will_be_cut = (flags & (ge->state.mode.depth_clip ? BEHIND : 0)) != 0;
    store_vector(positions->flags + slot, flags | (screen.out_of_range & ~will_be_cut & OUT_OF_RANGE));
    store_vector(positions->x + slot, screen.x);
    store_vector(positions->y + slot, screen.y);
    store_vector(positions->z + slot, screen.z);
    for (uint32_t axis = 0; axis < SIDE; axis++) {
        store_vector(positions->clip[axis] + slot, (VecI32)clip.axis[axis]);
    }
    const VecI32 slots = lane_numbers() + (int32_t)slot;
    warn_about_lanes(ge, is_extreme(&clip), &slots, WARNING_EXTREME_NUMBER);
}

/* Positions are in pixels already. They round toward zero, and the screen offset does not apply. */
static void place_through(Ge *ge, const Vector3 *pixels, uint32_t slot)
{
    Positions *const positions = &ge->vertex_unit->positions;
    store_vector(positions->flags + slot, splat_i32(0));
    store_vector(positions->x + slot, truncate_to_int(pixels->axis[AXIS_X] * (float)SUBPIXELS));
    store_vector(positions->y + slot, truncate_to_int(pixels->axis[AXIS_Y] * (float)SUBPIXELS));
    store_vector(positions->z + slot, clamped_depth(pixels->axis[AXIS_Z]));
    for (uint32_t axis = 0; axis < SIDE; axis++) {
        store_vector(positions->clip[axis] + slot, splat_i32(axis == AXIS_W ? FLOAT_ONE : 0));
    }
    const VecI32 furthest =
        max_lanes(magnitude_bits(pixels->axis[AXIS_X]), magnitude_bits(pixels->axis[AXIS_Y]));
    const VecI32 slots = lane_numbers() + (int32_t)slot;
    warn_about_lanes(ge, furthest > (int32_t)float_bits(GUARD_BAND_PIXELS), &slots, WARNING_FAR_POSITION);
}

void place_queued_vertices(Ge *ge)
{
    VertexUnit *const unit = ge->vertex_unit;
    const Transform *const transform = ge->state.mode.through ? NULL : current_transform(ge);
    const uint32_t end = end_slot(ge);
    for (uint32_t slot = FIRST_SLOT; slot < end; slot += LANES) {
        Vector3 model;
        fetch_positions(ge, &unit->queue.source, (const VecI32 *)(unit->queue.offsets + slot), &model);
        for (uint32_t axis = 0; axis < AXES; axis++) {
            store_vector(unit->positions.model[axis] + slot, (VecI32)model.axis[axis]);
        }
        if (transform != NULL) {
            place_transformed(ge, transform, &model, slot);
        } else {
            place_through(ge, &model, slot);
        }
    }
}
