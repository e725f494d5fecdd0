/* Telling an observer what became of each fragment of a batch. It only reads what the stages left. */
#include "ge/pixel/output.h"
#include "ge/pixel/sampler.h"
#include "ge/pixel/texels.h"

void watch_coverage(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    FOR_EACH_VECTOR (i, unit->batch.vectors) {
        unit->watch.rejections[i] = splat_i32(REJECTED_BY_NOTHING);
    }
    for (uint32_t lane = 0; lane < unit->batch.lanes; lane++) {
        unit->watch.events[lane].source_count = 0;
    }
}

void watch_test(Ge *ge, Rejection rejection)
{
    PixelUnit *const unit = ge->pixel_unit;
    FOR_EACH_VECTOR (i, unit->batch.vectors) {
        VecI32 *const so_far = &unit->watch.rejections[i];
        *so_far |= (*so_far == REJECTED_BY_NOTHING) & ~unit->batch.live[i] & (int32_t)rejection;
    }
}

static void add_source(Watch *watch, uint32_t fragment, uint32_t offset, uint32_t weight)
{
    FragmentEvent *const event = &watch->events[fragment];
    const uint32_t place = event->source_count++;
    event->sources[place] = offset;
    if (place == 0 || weight > watch->heaviest[fragment]) {
        event->sources[place] = event->sources[0];
        event->sources[0] = offset;
        watch->heaviest[fragment] = weight;
    }
}

INLINE VecI16 share_of(VecI16 second_weight, bool is_second)
{
    const VecI16 first_weight = SIXTEENTHS - second_weight;
    return is_second ? second_weight : first_weight;
}

void watch_taps(Ge *ge, const Taps *taps)
{
    PixelUnit *const unit = ge->pixel_unit;
    const TextureLevel *const level = &ge->state.texture.levels[taps->level];
    if (!level->in_vram || unit->is_sampling_ahead) {
        return;
    }
    FOR_EACH_VECTOR (i, taps->vectors) {
        const uint32_t vector = taps->batch_vector[i];
        for (uint32_t tap = 0; tap < taps->count; tap++) {
            const VecI16 across = share_of(taps->weights[0][i], (tap & 1) != 0);
            const VecI16 down = share_of(taps->weights[1][i], (tap & 2) != 0);
            const VecI32 weights =
                (VecI32)(across * down * taps->level_weights[i]) & LOW_HALF & unit->batch.covered[vector];
            const VecI32 offsets = vram_offsets(level, taps->offsets[tap][i]);
            for (uint32_t lanes = mask_bits(weights != 0); lanes != 0; lanes &= lanes - 1) {
                const uint32_t lane = (uint32_t)__builtin_ctz(lanes);
                add_source(&unit->watch, vector * LANES + lane, (uint32_t)offsets[lane],
                           (uint32_t)weights[lane]);
            }
        }
    }
}

void watch_texels(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    FOR_EACH_VECTOR (i, unit->batch.vectors) {
        unit->watch.texels[i] = join_channels(unit->batch.colours[i]);
    }
}

static bool reads_stencil_as_alpha(BlendFactor factor)
{
    const BlendFactor plain = (BlendFactor)(factor & ~1U);
    return plain == FACTOR_DESTINATION_ALPHA || plain == FACTOR_DOUBLE_DESTINATION_ALPHA;
}

/* Of a fragment that passes every test. */
static uint32_t full_access(const DrawState *state)
{
    const PixelState *const pixel = &state->pixel;
    const Blend *const blend = &pixel->blend;
    const uint32_t kept_colour = pixel->protected_bits & RGB_BITS;
    const uint32_t kept_stencil = pixel->protected_bits >> ALPHA_SHIFT;
    const bool has_stencil = state->target.format != PIXEL_565;
    const bool uses_factors = blend->equation < EQUATION_MINIMUM;
    const bool ignores_destination =
        blend->equation == EQUATION_NONE ||
        (uses_factors && blend->destination_factor == FACTOR_FIXED && blend->fixed_destination == 0 &&
         blend->source_factor > FACTOR_INVERSE_OTHER_COLOUR);
    uint32_t access = state->mode.textured ? IS_TEXTURED : 0;
    if (kept_colour != RGB_BITS) {
        access |= WRITES_COLOUR;
        access |=
            kept_colour != 0 || !ignores_destination || pixel->logic_op != LOGIC_OP_COPY ? READS_COLOUR : 0;
    }
    if (has_stencil && uses_factors &&
        (reads_stencil_as_alpha(blend->source_factor) || reads_stencil_as_alpha(blend->destination_factor))) {
        access |= READS_STENCIL;
    }
    access |= has_stencil && pixel->stencil.on && pixel->stencil.test.comparison > COMPARE_ALWAYS
                  ? READS_STENCIL
                  : 0;
    if (has_stencil && state->mode.clear && kept_stencil != UINT8_MAX) {
        access |= WRITES_STENCIL | (kept_stencil != 0 ? READS_STENCIL : 0);
    }
    access |= pixel->depth_comparison > COMPARE_ALWAYS ? READS_DEPTH : 0;
    return access | (state->target.writes_depth ? WRITES_DEPTH : 0);
}

