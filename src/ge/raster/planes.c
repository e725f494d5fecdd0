#include "ge/raster/planes.h"

#include "base/vector.h"
#include "ge/arith/extremes.h"
#include "ge/pixel/unit.h"

#include <stdlib.h>

enum {
    COORDINATE_BITS = 15,
    LEAST_EXPONENT = -126,
    DOUBLE_FRACTION_BITS = 52,
    DOUBLE_BIAS = 1023,

    /* At the vertices, in steps of its plane, Q is too far above zero for rounding to take it there. */
    SAFE_Q_LOG2 = 6,

    /* The scale of S and T over Q's, below which no texel position overflows. */
    SAFE_REPEATS_LOG2 = 7,
    SAFE_TEXELS_LOG2 = 24, /* in through mode */

    /* Within this scale, Q and its reciprocal are far from both ends of the floats. */
    SAFE_EXPONENT = 64,
};

/* For each subpixel. The shift rounds down, so a falling slope is not just a rising one negated. */
INLINE uint64_t slope_of(const Gradients *gradients, const int64_t weights[2], const int32_t values[3])
{
    const int64_t scaled = (values[1] - values[0]) * weights[0] + (values[2] - values[0]) * weights[1];
    return (uint64_t)((scaled >> gradients->shift) * gradients->direction);
}

INLINE Plane plane_of(const Gradients *gradients, const int32_t values[3])
{
    const uint64_t across = slope_of(gradients, gradients->x_weights, values);
    const uint64_t down = slope_of(gradients, gradients->y_weights, values);
    const Vertex *const anchor = gradients->vertices[gradients->anchor];
    const uint64_t to_origin =
        across * (uint64_t)(PIXEL_CENTRE - anchor->x) + down * (uint64_t)(PIXEL_CENTRE - anchor->y);
    return (Plane){constant_plane(values[gradients->anchor]).at_origin + to_origin, across * SUBPIXELS,
                   down * SUBPIXELS};
}

Plane plane_through(const Gradients *gradients, int32_t first, int32_t second, int32_t third)
{
    const int32_t values[3] = {first, second, third};
    return plane_of(gradients, values);
}

void make_colour_planes(const Gradients *gradients, const uint32_t colours[3], ColourPlanes *planes)
{
    planes->varies = true;
    planes->alpha_is_distance = false;
#pragma GCC unroll 4
    for (uint32_t channel = 0; channel < COLOUR_CHANNELS; channel++) {
        const int32_t values[3] = {(uint8_t)(colours[0] >> 8 * channel), (uint8_t)(colours[1] >> 8 * channel),
                                   (uint8_t)(colours[2] >> 8 * channel)};
        planes->channels[channel] = plane_of(gradients, values);
    }
}

INLINE void set_up_colour(const Gradients *gradients, bool smooth, const uint32_t colours[3],
                          uint32_t provoking, ColourPlanes *planes)
{
    planes->varies = false;
    planes->flat = smooth ? colours[0] : provoking;
    if (smooth && (colours[0] != colours[1] || colours[0] != colours[2])) {
        make_colour_planes(gradients, colours, planes);
    }
}

/* Through a double, in which a denormal float is an ordinary number. */
static int32_t floor_log2(float magnitude)
{
    const double wide = magnitude;
    uint64_t bits;
    memcpy(&bits, &wide, sizeof bits);
    return (int32_t)(bits >> DOUBLE_FRACTION_BITS) - DOUBLE_BIAS;
}

