#include "support/props.h"

#include <stdlib.h>

uint32_t numbered_texel(uint32_t u, uint32_t v)
{
    return 0x800000 | v << 12 | u;
}

void use_numbered_texture(Scene *scene, uint32_t width, uint32_t height)
{
    const size_t count = (size_t)width * height;
    uint32_t *texels = calloc(count, sizeof *texels);
    if (!texels) {
        abort();
    }
    for (uint32_t i = 0; i < count; i++) {
        texels[i] = numbered_texel(i % width, i / width);
    }
    scene_texture(scene,
                  (SceneTexture){TEXEL_8888, width, height, .bytes = texels, .size = count * sizeof *texels});
    free(texels);
}

void use_texture_at(Scene *scene, uint32_t address, uint32_t width, uint32_t height)
{
    scene_texture(scene, (SceneTexture){TEXEL_8888, width, height, .address = address});
}

void use_numbered_palette(Scene *scene)
{
    uint32_t entries[256];
    for (uint32_t i = 0; i < COUNT_OF(entries); i++) {
        entries[i] = i;
    }
    scene_palette(scene, entries, sizeof entries);
}

void use_level(Scene *scene, uint32_t level)
{
    scene_set(scene, FIELD_MIPMAPPING_ON, true);
    scene_set(scene, FIELD_TOP_LEVEL, level);
    scene_set(scene, FIELD_LEVEL_MODE, LEVEL_CONSTANT);
    scene_set(scene, FIELD_LEVEL_BIAS, 16 * level);
}

void use_bilinear_filter(Scene *scene)
{
    scene_set(scene, FIELD_MINIFY_BILINEAR, true);
    scene_set(scene, FIELD_MAGNIFY_BILINEAR, true);
}

void use_clear_mode(Scene *scene)
{
    scene_set(scene, FIELD_CLEAR_MODE, true);
    scene_set(scene, FIELD_CLEARS_COLOUR, true);
    scene_set(scene, FIELD_CLEARS_STENCIL, true);
}

void use_alpha_as_shade(Scene *scene)
{
    scene_set(scene, FIELD_FIXED_DESTINATION_FACTOR, BLACK);
    scene_blend(scene, FACTOR_SOURCE_ALPHA, FACTOR_FIXED, EQUATION_ADD);
}

void use_transform_mode(Scene *scene)
{
    scene_set(scene, FIELD_THROUGH_MODE, false);
}

void use_fog(Scene *scene, uint32_t colour)
{
    use_transform_mode(scene);
    scene_set(scene, FIELD_FOG_ON, true);
    scene_set(scene, FIELD_FOG_COLOUR, colour);
    scene_set_float(scene, FIELD_FOG_END, 0);
    scene_set_float(scene, FIELD_FOG_SLOPE, 1);
}

void use_red_light(Scene *scene)
{
    use_transform_mode(scene);
    scene_set(scene, FIELD_LIGHTING_ON, true);
    scene_set(scene, FIELD_LIGHT0_ON, true);
    scene_set(scene, FIELD_LIGHT0_DIFFUSE, RED);
    scene_set_vector(scene, FIELD_LIGHT0_POSITION_X, 0, 0, 1);
    scene_set(scene, FIELD_MATERIAL_AMBIENT, WHITE);
    scene_set(scene, FIELD_MATERIAL_DIFFUSE, WHITE);
    scene_set(scene, FIELD_MATERIAL_SPECULAR, WHITE);
}

void use_texture_matrix(Scene *scene, MatrixSource source, float q)
{
    use_transform_mode(scene);
    scene_set(scene, FIELD_UV_MODE, UV_TEXTURE_MATRIX);
    scene_set(scene, FIELD_MATRIX_SOURCE, source);
    scene_matrix(scene, MATRIX_TEXTURE, (float[]){1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, q}, 12);
}

void use_w(Scene *scene, float per_z, float constant)
{
    use_transform_mode(scene);
    scene_set(scene, FIELD_PROJECTION_COUNTER, 11);
    scene_set_float(scene, FIELD_PROJECTION_ELEMENT, per_z);
    scene_set(scene, FIELD_PROJECTION_COUNTER, 15);
    scene_set_float(scene, FIELD_PROJECTION_ELEMENT, constant);
}

void draw_texel(Scene *scene, uint32_t x, uint32_t y, uint32_t u, uint32_t v)
{
    scene_sprite(scene, mapped(at(x, y), u, v), mapped(at(x + 1, y + 1), u + 1, v + 1));
}

void draw_flat_patch(Scene *scene, double side, uint32_t colour)
{
    SceneVertex points[4][4];
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            points[row][column] = coloured(at(column * side / 3, row * side / 3), colour);
        }
    }
    scene_bezier(scene, &points[0][0], 4, 4);
}
