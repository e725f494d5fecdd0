/* Registers become a DrawState. Only the parts whose registers have changed are decoded again. */
#include "ge/context.h"
#include "ge/texture_state.h"

/* q is 1 by construction if the texture matrix's third column is (0, 0, 0, 1), or as good as that. */
static bool matrix_gives_q(const Ge *ge)
{
    const uint32_t *const matrix = ge->matrices[MATRIX_TEXTURE].elements;
    const bool source_has_z = read_field(ge->registers, FIELD_MATRIX_SOURCE) != SOURCE_UV;
    return float_from_bits(matrix[2]) != 0 || float_from_bits(matrix[5]) != 0 ||
           (source_has_z && float_from_bits(matrix[8]) != 0) || float_from_bits(matrix[11]) != 1;
}

static DrawMode decode_mode(const Ge *ge)
{
    const uint32_t *const registers = ge->registers;
    const bool transformed = !read_flag(registers, FIELD_THROUGH_MODE);
    const bool clear = read_flag(registers, FIELD_CLEAR_MODE);
    const bool textured = !clear && read_flag(registers, FIELD_TEXTURING_ON);
    const bool culls = !clear && read_flag(registers, FIELD_CULLING_ON);
    const bool fog = transformed && read_flag(registers, FIELD_FOG_ON);
    return (DrawMode){
        .through = !transformed,
        .clear = clear,
        .lit = transformed && read_flag(registers, FIELD_LIGHTING_ON),
        .depth_clip = transformed && read_flag(registers, FIELD_DEPTH_CLIP_ON),
        .culls_clockwise = culls && !read_flag(registers, FIELD_KEEP_CLOCKWISE),
        .culls_anticlockwise = culls && read_flag(registers, FIELD_KEEP_CLOCKWISE),
        .smooth = !clear && read_flag(registers, FIELD_SMOOTH_SHADING),
        .textured = textured,
        .projective = textured && transformed && read_field(registers, FIELD_UV_MODE) == UV_TEXTURE_MATRIX &&
                      matrix_gives_q(ge),
        .vertex_fog = fog,
        .fogged = fog && !clear,
        .dithered = read_flag(registers, FIELD_DITHERING_ON),
        .antialiased = read_flag(registers, FIELD_ANTIALIASING_ON),
    };
}

static int32_t read_position(const uint32_t *registers, Field field)
{
    return (int32_t)read_field(registers, field);
}

static Target decode_target(const uint32_t *registers, uint32_t translation)
{
    const PixelFormat format = (PixelFormat)read_field(registers, FIELD_COLOUR_FORMAT);
    const bool clear = read_flag(registers, FIELD_CLEAR_MODE);
    const bool tests_depth = !clear && read_flag(registers, FIELD_DEPTH_TEST_ON);
    const int32_t region_left = read_position(registers, FIELD_REGION_LEFT);
    Target target = {
        .colour = {read_field(registers, FIELD_COLOUR_OFFSET), read_field(registers, FIELD_COLOUR_STRIDE),
                   pixel_bytes(format)},
        .depth = {read_field(registers, FIELD_DEPTH_OFFSET), read_field(registers, FIELD_DEPTH_STRIDE),
                  sizeof(uint16_t)},
        .format = format,
        .depth_scramble = depth_scramble(translation, format == PIXEL_8888),
        .tests_depth = tests_depth && read_field(registers, FIELD_DEPTH_COMPARISON) != COMPARE_ALWAYS,
        .writes_depth = registers_write_depth(registers),
        .moved_left = (region_left + 3) & ~3,
        .moved_up = read_position(registers, FIELD_REGION_TOP),
        .mirrored = (region_left & 1) != 0,
    };
    /* Pixels that the move would take to a negative column are dropped with those outside the region. */
    target.drawable = (PixelRectangle){
        max_i32(read_position(registers, FIELD_SCISSOR_LEFT), target.moved_left),
        max_i32(read_position(registers, FIELD_SCISSOR_TOP), target.moved_up),
        min_i32(read_position(registers, FIELD_SCISSOR_RIGHT), read_position(registers, FIELD_REGION_RIGHT)),
        min_i32(read_position(registers, FIELD_SCISSOR_BOTTOM),
                read_position(registers, FIELD_REGION_BOTTOM)),
    };
    target.may_share_memory = rows_share_memory(&target, target.drawable) ||
                              buffers_may_overlap(&target, target.drawable) ||
                              buffers_wrap(&target, target.drawable);
    return target;
}

