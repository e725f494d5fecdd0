/* The PlayStation as a Lens. */
#include "base/text.h"
#include "ps1/describe.h"
#include "replay/ps1/disassembly.h"
#include "replay/ps1/pictures.h"

#include <stdlib.h>

static Ps1Gpu *gpu_of(void *machine)
{
    return &((Ps1Machine *)machine)->player->gpu;
}

static void describe_input(const void *machine, cJSON *info)
{
    const Psxgpu *const dump = &((const Ps1Machine *)machine)->input.dump;
    const bool is_dump = dump->packets.data != nullptr;
    json_add_word(info, "format", is_dump ? "psxgpu" : "ordering-table");
    if (is_dump) {
        json_add_number(info, "version", 1); /* the only one that there is */
    }
    if (dump->serial.size > 0) {
        char *const serial = strndup((const char *)dump->serial.data, dump->serial.size);
        char *const valid = serial != nullptr ? text_as_utf8(serial) : nullptr;
        json_add(info, "disc_id", cJSON_CreateString(valid));
        free(valid);
        free(serial);
    }
    json_add_word(info, "gpu", dump->has_old_gpu ? "v0" : "v2");
}

static bool hold([[maybe_unused]] void *machine, [[maybe_unused]] const Setting *settings, size_t count,
                 Error *error)
{
    return count == 0 || error_set(error, "--set holds a PSP's registers, and does not apply to a PS1");
}

static DrawDescription describe_draw(void *machine)
{
    return ps1_describe_draw(gpu_of(machine));
}

static bool describe_frame(void *machine, const GereplayDisplay *display, BufferDescription *frame,
                           Error *error)
{
    const Ps1View view = ps1_frame_view(machine);
    *frame = ps1_describe_view(&view);
    return ps1_check_frame(machine, display, error);
}

static Ps1View view_of(const BufferDescription *buffer)
{
    return (Ps1View){
        .area = {(int32_t)buffer->x, (int32_t)buffer->y, (int32_t)buffer->width, (int32_t)buffer->height},
        .is_24_bit = buffer->pixel_bits == 8 * PS1_CHANNELS,
    };
}

static PixelPlace locate_pixel(const BufferDescription *frame, uint32_t x, uint32_t y)
{
    const Ps1View view = view_of(frame);
    PixelPlace place = {.byte_count = frame->pixel_bits / 8};
    for (uint32_t byte = 0; byte < place.byte_count; byte++) {
        place.offsets[byte] = ps1_view_offset(&view, (int32_t)x, (int32_t)y, (int32_t)byte);
    }
    return place;
}

static uint32_t read_pixel(void *machine, const BufferDescription *frame, uint32_t x, uint32_t y)
{
    const Ps1View view = view_of(frame);
    return ps1_view_colour(&view, (const uint8_t *)gpu_of(machine)->vram, (int32_t)x, (int32_t)y);
}

/* In the picture of all of VRAM. */
static void describe_place([[maybe_unused]] const BufferDescription *buffer, uint32_t offset, cJSON *place)
{
    json_add_number(place, "vram_x", offset % PS1_ROW_BYTES / PS1_PIXEL_BYTES);
    json_add_number(place, "vram_y", offset / PS1_ROW_BYTES);
}

static uint64_t identify_texture(void *machine, [[maybe_unused]] uint32_t level, BufferDescription *texture)
{
    *texture = describe_draw(machine).texture;
    return ps1_identify_page(gpu_of(machine));
}

static void read_texture(void *machine, [[maybe_unused]] uint32_t level, uint8_t *rgba)
{
    ps1_read_page(gpu_of(machine), rgba);
}

static bool is_past_frame(const void *machine)
{
    return ps1_is_past_last_frame(machine);
}

const Lens ps1_lens = {
    .describe_input = describe_input,
    .hold = hold,
    .describe_draw = describe_draw,
    .describe_frame = describe_frame,
    .locate_pixel = locate_pixel,
    .read_pixel = read_pixel,
    .describe_place = describe_place,
    .draw_picture = ps1_draw_picture,
    .identify_texture = identify_texture,
    .read_texture = read_texture,
    .note_state = ps1_note_state,
    .list_commands = ps1_list_commands,
    .is_past_frame = is_past_frame,
};
