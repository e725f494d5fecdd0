/* The order of the per-pixel operations. docs/hardware/pixel.md, sections 3 and 12. Clear mode is the
 * same order with every test off (state.c). */
#include "ge/pixel/output.h"
#include "ge/pixel/unit.h"

/* Moves up the vectors that still have a live lane. */
static void drop_dead_vectors(FragmentBatch *batch)
{
    uint32_t kept = 0;
    while (kept < batch->vectors && any_lane(batch->live[kept])) {
        kept++;
    }
    for (uint32_t i = kept + 1, vectors = batch->vectors; i < vectors; i++) {
        batch->positions[kept] = batch->positions[i];
        batch->detail_positions[kept] = batch->detail_positions[i];
        batch->live[kept] = batch->live[i];
        batch->colour_offsets[kept] = batch->colour_offsets[i];
        batch->depth_offsets[kept] = batch->depth_offsets[i];
        batch->depths[kept] = batch->depths[i];
        batch->old_depths[kept] = batch->old_depths[i];
        batch->passes_depth[kept] = batch->passes_depth[i];
        kept += any_lane(batch->live[i]);
    }
    batch->vectors = kept;
}

INLINE void keep_lanes(FragmentBatch *batch, const Mask *passing)
{
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->live[i] &= passing[i];
    }
}

INLINE void watch(Ge *ge, Rejection rejection)
{
    if (is_watched(ge)) {
        watch_test(ge, rejection);
    }
}

/* A fragment that fails the depth test is nearly always gone without a trace, and then need not be
 * shaded. It leaves one in a stencil operation, in the texture cache, and with an observer. */
static bool can_test_depth_early(const Ge *ge)
{
    const Stencil *const stencil = &ge->state.pixel.stencil;
    const bool failing_changes_stencil =
        stencil->on && (stencil->on_stencil_fail != STENCIL_KEEP || stencil->on_depth_fail != STENCIL_KEEP);
    return !failing_changes_stencil && !keeps_coverage(ge);
}

static void note_coverage(Ge *ge, FragmentBatch *batch)
{
    memcpy(batch->covered, batch->live, batch->vectors * sizeof *batch->live);
    if (is_watched(ge)) {
        watch_coverage(ge);
    }
    /* While the texture cache may load the primitive's own pixels, each batch is one fragment. */
    if (ge->pixel_unit->delays_writes) {
        cache_begin_fragment(ge->texture_cache, ge->memory.vram, (uint32_t)batch->colour_offsets[0][0],
                             rows_of(batch->positions[0])[0], ge->state.target.colour.pixel_bytes);
    }
}

static void find_depths(Ge *ge, FragmentBatch *batch)
{
    const DrawState *const state = &ge->state;
    interpolate_depth(&ge->pixel_unit->primitive, batch);
    if (state->pixel.tests_depth_range) {
        test_depth_range(&state->pixel, batch);
        watch(ge, REJECTED_BY_DEPTH_RANGE);
    }
    if (state->target.tests_depth || state->target.writes_depth) {
        read_depths(ge->memory.vram, batch);
    }
}

/* `texels_ahead` is a picture of the primitive's bounds. */
INLINE VecI32 ahead_offsets(const Primitive *primitive, VecI32 positions)
{
    const PixelRectangle bounds = primitive->bounds;
    const int32_t left = bounds.left & ~3;
    const int32_t width = (bounds.right | 3) + 1 - left;
    const VecI32 pixel =
        multiply_add_pairs(positions & ~3, splat_pair(1, (uint32_t)width)) - (bounds.top * width + left);
    return clamp_lanes(pixel, 0, MAX_SCREEN_SIDE * MAX_SCREEN_SIDE) * (int32_t)sizeof(uint32_t);
}

void sample_ahead(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    FragmentBatch *const batch = &unit->batch;
    interpolate_uv(&ge->state, &unit->primitive, batch);
    unit->is_sampling_ahead = true;
    sample_texture(ge);
    unit->is_sampling_ahead = false;
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI32 offsets = ahead_offsets(&unit->primitive, batch->positions[i]);
        const VecI32 texels = select_i32(batch->live[i], join_channels(batch->texels[i]),
                                         load_groups_32(unit->texels_ahead, &offsets));
        for (uint32_t lane = 0; lane < LANES && i * LANES + lane < batch->lanes; lane += GROUP_LANES) {
            memcpy(unit->texels_ahead + offsets[lane], (const int32_t *)&texels + lane, sizeof(Group));
        }
    }
}

