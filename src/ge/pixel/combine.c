/* What changes a fragment's colour before it meets the frame buffer: the texture function, the
 * secondary colour and fog. docs/hardware/texture.md, sections 10 and 11, and pixel.md, section 6. */
#include "ge/pixel/unit.h"

/* The functions give 256 times their result, so that doubling can take effect before the truncation. */

INLINE VecU16 modulated(VecI16 texel, VecI16 primary)
{
    return (VecU16)texel * (VecU16)(primary + 1);
}

INLINE VecU16 function_result(TextureFunction function, VecI16 texel, VecI16 primary, VecI16 texel_alpha,
                              VecI16 environment)
{
    switch (function) {
    case FUNCTION_DECAL:
        return modulated(255 - texel_alpha, primary) + modulated(texel_alpha, texel);
    case FUNCTION_BLEND:
        return (VecU16)primary * (VecU16)(255 - texel) + (VecU16)environment * (VecU16)texel + 255;
    case FUNCTION_ADD:
        return (VecU16)min_shorts(primary + texel, splat_i16(255)) << 8;
    case FUNCTION_REPLACE:
        return (VecU16)texel << 8;
    default:
        return modulated(texel, primary);
    }
}

/* Alpha is never doubled. */
INLINE Channels truncated(VecU16 red_blue, VecU16 green_alpha, uint32_t doubling)
{
    const VecI16 most = splat_i16(255);
    return (Channels){
        min_shorts((VecI16)multiply_high(red_blue, (VecU16)splat_pair(256 << doubling, 256 << doubling)),
                   most),
        min_shorts((VecI16)multiply_high(green_alpha, (VecU16)splat_pair(256 << doubling, 256)), most)};
}

/* Modulating by 255 changes nothing, so that is how a texel's alpha is ignored. */
void apply_texture_function(const PixelState *pixel, FragmentBatch *batch)
{
    const uint32_t doubling = pixel->doubles_colour;
    const VecI16 ignored_alpha = (VecI16)splat_pair(0, pixel->uses_texel_alpha ? 0 : 255);
    if (pixel->texture_function == FUNCTION_MODULATE) {
        FOR_EACH_VECTOR (i, batch->vectors) {
            const Channels texel = batch->texels[i];
            batch->colours[i] = truncated(
                modulated(texel.red_blue, batch->colours[i].red_blue),
                modulated(texel.green_alpha | ignored_alpha, batch->colours[i].green_alpha), doubling);
        }
        return;
    }

    /* Without the texel's alpha a decal covers everything. With it, only replace takes that alpha as it is.
     */
    const bool covers = pixel->texture_function == FUNCTION_DECAL && !pixel->uses_texel_alpha;
    const TextureFunction function = covers ? FUNCTION_REPLACE : pixel->texture_function;
    const VecI16 unused_texel = function == FUNCTION_DECAL ? splat_i16(255) : ignored_alpha;
    const VecI16 unused_primary =
        splat_i16(function == FUNCTION_REPLACE && pixel->uses_texel_alpha ? 255 : 0);
    const Channels environment = splat_channels(pixel->environment_colour);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const Channels texel = batch->texels[i];
        const Channels primary = batch->colours[i];
        const VecI16 texel_alpha = both_halves(alpha_of(texel));
        const VecU16 red_blue =
            function_result(function, texel.red_blue, primary.red_blue, texel_alpha, environment.red_blue);
        const VecU16 green = function_result(function, texel.green_alpha, primary.green_alpha, texel_alpha,
                                             environment.green_alpha);
        const VecU16 alpha =
            modulated(texel.green_alpha | unused_texel, primary.green_alpha | unused_primary);
        batch->colours[i] =
            truncated(red_blue, (VecU16)select_i16((VecI16)splat_i32(LOW_HALF), (VecI16)green, (VecI16)alpha),
                      doubling);
    }
}

/* Doubling applies to it too, but only with texturing on. Its alpha is zero. */
void add_secondary_colour(const DrawState *state, const Primitive *primitive, FragmentBatch *batch)
{
    const int32_t doubling = state->mode.textured && state->pixel.doubles_colour;
    Channels secondary[BATCH_VECTORS];
    interpolate_colour(primitive, &primitive->secondary, batch, secondary);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const Channels added = {secondary[i].red_blue << doubling, secondary[i].green_alpha << doubling};
        batch->colours[i] = clamp_channels(add_channels(batch->colours[i], added));
    }
}

/* It rounds up, so a factor of 255 leaves the colour as it is. */
INLINE VecI16 fogged(VecI16 colour, VecI16 fog_colour, VecI16 factor)
{
    return (VecI16)(((VecU16)colour * (VecU16)factor + (VecU16)fog_colour * (VecU16)(255 - factor) + 255) >>
                    8);
}

void apply_fog(const PixelState *pixel, const Primitive *primitive, FragmentBatch *batch)
{
    const Channels fog_colour = splat_channels(pixel->fog_colour);
    VecI32 factors[BATCH_VECTORS];
    interpolate(primitive, &primitive->fog, batch->positions, batch->vectors, factors);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI16 factor = clamp_shorts(pair_lanes(factors[i], factors[i]), 0, NO_FOG);
        const VecI16 sparing_alpha = factor | (VecI16)splat_pair(0, NO_FOG);
        batch->colours[i] =
            (Channels){fogged(batch->colours[i].red_blue, fog_colour.red_blue, factor),
                       fogged(batch->colours[i].green_alpha, fog_colour.green_alpha, sparing_alpha)};
    }
}
