/* The path that a list takes. docs/hardware/commands.md, section 5. */
#include "dump/opening.h"
#include "replay/psp/machine.h"
#include "replay/replay.h"

#define WORD(command, value) ((uint32_t)GE_##command << 24 | (value))

/* Places in a list count in words, from the start of RAM. A mark is an empty draw that leaves a letter
 * in the trail. */
#define MARK(letter) WORD(PRIM, (letter) << 16 & 0xFF0000)
#define BASE WORD(BASE, 0x080000)
#define JUMP(place) WORD(JUMP, 4 * (place))
#define BJUMP(place) WORD(BJUMP, 4 * (place))
#define CALL(place) WORD(CALL, 4 * (place))
#define RET WORD(RET, 0)
#define SIGNAL(kind, argument)                                                                               \
    WORD(SIGNAL, (kind) << 16 | (uint32_t)(argument) >> 16), WORD(END, (argument) & 0xFFFF)
#define FINISH WORD(FINISH, 0), WORD(END, 0)
#define ADDRESS(place) (RAM_ADDRESS + 4 * (place))

typedef struct {
    Gereplay *replay;
    char text[64]; /* the letters, then '?' if there is a list-flow warning */
    Error error;
} Trail;

static const GereplayOptions list_options = {.input = GEREPLAY_INPUT_PSP_LIST, .list_address = RAM_ADDRESS};

static DrawChoice note_mark(void *context, uint32_t draw)
{
    Trail *const trail = context;
    const PspMachine *const machine = replay_machine(trail->replay);
    if (draw < sizeof trail->text - 1) {
        trail->text[draw - 1] = (char)(ge_registers(machine->ge)[GE_PRIM] >> 16);
    }
    return DRAW_UNWATCHED;
}

static Trail follow(const uint32_t *words, size_t size)
{
    Trail trail = {};
    const Observer observer = {.context = &trail, .draw_begins = note_mark};
    trail.replay = gereplay_open_memory(words, size, "ram", &list_options, &trail.error);
    assert_non_null(trail.replay);
    replay_observe(trail.replay, &observer);
    gereplay_run(trail.replay, &trail.error);
    const GereplayWarning *warnings = nullptr;
    for (size_t i = gereplay_warnings(trail.replay, &warnings); i-- > 0;) {
        if (strcmp(warnings[i].name, "list-flow") == 0) {
            trail.text[strlen(trail.text)] = '?';
        }
    }
    gereplay_close(trail.replay);
    return trail;
}

#define trail_of(...) follow((const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))

static void assert_trail(Trail trail, const char *expected)
{
    assert_string_equal(trail.error.message, "");
    assert_string_equal(trail.text, expected);
}

static void assert_fails(Trail trail, const char *cause)
{
    assert_mentions(trail.error.message, cause);
}

static void jumps_use_base_offset_and_origin([[maybe_unused]] void **state)
{
    assert_trail(trail_of(BASE, JUMP(3) | 3, MARK('x'), MARK('a'), FINISH, MARK('x')), "a");
    assert_trail(trail_of(WORD(OFFSETADDR, 0x080000), JUMP(3), MARK('x'), MARK('a'), FINISH), "a");
    assert_trail(trail_of(MARK('a'), WORD(ORIGIN, 0), JUMP(3), MARK('x'), MARK('b'), FINISH), "ab");
}

static void a_third_nested_call_is_skipped([[maybe_unused]] void **state)
{
    assert_trail(trail_of(BASE, CALL(8), MARK('c'), FINISH, [8] = CALL(16), MARK('b'), RET, [16] = CALL(24),
                          MARK('a'), RET, [24] = MARK('x'), RET),
                 "abc");
}

static void a_return_restores_the_offset_but_not_base([[maybe_unused]] void **state)
{
    assert_trail(trail_of(BASE, CALL(8), JUMP(4), MARK('x'), MARK('a'), FINISH, [8] = WORD(ORIGIN, 0), RET),
                 "a");
    assert_fails(trail_of(BASE, CALL(8), JUMP(4), FINISH, [8] = WORD(BASE, 0), RET),
                 "invalid address 0x00000010");
}

static void a_box_that_is_not_visible_takes_the_jump([[maybe_unused]] void **state)
{
    assert_trail(trail_of(BASE, BJUMP(3), MARK('x'), MARK('a'), FINISH), "a?");

    /* With a screen offset of 0, any box that has a vertex is visible. */
    assert_trail(trail_of(BASE, WORD(VTYPE, 3 << 7), WORD(VADDR, 0x100), WORD(BOUNDINGBOX, 1), BJUMP(6),
                          MARK('a'), WORD(BOUNDINGBOX, 0), BJUMP(9), MARK('x'), MARK('b'), FINISH),
                 "ab?");
}

static void unmeasured_flow_goes_on_with_a_warning([[maybe_unused]] void **state)
{
    assert_trail(trail_of(RET, MARK('a'), FINISH), "a?");
    assert_trail(trail_of(WORD(FINISH, 0), MARK('a'), WORD(END, 0), MARK('b'), FINISH), "ab?");
    assert_trail(trail_of(SIGNAL(0x20, 0), MARK('a'), FINISH), "a?");
    assert_trail(trail_of(SIGNAL(0x12, 0), MARK('a'), FINISH), "a?");
}

