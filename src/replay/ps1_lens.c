/* The PlayStation as a Lens. */
#include "ps1/describe.h"
#include "replay/ps1_pictures.h"

static Ps1Gpu *gpu_of(void *machine)
{
    return &((Ps1Machine *)machine)->player->gpu;
}

static bool hold(void *machine, const Setting *settings, size_t count, Error *error)
{
    (void)machine;
    (void)settings;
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

static bool is_past_frame(const void *machine)
{
    return ps1_is_past_last_frame(machine);
}

const Lens ps1_lens = {
    .hold = hold,
    .describe_draw = describe_draw,
    .describe_frame = describe_frame,
    .locate_pixel = locate_pixel,
    .is_past_frame = is_past_frame,
};
