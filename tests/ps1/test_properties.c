/* What must hold for any stream of commands. */
#include "base/numbers.h"
#include "ps1/draw.h"
#include "ps1/stream.h"
#include "support/random.h"

#include <zlib.h>

enum {
    SEEDS = 12,
    SCRIPT_WORDS = 3000,
    NOISE_SIDE = 48,
};

typedef struct {
    uint32_t words[SCRIPT_WORDS + PS1_MAX_COMMAND_WORDS];
    uint32_t count;
} Script;

/* Read as positions, texture words or sizes, these crowd into one corner of VRAM, so that draws
 * land on each other and on their own textures. A few are wild. */
static uint32_t crowded_word(Random *random)
{
    const uint32_t kept = random_one_in(random, 60) ? 0x0FFFFFFF : 0x001F1F1F;
    const uint32_t word = random_bits(random) & kept;
    return random_one_in(random, 3) ? word & 0x0180001F : word & ~0x0700U;
}

/* Often the same command and attributes again, since that is when draws share a batch. */
static void add_draws(Script *script, Random *random)
{
    const uint32_t first = (0x20 + random_below(random, 0x60)) << 24 | 0x807060;
    const Ps1Action shape = ps1_command(PS1_GP0, first)->action;
    const uint32_t length = ps1_first_step_words(shape, first & ~(uint32_t)PS1_FLAG_MORE_VERTICES);
    const uint32_t start = script->count;
    for (uint32_t draw = 0; draw < 4 && script->count < SCRIPT_WORDS; draw++) {
        script->words[script->count++] = first & ~(uint32_t)PS1_FLAG_MORE_VERTICES;
        for (uint32_t word = 1; word < length; word++) {
            const uint32_t fresh = crowded_word(random);
            script->words[script->count++] = draw == 0 ? fresh : script->words[start + word] ^ (fresh & 0x1F);
        }
    }
}

static void make_script(Script *script, Random *random)
{
    script->words[0] = 0xA0000000;
    script->words[1] = xy(0, 0);
    script->words[2] = xy(NOISE_SIDE, NOISE_SIDE);
    script->count = 3 + NOISE_SIDE * NOISE_SIDE / 2;
    random_bytes(random, &script->words[3], (script->count - 3) * sizeof(uint32_t));
    while (script->count < SCRIPT_WORDS) {
        static const uint32_t settings[][2] = {{0xE1000000, 0x37E1}, {0xE2000000, 0x8421}, {0xE6000000, 3}};
        const uint32_t *const setting = settings[random_below(random, COUNT_OF(settings))];
        if (random_one_in(random, 3)) {
            script->words[script->count++] = setting[0] | (random_bits(random) & setting[1]);
        }
        add_draws(script, random);
    }
}

/* The same seed gives the same words, in packets of at most `longest_packet`. */
static void write_script(Stream *stream, uint64_t seed, uint32_t longest_packet)
{
    Random random = {seed};
    Script script;
    make_script(&script, &random);
    begin_stream(stream, 1 + seed % 2);
    for (uint32_t done = 0; done < script.count;) {
        const uint32_t count = min_u32(random_below(&random, longest_packet + 1), script.count - done);
        add_packet(stream, PSXGPU_GP0, &script.words[done], count);
        done += count;
    }
}

static uLong vram_checksum(const Stream *stream)
{
    return crc32(0, ps1_console.vram(stream->machine).data, PS1_VRAM_BYTES);
}

static uLong plain_result(Stream *stream, uint64_t seed)
{
    stream->options.cpu = cpu_best();
    write_script(stream, seed, SCRIPT_WORDS);
    replay_stream(stream);
    return vram_checksum(stream);
}

static void packet_boundaries_and_instruction_sets_change_nothing(void **state)
{
    Stream *const stream = *state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const uLong expected = plain_result(stream, seed);
        write_script(stream, seed, 3);
        for (GereplayCpu cpu = GEREPLAY_CPU_BASELINE; cpu <= cpu_best(); cpu++) {
            stream->options.cpu = cpu;
            replay_stream(stream);
            assert_int_equal(vram_checksum(stream), expected);
        }
    }
}

