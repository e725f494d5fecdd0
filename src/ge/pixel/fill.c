/* A quarter of all fragments belong to clears: sprites of one colour and one depth that test nothing.
 * They skip the batches, and fill rows. */
#include "ge/pixel/output.h"

/* The bytes of a group of four pixels, over and over. */
typedef struct {
    VecI32 bytes;
    VecI32 writable;
} Pattern;

INLINE VecI32 as_bytes(VecI32 pixels, uint32_t pixel_size)
{
    if (pixel_size == sizeof(uint32_t)) {
        return pixels;
    }
    const HalfVecU16 halves[2] = {narrow_lanes(pixels), narrow_lanes(pixels)};
    return load_vector(halves);
}

/* `length` is a multiple of the group's bytes, so of 8. */
INLINE void fill_bytes(uint8_t *bytes, uint32_t length, Pattern pattern)
{
    uint32_t done = 0;
    for (; done + VECTOR_BYTES <= length; done += VECTOR_BYTES) {
        store_vector(bytes + done, select_i32(pattern.writable, pattern.bytes, load_vector(bytes + done)));
    }
    for (; done < length; done += sizeof(uint64_t)) {
        uint64_t old;
        uint64_t value;
        uint64_t writable;
        memcpy(&old, bytes + done, sizeof old);
        memcpy(&value, (const uint8_t *)&pattern.bytes + done % sizeof(Group), sizeof value);
        memcpy(&writable, &pattern.writable, sizeof writable);
        value = (value & writable) | (old & ~writable);
        memcpy(bytes + done, &value, sizeof value);
    }
}

static void fill_colour(Ge *ge, PixelRectangle area, uint32_t flat_colour)
{
    const DrawState *const state = &ge->state;
    const Target *const target = &state->target;
    const Buffer buffer = target->colour;
    const VecI32 writable = as_bytes(ge->pixel_unit->output.writable, buffer.pixel_bytes);
    Pattern patterns[4];
    for (int32_t row = 0; row < 4; row++) {
        Channels colour = splat_channels(flat_colour);
        if (state->mode.dithered) {
            PerGroup positions;
            store_group_positions(&positions, splat_i32((area.top + row) << 16));
            colour = dithered(colour, state, &positions);
        }
        const VecI32 stored = narrow_to_stored(colour_buffer(ge->pixel_unit), colour);
        patterns[row] = (Pattern){as_bytes(stored, buffer.pixel_bytes), writable};
    }
    uint8_t *const first_row = ge->memory.vram + group_offset(target, buffer, area.left, area.top);
    const uint32_t length = (uint32_t)(area.right + 1 - area.left) * buffer.pixel_bytes;
    for (size_t row = 0; row <= (size_t)(area.bottom - area.top); row++) {
        fill_bytes(first_row + row * buffer.stride * buffer.pixel_bytes, length, patterns[row % 4]);
    }
}

static void fill_depth(Ge *ge, PixelRectangle area, uint16_t depth)
{
    const Target *const target = &ge->state.target;
    const Scramble scramble = target->depth_scramble;
    const uint32_t pitch = target->depth.stride * (uint32_t)sizeof depth;
    const uint32_t length = (uint32_t)(area.right + 1 - area.left) * (uint32_t)sizeof depth;
    uint8_t *const vram = ge->memory.vram;
    uint16_t run[SCRAMBLE_RUN_BYTES / sizeof depth];
    for (size_t i = 0; i < COUNT_OF(run); i++) {
        run[i] = depth;
    }
    uint32_t row_start = group_offset(target, target->depth, area.left, area.top);
    for (int32_t y = area.top; y <= area.bottom; y++, row_start += pitch) {
        for (uint32_t offset = row_start; offset < row_start + length;) {
            if (offset % SCRAMBLE_RUN_BYTES == 0 && offset + SCRAMBLE_RUN_BYTES <= row_start + length) {
                memcpy(vram + SCRAMBLED(offset, scramble), run, SCRAMBLE_RUN_BYTES);
                offset += SCRAMBLE_RUN_BYTES;
            } else {
                memcpy(vram + SCRAMBLED(offset, scramble), run, GROUP_LANES * sizeof depth);
                offset += GROUP_LANES * sizeof depth;
            }
        }
    }
}

bool fill_primitive(Ge *ge)
{
    const DrawState *const state = &ge->state;
    const Target *const target = &state->target;
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    const PixelRectangle area = primitive->bounds;
    if (primitive->kind != DRAWN_SPRITE || !state->pixel.only_overwrites || state->mode.textured ||
        state->mode.fogged || primitive->secondary.flat != 0 || is_watched(ge)) {
        return false;
    }
    const bool is_whole_groups = area.left % GROUP_LANES == 0 && (area.right + 1) % GROUP_LANES == 0;
    if (!is_whole_groups || buffers_wrap(target, area)) {
        return false;
    }
    if (target->writes_depth) {
        fill_depth(ge, area, (uint16_t)plane_at(&primitive->depth, 0, 0));
    }
    if (state->pixel.protected_bits != UINT32_MAX) {
        fill_colour(ge, area, primitive->primary.flat);
    }
    (void)ge_spend(ge, (uint32_t)((area.bottom + 1 - area.top) * (area.right - area.left)) / 8);
    return true;
}
