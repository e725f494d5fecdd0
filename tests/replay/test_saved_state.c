/* A State record must stand for the commands that it sums up. docs/hardware/dump-format.md, section 3. */
#include "dump/opening.h"
#include "replay/psp/saved_state.h"

typedef enum {
    NEW_LAYOUT,
    OLD_LAYOUT,
    OLD_LAYOUT_WITH_PALETTE,
} Layout;

enum {
    WORLD_COUNTER = 10, /* the next word sets the translation in y */
};

static const float world[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 30, 0, 0};
static const float view[12] = {2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
static const float projection[16] = {
    [0] = 1.0F / SCENE_STRIDE, [5] = 1.0F / SCENE_STRIDE, [10] = 1, [15] = 1};

static void put_floats(uint32_t *words, const float *elements, uint32_t count, Layout layout)
{
    for (uint32_t i = 0; i < count; i++) {
        words[i] = layout == NEW_LAYOUT ? command_word(GE_WORLD, float_bits(elements[i]) >> 8)
                                        : float_bits(elements[i]);
    }
}

static void add_state(PpdmpWriter *writer, const uint32_t *registers, Layout layout)
{
    uint32_t words[STATE_WORDS] = {};
    uint32_t next = 17;
    for (uint32_t command = 0; command < COMMAND_COUNT; command++) {
        if (state_saves_register(command)) {
            words[next++] = command_word(command, registers[command]);
        }
    }
    assert_int_equal(next, 226);
    const bool is_new = layout == NEW_LAYOUT;
    const uint32_t k = layout == OLD_LAYOUT_WITH_PALETTE ? 227 : 226;
    put_floats(words + (is_new ? 324 : k + 101), world, 12, layout);
    put_floats(words + (is_new ? 337 : k + 113), view, 12, layout);
    put_floats(words + (is_new ? 350 : k + 125), projection, 16, layout);
    words[is_new ? 380 : k + 1] = command_word(GE_WMS, WORLD_COUNTER);
    words[384] = is_new ? 0x0C000000 : 0;
    ppdmp_writer_add(writer, RECORD_STATE, words, sizeof words);
}

static void every_layout_restores_registers_matrices_counters_and_the_palette(void **state)
{
    Scene *const scene = *state;
    const uint8_t texels[16] = {1};
    const uint32_t palette[8] = {RED, GREEN};
    scene_set(scene, FIELD_THROUGH_MODE, 0);
    scene_set(scene, FIELD_PALETTE_FORMAT, PIXEL_8888);
    scene_set(scene, FIELD_PALETTE_MASK, 0xFF);
    scene_texture(
        scene, (SceneTexture){
                   .format = TEXEL_CLUT8, .width = 16, .height = 1, .bytes = texels, .size = sizeof texels});
    for (Layout layout = NEW_LAYOUT; layout <= OLD_LAYOUT_WITH_PALETTE; layout++) {
        scene_set(scene, FIELD_PALETTE_ADDRESS_HIGH, layout == OLD_LAYOUT_WITH_PALETTE ? 8 : 0);
        PpdmpWriter writer = {};
        add_state(&writer, scene->registers, layout);
        ppdmp_writer_add(&writer, RECORD_PALETTE, palette, sizeof palette);
        add_numbers(&writer, RECORD_COMMANDS, command_word(GE_WORLD, float_bits(7) >> 8),
                    command_word(GE_TBW0, 16));
        ppdmp_writer_add(&writer, RECORD_TEXTURE, texels, sizeof texels);
        add_numbers(&writer, RECORD_VERTICES, 0, 0, WHITE, float_bits(1.25F), float_bits(2.5F), 0);
        add_numbers(&writer, RECORD_COMMANDS, command_word(GE_PRIM, 1));

        const ByteBuffer file = encode(&writer);
        Gereplay *const replay = open_bytes(file, nullptr);
        Error error;
        assert_true(gereplay_run(replay, &error));
        const uint32_t x = 2 * (1 + 30);
        const uint32_t y = 2 + 7;
        assert_int_equal(read_u32(gereplay_vram(replay, nullptr) + (size_t)4 * (y * SCENE_STRIDE + x)),
                         GREEN);
        gereplay_close(replay);
        free(file.data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(every_layout_restores_registers_matrices_counters_and_the_palette),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
