/* The video output: which part of VRAM is shown, and how. */
#ifndef PS1_DISPLAY_H
#define PS1_DISPLAY_H

#include "ps1/commands.h"
#include "ps1/vram.h"

/* What GP1 commands 03 to 08 set. */
typedef struct {
    bool is_off;
    int32_t start_x; /* in halfwords, whatever the depth */
    int32_t start_y;
    int32_t first_clock; /* of the video clock, along a scan line */
    int32_t end_clock;
    int32_t first_line;
    int32_t end_line;
    int32_t clocks_per_pixel;
    bool is_pal;
    bool is_24_bit;
    bool weaves_fields; /* 480 lines, interlaced */
} Ps1Display;

/* A part of VRAM seen as a picture. */
typedef struct {
    Ps1Rectangle area; /* x is in halfwords, and the width in the picture's pixels */
    bool is_24_bit;
    bool is_black;
} Ps1View;

void ps1_display_reset(Ps1Display *display);
void ps1_display_change(Ps1Display *display, Ps1Action action, uint32_t word);

/* What the television shows, without borders. Its width or height may be 0. */
Ps1View ps1_display_view(const Ps1Display *display);

/* The offset in VRAM of one byte of the picture's pixel (x, y). A 15-bit pixel has bytes 0 and 1; a
 * 24-bit one has 0 to 2, for red, green and blue, and can straddle the end of a row. */
uint32_t ps1_view_offset(const Ps1View *view, int32_t x, int32_t y, int32_t byte);

/* One pixel of the picture, as 0xAABBGGRR. */
uint32_t ps1_view_colour(const Ps1View *view, const uint8_t *vram, int32_t x, int32_t y);

/* Writes the picture's rows, at four bytes a pixel. */
void ps1_view_read(const Ps1View *view, const uint16_t *vram, uint8_t *rgba);

#endif
