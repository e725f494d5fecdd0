/* Reading a batch's values off the primitive's planes. docs/hardware/raster.md, sections 4 to 6 and 9. */
#ifndef GE_PIXEL_INTERPOLATE_H
#define GE_PIXEL_INTERPOLATE_H

#include "ge/arith/float24.h"
#include "ge/pixel/unit.h"

/* Inside a primitive a plane's value fits 32 bits, so its terms may wrap at 32 bits too. Each slope is
 * taken as two signed 16-bit digits, which every instruction set multiplies quickly. */
typedef struct {
    VecU32 at_origin;
    VecI32 low_digits;
    VecI32 high_digits;
    const Plane *in_full; /* only for a primitive that extrapolates */
} LanePlane;

INLINE uint32_t high_digit(uint64_t slope)
{
    return (uint32_t)(slope + 0x8000) >> 16;
}

INLINE LanePlane lane_plane(const Primitive *primitive, const Plane *plane)
{
    return (LanePlane){splat_u32((uint32_t)plane->at_origin),
                       splat_pair((uint32_t)plane->per_column, (uint32_t)plane->per_row),
                       splat_pair(high_digit(plane->per_column), high_digit(plane->per_row)),
                       primitive->extrapolates ? plane : nullptr};
}

/* Beyond the vertices, values can be huge. They are kept within `limit`, and to the 24 bits of a float. */
VecI32 extrapolate(const Plane *plane, VecI32 positions, int32_t limit) PER_CPU(extrapolate);

INLINE VecI32 values_inside(LanePlane plane, VecI32 positions)
{
    const VecU32 sum = plane.at_origin + (VecU32)multiply_add_pairs(positions, plane.low_digits) +
                       ((VecU32)multiply_add_pairs(positions, plane.high_digits) << 16);
    return (VecI32)sum >> PLANE_FRACTION_BITS;
}

INLINE VecI32 plane_values(LanePlane plane, VecI32 positions, int32_t limit)
{
    return RARELY(plane.in_full != nullptr) ? extrapolate(plane.in_full, positions, limit)
                                            : values_inside(plane, positions);
}

/* Two 8-bit channels. */
INLINE VecI16 channel_values(LanePlane low, LanePlane high, VecI32 positions)
{
    return clamp_shorts(
        pair_lanes(plane_values(low, positions, INT16_MAX), plane_values(high, positions, INT16_MAX)), 0,
        255);
}

typedef struct {
    LanePlane channels[COLOUR_CHANNELS];
} LaneColour;

INLINE LaneColour lane_colour(const Primitive *primitive, const ColourPlanes *planes)
{
    return (LaneColour){
        {lane_plane(primitive, &planes->channels[0]), lane_plane(primitive, &planes->channels[1]),
         lane_plane(primitive, &planes->channels[2]), lane_plane(primitive, &planes->channels[3])}};
}

INLINE Channels colour_values(const LaneColour *colour, VecI32 positions)
{
    return (Channels){channel_values(colour->channels[0], colour->channels[2], positions),
                      channel_values(colour->channels[1], colour->channels[3], positions)};
}

/* Slopes round down, so next to a vertex at depth 0 the plane can dip below it. */
INLINE VecI32 depth_values(LanePlane plane, VecI32 positions)
{
    return clamp_lanes(plane_values(plane, positions, UINT16_MAX), 0, UINT16_MAX);
}

INLINE VecF32 power_of_two(int32_t exponent)
{
    const bool is_normal = exponent > -FLOAT_BIAS;
    return (VecF32)splat_u32(is_normal ? (uint32_t)(exponent + FLOAT_BIAS) << FLOAT_FRACTION_BITS
                                       : nearest_float(1, exponent));
}

typedef struct {
    LanePlane plane;
    VecF32 scale;
} LaneCoordinate;

INLINE LaneCoordinate lane_coordinate(const Primitive *primitive, uint32_t coordinate)
{
    const CoordinatePlane *const source = &primitive->coordinates[coordinate];
    return (LaneCoordinate){lane_plane(primitive, &source->plane), power_of_two(source->exponent)};
}

/* The plane's integer goes back to a float24, unclamped. */
INLINE VecF32 coordinate_values(LaneCoordinate coordinate, VecI32 positions)
{
    return float24(to_float(plane_values(coordinate.plane, positions, 1 << 30)) * coordinate.scale);
}

void interpolate_depth(const Primitive *primitive, FragmentBatch *batch) PER_CPU(interpolate_depth);
void interpolate_colour(const Primitive *primitive, const ColourPlanes *planes, const FragmentBatch *batch,
                        Channels *colours) PER_CPU(interpolate_colour);
void interpolate_uv(const DrawState *state, const Primitive *primitive, FragmentBatch *batch)
    PER_CPU(interpolate_uv);

#endif
