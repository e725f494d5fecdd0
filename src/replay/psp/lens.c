/* The PSP as a Lens. */
#include "ge/describe.h"
#include "replay/psp/disassembly.h"
#include "replay/psp/results.h"
#include "replay/psp/state_notes.h"

#include <stdio.h>

static void describe_input(const void *context, cJSON *info)
{
    const PspInput *const input = &((const PspMachine *)context)->input;
    json_add_word(info, "format", input->is_list ? "display-list" : "ppdmp");
    if (!input->is_list) {
        json_add_number(info, "version", input->dump.version);
    }
    if (input->dump.disc_id[0] != '\0') {
        json_add(info, "disc_id", cJSON_CreateString(input->dump.disc_id));
    }
}

static bool hold(void *context, const Setting *settings, size_t count, Error *error)
{
    return tap_hold(&((PspMachine *)context)->tap, settings, count, error);
}

static DrawDescription describe_draw(void *context)
{
    const PspMachine *const machine = context;
    return ge_describe_draw(machine->ge, machine->tap.last_word);
}

static bool describe_frame(void *machine, const GereplayDisplay *display, BufferDescription *frame,
                           Error *error)
{
    GereplayDisplay buffer = {};
    if (!psp_start(machine, error) || !psp_frame_buffer(machine, display, &buffer, error)) {
        return false;
    }
    *frame = describe_colour_buffer(buffer.address - VRAM_ADDRESS, buffer.stride, (PixelFormat)buffer.format,
                                    FRAME_WIDTH, FRAME_HEIGHT);
    return true;
}

static PixelPlace locate_pixel(const BufferDescription *frame, uint32_t x, uint32_t y)
{
    PixelPlace place = {.byte_count = frame->pixel_bits / 8};
    const GereplayDisplay buffer = {frame->address, frame->stride, frame->format_code};
    for (uint32_t byte = 0; byte < place.byte_count; byte++) {
        place.offsets[byte] = (psp_pixel_offset(&buffer, x, y) + byte) & VRAM_OFFSET_MASK;
    }
    return place;
}

static uint32_t read_pixel(void *context, const BufferDescription *frame, uint32_t x, uint32_t y)
{
    PspMachine *const machine = context;
    uint8_t rgba[sizeof(uint32_t)] = {};
    Error reported_by_the_next_run;
    if (psp_start(machine, &reported_by_the_next_run)) {
        ge_read_pixels(machine->ge, locate_pixel(frame, x, y).offsets[0], (PixelFormat)frame->format_code, 1,
                       rgba);
    }
    return read_u32(rgba);
}

/* --display shows only a frame's worth, so for a pixel beyond that it is pointed further into the buffer. */
static void describe_place(const BufferDescription *buffer, uint32_t offset, cJSON *place)
{
    const uint32_t bytes = buffer->pixel_bits / 8;
    const uint32_t pixel = ((offset - buffer->offset) & VRAM_OFFSET_MASK) / bytes;
    const uint32_t column = buffer->stride > 0 ? pixel % buffer->stride : pixel;
    const uint32_t row = buffer->stride > 0 ? pixel / buffer->stride : 0;
    const uint32_t x = column % FRAME_WIDTH;
    const uint32_t y = row % FRAME_HEIGHT;
    const uint32_t start = buffer->offset + ((row - y) * buffer->stride + (column - x)) * bytes;
    char display[sizeof "0x04000000,4294967295,8888"];
    (void)snprintf(display, sizeof display, "0x%08X,%u,%s", VRAM_ADDRESS + (start & VRAM_OFFSET_MASK),
                   buffer->stride, buffer->format);
    json_add(place, "display", cJSON_CreateString(display));
    json_add_number(place, "x", x);
    json_add_number(place, "y", y);
}

static bool draw_picture(void *machine, const GereplayDisplay *display, GereplayPicture *picture,
                         Error *error)
{
    const GereplayDisplay target = colour_buffer(ge_registers(((const PspMachine *)machine)->ge));
    return psp_frame(machine, display != nullptr ? display : &target, picture, error);
}

static uint64_t identify_texture(void *machine, uint32_t level, BufferDescription *texture)
{
    Ge *const ge = ((PspMachine *)machine)->ge;
    *texture = describe_texture_level(&ge_draw_state(ge)->texture, level);
    return ge_identify_texture(ge, level);
}

static void read_texture(void *machine, uint32_t level, uint8_t *rgba)
{
    ge_read_texture(((PspMachine *)machine)->ge, level, rgba);
}

static bool is_past_frame([[maybe_unused]] const void *machine)
{
    return false;
}

const Lens psp_lens = {
    .has_depth = true,
    .describe_input = describe_input,
    .hold = hold,
    .describe_draw = describe_draw,
    .describe_frame = describe_frame,
    .locate_pixel = locate_pixel,
    .read_pixel = read_pixel,
    .describe_place = describe_place,
    .draw_picture = draw_picture,
    .identify_texture = identify_texture,
    .read_texture = read_texture,
    .note_state = psp_note_state,
    .list_commands = psp_list_commands,
    .is_past_frame = is_past_frame,
};
