#include "support/warning_check.h"

Scene *start_with_harmless_draw(void **state)
{
    Scene *scene = *state;
    scene_restart(scene);
    scene_point(scene, at(100, 100));
    return scene;
}

int64_t draws_since_warning(Scene *scene, const char *name)
{
    const uint32_t latest = gereplay_draw_count(scene_replay(scene));
    scene_point(scene, at(100, 100));
    const int64_t first = scene_warning(scene, name);
    return first == NOT_WARNED ? NOT_WARNED : latest - first;
}
