/* The demo: a temple on a lake at sunset. y is up, the water is at y = 0, and the eye looks along -z. */
#ifndef DEMO_SCENE_H
#define DEMO_SCENE_H

#include "support/scene.h"

constexpr int32_t FOCAL_PIXELS = 400;
constexpr int32_t HORIZON_ROW = 168;
constexpr int32_t SUN_COLUMN = 132;

#define EYE_HEIGHT 3.0

typedef struct {
    double x, y, z;
} Place;

/* A colour as 0xRRGGBB, and an opacity from 0 to 1, in the GE's order. */
uint32_t paint(uint32_t rgb, double opacity);
uint32_t mix_paints(uint32_t from, uint32_t to, double fraction);

/* 0 up to `from`, 1 from `to` on, and smooth between. */
double ease(double from, double to, double value);

/* Smooth noise from 0 to 1 that repeats every unit. Each octave is twice as fine as the one before. */
double noise(double x, double y, uint32_t cells, uint32_t octaves);

typedef enum {
    TEXTURE_CLOUDS,
    TEXTURE_GLOW,
    TEXTURE_MARBLE,
    TEXTURE_PAVING,
    TEXTURE_RIBS,
    TEXTURE_RIPPLES,
} DemoTexture;

/* Repeated this many times for each unit of u and v. */
void use_texture(Scene *scene, DemoTexture texture, double along_u, double along_v);

/* Sets the world matrix. `turn` is about y, in radians. */
void place_model(Scene *scene, Place place, double scale, double turn);

/* Whether vertices carry a UV and a colour, or only a position. */
void use_painted_vertices(Scene *scene, bool painted);

/* Adds a soft disc of light that faces the eye. */
void draw_glow(Scene *scene, Place centre, double width, double height, uint32_t colour);

void draw_sky(Scene *scene);
void draw_mountains(Scene *scene);
void draw_buildings(Scene *scene);
void draw_flames(Scene *scene);

#endif
