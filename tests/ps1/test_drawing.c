/* Single rules of docs/hardware/ps1.md, with values worked out from it. */
#include "ps1/stream.h"

enum {
    PAGE_15_BIT = 0x100 | 8, /* at (512, 0) */
    PAGE_4_BIT = 8,
    PALETTE_IN_ROW_300 = 300 << 22,
};

static void a_triangle_has_its_top_and_left_edges_only(void **state)
{
    Stream *const stream = *state;
    GP0(stream, 0x200000FF, xy(0, 0), xy(4, 0), xy(0, 4));
    replay_stream(stream);
    for (int32_t y = 0; y < 6; y++) {
        for (int32_t x = 0; x < 6; x++) {
            assert_int_equal(pixel_at(stream, x, y), x + y < 4 ? RED : 0);
        }
    }
}

static void a_triangle_1024_wide_is_not_drawn(void **state)
{
    Stream *const stream = *state;
    GP0(stream, 0x200000FF, xy(-1, 0), xy(1023, 0), xy(0, 4));
    GP0(stream, 0x200000FF, xy(0, 8), xy(1023, 8), xy(0, 12));
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 5, 0), 0);
    assert_int_equal(pixel_at(stream, 1022, 8), RED);
}

static void the_four_blend_modes(void **state)
{
    Stream *const stream = *state;
    static const uint16_t of_20_and_15[] = {17, 31, 5, 23};
    GP0(stream, 0x02000000 | 20 << 3, xy(0, 0), xy(16, 1));
    for (int32_t mode = 0; mode < 4; mode++) {
        GP0(stream, 0xE1000000 | (uint32_t)mode << 5, 0x6A000000 | 15 << 3, xy(mode, 0));
    }
    replay_stream(stream);
    for (int32_t mode = 0; mode < 4; mode++) {
        assert_int_equal(pixel_at(stream, mode, 0), of_20_and_15[mode]);
    }
}

static void lines_are_dithered_and_rectangles_are_not(void **state)
{
    Stream *const stream = *state;
    static const int32_t offsets[4][4] = {{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}};
    for (int32_t red = 64; red < 72; red++) {
        GP0(stream, 0xE1000200, 0x60000000 | (uint32_t)red, xy(4, 4 * red), xy(4, 4));
        for (int32_t y = 4 * red; y < 4 * red + 4; y++) {
            GP0(stream, 0x40000000 | (uint32_t)red, xy(0, y), xy(3, y));
        }
    }
    replay_stream(stream);
    for (int32_t y = 4 * 64; y < 4 * 72; y++) {
        for (int32_t x = 0; x < 4; x++) {
            assert_int_equal(pixel_at(stream, x, y), (y / 4 + offsets[y % 4][x]) >> 3);
            assert_int_equal(pixel_at(stream, x + 4, y), 8);
        }
    }
}

static void the_old_gpu_modulates_with_five_bits(void **state)
{
    Stream *const stream = *state;
    for (uint32_t version = 1; version <= 2; version++) {
        begin_stream(stream, version);
        upload_pixel(stream, 512, 0, RED);
        GP0(stream, 0xE1000000 | PAGE_15_BIT, 0x6C000000 | 71, xy(0, 0), 0);
        replay_stream(stream);
        assert_int_equal(pixel_at(stream, 0, 0), version == 1 ? 15 : 17);
    }
}

static void only_a_texel_of_zero_is_transparent(void **state)
{
    Stream *const stream = *state;
    GP0(stream, 0x02FFFFFF, xy(0, 0), xy(16, 1));
    GP0(stream, 0xA0000000, xy(512, 0), xy(3, 1), 0x80000000, RED);
    GP0(stream, 0xE1000000 | PAGE_15_BIT, 0x64000000, xy(0, 0), 0, xy(3, 1));
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 0, 0), WHITE);
    assert_int_equal(pixel_at(stream, 1, 0), 0x8000);
    assert_int_equal(pixel_at(stream, 2, 0), 0);
}

static void the_mask_bit_stops_draws_and_uploads_but_not_fills(void **state)
{
    Stream *const stream = *state;
    GP0(stream, 0xE6000003, 0x600000FF, xy(0, 0), xy(1, 3), 0x6800FF00, xy(0, 0));
    upload_pixel(stream, 0, 1, GREEN);
    GP0(stream, 0x02FF0000, xy(0, 2), xy(1, 1));
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 0, 0), 0x8000 | RED);
    assert_int_equal(pixel_at(stream, 0, 1), 0x8000 | RED);
    assert_int_equal(pixel_at(stream, 0, 2), BLUE);
}

