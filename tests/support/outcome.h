/* Replays a scene through the public API and looks at the result. A failure fails the cmocka test.
 * The scene is replayed again, from its start, whenever it has grown. */
#ifndef SUPPORT_OUTCOME_H
#define SUPPORT_OUTCOME_H

#include "support/scene.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* A test that finds a new Scene in *state. */
#define scene_test(test) cmocka_unit_test_setup_teardown(test, scene_set_up, scene_tear_down)
int scene_set_up(void **state);
int scene_tear_down(void **state);

/* A replay that has not started, with the scene's options. The caller closes it. */
Gereplay *scene_open(Scene *scene);

/* The finished replay, and its VRAM. Both last until the scene grows. */
Gereplay *scene_replay(Scene *scene);
const uint8_t *scene_vram(Scene *scene);

/* The bits stored for a pixel of the current colour buffer, and of the current depth buffer. */
uint32_t scene_pixel(Scene *scene, uint32_t x, uint32_t y);
uint32_t scene_depth(Scene *scene, uint32_t x, uint32_t y);

/* The red of an 8888 pixel. */
uint32_t scene_red(Scene *scene, uint32_t x, uint32_t y);

/* How many of the 480 x 272 pixels are not zero. */
uint32_t scene_lit_pixels(Scene *scene);

/* The first draw of the warning with this name, or NOT_WARNED. */
enum {
    NOT_WARNED = -1
};
int64_t scene_warning(Scene *scene, const char *name);

/* An 8888 row from (x, y) on, as text: '.' is zero; 'R', 'G', 'B' and 'W' are the named colours; a
 * digit is that small number; '#' is anything else. */
#define assert_row(scene, x, y, expected)                                                                    \
    assert_string_equal(scene_row(scene, x, y, strlen(expected)).text, expected)
typedef struct {
    char text[SCENE_STRIDE + 1];
} RowText;
RowText scene_row(Scene *scene, uint32_t x, uint32_t y, size_t length);

/* Fails, giving the seed and the first offset, unless two images of VRAM are the same. */
void assert_same_vram(const uint8_t *one, const uint8_t *other, uint32_t seed);

#endif
