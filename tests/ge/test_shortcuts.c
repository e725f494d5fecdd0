/* The pipeline's shortcuts change nothing: decoded textures, upright sampling, fills, the early depth test,
 * and skipping vertices and patches that are out of sight. A replay that is watched takes none of those. */
#include "ge/vertex_trace.h"
#include "replay/psp/machine.h"
#include "replay/replay.h"
#include "support/outcome.h"
#include "support/props.h"
#include "support/random_scene.h"

enum {
    SEEDS = 40,
    STATES = 5,
    DRAWS_IN_A_STATE = 4,
    STRIP_VERTICES = 64,
    SIDE = 32, /* of a texture that is drawn large enough to be decoded */
    TEXTURE_BYTES = SIDE * SIDE,
    OTHER_OFFSET = SCENE_SPARE_OFFSET + 0x10000,
};

static void count_fragments(void *context, const FragmentEvents *events)
{
    *(uint64_t *)context += events->count;
}

static void ignore_vertex([[maybe_unused]] void *context, [[maybe_unused]] const VertexTrace *vertex)
{
}

/* Returns how many fragments there were. */
static uint64_t assert_watching_changes_nothing(Scene *scene, uint32_t seed)
{
    uint64_t fragments = 0;
    const Observer observer = {.context = &fragments, .fragments = count_fragments};
    Gereplay *watched = scene_open(scene);
    PspMachine *machine = replay_machine(watched);
    GereplayError error;
    size_t size = 0;
    replay_observe(watched, &observer);
    assert_true(psp_start(machine, &error));
    ge_watch_vertices(machine->ge, (VertexWatcher){nullptr, ignore_vertex});
    assert_true(gereplay_run(watched, &error));
    assert_same_vram(scene_vram(scene), gereplay_vram(watched, &size), seed);
    gereplay_close(watched);
    return fragments;
}

static void random_draws_that_share_a_state(void **state)
{
    Scene *scene = *state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        Random random = {seed};
        scene_restart(scene);
        random_canvas(scene, &random);
        for (uint32_t draw = 0; draw < STATES * DRAWS_IN_A_STATE; draw++) {
            if (draw % DRAWS_IN_A_STATE == 0) {
                random_state(scene, &random);
            }
            random_draw(scene, &random);
        }
        assert_true(assert_watching_changes_nothing(scene, seed) > 0);
    }
}

static void wild_scenes(void **state)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        scene_restart(*state);
        wild_scene(*state, seed, STATES * DRAWS_IN_A_STATE / 2);
        assert_watching_changes_nothing(*state, seed);
    }
}

/* The view volume's left plane is at x = 0. */
static void meshes_and_patches_around_a_plane(void **state)
{
    Scene *scene = *state;
    uint64_t fragments = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        Random random = {seed};
        scene_restart(scene);
        use_transform_mode(scene);
        scene_blend_by_adding(scene);
        for (uint32_t draw = 0; draw < 4 * PRIMITIVE_CONTINUE; draw++) {
            SceneVertex vertices[STRIP_VERTICES];
            for (size_t i = 0; i < COUNT_OF(vertices); i++) {
                const double x = random_one_in(&random, 20) ? random_between(&random, 0, 40)
                                                            : random_between(&random, -9, 0);
                vertices[i] = coloured(at(x, random_between(&random, 0, 30)), 1);
            }
            scene_draw(scene, (PrimitiveType)(draw % (PRIMITIVE_CONTINUE + 1)), vertices,
                       1 + random_below(&random, STRIP_VERTICES));
            if (random_one_in(&random, 3)) {
                scene_set(scene, FIELD_PATCH_STEPS_U, 1 + random_below(&random, 8));
                scene_set(scene, FIELD_PATCH_PRIMITIVE, random_below(&random, 3));
                scene_bezier(scene, vertices, 4, 4);
            }
        }
        fragments += assert_watching_changes_nothing(scene, seed);
    }
    assert_true(fragments > SEEDS);
}

static void later_draws_inherit_from_a_patch_that_is_out_of_sight(void **state)
{
    Scene *scene = *state;
    use_transform_mode(scene);
    use_numbered_texture(scene, 8, 8);
    SceneVertex points[4][4];
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            points[row][column] = mapped(at(column - 200, row), (2 * column + 0.5) / 8, (row + 0.5) / 8);
        }
    }
    scene_bezier(scene, &points[0][0], 4, 4);
    scene_set(scene, FIELD_UV_SIZE, SIZE_ABSENT);
    scene_point(scene, at(1.5, 1.5));
    assert_int_equal(scene_pixel(scene, 1, 1), numbered_texel(6, 3));
    assert_int_equal(scene_lit_pixels(scene), 1);
}

/* ---- A decoded texture does not outlast its memory ---- */

/* Every texel is 1, and so is its colour. */
static void use_texture_in_vram(Scene *scene)
{
    use_numbered_palette(scene);
    scene_fill(scene, SCENE_SPARE_ADDRESS, 1, TEXTURE_BYTES);
    scene_texture(scene, (SceneTexture){TEXEL_CLUT8, SIDE, SIDE, .address = SCENE_SPARE_ADDRESS});
    use_bilinear_filter(scene);
}

