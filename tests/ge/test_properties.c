/* What must hold of any scene. */
#include "base/cpu.h"
#include "support/outcome.h"
#include "support/random_scene.h"

enum {
    SEEDS = 60,
    DRAWS = 12,
    VERTICES = 96, /* whole primitives of every type */
    GRID = 6,
};

typedef void SceneMaker(Scene *scene, uint32_t seed, uint32_t draws);

static void check_instruction_sets(Scene *scene, SceneMaker *make_scene, uint32_t first_seed)
{
    for (uint32_t seed = first_seed; seed < first_seed + SEEDS; seed++) {
        scene_restart(scene);
        make_scene(scene, seed, DRAWS);
        scene->options =
            (GereplayOptions){.cpu = GEREPLAY_CPU_BASELINE, .texture_cache_lines = seed % 4 == 0};
        const uint8_t *first = scene_vram(scene);
        for (GereplayCpu cpu = GEREPLAY_CPU_BASELINE; cpu <= cpu_best(); cpu++) {
            scene->options.cpu = cpu;
            Gereplay *other = scene_open(scene);
            GereplayError error;
            size_t size = 0;
            assert_true(gereplay_run(other, &error));
            assert_same_vram(first, gereplay_vram(other, &size), seed);
            gereplay_close(other);
        }
    }
}

static void instruction_sets_agree_on_ordinary_scenes(void **state)
{
    check_instruction_sets(*state, random_scene, 0);
}

static void instruction_sets_agree_on_wild_scenes(void **state)
{
    /* These seeds include 589, which continues a textured transform-mode fan in through mode. */
    check_instruction_sets(*state, wild_scene, 560);
}

static void stepping_and_starting_over_equal_one_run(void **state)
{
    Scene *scene = *state;
    for (uint32_t seed = 0; seed < SEEDS / 2; seed++) {
        scene->options.texture_cache_lines = seed % 3 == 0;
        scene_restart(scene);
        (seed % 2 ? wild_scene : random_scene)(scene, seed, DRAWS);
        Gereplay *stepped = scene_open(scene);
        GereplayError error;
        size_t size = 0;
        assert_true(gereplay_run(stepped, &error));
        for (uint32_t draw = 1; draw <= DRAWS; draw++) {
            assert_true(gereplay_run_to_draw(stepped, draw, &error));
        }
        assert_same_vram(scene_vram(scene), gereplay_vram(stepped, &size), seed);
        gereplay_close(stepped);
    }
}

static void cache_model_changes_nothing_when_textures_are_flushed(void **state)
{
    Scene *scene = *state;
    Scene *cached = scene_new();
    cached->options.texture_cache_lines = true;
    for (uint32_t seed = 0; seed < SEEDS / 2; seed++) {
        scene_restart(scene);
        scene_restart(cached);
        random_scene(scene, seed, DRAWS);
        random_scene(cached, seed, DRAWS);
        assert_same_vram(scene_vram(scene), scene_vram(cached), seed);
    }
    scene_free(cached);
}

/* Cells of 16 pixels whose inner corners move by under 4, often onto a pixel's centre. */
static SceneVertex jittered_corner(Random *random, int column, int row)
{
    const uint32_t steps = random_one_in(random, 2) ? 2 : 16;
    double position[] = {16.0 * column, 16.0 * row};
    for (size_t axis = 0; axis < 2; axis++) {
        if ((axis ? row : column) % GRID != 0) {
            position[axis] += (double)random_below(random, 7 * steps) / steps - 3.5;
        }
    }
    return coloured(at(position[0], position[1]), 1);
}

static void draw_jittered_mesh(Scene *scene, Random *random)
{
    SceneVertex strip[GRID + 1][2];
    for (int column = 0; column <= GRID; column++) {
        strip[column][1] = jittered_corner(random, column, 0);
    }
    for (int row = 1; row <= GRID; row++) {
        for (int column = 0; column <= GRID; column++) {
            strip[column][0] = strip[column][1];
            strip[column][1] = jittered_corner(random, column, row);
        }
        scene_draw(scene, PRIMITIVE_TRIANGLE_STRIP, &strip[0][0], 2 * COUNT_OF(strip));
    }
}

static void triangles_that_share_edges_light_each_pixel_once(void **state)
{
    const uint32_t side = 16 * GRID;
    Scene *scene = *state;
    for (uint32_t seed = 0; seed < SEEDS / 2; seed++) {
        scene_restart(scene);
        scene_blend_by_adding(scene);
        draw_jittered_mesh(scene, &(Random){seed});
        for (uint32_t y = 0; y <= side; y++) {
            for (uint32_t x = 0; x <= side; x++) {
                assert_int_equal(scene_pixel(scene, x, y), x < side && y < side);
            }
        }
    }
}

static Random start_in_random_state(Scene *scene, uint32_t seed)
{
    Random random = {seed};
    scene_restart(scene);
    random_canvas(scene, &random);
    random_state(scene, &random);
    return random;
}

static void scissor_only_removes_pixels(void **state)
{
    Scene *cut = *state;
    Scene *whole = scene_new();
    Scene *blank = scene_new();
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const uint32_t left = seed % 37;
        const uint32_t top = seed % 23;
        const uint32_t right = left + seed * 7 % 80;
        const uint32_t bottom = top + seed * 5 % 40;
        start_in_random_state(blank, seed);
        Random random = start_in_random_state(whole, seed);
        random_draw(whole, &random);
        random = start_in_random_state(cut, seed);
        scene_scissor(cut, left, top, right, bottom);
        random_draw(cut, &random);
        for (uint32_t y = 0; y < CANVAS_HEIGHT; y++) {
            for (uint32_t x = 0; x < CANVAS_WIDTH; x++) {
                Scene *expected = x >= left && x <= right && y >= top && y <= bottom ? whole : blank;
                assert_int_equal(scene_pixel(cut, x, y), scene_pixel(expected, x, y));
                assert_int_equal(scene_depth(cut, x, y), scene_depth(expected, x, y));
            }
        }
    }
    scene_free(whole);
    scene_free(blank);
}

