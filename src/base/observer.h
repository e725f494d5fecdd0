/* The one seam for looking into a replay, the same for both consoles. Everything in inspect/ is built
 * on it. Places are byte offsets into VRAM as stored, after any scrambling.
 *
 * Callbacks run inside the pipeline, where floating point may be rounding toward zero. */
#ifndef BASE_OBSERVER_H
#define BASE_OBSERVER_H

#include <stddef.h>
#include <stdint.h>

constexpr uint32_t NOT_IN_VRAM = UINT32_MAX;

/* What becomes of a draw. A skipped one still reads its vertices and changes state. */
typedef enum {
    DRAW_SKIPPED,
    DRAW_UNWATCHED, /* drawn at full speed, with no fragments reported */
    DRAW_WATCHED,
} DrawChoice;

/* In the order that the hardware tests. */
typedef enum {
    REJECTED_BY_NOTHING,
    REJECTED_BY_DEPTH_RANGE,
    REJECTED_BY_ALPHA_TEST,
    REJECTED_BY_COLOUR_TEST,
    REJECTED_BY_STENCIL_TEST,
    REJECTED_BY_DEPTH_TEST,
    REJECTED_BY_TRANSPARENT_TEXEL, /* PS1 */
    REJECTED_BY_MASK_BIT,          /* PS1 */
} Rejection;

/* What a fragment's outcome rests on, and what it stores. On a PS1, "stencil" is the mask bit. */
typedef enum {
    READS_COLOUR = 1 << 0, /* blending, a logic op, or a write mask that keeps some colour bits */
    READS_STENCIL = 1 << 1,
    READS_DEPTH = 1 << 2,
    WRITES_COLOUR = 1 << 3,
    WRITES_STENCIL = 1 << 4,
    WRITES_DEPTH = 1 << 5,
    IS_TEXTURED = 1 << 6,
} FragmentAccess;

enum {
    MAX_TEXEL_SOURCES = 8, /* bilinear filtering in two mip levels */
};

/* Colours are 0xAABBGGRR, widened to 8 bits a channel as the frame shows them. */
typedef struct {
    uint16_t x;
    uint16_t y;
    uint32_t colour_offset;
    uint32_t depth_offset; /* NOT_IN_VRAM unless it reads or writes depth */
    uint32_t before;
    uint32_t after;
    uint32_t texel; /* after filtering */
    uint16_t depth;
    uint16_t depth_before;
    uint8_t rejection; /* a Rejection */
    uint8_t access;    /* FragmentAccess bits */

    /* The texels in VRAM that had weight in it, the heaviest first; none for a texture elsewhere. */
    uint8_t source_count;
    uint32_t sources[MAX_TEXEL_SOURCES];
} FragmentEvent;

/* Fragments of one primitive, in an order that gives the replay's result. VRAM already holds it. */
typedef struct {
    const FragmentEvent *fragments;
    size_t count;
    bool starts_primitive; /* on a PSP, all texels of a primitive come from before this moment */
    uint8_t pixel_bytes;
    uint8_t source_bytes; /* of each texel source */
    bool uses_palette;
} FragmentEvents;

typedef enum {
    WRITE_BY_CPU, /* a dump's copies, and PS1 uploads */
    WRITE_BY_FILL,
    WRITE_BY_TRANSFER,
} WriteKind;

/* A run of bytes that reached VRAM without a draw. VRAM already holds it. */
typedef struct {
    WriteKind kind;
    uint32_t offset;
    uint32_t length;
    uint32_t source_offset; /* or NOT_IN_VRAM */
} WriteEvent;

/* A run of bytes that went into the GPU's own palette. */
typedef struct {
    uint32_t palette_offset;
    uint32_t length;
    uint32_t source_offset; /* or NOT_IN_VRAM */
} PaletteEvent;

/* Any callback may be nullptr; without `draw_begins`, every draw is watched. PSP immediate vertices are
 * not draws: they come between two, as `immediate_begins`, with the number of the draw before. */
typedef struct {
    void *context;
    DrawChoice (*draw_begins)(void *context, uint32_t draw);
    void (*draw_ended)(void *context, uint32_t draw);
    DrawChoice (*immediate_begins)(void *context, uint32_t previous_draw);
    void (*fragments)(void *context, const FragmentEvents *events);
    void (*memory_written)(void *context, const WriteEvent *event);
    void (*palette_loaded)(void *context, const PaletteEvent *event);
} Observer;

#endif
