#include "ge/texture_state.h"

#include "ge/context.h"

static uint32_t texel_bits(TexelFormat format)
{
    static const uint8_t bits[] = {
        [TEXEL_565] = 16,  [TEXEL_5551] = 16, [TEXEL_4444] = 16,   [TEXEL_8888] = 32,
        [TEXEL_CLUT4] = 4, [TEXEL_CLUT8] = 8, [TEXEL_CLUT16] = 16, [TEXEL_CLUT32] = 32,
        [TEXEL_DXT1] = 4,  [TEXEL_DXT3] = 8,  [TEXEL_DXT5] = 8,    [TEXEL_INVALID] = 0,
    };
    return bits[format];
}

/* A row is rounded down to a multiple of 16 bytes, and is never less than that. */
static uint32_t effective_buffer_width(const Texture *texture, uint32_t width)
{
    if (texture->format == TEXEL_INVALID) {
        return width;
    }
    const uint32_t least = SWIZZLE_ROW_BYTES * 8U >> __builtin_ctz(texture->texel_bits);
    const uint32_t rounded = is_compressed(texture->format) ? width : width & ~(least - 1);
    return rounded != 0 ? rounded : least;
}

/* The buffer width does not limit the column, so the last row may be longer than the pitch. */
static uint32_t level_reach(const Texture *texture, const TextureLevel *level)
{
    const uint32_t columns = addressable_texels(level->width_log2);
    const uint32_t last_row = addressable_texels(level->height_log2) - 1;
    if (is_compressed(texture->format)) {
        const uint32_t blocks = last_row / DXT_BLOCK_SIDE * (level->buffer_width / DXT_BLOCK_SIDE) +
                                (columns - 1) / DXT_BLOCK_SIDE;
        return (blocks + 1) * block_bytes(texture);
    }
    const uint32_t row_bytes = (columns * texture->texel_bits + 7) / 8;
    if (texture->swizzled) {
        return last_row / SWIZZLE_ROWS * SWIZZLE_ROWS * level->pitch +
               round_up(row_bytes, SWIZZLE_ROW_BYTES) * SWIZZLE_ROWS;
    }
    return last_row * level->pitch + row_bytes;
}

static TexelLayout layout_of(const Texture *texture, const TextureLevel *level)
{
    const int32_t half_bytes_log2 = __builtin_ctz(texture->texel_bits) - 2;
    if (is_compressed(texture->format)) {
        return (TexelLayout){.column_mask = (uint16_t)-DXT_BLOCK_SIDE,
                             .column_shift = half_bytes_log2 + 2,
                             .row_in_band = DXT_BLOCK_SIDE - 1,
                             .pitch = level->buffer_width / DXT_BLOCK_SIDE * block_bytes(texture) /
                                      DXT_BLOCK_SIDE};
    }
    TexelLayout layout = {.column_mask = UINT16_MAX, .column_shift = half_bytes_log2, .pitch = level->pitch};
    if (texture->swizzled) {
        layout.tile_bits = (uint16_t)-SWIZZLE_ROW_BYTES;
        layout.row_in_band = SWIZZLE_ROWS - 1;
        layout.bytes_in_band = SWIZZLE_ROW_BYTES;
    }
    return layout;
}

static GeAddress level_address(const Ge *ge, uint32_t number)
{
    if (ge->level_payloads[number] != 0) {
        return ge->level_payloads[number];
    }
    return read_field(ge->registers, later_field(FIELD_LEVEL0_ADDRESS, number)) |
           read_field(ge->registers, later_field(FIELD_LEVEL0_ADDRESS_HIGH, number)) << 24;
}

/* A level's first byte decides which memory, and which view of VRAM, all of it comes from. */
static void locate_level(Ge *ge, TextureLevel *level)
{
    switch (memory_area(level->address)) {
    case AREA_PAYLOAD:
        level->memory = ge->memory.payloads.data;
        level->start = (uint32_t)level->address;
        break;
    case AREA_RAM:
        level->memory = ge_ram(ge);
        level->start = (uint32_t)level->address - RAM_ADDRESS;
        level->first_doubtful = RAM_BYTES - level->start;
        break;
    case AREA_VRAM:
        level->memory = ge->memory.vram;
        level->start = level->address & VRAM_OFFSET_MASK;
        level->in_vram = true;
        level->scramble = view_scramble(ge->memory.translation, level->address);
        level->remapped = is_scrambled_view(level->address) || level->start + level->reach > VRAM_BYTES;
        level->first_doubtful = VRAM_BYTES - level->start;
        if (!ge_has_warned(ge, WARNING_UNWRITTEN_TEXTURE)) {
            const uint32_t written = first_unwritten(&ge->written, (VramRange){level->start, level->reach});
            level->first_doubtful = min_u32(level->first_doubtful, written);
        }
        break;
    default:
        break;
    }
}