static MaskedTest decode_test(const uint32_t *registers, Field on, Field comparison, Field reference,
                              Field mask)
{
    if (!read_flag(registers, on)) {
        return (MaskedTest){.comparison = COMPARE_ALWAYS};
    }
    return (MaskedTest){(TestComparison)read_field(registers, comparison), read_field(registers, reference),
                        read_field(registers, mask)};
}

static Stencil decode_stencil(const uint32_t *registers)
{
    return (Stencil){
        .on = read_flag(registers, FIELD_STENCIL_TEST_ON),
        .test = decode_test(registers, FIELD_STENCIL_TEST_ON, FIELD_STENCIL_COMPARISON,
                            FIELD_STENCIL_REFERENCE, FIELD_STENCIL_TEST_MASK),
        .on_stencil_fail = (StencilOperation)read_field(registers, FIELD_ON_STENCIL_FAIL),
        .on_depth_fail = (StencilOperation)read_field(registers, FIELD_ON_DEPTH_FAIL),
        .on_pass = (StencilOperation)read_field(registers, FIELD_ON_DEPTH_PASS),
    };
}

static Blend decode_blend(const uint32_t *registers)
{
    if (!read_flag(registers, FIELD_BLENDING_ON)) {
        return (Blend){.equation = EQUATION_NONE};
    }
    return (Blend){
        .equation = (BlendEquation)min_u32(read_field(registers, FIELD_BLEND_EQUATION), EQUATION_NONE),
        .source_factor = (BlendFactor)min_u32(read_field(registers, FIELD_SOURCE_FACTOR), FACTOR_FIXED),
        .destination_factor =
            (BlendFactor)min_u32(read_field(registers, FIELD_DESTINATION_FACTOR), FACTOR_FIXED),
        .fixed_source = read_field(registers, FIELD_FIXED_SOURCE_FACTOR),
        .fixed_destination = read_field(registers, FIELD_FIXED_DESTINATION_FACTOR),
    };
}

/* Clear mode skips all of these, whatever their enables say. */
static void decode_tests_and_blending(const uint32_t *registers, PixelState *pixel)
{
    pixel->alpha_test = decode_test(registers, FIELD_ALPHA_TEST_ON, FIELD_ALPHA_COMPARISON,
                                    FIELD_ALPHA_REFERENCE, FIELD_ALPHA_TEST_MASK);
    pixel->colour_test = decode_test(registers, FIELD_COLOUR_TEST_ON, FIELD_COLOUR_COMPARISON,
                                     FIELD_COLOUR_REFERENCE, FIELD_COLOUR_TEST_MASK);
    pixel->stencil = decode_stencil(registers);
    if (read_flag(registers, FIELD_DEPTH_TEST_ON)) {
        pixel->depth_comparison = (TestComparison)read_field(registers, FIELD_DEPTH_COMPARISON);
    }
    pixel->blend = decode_blend(registers);
    if (read_flag(registers, FIELD_LOGIC_OP_ON)) {
        pixel->logic_op = read_field(registers, FIELD_LOGIC_OP);
    }
}

