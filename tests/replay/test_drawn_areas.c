/* The drawn areas against the formula of docs/hardware/dump-format.md, section 7, worked out afresh
 * for every question. */
#include "replay/psp/drawn_areas.h"
#include "support/outcome.h"
#include "support/random.h"

enum {
    AREAS = 600,
    WINDOW_BYTES = 24 << 10,
};

typedef struct {
    uint32_t start;
    uint32_t last_gap_end;
    uint8_t is_gap[WINDOW_BYTES];
} Window;

static void mark_gap(void *context, OffsetRange gap)
{
    Window *const window = context;
    assert_true(gap.start < gap.end);
    assert_true(window->last_gap_end == 0 || gap.start > window->last_gap_end);
    memset(window->is_gap + (gap.start - window->start), 1, gap.end - gap.start);
    window->last_gap_end = gap.end;
}

static void mark_by_formula(Window *window, const DrawnArea *area, BufferLayout layout)
{
    for (uint32_t y = area->rectangle.y1; y <= area->rectangle.y2 && layout.pitch != 0; y++) {
        const uint32_t row = area->buffer_offset - window->start + y * layout.pitch;
        const uint32_t end = min_u32(row + (area->rectangle.x2 + 1U) * layout.pixel_bytes, WINDOW_BYTES);
        for (uint32_t at = row + (uint32_t)area->rectangle.x1 * layout.pixel_bytes; at < end; at++) {
            window->is_gap[at] = 0;
        }
    }
}

static DrawnRectangle random_rectangle(Random *random)
{
    const uint32_t x = random_below(random, 100);
    const uint32_t y = random_below(random, 80);
    const uint32_t width = random_below(random, random_one_in(random, 30) ? 150 : 4);
    return (DrawnRectangle){(uint16_t)x, (uint16_t)y, (uint16_t)(x + width),
                            (uint16_t)(y + random_below(random, 4))};
}

static void check_areas(uint32_t seed)
{
    static DrawnArea added[AREAS];
    Random random = {seed};
    const uint32_t start = seed % 2 == 0 ? 0x44000 : VRAM_BYTES - WINDOW_BYTES;
    const uint32_t buffers = 1 + seed % 8;
    const uint32_t spacing = 1040;
    BufferLayout layouts[8] = {};
    DrawnAreas *const areas = drawn_areas_create();
    for (uint32_t count = 1; count <= AREAS; count++) {
        const uint32_t buffer = random_below(&random, buffers);
        if (layouts[buffer].pixel_bytes == 0 || random_one_in(&random, 20)) {
            layouts[buffer].pixel_bytes = random_one_in(&random, 2) ? 2 : 4;
            layouts[buffer].pitch = (uint16_t)(random_below(&random, 30) * 4 * layouts[buffer].pixel_bytes);
        }
        added[count - 1] =
            (DrawnArea){start + 512 + buffer * spacing, layouts[buffer], random_rectangle(&random)};
        assert_true(drawn_areas_add(areas, &added[count - 1]));
        if (!random_one_in(&random, 8)) {
            continue;
        }
        const uint32_t first = random_below(&random, WINDOW_BYTES);
        const uint32_t length = random_below(&random, WINDOW_BYTES - first + 1);
        Window expected = {.start = start};
        Window actual = expected;
        memset(expected.is_gap + first, 1, length);
        for (uint32_t i = 0; i < count; i++) {
            mark_by_formula(&expected, &added[i], layouts[(added[i].buffer_offset - start) / spacing]);
        }
        drawn_areas_visit_gaps(areas, (OffsetRange){start + first, start + first + length}, mark_gap,
                               &actual);
        if (memcmp(actual.is_gap, expected.is_gap, WINDOW_BYTES) != 0) {
            fail_msg("seed %u differs after %u areas", seed, count);
        }
    }
    drawn_areas_destroy(areas);
}

static void gaps_are_what_the_formula_leaves([[maybe_unused]] void **state)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        check_areas(seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaps_are_what_the_formula_leaves),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
