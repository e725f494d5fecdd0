/* Fetching and decoding texels. docs/hardware/texture.md, sections 2 to 8 and 12. */
#include "support/outcome.h"
#include "support/props.h"

#include <math.h>

static void use_bytes(Scene *scene, TexelFormat format, const void *bytes, size_t size)
{
    scene_texture(scene, (SceneTexture){format, 4, 4, .bytes = bytes, .size = size});
}

static uint32_t colour_at(Scene *scene, double u, double v)
{
    scene_point(scene, mapped(at(0, 0), u, v));
    return scene_pixel(scene, 0, 0);
}

/* Adding an opaque vertex's white leaves the texel's alpha as it is. */
static uint32_t alpha_at(Scene *scene, double u, double v)
{
    scene_set(scene, FIELD_TEXTURE_FUNCTION, FUNCTION_ADD);
    use_alpha_as_shade(scene);
    return colour_at(scene, u, v) & RED;
}

static uint32_t rgb(uint32_t red, uint32_t green, uint32_t blue)
{
    return red | green << 8 | blue << 16;
}

static void sixteen_bit_texels_widen_by_repeating_their_top_bits(void **state)
{
    Scene *scene = *state;
    use_bytes(scene, TEXEL_565, (uint16_t[]){0x2825}, 2);
    assert_int_equal(colour_at(scene, 0, 0), rgb(41, 4, 41));
    use_bytes(scene, TEXEL_5551, (uint16_t[]){0x9425}, 2);
    assert_int_equal(colour_at(scene, 0, 0), rgb(41, 8, 41));
    use_bytes(scene, TEXEL_4444, (uint16_t[]){0x4321}, 2);
    assert_int_equal(colour_at(scene, 0, 0), 0x332211);
    assert_int_equal(alpha_at(scene, 0, 0), 0x44);
    use_bytes(scene, TEXEL_565, (uint16_t[]){0}, 2);
    assert_int_equal(alpha_at(scene, 0, 0), 255);
}

static void dxt_colours_are_those_seen_on_a_psp(void **state)
{
    Scene *scene = *state;
    for (TexelFormat format = TEXEL_DXT1; format <= TEXEL_DXT5; format++) {
        use_bytes(scene, format, (uint16_t[8]){0xE4, 0, 0x7890, 0x1234}, 16);
        assert_int_equal(colour_at(scene, 2, 0), rgb(85, 33, 138));
        assert_int_equal(colour_at(scene, 3, 0), rgb(50, 50, 149));
        use_bytes(scene, format, (uint16_t[8]){0xE4, 0, 0x8410, 0xF85F}, 16);
        assert_int_equal(colour_at(scene, 2, 0), rgb(188, 68, 188));
        assert_int_equal(colour_at(scene, 3, 0), BLACK);
    }
}

static void dxt1_and_dxt3_alpha(void **state)
{
    static const uint16_t block[8] = {0xE4, 0, 0x8410, 0xF85F, 0, 0x00F0};
    Scene *scene = *state;
    use_bytes(scene, TEXEL_DXT1, block, sizeof block);
    assert_int_equal(alpha_at(scene, 2, 0), 255);
    assert_int_equal(alpha_at(scene, 3, 0), 0);
    use_bytes(scene, TEXEL_DXT3, block, sizeof block);
    assert_int_equal(alpha_at(scene, 1, 1), 240);
}

static void check_dxt5_alphas(Scene *scene, uint8_t first, uint8_t second, const uint8_t expected[8])
{
    /* Texel i of the first two rows has selector i. */
    use_bytes(scene, TEXEL_DXT5, (uint8_t[16]){[8] = 0x88, 0xC6, 0xFA, [14] = first, second}, 16);
    for (uint32_t i = 0; i < 8; i++) {
        assert_int_equal(alpha_at(scene, i & 3, i >> 2), expected[i]);
    }
}

static void dxt5_alphas_are_those_seen_on_a_psp(void **state)
{
    check_dxt5_alphas(*state, 255, 0, (uint8_t[]){255, 0, 218, 182, 145, 109, 72, 36});
    check_dxt5_alphas(*state, 85, 255, (uint8_t[]){85, 255, 119, 153, 187, 221, 0, 255});
}

static void palette_index_is_shifted_masked_and_ored_with_the_base(void **state)
{
    Scene *scene = *state;
    use_numbered_palette(scene);
    use_bytes(scene, TEXEL_CLUT32, (uint32_t[]){0x12345678, 16, 1}, 12);
    scene_set(scene, FIELD_PALETTE_BASE, 1);
    assert_int_equal(colour_at(scene, 1, 0), 16);
    scene_set(scene, FIELD_PALETTE_BASE, 17);
    assert_int_equal(colour_at(scene, 2, 0), 17);
    scene_set(scene, FIELD_PALETTE_BASE, 0);
    scene_set(scene, FIELD_PALETTE_SHIFT, 5);
    assert_int_equal(colour_at(scene, 0, 0), 0xB3);
}

