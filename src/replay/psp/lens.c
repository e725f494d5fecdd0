/* The PSP as a Lens. */
#include "ge/describe.h"
#include "replay/psp/results.h"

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
    GereplayDisplay buffer = {0};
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
    const GereplayDisplay buffer = {frame->address, frame->stride,
                                    place.byte_count == MAX_PIXEL_BYTES ? PIXEL_8888 : PIXEL_565};
    for (uint32_t byte = 0; byte < place.byte_count; byte++) {
        place.offsets[byte] = (psp_pixel_offset(&buffer, x, y) + byte) & VRAM_OFFSET_MASK;
    }
    return place;
}

static bool is_past_frame(const void *machine)
{
    (void)machine;
    return false;
}

const Lens psp_lens = {
    .hold = hold,
    .describe_draw = describe_draw,
    .describe_frame = describe_frame,
    .locate_pixel = locate_pixel,
    .is_past_frame = is_past_frame,
};
