/* What changes a fragment's colour before it meets the frame buffer: the texture function, the
 * secondary colour and fog. docs/hardware/texture.md, sections 10 and 11, and pixel.md, section 6. */
#include "ge/pixel/interpolate.h"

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
        min_shorts((VecI16)multiply_high(red_blue, (VecU16)splat_pair(256U << doubling, 256U << doubling)),
                   most),
        min_shorts((VecI16)multiply_high(green_alpha, (VecU16)splat_pair(256U << doubling, 256)), most)};
}

/* Modulating by 255 changes nothing, so that is how a texel's alpha is ignored. */
INLINE VecI16 ignored_alpha(const PixelState *pixel)
{
    return (VecI16)splat_pair(0, pixel->uses_texel_alpha ? 0 : 255);
}

INLINE Channels modulate(Channels texel, Channels primary, VecI16 ignored, uint32_t doubling)
{
    return truncated(modulated(texel.red_blue, primary.red_blue),
                     modulated(texel.green_alpha | ignored, primary.green_alpha), doubling);
}

static void modulate_by_flat_colour(const PixelState *pixel, uint32_t colour, FragmentBatch *batch)
{
    const uint32_t doubling = pixel->doubles_colour;
    const VecI16 ignored = ignored_alpha(pixel);
    if (colour == UINT32_MAX && pixel->uses_texel_alpha && doubling == 0) {
        return;
    }
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->colours[i] = modulate(batch->colours[i], splat_channels(colour), ignored, doubling);
    }
}

static void modulate_by_smooth_colour(const PixelState *pixel, const Primitive *primitive,
                                      FragmentBatch *batch)
{
    const uint32_t doubling = pixel->doubles_colour;
    const VecI16 ignored = ignored_alpha(pixel);
    const LaneColour colour = lane_colour(primitive, &primitive->primary);
    FOR_EACH_VECTOR (i, batch->vectors) {
        batch->colours[i] =
            modulate(batch->colours[i], colour_values(&colour, batch->positions[i]), ignored, doubling);
    }
}

static void apply_any_function(const PixelState *pixel, const Primitive *primitive, FragmentBatch *batch)
{
    const uint32_t doubling = pixel->doubles_colour;
    Channels primaries[BATCH_VECTORS];
    interpolate_colour(primitive, &primitive->primary, batch, primaries);

    /* Without the texel's alpha a decal covers everything. With it, a decal keeps the primary alpha.
     */
    const bool covers = pixel->texture_function == FUNCTION_DECAL && !pixel->uses_texel_alpha;
    const TextureFunction function = covers ? FUNCTION_REPLACE : pixel->texture_function;
    const VecI16 unused_texel = function == FUNCTION_DECAL ? splat_i16(255) : ignored_alpha(pixel);
    const Channels environment = splat_channels(pixel->environment_colour);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const Channels texel = batch->colours[i];
        const Channels primary = primaries[i];
        const VecI16 texel_alpha = high_half_twice((VecI32)texel.green_alpha);
        const VecU16 red_blue =
            function_result(function, texel.red_blue, primary.red_blue, texel_alpha, environment.red_blue);
        const VecU16 green = function_result(function, texel.green_alpha, primary.green_alpha, texel_alpha,
                                             environment.green_alpha);
        const VecU16 alpha = modulated(texel.green_alpha | unused_texel, primary.green_alpha);
        batch->colours[i] =
            truncated(red_blue, (VecU16)select_i16((VecI16)splat_i32(LOW_HALF), (VecI16)green, (VecI16)alpha),
                      doubling);
    }
}

void apply_texture_function(const PixelState *pixel, const Primitive *primitive, FragmentBatch *batch)
{
    const ColourPlanes *const primary = &primitive->primary;
    const bool is_modulate = pixel->texture_function == FUNCTION_MODULATE;
    if (is_modulate && !primary->varies) {
        modulate_by_flat_colour(pixel, primary->flat, batch);
    } else if (is_modulate && !primary->alpha_is_distance) {
        modulate_by_smooth_colour(pixel, primitive, batch);
    } else if (pixel->texture_function == FUNCTION_REPLACE && pixel->uses_texel_alpha) {
        modulate_by_flat_colour(pixel, UINT32_MAX, batch);
    } else {
        apply_any_function(pixel, primitive, batch);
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
    const LanePlane plane = lane_plane(primitive, &primitive->fog);
    FOR_EACH_VECTOR (i, batch->vectors) {
        const VecI16 factor =
            clamp_shorts(low_half_twice(plane_values(plane, batch->positions[i], INT16_MAX)), 0, NO_FOG);
        const VecI16 sparing_alpha = factor | (VecI16)splat_pair(0, NO_FOG);
        batch->colours[i] =
            (Channels){fogged(batch->colours[i].red_blue, fog_colour.red_blue, factor),
                       fogged(batch->colours[i].green_alpha, fog_colour.green_alpha, sparing_alpha)};
    }
}
