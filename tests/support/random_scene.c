#include "support/random_scene.h"

#include "support/props.h"

enum {
    MOST_VERTICES = 25,
    LARGEST_TEXTURE_LOG2 = 5,
    LARGEST_TEXTURE = 1 << LARGEST_TEXTURE_LOG2,
};

static void randomise_field(Scene *scene, Random *random, Field field, uint32_t limit)
{
    scene_set(scene, field, random_below(random, limit));
}

static void randomise_commands(Scene *scene, Random *random, Command first, Command last)
{
    for (uint32_t command = first; command <= last; command++) {
        scene_command(scene, command, random_bits(random));
    }
}

static void randomise_floats(Scene *scene, Random *random, Field first, uint32_t count, double least,
                             double greatest)
{
    for (uint32_t i = 0; i < count; i++) {
        scene_set_float(scene, later_field(first, i), random_between(random, least, greatest));
    }
}

void random_canvas(Scene *scene, Random *random)
{
    scene_colour_buffer(scene, 0, CANVAS_WIDTH, (PixelFormat)random_below(random, 4));
    scene_set(scene, FIELD_DEPTH_STRIDE, CANVAS_WIDTH);
    scene_scissor(scene, 0, 0, CANVAS_WIDTH - 1, CANVAS_HEIGHT - 1);

    uint32_t noise[CANVAS_WIDTH * CANVAS_HEIGHT];
    random_bytes(random, noise, sizeof noise);
    scene_write(scene, VRAM_ADDRESS, noise, sizeof noise);
    scene_write(scene, VRAM_ADDRESS + SCENE_DEPTH_OFFSET, noise, sizeof noise);
    scene_palette(scene, noise, 1024);
}

static void random_pixel_state(Scene *scene, Random *random)
{
    static const Field often_on[] = {FIELD_BLENDING_ON, FIELD_DEPTH_TEST_ON, FIELD_DITHERING_ON, FIELD_FOG_ON,
                                     FIELD_SMOOTH_SHADING};
    static const Field seldom_on[] = {FIELD_ALPHA_TEST_ON, FIELD_STENCIL_TEST_ON, FIELD_COLOUR_TEST_ON,
                                      FIELD_LOGIC_OP_ON,   FIELD_ANTIALIASING_ON, FIELD_CULLING_ON};
    for (size_t i = 0; i < COUNT_OF(often_on); i++) {
        scene_set(scene, often_on[i], random_one_in(random, 2));
    }
    for (size_t i = 0; i < COUNT_OF(seldom_on); i++) {
        scene_set(scene, seldom_on[i], random_one_in(random, 6));
    }
    randomise_commands(scene, random, GE_CTST, GE_PMSKA);
    randomise_commands(scene, random, GE_FCOL, GE_FCOL);
    randomise_commands(scene, random, GE_CLEAR, GE_CLEAR);
    scene_set(scene, FIELD_CLEAR_MODE, random_one_in(random, 12));
    if (!random_one_in(random, 6)) {
        scene_set(scene, FIELD_PROTECTED_COLOUR_BITS, 0);
        scene_set(scene, FIELD_PROTECTED_STENCIL_BITS, 0);
    }
}

static void random_texture(Scene *scene, Random *random)
{
    uint32_t noise[LARGEST_TEXTURE * LARGEST_TEXTURE];
    SceneTexture texture = {.buffer_width = LARGEST_TEXTURE, .bytes = noise, .size = sizeof noise};
    texture.format = (TexelFormat)random_below(random, TEXEL_INVALID);
    const uint32_t top_level = random_below(random, 3);
    for (texture.level = 0; texture.level <= top_level; texture.level++) {
        random_bytes(random, noise, sizeof noise);
        texture.width = 1U << random_below(random, LARGEST_TEXTURE_LOG2 + 1);
        texture.height = 1U << random_below(random, LARGEST_TEXTURE_LOG2 + 1);
        scene_texture(scene, texture);
    }
    randomise_commands(scene, random, GE_TMODE, GE_TMODE);
    randomise_commands(scene, random, GE_CMODE, GE_TFLUSH);
    scene_set(scene, FIELD_TOP_LEVEL, top_level);
    scene_set(scene, FIELD_LEVEL_BIAS, random_below(random, 48) - 16);
    randomise_floats(scene, random, FIELD_LEVEL_SLOPE, 1, 0.1, 2);
}

