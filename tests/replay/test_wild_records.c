/* Valid files whose records make no sense. The sanitizer build watches their every access. */
#include "dump/opening.h"
#include "replay/replay.h"
#include "support/random.h"

enum {
    RECORDS = 60,
};

static uint32_t wild_number(Random *random)
{
    static const uint32_t edges[] = {0,          0x00010000, 0x00014000, 0x04000000, 0x04200000,
                                     0x04600000, 0x04800000, 0x08000000, 0x0A000000, 0x44800000};
    if (random_one_in(random, 3)) {
        return random_bits(random);
    }
    const uint32_t edge = edges[random_below(random, COUNT_OF(edges))];
    return random_one_in(random, 2) ? edge + random_below(random, 4) : edge - random_below(random, 3000);
}

static void add_wild_record(PpdmpWriter *writer, Random *random)
{
    uint32_t type = random_below(random, RECORD_TYPE_END);
    if (type > RECORD_TRANSLATION && type < RECORD_TEXTURE) {
        type = RECORD_COMMANDS;
    }
    uint32_t payload[STATE_WORDS];
    for (size_t i = 0; i < STATE_WORDS; i++) {
        payload[i] = wild_number(random);
        if (is_draw_command(word_command(payload[i])) && type == RECORD_COMMANDS) {
            payload[i] &= 0xFFFF0003; /* few vertices, to keep it quick */
        }
    }
    const size_t size = 16 + random_below(random, type == RECORD_COMMANDS ? 200 : 2000);
    ppdmp_writer_add(writer, type, payload, type == RECORD_STATE ? sizeof payload : size);
}

static void wild_records_replay_to_the_end_and_the_same_after_a_rewind([[maybe_unused]] void **state)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        Random random = {seed};
        PpdmpWriter writer = {};
        for (int i = 0; i < RECORDS; i++) {
            add_wild_record(&writer, &random);
        }
        const ByteBuffer file = encode(&writer);
        Gereplay *const once = open_bytes(file, nullptr);
        Gereplay *const twice = open_bytes(file, nullptr);
        const uint32_t draws = gereplay_draw_count(once);
        Error error;
        assert_true(gereplay_run(once, &error));
        assert_int_equal(replay_progress(once).draws, draws);
        assert_true(gereplay_run(twice, &error));
        gereplay_rewind(twice);
        assert_true(gereplay_run(twice, &error));
        assert_same_vram(gereplay_vram(once, nullptr), gereplay_vram(twice, nullptr), seed);

        GereplayPicture picture;
        GereplayDepth depth;
        assert_true(gereplay_vram_picture(once, &picture, &error));
        assert_int_equal(picture.width, 512);
        assert_true(gereplay_depth(once, &depth, &error));
        gereplay_picture_free(&picture);
        gereplay_depth_free(&depth);
        gereplay_close(once);
        gereplay_close(twice);
        free(file.data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wild_records_replay_to_the_end_and_the_same_after_a_rewind),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
