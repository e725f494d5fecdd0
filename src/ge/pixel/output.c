#include "ge/pixel/output.h"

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
    if (target->tests_depth || target->writes_depth) {
        locate_in(target, target->depth, target->depth_scramble, batch, batch->depth_offsets);
    }
}

void read_depths(const uint8_t *vram, FragmentBatch *batch)
{
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->old_depths[i] = load_groups_16(vram, &batch->depth_offsets[i]);
    }
}

void write_depths(uint8_t *vram, const FragmentBatch *batch)
{
    FOR_EACH_VECTOR (i, batch->vectors) {
        store_groups_16(vram, &batch->depth_offsets[i],
                        select_i32(batch->live[i], batch->depths[i], batch->old_depths[i]));
    }
}

void read_pixels_under(const Target *target, const uint8_t *vram, FragmentBatch *batch)
{
    const PixelFormat format = target->format;
    if (format == PIXEL_8888) {
        FOR_EACH_VECTOR (i, batch->vectors) {
            batch->old_pixels[i] = load_groups_32(vram, &batch->colour_offsets[i]);
            batch->old_colours[i] = split_channels(batch->old_pixels[i]);
        }
        return;
    }
    const PixelLayout layout = pixel_layout(format);
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->old_pixels[i] = load_groups_16(vram, &batch->colour_offsets[i]);
        batch->old_colours[i] = widen_pixels(batch->old_pixels[i], layout);
    }
}

void dither_colours(const DrawState *state, FragmentBatch *batch)
{
    const int32_t moved_up = state->target.moved_up;
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->colours[i] =
            dithered(batch->colours[i], state->dither_matrix, rows_of(batch->positions[i]) - moved_up);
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

void apply_logic_op(const PixelState *pixel, FragmentBatch *batch)
{
    const uint32_t code = pixel->logic_op;
    FOR_EACH_VECTOR (i, batch->vectors) {
        const Channels colour = clamp_channels(batch->colours[i]);
        batch->colours[i] =
            (Channels){logic_result(code, colour.red_blue, batch->old_colours[i].red_blue),
                       logic_result(code, colour.green_alpha, batch->old_colours[i].green_alpha)};
    }
}

/* Where the two buffers share memory, the depth just written must not be undone in a lane that writes no
 * colour. */
static void write_lane_by_lane(uint8_t *vram, uint32_t pixel_size, VecI32 offsets, VecI32 pixels, Mask writes)
{
    for (uint32_t lane = 0; lane < LANES; lane++) {
        if (writes[lane] != 0) {
            const int32_t pixel = pixels[lane];
            memcpy(vram + offsets[lane] + (size_t)(lane % GROUP_LANES) * pixel_size, &pixel, pixel_size);
        }
    }
}

/* A fragment that failed the stencil or depth test still writes the stencil bits. */
void write_pixels(const DrawState *state, uint8_t *vram, const FragmentBatch *batch)
{
    const PixelFormat format = state->target.format;
    const bool shares_memory = state->target.may_share_memory && batch->lanes == GROUP_LANES;
    const VecI32 writable = ~stored_mask(state->pixel.protected_bits, format);
    const VecI32 writable_stencil = writable & ~stored_mask(RGB_BITS, format);
    const Mask *const changes_stencil = state->pixel.stencil.on ? batch->changes_stencil : batch->live;

    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI32 written = (batch->live[i] & writable) | (changes_stencil[i] & writable_stencil);
        const VecI32 pixels = select_i32(written, narrow_to_stored(clamp_channels(batch->colours[i]), format),
                                         batch->old_pixels[i]);
        if (shares_memory) {
            write_lane_by_lane(vram, pixel_bytes(format), batch->colour_offsets[i], pixels,
                               changes_stencil[i]);
        } else if (format == PIXEL_8888) {
            store_groups_32(vram, &batch->colour_offsets[i], pixels);
        } else {
            store_groups_16(vram, &batch->colour_offsets[i], pixels);
        }
    }
}
