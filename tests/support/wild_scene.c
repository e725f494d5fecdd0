#include "support/random_scene.h"

#include <float.h>
#include <math.h>

enum {
    WILD_VERTICES = 12,
    WILD_REGISTERS = 6,
};

static float wild_float(Random *random)
{
    static const float extremes[] = {0,      FLT_TRUE_MIN, FLT_MIN, 1,       1400,     4096, 65536,
                                     262144, 0x1p31F,      1e20F,   FLT_MAX, INFINITY, NAN};
    const float value = extremes[random_below(random, COUNT_OF(extremes))];
    return random_one_in(random, 2) ? value : -value;
}

/* At or just before an edge of some part of memory, or in one of the canvas's buffers. */
static uint32_t wild_address(Random *random)
{
    static const uint32_t edges[] = {0,
                                     SCRATCHPAD_ADDRESS + SCRATCHPAD_BYTES,
                                     VRAM_ADDRESS,
                                     VRAM_ADDRESS + 0x1000,
                                     VRAM_ADDRESS + VRAM_BYTES,
                                     VRAM_ADDRESS + 3 * VRAM_BYTES + SCENE_DEPTH_OFFSET,
                                     VRAM_ADDRESS + 4 * VRAM_BYTES,
                                     RAM_ADDRESS,
                                     RAM_ADDRESS + RAM_BYTES,
                                     0x44000000};
    const uint32_t edge = edges[random_below(random, COUNT_OF(edges))];
    return edge - 16 * random_below(random, 4);
}

/* Draws are made on purpose, and the rest of these bound a draw's cost. */
static bool may_be_wild(uint32_t command)
{
    return !is_draw_command((Command)command) && command != GE_SCISSOR2 && command != GE_TRXKICK;
}

static void wild_registers(Scene *scene, Random *random)
{
    for (int i = 0; i < WILD_REGISTERS; i++) {
        const uint32_t command = random_below(random, COMMAND_COUNT);
        const uint32_t value =
            random_one_in(random, 2) ? random_bits(random) : float_bits(wild_float(random)) >> 8;
        if (may_be_wild(command)) {
            scene_command(scene, command, value);
        }
    }
}

static void wild_buffers(Scene *scene, Random *random)
{
    static const uint32_t strides[] = {0, 4, 60, CANVAS_WIDTH, 2044};
    scene_command(scene, GE_FBP, wild_address(random));
    scene_command(scene, GE_ZBP, wild_address(random));
    scene_command(scene, GE_FBW, strides[random_below(random, COUNT_OF(strides))]);
    scene_command(scene, GE_ZBW, strides[random_below(random, COUNT_OF(strides))]);
    scene_command(scene, GE_PSM, random_bits(random));
    scene_set(scene, FIELD_REGION_LEFT, random_below(random, 8));
}

static void wild_texture(Scene *scene, Random *random)
{
    SceneTexture texture = {.address = wild_address(random)};
    texture.format = (TexelFormat)random_below(random, 16);
    texture.width = 1U << random_below(random, 16);
    texture.height = 1U << random_below(random, 16);
    texture.buffer_width = random_below(random, 2049);
    scene_texture(scene, texture);
    scene_palette_from(scene, wild_address(random), 1024);
}

static TransferEnd wild_transfer_end(Random *random)
{
    TransferEnd end = {.address = wild_address(random)};
    end.stride = random_below(random, 2048);
    end.x = random_below(random, 32);
    end.y = random_below(random, 2);
    return end;
}

static void wild_transfer(Scene *scene, Random *random)
{
    const TransferEnd from = wild_transfer_end(random);
    const TransferEnd to = wild_transfer_end(random);
    const uint32_t width = 1 + random_below(random, 1024);
    scene_transfer(scene, from, to, width, 4, random_one_in(random, 2) ? PIXEL_8888 : PIXEL_565);
}

static void draw_wild_numbers(Scene *scene, Random *random)
{
    SceneVertex vertices[WILD_VERTICES];
    for (size_t i = 0; i < COUNT_OF(vertices); i++) {
        SceneVertex *vertex = &vertices[i];
        *vertex = random_vertex(scene, random);
        float *const numbers[] = {&vertex->uv[0],       &vertex->uv[1],       &vertex->normal[0],
                                  &vertex->position[0], &vertex->position[1], &vertex->position[2]};
        const uint32_t chosen = random_below(random, 2 * COUNT_OF(numbers));
        if (chosen < COUNT_OF(numbers)) {
            *numbers[chosen] = wild_float(random);
        }
    }
    scene_draw(scene, (PrimitiveType)random_below(random, 8), vertices, COUNT_OF(vertices));
}

static void draw_wild_bytes(Scene *scene, Random *random)
{
    uint8_t bytes[256];
    random_bytes(random, bytes, sizeof bytes);
    scene_command(scene, GE_VTYPE, random_bits(random));
    scene_record(scene, RECORD_INDICES, bytes, 1 + random_below(random, 16));
    scene_record(scene, RECORD_VERTICES, bytes, sizeof bytes);
    scene_primitive(scene, (PrimitiveType)random_below(random, 8), WILD_VERTICES);
}

void wild_scene(Scene *scene, uint32_t seed, uint32_t draws)
{
    static void (*const upsets[])(Scene *, Random *) = {wild_registers, wild_buffers, wild_texture,
                                                        wild_transfer};
    static void (*const drawers[])(Scene *, Random *) = {random_draw, draw_wild_numbers, draw_wild_bytes};
    Random random = {seed};
    random_canvas(scene, &random);
    const uint32_t vertex_type = scene->registers[GE_VTYPE];
    for (uint32_t i = 0; i < draws; i++) {
        scene_command(scene, GE_VTYPE, vertex_type);
        random_state(scene, &random);
        upsets[random_below(&random, COUNT_OF(upsets))](scene, &random);
        drawers[random_below(&random, COUNT_OF(drawers))](scene, &random);
    }
}
