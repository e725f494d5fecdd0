/* Lighting and shade mapping, in world space. docs/hardware/lighting.md. */
#ifndef GE_VERTEX_LIGHTING_H
#define GE_VERTEX_LIGHTING_H

#include "ge/arith/geometry.h"
#include "ge/formats.h"
#include "ge/ge.h"

/* From a vertex toward a light. The same for every vertex, if the light is directional. */
typedef struct {
    Normalised way;
    Factors direction;
    Normalised halfway; /* between that and the eye; only for a light that computes specular */
    Factors half_direction;
} LightPath;

typedef struct {
    LightType type;
    LightComputation computation;
    LightPath fixed_path;   /* of a directional light */
    Factors to_light[AXES]; /* of the others: the columns that take a model position to the way there */
    Factors attenuation;
    Factors spot_direction;
    VecF32 spot_scale; /* one over that direction's length */
} Light;

/* What follows from the registers alone. A light is worked out when it is first used. */
typedef struct {
    uint32_t prepared_lights; /* a bit for each */
    Factors world_columns[AXES];
    Vector3 eye;
    Light lights[LIGHTS];
} Lighting;

/* A vector of vertices, as the lights see them. */
typedef struct {
    Factors position; /* in model space */
    Factors normal;   /* in world space, and not of unit length */
    VecF32 normal_scale;
    Mask extreme;   /* lanes that met an infinite length or a huge factor */
    Mask at_corner; /* lanes that met another case that nobody has measured */
} Surface;

typedef struct {
    VecI32 primary;
    VecI32 secondary;
} LitColours;

void prepare_surface(Ge *ge, const Vector3 *position, const Vector3 *normal, Surface *surface)
    PER_CPU(prepare_surface);

/* `own_colour` is nullptr if the vertex format has none. */
LitColours light_surface(Ge *ge, Surface *surface, const VecI32 *own_colour) PER_CPU(light_surface);

/* A texture coordinate that says how far the surface faces a light, which need not be on. */
VecF32 shade_coordinate(Ge *ge, Surface *surface, uint32_t light_number) PER_CPU(shade_coordinate);

/* The material's ambient colour and alpha, which a vertex without a colour gets too. */
static inline uint32_t material_ambient(const uint32_t *registers)
{
    return read_field(registers, FIELD_MATERIAL_AMBIENT) | read_field(registers, FIELD_MATERIAL_ALPHA) << 24;
}

#endif
