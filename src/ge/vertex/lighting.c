#include "ge/vertex/lighting.h"

#include "ge/arith/colour.h"
#include "ge/vertex/unit.h"

enum {
    COLOURS_OF_A_LIGHT = 3, /* ambient, diffuse, specular: in a row of registers */
};

/* ---- From the registers ---- */

static Vector3 light_vector(const Ge *ge, Field first_of_light_0, uint32_t number)
{
    const Field first = later_field(first_of_light_0, AXES * number);
    return (Vector3){{splat_register(ge, first), splat_register(ge, later_field(first, AXIS_Y)),
                      splat_register(ge, later_field(first, AXIS_Z))}};
}

/* What stands in for a vector that has no direction. */
INLINE Vector3 unit_or_z(const Normalised *vector)
{
    return select_vector3(vector->failed, splat_vector3(0, 0, 1), vector->unit);
}

/* The viewer is infinitely far away, so the eye's direction is the same for every vertex. */
static Lighting *current_lighting(Ge *ge)
{
    Lighting *const lighting = &ge->vertex_unit->lighting;
    if ((ge->outdated_in_units & (LIGHTING_STATE | MATRIX_STATE)) != 0) {
        const uint32_t *const view = ge->matrices[MATRIX_VIEW].elements;
        Vector3 view_depth;
        for (uint32_t axis = 0; axis < AXES; axis++) {
            lighting->world_columns[axis] = matrix_column(ge->matrices[MATRIX_WORLD].elements, AXES, axis);
            view_depth.axis[axis] = (VecF32)splat_u32(view[AXES * axis + AXIS_Z]);
        }
        const Normalised eye = ge_normalise(&view_depth);
        lighting->eye = unit_or_z(&eye);
        lighting->prepared_lights = 0;
        ge->outdated_in_units &= ~(uint32_t)LIGHTING_STATE;
    }
    return lighting;
}

static Normalised halfway_to_eye(const Lighting *lighting, const Vector3 *direction)
{
    Vector3 sum;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        sum.axis[axis] = ge_add24(direction->axis[axis], lighting->eye.axis[axis]);
    }
    return ge_normalise(&sum);
}

static void trace_path(const Lighting *lighting, const Light *light, const Vector3 *to_light, LightPath *path)
{
    path->way = ge_normalise(to_light);
    const Vector3 direction = light->type == LIGHT_DIRECTIONAL ? path->way.unit : unit_or_z(&path->way);
    path->direction = factors(&direction);
    if (light->computation == COMPUTE_SPECULAR) {
        path->halfway = halfway_to_eye(lighting, &direction);
        const Vector3 half_direction = unit_or_z(&path->halfway);
        path->half_direction = factors(&half_direction);
    }
}

/* The GE never forms a vertex's world position. It takes the world's translation off the light's
 * position, and then the rotated vertex, in one row sum. */
static void place_light(const Lighting *lighting, const Vector3 *position, Light *light)
{
    for (uint32_t axis = 0; axis < AXES; axis++) {
        Factors column = lighting->world_columns[axis];
        for (uint32_t row = 0; row <= TRANSLATION_ROW; row++) {
            column.axis[row].value = negated(column.axis[row].value);
        }
        column.axis[TRANSLATION_ROW] =
            factor(ge_add24(position->axis[axis], column.axis[TRANSLATION_ROW].value));
        light->to_light[axis] = column;
    }
}

/* Infinite or NaN components count as 1 with their sign, and then outweigh all others. */
static void aim_spot(Vector3 direction, Light *light)
{
    const Mask any_is_huge = lanes_not_finite(direction.axis[AXIS_X]) |
                             lanes_not_finite(direction.axis[AXIS_Y]) |
                             lanes_not_finite(direction.axis[AXIS_Z]);
    for (uint32_t axis = 0; axis < AXES; axis++) {
        const VecI32 signed_one = ((VecI32)direction.axis[axis] & INT32_MIN) | FLOAT_ONE;
        direction.axis[axis] = select_f32(
            any_is_huge, (VecF32)(signed_one & lanes_not_finite(direction.axis[axis])), direction.axis[axis]);
    }
    light->spot_direction = factors(&direction);
    const VecF32 squared_length = ge_dot(&light->spot_direction, &light->spot_direction);
    light->spot_scale =
        select_f32(has_no_direction(squared_length), splat_f32(0.0F), ge_inverse_root(squared_length));
}