/* Once upright and once at a slant. */
static void assert_texture_draws_as(Scene *scene, uint32_t colour)
{
    scene_sprite(scene, mapped(at(0, 0), 0, 0), mapped(at(100, 100), SIDE, SIDE));
    scene_triangle(scene, mapped(at(100, 0), 0, 3), mapped(at(200, 0), SIDE, 0),
                   mapped(at(100, 100), 5, SIDE));
    assert_int_equal(scene_pixel(scene, 50, 50), colour);
    assert_int_equal(scene_pixel(scene, 120, 20), colour);
}

static void cpu_writes_and_transfers_show(void **state)
{
    Scene *scene = *state;
    use_texture_in_vram(scene);
    scene_fill(scene, VRAM_ADDRESS + OTHER_OFFSET, 3, TEXTURE_BYTES);
    assert_texture_draws_as(scene, 1);
    scene_fill(scene, SCENE_SPARE_ADDRESS, 2, TEXTURE_BYTES);
    assert_texture_draws_as(scene, 2);
    scene_transfer(scene, (TransferEnd){.address = VRAM_ADDRESS + OTHER_OFFSET, .stride = 256},
                   (TransferEnd){.address = SCENE_SPARE_ADDRESS, .stride = 256}, TEXTURE_BYTES / 4, 1,
                   PIXEL_8888);
    assert_texture_draws_as(scene, 3);
}

static void drawing_into_the_texture_shows(void **state)
{
    Scene *scene = *state;
    use_texture_in_vram(scene);
    assert_texture_draws_as(scene, 1);
    scene_colour_buffer(scene, SCENE_SPARE_OFFSET, SCENE_STRIDE, PIXEL_8888);
    use_clear_mode(scene);
    scene_sprite(scene, at(0, 0), coloured(at(256, 1), 0x05050505));
    scene_set(scene, FIELD_CLEAR_MODE, false);
    scene_colour_buffer(scene, 0, SCENE_STRIDE, PIXEL_8888);
    assert_texture_draws_as(scene, 5);
}

static void a_new_palette_shows(void **state)
{
    Scene *scene = *state;
    use_texture_in_vram(scene);
    assert_texture_draws_as(scene, 1);
    const uint32_t palette[8] = {RED, GREEN};
    scene_palette(scene, palette, sizeof palette);
    assert_texture_draws_as(scene, GREEN);
    scene_set(scene, FIELD_PALETTE_SHIFT, 1);
    assert_texture_draws_as(scene, RED);
}

/* The texture is the colour buffer, and too large to stay in the PSP's cache. */
static void each_primitive_samples_what_the_one_before_it_drew(void **state)
{
    Scene *scene = *state;
    scene_colour_buffer(scene, 0, SCENE_STRIDE, PIXEL_565);
    scene_fill(scene, VRAM_ADDRESS, 0x21, SIDE * SCENE_STRIDE * 2);
    scene_texture(scene, (SceneTexture){TEXEL_565, 256, SIDE, SCENE_STRIDE, .address = VRAM_ADDRESS});
    use_bilinear_filter(scene);
    scene_blend_by_adding(scene);
    for (uint32_t i = 0; i < 3; i++) {
        scene_sprite(scene, mapped(at(0, 0), 2, 2), mapped(at(64, SIDE), 10, 10));
    }
    assert_int_equal(scene_pixel(scene, 5, 5) & 0x1F, 8); /* a red of 1, doubled three times */
}

/* ---- Other shortcuts ---- */

static void transparent_fragments_are_still_dithered(void **state)
{
    Scene *scene = *state;
    scene_blend(scene, FACTOR_SOURCE_ALPHA, FACTOR_INVERSE_SOURCE_ALPHA, EQUATION_ADD);
    scene_set(scene, FIELD_DITHERING_ON, true);
    scene_set(scene, FIELD_DITHER_ROW0, 0x3333);
    scene_sprite(scene, at(0, 0), coloured(at(64, 64), WHITE));
    assert_int_equal(scene_pixel(scene, 20, 20), 0x030303);
}

static void no_depth_outside_the_range_is_written(void **state)
{
    enum {
        LEAST = 32767,
        STEPS = 8
    };
    Scene *scene = *state;
    Random random = {1};
    use_transform_mode(scene);
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_set(scene, FIELD_LEAST_DEPTH, LEAST);
    for (uint32_t row = 0; row + 4 <= SCENE_HEIGHT; row += 4) {
        /* One edge is at the range's very end, and slopes round down. */
        const double deeper = random_between(&random, 1, STEPS) / 32768;
        const double right = random_between(&random, 300, 470);
        scene_triangle(scene, at_depth(0, row, deeper), at_depth(right, row + 1, 0),
                       at_depth(right, row + 4, 0));
    }
    assert_true(scene_lit_pixels(scene) > 0);
    for (uint32_t pixel = 0; pixel < SCENE_WIDTH * SCENE_HEIGHT; pixel++) {
        const uint32_t depth = scene_depth(scene, pixel % SCENE_WIDTH, pixel / SCENE_WIDTH);
        assert_true(depth == 0 || depth >= LEAST);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(random_draws_that_share_a_state),
        scene_test(wild_scenes),
        scene_test(meshes_and_patches_around_a_plane),
        scene_test(later_draws_inherit_from_a_patch_that_is_out_of_sight),
        scene_test(cpu_writes_and_transfers_show),
        scene_test(drawing_into_the_texture_shows),
        scene_test(a_new_palette_shows),
        scene_test(each_primitive_samples_what_the_one_before_it_drew),
        scene_test(transparent_fragments_are_still_dithered),
        scene_test(no_depth_outside_the_range_is_written),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