static void random_lights(Scene *scene, Random *random)
{
    randomise_commands(scene, random, GE_LTE, GE_LTE3);
    randomise_commands(scene, random, GE_RNORM, GE_LT3);
    randomise_commands(scene, random, GE_ALC0, GE_SLC3);
    randomise_floats(scene, random, FIELD_MATERIAL_EXPONENT, 1, 0.5, 20);
    randomise_floats(scene, random, FIELD_LIGHT0_POSITION_X, 12, -50, 150);
    randomise_floats(scene, random, FIELD_LIGHT0_DIRECTION_X, 12, -1, 1);
    randomise_floats(scene, random, FIELD_LIGHT0_CONSTANT_ATTENUATION, 12, 0, 0.001);
    randomise_floats(scene, random, FIELD_LIGHT0_SPOT_EXPONENT, 8, 0, 0.9);
}

static void random_transform(Scene *scene, Random *random)
{
    use_w(scene, (float)random_between(random, -0.4, 0.4), 1);
    randomise_field(scene, random, FIELD_DEPTH_CLIP_ON, 2);
    randomise_field(scene, random, FIELD_UV_MODE, 3);
    randomise_field(scene, random, FIELD_MATRIX_SOURCE, 4);
    randomise_commands(scene, random, GE_TSHADE, GE_TSHADE);
    randomise_floats(scene, random, FIELD_UV_SCALE_U, 4, -2, 2);
    randomise_floats(scene, random, FIELD_FOG_END, 2, 0.2, 1.5);
    scene_set(scene, FIELD_TEXTURE_MATRIX_COUNTER, 0);
    for (uint32_t i = 0; i < matrix_elements(MATRIX_TEXTURE); i++) {
        randomise_floats(scene, random, FIELD_TEXTURE_MATRIX_ELEMENT, 1, -0.5, 1);
    }
    random_lights(scene, random);
}

void random_state(Scene *scene, Random *random)
{
    scene_set(scene, FIELD_NORMAL_SIZE, SIZE_32_BIT);
    scene_set(scene, FIELD_THROUGH_MODE, true);
    scene_set(scene, FIELD_TEXTURING_ON, false);
    randomise_field(scene, random, FIELD_KEEP_CLOCKWISE, 2);
    random_pixel_state(scene, random);
    if (!random_one_in(random, 3)) {
        random_texture(scene, random);
    }
    if (random_one_in(random, 2)) {
        random_transform(scene, random);
    }
}

SceneVertex random_vertex(const Scene *scene, Random *random)
{
    const bool through = read_flag(scene->registers, FIELD_THROUGH_MODE);
    SceneVertex vertex = {.colour = random_bits(random)};
    vertex.position[0] = (float)random_between(random, -16, CANVAS_WIDTH + 16);
    vertex.position[1] = (float)random_between(random, -16, CANVAS_HEIGHT + 16);
    vertex.position[2] =
        (float)(through ? random_between(random, 0, 65535) : random_between(random, -1.2, 0.9));
    for (size_t i = 0; i < COUNT_OF(vertex.uv); i++) {
        vertex.uv[i] = (float)(random_between(random, -1, 2) * (through ? LARGEST_TEXTURE : 1));
    }
    for (size_t i = 0; i < COUNT_OF(vertex.normal); i++) {
        vertex.normal[i] = (float)random_between(random, -1, 1);
    }
    return vertex;
}

void random_draw(Scene *scene, Random *random)
{
    SceneVertex vertices[MOST_VERTICES];
    for (size_t i = 0; i < COUNT_OF(vertices); i++) {
        vertices[i] = random_vertex(scene, random);
    }
    if (!random_one_in(random, 8)) {
        const PrimitiveType type = (PrimitiveType)random_below(random, PRIMITIVE_CONTINUE);
        scene_draw(scene, type, vertices, 3 + random_below(random, MOST_VERTICES - 2));
        return;
    }
    randomise_field(scene, random, FIELD_PATCH_STEPS_U, 6);
    randomise_field(scene, random, FIELD_PATCH_STEPS_V, 6);
    randomise_field(scene, random, FIELD_PATCH_PRIMITIVE, 3);
    if (random_one_in(random, 2)) {
        scene_bezier(scene, vertices, 4, 4);
    } else {
        scene_spline(scene, vertices, 5, 5);
    }
}

void random_scene(Scene *scene, uint32_t seed, uint32_t draws)
{
    Random random = {seed};
    random_canvas(scene, &random);
    for (uint32_t i = 0; i < draws; i++) {
        random_state(scene, &random);
        random_draw(scene, &random);
    }
}