/* The alpha bits are the stencil buffer: only a stencil operation or a clear changes them. */
static uint32_t decode_protected_bits(const uint32_t *registers)
{
    const bool clear = read_flag(registers, FIELD_CLEAR_MODE);
    const bool writes_colour = !clear || read_flag(registers, FIELD_CLEARS_COLOUR);
    const bool writes_stencil = read_flag(registers, clear ? FIELD_CLEARS_STENCIL : FIELD_STENCIL_TEST_ON);
    const uint32_t colour = writes_colour ? read_field(registers, FIELD_PROTECTED_COLOUR_BITS) : RGB_BITS;
    const uint32_t stencil = writes_stencil ? read_field(registers, FIELD_PROTECTED_STENCIL_BITS) : UINT8_MAX;
    return colour | stencil << ALPHA_SHIFT;
}

static void decode_pixel_state(const uint32_t *registers, PixelState *pixel)
{
    *pixel = (PixelState){
        .texture_function =
            (TextureFunction)min_u32(read_field(registers, FIELD_TEXTURE_FUNCTION), FUNCTION_ADD),
        .uses_texel_alpha = read_flag(registers, FIELD_USE_TEXEL_ALPHA),
        .doubles_colour = read_flag(registers, FIELD_COLOUR_DOUBLING),
        .environment_colour = read_field(registers, FIELD_ENVIRONMENT_COLOUR),
        .least_depth = (int32_t)read_field(registers, FIELD_LEAST_DEPTH),
        .greatest_depth = (int32_t)read_field(registers, FIELD_GREATEST_DEPTH),
        .alpha_test.comparison = COMPARE_ALWAYS,
        .fog_colour = read_field(registers, FIELD_FOG_COLOUR),
        .colour_test.comparison = COMPARE_ALWAYS,
        .stencil.test.comparison = COMPARE_ALWAYS,
        .depth_comparison = COMPARE_ALWAYS,
        .blend.equation = EQUATION_NONE,
        .logic_op = LOGIC_OP_COPY,
        .protected_bits = decode_protected_bits(registers),
    };
    pixel->tests_depth_range = !read_flag(registers, FIELD_THROUGH_MODE) &&
                               (pixel->least_depth > 0 || pixel->greatest_depth < UINT16_MAX);
    if (!read_flag(registers, FIELD_CLEAR_MODE)) {
        decode_tests_and_blending(registers, pixel);
    }
    pixel->only_overwrites = !pixel->tests_depth_range && pixel->alpha_test.comparison == COMPARE_ALWAYS &&
                             pixel->colour_test.comparison == COMPARE_ALWAYS && !pixel->stencil.on &&
                             pixel->depth_comparison == COMPARE_ALWAYS &&
                             pixel->blend.equation == EQUATION_NONE && pixel->logic_op == LOGIC_OP_COPY;
}

static void decode_dither_matrix(const uint32_t *registers, uint32_t matrix[16])
{
    for (uint32_t entry = 0; entry < 16; entry++) {
        const uint32_t nibble =
            read_field(registers, later_field(FIELD_DITHER_ROW0, entry / 4)) >> 4 * (entry % 4) & 15;
        matrix[entry] = (uint16_t)((nibble ^ 8) - 8) * 0x10001U;
    }
}

void ge_decode_state(Ge *ge)
{
    const uint32_t outdated = ge->outdated;
    DrawState *const state = &ge->state;
    if (outdated == 0) {
        return;
    }
    if ((outdated & VERTEX_STATE) != 0) {
        ge->format = vertex_format(ge->registers[GE_VTYPE]);
    }
    state->mode = decode_mode(ge);
    if ((outdated & TARGET_STATE) != 0) {
        state->target = decode_target(ge->registers, ge->memory.translation);
        ge->written.marked_top = ge->written.marked_end = 0;
    }
    if ((outdated & (PIXEL_STATE | TARGET_STATE | VERTEX_STATE)) != 0) {
        decode_pixel_state(ge->registers, &state->pixel);
    }
    if ((outdated & DITHER_STATE) != 0) {
        decode_dither_matrix(ge->registers, state->dither_matrix);
    }
    if ((outdated & (TEXTURE_STATE | PALETTE_STATE | TARGET_STATE)) != 0) {
        decode_texture(ge, &state->texture);
    }
    ge->outdated_in_units |= outdated;
    ge->outdated = 0;
}
