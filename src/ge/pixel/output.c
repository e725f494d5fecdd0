#include "ge/pixel/output.h"

#include "ge/arith/float24.h"
#include "ge/pixel/blend.h"

/* x is not checked against the stride: a pixel beyond it lands in the next row. */
INLINE void locate_in(const Target *target, Buffer buffer, Scramble scramble, const FragmentBatch *batch,
                      VecI32 *offsets)
{
    const uint32_t origin = group_offset(target, buffer, 0, 0);
    const VecI32 steps = splat_pair(buffer.pixel_bytes, buffer.stride * buffer.pixel_bytes);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecU32 linear =
            ((VecU32)multiply_add_pairs(batch->positions[i] & ~3, steps) + origin) & VRAM_OFFSET_MASK;
        offsets[i] = (VecI32)SCRAMBLED(linear, scramble);
    }
    store_vector((int32_t *)offsets + batch->lanes, splat_i32(IDLE_OFFSET));
}

void locate_pixels(const Target *target, FragmentBatch *batch)
{
    locate_in(target, target->colour, (Scramble){.field_width = 1}, batch, batch->colour_offsets);
    if (uses_depth(target)) {
        locate_in(target, target->depth, target->depth_scramble, batch, batch->depth_offsets);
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

/* Only fills in `old_pixels` and `new_pixels`, unless it `stores`. */
INLINE void finish_colours(const DrawState *state, bool blends, ColourBuffer buffer, bool stores,
                           uint8_t *vram, FragmentBatch *batch)
{
    const bool dithers = state->mode.dithered;
    const uint32_t logic_op = state->pixel.logic_op;
    const bool has_stencil = state->pixel.stencil.on;
    const int32_t moved_up = state->target.moved_up;
    const PlainFactor of_source =
        plain_factor(state->pixel.blend.source_factor, state->pixel.blend.fixed_source);
    const PlainFactor of_destination =
        plain_factor(state->pixel.blend.destination_factor, state->pixel.blend.fixed_destination);
    const VecI32 writable = ~stored_mask(buffer, state->pixel.protected_bits);
    const VecI32 writable_stencil = writable & ~stored_mask(buffer, RGB_BITS);

    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI32 old = load_pixels(buffer, vram, &batch->colour_offsets[i]);
        Channels colour = batch->colours[i];
        VecI32 written = batch->live[i] & writable;
        if (blends) {
            colour = plain_sum(of_source, of_destination, colour, widen_stored(buffer, old));
        }
        if (dithers) {
            colour = dithered(colour, state->dither_matrix, rows_of(batch->positions[i]) - moved_up);
        }
        colour = clamp_channels(colour);
        if (RARELY(logic_op != LOGIC_OP_COPY)) {
            const Channels under = widen_stored(buffer, old);
            colour = (Channels){logic_result(logic_op, colour.red_blue, under.red_blue),
                                logic_result(logic_op, colour.green_alpha, under.green_alpha)};
        }
        /* A fragment that failed the stencil or depth test still writes the stencil bits. */
        if (has_stencil) {
            colour.green_alpha = pair_lanes((VecI32)colour.green_alpha, batch->new_stencils[i]);
            written |= batch->changes_stencil[i] & writable_stencil;
        }
        const VecI32 pixels = select_i32(written, narrow_to_stored(buffer, colour), old);
        if (!stores) {
            batch->old_pixels[i] = old;
            batch->new_pixels[i] = pixels;
        } else if (buffer.is_32_bit) {
            store_lanes_32(vram, &batch->colour_offsets[i], buffer.is_contiguous, pixels);
        } else {
            store_lanes_16(vram, &batch->colour_offsets[i], buffer.is_contiguous, pixels);
        }
    }
}

static void write_depths(uint8_t *vram, const FragmentBatch *batch)
{
    const bool is_contiguous = batch->depth_is_contiguous;
    FOR_EACH_VECTOR (i, batch->vectors) {
        store_lanes_16(vram, &batch->depth_offsets[i], is_contiguous,
                       select_i32(batch->live[i], batch->depths[i], batch->old_depths[i]));
    }
}

/* The old pixel is read before the depth is written, and the new one is written after. A lane that
 * writes no colour leaves its bytes alone, since they may be that depth. */
void write_fragments_in_order(const DrawState *state, bool blends, uint8_t *vram, FragmentBatch *batch)
{
    const size_t size = state->target.colour.pixel_bytes;
    const Mask *const writes = state->pixel.stencil.on ? batch->changes_stencil : batch->live;
    finish_colours(state, blends, colour_buffer(&state->target, batch->colour_is_contiguous), false, vram,
                   batch);
    if (state->target.writes_depth) {
        write_depths(vram, batch);
    }
    FOR_EACH_VECTOR (i, batch->vectors) {
        for (uint32_t lanes = mask_bits(writes[i]); lanes != 0; lanes &= lanes - 1) {
            const uint32_t lane = (uint32_t)__builtin_ctz(lanes);
            uint8_t *const pixel = vram + batch->colour_offsets[i][lane] + lane % GROUP_LANES * size;
            if (size == sizeof(uint32_t)) {
                write_u32(pixel, (uint32_t)batch->new_pixels[i][lane]);
            } else {
                write_u16(pixel, (uint16_t)batch->new_pixels[i][lane]);
            }
        }
    }
}

void write_fragments(const DrawState *state, bool blends, uint8_t *vram, FragmentBatch *batch)
{
    const ColourBuffer buffer = colour_buffer(&state->target, batch->colour_is_contiguous);
    if (state->target.writes_depth) {
        write_depths(vram, batch);
    }
    if (buffer.is_32_bit) {
        finish_colours(state, blends,
                       (ColourBuffer){.is_32_bit = true, .is_contiguous = buffer.is_contiguous}, true, vram,
                       batch);
    } else {
        finish_colours(state, blends, (ColourBuffer){false, buffer.is_contiguous, buffer.layout}, true, vram,
                       batch);
    }
}