static void palette_per_level_adds_the_level_and_wraps(void **state)
{
    Scene *scene = *state;
    use_numbered_palette(scene);
    scene_texture(scene,
                  (SceneTexture){TEXEL_CLUT4, 2, 1, .level = 2, .bytes = (uint8_t[]){0x73}, .size = 1});
    scene_set(scene, FIELD_LEVEL0_WIDTH_LOG2, 1);
    use_level(scene, 2);
    scene_set(scene, FIELD_PALETTE_PER_LEVEL, true);
    assert_int_equal(colour_at(scene, 0, 0), 32 + 3);
    scene_set(scene, FIELD_PALETTE_BASE, 15);
    assert_int_equal(colour_at(scene, 1, 0), (240 + 32 + 7) % 256);
}

static void swizzled_texel_lies_where_the_example_says(void **state)
{
    static const uint16_t texels[1024] = {[1194 / 2] = 0x000F};
    Scene *scene = *state;
    scene_texture(scene, (SceneTexture){TEXEL_4444, 64, 16, .bytes = texels, .size = sizeof texels});
    scene_set(scene, FIELD_SWIZZLED, true);
    assert_int_equal(colour_at(scene, 13, 10), RED);
}

static void buffer_width_rounds_down_and_does_not_limit_the_column(void **state)
{
    Scene *scene = *state;
    use_numbered_texture(scene, 16, 4);
    scene_set(scene, FIELD_LEVEL0_BUFFER_WIDTH, 11);
    assert_int_equal(colour_at(scene, 9, 1), numbered_texel(1, 1));
    scene_command(scene, GE_TBW0, 2048);
    assert_int_equal(colour_at(scene, 1, 2), numbered_texel(9, 0));
}

static void only_512_columns_can_be_addressed(void **state)
{
    Scene *scene = *state;
    use_numbered_texture(scene, 1024, 1);
    assert_int_equal(colour_at(scene, 600, 0), numbered_texel(88, 0));
    scene_set(scene, FIELD_CLAMP_U, true);
    assert_int_equal(colour_at(scene, 600, 0), numbered_texel(511, 0));
    assert_int_equal(colour_at(scene, 2000, 0), numbered_texel(511, 0));
}

static void position_is_cut_toward_zero(void **state)
{
    Scene *scene = *state;
    use_numbered_texture(scene, 64, 1);
    assert_int_equal(colour_at(scene, -1.0 / 32, 0), numbered_texel(0, 0));
    assert_int_equal(colour_at(scene, -1.0 / 16, 0), numbered_texel(63, 0));
}

static void coordinate_that_overflows_reads_the_texels_of_the_table(void **state)
{
    Scene *scene = *state;
    use_numbered_texture(scene, 64, 1);
    assert_int_equal(colour_at(scene, 1e12, 0), numbered_texel(0, 0));
    scene_set(scene, FIELD_CLAMP_U, true);
    assert_int_equal(colour_at(scene, 1e12, 0), numbered_texel(0, 0));
    use_bilinear_filter(scene);
    assert_int_equal(colour_at(scene, 1e12, 0), numbered_texel(63, 0));
    scene_set(scene, FIELD_CLAMP_U, false);
    assert_int_equal(colour_at(scene, 1e12, 0), numbered_texel(31, 0));
}

static void coordinate_that_is_not_a_number_is_zero_at_all_three_vertices(void **state)
{
    Scene *scene = *state;
    use_numbered_texture(scene, 8, 8);
    scene_triangle(scene, mapped(at(0, 0), 5, 3), mapped(at(8, 0), NAN, 3), mapped(at(0, 8), 5, 3));
    assert_int_equal(scene_pixel(scene, 0, 3), numbered_texel(0, 3));
}

static void invalid_address_or_format_gives_zeros_that_are_still_drawn(void **state)
{
    Scene *scene = *state;
    scene_set(scene, FIELD_TEXTURE_FUNCTION, FUNCTION_ADD);
    use_texture_at(scene, SCRATCHPAD_ADDRESS, 4, 4);
    scene_point(scene, coloured(at(0, 0), 3));
    use_bytes(scene, TEXEL_INVALID, (uint32_t[]){WHITE}, 4);
    scene_point(scene, coloured(at(1, 0), 4));
    assert_row(scene, 0, 0, "34.");
}

static void texture_wraps_at_the_end_of_its_view(void **state)
{
    Scene *scene = *state;
    scene_write(scene, VRAM_ADDRESS, (uint32_t[]){BLACK, GREEN}, 8);
    use_texture_at(scene, VRAM_ADDRESS + VRAM_BYTES - 16, 8, 1);
    assert_int_equal(colour_at(scene, 5, 0), GREEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(sixteen_bit_texels_widen_by_repeating_their_top_bits),
        scene_test(dxt_colours_are_those_seen_on_a_psp),
        scene_test(dxt1_and_dxt3_alpha),
        scene_test(dxt5_alphas_are_those_seen_on_a_psp),
        scene_test(palette_index_is_shifted_masked_and_ored_with_the_base),
        scene_test(palette_per_level_adds_the_level_and_wraps),
        scene_test(swizzled_texel_lies_where_the_example_says),
        scene_test(buffer_width_rounds_down_and_does_not_limit_the_column),
        scene_test(only_512_columns_can_be_addressed),
        scene_test(position_is_cut_toward_zero),
        scene_test(coordinate_that_overflows_reads_the_texels_of_the_table),
        scene_test(coordinate_that_is_not_a_number_is_zero_at_all_three_vertices),
        scene_test(invalid_address_or_format_gives_zeros_that_are_still_drawn),
        scene_test(texture_wraps_at_the_end_of_its_view),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