static void a_palette_stays_cached_until_the_cache_is_cleared(void **state)
{
    Stream *const stream = *state;
    upload_pixel(stream, 0, 300, RED);
    GP0(stream, 0xE1000000 | PAGE_4_BIT, 0x6D000000, xy(0, 0), PALETTE_IN_ROW_300);
    upload_pixel(stream, 0, 300, GREEN);
    GP0(stream, 0x6D000000, xy(1, 0), PALETTE_IN_ROW_300, 0x01000000, 0x6D000000, xy(2, 0),
        PALETTE_IN_ROW_300);
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 1, 0), RED);
    assert_int_equal(pixel_at(stream, 2, 0), GREEN);
}

static void a_texel_stays_cached_through_a_long_run_of_other_fetches(void **state)
{
    Stream *const stream = *state;
    upload_pixel(stream, 512, 0, RED);
    upload_pixel(stream, 512, 1, RED);
    GP0(stream, 0xE1000000 | PAGE_15_BIT, 0x65000000, xy(0, 0), 0, xy(1, 2));

    /* Row 33 of the page takes the slot of row 1, and leaves that of row 0. */
    for (int32_t repeat = 0; repeat < 600; repeat++) {
        GP0(stream, 0x65000000, xy(0, 100), 33 << 8, xy(500, 1));
    }
    GP0(stream, 0x0200FF00, xy(512, 0), xy(16, 2), 0x65000000, xy(1, 0), 0, xy(1, 2));
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 1, 0), RED);
    assert_int_equal(pixel_at(stream, 1, 1), GREEN);
}

static void a_texel_of_a_15_bit_page_stays_cached_while_the_page_is_8_bit(void **state)
{
    Stream *const stream = *state;
    upload_pixel(stream, 712, 0, RED);
    GP0(stream, 0xE1000000 | PAGE_15_BIT, 0x6D000000, xy(0, 0), 200);
    GP0(stream, 0xE1000088, 0x6800FF00, xy(712, 0));
    GP0(stream, 0xE1000000 | PAGE_15_BIT, 0x6D000000, xy(1, 0), 200);
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 712, 0), GREEN);
    assert_int_equal(pixel_at(stream, 1, 0), RED);
}

static void a_polyline_blends_its_joints_twice(void **state)
{
    Stream *const stream = *state;
    GP0(stream, 0xE1000020, 0x4A000008, xy(0, 0), xy(4, 0), xy(4, 4), 0x55555555, 0x680000FF, xy(9, 9));
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 0, 0), 1);
    assert_int_equal(pixel_at(stream, 4, 0), 2);
    assert_int_equal(pixel_at(stream, 4, 4), 1);
    assert_int_equal(pixel_at(stream, 9, 9), RED);
}

static void an_abandoned_quad_keeps_its_first_triangle(void **state)
{
    Stream *const stream = *state;
    GP0(stream, 0x280000FF, xy(0, 0), xy(8, 0), xy(0, 8));
    GP1(stream, 0x01000000);
    GP0(stream, 0x6800FF00, xy(20, 0));
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 1, 1), RED);
    assert_int_equal(pixel_at(stream, 7, 7), 0);
    assert_int_equal(pixel_at(stream, 20, 0), GREEN);
    assert_int_equal(ps1_console.progress(stream->machine).draws, 2);
}

static void interlacing_protects_the_shown_field(void **state)
{
    Stream *const stream = *state;
    GP1(stream, 0x08000024);
    GP0(stream, 0x600000FF, xy(0, 0), xy(1, 2));
    add_sync(stream);
    GP0(stream, 0x6000FF00, xy(0, 0), xy(1, 2));
    replay_stream(stream);
    assert_int_equal(pixel_at(stream, 0, 0), GREEN);
    assert_int_equal(pixel_at(stream, 0, 1), RED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STREAM_TEST(a_triangle_has_its_top_and_left_edges_only),
        STREAM_TEST(a_triangle_1024_wide_is_not_drawn),
        STREAM_TEST(the_four_blend_modes),
        STREAM_TEST(lines_are_dithered_and_rectangles_are_not),
        STREAM_TEST(the_old_gpu_modulates_with_five_bits),
        STREAM_TEST(only_a_texel_of_zero_is_transparent),
        STREAM_TEST(the_mask_bit_stops_draws_and_uploads_but_not_fills),
        STREAM_TEST(a_palette_stays_cached_until_the_cache_is_cleared),
        STREAM_TEST(a_texel_stays_cached_through_a_long_run_of_other_fetches),
        STREAM_TEST(a_texel_of_a_15_bit_page_stays_cached_while_the_page_is_8_bit),
        STREAM_TEST(a_polyline_blends_its_joints_twice),
        STREAM_TEST(an_abandoned_quad_keeps_its_first_triangle),
        STREAM_TEST(interlacing_protects_the_shown_field),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
