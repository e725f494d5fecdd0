/* Writes dumps/demo.ppdmp (`make demo-dump`). The frame is made as a game would make it: the world is
 * drawn upside down into a texture, which becomes the lake, and then drawn again the right way up. */
#include "demo_scene.h"

#include "base/file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static constexpr int32_t REFLECTION_OFFSET = 0x88000;
static constexpr int32_t REFLECTION_WIDTH = 512;
static constexpr int32_t REFLECTION_HEIGHT = 128;
static constexpr int32_t REFLECTION_MARGIN = (REFLECTION_WIDTH - SCENE_WIDTH) / 2; /* ripples reach into it */
static constexpr int32_t LAKE_ROWS = SCENE_HEIGHT - HORIZON_ROW;
static constexpr int32_t GLITTER_POINTS = 7;
static constexpr int32_t SCREEN_CENTRE = 2048;

void place_model(Scene *scene, Place place, double scale, double turn)
{
    const float cosine = (float)(scale * cos(turn));
    const float sine = (float)(scale * sin(turn));
    const float world[4][3] = {{cosine, 0, -sine},
                               {0, (float)scale, 0},
                               {sine, 0, cosine},
                               {(float)place.x, (float)place.y, (float)place.z}};
    scene_matrix(scene, MATRIX_WORLD, (const float *)world, matrix_elements(MATRIX_WORLD));
}

void use_painted_vertices(Scene *scene, bool painted)
{
    scene_set(scene, FIELD_UV_SIZE, painted ? SIZE_32_BIT : SIZE_ABSENT);
    scene_set(scene, FIELD_VERTEX_COLOUR_FORMAT, painted ? VERTEX_COLOUR_8888 : 0);
}

static void set_lens(Scene *scene)
{
    const float near = 2;
    const float far = 800;
    const float projection[4][4] = {{1, 0, 0, 0},
                                    {0, 1, 0, 0},
                                    {0, 0, (far + near) / (near - far), -1},
                                    {0, 0, 2 * far * near / (near - far), 0}};
    scene_matrix(scene, MATRIX_PROJECTION, (const float *)projection, matrix_elements(MATRIX_PROJECTION));
    scene_set_vector(scene, FIELD_VIEWPORT_SCALE_X, FOCAL_PIXELS, -FOCAL_PIXELS, -UINT16_MAX / 2.0);
    scene_set(scene, FIELD_DEPTH_CLIP_ON, true);
}

static void set_light_and_air(Scene *scene)
{
    scene_set(scene, FIELD_SCENE_AMBIENT, paint(0x302850, 1));
    scene_set(scene, FIELD_SCENE_ALPHA, 0xFF);
    scene_set(scene, FIELD_MATERIAL_ALPHA, 0xFF);
    scene_set(scene, FIELD_SEPARATE_SPECULAR, true);

    /* The sunset, from the left. */
    scene_set(scene, FIELD_LIGHT0_ON, true);
    scene_set(scene, FIELD_LIGHT0_COMPUTATION, COMPUTE_SPECULAR);
    scene_set_vector(scene, FIELD_LIGHT0_POSITION_X, -1, 0.35, 0.15);
    scene_set(scene, FIELD_LIGHT0_DIFFUSE, paint(0xF0A068, 1));
    scene_set(scene, FIELD_LIGHT0_SPECULAR, paint(0xFFE0B8, 1));

    /* The night sky, from above and to the right. */
    scene_set(scene, FIELD_LIGHT1_ON, true);
    scene_set(scene, FIELD_LIGHT1_COMPUTATION, COMPUTE_SPECULAR);
    scene_set_vector(scene, FIELD_LIGHT1_POSITION_X, 0.8, 0.9, 0.2);
    scene_set(scene, FIELD_LIGHT1_DIFFUSE, paint(0x303C70, 1));
    scene_set(scene, FIELD_LIGHT1_SPECULAR, paint(0x405090, 1));

    scene_set(scene, FIELD_FOG_COLOUR, paint(0xC86C78, 1));
    scene_set_float(scene, FIELD_FOG_END, 480);
    scene_set_float(scene, FIELD_FOG_SLOPE, 1.0 / 465);
}

static void set_texturing(Scene *scene)
{
    scene_set(scene, FIELD_TEXTURE_FUNCTION, FUNCTION_MODULATE);
    scene_set(scene, FIELD_MINIFY_BILINEAR, true);
    scene_set(scene, FIELD_MAGNIFY_BILINEAR, true);
    scene_set(scene, FIELD_MIPMAPPING_ON, true);
    scene_set(scene, FIELD_BLEND_LEVELS, true);
    scene_set(scene, FIELD_LEVEL_BIAS, (uint32_t)-20);
    scene_set(scene, FIELD_FIXED_DESTINATION_FACTOR, WHITE);
}

/* Clears a buffer and aims the eye at it. `up` is -1 for the reflection. */
static void begin_pass(Scene *scene, uint32_t offset, uint32_t width, uint32_t height, uint32_t horizon,
                       float up)
{
    scene_colour_buffer(scene, offset, SCENE_STRIDE, PIXEL_8888);
    scene_scissor(scene, 0, 0, width - 1, height - 1);
    scene_command(scene, GE_REGION2, scene->registers[GE_SCISSOR2]);
    scene_set(scene, FIELD_SCREEN_OFFSET_X, 16 * (SCREEN_CENTRE - width / 2));
    scene_set(scene, FIELD_SCREEN_OFFSET_Y, 16 * (SCREEN_CENTRE - horizon));
    const float view[4][3] = {{1, 0, 0}, {0, up, 0}, {0, 0, 1}, {0, (float)-EYE_HEIGHT, 0}};
    scene_matrix(scene, MATRIX_VIEW, (const float *)view, matrix_elements(MATRIX_VIEW));

    scene_set(scene, FIELD_THROUGH_MODE, true);
    scene_command(scene, GE_CLEAR, 0x701);
    scene_sprite(scene, at(0, 0), coloured(at(width, height), BLACK));
    scene_command(scene, GE_CLEAR, 0);
    scene_set(scene, FIELD_THROUGH_MODE, false);
}

