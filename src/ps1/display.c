#include "ps1/display.h"

#include "base/bytes.h"
#include "base/numbers.h"

enum {
    NTSC_CLOCKS_IN_LINE = 3413,
    NTSC_LINES_IN_FIELD = 263,
    PAL_CLOCKS_IN_LINE = 3406,
    PAL_LINES_IN_FIELD = 314,
};

static const uint32_t OPAQUE_BLACK = 0xFF000000;

static void set_mode(Ps1Display *display, uint32_t word)
{
    /* For widths of 256, 320, 512 and 640, and then for 368, which has a bit to itself. */
    static const int32_t clocks_per_pixel[] = {10, 8, 5, 4, 7};
    display->clocks_per_pixel = clocks_per_pixel[ps1_bit(word, 6) ? 4 : ps1_field(word, 0, 1)];
    display->weaves_fields = ps1_bit(word, 2) && ps1_bit(word, 5);
    display->is_pal = ps1_bit(word, 3);
    display->is_24_bit = ps1_bit(word, 4);
}

void ps1_display_reset(Ps1Display *display)
{
    *display = (Ps1Display){
        .is_off = true, .first_clock = 0x200, .end_clock = 0xC00, .first_line = 16, .end_line = 256};
    set_mode(display, 0);
}

void ps1_display_change(Ps1Display *display, Ps1Action action, uint32_t word)
{
    switch (action) {
    case PS1_DISPLAY_OFF:
        display->is_off = ps1_bit(word, 0);
        break;
    case PS1_DISPLAY_START:
        display->start_x = ps1_field(word, 0, 9);
        display->start_y = ps1_field(word, 10, 18);
        break;
    case PS1_HORIZONTAL_RANGE:
        display->first_clock = ps1_field(word, 0, 11);
        display->end_clock = ps1_field(word, 12, 23);
        break;
    case PS1_VERTICAL_RANGE:
        display->first_line = ps1_field(word, 0, 9);
        display->end_line = ps1_field(word, 10, 19);
        break;
    case PS1_DISPLAY_MODE:
        set_mode(display, word);
        break;
    default:
        break;
    }
}

static int32_t length_within(int32_t first, int32_t end, int32_t limit)
{
    return max_i32(0, min_i32(end, limit) - first);
}

/* The size comes from the two ranges, not from the mode's nominal width. */
Ps1View ps1_display_view(const Ps1Display *display)
{
    const int32_t clocks = length_within(display->first_clock, display->end_clock,
                                         display->is_pal ? PAL_CLOCKS_IN_LINE : NTSC_CLOCKS_IN_LINE);
    const int32_t lines = length_within(display->first_line, display->end_line,
                                        display->is_pal ? PAL_LINES_IN_FIELD : NTSC_LINES_IN_FIELD);
    const int32_t width = (clocks / display->clocks_per_pixel + 2) & ~3;
    const int32_t height = display->weaves_fields ? 2 * lines : lines;
    return (Ps1View){
        {display->start_x, display->start_y, width, height}, display->is_24_bit, display->is_off};
}

uint32_t ps1_view_offset(const Ps1View *view, int32_t x, int32_t y, int32_t byte)
{
    const int32_t pixel_bytes = view->is_24_bit ? PS1_CHANNELS : PS1_PIXEL_BYTES;
    const int32_t in_row = view->area.x * PS1_PIXEL_BYTES + x * pixel_bytes + byte;
    return ps1_vram_offset(0, view->area.y + y) + (uint32_t)in_row % PS1_ROW_BYTES;
}

static inline uint32_t shown_colour(const Ps1View *view, const uint8_t *vram, int32_t x, int32_t y)
{
    if (view->is_black) {
        return OPAQUE_BLACK;
    }
    if (!view->is_24_bit) {
        return ps1_widen_pixel(read_u16(vram + ps1_view_offset(view, x, y, 0)));
    }
    uint32_t colour = OPAQUE_BLACK;
    for (int32_t channel = 0; channel < PS1_CHANNELS; channel++) {
        colour |= (uint32_t)vram[ps1_view_offset(view, x, y, channel)] << (8 * channel);
    }
    return colour;
}

uint32_t ps1_view_colour(const Ps1View *view, const uint8_t *vram, int32_t x, int32_t y)
{
    return shown_colour(view, vram, x, y);
}

void ps1_view_read(const Ps1View *view, const uint16_t *vram, uint8_t *rgba)
{
    const Ps1View shown = *view;
    for (int32_t y = 0; y < shown.area.height; y++) {
        for (int32_t x = 0; x < shown.area.width; x++) {
            write_u32(rgba, shown_colour(&shown, (const uint8_t *)vram, x, y));
            rgba += sizeof(uint32_t);
        }
    }
}
