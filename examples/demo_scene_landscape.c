/* The demo's sky and mountains. */
#include "demo_scene.h"
#include "support/random.h"

#include <math.h>

static constexpr int32_t SKY_DISTANCE = FOCAL_PIXELS; /* so that a unit up there is a pixel */
static constexpr int32_t SKY_WIDTH = 560;
static constexpr int32_t SUN_X = SUN_COLUMN - SCENE_WIDTH / 2;
static constexpr int32_t SUN_Y = 30;
static constexpr int32_t STARS = 60;
static constexpr int32_t CLOUD_POINTS = 7;
static constexpr int32_t CLOUD_HEIGHT = 40;
static constexpr int32_t RIDGE_POINTS = 72;
static constexpr int32_t SLOPE_POINTS = 5;

void draw_glow(Scene *scene, Place centre, double width, double height, uint32_t colour)
{
    scene_sprite(
        scene, coloured(at_depth(centre.x - width / 2, centre.y + height / 2, centre.z), colour),
        coloured(mapped(at_depth(centre.x + width / 2, centre.y - height / 2, centre.z), 1, 1), colour));
}

static void draw_gradient(Scene *scene)
{
    static const struct {
        double height;
        uint32_t sunward, away;
    } bands[] = {{-20, 0xFFB060, 0xD87878}, {14, 0xFFA050, 0xD07078},  {42, 0xF07858, 0x98548A},
                 {80, 0xA04C78, 0x503C80},  {125, 0x443470, 0x20245C}, {180, 0x181C4C, 0x0A1034}};
    SceneVertex strip[COUNT_OF(bands)][2];
    for (size_t i = 0; i < COUNT_OF(bands); i++) {
        strip[i][0] =
            coloured(at_depth(-SKY_WIDTH / 2.0, bands[i].height, -SKY_DISTANCE), paint(bands[i].sunward, 1));
        strip[i][1] =
            coloured(at_depth(SKY_WIDTH / 2.0, bands[i].height, -SKY_DISTANCE), paint(bands[i].away, 1));
    }
    scene_draw(scene, PRIMITIVE_TRIANGLE_STRIP, &strip[0][0], 2 * COUNT_OF(bands));
}

static void draw_stars(Scene *scene)
{
    Random random = {7};
    SceneVertex stars[STARS];
    for (size_t i = 0; i < STARS; i++) {
        const double x = random_between(&random, -240, 240);
        const double y = random_between(&random, 90, 170);
        const double brightness = ease(80, 190, y + x / 8) * random_between(&random, 0.2, 0.9);
        stars[i] = coloured(at_depth(x, y, -SKY_DISTANCE), paint(0xE0E8FF, brightness));
    }
    scene_draw(scene, PRIMITIVE_POINTS, stars, STARS);
}

/* A flat ceiling, lit from below by the sun. */
static void draw_clouds(Scene *scene)
{
    SceneVertex points[CLOUD_POINTS][CLOUD_POINTS];
    for (int row = 0; row < CLOUD_POINTS; row++) {
        const double farness = row / (CLOUD_POINTS - 1.0);
        const double z = -80 * pow(7, farness);
        for (int column = 0; column < CLOUD_POINTS; column++) {
            const double across = column / (CLOUD_POINTS - 1.0);
            const double x = (across - 0.5) * -z * 1.4;
            const double opacity = (0.25 + 0.7 * ease(0, 0.4, farness)) * (1 - ease(0.7, 1, farness));
            const double warmth = ease(0, 1, 0.3 + 1.1 * farness - 0.9 * fabs(across - 0.3));
            const uint32_t colour = mix_paints(paint(0xB85C98, opacity), paint(0xFFC080, opacity), warmth);
            points[row][column] = coloured(mapped(at_depth(x, CLOUD_HEIGHT, z), x / 260, z / 170), colour);
        }
    }
    use_texture(scene, TEXTURE_CLOUDS, 1, 1);
    scene_blend(scene, FACTOR_SOURCE_ALPHA, FACTOR_INVERSE_SOURCE_ALPHA, EQUATION_ADD);
    scene_command(scene, GE_PSUB, 0x0202);
    scene_spline(scene, &points[0][0], CLOUD_POINTS, CLOUD_POINTS);
}

