#include "support/scene.h"

#include <stdlib.h>

enum {
    FIRST_STATE_WORD = 17,
    LAST_PIXEL = 1023,
    SCREEN_CENTRE = 2048,
};

/* The command that sets each matrix's counter. The next command stores an element. */
static const Command matrix_commands[MATRIX_COUNT] = {GE_BOFS, GE_WMS, GE_VMS, GE_PMS, GE_TMS};

static void close_replay(Scene *scene)
{
    gereplay_close(scene->replay);
    scene->replay = nullptr;
}

static void record_waiting_words(Scene *scene)
{
    if (scene->waiting_count > 0) {
        ppdmp_writer_add(&scene->writer, RECORD_COMMANDS, scene->waiting,
                         scene->waiting_count * sizeof scene->waiting[0]);
        scene->waiting_count = 0;
    }
}

void scene_record(Scene *scene, uint32_t type, const void *payload, size_t size)
{
    close_replay(scene);
    record_waiting_words(scene);
    ppdmp_writer_add(&scene->writer, type, payload, size);
}

void scene_command(Scene *scene, uint32_t command, uint32_t value)
{
    close_replay(scene);
    if (scene->waiting_count == SCENE_WAITING_WORDS) {
        record_waiting_words(scene);
    }
    scene->waiting[scene->waiting_count++] = command_word(command, value);
    scene->registers[command] = value & COMMAND_VALUE_MASK;
}

ByteBuffer scene_dump(Scene *scene)
{
    record_waiting_words(scene);
    ByteBuffer file = {};
    GereplayError error;
    if (!ppdmp_writer_encode(&scene->writer, &file, &error)) {
        abort();
    }
    return file;
}

/* ---- Registers ---- */

void scene_set(Scene *scene, Field field, uint32_t value)
{
    const uint32_t mask = ((1U << field_bits(field)) - 1) << field_low_bit(field);
    const uint32_t placed = field_kind(field) == KIND_IN_PLACE ? value : value << field_low_bit(field);
    const Command command = field_command(field);
    scene_command(scene, command, (scene->registers[command] & ~mask) | (placed & mask));
}

static uint32_t float24(double value)
{
    return float_bits((float)value) >> 8;
}

void scene_set_float(Scene *scene, Field field, double value)
{
    scene_set(scene, field, float24(value));
}

void scene_set_vector(Scene *scene, Field first, double x, double y, double z)
{
    scene_set_float(scene, first, x);
    scene_set_float(scene, later_field(first, 1), y);
    scene_set_float(scene, later_field(first, 2), z);
}

void scene_matrix(Scene *scene, MatrixName matrix, const float *elements, uint32_t count)
{
    scene_command(scene, matrix_commands[matrix], 0);
    for (uint32_t i = 0; i < count; i++) {
        scene_command(scene, matrix_commands[matrix] + 1, float24(elements[i]));
    }
}

void scene_colour_buffer(Scene *scene, uint32_t offset, uint32_t stride, PixelFormat format)
{
    scene_set(scene, FIELD_COLOUR_OFFSET, offset);
    scene_set(scene, FIELD_COLOUR_STRIDE, stride);
    scene_set(scene, FIELD_COLOUR_FORMAT, format);
}

/* Every register that holds a position packs it like this. */
static uint32_t position(uint32_t x, uint32_t y)
{
    return x | y << field_low_bit(FIELD_SCISSOR_TOP);
}

void scene_scissor(Scene *scene, uint32_t left, uint32_t top, uint32_t right, uint32_t bottom)
{
    scene_command(scene, GE_SCISSOR1, position(left, top));
    scene_command(scene, GE_SCISSOR2, position(right, bottom));
}

void scene_depth_test(Scene *scene, TestComparison comparison)
{
    scene_set(scene, FIELD_DEPTH_TEST_ON, true);
    scene_set(scene, FIELD_DEPTH_COMPARISON, comparison);
}

void scene_blend(Scene *scene, BlendFactor source, BlendFactor destination, BlendEquation equation)
{
    scene_set(scene, FIELD_BLENDING_ON, true);
    scene_command(scene, GE_ALPHA,
                  (uint32_t)source | (uint32_t)destination << field_low_bit(FIELD_DESTINATION_FACTOR) |
                      (uint32_t)equation << field_low_bit(FIELD_BLEND_EQUATION));
}

