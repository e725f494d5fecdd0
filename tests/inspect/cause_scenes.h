/* Small scenes in which one draw reaches the frame's corner by some route, for blame and trimming alike. */
#ifndef INSPECT_CAUSE_SCENES_H
#define INSPECT_CAUSE_SCENES_H

#include "inspect/experiment.h"
#include "support/outcome.h"
#include "support/props.h"

#include <stdlib.h>

constexpr int32_t SIDE = 8; /* of the corner */

/* A scene's replay under an experiment, at its end. */
typedef struct {
    Experiment experiment;
    Investigation investigation;
    Error error;
} Study;

/* `skipped` is as --skip takes it, or nullptr. */
static inline void study_begin(Study *study, Gereplay *replay, const char *skipped)
{
    *study = (Study){.investigation = {replay, &study->experiment, .display = nullptr}};
    assert_true(skipped == nullptr ||
                draw_ranges_parse(skipped, "--skip", &study->experiment.skip, &study->error));
    assert_true(investigation_begin(&study->investigation, &study->error));
    assert_true(investigation_run(&study->investigation, &study->error));
}

static inline void study_end(Study *study)
{
    gereplay_close(study->investigation.replay);
    experiment_free(&study->experiment);
}

static inline void draw_square(Scene *scene, double x, double depth, uint32_t colour)
{
    scene_sprite(scene, at_depth(x, 0, depth),
                 coloured(mapped(at_depth(x + SIDE, SIDE, depth), SIDE, SIDE), colour));
}

/* In each scene draws 1 and 2 are these, and draw 3 takes the route. */
static inline void draw_background_and_bystander(Scene *scene)
{
    use_clear_mode(scene);
    scene_sprite(scene, at(0, 0), coloured(at(SCENE_WIDTH, SCENE_HEIGHT), 0x202020));
    scene_command(scene, GE_CLEAR, 0);
    draw_square(scene, 100, 0, BLUE);
}

static inline void through_blending(Scene *scene)
{
    draw_square(scene, 0, 0, RED);
    scene_blend_by_adding(scene);
    scene_sprite(scene, at(0, 0), coloured(at(SCENE_WIDTH, SCENE_HEIGHT), 0x101010));
}

/* It has no colour of its own, and hides half of a later draw. */
static inline void through_depth(Scene *scene)
{
    scene_depth_test(scene, COMPARE_GREATER);
    scene_command(scene, GE_PMSKC, WHITE);
    draw_square(scene, 0, 200, RED);
    scene_command(scene, GE_PMSKC, 0);
    draw_square(scene, SIDE / 2.0, 100, GREEN);
}

static inline void through_stencil(Scene *scene)
{
    scene_command(scene, GE_STE, 1);
    scene_set(scene, FIELD_STENCIL_TEST_MASK, UINT8_MAX);
    scene_set(scene, FIELD_STENCIL_REFERENCE, 1);
    scene_set(scene, FIELD_STENCIL_COMPARISON, COMPARE_NEVER);
    scene_set(scene, FIELD_ON_STENCIL_FAIL, STENCIL_REPLACE);
    draw_square(scene, 0, 0, RED);
    draw_square(scene, 200, 0, RED);
    scene_set(scene, FIELD_STENCIL_COMPARISON, COMPARE_EQUAL);
    scene_set(scene, FIELD_ON_STENCIL_FAIL, STENCIL_KEEP);
    scene_sprite(scene, at(0, 0), coloured(at(SCENE_WIDTH, SCENE_HEIGHT), GREEN));
}

static inline void draw_off_screen(Scene *scene)
{
    scene_colour_buffer(scene, SCENE_SPARE_OFFSET, SIDE, PIXEL_8888);
    draw_square(scene, 0, 0, RED);
    scene_colour_buffer(scene, 0, SCENE_STRIDE, PIXEL_8888);
}

static inline void through_a_texture(Scene *scene)
{
    draw_off_screen(scene);
    use_texture_at(scene, SCENE_SPARE_ADDRESS, SIDE, SIDE);
    draw_square(scene, 0, 0, WHITE);
}

static inline void through_a_palette(Scene *scene)
{
    static const uint8_t indices[16 * SIDE];
    draw_off_screen(scene);
    use_numbered_palette(scene);
    scene_palette_from(scene, SCENE_SPARE_ADDRESS, 32);
    scene_texture(scene, (SceneTexture){TEXEL_CLUT8, 16, SIDE, .bytes = indices, .size = sizeof indices});
    draw_square(scene, 0, 0, WHITE);
}

static inline void through_a_transfer(Scene *scene)
{
    draw_off_screen(scene);
    scene_transfer(scene, (TransferEnd){SCENE_SPARE_ADDRESS, SIDE, 0, 0},
                   (TransferEnd){VRAM_ADDRESS, SCENE_STRIDE, 0, 0}, SIDE, SIDE, PIXEL_8888);
}

static void (*const routes[])(Scene *) = {through_blending,  through_depth,     through_stencil,
                                          through_a_texture, through_a_palette, through_a_transfer};

static inline void build_route(Scene *scene, size_t route)
{
    scene_restart(scene);
    draw_background_and_bystander(scene);
    routes[route](scene);
    scene_display(scene);
}

#endif
