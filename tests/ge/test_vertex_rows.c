/* Lighting and patches against their rows in tests/vectors, through a whole GE on each instruction set. */
#include "base/cpu.h"
#include "ge/vertex_trace.h"
#include "support/rows.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum {
    MAX_WORDS = 1 << 14,
    MAX_SEEN = 1 << 13,
    FLOAT_UV = 3,
    COLOUR_8888 = 7 << 2,
    FLOAT_NORMAL_AND_POSITION = 3 << 5 | 3 << 7,
    SHADE_MAPPING = 2,
    CONTROL_POINT_WORDS = 6,
    GENERATED_WORDS = 9,
};

typedef struct {
    uint32_t count;
    uint32_t words[MAX_WORDS];
} Words;

typedef struct {
    uint32_t count;
    VertexTrace vertices[MAX_SEEN];
} Seen;

static void read_words(const char *text, int base, Words *words)
{
    words->count = 0;
    for (char *end = nullptr; *text != '\0'; text = end + (*end != '\0')) {
        assert_true(words->count < MAX_WORDS);
        words->words[words->count++] = (uint32_t)strtoul(text, &end, base);
    }
}

static void note_vertex(void *context, const VertexTrace *vertex)
{
    Seen *const seen = context;
    assert_true(seen->count < MAX_SEEN);
    seen->vertices[seen->count++] = *vertex;
}

static void run(GereplayCpu cpu, const Words *vertices, const Words *commands, Seen *seen)
{
    static uint8_t payload[sizeof vertices->words + MEMORY_PADDING];
    memcpy(payload, vertices->words, sizeof vertices->words);
    Ge *const ge = ge_create(&(GeConfig){.cpu = cpu, .payloads = {payload, sizeof vertices->words}});
    const Observer observer = {};
    Error error;
    seen->count = 0;
    ge_observe(ge, &observer);
    ge_watch_vertices(ge, (VertexWatcher){seen, note_vertex});
    ge_enter(ge, (Deadline){});
    ge_point_vertices(ge, PAYLOAD_ADDRESS);
    for (uint32_t i = 0; i < commands->count; i++) {
        ge_command(ge, commands->words[i]);
    }
    assert_true(ge_leave(ge, &error));
    ge_destroy(ge);
}

static void check_lighting(const Row *row)
{
    static Words commands;
    static Words vertex;
    static Seen seen;
    const bool has_colour = row->columns[7][0] != '\0';
    vertex.count = 0;
    if (has_colour) {
        vertex.words[vertex.count++] = hex_at(row, 7);
    }
    for (uint32_t i = 0; i < 6; i++) {
        vertex.words[vertex.count++] = hex_at(row, 1 + (i + 3) % 6);
    }
    read_words(row->columns[0], 16, &commands);
    commands.words[commands.count++] =
        command_word(GE_VTYPE, FLOAT_NORMAL_AND_POSITION | (has_colour ? COLOUR_8888 : 0));
    commands.words[commands.count++] = command_word(GE_TMAP, SHADE_MAPPING);
    commands.words[commands.count++] = command_word(GE_PRIM, 1);

    for (GereplayCpu cpu = GEREPLAY_CPU_BASELINE; cpu <= cpu_best(); cpu++) {
        run(cpu, &vertex, &commands, &seen);
        assert_int_equal(seen.count, 1);
        expect_bits(row, seen.vertices[0].primary, hex_at(row, 8));
        expect_bits(row, seen.vertices[0].secondary, hex_at(row, 9));
        expect_bits(row, float_bits(seen.vertices[0].texture[0]), hex_at(row, 10));
        expect_bits(row, float_bits(seen.vertices[0].texture[1]), hex_at(row, 11));
    }
}

/* From x y z u v colour, to the order of a vertex in memory, with a normal that must be ignored. */
static void lay_out_control_points(const Words *points, bool has_uv, Words *vertices)
{
    static const uint32_t order[] = {3, 4, 5, 0, 0, 0, 0, 1, 2};
    vertices->count = 0;
    for (uint32_t first = 0; first < points->count; first += CONTROL_POINT_WORDS) {
        for (size_t i = has_uv ? 0 : 2; i < COUNT_OF(order); i++) {
            vertices->words[vertices->count++] = points->words[first + order[i]];
        }
    }
}

/* The triangles (A, C, B), (B, C, D) of a row of cells go through the pipeline as the strip A C B D ... */
static void join_into_strips(Words *emitted)
{
    uint32_t count = 0;
    for (uint32_t first = 0; first < emitted->count; first += 6) {
        uint32_t cell[6];
        memcpy(cell, emitted->words + first, sizeof cell);
        assert_true(cell[3] == cell[2] && cell[4] == cell[1]);
        if (count == 0 || emitted->words[count - 2] != cell[0] || emitted->words[count - 1] != cell[1]) {
            emitted->words[count++] = cell[0];
            emitted->words[count++] = cell[1];
        }
        emitted->words[count++] = cell[2];
        emitted->words[count++] = cell[5];
    }
    emitted->count = count;
}

static void expect_generated(const Row *row, const VertexTrace *vertex, const uint32_t *expected)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        expect_bits(row, float_bits(vertex->position[axis]), expected[axis]);
        expect_bits(row, float_bits(vertex->normal[axis]), expected[6 + axis]);
    }
    expect_bits(row, float_bits(vertex->uv[0]), expected[3]);
    expect_bits(row, float_bits(vertex->uv[1]), expected[4]);
    expect_bits(row, vertex->colour, expected[5]);
}

static void check_patch(const Row *row)
{
    static Words commands;
    static Words points;
    static Words vertices;
    static Words generated;
    static Words emitted;
    static Seen seen;
    const bool has_uv = number_at(row, 1) != 0;
    read_words(row->columns[0], 16, &commands);
    read_words(row->columns[2], 16, &points);
    read_words(row->columns[3], 16, &generated);
    read_words(row->columns[4], 10, &emitted);
    lay_out_control_points(&points, has_uv, &vertices);
    if (field_of(commands.words[1], FIELD_PATCH_PRIMITIVE) == 0) {
        join_into_strips(&emitted);
    }
    commands.words[commands.count] = commands.words[commands.count - 1];
    commands.words[commands.count++ - 1] =
        command_word(GE_VTYPE, FLOAT_NORMAL_AND_POSITION | COLOUR_8888 | (has_uv ? FLOAT_UV : 0));

    for (GereplayCpu cpu = GEREPLAY_CPU_BASELINE; cpu <= cpu_best(); cpu++) {
        run(cpu, &vertices, &commands, &seen);
        assert_int_equal(seen.count, emitted.count);
        for (uint32_t i = 0; i < seen.count; i++) {
            expect_generated(row, &seen.vertices[i],
                             generated.words + (size_t)GENERATED_WORDS * emitted.words[i]);
        }
    }
}

static void lighting_rows_hold([[maybe_unused]] void **state)
{
    for_each_row("lighting", check_lighting);
}

static void patch_rows_hold([[maybe_unused]] void **state)
{
    for_each_row("patch", check_patch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(lighting_rows_hold),
                                       cmocka_unit_test(patch_rows_hold)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
