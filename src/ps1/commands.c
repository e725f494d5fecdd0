#include "ps1/commands.h"

/* The first row that fits counts, and the last row of each port fits everything. */
static const Ps1Command GP0_COMMANDS[] = {
    {0x20, 0x3F, 0, PS1_POLYGON, "POLYGON"},
    {0x60, 0x7F, 0, PS1_RECTANGLE, "RECTANGLE"},
    {0x40, 0x5F, 0, PS1_LINE, "LINE"},
    {0xE1, 0xE1, 1, PS1_DRAW_MODE, "DRAW_MODE"},
    {0xE2, 0xE2, 1, PS1_TEXTURE_WINDOW, "TEXTURE_WINDOW"},
    {0xE3, 0xE3, 1, PS1_AREA_TOP_LEFT, "AREA_TOP_LEFT"},
    {0xE4, 0xE4, 1, PS1_AREA_BOTTOM_RIGHT, "AREA_BOTTOM_RIGHT"},
    {0xE5, 0xE5, 1, PS1_DRAWING_OFFSET, "DRAWING_OFFSET"},
    {0xE6, 0xE6, 1, PS1_MASK_SETTING, "MASK_SETTING"},
    {0x01, 0x01, 1, PS1_CLEAR_CACHES, "CLEAR_CACHES"},
    {0x02, 0x02, 3, PS1_FILL, "FILL"},
    {0x80, 0x9F, 4, PS1_COPY, "COPY"},
    {0xA0, 0xBF, 3, PS1_UPLOAD, "UPLOAD"},
    {0xC0, 0xDF, 3, PS1_READ_BACK, "READ_BACK"},
    {0x1F, 0x1F, 1, PS1_NO_EFFECT, "INTERRUPT"},
    {0x00, 0xFF, 1, PS1_NO_EFFECT, "NOP"},
};

static const Ps1Command GP1_COMMANDS[] = {
    {0x00, 0x00, 1, PS1_RESET, "RESET"},
    {0x01, 0x01, 1, PS1_ABANDON_COMMAND, "ABANDON_COMMAND"},
    {0x02, 0x02, 1, PS1_NO_EFFECT, "ACKNOWLEDGE_INTERRUPT"},
    {0x03, 0x03, 1, PS1_DISPLAY_OFF, "DISPLAY_OFF"},
    {0x04, 0x04, 1, PS1_NO_EFFECT, "DMA_DIRECTION"},
    {0x05, 0x05, 1, PS1_DISPLAY_START, "DISPLAY_START"},
    {0x06, 0x06, 1, PS1_HORIZONTAL_RANGE, "HORIZONTAL_RANGE"},
    {0x07, 0x07, 1, PS1_VERTICAL_RANGE, "VERTICAL_RANGE"},
    {0x08, 0x08, 1, PS1_DISPLAY_MODE, "DISPLAY_MODE"},
    {0x09, 0x09, 1, PS1_NO_EFFECT, "ALLOW_2MB"},
    {0x10, 0x1F, 1, PS1_NO_EFFECT, "READ_REGISTER"},
    {0x00, 0x3F, 1, PS1_NO_EFFECT, "NOP"},
};

const Ps1Command *ps1_command(Ps1Port port, uint32_t word)
{
    const int32_t number = ps1_field(word, 24, port == PS1_GP0 ? 31 : 29);
    const Ps1Command *command = port == PS1_GP0 ? GP0_COMMANDS : GP1_COMMANDS;
    while (number < command->first || number > command->last) {
        command++;
    }
    return command;
}
