#include "inspect/blame.h"
#include "inspect/cause_scenes.h"

static GereplayPicture frame_without(Scene *scene, const char *skipped)
{
    Study study;
    GereplayPicture frame;
    study_begin(&study, scene_open(scene), skipped);
    assert_true(gereplay_frame(study.investigation.replay, nullptr, &frame, &study.error));
    study_end(&study);
    return frame;
}

/* Frees `expected`. */
static Blame blame_against(Scene *scene, GereplayPicture expected, uint32_t *suspect_bits)
{
    Study study;
    Blame blame;
    GereplayPicture actual = frame_without(scene, nullptr);
    study_begin(&study, scene_open(scene), nullptr);
    assert_true(blame_find(&study.investigation, &(Mismatch){&actual, &expected, false}, &blame, suspect_bits,
                           &study.error));
    assert_same_vram(gereplay_vram(study.investigation.replay, nullptr), scene_vram(scene), 0);
    study_end(&study);
    gereplay_picture_free(&actual);
    gereplay_picture_free(&expected);
    return blame;
}

static GereplayPicture with_wrong_columns(Scene *scene, uint32_t first, uint32_t count)
{
    const GereplayPicture frame = frame_without(scene, nullptr);
    for (size_t y = 0; y < SIDE; y++) {
        for (size_t x = first; x < first + count; x++) {
            frame.rgba[(y * frame.width + x) * 4 + 2] ^= 0x40;
        }
    }
    return frame;
}

static void a_missing_draw_comes_first_by_every_route(void **state)
{
    for (size_t route = 0; route < COUNT_OF(routes); route++) {
        build_route(*state, route);
        const Blame blame = blame_against(*state, frame_without(*state, "3"), nullptr);
        assert_int_equal(blame.suspects[0].draw, 3);
        assert_int_equal(blame.suspects[0].pixels,
                         routes[route] == through_depth ? SIDE * SIDE / 2 : SIDE * SIDE);
        assert_true(blame.suspects[0].share == 1);
        for (uint32_t i = 0; i < blame.count; i++) {
            assert_int_not_equal(blame.suspects[i].draw, 2);
        }
    }
}

static void a_draw_that_is_partly_wrong_outranks_the_passes_around_it(void **state)
{
    static uint32_t bits[SCENE_WIDTH * SCENE_HEIGHT];
    Scene *const scene = *state;
    draw_background_and_bystander(scene);
    through_blending(scene);
    const Blame blame = blame_against(scene, with_wrong_columns(scene, 0, SIDE / 4), bits);
    assert_int_equal(blame.suspects[0].draw, 3);
    assert_int_equal(blame.suspects[0].pixels, SIDE * SIDE / 4);
    assert_true(blame.suspects[0].share == 0.25);
    assert_int_equal(bits[SIDE - 1] & 1, 1);
    assert_int_equal(bits[SIDE] & 1, 0);
}

/* Draw 3 is large, but shows only in a strip, because white is added to the rest. The small draws lie
 * wholly in that strip, and so look worse. */
static void a_draw_behind_the_whole_error_is_found_among_many_small_ones(void **state)
{
    Scene *const scene = *state;
    draw_background_and_bystander(scene);
    scene_blend_by_adding(scene);
    scene_sprite(scene, at(0, 0), coloured(at(SCENE_WIDTH, SCENE_HEIGHT / 2.0), 0x101010));
    scene_sprite(scene, at(0, SIDE), coloured(at(SCENE_WIDTH, SCENE_HEIGHT / 2.0), WHITE));
    for (uint32_t x = 0; x < SCENE_WIDTH; x += SIDE) {
        draw_square(scene, x, 0, 0x010101);
    }
    assert_int_equal(blame_against(scene, frame_without(scene, "3"), nullptr).suspects[0].draw, 3);
}

static void a_draw_that_was_rejected_everywhere_is_a_suspect(void **state)
{
    Scene *const scene = *state;
    draw_background_and_bystander(scene);
    scene_depth_test(scene, COMPARE_LESS);
    draw_square(scene, 0, 100, RED);
    const Blame blame = blame_against(scene, with_wrong_columns(scene, 0, SIDE), nullptr);
    assert_int_equal(blame.suspects[0].draw, 3);
}

static void only_features_that_innocent_draws_lack_are_named(void **state)
{
    Scene *const scene = *state;
    draw_background_and_bystander(scene);
    scene_blend_by_adding(scene);
    draw_square(scene, 0, 0, RED);
    draw_square(scene, SIDE, 0, GREEN);
    const Blame blame = blame_against(scene, with_wrong_columns(scene, 0, 2 * SIDE), nullptr);
    assert_int_equal(blame.count, 2);
    assert_true(has_feature(blame.suspects[0].features, FEATURE_SPRITES));
    assert_int_equal(blame.features, feature_if(true, FEATURE_BLENDING));
}

static void pixels_that_were_copied_over_the_draws_have_no_suspect(void **state)
{
    Scene *const scene = *state;
    draw_background_and_bystander(scene);
    scene_fill(scene, VRAM_ADDRESS, 0x55, SIDE * SCENE_STRIDE * 4);
    assert_int_equal(blame_against(scene, with_wrong_columns(scene, 0, SIDE), nullptr).count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_missing_draw_comes_first_by_every_route),
        scene_test(a_draw_that_is_partly_wrong_outranks_the_passes_around_it),
        scene_test(a_draw_behind_the_whole_error_is_found_among_many_small_ones),
        scene_test(a_draw_that_was_rejected_everywhere_is_a_suspect),
        scene_test(only_features_that_innocent_draws_lack_are_named),
        scene_test(pixels_that_were_copied_over_the_draws_have_no_suspect),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
