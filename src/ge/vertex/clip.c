#include "ge/vertex/clip.h"

#include "ge/vertex/unit.h"

static VecF32 distance_from_plane(const Vertex *vertex)
{
    return ge_add24(splat_f32(vertex->clip[AXIS_Z]), splat_f32(vertex->clip[AXIS_W]));
}

/* Up to four values, a lane each. */
static void move_floats(const float *from, const float *toward, size_t count, VecF32 fraction, float *result)
{
    VecF32 start = {};
    VecF32 end = {};
    memcpy(&start, from, count * sizeof(float));
    memcpy(&end, toward, count * sizeof(float));
    const VecF32 moved = ge_add24(ge_multiply(fraction, ge_add24(end, negated(start))), start);
    memcpy(result, &moved, count * sizeof(float));
}

/* Up to four 8-bit channels. */
static uint32_t move_channels(uint32_t from, uint32_t toward, uint32_t fraction_of_256)
{
    uint32_t result = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const uint32_t sum =
            (from >> shift & 0xFF) * (256 - fraction_of_256) + (toward >> shift & 0xFF) * fraction_of_256;
        result |= (sum >> 8 & 0xFF) << shift;
    }
    return result;
}

/* Always from the vertex in front, so two triangles that share an edge cut it alike. */
Vertex meet_near_plane(Ge *ge, const Vertex *in_front, const Vertex *behind)
{
    const VecF32 distance = distance_from_plane(in_front);
    const VecF32 fraction =
        ge_multiply(distance, ge_reciprocal(ge_add24(distance, negated(distance_from_plane(behind)))));
    const uint32_t fraction_of_256 = (uint32_t)truncate_to_int(fraction * 256.0F + 0.5F)[0];

    Vertex vertex = {
        .primary = move_channels(in_front->primary, behind->primary, fraction_of_256),
        .secondary = move_channels(in_front->secondary, behind->secondary, fraction_of_256),
        .fog = (uint16_t)move_channels(in_front->fog, behind->fog, fraction_of_256),
    };
    move_floats(in_front->clip, behind->clip, COUNT_OF(vertex.clip), fraction, vertex.clip);
    move_floats(in_front->texture, behind->texture, COORDINATES, fraction, vertex.texture);
    if (ge->state.mode.textured) {
        divide_coordinates(&ge->state.mode, &vertex);
    }

    const ClipPosition clip = {{splat_f32(vertex.clip[AXIS_X]), splat_f32(vertex.clip[AXIS_Y]),
                                splat_f32(vertex.clip[AXIS_Z]), splat_f32(vertex.clip[AXIS_W])}};
    ScreenPosition screen;
    to_screen(ge, &clip, &screen);
    vertex.x = screen.x[0];
    vertex.y = screen.y[0];
    vertex.z = screen.z[0];
    vertex.flags = (uint16_t)(screen.out_of_range[0] & OUT_OF_RANGE);
    return vertex;
}