/* One way of drawing a list of VERTICES. */
typedef void Drawer(Scene *scene, PrimitiveType type, const SceneVertex *vertices);

static void check_drawers_agree(Scene *scene, Drawer *one, Drawer *another, PrimitiveType type)
{
    Scene *other = scene_new();
    for (uint32_t seed = 100 * type; seed < 100 * type + SEEDS / 3; seed++) {
        start_in_random_state(other, seed);
        Random random = start_in_random_state(scene, seed);
        SceneVertex vertices[VERTICES];
        for (size_t i = 0; i < VERTICES; i++) {
            vertices[i] = random_vertex(scene, &random);
        }
        one(scene, type, vertices);
        another(other, type, vertices);
        assert_same_vram(scene_vram(scene), scene_vram(other), seed);
    }
    scene_free(other);
}

static void draw_at_once(Scene *scene, PrimitiveType type, const SceneVertex *vertices)
{
    scene_draw(scene, type, vertices, VERTICES);
}

static void draw_separately(Scene *scene, PrimitiveType type, const SceneVertex *vertices)
{
    const size_t each = type == PRIMITIVE_TRIANGLES ? 3 : 2;
    for (size_t i = 0; i < VERTICES; i += each) {
        scene_draw(scene, type, vertices + i, each);
    }
}

static void one_draw_equals_its_primitives_as_separate_draws(void **state)
{
    static const PrimitiveType lists[] = {PRIMITIVE_POINTS, PRIMITIVE_LINES, PRIMITIVE_TRIANGLES,
                                          PRIMITIVE_RECTANGLES};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        check_drawers_agree(*state, draw_at_once, draw_separately, lists[i]);
    }
}

static void draw_indexed_and_continued(Scene *scene, PrimitiveType type, const SceneVertex *vertices)
{
    SceneVertex shuffled[VERTICES];
    uint16_t indices[VERTICES];
    for (size_t i = 0; i < VERTICES; i++) {
        indices[i] = (uint16_t)(i * 35 % VERTICES);
        shuffled[indices[i]] = vertices[i];
    }
    scene_set(scene, FIELD_INDEX_SIZE, SIZE_16_BIT);
    scene_record(scene, RECORD_INDICES, indices, sizeof indices);
    scene_vertices(scene, shuffled, VERTICES);
    scene_primitive(scene, type, 1);
    scene_primitive(scene, PRIMITIVE_CONTINUE, 16);
    scene_primitive(scene, PRIMITIVE_CONTINUE, VERTICES - 17);
}

static void indices_and_type_7_change_nothing(void **state)
{
    for (PrimitiveType type = PRIMITIVE_POINTS; type < PRIMITIVE_CONTINUE; type++) {
        check_drawers_agree(*state, draw_at_once, draw_indexed_and_continued, type);
    }
}

/* Flat colours, culling and near clipping do depend on the order. */
static void draw_in_order(Scene *scene, PrimitiveType type, const SceneVertex *vertices)
{
    scene_set(scene, FIELD_SMOOTH_SHADING, true);
    scene_set(scene, FIELD_CLEAR_MODE, false);
    scene_set(scene, FIELD_CULLING_ON, false);
    scene_set(scene, FIELD_DEPTH_CLIP_ON, false);
    draw_at_once(scene, type, vertices);
}

static void draw_in_other_orders(Scene *scene, PrimitiveType type, const SceneVertex *vertices)
{
    static const uint8_t orders[][3] = {{0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    SceneVertex reordered[VERTICES];
    for (size_t i = 0; i < VERTICES; i++) {
        reordered[i] = vertices[i - i % 3 + orders[i / 3 % COUNT_OF(orders)][i % 3]];
    }
    draw_in_order(scene, type, reordered);
}

static void order_of_a_triangles_vertices_does_not_matter(void **state)
{
    check_drawers_agree(*state, draw_in_order, draw_in_other_orders, PRIMITIVE_TRIANGLES);
}

static void most_random_draws_change_the_canvas(void **state)
{
    Scene *scene = *state;
    Scene *blank = scene_new();
    uint32_t changed = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        start_in_random_state(blank, seed);
        Random random = start_in_random_state(scene, seed);
        random_draw(scene, &random);
        changed += memcmp(scene_vram(scene), scene_vram(blank), VRAM_BYTES) != 0;
    }
    scene_free(blank);
    assert_true(changed > SEEDS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(instruction_sets_agree_on_ordinary_scenes),
        scene_test(instruction_sets_agree_on_wild_scenes),
        scene_test(stepping_and_starting_over_equal_one_run),
        scene_test(cache_model_changes_nothing_when_textures_are_flushed),
        scene_test(triangles_that_share_edges_light_each_pixel_once),
        scene_test(scissor_only_removes_pixels),
        scene_test(one_draw_equals_its_primitives_as_separate_draws),
        scene_test(indices_and_type_7_change_nothing),
        scene_test(order_of_a_triangles_vertices_does_not_matter),
        scene_test(most_random_draws_change_the_canvas),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