void scene_blend_by_adding(Scene *scene)
{
    scene_set(scene, FIELD_FIXED_SOURCE_FACTOR, WHITE);
    scene_set(scene, FIELD_FIXED_DESTINATION_FACTOR, WHITE);
    scene_blend(scene, FACTOR_FIXED, FACTOR_FIXED, EQUATION_ADD);
}

/* ---- Memory ---- */

void scene_write(Scene *scene, uint32_t address, const void *bytes, size_t size)
{
    scene_record(scene, RECORD_COPY_TARGET, &address, sizeof address);
    scene_record(scene, RECORD_COPY_DATA, bytes, size);
}

void scene_fill(Scene *scene, uint32_t address, uint8_t value, uint32_t size)
{
    const uint32_t payload[] = {address, value, size};
    scene_record(scene, RECORD_FILL, payload, sizeof payload);
}

void scene_texture(Scene *scene, SceneTexture texture)
{
    const uint32_t buffer_width = texture.buffer_width ? texture.buffer_width : texture.width;
    const uint32_t width_log2 = (uint32_t)__builtin_ctz(texture.width);
    const uint32_t height_log2 = (uint32_t)__builtin_ctz(texture.height);
    scene_set(scene, FIELD_TEXTURING_ON, true);
    scene_set(scene, FIELD_TEXEL_FORMAT, texture.format);
    scene_command(scene, GE_TSIZE0 + texture.level,
                  width_log2 | height_log2 << field_low_bit(FIELD_LEVEL0_HEIGHT_LOG2));
    scene_command(scene, GE_TBW0 + texture.level, buffer_width);
    if (texture.bytes) {
        scene_record(scene, RECORD_TEXTURE + texture.level, texture.bytes, texture.size);
    } else {
        const uint32_t header[] = {texture.address, buffer_width, RECORDED_TARGET, 0};
        scene_record(scene, RECORD_VRAM_TEXTURE + texture.level, header, sizeof header);
    }
}

/* An address is split over two registers, the second of which has a stride in its low bits. */
static void set_address(Scene *scene, Command first, uint32_t address, uint32_t stride)
{
    scene_command(scene, first, address);
    scene_command(scene, first + 1, address >> 24 << 16 | stride);
}

void scene_palette(Scene *scene, const void *bytes, size_t size)
{
    set_address(scene, GE_CBP, RAM_ADDRESS, 0);
    scene_record(scene, RECORD_PALETTE, bytes, size);
    scene_command(scene, GE_CLOAD, (uint32_t)(size / PALETTE_BLOCK_BYTES));
}

void scene_palette_from(Scene *scene, uint32_t address, size_t size)
{
    set_address(scene, GE_CBP, address, 0);
    scene_command(scene, GE_CLOAD, (uint32_t)(size / PALETTE_BLOCK_BYTES));
}

void scene_transfer(Scene *scene, TransferEnd from, TransferEnd to, uint32_t width, uint32_t height,
                    PixelFormat format)
{
    set_address(scene, GE_TRXSBP, from.address, from.stride);
    set_address(scene, GE_TRXDBP, to.address, to.stride);
    scene_command(scene, GE_TRXSPOS, position(from.x, from.y));
    scene_command(scene, GE_TRXDPOS, position(to.x, to.y));
    scene_command(scene, GE_TRXSIZE, position(width - 1, height - 1));
    scene_command(scene, GE_TRXKICK, format == PIXEL_8888);
}

void scene_display(Scene *scene)
{
    const uint32_t payload[] = {VRAM_ADDRESS + read_field(scene->registers, FIELD_COLOUR_OFFSET),
                                read_field(scene->registers, FIELD_COLOUR_STRIDE),
                                read_field(scene->registers, FIELD_COLOUR_FORMAT)};
    scene_record(scene, RECORD_DISPLAY, payload, sizeof payload);
}

/* ---- A new scene ---- */

