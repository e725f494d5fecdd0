/* The tests that a fragment must pass, and the stencil's operations. docs/hardware/pixel.md, sections 4, 5, 7
 * and 8. */
#include "ge/pixel/unit.h"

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

/* It has no enable bit, and it rejects rather than clamps. */
void test_depth_range(const PixelState *pixel, FragmentBatch *batch)
{
    const int32_t least = pixel->least_depth;
    const int32_t greatest = pixel->greatest_depth;
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->live[i] &= (batch->depths[i] >= least) & (batch->depths[i] <= greatest);
    }
}

void test_alpha(const PixelState *pixel, FragmentBatch *batch)
{
    const MaskedTest test = pixel->alpha_test;
    const Comparer comparer = comparer_for(test.comparison);
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->live[i] &=
            passes(comparer, alpha_of(batch->colours[i]) & (int32_t)test.mask, masked_reference(test));
    }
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

void compare_depth(const PixelState *pixel, FragmentBatch *batch)
{
    const Comparer comparer = comparer_for(pixel->depth_comparison);
    const bool always = pixel->depth_comparison == COMPARE_ALWAYS;
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->passes_depth[i] =
            always ? splat_i32(-1) : passes(comparer, batch->depths[i], batch->old_depths[i]);
    }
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
void apply_stencil(const DrawState *state, FragmentBatch *batch)
{
    const MaskedTest test = state->pixel.stencil.test;
    const Comparer comparer = comparer_for(test.comparison);
    const VecI32 on_stencil_fail = stencil_rule(state->pixel.stencil.on_stencil_fail, state);
    const VecI32 on_depth_fail = stencil_rule(state->pixel.stencil.on_depth_fail, state);
    const VecI32 on_pass = stencil_rule(state->pixel.stencil.on_pass, state);

    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI32 stencil = alpha_of(batch->old_colours[i]);
        const Mask passed = passes(comparer, masked_reference(test), stencil & (int32_t)test.mask);
        const VecI32 rule =
            select_i32(passed, select_i32(batch->passes_depth[i], on_pass, on_depth_fail), on_stencil_fail);
        const VecI32 result = multiply_add_pairs(stencil | splat_pair(0, 1), rule);
        const VecI32 clamped = (VecI32)clamp_shorts((VecI16)result, 0, 255);
        batch->colours[i].green_alpha = pair_lanes((VecI32)batch->colours[i].green_alpha, clamped);
        batch->changes_stencil[i] = batch->live[i];
        batch->live[i] &= passed;
    }
}
