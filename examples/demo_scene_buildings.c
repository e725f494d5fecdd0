/* The demo's temple and causeway. Nearly everything is a Bezier surface turned on a lathe, and the GE
 * works out its normals and texture coordinates. */
#include "demo_scene.h"

#include <math.h>

static constexpr int32_t POINTS_AROUND = 13; /* four quarter circles */
static constexpr int32_t LONGEST_PROFILE = 40;
static constexpr int32_t COLUMNS = 10;
static constexpr int32_t LAMP_PAIRS = 4;

static const Place TEMPLE = {8.6, 0, -36};
static const double CAUSEWAY_TURN = -0.41;
static const double CAUSEWAY_LENGTH = 31;
static const double CAUSEWAY_HALF_WIDTH = 1.45;
static const double DECK = 0.45;
static const double FLOOR = 1.35;
static const double EAVES = 6.35;

typedef struct {
    double radius, y;
} ProfilePoint;

/* `profile` is the 3n + 1 control points of n curves, from the bottom up. */
static void turn_curves(Scene *scene, const ProfilePoint *profile, uint32_t count, uint32_t steps_around,
                        uint32_t steps_up)
{
    static const double K = 0.5523; /* makes a cubic curve follow a quarter circle */
    const double circle[POINTS_AROUND][2] = {{1, 0},  {1, -K}, {K, -1}, {0, -1}, {-K, -1}, {-1, -K}, {-1, 0},
                                             {-1, K}, {-K, 1}, {0, 1},  {K, 1},  {1, K},   {1, 0}};
    SceneVertex points[LONGEST_PROFILE][POINTS_AROUND];
    for (uint32_t row = 0; row < count; row++) {
        for (uint32_t i = 0; i < POINTS_AROUND; i++) {
            points[row][i] = at_depth(circle[i][0] * profile[row].radius, profile[row].y,
                                      circle[i][1] * profile[row].radius);
        }
    }
    scene_command(scene, GE_PSUB, steps_around | steps_up << field_low_bit(FIELD_PATCH_STEPS_V));
    scene_bezier(scene, &points[0][0], POINTS_AROUND, count);
}

/* The same for a profile of straight lines. */
static void turn_lines(Scene *scene, const ProfilePoint *corners, uint32_t count, uint32_t steps_around)
{
    ProfilePoint profile[LONGEST_PROFILE];
    const uint32_t points = 3 * count - 2;
    for (uint32_t i = 0; i < points; i++) {
        const ProfilePoint from = corners[i / 3];
        const ProfilePoint to = corners[(i + 2) / 3];
        const double along = (i % 3) / 3.0;
        profile[i] =
            (ProfilePoint){from.radius + (to.radius - from.radius) * along, from.y + (to.y - from.y) * along};
    }
    turn_curves(scene, profile, points, steps_around, 2);
}

static void use_material(Scene *scene, uint32_t colour, uint32_t specular, double exponent)
{
    scene_set(scene, FIELD_MATERIAL_AMBIENT, paint(colour, 1));
    scene_set(scene, FIELD_MATERIAL_DIFFUSE, paint(colour, 1));
    scene_set(scene, FIELD_MATERIAL_SPECULAR, paint(specular, 1));
    scene_set_float(scene, FIELD_MATERIAL_EXPONENT, exponent);
}

static void use_stone(Scene *scene)
{
    use_texture(scene, TEXTURE_MARBLE, 1, 0.5);
    use_material(scene, 0xF0E8E0, 0x000000, 1);
}

static Place in_temple(double x, double y, double z)
{
    return (Place){TEMPLE.x + x, y, TEMPLE.z + z};
}

static Place on_causeway(double across, double y, double from_temple)
{
    return in_temple(across * cos(CAUSEWAY_TURN) + from_temple * sin(CAUSEWAY_TURN), y,
                     from_temple * cos(CAUSEWAY_TURN) - across * sin(CAUSEWAY_TURN));
}

static Place lamp(int number, double y)
{
    const int pair = number / 2;
    return on_causeway((number % 2 ? 1 : -1) * (CAUSEWAY_HALF_WIDTH + 0.35), y, 7.5 + 5.4 * pair);
}

static void draw_causeway(Scene *scene)
{
    /* Its cross-section: a wall, the deck, and a wall. */
    const double edge = CAUSEWAY_HALF_WIDTH;
    const double section[][2] = {{-edge, 0}, {-edge, DECK}, {edge, DECK}, {edge, 0}};
    place_model(scene, TEMPLE, 1, CAUSEWAY_TURN);
    use_material(scene, 0xE0D8D8, 0x000000, 1);
    scene_command(scene, GE_PSUB, 0x0418);
    for (size_t face = 0; face < 3; face++) {
        const double *from = section[face];
        const double *to = section[face + 1];
        SceneVertex points[4][4];
        for (int row = 0; row < 4; row++) {
            for (int column = 0; column < 4; column++) {
                points[row][column] =
                    at_depth(from[0] + (to[0] - from[0]) * row / 3, from[1] + (to[1] - from[1]) * row / 3,
                             CAUSEWAY_LENGTH * column / 3);
            }
        }
        use_texture(scene, face == 1 ? TEXTURE_PAVING : TEXTURE_MARBLE, 21, face == 1 ? 2 : 0.4);
        scene_bezier(scene, &points[0][0], 4, 4);
    }
}