static void decode_level(Ge *ge, const Texture *texture, uint32_t number, TextureLevel *level)
{
    const uint32_t *const registers = ge->registers;
    *level = (TextureLevel){
        .address = level_address(ge, number),
        .width_log2 = read_field(registers, later_field(FIELD_LEVEL0_WIDTH_LOG2, number)),
        .height_log2 = read_field(registers, later_field(FIELD_LEVEL0_HEIGHT_LOG2, number)),
        .buffer_width = effective_buffer_width(
            texture, read_field(registers, later_field(FIELD_LEVEL0_BUFFER_WIDTH, number))),
        .first_doubtful = UINT32_MAX,
    };
    level->pitch = level->buffer_width * texture->texel_bits / 8;
    if (texture->format != TEXEL_INVALID) {
        level->layout = layout_of(texture, level);
        level->reach = level_reach(texture, level);
        locate_level(ge, level);
    }
    level->is_doubtful = level->memory == nullptr || is_compressed(texture->format) ||
                         (texture->palette_per_level && number > 0);
}

static void decode_filtering(const uint32_t *registers, Texture *texture)
{
    texture->clamps[0] = read_flag(registers, FIELD_CLAMP_U);
    texture->clamps[1] = read_flag(registers, FIELD_CLAMP_V);
    texture->top_level =
        read_flag(registers, FIELD_MIPMAPPING_ON) ? read_field(registers, FIELD_TOP_LEVEL) : 0;
    texture->minify_bilinear = read_flag(registers, FIELD_MINIFY_BILINEAR);
    texture->magnify_bilinear = read_flag(registers, FIELD_MAGNIFY_BILINEAR);
    texture->blends_levels = read_flag(registers, FIELD_BLEND_LEVELS);

    const uint32_t level_mode = read_field(registers, FIELD_LEVEL_MODE);
    texture->level_mode = level_mode > LEVEL_SLOPE ? LEVEL_CONSTANT : (LevelMode)level_mode;
    texture->level_bias = (int32_t)(read_field(registers, FIELD_LEVEL_BIAS) ^ 0x80) - 0x80;
    texture->slope_bits = float_bits(read_float(registers, FIELD_LEVEL_SLOPE));
    texture->varies_in_detail =
        texture->level_mode != LEVEL_CONSTANT &&
        (texture->top_level > 0 || texture->minify_bilinear != texture->magnify_bilinear);
}

void decode_texture(Ge *ge, Texture *texture)
{
    const uint32_t *const registers = ge->registers;
    texture->format = (TexelFormat)min_u32(read_field(registers, FIELD_TEXEL_FORMAT), TEXEL_INVALID);
    texture->texel_bits = texel_bits(texture->format);
    texture->swizzled = read_flag(registers, FIELD_SWIZZLED) && !is_compressed(texture->format);
    decode_filtering(registers, texture);

    texture->palette_format = (PixelFormat)read_field(registers, FIELD_PALETTE_FORMAT);
    texture->palette_shift = read_field(registers, FIELD_PALETTE_SHIFT);
    texture->palette_mask = read_field(registers, FIELD_PALETTE_MASK);
    texture->palette_base = 16 * read_field(registers, FIELD_PALETTE_BASE);
    texture->palette_per_level = read_flag(registers, FIELD_PALETTE_PER_LEVEL) &&
                                 (texture->format == TEXEL_CLUT4 || texture->format == TEXEL_CLUT8);

    texture->in_vram = false;
    texture->may_be_drawn_over = false;
    texture->read_once_per_draw = false;
    texture->is_unsettled = false;
    for (uint32_t number = 0; number <= texture->top_level; number++) {
        decode_level(ge, texture, number, &texture->levels[number]);
        texture->in_vram = texture->in_vram || texture->levels[number].in_vram;
    }
}
