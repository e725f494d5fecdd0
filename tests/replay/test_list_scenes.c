/* Scenes laid out in RAM, as a game would leave them, must give the same VRAM as their dumps. */
#include "dump/opening.h"
#include "replay/psp/saved_state.h"
#include "support/random_scene.h"

/* Offsets into RAM. The main list calls one piece for each Commands record. */
enum {
    MAIN_AT = 0x1000,
    PIECES_AT = 0x10000,
    DATA_AT = 0x80000,
    DRAWS = 10,
};

typedef struct {
    uint8_t *ram;
    uint32_t main;
    uint32_t pieces;
    uint32_t buffer_widths[RECORD_TEXTURE_LEVELS];
} Layout;

static void emit(Layout *layout, uint32_t *at, uint32_t command, uint32_t value)
{
    write_u32(layout->ram + *at, command_word(command, value));
    *at += 4;
}

static void emit_main(Layout *layout, uint32_t command, uint32_t value)
{
    emit(layout, &layout->main, command, value);
}

/* Called in turn by CALL and by a signal. */
static void lay_out_commands(Layout *layout, const Record *record, bool by_signal)
{
    if (by_signal) {
        emit_main(layout, GE_SIGNAL, 0x110000 | (RAM_ADDRESS + layout->pieces) >> 16);
        emit_main(layout, GE_END, layout->pieces & 0xFFFF);
    } else {
        emit_main(layout, GE_CALL, layout->pieces);
    }
    for (uint32_t i = 0; i < record->payload.size / 4; i++) {
        uint32_t word = record_word(record, i);
        const Command command = word_command(word);
        if (command >= GE_TBW0 && command <= GE_TBW7) {
            layout->buffer_widths[command - GE_TBW0] = word & 0xFFFF;
            word = 0x080000 | (word & 0xFFFF);
        }
        if (command < GE_TBP0 || command > GE_TBP7) {
            emit(layout, &layout->pieces, command, word);
        }
    }
    if (by_signal) {
        emit(layout, &layout->pieces, GE_SIGNAL, 0x120000);
    }
    emit(layout, &layout->pieces, by_signal ? GE_END : GE_RET, 0);
}

/* A saved context is a display list, but its words that steer a list must not act. */
static void lay_out_state(Layout *layout, const Record *record)
{
    for (uint32_t i = STATE_FIRST_REGISTER_WORD; word_command(record_word(record, i)) != GE_END; i++) {
        const uint32_t word = record_word(record, i);
        if (word_command(word) == GE_VTYPE || word_command(word) > GE_ORIGIN) {
            emit_main(layout, word_command(word), word);
        }
    }
}

/* The CPU's writes are left out: they come before the first draw, and so are in the starting VRAM. */
static void lay_out_record(Layout *layout, const Record *record, uint32_t index)
{
    const uint32_t data = DATA_AT + record->offset;
    if (record->type == RECORD_STATE) {
        lay_out_state(layout, record);
    } else if (record->type == RECORD_COMMANDS) {
        lay_out_commands(layout, record, index % 3 == 0);
    } else if (record->type == RECORD_VERTICES) {
        emit_main(layout, GE_OFFSETADDR, data >> 8);
        emit_main(layout, GE_VADDR, data & 0xFF);
        emit_main(layout, GE_OFFSETADDR, 0);
    } else if (record->type == RECORD_INDICES) {
        emit_main(layout, GE_IADDR, data);
    } else if (record->type == RECORD_PALETTE) {
        emit_main(layout, GE_CBP, data);
        emit_main(layout, GE_CBPH, 0x080000);
    } else if (record->type == RECORD_TEXTURE) {
        emit_main(layout, GE_TBP0 + record->level, data);
        emit_main(layout, GE_TBW0 + record->level, 0x080000 | layout->buffer_widths[record->level]);
    }
}

static ByteBuffer lay_out(Scene *scene)
{
    const ByteBuffer file = scene_dump(scene);
    Ppdmp dump;
    Error error;
    assert_true(ppdmp_load((ByteSpan){file.data, file.size}, 0, &dump, &error));
    const ByteBuffer ram = {calloc(DATA_AT + dump.data_size, 1), DATA_AT + dump.data_size};
    Layout layout = {.ram = ram.data, .main = MAIN_AT, .pieces = PIECES_AT};
    memcpy(ram.data + DATA_AT, dump.data, dump.data_size);
    emit_main(&layout, GE_BASE, 0x080000);
    for (uint32_t i = 0; i < dump.record_count; i++) {
        const Record record = ppdmp_record(&dump, i);
        lay_out_record(&layout, &record, i);
    }
    emit_main(&layout, GE_FINISH, 0);
    emit_main(&layout, GE_END, 0);
    ppdmp_free(&dump);
    free(file.data);
    return ram;
}

static void a_list_gives_the_same_vram_as_its_dump(void **state)
{
    Scene *const scene = *state;
    Error error;
    for (uint32_t seed = 0; seed < 30; seed++) {
        Scene *const canvas = scene_new();
        random_scene(canvas, seed, 0);
        scene_restart(scene);
        random_scene(scene, seed, DRAWS);
        assert_true(memcmp(scene_vram(canvas), scene_vram(scene), VRAM_BYTES) != 0);

        const ByteBuffer ram = lay_out(scene);
        Gereplay *const list = open_bytes(ram, &(GereplayOptions){.input = GEREPLAY_INPUT_PSP_LIST,
                                                                  .list_address = 0x48000000 + MAIN_AT,
                                                                  .initial_vram = scene_vram(canvas),
                                                                  .initial_vram_size = VRAM_BYTES});
        free(ram.data);
        assert_true(gereplay_run_to_draw(list, 7, &error));
        assert_int_equal(gereplay_draw_count(list), DRAWS);
        assert_true(gereplay_run_to_draw(list, 3, &error));
        assert_true(gereplay_run(list, &error));
        assert_same_vram(gereplay_vram(list, nullptr), scene_vram(scene), seed);
        gereplay_close(list);
        scene_free(canvas);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_list_gives_the_same_vram_as_its_dump),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
