/* The drawing state, which GP0 commands E1 to E6 set. A reset clears all of it. */
#ifndef PS1_SETTINGS_H
#define PS1_SETTINGS_H

#include "ps1/commands.h"
#include "ps1/vram.h"

/* The earliest consoles have the v0 chip, and all later ones the v2. */
typedef enum {
    PS1_GPU_V2,
    PS1_GPU_V0,
} Ps1Version;

/* B is what VRAM holds, and F the new colour. */
typedef enum {
    PS1_BLEND_AVERAGE,     /* B/2 + F/2 */
    PS1_BLEND_ADD,         /* B + F */
    PS1_BLEND_SUBTRACT,    /* B - F */
    PS1_BLEND_ADD_QUARTER, /* B + F/4 */
} Ps1Blend;

typedef enum {
    PS1_TEXELS_4_BIT,
    PS1_TEXELS_8_BIT,
    PS1_TEXELS_15_BIT,
} Ps1TexelDepth;

enum {
    PS1_PAGE_TEXELS = 256, /* each way */
};

/* Where in VRAM texel (0, 0) lies, and how to read it. */
typedef struct {
    int32_t x;
    int32_t y;
    Ps1TexelDepth depth;
} Ps1TexturePage;

/* The bits of a texture coordinate that are in `mask` are replaced, so that a tile repeats. */
typedef struct {
    uint8_t mask;
    uint8_t offset;
} Ps1Window;

typedef struct {
    Ps1TexturePage page;
    Ps1Blend blend;
    bool dithers;
    bool draws_to_shown_field;
    bool flips_x; /* rectangles only */
    bool flips_y;
    Ps1Window window_u;
    Ps1Window window_v;
    int32_t left; /* the drawing area, with all four edges in it */
    int32_t top;
    int32_t right;
    int32_t bottom;
    int32_t offset_x;
    int32_t offset_y;
    bool sets_mask;
    bool checks_mask;
} Ps1Settings;

/* Carries out one of the commands E1 to E6. */
void ps1_change_setting(Ps1Settings *settings, Ps1Version version, Ps1Action action, uint32_t word);

/* The low nine bits of the draw mode, which every textured polygon also sets, and for good. */
static inline void ps1_set_page_attribute(Ps1Settings *settings, uint32_t attribute)
{
    const int32_t depth = ps1_field(attribute, 7, 8);
    settings->page.x = 64 * ps1_field(attribute, 0, 3);
    settings->page.y = 256 * ps1_field(attribute, 4, 4);
    settings->page.depth = depth < PS1_TEXELS_15_BIT ? (Ps1TexelDepth)depth : PS1_TEXELS_15_BIT;
    settings->blend = (Ps1Blend)ps1_field(attribute, 5, 6);
}

/* A halfword holds 1 << this many texels. */
static inline int32_t ps1_packing_shift(Ps1TexelDepth depth)
{
    return PS1_TEXELS_15_BIT - (int32_t)depth;
}

/* Its width or height is zero or less when nothing can be drawn. */
static inline Ps1Rectangle ps1_drawing_area(const Ps1Settings *settings)
{
    return (Ps1Rectangle){settings->left, settings->top, settings->right - settings->left + 1,
                          settings->bottom - settings->top + 1};
}

#endif
