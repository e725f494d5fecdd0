/* The order of the per-pixel operations. docs/hardware/pixel.md, sections 3 and 12. Clear mode is the
 * same order with every test off (state.c). */
#include "ge/pixel/blend.h"
#include "ge/pixel/interpolate.h"
#include "ge/pixel/output.h"
#include "ge/pixel/sampler.h"
#include "ge/pixel/tests.h"

enum {
    SMALL_BATCH_VECTORS = BATCH_VECTORS / 4, /* blending these costs less than looking at their alphas */
};

INLINE void watch(Ge *ge, Rejection rejection)
{
    if (is_watched(ge)) {
        watch_test(ge, rejection);
    }
}

static void note_coverage(Ge *ge, FragmentBatch *batch)
{
    memcpy(batch->covered, batch->live, batch->vectors * sizeof *batch->live);
    if (is_watched(ge)) {
        watch_coverage(ge);
    }
    /* While the texture cache may load the primitive's own pixels, each batch is one fragment. */
    if (ge->pixel_unit->delays_writes) {
        cache_begin_fragment(ge->texture_cache, ge->memory.vram, (uint32_t)batch->colour_offsets[0].of[0],
                             rows_of(batch->positions[0])[0], ge->state.target.colour.pixel_bytes);
    }
}

/* ---- Depth ---- */

/* A fragment that fails the depth test is nearly always gone without a trace, and then need not be
 * shaded. It leaves one in a stencil operation, in the texture cache, and with an observer. */
static bool can_test_depth_early(const Ge *ge)
{
    const Stencil *const stencil = &ge->state.pixel.stencil;
    return stencil->on_stencil_fail == STENCIL_KEEP && stencil->on_depth_fail == STENCIL_KEEP &&
           !keeps_coverage(ge);
}

static void drop_dead_vectors(FragmentBatch *batch)
{
    uint32_t kept = 0;
    FOR_EACH_VECTOR (i, batch->vectors) {
        const Mask live = batch->live[i];
        batch->positions[kept] = batch->positions[i];
        batch->detail_positions[kept] = batch->detail_positions[i];
        batch->group_positions[kept] = batch->group_positions[i];
        batch->colour_offsets[kept] = batch->colour_offsets[i];
        batch->depth_offsets[kept] = batch->depth_offsets[i];
        batch->depths[kept] = batch->depths[i];
        batch->old_depths[kept] = batch->old_depths[i];
        batch->live[kept] = live;
        kept += any_lane(live);
    }
    batch->vectors = kept;
}

/* Returns false if nothing is left to do. A test that cannot be early only notes which fragments pass. */
static bool find_and_test_depths(Ge *ge, bool depth_is_pending, FragmentBatch *batch)
{
    const DrawState *const state = &ge->state;
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    if (primitive->may_leave_depth_range || uses_depth(&state->target) || is_watched(ge)) {
        interpolate_depth(primitive, batch);
    }
    if (primitive->may_leave_depth_range) {
        test_depth_range(&state->pixel, batch);
        watch(ge, REJECTED_BY_DEPTH_RANGE);
    }
    if (uses_depth(&state->target)) {
        const bool every_vector_lives = compare_depths(state, ge->memory.vram, !depth_is_pending, batch);
        if (!every_vector_lives && can_test_depth_early(ge)) {
            drop_dead_vectors(batch);
        }
    }
    return batch->vectors > 0;
}

/* ---- Colour ---- */

void sample_batch(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    if (unit->is_upright) {
        sample_upright_block(ge);
    } else {
        interpolate_uv(&ge->state, &unit->primitive, &unit->batch);
        sample_texture(ge);
    }
}

static void find_texels(Ge *ge)
{
    /* An observer is told where the texels came from, even if they were fetched ahead. */
    if (!ge->pixel_unit->samples_ahead || is_watched(ge)) {
        sample_batch(ge);
    }
    if (ge->pixel_unit->samples_ahead) {
        recall_texels(ge);
    }
}

static void find_colours(Ge *ge, FragmentBatch *batch)
{
    const DrawState *const state = &ge->state;
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    if (state->mode.textured) {
        find_texels(ge);
        if (is_watched(ge)) {
            watch_texels(ge);
        }
        apply_texture_function(&state->pixel, primitive, batch);
    } else {
        interpolate_colour(primitive, &primitive->primary, batch, batch->colours);
    }
    if (primitive->secondary.varies || primitive->secondary.flat != 0) {
        add_secondary_colour(state, primitive, batch);
    }
}

/* Returns false if nothing is left to do. */
static bool test_and_fog(Ge *ge, FragmentBatch *batch)
{
    const PixelState *const pixel = &ge->state.pixel;
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    if (pixel->alpha_test.comparison != COMPARE_ALWAYS) {
        if (!test_alpha(pixel, batch) && !is_watched(ge)) {
            return false;
        }
        watch(ge, REJECTED_BY_ALPHA_TEST);
    }
    if (primitive->is_fogged) {
        apply_fog(pixel, primitive, batch);
    }
    if (pixel->colour_test.comparison != COMPARE_ALWAYS) {
        test_colour(pixel, batch);
        watch(ge, REJECTED_BY_COLOUR_TEST);
    }
    return true;
}

static void blend_and_write(Ge *ge, FragmentBatch *batch)
{
    const DrawState *const state = &ge->state;
    const Blend *const blend = &state->pixel.blend;
    bool adds_plainly = ge->pixel_unit->output.adds_plainly;
    if (!adds_plainly && blend->equation != EQUATION_NONE) {
        blend_colours(ge);
    }
    /* Where colour and depth share bytes, pixels come one to a batch (batches.c). */
    const bool may_meet_its_depth = state->target.may_share_memory && batch->lanes == GROUP_LANES;
    if (is_watched(ge) || may_meet_its_depth) {
        write_fragments_in_order(ge, adds_plainly);
        return;
    }
    if (adds_plainly && batch->vectors > SMALL_BATCH_VECTORS) {
        /* Even a transparent fragment is dithered, and so can change its pixel. */
        const Opacity opacity = opacity_of(blend, batch);
        if (opacity == TRANSPARENT && !state->mode.dithered && state->pixel.logic_op == LOGIC_OP_COPY &&
            !state->pixel.stencil.on && !state->target.writes_depth) {
            return;
        }
        adds_plainly = opacity != OPAQUE;
    }
    write_fragments(ge, adds_plainly);
}

void shade_fragments(Ge *ge)
{
    const DrawState *const state = &ge->state;
    const PixelState *const pixel = &state->pixel;
    FragmentBatch *const batch = &ge->pixel_unit->batch;
    const bool depth_is_pending = state->target.tests_depth && !can_test_depth_early(ge);

    locate_pixels(&ge->pixel_unit->output, batch);
    if (keeps_coverage(ge)) {
        note_coverage(ge, batch);
    }
    if (!find_and_test_depths(ge, depth_is_pending, batch)) {
        return;
    }
    find_colours(ge, batch);
    if (!test_and_fog(ge, batch)) {
        return;
    }
    if (pixel->stencil.on) {
        test_stencil(ge, depth_is_pending);
        watch(ge, REJECTED_BY_STENCIL_TEST);
    }
    if (depth_is_pending) {
        FOR_EACH_VECTOR (i, batch->vectors) {
            batch->live[i] &= batch->passes_depth[i];
        }
        watch(ge, REJECTED_BY_DEPTH_TEST);
    }
    blend_and_write(ge, batch);
    if (is_watched(ge)) {
        report_fragments(ge);
    }
}
