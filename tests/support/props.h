/* Set-ups that many tests of the pipeline share. */
#ifndef SUPPORT_PROPS_H
#define SUPPORT_PROPS_H

#include "support/scene.h"

/* An 8888 texture in which each texel says where it is: texel (u, v) is numbered_texel(u, v). */
void use_numbered_texture(Scene *scene, uint32_t width, uint32_t height);
uint32_t numbered_texel(uint32_t u, uint32_t v);

/* An 8888 texture at an address. */
void use_texture_at(Scene *scene, uint32_t address, uint32_t width, uint32_t height);

/* A palette of 8888 entries, in which entry i is the number i. */
void use_numbered_palette(Scene *scene);

/* Makes this the only mip level that is sampled. */
void use_level(Scene *scene, uint32_t level);

void use_bilinear_filter(Scene *scene);

/* Alpha becomes the stencil value, so a pixel reads back as all of its fragment's colour. */
void use_clear_mode(Scene *scene);

/* Fragments come out grey, with their alpha as the shade, if they were white. */
void use_alpha_as_shade(Scene *scene);

/* These three leave through mode. */
void use_transform_mode(Scene *scene);

/* Fog that is complete at z = 0, and gone at z = 1. */
void use_fog(Scene *scene, uint32_t colour);

/* A white material, and a red diffuse light 0 far along z. */
void use_red_light(Scene *scene);

/* Identity for the given source, but that q is constant. */
void use_texture_matrix(Scene *scene, MatrixSource source, float q);

/* The fourth column of a new scene's projection: w = per_z * z + constant. */
void use_w(Scene *scene, float per_z, float constant);

/* A sprite of one pixel, which shows the texel at (u, v). */
void draw_texel(Scene *scene, uint32_t x, uint32_t y, uint32_t u, uint32_t v);

/* 4 x 4 control points, evenly spread over a square whose corner is (0, 0). */
void draw_flat_patch(Scene *scene, double side, uint32_t colour);

#endif
