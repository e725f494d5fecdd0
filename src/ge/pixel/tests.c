#include "ge/pixel/tests.h"

#include "ge/pixel/output.h"

/* Each comparison passes one run of values of left - right, counting round through 32 bits. Adding
 * `turn` brings that run to the top of the signed numbers, so one test serves all eight. */
typedef struct {
    uint32_t turn;
    int32_t passes_above;
} Comparer;

INLINE Comparer comparer_for(TestComparison comparison)
{
    static const Comparer comparers[] = {
        [COMPARE_NEVER] = {0, INT32_MAX},
        [COMPARE_ALWAYS] = {0, INT32_MIN},
        [COMPARE_EQUAL] = {0x7FFFFFFF, INT32_MAX - 1},
        [COMPARE_NOT_EQUAL] = {0x80000000, INT32_MIN},
        [COMPARE_LESS] = {0x80000000, -1},
        [COMPARE_LESS_OR_EQUAL] = {0x7FFFFFFF, -1},
        [COMPARE_GREATER] = {0, 0},
        [COMPARE_GREATER_OR_EQUAL] = {0, -1},
    };
    return comparers[comparison];
}

INLINE Mask passes(Comparer comparer, VecI32 left, VecI32 right)
{
    return (VecI32)((VecU32)(left - right) + comparer.turn) > comparer.passes_above;
}

INLINE VecI32 masked_reference(MaskedTest test)
{
    return (VecI32)splat_u32(test.reference & test.mask);
}

/* The range rejects rather than clamps. */
void test_depth_range(const PixelState *pixel, FragmentBatch *batch)
{
    const int32_t least = pixel->least_depth;
    const int32_t greatest = pixel->greatest_depth;
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->live[i] &= (batch->depths[i] >= least) & (batch->depths[i] <= greatest);
    }
}

bool test_alpha(const PixelState *pixel, FragmentBatch *batch)
{
    const MaskedTest test = pixel->alpha_test;
    const Comparer comparer = comparer_for(test.comparison);
    Mask any_alive = splat_i32(0);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const Mask live = batch->live[i] & passes(comparer, alpha_of(batch->colours[i]) & (int32_t)test.mask,
                                                  masked_reference(test));
        batch->live[i] = live;
        any_alive |= live;
    }
    return any_lane(any_alive);
}

/* The three channels are compared as one number. */
void test_colour(const PixelState *pixel, FragmentBatch *batch)
{
    const MaskedTest test = pixel->colour_test;
    const Comparer comparer = comparer_for(test.comparison);
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->live[i] &=
            passes(comparer, join_channels(batch->colours[i]) & (int32_t)test.mask, masked_reference(test));
    }
}

bool compare_depths(const DrawState *state, const uint8_t *vram, bool rejects_now, FragmentBatch *batch)
{
    const Comparer comparer = comparer_for(state->pixel.depth_comparison);
    const bool is_contiguous = batch->depth_is_contiguous;
    bool all_alive = true;
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI32 old = load_groups_16(vram, &batch->depth_offsets[i], is_contiguous);
        const Mask passing = batch->live[i] & passes(comparer, batch->depths[i], old);
        batch->old_depths[i] = old;
        (rejects_now ? batch->live : batch->passes_depth)[i] = passing;
        all_alive &= any_lane(passing);
    }
    return all_alive;
}

/* Every operation is `stencil * scale + offset`, clamped, on the value widened to 8 bits. */
INLINE VecI32 stencil_rule(StencilOperation operation, const DrawState *state)
{
    static const uint32_t steps[] = {
        [PIXEL_565] = 0, [PIXEL_5551] = 255, [PIXEL_4444] = 17, [PIXEL_8888] = 1};
    switch (operation) {
    case STENCIL_ZERO:
        return splat_pair(0, 0);
    case STENCIL_REPLACE:
        return splat_pair(0, state->pixel.stencil.test.reference);
    case STENCIL_INVERT:
        return splat_pair((uint32_t)-1, 255);
    case STENCIL_INCREMENT:
        return splat_pair(1, steps[state->target.format]);
    case STENCIL_DECREMENT:
        return splat_pair(1, -steps[state->target.format]);
    default:
        return splat_pair(1, 0);
    }
}

/* The frame buffer's alpha bits are the stencil buffer. Here the reference is on the left. */
void test_stencil(Ge *ge, bool depth_is_pending)
{
    const DrawState *const state = &ge->state;
    const uint8_t *const vram = ge->memory.vram;
    FragmentBatch *const batch = &ge->pixel_unit->batch;
    const ColourBuffer buffer = colour_buffer(ge->pixel_unit);
    const Mask skips_depth = splat_i32(depth_is_pending ? 0 : -1);
    const MaskedTest test = state->pixel.stencil.test;
    const Comparer comparer = comparer_for(test.comparison);
    const VecI32 on_stencil_fail = stencil_rule(state->pixel.stencil.on_stencil_fail, state);
    const VecI32 on_depth_fail = stencil_rule(state->pixel.stencil.on_depth_fail, state);
    const VecI32 on_pass = stencil_rule(state->pixel.stencil.on_pass, state);

    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI32 stencil =
            alpha_of(widen_stored(buffer, load_pixels(buffer, vram, &batch->colour_offsets[i])));
        const Mask passed = passes(comparer, masked_reference(test), stencil & (int32_t)test.mask);
        const VecI32 rule =
            select_i32(passed, select_i32(batch->passes_depth[i] | skips_depth, on_pass, on_depth_fail),
                       on_stencil_fail);
        const VecI32 result = multiply_add_pairs(stencil | splat_pair(0, 1), rule);
        batch->new_stencils[i] = (VecI32)clamp_shorts((VecI16)result, 0, 255);
        batch->changes_stencil[i] = batch->live[i];
        batch->live[i] &= passed;
    }
}
