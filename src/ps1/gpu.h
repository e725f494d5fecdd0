/* The PlayStation's GPU: words go in at two ports, and pixels come out in VRAM. It is two-dimensional
 * and all in integers, with no depth buffer: later pixels simply cover earlier ones. */
#ifndef PS1_GPU_H
#define PS1_GPU_H

#include "base/cpu.h"
#include "base/observer.h"
#include "ps1/batch.h"
#include "ps1/display.h"
#include "ps1/palette_cache.h"
#include "ps1/settings.h"
#include "ps1/texture_cache.h"

enum {
    PS1_MAX_COMMAND_WORDS = 12, /* a textured Gouraud quad */
    PS1_NO_PARITY = 2,
};

/* The polygon, line or rectangle command in hand, or else the last one. It is filled in by the time an
 * observer hears that it begins, except for what its later words bring. */
typedef struct {
    const Ps1Command *command;
    uint32_t first_word;
    bool is_gouraud;
    bool is_textured;
    bool is_raw; /* textured, and not modulated */
    bool is_semi_transparent;
    bool is_dithered;
    bool is_open; /* begun, and not yet ended */
    DrawChoice choice;
    uint32_t vertex_count; /* so far; a rectangle has one */
    Ps1Rectangle area;     /* the drawing area */
} Ps1Draw;

/* The GP0 command whose words are arriving. A quad, a polyline and an upload act before they are whole,
 * so a command goes in steps, each of which says how many words the next one needs. */
typedef struct {
    const Ps1Command *command;                 /* nullptr between commands */
    uint32_t words[2 * PS1_MAX_COMMAND_WORDS]; /* with room to copy more than is needed */
    uint32_t count;
    uint32_t step_start; /* the step in hand is words[step_start] up to words[needed] */
    uint32_t needed;
    bool has_acted;
} Ps1Gathering;

typedef struct {
    Ps1Rectangle target;
    int32_t column; /* of the next halfword, within the target */
    int32_t row;    /* the target's height when no upload is under way */
    bool ignores_mask;
} Ps1Upload;

/* Hears each command just before it acts. The later steps of a quad or polyline come as further calls
 * with only their new words, and `continues` set. The data of an upload does not come at all. */
typedef struct {
    void *context;
    void (*heard)(void *context, Ps1Port port, const uint32_t *words, uint32_t count, bool continues);
} Ps1Listener;

typedef struct Ps1Rasteriser Ps1Rasteriser;

typedef struct {
    /* The owner sets these as it likes. */
    const Observer *observer;
    Ps1Listener listener;
    uint32_t last_draw; /* ps1_write_gp0 returns once this one has ended */
    bool is_restoring;  /* a dump is rebuilding its starting state */
    bool only_counts;   /* commands are gathered and draws counted, but VRAM is left alone */

    const Ps1Rasteriser *rasteriser;
    Ps1Version version;
    uint32_t draws; /* ended so far */
    int32_t field;  /* 0 or 1: the half of an interlaced picture that is being shown */
    Ps1Settings settings;
    Ps1Display display;
    Ps1Gathering gathering;
    Ps1Draw draw;
    Ps1Upload upload;
    Ps1PaletteCache palette_cache;
    Ps1TextureCache texture_cache;
    Ps1Batch batch;

    /* A vector that starts in the last row may reach past its end. */
    alignas(64) uint16_t vram[PS1_VRAM_WIDTH * PS1_VRAM_HEIGHT + PS1_WIDEST_VECTOR];
} Ps1Gpu;

/* Takes a zeroed GPU to its state at power-on. */
void ps1_switch_on(Ps1Gpu *gpu, Ps1Version version, GereplayCpu cpu);

/* Sends words, at any alignment, and returns how many were taken: all, unless `last_draw` ended. */
uint32_t ps1_write_gp0(Ps1Gpu *gpu, const uint8_t *words, uint32_t count);

/* Brings VRAM up to date: until then, the last few primitives may be waiting to be drawn together. */
void ps1_finish_drawing(Ps1Gpu *gpu);

/* Acts at once, even in the middle of a GP0 command. */
void ps1_write_gp1(Ps1Gpu *gpu, uint32_t word);

/* Forgets the GP0 command in progress. What it has drawn or uploaded stays. */
void ps1_abandon_command(Ps1Gpu *gpu);

void ps1_vertical_sync(Ps1Gpu *gpu);

/* While an interlaced picture is shown, draws and fills leave the rows of the current field alone,
 * anywhere in VRAM. This gives `y & 1` of those rows, or PS1_NO_PARITY. */
static inline int32_t ps1_protected_parity(const Ps1Gpu *gpu)
{
    const bool protects = gpu->display.weaves_fields && !gpu->settings.draws_to_shown_field;
    return protects ? (gpu->display.start_y + gpu->field) & 1 : PS1_NO_PARITY;
}

#endif
