/* The PlayStation's video memory: one sheet of halfwords that holds frame buffers, textures and
 * palettes alike. docs/hardware/ps1.md describes the hardware behind every file in this folder. */
#ifndef PS1_VRAM_H
#define PS1_VRAM_H

#include <stdint.h>

enum {
    PS1_VRAM_WIDTH = 1024,
    PS1_VRAM_HEIGHT = 512,
    PS1_PIXEL_BYTES = 2,
    PS1_ROW_BYTES = PS1_VRAM_WIDTH * PS1_PIXEL_BYTES,
    PS1_VRAM_BYTES = PS1_VRAM_HEIGHT * PS1_ROW_BYTES,
};

/* A pixel is five bits each of red, green and blue, from the lowest up, and then the mask bit. In a
 * texel, that bit allows semi-transparency. */
enum {
    PS1_CHANNELS = 3,
    PS1_CHANNEL_BITS = 5,
    PS1_CHANNEL_MAX = 31,
    PS1_DROPPED_BITS = 3, /* of an 8-bit channel */
    PS1_MASK_BIT = 0x8000,
};

/* Where it stands for VRAM, a rectangle that runs off an edge continues at the opposite one. */
typedef struct {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} Ps1Rectangle;

/* Counted in halfwords. Columns and rows wrap independently. */
static inline uint32_t ps1_vram_index(int32_t x, int32_t y)
{
    return ((uint32_t)y % PS1_VRAM_HEIGHT) * PS1_VRAM_WIDTH + (uint32_t)x % PS1_VRAM_WIDTH;
}

static inline uint32_t ps1_vram_offset(int32_t x, int32_t y)
{
    return ps1_vram_index(x, y) * PS1_PIXEL_BYTES;
}

/* How many of `count` halfwords from column x come before the row wraps. */
static inline int32_t ps1_before_wrap(int32_t x, int32_t count)
{
    const int32_t room = PS1_VRAM_WIDTH - (x & (PS1_VRAM_WIDTH - 1));
    return count < room ? count : room;
}

/* Two runs on a circle meet if either holds the start of the other. */
static inline bool ps1_runs_meet(int32_t a, int32_t a_length, int32_t b, int32_t b_length, int32_t circle)
{
    return (((b - a) & (circle - 1)) < a_length) | (((a - b) & (circle - 1)) < b_length);
}

static inline bool ps1_rectangles_meet(Ps1Rectangle a, Ps1Rectangle b)
{
    return ps1_runs_meet(a.x, a.width, b.x, b.width, PS1_VRAM_WIDTH) &&
           ps1_runs_meet(a.y, a.height, b.y, b.height, PS1_VRAM_HEIGHT);
}

/* As 0xAABBGGRR. The low bits of a channel stay clear, so white is 248. The mask bit takes alpha
 * from 255 to 254, which keeps it without hiding the picture. */
static inline uint32_t ps1_widen_pixel(uint32_t pixel)
{
    const uint32_t colour = (pixel & 0x001F) << 3 | (pixel & 0x03E0) << 6 | (pixel & 0x7C00) << 9;
    return colour | (0xFF - (pixel >> 15)) << 24;
}

#endif
