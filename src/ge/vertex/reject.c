/* Which primitives are discarded whole. docs/hardware/vertex.md, section 14.
 *
 * Most triangles of a frame end here, so each lane takes one: the one that its slot completes. */
#include "ge/raster/raster.h"
#include "ge/vertex/unit.h"

typedef struct {
    VecI32 first;
    VecI32 second;
    VecI32 last;
} Corners;

typedef struct {
    int32_t fatal_in_any;
    int32_t fatal_in_all;
} RejectionRule;

/* Nothing is ever cut at the sides or the far plane: a primitive survives them whole or not at all. */
static RejectionRule rejection_rule(const DrawMode *mode, Shape shape)
{
    if (mode->through) {
        return (RejectionRule){OUT_OF_RANGE, 0};
    }
    const bool needs_positive_w = shape == SHAPE_RECTANGLE || (shape != SHAPE_POINT && !mode->depth_clip);
    return (RejectionRule){OUT_OF_RANGE | (needs_positive_w ? W_NOT_POSITIVE : 0),
                           OUTSIDE_ANY_PLANE | (shape == SHAPE_TRIANGLE ? W_NEGATIVE : 0)};
}

/* A point or a line has its last vertex stand in for those that it lacks. */
INLINE Corners corners_of(const Queue *queue, const int32_t *values, uint32_t slot)
{
    const VecI32 last = load_vector(values + slot);
    const VecI32 second = queue->shape == SHAPE_POINT ? last : load_vector(values + slot - 1);
    if (queue->shape != SHAPE_TRIANGLE) {
        return (Corners){last, second, last};
    }
    if (!queue->has_fans) {
        return (Corners){load_vector(values + slot - 2), second, last};
    }
    const VecI32 first_slots = max_lanes(load_vector(queue->roles + slot), splat_i32(0)) & ROLE_SLOT_BITS;
    return (Corners){gather_scaled((const uint8_t *)values, &first_slots, sizeof *values), second, last};
}

INLINE VecF32 difference(VecI32 a, VecI32 b)
{
    return to_float((VecI32)((VecU32)a - (VecU32)b));
}

/* The facing test in floats. Rounding can hide the sign of a large, thin triangle's area but never
 * turns it, so what this lets through gets the exact test later. */
INLINE Mask surely_culled(const DrawMode *mode, Corners x, Corners y, Mask is_swapped)
{
    const VecF32 along = difference(x.second, x.first) * difference(y.last, y.first);
    const VecF32 against = difference(x.last, x.first) * difference(y.second, y.first);
    const Mask has_no_area = (along == against) & (magnitude_bits(along) < (int32_t)float_bits(0x1p24F));
    const VecF32 area = (VecF32)((VecI32)(along - against) ^ (is_swapped & INT32_MIN));
    return has_no_area | ((area > 0.0F) & -(int32_t)mode->culls_clockwise) |
           ((area < 0.0F) & -(int32_t)mode->culls_anticlockwise);
}

typedef struct {
    VecI32 least;
    VecI32 greatest;
} Extent;

/* Cut to a range in which nothing overflows. A triangle that reaches further is dropped anyway. */
INLINE Extent extent_of(Corners corners)
{
    return (Extent){clamp_lanes(min_lanes(min_lanes(corners.first, corners.second), corners.last),
                                -MAX_SUBPIXEL, MAX_SUBPIXEL),
                    clamp_lanes(max_lanes(max_lanes(corners.first, corners.second), corners.last),
                                -MAX_SUBPIXEL, MAX_SUBPIXEL)};
}

INLINE Mask holds_no_centre(Extent extent, int32_t first_pixel, int32_t last_pixel)
{
    return max_lanes(FIRST_CENTRE_FROM(extent.least), splat_i32(first_pixel)) >=
           min_lanes(FIRST_CENTRE_FROM(extent.greatest), splat_i32(last_pixel + 1));
}

/* Its bounding box has no drawable pixel's centre in it. Very tall triangles can light pixels beyond that. */
INLINE Mask surely_empty(PixelRectangle drawable, Corners x, Corners y)
{
    const Extent height = extent_of(y);
    return (holds_no_centre(extent_of(x), drawable.left, drawable.right) |
            holds_no_centre(height, drawable.top, drawable.bottom)) &
           (height.greatest - height.least < VERY_TALL_SUBPIXELS);
}

void find_survivors(Ge *ge)
{
    VertexUnit *const unit = ge->vertex_unit;
    const Queue *const queue = &unit->queue;
    const DrawMode mode = ge->state.mode;
    const RejectionRule rule = rejection_rule(&mode, queue->shape);
    const uint32_t end = ge->choice == DRAW_SKIPPED ? FIRST_SLOT : end_slot(ge);
    uint32_t count = 0;

    for (uint32_t slot = FIRST_SLOT; slot < end; slot += LANES) {
        const VecI32 roles = load_vector(queue->roles + slot);
        const Corners flags = corners_of(queue, unit->positions.flags, slot);
        const VecI32 in_any = flags.first | flags.second | flags.last;
        const VecI32 in_all = flags.first & flags.second & flags.last;
        Mask alive = (roles != COMPLETES_NOTHING) &
                     (((in_any & rule.fatal_in_any) | (in_all & rule.fatal_in_all)) == 0);

        if (queue->shape == SHAPE_TRIANGLE && any_lane(alive)) {
            const Corners x = corners_of(queue, unit->positions.x, slot);
            const Corners y = corners_of(queue, unit->positions.y, slot);
            const Mask stays_whole = (in_any & (mode.depth_clip ? BEHIND : 0)) == 0;
            alive &= ~(stays_whole & (surely_culled(&mode, x, y, (roles & ROLE_SWAPPED) != 0) |
                                      surely_empty(ge->state.target.drawable, x, y)));
        }
        count += append_lane_numbers(unit->survivors.slots + count, mask_bits(alive), (int32_t)slot);
    }
    unit->survivors.count = count;
}
