#include "ge/pixel/output.h"

#include "ge/pixel/blend.h"

/* x is not checked against the stride: a pixel beyond it lands in the next row. */
static Locator locator_for(const Target *target, Buffer buffer)
{
    return (Locator){splat_pair(buffer.pixel_bytes, buffer.stride * buffer.pixel_bytes),
                     splat_u32(group_offset(target, buffer, 0, 0))};
}

/* Masks are given as for 8888 and narrowed like a pixel, so only the top bits of each byte count. */
void prepare_output(const DrawState *state, Output *output)
{
    const Blend *const blend = &state->pixel.blend;
    output->of_colour = locator_for(&state->target, state->target.colour);
    output->of_depth = locator_for(&state->target, state->target.depth);
    output->depth_scramble.rotated_field = splat_u32(state->target.depth_scramble.rotated_field);
    output->depth_scramble.flipped_bits = splat_u32(state->target.depth_scramble.flipped_bits);
    output->depth_scramble.field_width = state->target.depth_scramble.field_width;

    output->is_32_bit = state->target.format == PIXEL_8888;
    if (!output->is_32_bit) {
        output->layout = pixel_layout(state->target.format);
    }
    output->adds_plainly = is_plain_sum(blend);
    output->of_source = plain_factor(blend->source_factor, blend->fixed_source);
    output->of_destination = plain_factor(blend->destination_factor, blend->fixed_destination);

    const ColourBuffer buffer = {.is_32_bit = output->is_32_bit, .layout = &output->layout};
    const uint32_t writable = ~state->pixel.protected_bits;
    output->writable = narrow_to_stored(buffer, splat_channels(writable));
    output->writable_stencil = narrow_to_stored(buffer, splat_channels(writable & ~(uint32_t)RGB_BITS));
}

INLINE VecU32 offsets_of(const Locator *locator, VecI32 positions)
{
    return ((VecU32)multiply_add_pairs(positions, locator->steps) + locator->origin) & VRAM_OFFSET_MASK;
}

/* Each lane takes a group. */
void locate_pixels(const Output *output, FragmentBatch *batch)
{
    const VecI32 idle = splat_i32(IDLE_OFFSET);
    VecI32 groups_left = splat_i32((int32_t)(batch->lanes / GROUP_LANES));
    for (size_t i = 0, vectors = batch->vectors; i < vectors; i += GROUP_LANES, groups_left -= LANES) {
        const VecI32 positions = load_vector(batch->group_positions + i);
        const VecU32 depth = offsets_of(&output->of_depth, positions);
        const Mask is_used = is_less(lane_numbers(), groups_left);
        store_vector(batch->colour_offsets + i,
                     select_i32(is_used, (VecI32)offsets_of(&output->of_colour, positions), idle));
        store_vector(batch->depth_offsets + i,
                     select_i32(is_used, (VecI32)SCRAMBLED(depth, output->depth_scramble), idle));
    }
}

/* The code is its own truth table. */
INLINE VecI16 logic_result(uint32_t code, VecI16 source, VecI16 destination)
{
    const VecI16 cases[] = {source & destination, source & ~destination, ~source & destination,
                            ~source & ~destination};
    VecI16 result = splat_i16(0);
    for (uint32_t bit = 0; bit < COUNT_OF(cases); bit++) {
        result |= cases[bit] & (int16_t)((code >> bit & 1) * 255);
    }
    return result;
}

/* Which steps there are. The usual combinations get a loop each, in which these are constants. */
typedef struct {
    bool is_32_bit;
    bool blends;
    bool dithers;
    bool has_stencil;
    bool has_logic_op;
    bool stores; /* rather than fill in `old_pixels` and `new_pixels` */
} Steps;

