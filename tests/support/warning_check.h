/* Checking that a situation gives its warning. */
#ifndef SUPPORT_WARNING_CHECK_H
#define SUPPORT_WARNING_CHECK_H

#include "support/outcome.h"

/* Restarts the scene with one harmless draw, so that no warning is about draw 1 by accident. */
Scene *start_with_harmless_draw(void **state);

/* Asserts that the scene's latest draw is the first to give the warning, and stays so when another follows.
 */
#define assert_warns(scene, name) assert_int_equal(draws_since_warning(scene, name), 0)
#define assert_does_not_warn(scene, name) assert_int_equal(scene_warning(scene, name), NOT_WARNED)

/* NOT_WARNED if there is no such warning. */
int64_t draws_since_warning(Scene *scene, const char *name);

#endif