static void draw_stonework(Scene *scene)
{
    static const ProfilePoint steps[] = {{6.2, 0}, {6.2, 0.5}, {5.6, 0.5},  {5.6, 0.8}, {5, 0.8},
                                         {5, 1.1}, {4.4, 1.1}, {4.4, 1.35}, {0.1, 1.35}};
    static const ProfilePoint column[] = {{0.46, 0},   {0.46, 0.18}, {0.33, 0.3}, {0.33, 1.8},
                                          {0.26, 4.6}, {0.45, 4.82}, {0.45, 5}};
    static const ProfilePoint cornice[] = {{0.1, 0.6},   {3.1, 0},   {4, 0},     {4, 0.65}, {4.35, 0.9},
                                           {4.35, 1.08}, {3.6, 1.2}, {3.6, 1.7}, {3.2, 1.7}};
    static const ProfilePoint pedestal[] = {{0.52, 0},   {0.52, 0.55}, {0.4, 0.62}, {0.4, 1.05},
                                            {0.5, 1.12}, {0.5, 1.2},   {0.05, 1.2}};
    use_stone(scene);
    place_model(scene, TEMPLE, 1, 0);
    turn_lines(scene, steps, COUNT_OF(steps), 10);
    for (int i = 0; i < COLUMNS; i++) {
        const double angle = 2 * M_PI * (i + 0.5) / COLUMNS - 0.235;
        place_model(scene, in_temple(3.55 * sin(angle), FLOOR, 3.55 * cos(angle)), 1, 0);
        turn_lines(scene, column, COUNT_OF(column), 3);
    }
    place_model(scene, in_temple(0, EAVES, 0), 1, 0);
    turn_lines(scene, cornice, COUNT_OF(cornice), 10);
    for (int i = 0; i < 2 * LAMP_PAIRS; i++) {
        place_model(scene, lamp(i, 0), 1, i);
        turn_lines(scene, pedestal, COUNT_OF(pedestal), 5);
    }
}

static void draw_dome(Scene *scene)
{
    static const ProfilePoint dome[] = {{3.2, 0},    {4.1, 1.3},  {3.3, 2.5},  {1.8, 3.2},   {0.8, 3.65},
                                        {0.2, 4},    {0.1, 4.6},  {0.45, 4.7}, {0.35, 5.05}, {0.08, 5.1},
                                        {0.06, 5.4}, {0.04, 5.6}, {0.01, 6}};
    use_texture(scene, TEXTURE_RIBS, 6, 0.01);
    use_material(scene, 0xE09828, 0xFFE8A8, 14);
    place_model(scene, in_temple(0, EAVES + 1.7, 0), 1, 0);
    turn_curves(scene, dome, COUNT_OF(dome), 12, 10);
}

static void draw_urns(Scene *scene)
{
    static const ProfilePoint urn[] = {{0.3, 0},     {0.3, 0.08},  {0.1, 0.06},  {0.12, 0.2},
                                       {0.45, 0.3},  {0.62, 0.62}, {0.48, 0.86}, {0.41, 0.98},
                                       {0.2, 1},     {0.2, 1.12},  {0.2, 1.2},   {0.28, 1.26},
                                       {0.34, 1.28}, {0.32, 1.33}, {0.2, 1.28},  {0.02, 1.2}};
    scene_set(scene, FIELD_TEXTURING_ON, false);
    use_material(scene, 0x1890B0, 0xFFFFFF, 28);
    for (int i = 0; i < 2 * LAMP_PAIRS; i++) {
        const uint32_t steps = 5 + (uint32_t)i;
        place_model(scene, lamp(i, 1.2), 0.85, 0);
        turn_curves(scene, urn, COUNT_OF(urn), steps, steps);
    }
    use_material(scene, 0xE09828, 0xFFE8A8, 14);
    place_model(scene, in_temple(0, FLOOR, 0), 1.5, 0);
    turn_curves(scene, urn, COUNT_OF(urn), 5, 4);
}

/* A point light at the flame in the temple. */
static void light_the_fire(Scene *scene)
{
    const Place fire = in_temple(0, FLOOR + 2.6, 0);
    scene_set(scene, FIELD_LIGHT2_TYPE, LIGHT_POINT);
    scene_set_vector(scene, FIELD_LIGHT2_POSITION_X, fire.x, fire.y, fire.z);
    scene_set_vector(scene, FIELD_LIGHT2_CONSTANT_ATTENUATION, 0.6, 0, 0.03);
    scene_set(scene, FIELD_LIGHT2_DIFFUSE, paint(0xFF9830, 1));
    scene_set(scene, FIELD_LIGHT2_ON, true);
}

void draw_buildings(Scene *scene)
{
    light_the_fire(scene);
    draw_causeway(scene);
    draw_stonework(scene);
    draw_dome(scene);
    draw_urns(scene);
    scene_set(scene, FIELD_LIGHT2_ON, false);
}

static void draw_flame(Scene *scene, Place base, double size)
{
    draw_glow(scene, (Place){base.x, base.y + 0.2 * size, base.z}, 2.6 * size, 2.6 * size,
              paint(0xFF7020, 0.6));
    draw_glow(scene, (Place){base.x, base.y + 0.2 * size, base.z}, 0.6 * size, 1.3 * size,
              paint(0xFFB040, 1));
    draw_glow(scene, (Place){base.x, base.y + 0.1 * size, base.z}, 0.45 * size, 0.7 * size,
              paint(0xFFF0C0, 1));
}

void draw_flames(Scene *scene)
{
    place_model(scene, (Place){0, 0, 0}, 1, 0);
    use_painted_vertices(scene, true);
    use_texture(scene, TEXTURE_GLOW, 1, 1);
    scene_blend(scene, FACTOR_SOURCE_ALPHA, FACTOR_FIXED, EQUATION_ADD);
    draw_flame(scene, in_temple(0, FLOOR + 2.1, 0), 2.6);
    for (int i = 0; i < 2 * LAMP_PAIRS; i++) {
        draw_flame(scene, lamp(i, 2.35), 0.7);
    }
}