static void signals_pause_jump_and_call([[maybe_unused]] void **state)
{
    assert_trail(trail_of(SIGNAL(0x01, 0), SIGNAL(0x02, 0), MARK('a'), FINISH, MARK('x')), "a");
    assert_trail(
        trail_of(SIGNAL(0x03, 0), FINISH, MARK('a'), SIGNAL(0x08, 0), FINISH, MARK('b'), FINISH, MARK('x')),
        "ab");
    assert_trail(trail_of(SIGNAL(0x10, ADDRESS(8)), MARK('b'), FINISH, [8] = MARK('a'), SIGNAL(0x13, -4 * 7)),
                 "ab");
    assert_trail(trail_of(SIGNAL(0x14, 4 * 8), MARK('b'), FINISH, [8] = MARK('a'), SIGNAL(0x12, 0)), "ab");
    assert_trail(trail_of(WORD(ORIGIN, 0), SIGNAL(0x16, 4 * 8), SIGNAL(0x15, 4 * 16), [8] = MARK('a'),
                          SIGNAL(0x12, 0), [16] = MARK('b'), FINISH),
                 "ab?");
}

static void a_signal_call_has_its_own_stack_and_restores_base([[maybe_unused]] void **state)
{
    assert_trail(trail_of(BASE, CALL(8), MARK('c'), FINISH, [8] = CALL(16),
                          RET, [16] = SIGNAL(0x11, ADDRESS(24)), JUMP(20), MARK('x'), MARK('b'),
                          RET, [24] = CALL(32), WORD(BASE, 0), SIGNAL(0x12, 0), [32] = MARK('a'), RET),
                 "abc");
}

static void a_list_that_cannot_end_is_an_error([[maybe_unused]] void **state)
{
    assert_fails(trail_of(MARK('a'), JUMP(0)), "0x08000004 leads to the invalid address 0x00000000");
    assert_fails(trail_of(MARK('a')), "invalid address 0x0A000000");
    assert_fails(trail_of(BASE, MARK('a'), CALL(8), JUMP(1), [8] = RET), "100 million");
    assert_fails(trail_of(SIGNAL(0x11, ADDRESS(0))), "nests more than");
}

/* The box test leaves it open whether this one ends, so it has to run to the limit. */
static void a_list_stops_at_the_limit_of_commands([[maybe_unused]] void **state)
{
    assert_fails(trail_of(BASE, WORD(BOUNDINGBOX, 0), [1000] = BJUMP(1)), "has run the limit of 100 million");
}

/* A transfer replaces the loop's first four words with the four at place 16. */
static void a_loop_that_rewrites_itself_can_end([[maybe_unused]] void **state)
{
    assert_trail(trail_of(BASE, JUMP(4), [4] = MARK('a'), WORD(TRXSBP, 4 * 16), WORD(TRXSBW, 0x080000),
                          WORD(TRXDBP, 4 * 4), WORD(TRXDBW, 0x080000), WORD(TRXSIZE, 3), WORD(TRXKICK, 1),
                          JUMP(4), [16] = MARK('b'), FINISH),
                 "ab");
}

static void a_loop_whose_transfer_misses_it_is_seen_at_once([[maybe_unused]] void **state)
{
    assert_fails(trail_of(BASE, WORD(TRXDBP, 4 * 16), WORD(TRXDBW, 0x080000), WORD(TRXKICK, 1), JUMP(1)),
                 "for ever");
}

static void the_image_and_the_address_are_checked([[maybe_unused]] void **state)
{
    const size_t size = (size_t)2 * RAM_BYTES;
    uint32_t *const ram = calloc(size + 1, 1);
    assert_non_null(ram);
    memcpy(ram, (const uint32_t[]){MARK('a'), FINISH}, 12);
    assert_trail(follow(ram, size), "a");
    assert_refused(ram, size + 1, &list_options, "too large");
    ram[RAM_BYTES / 4] = 1;
    assert_refused(ram, size, &list_options, "first 32 MB");

    GereplayOptions options = list_options;
    options.list_address = RAM_ADDRESS + 2;
    assert_refused(ram, 12, &options, "multiple of 4");
    options.list_address = RAM_ADDRESS + 12;
    assert_refused(ram, 12, &options, "outside the image");
    free(ram);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_use_base_offset_and_origin),
        cmocka_unit_test(a_third_nested_call_is_skipped),
        cmocka_unit_test(a_return_restores_the_offset_but_not_base),
        cmocka_unit_test(a_box_that_is_not_visible_takes_the_jump),
        cmocka_unit_test(unmeasured_flow_goes_on_with_a_warning),
        cmocka_unit_test(signals_pause_jump_and_call),
        cmocka_unit_test(a_signal_call_has_its_own_stack_and_restores_base),
        cmocka_unit_test(a_list_that_cannot_end_is_an_error),
        cmocka_unit_test(a_list_stops_at_the_limit_of_commands),
        cmocka_unit_test(a_loop_that_rewrites_itself_can_end),
        cmocka_unit_test(a_loop_whose_transfer_misses_it_is_seen_at_once),
        cmocka_unit_test(the_image_and_the_address_are_checked),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