static void set_defaults(Scene *scene)
{
    scene_colour_buffer(scene, 0, SCENE_STRIDE, PIXEL_8888);
    scene_set(scene, FIELD_DEPTH_OFFSET, SCENE_DEPTH_OFFSET);
    scene_set(scene, FIELD_DEPTH_STRIDE, SCENE_STRIDE);
    scene_set(scene, FIELD_GREATEST_DEPTH, UINT16_MAX);
    scene_scissor(scene, 0, 0, SCENE_WIDTH - 1, SCENE_HEIGHT - 1);
    scene_command(scene, GE_REGION2, position(LAST_PIXEL, LAST_PIXEL));

    scene_set(scene, FIELD_THROUGH_MODE, true);
    scene_set(scene, FIELD_UV_SIZE, SIZE_32_BIT);
    scene_set(scene, FIELD_VERTEX_COLOUR_FORMAT, VERTEX_COLOUR_8888);
    scene_set(scene, FIELD_POSITION_SIZE, SIZE_32_BIT);
    scene_set(scene, FIELD_SMOOTH_SHADING, true);

    scene_set_vector(scene, FIELD_VIEWPORT_SCALE_X, SCENE_STRIDE, SCENE_STRIDE, UINT16_MAX / 2.0);
    scene_set_vector(scene, FIELD_VIEWPORT_CENTRE_X, SCREEN_CENTRE, SCREEN_CENTRE, UINT16_MAX / 2.0);
    scene_set(scene, FIELD_SCREEN_OFFSET_X, 16 * SCREEN_CENTRE);
    scene_set(scene, FIELD_SCREEN_OFFSET_Y, 16 * SCREEN_CENTRE);
    scene_set_float(scene, FIELD_UV_SCALE_U, 1);
    scene_set_float(scene, FIELD_UV_SCALE_V, 1);

    scene_set(scene, FIELD_TEXTURE_FUNCTION, FUNCTION_REPLACE);
    scene_set(scene, FIELD_USE_TEXEL_ALPHA, true);
    scene_set(scene, FIELD_PALETTE_FORMAT, PIXEL_8888);
    scene_set(scene, FIELD_PALETTE_MASK, 0xFF);
}

static float default_element(MatrixName matrix, uint32_t index)
{
    static const float identity[12] = {[0] = 1, [4] = 1, [8] = 1};
    static const float projection[16] = {
        [0] = 1.0F / SCENE_STRIDE, [5] = 1.0F / SCENE_STRIDE, [10] = 1, [15] = 1};
    return matrix == MATRIX_PROJECTION ? projection[index] : identity[index % COUNT_OF(identity)];
}

/* The new layout of docs/hardware/dump-format.md, section 3. */
static void record_state(Scene *scene)
{
    static const uint8_t saved[][2] = {{0x00, 0x02}, {0x10, 0x10}, {0x12, 0x28}, {0x2C, 0x33},
                                       {0x36, 0x38}, {0x42, 0x4D}, {0x50, 0x51}, {0x53, 0x58},
                                       {0x5B, 0xB5}, {0xB8, 0xC3}, {0xC5, 0xD0}, {0xD2, 0xE9},
                                       {0xEB, 0xEC}, {0xEE, 0xEE}, {0xF0, 0xF6}, {0xF8, 0xF9}};
    uint32_t words[STATE_WORDS] = {};
    uint32_t *word = words + FIRST_STATE_WORD;
    for (size_t range = 0; range < COUNT_OF(saved); range++) {
        for (uint32_t command = saved[range][0]; command <= saved[range][1]; command++) {
            *word++ = command_word(command, scene->registers[command]);
        }
    }
    for (MatrixName matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        *word++ = command_word(matrix_commands[matrix], 0);
        for (uint32_t i = 0; i < matrix_elements(matrix); i++) {
            *word++ = command_word(matrix_commands[matrix] + 1, float24(default_element(matrix, i)));
        }
    }
    for (MatrixName matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        *word++ = command_word(matrix_commands[matrix], 0);
    }
    *word = command_word(GE_END, 0);
    scene_record(scene, RECORD_STATE, words, sizeof words);
}

void scene_restart(Scene *scene)
{
    close_replay(scene);
    ppdmp_writer_free(&scene->writer);
    *scene = (Scene){.options = scene->options};
    set_defaults(scene);
    scene->waiting_count = 0; /* the State record carries them instead */
    record_state(scene);
}

Scene *scene_new(void)
{
    Scene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        abort();
    }
    scene_restart(scene);
    return scene;
}

void scene_free(Scene *scene)
{
    close_replay(scene);
    ppdmp_writer_free(&scene->writer);
    free(scene);
}
