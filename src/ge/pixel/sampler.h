/* From a texture coordinate to texel indices, and from texels to a sample. docs/hardware/texture.md,
 * sections 3, 4 and 9. */
#ifndef GE_PIXEL_SAMPLER_H
#define GE_PIXEL_SAMPLER_H

#include "ge/pixel/unit.h"
#include "ge/texture_state.h"

enum {
    SIXTEENTHS = 16, /* texel positions, levels and the weights between them all have 4 fraction bits */
    HALF_TEXEL = SIXTEENTHS / 2,
};

/* The levels and the filter of a batch's fragments. */
typedef struct {
    uint32_t first_level; /* of any that matters */
    uint32_t last_level;
    bool any_bilinear;
    Mask bilinear[BATCH_VECTORS];
    VecI16 levels[BATCH_VECTORS]; /* in sixteenths, in both halves */
} Detail;

/* For the fragments in `wanted`. */
void choose_detail(const Ge *ge, const Mask *wanted, Detail *detail) PER_CPU(choose_detail);

/* One side of a level. */
typedef struct {
    float positions_per_unit;
    int16_t last;
    bool clamps;
} TextureAxis;

INLINE TextureAxis texture_axis(const Texture *texture, uint32_t level, uint32_t axis)
{
    const uint32_t size_log2 =
        axis == 0 ? texture->levels[level].width_log2 : texture->levels[level].height_log2;
    return (TextureAxis){(float)(SIXTEENTHS << size_log2), (int16_t)(addressable_texels(size_log2) - 1),
                         texture->clamps[axis]};
}

/* In sixteenths of a texel. It rounds toward zero, not down. Nearest filtering is bilinear with no half-texel
 * step and no weight. */
INLINE VecI32 position_on(TextureAxis axis, VecF32 coordinate, Mask bilinear)
{
    const VecI32 centred = truncate_to_int(coordinate * axis.positions_per_unit);
    const VecI32 position = (VecI32)((VecU32)centred - (VecU32)(bilinear & HALF_TEXEL));
    return axis.clamps ? clamp_lanes(position, 0, axis.last * SIXTEENTHS) : position;
}

/* These two take a position in each half of a lane. */
INLINE VecI16 first_neighbour(VecI16 positions, VecI16 last)
{
    return (VecI16)((VecU16)positions >> 4) & last;
}

INLINE VecI16 second_weight(VecI16 positions, Mask bilinear)
{
    return positions & (VecI16)bilinear & (SIXTEENTHS - 1);
}

/* From the first neighbour in both halves, to the first in the low half and the second in the high. */
INLINE VecI32 both_neighbours(TextureAxis axis, VecI16 first)
{
    const VecI16 unwrapped = first + (VecI16)splat_pair(0, 1);
    if (axis.clamps) {
        return (VecI32)min_shorts(unwrapped, splat_i16(axis.last));
    }
    return (VecI32)(unwrapped & axis.last);
}

/* Each mix truncates to 8 bits, and the horizontal ones come first. */
INLINE Channels mix(Channels first, Channels second, VecI16 weight)
{
    return (Channels){first.red_blue + (((second.red_blue - first.red_blue) * weight) >> 4),
                      first.green_alpha + (((second.green_alpha - first.green_alpha) * weight) >> 4)};
}

INLINE Channels mix_texels(VecI32 first, VecI32 second, VecI16 weight)
{
    return mix(split_channels(first), split_channels(second), weight);
}

/* Fills in the batch's `colours` from its `uv`. */
void sample_texture(Ge *ge) PER_CPU(sample_texture);

#endif
