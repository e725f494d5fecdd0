/* Choosing how to draw a primitive.
 *
 * The PSP draws one pixel after another. Nearly always no order can show, and then the quickest will do. */
#include "ge/pixel/batches.h"
#include "ge/pixel/output.h"

enum {
    /* From this width on, an untextured triangle gains more from blocks than its edges waste. */
    LEAST_WIDTH_FOR_BLOCKS = 128,

    PIXEL_UNIT_STATE = TARGET_STATE | PIXEL_STATE | TEXTURE_STATE | PALETTE_STATE | MEMORY_STATE,
};

void follow_state(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    const uint32_t outdated = ge->outdated_in_units;
    if ((outdated & (TARGET_STATE | PIXEL_STATE)) != 0) {
        prepare_output(&ge->state, &unit->output);
    }
    if ((outdated & PALETTE_STATE) != 0 || ge->state.texture.format != unit->resolved_format) {
        unit->resolved_format = ge->state.texture.format;
        unit->resolved_palettes = 0;
    }
    /* Under another target, draws may have written where the texture is. */
    const uint32_t changes_texels =
        TEXTURE_STATE | PALETTE_STATE | MEMORY_STATE | (ge->state.texture.in_vram ? TARGET_STATE : 0);
    if ((outdated & changes_texels) != 0) {
        forget_decoded(&unit->decoded);
    }
    ge->outdated_in_units &= ~(uint32_t)PIXEL_UNIT_STATE;
}

static bool draws_over_texture(const DrawState *state, PixelRectangle area)
{
    if (!state->texture.may_be_drawn_over) {
        return false;
    }
    for (uint32_t level = 0; level <= state->texture.top_level; level++) {
        if (area_can_write(&state->target, area, level_range(&state->texture.levels[level]))) {
            return true;
        }
    }
    return false;
}

/* The cache sees every lookup in order. A row can go at once, as long as it changes no texel. */
static void draw_through_cache(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    const DrawState *const state = &ge->state;
    unit->delays_writes = draws_over_texture(state, unit->primitive.bounds);
    send_in_walking_order(ge, shade_fragments, unit->delays_writes || state->target.mirrored);
    unit->delays_writes = false;
    cache_end_primitive(ge->texture_cache);
}

/* Each row of a block is read and written as one run of bytes. */
static bool suits_blocks(const Ge *ge)
{
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    const Target *const target = &ge->state.target;
    const PixelRectangle bounds = primitive->bounds;
    return (bounds.right | 3) + 1 - (bounds.left & ~3) >= BLOCK_PIXELS && !primitive->extrapolates &&
           !target->mirrored && !is_watched(ge) &&
           !(target->may_share_memory && range_wraps(buffer_range(target, target->colour, bounds)));
}

/* An upright primitive knows which bytes it samples, and mostly that spares it from sampling ahead. Where
 * a warning may be due, it goes the general way, which looks at each texel. */
static bool try_upright(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    SampledBytes sampled;
    if (!has_upright_planes(&unit->primitive) || !suits_blocks(ge) || !prepare_upright(ge, &sampled)) {
        return false;
    }
    const VramRange range = {sampled.level->start + sampled.first, sampled.end - sampled.first};
    const bool overlaps =
        unit->samples_ahead && area_can_write(&ge->state.target, unit->primitive.bounds, range);
    if (sampled.last_nearest >= sampled.level->first_doubtful ||
        ((overlaps || sampled.level->is_snapshot) && !ge_has_warned(ge, WARNING_SELF_TEXTURE))) {
        return false;
    }
    if (!find_upright_texels(ge)) {
        return false;
    }
    unit->samples_ahead = overlaps && !unit->upright.is_decoded;
    return true;
}

static void draw_textured(Ge *ge, bool order_shows)
{
    PixelUnit *const unit = ge->pixel_unit;
    if (ge->state.texture.is_unsettled) {
        forget_decoded(&unit->decoded);
    }
    unit->samples_ahead = draws_over_texture(&ge->state, unit->primitive.bounds);
    unit->is_upright = !order_shows && try_upright(ge);
    if (unit->samples_ahead) {
        (unit->is_upright ? send_in_blocks : send_packed)(ge, sample_ahead);
    }
    if (order_shows) {
        send_in_walking_order(ge, shade_fragments, false);
    } else {
        (unit->is_upright ? send_in_blocks : send_packed)(ge, shade_fragments);
    }
}

static void draw_untextured(Ge *ge, bool order_shows)
{
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    if (order_shows) {
        send_in_walking_order(ge, shade_fragments, false);
    } else if (!fill_primitive(ge)) {
        const bool is_large = primitive->kind == DRAWN_SPRITE ||
                              primitive->bounds.right - primitive->bounds.left >= LEAST_WIDTH_FOR_BLOCKS;
        (is_large && suits_blocks(ge) ? send_in_blocks : send_packed)(ge, shade_fragments);
    }
}

void draw_primitive(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    const PixelRectangle bounds = unit->primitive.bounds;
    const Target *const target = &ge->state.target;
    if ((ge->outdated_in_units & PIXEL_UNIT_STATE) != 0) {
        follow_state(ge);
    }
    bool order_shows = false;
    if (target->may_share_memory) {
        order_shows = rows_share_memory(target, bounds) || buffers_may_overlap(target, bounds);
        doubt_shared_memory(ge);
    }
    if (is_watched(ge)) {
        unit->watch.starts_primitive = true;
    }
    unit->samples_ahead = false;
    unit->is_upright = false;

    if (!ge->state.mode.textured) {
        draw_untextured(ge, order_shows);
    } else if (ge->config.texture_cache_lines) {
        draw_through_cache(ge);
    } else {
        draw_textured(ge, order_shows);
    }
    if (bounds.top < ge->written.marked_top || bounds.bottom >= ge->written.marked_end) {
        mark_rows_drawn(&ge->written, target, bounds.top, bounds.bottom);
    }
}
