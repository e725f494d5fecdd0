/* The commands of the GPU's two ports. GP0 draws and transfers; GP1 resets and drives the display. */
#ifndef PS1_COMMANDS_H
#define PS1_COMMANDS_H

#include <stdint.h>

typedef enum {
    PS1_GP0,
    PS1_GP1,
} Ps1Port;

typedef enum {
    PS1_NO_EFFECT,

    PS1_POLYGON,
    PS1_LINE,
    PS1_RECTANGLE,
    PS1_FILL,
    PS1_COPY,
    PS1_UPLOAD,
    PS1_READ_BACK,
    PS1_CLEAR_CACHES,
    PS1_DRAW_MODE,
    PS1_TEXTURE_WINDOW,
    PS1_AREA_TOP_LEFT,
    PS1_AREA_BOTTOM_RIGHT,
    PS1_DRAWING_OFFSET,
    PS1_MASK_SETTING,

    PS1_RESET,
    PS1_ABANDON_COMMAND,
    PS1_DISPLAY_OFF,
    PS1_DISPLAY_START,
    PS1_HORIZONTAL_RANGE,
    PS1_VERTICAL_RANGE,
    PS1_DISPLAY_MODE,
} Ps1Action;

/* A run of command numbers that do the same thing. */
typedef struct {
    uint8_t first;
    uint8_t last;
    uint8_t words; /* with the first; 0 for a draw, whose flags decide */
    Ps1Action action;
    const char *name;
} Ps1Command;

/* Flags in the first word of a draw. One that means nothing to a shape is ignored. */
enum {
    PS1_FLAG_RAW_TEXTURE = 1 << 24,
    PS1_FLAG_SEMI_TRANSPARENT = 1 << 25,
    PS1_FLAG_TEXTURED = 1 << 26,
    PS1_FLAG_MORE_VERTICES = 1 << 27, /* a quad or a polyline */
    PS1_FLAG_GOURAUD = 1 << 28,       /* a rectangle has its size code in this bit and the last */
};

/* The command that starts with this word. Every word starts one. */
const Ps1Command *ps1_command(Ps1Port port, uint32_t word);

/* Bits `first` to `last` of a word. */
static inline int32_t ps1_field(uint32_t word, uint32_t first, uint32_t last)
{
    return (int32_t)((word >> first) & ((2U << (last - first)) - 1));
}

static inline bool ps1_bit(uint32_t word, uint32_t bit)
{
    return ps1_field(word, bit, bit) != 0;
}

/* The GPU holds a coordinate in 11 bits, with a sign. */
static inline int32_t ps1_coordinate(int32_t value)
{
    return ((value & 2047) ^ 1024) - 1024;
}

#endif