static double power_of_two(int32_t exponent)
{
    const uint64_t bits = (uint64_t)(DOUBLE_BIAS + exponent) << DOUBLE_FRACTION_BITS;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* The three values go on one scale, on which the largest keeps 15 bits. If any is infinite or NaN, all
 * count as zero, and the result is false. */
INLINE bool set_up_coordinate(const Gradients *gradients, uint32_t coordinate, CoordinatePlane *plane)
{
    uint32_t largest = 0;
#pragma GCC unroll 3
    for (uint32_t corner = 0; corner < 3; corner++) {
        largest =
            max_u32(largest, float_bits(gradients->vertices[corner]->divided[coordinate]) & FLOAT_MAGNITUDE);
    }
    if (largest == 0 || is_infinite_or_nan(largest)) {
        *plane = (CoordinatePlane){.exponent = LEAST_EXPONENT};
        return largest == 0;
    }
    plane->exponent = floor_log2(float_from_bits(largest)) - (COORDINATE_BITS - 1);
    const double scale = power_of_two(-plane->exponent);
    int32_t values[3];
#pragma GCC unroll 3
    for (uint32_t corner = 0; corner < 3; corner++) {
        values[corner] = (int32_t)(gradients->vertices[corner]->divided[coordinate] * scale);
    }
    plane->plane = plane_of(gradients, values);
    return true;
}

/* Whether Q is positive at every pixel and the coordinates well in range, going by the vertices. */
INLINE bool has_safe_coordinates(bool through, const Vertex *const vertices[3], const Primitive *primitive)
{
    const CoordinatePlane *const planes = primitive->coordinates;
    const CoordinatePlane *const q = &planes[COORDINATE_Q];
    const float least_q = (float)power_of_two(q->exponent + SAFE_Q_LOG2);
    const int32_t largest_log2 =
        max_i32(planes[COORDINATE_S].exponent, planes[COORDINATE_T].exponent) - q->exponent;

    /* A sprite can light a column just left of its corners. */
    const bool q_extrapolates =
        primitive->extrapolates || (primitive->kind == DRAWN_SPRITE && !is_constant(&q->plane));
    bool is_safe = !q_extrapolates && largest_log2 < (through ? SAFE_TEXELS_LOG2 : SAFE_REPEATS_LOG2);
#pragma GCC unroll 3
    for (uint32_t corner = 0; corner < 3; corner++) {
        is_safe &= vertices[corner]->divided[COORDINATE_Q] >= least_q;
    }
    return is_safe;
}

INLINE void set_up_coordinates(Ge *ge, const Gradients *gradients, Primitive *primitive)
{
    const bool through = ge->state.mode.through;
    bool all_finite = true;
    bool w_is_positive = true;
#pragma GCC unroll 3
    for (uint32_t i = 0; i < 3; i++) {
        all_finite &= set_up_coordinate(gradients, i, &primitive->coordinates[i]);
        w_is_positive &= gradients->vertices[i]->clip[3] > 0;
    }
    const bool is_safe = has_safe_coordinates(through, gradients->vertices, primitive);
    primitive->has_ordinary_coordinates =
        is_safe && abs(primitive->coordinates[COORDINATE_Q].exponent) < SAFE_EXPONENT;

    ge_warn_if(ge, !all_finite, WARNING_EXTREME_NUMBER);
    ge_warn_if(ge, !w_is_positive && !through, WARNING_BAD_W);
    if (!is_safe) {
        doubt_coordinates(ge);
    }
}

INLINE void set_up_depth(const PixelState *pixel, const Gradients *gradients, Primitive *primitive)
{
    const int32_t depths[3] = {gradients->vertices[0]->z, gradients->vertices[1]->z,
                               gradients->vertices[2]->z};
    primitive->depth = plane_of(gradients, depths);

    const int32_t slack = is_constant(&primitive->depth) ? 0 : DEPTH_SLACK;
    const int32_t room = min_i32(min_i32(min_i32(depths[0], depths[1]), depths[2]) - pixel->least_depth,
                                 pixel->greatest_depth - max_i32(max_i32(depths[0], depths[1]), depths[2]));
    primitive->may_leave_depth_range = pixel->tests_depth_range && (room < slack || primitive->extrapolates);
}

/* Depth, colours and fog are linear on the screen. Only texture coordinates get perspective. */
void set_up_planes(Ge *ge, const Gradients *gradients, const Vertex *provoking, Primitive *primitive)
{
    const DrawMode *const mode = &ge->state.mode;
    const Vertex *const a = gradients->vertices[0];
    const Vertex *const b = gradients->vertices[1];
    const Vertex *const c = gradients->vertices[2];

    set_up_depth(&ge->state.pixel, gradients, primitive);
    set_up_colour(gradients, mode->smooth, (const uint32_t[]){a->primary, b->primary, c->primary},
                  provoking->primary, &primitive->primary);
    set_up_colour(gradients, mode->smooth, (const uint32_t[]){a->secondary, b->secondary, c->secondary},
                  mode->clear ? 0 : provoking->secondary, &primitive->secondary);
    primitive->is_fogged = mode->fogged && (a->fog & b->fog & c->fog) != NO_FOG;
    if (primitive->is_fogged) {
        primitive->fog = plane_of(gradients, (const int32_t[]){a->fog, b->fog, c->fog});
    }

    if (mode->textured) {
        set_up_coordinates(ge, gradients, primitive);
    }
}
