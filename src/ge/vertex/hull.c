/* Every generated vertex is a mean of control points. So if those are all outside one plane of the view
 * volume, by more than the GE's truncations can add up to, then the vertices are too. */
#include "ge/vertex/hull.h"

#include "ge/vertex/unit.h"

enum {
    MODERATE_LOG2 = 40,
};

/* Six rounds of interpolation and a row sum lose less than a quarter of this part of their largest terms. */
static const float greatest_loss = 0x1p-9F;

INLINE VecF32 absolute(VecF32 x)
{
    return (VecF32)magnitude_bits(x);
}

/* Lanes past the last control point repeat it. */
INLINE Vector3 control_points_from(const PatchScratch *scratch, const PatchShape *shape, uint32_t first)
{
    const Mask exists = lane_numbers() < (int32_t)(shape->count - first);
    Vector3 points;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        const uint32_t *const table = scratch->control_points + (COMPONENT_X + axis) * control_spacing(shape);
        points.axis[axis] = (VecF32)select_u32(exists, (VecU32)load_vector(table + first),
                                               splat_u32(table[shape->count - 1]));
    }
    return points;
}

static Vector3 largest_coordinates(const PatchScratch *scratch, const PatchShape *shape)
{
    VecI32 largest[AXES] = {{0}};
    for (uint32_t first = 0; first < shape->count; first += LANES) {
        const Vector3 points = control_points_from(scratch, shape, first);
        for (uint32_t axis = 0; axis < AXES; axis++) {
            largest[axis] = max_lanes(largest[axis], magnitude_bits(points.axis[axis]));
        }
    }
    Vector3 result;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        result.axis[axis] = (VecF32)splat_i32(greatest_lane(largest[axis]));
    }
    return result;
}

/* No sum of a column's terms is larger. */
static VecF32 bound_of(const Factors *column, const Vector3 *largest)
{
    VecF32 sum = absolute(column->axis[AXIS_W].value);
    for (uint32_t axis = 0; axis < AXES; axis++) {
        sum += absolute(column->axis[axis].value) * largest->axis[axis];
    }
    return sum;
}

bool patch_is_out_of_sight(Ge *ge, const PatchShape *shape)
{
    if (ge->state.mode.through || watches_vertices(ge)) {
        return false;
    }
    const PatchScratch *const scratch = &ge->vertex_unit->patch;
    const Transform *const transform = current_transform(ge);
    const Vector3 largest = largest_coordinates(scratch, shape);
    VecF32 margins[AXES];
    for (uint32_t axis = 0; axis < AXES; axis++) {
        margins[axis] = greatest_loss * (bound_of(&transform->to_clip[axis], &largest) +
                                         bound_of(&transform->to_clip[AXIS_W], &largest));
        if (any_lane(beyond_power(margins[axis], MODERATE_LOG2) | (margins[axis] == 0.0F) |
                     beyond_power(largest.axis[axis], MODERATE_LOG2))) {
            return false;
        }
    }

    uint32_t planes = OUTSIDE_ANY_PLANE;
    for (uint32_t first = 0; first < shape->count && planes != 0; first += LANES) {
        const Vector3 points = control_points_from(scratch, shape, first);
        ClipPosition clip;
        to_clip_space(transform, &points, &clip);
        for (uint32_t axis = 0; axis < AXES; axis++) {
            const VecF32 limit = clip.axis[AXIS_W] + margins[axis];
            const uint32_t not_outside = (any_lane(clip.axis[axis] <= limit) ? OUTSIDE_RIGHT : 0U) |
                                         (any_lane(clip.axis[axis] >= negated(limit)) ? OUTSIDE_LEFT : 0U);
            planes &= ~(not_outside << 2 * axis);
        }
    }
    return planes != 0;
}