static void stopping_after_every_draw_changes_nothing(void **state)
{
    Stream *const stream = *state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const uLong expected = plain_result(stream, seed);
        assert_true(try_to_open(stream));
        const uint32_t draws = ps1_console.totals(stream->machine).draws;
        assert_true(draws > 100);
        for (uint32_t draw = 1; draw <= draws; draw++) {
            run_until(stream, (Stop){.after_draw = draw, .at_frame = NO_STOP});
            assert_int_equal(ps1_console.progress(stream->machine).draws, draw);
        }
        run_until(stream, TO_THE_END);
        assert_int_equal(ps1_console.progress(stream->machine).draws, draws);
        assert_int_equal(vram_checksum(stream), expected);
    }
}

/* VRAM as the observer's events alone say it is. */
typedef struct {
    const Stream *stream;
    uint32_t pixels[PS1_VRAM_WIDTH * PS1_VRAM_HEIGHT];
} Shadow;

static void shadow_fragments(void *context, const FragmentEvents *events)
{
    Shadow *const shadow = context;
    for (const FragmentEvent *event = events->fragments; event < events->fragments + events->count; event++) {
        uint32_t *const pixel = &shadow->pixels[event->colour_offset / 2];
        assert_int_equal(event->before, *pixel);
        if (event->rejection == REJECTED_BY_NOTHING) {
            *pixel = event->after;
        }
    }
}

static void shadow_write(void *context, const WriteEvent *event)
{
    Shadow *const shadow = context;
    const uint8_t *const vram = ps1_console.vram(shadow->stream->machine).data;
    for (uint32_t offset = event->offset; offset < event->offset + event->length; offset += 2) {
        shadow->pixels[offset / 2] = ps1_widen_pixel(read_u16(vram + offset));
    }
}

static void an_observer_hears_of_every_change_and_causes_none(void **state)
{
    Stream *const stream = *state;
    Shadow *const shadow = malloc(sizeof *shadow);
    const Observer observer = {
        .context = shadow, .fragments = shadow_fragments, .memory_written = shadow_write};
    shadow->stream = stream;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const uLong expected = plain_result(stream, seed);
        ps1_console.rewind(stream->machine);
        shadow_write(shadow, &(WriteEvent){.length = PS1_VRAM_BYTES});
        ps1_console.observe(stream->machine, &observer);
        run_until(stream, TO_THE_END);
        assert_int_equal(vram_checksum(stream), expected);
        const uint8_t *const vram = ps1_console.vram(stream->machine).data;
        uint32_t unreported = 0;
        for (size_t pixel = 0; pixel < COUNT_OF(shadow->pixels); pixel++) {
            unreported += shadow->pixels[pixel] != ps1_widen_pixel(read_u16(vram + 2 * pixel));
        }
        assert_int_equal(unreported, 0);
    }
    free(shadow);
}

static void random_words_replay_to_the_end_alike_with_every_instruction_set(void **state)
{
    Stream *const stream = *state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Random random = {seed};
        begin_stream(stream, 1 + seed % 2);
        for (int32_t packet = 0; packet < 100; packet++) {
            uint32_t words[10];
            random_bytes(&random, words, sizeof words);
            add_packet(stream, random_one_in(&random, 8) ? random_below(&random, 6) : PSXGPU_GP0, words,
                       COUNT_OF(words));
            GP1(stream, 0x01000000);
            GP0(stream, 0xE3000000, 0xE40FFFFF);
        }
        stream->size -= random_below(&random, 50);
        stream->options.cpu = GEREPLAY_CPU_BASELINE;
        replay_stream(stream);
        const uLong expected = vram_checksum(stream);
        stream->options.cpu = cpu_best();
        replay_stream(stream);
        assert_true(ps1_console.progress(stream->machine).finished);
        assert_int_equal(vram_checksum(stream), expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STREAM_TEST(packet_boundaries_and_instruction_sets_change_nothing),
        STREAM_TEST(stopping_after_every_draw_changes_nothing),
        STREAM_TEST(an_observer_hears_of_every_change_and_causes_none),
        STREAM_TEST(random_words_replay_to_the_end_alike_with_every_instruction_set),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