static void find_texels(Ge *ge, FragmentBatch *batch)
{
    const PixelUnit *const unit = ge->pixel_unit;

    /* An observer is told where the texels came from, even if they were fetched ahead. */
    if (!unit->samples_ahead || is_watched(ge)) {
        interpolate_uv(&ge->state, &unit->primitive, batch);
        sample_texture(ge);
    }
    if (unit->samples_ahead) {
        FOR_EACH_VECTOR (i, batch->vectors) {
            const VecI32 offsets = ahead_offsets(&unit->primitive, batch->positions[i]);
            batch->texels[i] = split_channels(load_groups_32(unit->texels_ahead, &offsets));
        }
    }
}

static void find_colours(Ge *ge, FragmentBatch *batch)
{
    const DrawState *const state = &ge->state;
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    interpolate_colour(primitive, &primitive->primary, batch, batch->colours);
    if (primitive->kind == DRAWN_LINE && state->mode.antialiased) {
        interpolate_line_coverage(primitive, batch);
    }
    if (state->mode.textured) {
        find_texels(ge, batch);
        apply_texture_function(&state->pixel, batch);
    }
    if (primitive->secondary.varies || primitive->secondary.flat != 0) {
        add_secondary_colour(state, primitive, batch);
    }
}

static void test_and_fog(Ge *ge, FragmentBatch *batch)
{
    const PixelState *const pixel = &ge->state.pixel;
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    if (pixel->alpha_test.comparison != COMPARE_ALWAYS) {
        test_alpha(pixel, batch);
        watch(ge, REJECTED_BY_ALPHA_TEST);
    }
    if (!is_constant(&primitive->fog) || primitive->fog.at_origin != constant_plane(NO_FOG).at_origin) {
        apply_fog(pixel, primitive, batch);
    }
    if (pixel->colour_test.comparison != COMPARE_ALWAYS) {
        test_colour(pixel, batch);
        watch(ge, REJECTED_BY_COLOUR_TEST);
    }
}

void shade_fragments(Ge *ge)
{
    const DrawState *const state = &ge->state;
    const PixelState *const pixel = &state->pixel;
    FragmentBatch *const batch = &ge->pixel_unit->batch;
    bool depth_is_pending = pixel->depth_comparison != COMPARE_ALWAYS;

    locate_pixels(&state->target, batch);
    if (keeps_coverage(ge)) {
        note_coverage(ge, batch);
    }
    if (pixel->tests_depth_range || state->target.tests_depth || state->target.writes_depth ||
        is_watched(ge)) {
        find_depths(ge, batch);
    }
    if (depth_is_pending || pixel->stencil.on) {
        compare_depth(pixel, batch);
    }
    if (depth_is_pending && can_test_depth_early(ge)) {
        keep_lanes(batch, batch->passes_depth);
        drop_dead_vectors(batch);
        if (batch->vectors == 0) {
            return;
        }
        depth_is_pending = false;
    }

    find_colours(ge, batch);
    test_and_fog(ge, batch);
    read_pixels_under(&state->target, ge->memory.vram, batch);

    /* Blending sees the fragment's alpha and the old stencil, so it can go before the stencil replaces
     * either. */
    if (pixel->blend.equation != EQUATION_NONE) {
        blend_colours(&pixel->blend, batch);
    }
    if (state->mode.dithered) {
        dither_colours(state, batch);
    }
    if (pixel->logic_op != LOGIC_OP_COPY) {
        apply_logic_op(pixel, batch);
    }
    if (pixel->stencil.on) {
        apply_stencil(state, batch);
        watch(ge, REJECTED_BY_STENCIL_TEST);
    }
    if (depth_is_pending) {
        keep_lanes(batch, batch->passes_depth);
        watch(ge, REJECTED_BY_DEPTH_TEST);
    }
    if (state->target.writes_depth) {
        write_depths(ge->memory.vram, batch);
    }
    write_pixels(state, ge->memory.vram, batch);
    if (is_watched(ge)) {
        report_fragments(ge);
    }
}
