#include "ps1/settings.h"

enum {
    WINDOW_STEP_TEXELS = 8,
};

static Ps1Window window_of(int32_t mask, int32_t offset)
{
    return (Ps1Window){(uint8_t)(WINDOW_STEP_TEXELS * mask), (uint8_t)(WINDOW_STEP_TEXELS * (offset & mask))};
}

void ps1_change_setting(Ps1Settings *settings, Ps1Version version, Ps1Action action, uint32_t word)
{
    /* The old chip cannot flip rectangles, and has one bit fewer for the rows of the drawing area. */
    const bool is_new = version == PS1_GPU_V2;
    const int32_t area_row = ps1_field(word, 10, is_new ? 19 : 18);

    switch (action) {
    case PS1_DRAW_MODE:
        ps1_set_page_attribute(settings, word);
        settings->dithers = ps1_bit(word, 9);
        settings->draws_to_shown_field = ps1_bit(word, 10);
        settings->flips_x = is_new && ps1_bit(word, 12);
        settings->flips_y = is_new && ps1_bit(word, 13);
        break;
    case PS1_TEXTURE_WINDOW:
        settings->window_u = window_of(ps1_field(word, 0, 4), ps1_field(word, 10, 14));
        settings->window_v = window_of(ps1_field(word, 5, 9), ps1_field(word, 15, 19));
        break;
    case PS1_AREA_TOP_LEFT:
        settings->left = ps1_field(word, 0, 9);
        settings->top = area_row;
        break;
    case PS1_AREA_BOTTOM_RIGHT:
        settings->right = ps1_field(word, 0, 9);
        settings->bottom = area_row;
        break;
    case PS1_DRAWING_OFFSET:
        settings->offset_x = ps1_coordinate(ps1_field(word, 0, 10));
        settings->offset_y = ps1_coordinate(ps1_field(word, 11, 21));
        break;
    case PS1_MASK_SETTING:
        settings->sets_mask = ps1_bit(word, 0);
        settings->checks_mask = ps1_bit(word, 1);
        break;
    default:
        break;
    }
}
