#include "ge/vertex/viewport.h"

#include "ge/vertex/unit.h"

enum {
    MODERATE_LOG2 = 32, /* for clip positions and the viewport */
};

void read_viewport(const Ge *ge, Viewport *viewport)
{
    Mask immoderate = splat_i32(0);
    for (uint32_t axis = 0; axis < AXES; axis++) {
        viewport->scale.axis[axis] = splat_register(ge, later_field(FIELD_VIEWPORT_SCALE_X, axis));
        viewport->centre.axis[axis] = splat_register(ge, later_field(FIELD_VIEWPORT_CENTRE_X, axis));
        immoderate |= beyond_power(viewport->scale.axis[axis], MODERATE_LOG2) |
                      beyond_power(viewport->centre.axis[axis], MODERATE_LOG2);
    }
    viewport->screen_offset[AXIS_X] = splat_u32(read_field(ge->registers, FIELD_SCREEN_OFFSET_X));
    viewport->screen_offset[AXIS_Y] = splat_u32(read_field(ge->registers, FIELD_SCREEN_OFFSET_Y));
    viewport->is_moderate = !any_lane(immoderate);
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

INLINE VecI32 to_subpixels(VecF32 pixels, VecU32 screen_offset)
{
    return (VecI32)((VecU32)floor_to_int(pixels * (float)SUBPIXELS) - screen_offset);
}

/* Adding the viewport's centre, usually 2048, is what cuts a position to 1/16 pixel, and the adder
 * cuts toward zero: toward the middle of the screen. */
INLINE Vector3 through_viewport(NumberRange range, const Viewport *viewport, const ClipPosition *clip,
                                VecF32 over_w)
{
    Vector3 pixels;
#pragma GCC unroll 3
    for (uint32_t axis = 0; axis < AXES; axis++) {
        const VecF32 divided = product_in(range, clip->axis[axis], over_w, PRODUCT_FLOAT24);
        const VecF32 scaled = product_in(range, divided, viewport->scale.axis[axis], PRODUCT_FLOAT24);
        pixels.axis[axis] = sum_in(range, scaled, viewport->centre.axis[axis]);
    }
    return pixels;
}

INLINE Mask has_null_w(const ClipPosition *clip)
{
    return exponent_bits(clip->axis[AXIS_W]) == 0;
}

RARE_PATH Vector3 through_viewport_with_care(const Viewport *viewport, const ClipPosition *clip,
                                             VecF32 over_w)
{
    const VecF32 nan = (VecF32)splat_u32(FLOAT_NAN);
    return select_vector3(has_null_w(clip), (Vector3){{nan, nan, nan}},
                          through_viewport(ANY_NUMBERS, viewport, clip, over_w));
}

INLINE bool is_moderate(const ClipPosition *clip)
{
    Mask immoderate = has_null_w(clip);
#pragma GCC unroll 4
    for (uint32_t axis = 0; axis <= AXIS_W; axis++) {
        immoderate |= beyond_power(clip->axis[axis], MODERATE_LOG2);
    }
    return !any_lane(immoderate);
}

INLINE VecF32 reciprocal_of_w(const ClipPosition *clip)
{
    return ge_reciprocal(select_f32(has_null_w(clip), splat_f32(1.0F), clip->axis[AXIS_W]));
}

INLINE ScreenPosition project(const Viewport *viewport, bool clips_depth, const ClipPosition *clip,
                              VecF32 over_w)
{
    const Vector3 pixels = viewport->is_moderate && is_moderate(clip)
                               ? through_viewport(MODERATE_NUMBERS, viewport, clip, over_w)
                               : through_viewport_with_care(viewport, clip, over_w);
    const VecF32 z = pixels.axis[AXIS_Z];
    ScreenPosition screen = {
        .x = to_subpixels(pixels.axis[AXIS_X], viewport->screen_offset[AXIS_X]),
        .y = to_subpixels(pixels.axis[AXIS_Y], viewport->screen_offset[AXIS_Y]),
        .z = clamped_depth(z),
        .out_of_range = outside_guard_band(pixels.axis[AXIS_X]) | outside_guard_band(pixels.axis[AXIS_Y]),
    };
    if (!clips_depth) {
        screen.out_of_range |= ~((z >= 0.0F) & (z < 65536.0F));
    }
    return screen;
}

void to_screen(Ge *ge, const ClipPosition *clip, ScreenPosition *screen)
{
    *screen =
        project(&current_transform(ge)->viewport, ge->state.mode.depth_clip, clip, reciprocal_of_w(clip));
}

INLINE ClipPosition clip_at(const Positions *positions, uint32_t slot)
{
    ClipPosition clip;
#pragma GCC unroll 4
    for (uint32_t axis = 0; axis <= AXIS_W; axis++) {
        clip.axis[axis] = (VecF32)load_vector(positions->clip[axis] + slot);
    }
    return clip;
}

/* Each three neighbours that include one of this vector's slots are outside one plane. Those that have a
 * slot in the middle begin or end at the next lane's. */
INLINE bool is_out_of_sight(const int32_t *flags)
{
    const VecI32 own = load_vector(flags);
    const VecI32 with_earlier = load_vector(flags - 2) & load_vector(flags - 1) & own;
    const VecI32 with_later = load_vector(flags + 2) & load_vector(flags + 1) & own;
    return !any_lane(((with_earlier & OUTSIDE_ANY_PLANE) == 0) | ((with_later & OUTSIDE_ANY_PLANE) == 0));
}

/* Most vertices belong only to primitives that will be rejected, and need no screen position. The last two
 * may be held for primitives to come. */
static uint32_t list_vectors_in_sight(const Ge *ge, uint32_t *slots)
{
    const VertexUnit *const unit = ge->vertex_unit;
    const bool keeps_all = unit->queue.has_fans || watches_vertices(ge);
    const uint32_t end = end_slot(ge);
    uint32_t count = 0;
    for (uint32_t slot = FIRST_SLOT; slot < end; slot += LANES) {
        slots[count] = slot;
        count += keeps_all | (slot + LANES + 2 > end) | !is_out_of_sight(unit->positions.flags + slot);
    }
    return count;
}

void place_on_screen(Ge *ge, const Viewport *viewport)
{
    Positions *const positions = &ge->vertex_unit->positions;
    const bool clips_depth = ge->state.mode.depth_clip;
    uint32_t slots[QUEUE_CAPACITY / LANES];
    VecF32 over_w[QUEUE_CAPACITY / LANES];
    const uint32_t count = list_vectors_in_sight(ge, slots);
    for (uint32_t i = 0; i < count; i++) {
        const ClipPosition clip = clip_at(positions, slots[i]);
        over_w[i] = reciprocal_of_w(&clip);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = slots[i];
        const ClipPosition clip = clip_at(positions, slot);
        const ScreenPosition screen = project(viewport, clips_depth, &clip, over_w[i]);

        /* A vertex that clipping is going to replace needs no screen position. */
        const VecI32 flags = load_vector(positions->flags + slot);
        const Mask will_be_cut = (flags & (clips_depth ? BEHIND : 0)) != 0;
        store_vector(positions->flags + slot, flags | (screen.out_of_range & ~will_be_cut & OUT_OF_RANGE));
        store_vector(positions->x + slot, screen.x);
        store_vector(positions->y + slot, screen.y);
        store_vector(positions->z + slot, screen.z);
    }
}

/* Positions are in pixels already. They round toward zero, and the screen offset does not apply. */
void place_through(Ge *ge, const Vector3 *pixels, uint32_t slot)
{
    Positions *const positions = &ge->vertex_unit->positions;
    store_vector(positions->flags + slot, splat_i32(0));
    store_vector(positions->x + slot, truncate_to_int(pixels->axis[AXIS_X] * (float)SUBPIXELS));
    store_vector(positions->y + slot, truncate_to_int(pixels->axis[AXIS_Y] * (float)SUBPIXELS));
    store_vector(positions->z + slot, clamped_depth(pixels->axis[AXIS_Z]));
    for (uint32_t axis = 0; axis <= AXIS_W; axis++) {
        store_vector(positions->clip[axis] + slot, splat_i32(axis == AXIS_W ? FLOAT_ONE : 0));
    }
    const VecI32 furthest =
        max_lanes(magnitude_bits(pixels->axis[AXIS_X]), magnitude_bits(pixels->axis[AXIS_Y]));
    const VecI32 slots = lane_numbers() + (int32_t)slot;
    warn_about_lanes(ge, furthest > (int32_t)float_bits(GUARD_BAND_PIXELS), &slots, WARNING_FAR_POSITION);
}