static uint32_t stencil_access(const DrawState *state, StencilOperation operation)
{
    const uint32_t kept = state->pixel.protected_bits >> ALPHA_SHIFT;
    if (!state->pixel.stencil.on || state->target.format == PIXEL_565 || kept == UINT8_MAX ||
        operation == STENCIL_KEEP || operation > STENCIL_DECREMENT) {
        return 0;
    }
    return WRITES_STENCIL | (operation >= STENCIL_INVERT || kept != 0 ? READS_STENCIL : 0);
}

/* For each Rejection, what such a fragment reads and writes. */
static void list_accesses(const DrawState *state, uint8_t accesses[REJECTED_BY_DEPTH_TEST + 1])
{
    const Stencil *const stencil = &state->pixel.stencil;
    const uint32_t full = full_access(state);
    const uint32_t until_stencil = (full & IS_TEXTURED) | (stencil->on ? full & READS_STENCIL : 0);
    accesses[REJECTED_BY_NOTHING] = (uint8_t)(full | stencil_access(state, stencil->on_pass));
    accesses[REJECTED_BY_DEPTH_RANGE] = full & IS_TEXTURED;
    accesses[REJECTED_BY_ALPHA_TEST] = full & IS_TEXTURED;
    accesses[REJECTED_BY_COLOUR_TEST] = full & IS_TEXTURED;
    accesses[REJECTED_BY_STENCIL_TEST] =
        (uint8_t)(until_stencil | stencil_access(state, stencil->on_stencil_fail));
    accesses[REJECTED_BY_DEPTH_TEST] =
        (uint8_t)(until_stencil | (full & READS_DEPTH) | stencil_access(state, stencil->on_depth_fail));
}

/* Fills in one vector's events, moving them up over those of the lanes that are not covered. */
static uint32_t describe_vector(Ge *ge, uint32_t i, const uint8_t *accesses, uint32_t count)
{
    const Target *const target = &ge->state.target;
    const FragmentBatch *const batch = &ge->pixel_unit->batch;
    Watch *const watch = &ge->pixel_unit->watch;
    const VecI32 in_group = lane_numbers() % GROUP_LANES;
    const VecI32 before = decode_colours(batch->old_pixels[i], target->format);
    const VecI32 after = decode_colours(batch->new_pixels[i], target->format);
    const VecI32 texels = ge->state.mode.textured ? watch->texels[i] : splat_i32(0);
    const VecI32 columns = (columns_of(batch->positions[i]) & ~3) + in_group - target->moved_left;
    const bool has_depth = uses_depth(target);

    for (uint32_t lanes = mask_bits(batch->covered[i]); lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = (uint32_t)__builtin_ctz(lanes);
        const FragmentEvent *const sampled = &watch->events[i * LANES + lane];
        FragmentEvent *const event = &watch->events[count++];
        event->source_count = sampled->source_count;
        memmove(event->sources, sampled->sources, sizeof event->sources);
        event->x = (uint16_t)columns[lane];
        event->y = (uint16_t)(rows_of(batch->positions[i])[lane] - target->moved_up);
        event->colour_offset = lane_offset(&batch->colour_offsets[i], lane, target->colour);
        event->depth_offset =
            has_depth ? lane_offset(&batch->depth_offsets[i], lane, target->depth) : NOT_IN_VRAM;
        event->before = (uint32_t)before[lane];
        event->after = (uint32_t)after[lane];
        event->texel = (uint32_t)texels[lane];
        event->depth = (uint16_t)batch->depths[i][lane];
        event->depth_before = has_depth ? (uint16_t)batch->old_depths[i][lane] : 0;
        event->rejection = (uint8_t)watch->rejections[i][lane];
        event->access = accesses[event->rejection];
    }
    return count;
}

void report_fragments(Ge *ge)
{
    const DrawState *const state = &ge->state;
    const Texture *const texture = &state->texture;
    Watch *const watch = &ge->pixel_unit->watch;
    uint8_t accesses[REJECTED_BY_DEPTH_TEST + 1];
    list_accesses(state, accesses);
    uint32_t count = 0;
    FOR_EACH_VECTOR (i, ge->pixel_unit->batch.vectors) {
        count = describe_vector(ge, i, accesses, count);
    }
    const FragmentEvents events = {
        .fragments = watch->events,
        .count = count,
        .starts_primitive = watch->starts_primitive,
        .pixel_bytes = (uint8_t)state->target.colour.pixel_bytes,
        .source_bytes =
            (uint8_t)(is_compressed(texture->format) ? block_bytes(texture) : (texture->texel_bits + 7) / 8),
        .uses_palette = state->mode.textured && is_paletted(texture->format),
    };
    watch->starts_primitive = false;
    ge->observer->fragments(ge->observer->context, &events);
}