INLINE void finish_colours(Ge *ge, Steps steps)
{
    const DrawState *const state = &ge->state;
    const Output *const output = &ge->pixel_unit->output;
    FragmentBatch *const batch = &ge->pixel_unit->batch;
    uint8_t *const vram = ge->memory.vram;
    const ColourBuffer buffer = {steps.is_32_bit, batch->colour_is_contiguous, &output->layout};

    FOR_EACH_VECTOR (i, batch->vectors) {
        const PerGroup offsets = batch->colour_offsets[i];
        const VecI32 old = load_pixels(buffer, vram, &offsets);
        Channels colour = batch->colours[i];
        VecI32 written = batch->live[i] & output->writable;
        if (steps.blends) {
            colour = plain_sum(output, colour, widen_stored(buffer, old));
        }
        if (steps.dithers) {
            colour = dithered(colour, state, &batch->group_positions[i]);
        }
        if (steps.has_logic_op) {
            const Channels over = clamp_channels(colour);
            const Channels under = widen_stored(buffer, old);
            colour = (Channels){logic_result(state->pixel.logic_op, over.red_blue, under.red_blue),
                                logic_result(state->pixel.logic_op, over.green_alpha, under.green_alpha)};
        }
        /* A fragment that failed the stencil or depth test still writes the stencil bits. */
        if (steps.has_stencil) {
            colour.green_alpha = pair_lanes((VecI32)colour.green_alpha, batch->new_stencils[i]);
            written |= batch->changes_stencil[i] & output->writable_stencil;
        }
        const VecI32 pixels = select_i32(written, narrow_to_stored(buffer, colour), old);
        if (!steps.stores) {
            batch->old_pixels[i] = old;
            batch->new_pixels[i] = pixels;
        } else if (steps.is_32_bit) {
            store_groups_32(vram, &offsets, buffer.is_contiguous, pixels);
        } else {
            store_groups_16(vram, &offsets, buffer.is_contiguous, pixels);
        }
    }
}

static Steps steps_for(const Ge *ge, bool blends, bool stores)
{
    return (Steps){
        .is_32_bit = ge->pixel_unit->output.is_32_bit,
        .blends = blends,
        .dithers = ge->state.mode.dithered,
        .has_stencil = ge->state.pixel.stencil.on,
        .has_logic_op = ge->state.pixel.logic_op != LOGIC_OP_COPY,
        .stores = stores,
    };
}

INLINE void finish_usual_colours(Ge *ge, Steps steps, bool is_32_bit)
{
    Steps fixed = {
        .is_32_bit = is_32_bit, .dithers = steps.dithers, .has_stencil = steps.has_stencil, .stores = true};
    if (steps.blends) {
        fixed.blends = true;
        finish_colours(ge, fixed);
    } else {
        finish_colours(ge, fixed);
    }
}

static void finish_any_colours(Ge *ge, Steps steps)
{
    finish_colours(ge, steps);
}

static void write_depths(uint8_t *vram, const FragmentBatch *batch)
{
    const bool is_contiguous = batch->depth_is_contiguous;
    FOR_EACH_VECTOR (i, batch->vectors) {
        const PerGroup offsets = batch->depth_offsets[i];
        store_groups_16(vram, &offsets, is_contiguous,
                        select_i32(batch->live[i], batch->depths[i], batch->old_depths[i]));
    }
}

/* The old pixel is read before the depth is written, and the new one is written after. A lane that
 * writes no colour leaves its bytes alone, since they may be that depth. */
void write_fragments_in_order(Ge *ge, bool blends)
{
    const DrawState *const state = &ge->state;
    const FragmentBatch *const batch = &ge->pixel_unit->batch;
    uint8_t *const vram = ge->memory.vram;
    const Mask *const writes = state->pixel.stencil.on ? batch->changes_stencil : batch->live;
    finish_any_colours(ge, steps_for(ge, blends, false));
    if (state->target.writes_depth) {
        write_depths(vram, batch);
    }
    FOR_EACH_VECTOR (i, batch->vectors) {
        for (uint32_t lanes = mask_bits(writes[i]); lanes != 0; lanes &= lanes - 1) {
            const uint32_t lane = (uint32_t)__builtin_ctz(lanes);
            uint8_t *const pixel = vram + lane_offset(&batch->colour_offsets[i], lane, state->target.colour);
            if (state->target.format == PIXEL_8888) {
                write_u32(pixel, (uint32_t)batch->new_pixels[i][lane]);
            } else {
                write_u16(pixel, (uint16_t)batch->new_pixels[i][lane]);
            }
        }
    }
}

void write_fragments(Ge *ge, bool blends)
{
    const Steps steps = steps_for(ge, blends, true);
    if (ge->state.target.writes_depth) {
        write_depths(ge->memory.vram, &ge->pixel_unit->batch);
    }
    if (steps.has_logic_op) {
        finish_any_colours(ge, steps);
    } else if (steps.is_32_bit) {
        finish_usual_colours(ge, steps, true);
    } else {
        finish_usual_colours(ge, steps, false);
    }
}
