/* Saving and trimming. */
#include "inspect/cause_scenes.h"
#include "inspect/save.h"
#include "inspect/trim.h"
#include "support/random_scene.h"

enum {
    DRAWS = 12,
};

/* The finished replay of the saved dump, which the caller closes. */
static Gereplay *save(Study *study, const GereplayOptions *options, const GereplayRectangle *area)
{
    ByteBuffer file;
    if (!save_dump(&study->investigation, area, &file, &study->error)) {
        fail_msg("%s", study->error.message);
    }
    Ppdmp dump;
    assert_true(ppdmp_load((ByteSpan){file.data, file.size}, 0, &dump, &study->error));
    assert_int_equal(dump.version, 6);
    assert_int_equal(ppdmp_record(&dump, 0).type, RECORD_STATE);
    assert_int_equal(ppdmp_record(&dump, dump.record_count - 1).type, RECORD_DISPLAY);
    ppdmp_free(&dump);

    Gereplay *const saved = gereplay_open_memory(file.data, file.size, "saved", options, &study->error);
    free(file.data);
    assert_true(saved != nullptr && gereplay_run(saved, &study->error));
    return saved;
}

/* Returns how many draws the saved dump has. */
static uint32_t assert_saves_alike(Scene *scene, const char *skipped, uint32_t seed)
{
    Study study;
    study_begin(&study, scene_open(scene), skipped);
    Gereplay *const saved = save(&study, &scene->options, nullptr);
    assert_same_vram(gereplay_vram(saved, nullptr), gereplay_vram(study.investigation.replay, nullptr), seed);
    const uint32_t draws = gereplay_draw_count(saved);
    gereplay_close(saved);
    study_end(&study);
    return draws;
}

/* Returns a bit for each draw that was kept. */
static uint32_t assert_trims_alike(Scene *scene, GereplayRectangle area)
{
    Study study;
    Trim trim;
    GereplayPicture before;
    GereplayPicture after;
    study_begin(&study, scene_open(scene), nullptr);
    assert_true(trim_to_area(&study.investigation, area, &trim, &study.error));
    Gereplay *const saved = save(&study, &scene->options, &area);
    assert_true(gereplay_frame(scene_replay(scene), nullptr, &before, &study.error));
    assert_true(gereplay_frame(saved, nullptr, &after, &study.error));
    for (size_t y = area.y; y < area.y + area.height; y++) {
        const size_t start = (y * SCENE_WIDTH + area.x) * 4;
        assert_memory_equal(before.rgba + start, after.rgba + start, (size_t)area.width * 4);
    }
    uint32_t kept = 0;
    for (uint32_t draw = 1; draw <= gereplay_draw_count(scene_replay(scene)); draw++) {
        kept |= (uint32_t)experiment_keeps_draw(&trim.experiment, draw) << draw;
    }
    gereplay_picture_free(&before);
    gereplay_picture_free(&after);
    gereplay_close(saved);
    study_end(&study);
    trim_free(&trim);
    return kept;
}

static void random_scenes_are_saved_and_trimmed_exactly(void **state)
{
    Scene *const scene = *state;
    for (uint32_t seed = 0; seed < 20; seed++) {
        scene->options.texture_cache_lines = seed % 4 == 0;
        scene_restart(scene);
        random_scene(scene, seed, DRAWS);
        assert_int_equal(assert_saves_alike(scene, nullptr, seed), DRAWS);
        assert_saves_alike(scene, "1,3-5,8,10", seed);
        assert_trims_alike(scene, (GereplayRectangle){5 * seed, 2 * seed, 1 + seed % 3, 1 + seed % 2});
    }
}

static void wild_scenes_are_saved_and_trimmed_exactly(void **state)
{
    Scene *const scene = *state;
    for (uint32_t seed = 0; seed < 20; seed++) {
        scene_restart(scene);
        wild_scene(scene, seed, DRAWS);
        scene_colour_buffer(scene, 0, CANVAS_WIDTH, PIXEL_8888);
        assert_saves_alike(scene, seed % 2 == 0 ? nullptr : "2,4-6", seed);
        assert_trims_alike(scene, (GereplayRectangle){5 * seed, 2 * seed, 2, 2});
    }
}