static const Light *prepared_light(Ge *ge, uint32_t number)
{
    Lighting *const lighting = &ge->vertex_unit->lighting;
    Light *const light = &lighting->lights[number];
    if ((lighting->prepared_lights >> number & 1) != 0) {
        return light;
    }
    lighting->prepared_lights |= 1U << number;
    light->type =
        (LightType)min_u32(read_field(ge->registers, later_field(FIELD_LIGHT0_TYPE, number)), LIGHT_SPOT);
    light->computation =
        (LightComputation)read_field(ge->registers, later_field(FIELD_LIGHT0_COMPUTATION, number));

    const Vector3 position = light_vector(ge, FIELD_LIGHT0_POSITION_X, number);
    if (light->type == LIGHT_DIRECTIONAL) {
        trace_path(lighting, light, &position, &light->fixed_path);
        return light;
    }
    place_light(lighting, &position, light);
    const Vector3 attenuation = light_vector(ge, FIELD_LIGHT0_CONSTANT_ATTENUATION, number);
    light->attenuation = factors(&attenuation);
    if (light->type == LIGHT_SPOT) {
        aim_spot(light_vector(ge, FIELD_LIGHT0_DIRECTION_X, number), light);
    }
    return light;
}

/* ---- At a vertex ---- */

/* The world matrix is applied as it is, with no inverse transpose. */
void prepare_surface(Ge *ge, const Vector3 *position, const Vector3 *normal, Surface *surface)
{
    const Lighting *const lighting = current_lighting(ge);
    const Factors model_normal = factors(normal);
    Vector3 world_normal;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        world_normal.axis[axis] = ge_dot(&model_normal, &lighting->world_columns[axis]);
    }
    surface->position = factors(position);
    surface->normal = factors(&world_normal);
    const VecF32 squared_length = ge_dot(&surface->normal, &surface->normal);
    surface->normal_scale =
        select_f32(has_no_direction(squared_length), splat_f32(1.0F), ge_inverse_root(squared_length));
    surface->extreme = lanes_not_finite(squared_length);
    surface->at_corner = splat_i32(0);
    if (RARELY(any_lane(surface->extreme))) {
        world_normal = select_vector3(surface->extreme, splat_vector3(0, 0, 1), world_normal);
        surface->normal = factors(&world_normal);
    }
}

/* The normal's length is divided out after each dot product. */
static VecF32 cosine_to_normal(const Surface *surface, const Factors *direction)
{
    return ge_multiply(ge_dot(direction, &surface->normal), surface->normal_scale);
}

static const LightPath *path_to(const Ge *ge, const Light *light, Surface *surface, LightPath *own_path)
{
    const LightPath *path = &light->fixed_path;
    if (light->type != LIGHT_DIRECTIONAL) {
        Vector3 to_light;
        for (uint32_t axis = 0; axis < AXES; axis++) {
            to_light.axis[axis] = transform_point(&surface->position, &light->to_light[axis]);
        }
        trace_path(&ge->vertex_unit->lighting, light, &to_light, own_path);
        path = own_path;
    }
    surface->extreme |= lanes_not_finite(path->way.squared_length);
    return path;
}

INLINE VecF32 at_most_one(VecF32 x)
{
    return select_f32(x > 1.0F, splat_f32(1.0F), x);
}

static VecF32 distance_factor(const Light *light, const LightPath *path, Surface *surface)
{
    const Vector3 powers = {{splat_f32(1.0F), path->way.length, path->way.squared_length}};
    const Factors terms = factors(&powers);
    const VecF32 divisor = ge_dot(&light->attenuation, &terms);
    surface->at_corner |= (divisor == 0.0F) | path->way.failed;
    return select_f32(divisor > 0.0F, at_most_one(ge_reciprocal(divisor)), splat_f32(0.0F));
}

/* Nothing is negated here, so a spot's direction points against its rays. */
static VecF32 spot_factor(const Ge *ge, uint32_t number, const Light *light, const LightPath *path)
{
    const VecF32 product = ge_multiply(ge_dot(&light->spot_direction, &path->direction), light->spot_scale);
    const VecF32 cosine = select_f32(magnitude_bits(product) > FLOAT_EXPONENT, splat_f32(0.0F), product);
    const uint32_t exponent =
        float_bits(read_float(ge->registers, later_field(FIELD_LIGHT0_SPOT_EXPONENT, number)));
    const uint32_t cutoff =
        float_bits(read_float(ge->registers, later_field(FIELD_LIGHT0_SPOT_CUTOFF, number)));
    const bool is_negative_nan = cutoff > (FLOAT_SIGN | FLOAT_EXPONENT);
    const Mask in_cone = cosine >= (is_negative_nan ? 0.0F : float_from_bits(cutoff));
    return select_f32(in_cone, at_most_one(ge_power(cosine, exponent)), splat_f32(0.0F));
}

typedef struct {
    Channels ambient;
    Channels diffuse;
    Channels specular;
} ColourTerms;

INLINE Channels light_colour(const Ge *ge, Field of_light_0, uint32_t number)
{
    return splat_channels(read_field(ge->registers, later_field(of_light_0, COLOURS_OF_A_LIGHT * number)));
}

INLINE Channels reflected(Channels light, Channels material, VecF32 strength, Surface *surface)
{
    surface->extreme |= strength >= 0x1p23F;
    return colour_product(colour_product(light, material), colour_scale(strength));
}

