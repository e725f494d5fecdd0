/* Random scenes. Each is small enough to replay in about a millisecond a draw. */
#ifndef SUPPORT_RANDOM_SCENE_H
#define SUPPORT_RANDOM_SCENE_H

#include "support/random.h"
#include "support/scene.h"

enum {
    CANVAS_WIDTH = 128, /* also the stride of both buffers */
    CANVAS_HEIGHT = 64,
};

/* Small buffers of a random format, full of noise, and a palette of noise. */
void random_canvas(Scene *scene, Random *random);

/* Sets every unit as a game might. Textures are outside VRAM; buffers, scissor and region stay. */
void random_state(Scene *scene, Random *random);

/* On or near the canvas, in the scene's current mode. */
SceneVertex random_vertex(const Scene *scene, Random *random);

/* One primitive or patch command, in the current state. */
void random_draw(Scene *scene, Random *random);

/* A canvas, and then `draws` draws, each in a state of its own. */
void random_scene(Scene *scene, uint32_t seed, uint32_t draws);

/* The same, still a valid dump, but with rubbish in registers, vertices and indices, buffers that
 * share memory, and textures, palettes and transfers at the edges of memory. */
void wild_scene(Scene *scene, uint32_t seed, uint32_t draws);

#endif