/* In through_depth, the later draw shows in the second of these pixels and is hidden in the first. */
static void trimming_keeps_every_route_and_drops_the_bystander(void **state)
{
    for (size_t route = 0; route < COUNT_OF(routes); route++) {
        build_route(*state, route);
        const uint32_t kept = assert_trims_alike(*state, (GereplayRectangle){SIDE - 1, 0, 2, 1});
        assert_int_equal(kept & 0xF, 1 << 1 | 1 << 3);
    }
}

static void a_draw_that_is_hidden_at_the_pixel_is_dropped(void **state)
{
    Scene *const scene = *state;
    draw_background_and_bystander(scene);
    through_depth(scene);
    assert_int_equal(assert_trims_alike(scene, (GereplayRectangle){SIDE - 1, 0, 1, 1}), 1 << 1);
}

static void a_skipped_draw_stays_only_to_pass_on_its_uv(void **state)
{
    Scene *const scene = *state;
    const struct {
        uint32_t colour;
        float position[3];
    } without_uv = {UINT32_MAX, {20, 0, 0}};
    use_numbered_texture(scene, SIDE, SIDE);
    draw_texel(scene, 0, 0, 1, 1);
    scene_point(scene, mapped(at(10, 0), 5, 3));
    scene_set(scene, FIELD_UV_SIZE, SIZE_ABSENT);
    scene_record(scene, RECORD_VERTICES, &without_uv, sizeof without_uv);
    scene_primitive(scene, PRIMITIVE_POINTS, 1);
    assert_int_equal(scene_pixel(scene, 20, 0), numbered_texel(5, 3) & WHITE);
    assert_int_equal(assert_saves_alike(scene, "1-2", 0), 2);
}

static void skipped_draws_stay_to_pass_on_held_vertices(void **state)
{
    Scene *const scene = *state;
    scene_point(scene, at(50, 0));
    scene_draw(scene, PRIMITIVE_TRIANGLES, (SceneVertex[]){at(0, 0)}, 1);
    scene_draw(scene, PRIMITIVE_CONTINUE, (SceneVertex[]){at(SIDE, 0)}, 1);
    scene_draw(scene, PRIMITIVE_CONTINUE, (SceneVertex[]){at(0, SIDE)}, 1);
    assert_int_equal(scene_pixel(scene, 1, 1), WHITE);
    assert_int_equal(assert_saves_alike(scene, "1-3", 0), 3);
}

/* The draw that the texture was held for changes no pixel that the later one reads. */
static void trimming_keeps_what_a_held_texture_remembers(void **state)
{
    Scene *const scene = *state;
    scene_point(scene, coloured(at(0, 0), RED));
    scene_texture(scene, (SceneTexture){TEXEL_8888, 4, 4, SCENE_STRIDE, .address = VRAM_ADDRESS});
    draw_texel(scene, 30, 0, 0, 0);
    scene_command(scene, GE_TME, 0);
    scene_point(scene, coloured(at(0, 0), GREEN));
    scene_command(scene, GE_TME, 1);
    draw_texel(scene, 40, 0, 0, 0);
    assert_int_equal(scene_pixel(scene, 40, 0), RED);
    assert_trims_alike(scene, (GereplayRectangle){40, 0, 1, 1});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(random_scenes_are_saved_and_trimmed_exactly),
        scene_test(wild_scenes_are_saved_and_trimmed_exactly),
        scene_test(trimming_keeps_every_route_and_drops_the_bystander),
        scene_test(a_draw_that_is_hidden_at_the_pixel_is_dropped),
        scene_test(a_skipped_draw_stays_only_to_pass_on_its_uv),
        scene_test(skipped_draws_stay_to_pass_on_held_vertices),
        scene_test(trimming_keeps_what_a_held_texture_remembers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
