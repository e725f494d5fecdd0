#include "support/outcome.h"

#include <stdlib.h>

int scene_set_up(void **state)
{
    *state = scene_new();
    return 0;
}

int scene_tear_down(void **state)
{
    scene_free(*state);
    return 0;
}

Gereplay *scene_open(Scene *scene)
{
    const ByteBuffer dump = scene_dump(scene);
    GereplayError error;
    Gereplay *replay = gereplay_open_memory(dump.data, dump.size, "scene", &scene->options, &error);
    free(dump.data);
    if (!replay) {
        fail_msg("%s", error.message);
    }
    return replay;
}

Gereplay *scene_replay(Scene *scene)
{
    if (!scene->replay) {
        scene->replay = scene_open(scene);
        GereplayError error;
        if (!gereplay_run(scene->replay, &error)) {
            fail_msg("%s", error.message);
        }
    }
    return scene->replay;
}

const uint8_t *scene_vram(Scene *scene)
{
    size_t size = 0;
    const uint8_t *vram = gereplay_vram(scene_replay(scene), &size);
    assert_int_equal(size, VRAM_BYTES);
    return vram;
}

uint32_t scene_pixel(Scene *scene, uint32_t x, uint32_t y)
{
    const uint32_t bytes = pixel_bytes((PixelFormat)read_field(scene->registers, FIELD_COLOUR_FORMAT));
    const uint32_t offset = read_field(scene->registers, FIELD_COLOUR_OFFSET) +
                            (y * read_field(scene->registers, FIELD_COLOUR_STRIDE) + x) * bytes;
    const uint8_t *pixel = scene_vram(scene) + (offset & VRAM_OFFSET_MASK);
    return bytes == 4 ? read_u32(pixel) : read_u16(pixel);
}

uint32_t scene_depth(Scene *scene, uint32_t x, uint32_t y)
{
    const uint32_t view = read_field(scene->registers, FIELD_COLOUR_FORMAT) == PIXEL_8888 ? 3 : 1;
    const uint32_t offset = view * VRAM_BYTES + read_field(scene->registers, FIELD_DEPTH_OFFSET) +
                            (y * read_field(scene->registers, FIELD_DEPTH_STRIDE) + x) * 2;
    Gereplay *replay = scene_replay(scene);
    return gereplay_peek(replay, offset) | (uint32_t)gereplay_peek(replay, offset + 1) << 8;
}

uint32_t scene_red(Scene *scene, uint32_t x, uint32_t y)
{
    return scene_pixel(scene, x, y) & RED;
}

uint32_t scene_lit_pixels(Scene *scene)
{
    uint32_t count = 0;
    for (uint32_t y = 0; y < SCENE_HEIGHT; y++) {
        for (uint32_t x = 0; x < SCENE_WIDTH; x++) {
            count += scene_pixel(scene, x, y) != 0;
        }
    }
    return count;
}

int64_t scene_warning(Scene *scene, const char *name)
{
    const GereplayWarning *warnings = nullptr;
    const size_t count = gereplay_warnings(scene_replay(scene), &warnings);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(warnings[i].name, name) == 0) {
            return warnings[i].draw;
        }
    }
    return NOT_WARNED;
}

static char pixel_letter(uint32_t pixel)
{
    static const char digits[] = ".123456789";
    switch (pixel) {
    case RED:
        return 'R';
    case GREEN:
        return 'G';
    case BLUE:
        return 'B';
    case WHITE:
        return 'W';
    default:
        return (char)(pixel < strlen(digits) ? digits[pixel] : '#');
    }
}

RowText scene_row(Scene *scene, uint32_t x, uint32_t y, size_t length)
{
    RowText row = {{0}};
    assert_true(length < sizeof row.text);
    for (uint32_t i = 0; i < length; i++) {
        row.text[i] = pixel_letter(scene_pixel(scene, x + i, y));
    }
    return row;
}

void assert_same_vram(const uint8_t *one, const uint8_t *other, uint32_t seed)
{
    if (memcmp(one, other, VRAM_BYTES) == 0) {
        return;
    }
    uint32_t offset = 0;
    while (one[offset] == other[offset]) {
        offset++;
    }
    fail_msg("seed %u: VRAM offset 0x%X holds 0x%02X and 0x%02X", seed, offset, one[offset], other[offset]);
}
