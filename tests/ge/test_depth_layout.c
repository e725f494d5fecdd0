/* The depth layout, and the views that undo it. docs/hardware/memory.md, sections 2, 3 and 5. */
#include "support/outcome.h"
#include "support/props.h"

enum {
    DEPTH = 0x1234,
    VIEW_16 = VRAM_ADDRESS + VRAM_BYTES,
    VIEW_32 = VRAM_ADDRESS + 3 * VRAM_BYTES,
};

static const struct {
    uint32_t translation;
    uint32_t column_497_with_16_bits;
    uint32_t column_497_with_32_bits;
    uint32_t column_16_with_32_bits;
} layouts[] = {
    {0, 0x1105E2, 0x1103E2, 0x110620},      {0x200, 0x1113A2, 0x1113A2, 0x111000},
    {0x400, 0x1123A2, 0x1123A2, 0x112000},  {0x800, 0x1143A2, 0x114782, 0x114000},
    {0x1000, 0x1183A2, 0x118782, 0x118000},
};

static void check_stored_at(Scene *scene, uint32_t translation, PixelFormat format, uint32_t x,
                            uint32_t offset)
{
    scene_restart(scene);
    scene_record(scene, RECORD_TRANSLATION, &translation, sizeof translation);
    scene_scissor(scene, 0, 0, SCENE_STRIDE - 1, 0);
    scene_set(scene, FIELD_COLOUR_FORMAT, format);
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_sprite(scene, at(x, 0), at_depth(x + 1, 1, DEPTH));
    assert_int_equal(read_u16(scene_vram(scene) + offset), DEPTH);
    assert_int_equal(scene_depth(scene, x, 0), DEPTH);
}

static void depth_is_stored_where_the_table_says(void **state)
{
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const uint32_t translation = layouts[i].translation;
        check_stored_at(*state, translation, PIXEL_5551, 497, layouts[i].column_497_with_16_bits);
        check_stored_at(*state, translation, PIXEL_8888, 497, layouts[i].column_497_with_32_bits);
        check_stored_at(*state, translation, PIXEL_8888, 16, layouts[i].column_16_with_32_bits);
    }
}

static void new_translation_moves_no_data(void **state)
{
    Scene *scene = *state;
    scene_depth_test(scene, COMPARE_ALWAYS);
    scene_point(scene, at_depth(16, 0, 1));
    scene_record(scene, RECORD_TRANSLATION, &layouts[0].translation, sizeof layouts[0].translation);
    scene_point(scene, at_depth(16, 0, 2));
    assert_int_equal(read_u16(scene_vram(scene) + 0x112000), 1);
    assert_int_equal(read_u16(scene_vram(scene) + 0x110620), 2);
}

/* Pixel x of row 0 gets the depth x, and no colour. */
static void draw_depth_ramp(Scene *scene)
{
    scene_set(scene, FIELD_CLEAR_MODE, true);
    scene_set(scene, FIELD_CLEARS_DEPTH, true);
    scene_triangle(scene, at_depth(0, 0, 0), at_depth(1024, 0, 1024), at_depth(0, 1, 0));
    scene_set(scene, FIELD_CLEAR_MODE, false);
}

static void ramp_is_linear_through_the_view_for_every_layout(void **state)
{
    for (size_t i = 0; i < 2 * COUNT_OF(layouts); i++) {
        Scene *scene = *state;
        scene_restart(scene);
        scene_record(scene, RECORD_TRANSLATION, &layouts[i / 2].translation, sizeof layouts[0].translation);
        scene_set(scene, FIELD_COLOUR_FORMAT, i % 2 ? PIXEL_8888 : PIXEL_565);
        scene_set(scene, FIELD_DEPTH_OFFSET, SCENE_DEPTH_OFFSET + 0x3F0);
        draw_depth_ramp(scene);
        for (uint32_t x = 0; x < SCENE_WIDTH; x++) {
            assert_int_equal(scene_depth(scene, x, 0), x);
        }
    }
}

