/* The pixel pipeline: texel, modulation, dither, semi-transparency, mask. */
#include "ps1/raster/batch.h"

/* The 4x4 pattern, which is fixed to VRAM:   -4   0  -3   1
 *                                             2  -2   3  -1
 *                                            -3   1  -4   0
 *                                             3  -1   2  -2   */
INLINE VecI16 dither_offsets(VecU16 positions)
{
    const VecU32 even_x = (VecU32)positions & 0xFFFF;
    const VecU32 pair_y = (VecU32)positions >> 16;
    const VecI16 x = (VecI16)(even_x | (even_x + 1) << 16);
    const VecI16 y = (VecI16)(pair_y | pair_y << 16);
    return (((x ^ y) & 1) << 2 | (y & 1) << 1 | ((x ^ y) & 2) >> 1) - 4;
}

INLINE VecI16 channel_of(VecU16 pixels, int32_t channel)
{
    return (VecI16)(pixels >> (channel * PS1_CHANNEL_BITS) & PS1_CHANNEL_MAX);
}

/* What the stages need to know of a draw, held where stores to the batch cannot be taken to change it. */
typedef struct {
    bool is_shaded;
    bool is_textured;
    bool is_raw;
    bool is_dithered;
    int16_t modulating_bits;
} Shading;

INLINE VecI16 vertex_colour(const Shading *shading, const Plane *plane, VecU16 positions)
{
    return shading->is_shaded ? (VecI16)interpolate(plane, positions)
                              : splat_i16((uint8_t)(plane->at_origin >> FRACTION_BITS));
}

/* One channel of the new colour, in five bits. A colour of 128 leaves a texel as it is, and more brightens
 * it. */
INLINE VecU16 front_channel(const Shading *shading, VecI16 colour, VecI16 texel, VecI16 dither)
{
    if (shading->is_textured) {
        colour = (colour & shading->modulating_bits) * texel >> 4;
    }
    return (VecU16)clamp_shorts((colour + dither) >> PS1_DROPPED_BITS, 0, PS1_CHANNEL_MAX);
}

/* A texel of exactly 0 is transparent. Any other passes its top bit on, even if modulation makes it black. */
static void shade(Batch *batch)
{
    const Ps1Draw *const draw = &batch->gpu->draw;
    /* The old chip cuts the colour to five bits before it modulates. */
    const Shading shading = {batch->is_shaded, draw->is_textured, draw->is_raw, draw->is_dithered,
                             batch->gpu->version == PS1_GPU_V0 ? 0xF8 : 0xFF};
    const uint32_t count = vector_count(batch);
    for (uint32_t index = 0; index < count; index++) {
        const VecU16 positions = batch->positions.vectors[index];
        VecU16 texels = {0};
        VecU16 written = batch->covered.vectors[index];
        if (shading.is_textured) {
            texels = batch->texels.vectors[index];
            written &= (VecU16)(texels != 0);
        }
        VecU16 colours = texels;
        if (!shading.is_raw) {
            const VecI16 dither = shading.is_dithered ? dither_offsets(positions) : splat_i16(0);
            colours &= PS1_MASK_BIT;
#pragma GCC unroll 3
            for (int32_t channel = 0; channel < PS1_CHANNELS; channel++) {
                const VecI16 colour = vertex_colour(&shading, &batch->planes[channel], positions);
                colours |= front_channel(&shading, colour, channel_of(texels, channel), dither)
                           << (channel * PS1_CHANNEL_BITS);
            }
        }
        batch->colours.vectors[index] = colours;
        batch->written.vectors[index] = written;
    }
}

INLINE VecI16 blend_channel(Ps1Blend blend, VecI16 back, VecI16 front)
{
    switch (blend) {
    case PS1_BLEND_AVERAGE:
        return (back + front) >> 1;
    case PS1_BLEND_ADD:
        return back + front;
    case PS1_BLEND_SUBTRACT:
        return back - front;
    default:
        return back + (front >> 2);
    }
}

/* Blending comes after dithering, on five-bit values. A texel takes part only if its top bit is set. */
static void blend(Batch *batch)
{
    const Ps1Blend mode = batch->gpu->settings.blend;
    const uint16_t always = batch->gpu->draw.is_textured ? 0 : PS1_MASK_BIT;
    const uint32_t count = vector_count(batch);
    for (uint32_t index = 0; index < count; index++) {
        const VecU16 back = batch->before.vectors[index];
        const VecU16 front = batch->colours.vectors[index];
        VecU16 blended = front & PS1_MASK_BIT;
#pragma GCC unroll 3
        for (int32_t channel = 0; channel < PS1_CHANNELS; channel++) {
            const VecI16 sum = blend_channel(mode, channel_of(back, channel), channel_of(front, channel));
            blended |= (VecU16)clamp_shorts(sum, 0, PS1_CHANNEL_MAX) << (channel * PS1_CHANNEL_BITS);
        }
        batch->colours.vectors[index] =
            (VecU16)select_i16((VecI16)(front | always) < 0, (VecI16)blended, (VecI16)front);
    }
}

static void read_targets(Batch *batch)
{
    for (uint32_t group = 0; group < batch->group_count; group++) {
        memcpy(&batch->before.groups[group], group_target(batch, group), sizeof(GroupPixels));
    }
}

/* Groups can overlap where they are not covered, so each is merged with VRAM as it stands by then. */
static void write_targets(const Batch *batch)
{
    const Ps1Settings *const settings = &batch->gpu->settings;
    const int16_t forced = settings->sets_mask ? INT16_MIN : 0;
    const int16_t protecting = settings->checks_mask ? INT16_MIN : 0;
    const uint32_t count = batch->group_count;
    for (uint32_t group = 0; group < count; group++) {
        uint16_t *const target = group_target(batch, group);
        GroupPixels pixels;
        memcpy(&pixels, target, sizeof pixels);
        const GroupPixels written = batch->written.groups[group] & ((pixels & protecting) == 0);
        pixels = (pixels & ~written) | ((batch->colours.groups[group] | forced) & written);
        memcpy(target, &pixels, sizeof pixels);
    }
}

/* The last vector may reach past the last group. */
static void pad(Batch *batch)
{
    store_vector(&batch->positions.groups[batch->group_count], splat_i32(0));
    store_vector(&batch->covered.groups[batch->group_count], splat_i32(0));
}

void ps1_draw_batch(Batch *batch)
{
    const Ps1Draw *const draw = &batch->gpu->draw;
    if (batch->group_count == 0) {
        return;
    }
    pad(batch);
    if (draw->is_semi_transparent || draw->choice == DRAW_WATCHED) {
        read_targets(batch);
    }
    if (draw->is_textured) {
        ps1_fetch_texels(batch);
    }
    shade(batch);
    if (draw->is_semi_transparent) {
        blend(batch);
    }
    write_targets(batch);
    if (draw->choice == DRAW_WATCHED) {
        ps1_report_batch(batch);
    }
    batch->group_count = 0;
}