static void draw_sun(Scene *scene)
{
    const Place sun = {SUN_X, SUN_Y, -SKY_DISTANCE};
    use_texture(scene, TEXTURE_GLOW, 1, 1);
    scene_blend(scene, FACTOR_SOURCE_ALPHA, FACTOR_FIXED, EQUATION_ADD);
    draw_glow(scene, sun, 420, 200, paint(0xFF8030, 0.55));
    draw_glow(scene, sun, 90, 90, paint(0xFFC070, 0.8));

    /* The alpha test cuts a disc out of the same glow. */
    scene_set(scene, FIELD_BLENDING_ON, false);
    scene_set(scene, FIELD_ALPHA_TEST_ON, true);
    scene_set(scene, FIELD_ALPHA_COMPARISON, COMPARE_GREATER);
    scene_set(scene, FIELD_ALPHA_REFERENCE, 16);
    scene_set(scene, FIELD_ALPHA_TEST_MASK, 0xFF);
    draw_glow(scene, sun, 25, 24, paint(0xFFFCE0, 1));
    scene_set(scene, FIELD_ALPHA_TEST_ON, false);
}

void draw_sky(Scene *scene)
{
    place_model(scene, (Place){0, 0, 0}, 1, 0);
    use_painted_vertices(scene, true);
    scene_set(scene, FIELD_TEXTURING_ON, false);
    scene_blend(scene, FACTOR_SOURCE_ALPHA, FACTOR_INVERSE_SOURCE_ALPHA, EQUATION_ADD);
    draw_gradient(scene);
    draw_stars(scene);
    draw_clouds(scene);
    draw_sun(scene);
}

/* A spline surface that rises from the shore to a ridge, with a valley for the sun to set in. */
static void draw_range(Scene *scene, double distance, double pixels_high, double valley_pixels,
                       uint32_t colour)
{
    SceneVertex points[SLOPE_POINTS][RIDGE_POINTS];
    for (int row = 0; row < SLOPE_POINTS; row++) {
        const double rise = row / (SLOPE_POINTS - 1.0);
        const double z = -distance * (1 + 0.2 * rise);
        for (int column = 0; column < RIDGE_POINTS; column++) {
            const double across = column / (RIDGE_POINTS - 1.0);
            const double x = (across - 0.5) * SKY_WIDTH;
            const double crags = 1 - fabs(2 * noise(across, distance / 97 + 0.12 * rise, 6, 4) - 1);
            const double valley =
                ease(0.15 * valley_pixels, valley_pixels, fabs(x - SUN_X) + 0.15 * distance);
            const double y = pixels_high * rise * crags * crags * valley;
            points[row][column] = at_depth(x * -z / FOCAL_PIXELS, y * -z / FOCAL_PIXELS, z);
        }
    }
    scene_set(scene, FIELD_MATERIAL_AMBIENT, paint(colour, 1));
    scene_set(scene, FIELD_MATERIAL_DIFFUSE, paint(colour, 1));
    scene_spline(scene, &points[0][0], RIDGE_POINTS, SLOPE_POINTS);
}

void draw_mountains(Scene *scene)
{
    use_painted_vertices(scene, false);
    scene_set(scene, FIELD_TEXTURING_ON, false);
    scene_set(scene, FIELD_MATERIAL_SPECULAR, BLACK);
    scene_command(scene, GE_PSUB, 0x0402);
    draw_range(scene, 280, 62, 150, 0x60487C);
    draw_range(scene, 190, 42, 190, 0x403868);
    draw_range(scene, 115, 24, 230, 0x202848);
}