/* Each factor is applied by itself, with a cut to 8 bits. Even the ambient term fades. */
INLINE void fade(ColourTerms *terms, VecF32 strength)
{
    const Channels scale = colour_scale(strength);
    *terms = (ColourTerms){colour_product(terms->ambient, scale), colour_product(terms->diffuse, scale),
                           colour_product(terms->specular, scale)};
}

static ColourTerms shine_light(Ge *ge, uint32_t number, const ColourTerms *material, Surface *surface)
{
    const Light *const light = prepared_light(ge, number);
    LightPath own_path;
    const LightPath *const path = path_to(ge, light, surface, &own_path);
    const uint32_t exponent = float_bits(read_float(ge->registers, FIELD_MATERIAL_EXPONENT));

    const VecF32 facing = cosine_to_normal(surface, &path->direction);
    const VecF32 diffuse =
        light->computation == COMPUTE_POWERED_DIFFUSE ? ge_power(facing, exponent) : facing;
    ColourTerms terms = {
        .ambient = colour_product(light_colour(ge, FIELD_LIGHT0_AMBIENT, number), material->ambient),
        .diffuse =
            reflected(light_colour(ge, FIELD_LIGHT0_DIFFUSE, number), material->diffuse, diffuse, surface),
    };
    if (light->computation == COMPUTE_SPECULAR) {
        const VecF32 highlight = ge_power(cosine_to_normal(surface, &path->half_direction), exponent);
        terms.specular = reflected(light_colour(ge, FIELD_LIGHT0_SPECULAR, number), material->specular,
                                   select_f32(facing >= 0.0F, highlight, splat_f32(0.0F)), surface);
        surface->at_corner |= path->halfway.failed & (facing >= 0.0F);
    }
    if (light->type != LIGHT_DIRECTIONAL) {
        fade(&terms, distance_factor(light, path, surface));
    }
    if (light->type == LIGHT_SPOT) {
        fade(&terms, spot_factor(ge, number, light, path));
    }
    return terms;
}

INLINE Channels material_colour(const Ge *ge, const VecI32 *own_colour, Field replaced, uint32_t colour)
{
    return own_colour != nullptr && read_flag(ge->registers, replaced) ? split_channels(*own_colour)
                                                                       : splat_channels(colour);
}

/* Only the scene's ambient light has an alpha, so the lights add nothing to it. */
LitColours light_surface(Ge *ge, Surface *surface, const VecI32 *own_colour)
{
    const uint32_t *const registers = ge->registers;
    const ColourTerms material = {
        material_colour(ge, own_colour, FIELD_VERTEX_COLOUR_IS_AMBIENT, material_ambient(registers)),
        material_colour(ge, own_colour, FIELD_VERTEX_COLOUR_IS_DIFFUSE,
                        read_field(registers, FIELD_MATERIAL_DIFFUSE)),
        material_colour(ge, own_colour, FIELD_VERTEX_COLOUR_IS_SPECULAR,
                        read_field(registers, FIELD_MATERIAL_SPECULAR)),
    };
    const uint32_t scene =
        read_field(registers, FIELD_SCENE_AMBIENT) | read_field(registers, FIELD_SCENE_ALPHA) << ALPHA_SHIFT;
    Channels base = add_channels(splat_channels(read_field(registers, FIELD_MATERIAL_EMISSIVE)),
                                 colour_product(splat_channels(scene), material.ambient));
    Channels shine = splat_channels(0);
    for (uint32_t number = 0; number < LIGHTS; number++) {
        if (read_flag(registers, later_field(FIELD_LIGHT0_ON, number))) {
            const ColourTerms terms = shine_light(ge, number, &material, surface);
            base = add_channels(base, add_channels(terms.ambient, terms.diffuse));
            shine = add_channels(shine, terms.specular);
        }
    }
    if (read_flag(registers, FIELD_SEPARATE_SPECULAR)) {
        return (LitColours){join_channels(base), join_channels(shine)};
    }
    return (LitColours){.primary = join_channels(add_channels(base, shine))};
}

/* Here nothing stands in for a vector without a direction, so a zero one gives 0.5. */
VecF32 shade_coordinate(Ge *ge, Surface *surface, uint32_t light_number)
{
    const Light *const light = prepared_light(ge, light_number);
    LightPath own_path;
    const LightPath *const path = path_to(ge, light, surface, &own_path);
    Vector3 direction = path->way.unit;
    if (light->computation == COMPUTE_SPECULAR) {
        direction = any_lane(path->way.failed) ? halfway_to_eye(&ge->vertex_unit->lighting, &direction).unit
                                               : path->halfway.unit;
    }
    const Factors parts = factors(&direction);
    const VecF32 doubled = ge_add24(cosine_to_normal(surface, &parts), splat_f32(1.0F));
    return doubled * 0.5F;
}