static void texture_reads_depth_through_the_view(void **state)
{
    Scene *scene = *state;
    draw_depth_ramp(scene);
    use_numbered_palette(scene);
    scene_texture(scene, (SceneTexture){TEXEL_CLUT16, 256, 1, .address = VIEW_32 + SCENE_DEPTH_OFFSET});
    scene_sprite(scene, at(0, 0), mapped(at(256, 1), 256, 1));
    for (uint32_t x = 0; x < 256; x++) {
        assert_int_equal(scene_pixel(scene, x, 0), x);
    }
}

static void transfer_reads_and_writes_depth_through_the_views(void **state)
{
    Scene *scene = *state;
    draw_depth_ramp(scene);
    scene_transfer(scene, (TransferEnd){.address = VIEW_32 + SCENE_DEPTH_OFFSET},
                   (TransferEnd){.address = VIEW_16 + SCENE_SPARE_OFFSET}, SCENE_WIDTH, 1, PIXEL_565);
    for (uint32_t x = 0; x < SCENE_WIDTH; x++) {
        assert_int_equal(read_u16(scene_vram(scene) + ((SCENE_SPARE_OFFSET + 2 * x) ^ 0x2040)), x);
    }
}

/* Row 0 shows the 256 entries of the palette. */
static void show_palette(Scene *scene)
{
    use_numbered_texture(scene, 256, 1);
    scene_set(scene, FIELD_TEXEL_FORMAT, TEXEL_CLUT32);
    scene_sprite(scene, at(0, 0), mapped(at(256, 1), 256, 1));
}

static void palette_loads_through_the_view(void **state)
{
    Scene *scene = *state;
    draw_depth_ramp(scene);
    scene_palette_from(scene, VIEW_32 + SCENE_DEPTH_OFFSET, 512);
    show_palette(scene);
    for (uint32_t entry = 0; entry < 128; entry++) {
        assert_int_equal(scene_pixel(scene, entry, 0), (2 * entry + 1) << 16 | 2 * entry);
    }
}

static void each_byte_of_a_palette_goes_through_its_own_view(void **state)
{
    Scene *scene = *state;
    scene_write(scene, VIEW_16 - 4, (uint32_t[]){RED}, 4);
    scene_write(scene, VRAM_ADDRESS + 0x2040, (uint32_t[]){GREEN}, 4);
    scene_palette_from(scene, VIEW_16 - 16, 32);
    show_palette(scene);
    assert_row(scene, 0, 0, "...RG...");
}

static void invalid_bytes_load_as_zero_and_the_rest_of_the_palette_stays(void **state)
{
    Scene *scene = *state;
    use_numbered_palette(scene);
    scene_write(scene, VIEW_32 + VRAM_BYTES - 16, (uint32_t[]){RED, RED, RED, RED}, 16);
    scene_palette_from(scene, VIEW_32 + VRAM_BYTES - 16, 32);
    show_palette(scene);
    assert_row(scene, 0, 0, "RRRR....89");
    scene_palette_from(scene, 0, 32);
    show_palette(scene);
    assert_row(scene, 0, 0, "........89");
}

static void palette_changes_only_when_it_is_loaded(void **state)
{
    Scene *scene = *state;
    scene_point(scene, coloured(at(0, 8), RED));
    scene_palette_from(scene, VRAM_ADDRESS + 8 * 4 * SCENE_STRIDE, 32);
    scene_point(scene, coloured(at(0, 8), GREEN));
    scene_command(scene, GE_CLOAD, 0x40);
    show_palette(scene);
    assert_row(scene, 0, 0, "R.");
    scene_command(scene, GE_CLOAD, 1);
    show_palette(scene);
    assert_row(scene, 0, 0, "G.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(depth_is_stored_where_the_table_says),
        scene_test(new_translation_moves_no_data),
        scene_test(ramp_is_linear_through_the_view_for_every_layout),
        scene_test(texture_reads_depth_through_the_view),
        scene_test(transfer_reads_and_writes_depth_through_the_views),
        scene_test(palette_loads_through_the_view),
        scene_test(each_byte_of_a_palette_goes_through_its_own_view),
        scene_test(invalid_bytes_load_as_zero_and_the_rest_of_the_palette_stays),
        scene_test(palette_changes_only_when_it_is_loaded),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
