#include "replay/psp/results.h"

#include "ge/readout.h"

#include <stdlib.h>

#define NAME_A_BUFFER "; name a buffer with --display ADDRESS,STRIDE,FORMAT"

enum {
    OFFSET_LIMIT = 0x01000000, /* a display address below this is an offset into VRAM */
    VRAM_PICTURE_WIDTH = 512,
    LARGEST_COORDINATE = 1023,
};

bool psp_frame_buffer(const PspMachine *machine, const GereplayDisplay *chosen, GereplayDisplay *buffer,
                      Error *error)
{
    const uint32_t *const registers = ge_registers(machine->ge);
    if (chosen != nullptr) {
        *buffer = *chosen;
    } else if (machine->is_finished && machine->player.display.address != 0) {
        *buffer = machine->player.display;
    } else if (registers[GE_FBW] != 0) {
        *buffer = colour_buffer(registers);
    } else {
        return error_set(error,
                         "no defined frame: it names no buffer to display or to draw in" NAME_A_BUFFER);
    }
    if (buffer->address >= OFFSET_LIMIT && !is_in_vram(buffer->address)) {
        return error_set(error,
                         "no defined frame: the displayed buffer, at 0x%08X, is not in VRAM" NAME_A_BUFFER,
                         buffer->address);
    }
    if (buffer->format > PIXEL_8888) {
        return error_set(
            error,
            "no defined frame: the displayed buffer has format %u, and the formats are 0 to 3" NAME_A_BUFFER,
            buffer->format);
    }
    buffer->address = VRAM_ADDRESS + (buffer->address & VRAM_OFFSET_MASK);
    return true;
}

uint32_t psp_pixel_offset(const GereplayDisplay *buffer, uint32_t x, uint32_t y)
{
    return (buffer->address + (y * buffer->stride + x) * pixel_bytes((PixelFormat)buffer->format)) &
           VRAM_OFFSET_MASK;
}

static bool read_picture(Ge *ge, const GereplayDisplay *buffer, uint32_t width, uint32_t height,
                         GereplayPicture *picture, Error *error)
{
    uint8_t *const rgba = malloc((size_t)width * height * 4);
    if (rgba == nullptr) {
        return error_set(error, "not enough memory for the picture");
    }
    for (uint32_t y = 0; y < height; y++) {
        ge_read_pixels(ge, psp_pixel_offset(buffer, 0, y), (PixelFormat)buffer->format, width,
                       rgba + (size_t)y * width * 4);
    }
    *picture = (GereplayPicture){width, height, rgba};
    return true;
}

bool psp_frame(const PspMachine *machine, const GereplayDisplay *chosen, GereplayPicture *picture,
               Error *error)
{
    GereplayDisplay buffer = {};
    return psp_frame_buffer(machine, chosen, &buffer, error) &&
           read_picture(machine->ge, &buffer, FRAME_WIDTH, FRAME_HEIGHT, picture, error);
}

bool psp_vram_picture(const PspMachine *machine, GereplayPicture *picture, Error *error)
{
    GereplayDisplay frame = {};
    const PixelFormat format =
        psp_frame_buffer(machine, nullptr, &frame, error) ? (PixelFormat)frame.format : PIXEL_8888;
    const GereplayDisplay all = {VRAM_ADDRESS, VRAM_PICTURE_WIDTH, format};
    return read_picture(machine->ge, &all, VRAM_PICTURE_WIDTH,
                        VRAM_BYTES / VRAM_PICTURE_WIDTH / pixel_bytes(format), picture, error);
}

static GereplayDepth depth_size(const uint32_t *registers)
{
    const uint32_t stride = read_field(registers, FIELD_DEPTH_STRIDE);
    const uint32_t region_x = read_field(registers, FIELD_REGION_RIGHT);
    const uint32_t region_y = read_field(registers, FIELD_REGION_BOTTOM);
    const uint32_t scissor_x = read_field(registers, FIELD_SCISSOR_RIGHT);
    const uint32_t scissor_y = read_field(registers, FIELD_SCISSOR_BOTTOM);
    if (region_x == LARGEST_COORDINATE && region_y == LARGEST_COORDINATE) {
        return (GereplayDepth){max_u32(stride, scissor_x + 1), max_u32(FRAME_HEIGHT, scissor_y + 1), nullptr};
    }
    return (GereplayDepth){min_u32(stride, max_u32(region_x, scissor_x) + 1),
                           max_u32(region_y, scissor_y) + 1, nullptr};
}

bool psp_depth(const PspMachine *machine, GereplayDepth *depth, Error *error)
{
    const uint32_t *const registers = ge_registers(machine->ge);
    const Memory *const memory = ge_memory(machine->ge);
    GereplayDepth made = depth_size(registers);
    made.values = malloc(((size_t)made.width * made.height + 1) * sizeof *made.values);
    if (made.values == nullptr) {
        return error_set(error, "not enough memory for the depth buffer");
    }
    const Scramble scramble =
        depth_scramble(memory->translation, read_field(registers, FIELD_COLOUR_FORMAT) == PIXEL_8888);
    const uint32_t start = read_field(registers, FIELD_DEPTH_OFFSET);
    const uint32_t stride = read_field(registers, FIELD_DEPTH_STRIDE);
    for (uint32_t y = 0; y < made.height; y++) {
        for (uint32_t x = 0; x < made.width; x++) {
            const uint32_t offset = (start + 2 * (y * stride + x)) & VRAM_OFFSET_MASK;
            made.values[y * made.width + x] = read_u16(memory->vram + SCRAMBLED(offset, scramble));
        }
    }
    *depth = made;
    return true;
}