static void draw_world(Scene *scene)
{
    scene_set(scene, FIELD_BLENDING_ON, false);
    scene_set(scene, FIELD_LIGHTING_ON, true);
    scene_set(scene, FIELD_FOG_ON, true);
    scene_depth_test(scene, COMPARE_GREATER_OR_EQUAL);
    draw_mountains(scene);
    draw_buildings(scene);

    scene_set(scene, FIELD_LIGHTING_ON, false);
    scene_set(scene, FIELD_FOG_ON, false);
    scene_set(scene, FIELD_DEPTH_PROTECTED, true);
    draw_flames(scene);
    scene_set(scene, FIELD_DEPTH_PROTECTED, false);
    scene_set(scene, FIELD_DEPTH_TEST_ON, false);
}

/* Each row of the lake is a sprite of the reflection, shifted by the swell and darker toward the eye. */
static void draw_lake(Scene *scene)
{
    SceneVertex rows[LAKE_ROWS][2];
    for (int row = 0; row < LAKE_ROWS; row++) {
        const double nearness = (double)row / LAKE_ROWS;
        const double swell = 2 * noise(0, sqrt(nearness), 48, 2) - 1;
        const double u = REFLECTION_MARGIN + swell * (0.6 + 6 * nearness);
        const double v = row + swell * 2.5 * nearness;
        const uint32_t tint = mix_paints(paint(0xFFD0B0, 1), paint(0x7868A8, 1), nearness);
        rows[row][0] = mapped(at(0, HORIZON_ROW + row), u, v);
        rows[row][1] = coloured(mapped(at(SCENE_WIDTH, HORIZON_ROW + row + 1), u + SCENE_WIDTH, v + 1), tint);
    }
    scene_set(scene, FIELD_TOP_LEVEL, 0);
    scene_texture(scene, (SceneTexture){TEXEL_8888, REFLECTION_WIDTH, REFLECTION_HEIGHT,
                                        .address = VRAM_ADDRESS + REFLECTION_OFFSET});
    scene_command(scene, GE_TFLUSH, 0);
    scene_set(scene, FIELD_USE_TEXEL_ALPHA, false);
    scene_set(scene, FIELD_THROUGH_MODE, true);
    scene_draw(scene, PRIMITIVE_RECTANGLES, &rows[0][0], 2 * COUNT_OF(rows));
    scene_set(scene, FIELD_THROUGH_MODE, false);
    scene_set(scene, FIELD_USE_TEXEL_ALPHA, true);
}

/* Ripples lying on the water, which catch the light in a path toward the sun. */
static void draw_glitter(Scene *scene)
{
    static const struct {
        double pixels_from_sun;
        uint32_t colour;
        double opacity;
    } across[GLITTER_POINTS] = {{-140, 0x8070C0, 0.15}, {-60, 0xC06070, 0.15}, {-22, 0xFF8040, 0.4},
                                {0, 0xFFE0A0, 1},       {22, 0xFF8040, 0.4},   {60, 0xC06070, 0.15},
                                {400, 0x5060C0, 0.12}};
    use_texture(scene, TEXTURE_RIPPLES, 1, 1);
    scene_blend(scene, FACTOR_DOUBLE_SOURCE_ALPHA, FACTOR_FIXED, EQUATION_ADD);
    SceneVertex points[GLITTER_POINTS][GLITTER_POINTS];
    for (int row = 0; row < GLITTER_POINTS; row++) {
        const double distance = 10 * pow(1.75, row);
        for (int column = 0; column < GLITTER_POINTS; column++) {
            const double pixels = SUN_COLUMN - SCENE_WIDTH / 2.0 + across[column].pixels_from_sun;
            const double x = pixels * distance / FOCAL_PIXELS;
            const uint32_t colour = paint(across[column].colour, across[column].opacity * (0.35 + 0.1 * row));
            points[row][column] = coloured(mapped(at_depth(x, 0, -distance), x / 9, distance / 7), colour);
        }
    }
    scene_command(scene, GE_PSUB, 0x0404);
    scene_spline(scene, &points[0][0], GLITTER_POINTS, GLITTER_POINTS);
}

static void draw_frame(Scene *scene)
{
    set_lens(scene);
    set_light_and_air(scene);
    set_texturing(scene);

    begin_pass(scene, REFLECTION_OFFSET, REFLECTION_WIDTH, REFLECTION_HEIGHT, 0, -1);
    draw_sky(scene);
    draw_world(scene);

    begin_pass(scene, 0, SCENE_WIDTH, SCENE_HEIGHT, HORIZON_ROW, 1);
    draw_sky(scene);
    draw_lake(scene);
    draw_glitter(scene);
    draw_world(scene);
    scene_display(scene);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: demo_scene OUTPUT.ppdmp\n");
        return EXIT_FAILURE;
    }
    Scene *scene = scene_new();
    draw_frame(scene);
    const ByteBuffer dump = scene_dump(scene);
    scene_free(scene);

    GereplayError error;
    const bool saved = file_write(argv[1], (ByteSpan){dump.data, dump.size}, &error);
    free(dump.data);
    if (!saved) {
        fprintf(stderr, "demo_scene: %s\n", error.message);
    }
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
