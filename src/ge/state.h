/* The registers, decoded into plain names. The rasteriser and the pixel stages read only this. */
#ifndef GE_STATE_H
#define GE_STATE_H

#include "ge/commands.h"
#include "ge/formats.h"
#include "ge/memory.h"

enum {
    MAX_LEVELS = 8,
    MAX_TEXTURE_SIDE = 512, /* a larger size scales the coordinates, but addresses no more texels */
    MAX_SCREEN_SIDE = 1024,
};

/* All four edges are included. */
typedef struct {
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
} PixelRectangle;

/* VRAM offsets. A range may run past 2 MB, and then goes on at the start. */
typedef struct {
    uint32_t start;
    uint32_t length;
} VramRange;

/* The switches that several stages share, with their overrides applied: clear mode turns texturing
 * off, for example, and through mode lighting. */
typedef struct {
    bool through;
    bool clear;
    bool lit;
    bool depth_clip;
    bool culls_clockwise;
    bool culls_anticlockwise;
    bool smooth;
    bool textured;
    bool projective;
    bool vertex_fog; /* vertices get a fog factor, even in clear mode */
    bool fogged;
    bool dithered;
    bool antialiased;
} DrawMode;

typedef struct {
    uint32_t offset;
    uint32_t stride; /* in pixels */
    uint32_t pixel_bytes;
} Buffer;

typedef struct {
    Buffer colour;
    Buffer depth;
    PixelFormat format;
    Scramble depth_scramble;
    bool tests_depth; /* by any comparison but "always" */
    bool writes_depth;

    PixelRectangle drawable; /* within both the scissor and the region */

    /* The region's top-left corner also moves the picture, and an odd x mirrors each four pixels. */
    int32_t moved_left;
    int32_t moved_up;
    bool mirrored;

    bool may_share_memory; /* two accesses of one primitive could meet in the same bytes */
} Target;

/* A texel's offset is a part that depends on the column plus a part that depends on the row. */
typedef struct {
    uint16_t column_mask;
    int32_t column_shift; /* from a column to half bytes */
    uint16_t tile_bits;   /* the bits of a row's bytes that count tiles, which are 8 rows' worth apart */
    uint16_t row_in_band; /* the bits of a row that stay within one band of tiles or blocks */
    uint16_t bytes_in_band;
    uint32_t pitch;
} TexelLayout;

typedef struct {
    GeAddress address;
    const uint8_t
        *memory;    /* VRAM, a snapshot of it, main RAM or the payloads; nullptr if the level is invalid */
    uint32_t start; /* within that memory */
    uint32_t width_log2;
    uint32_t height_log2;
    uint32_t buffer_width;
    uint32_t pitch;
    TexelLayout layout;
    uint32_t reach; /* no texel lies this many bytes from the start */
    bool in_vram;
    bool remapped; /* its offsets wrap at 2 MB, or go through a scrambled view */
    Scramble scramble;
    bool is_snapshot;
    bool is_doubtful;        /* sampling it at all may deserve a warning */
    uint32_t first_doubtful; /* from this many bytes on, a texel may deserve a warning */
} TextureLevel;

typedef struct {
    TexelFormat format;
    uint32_t texel_bits;
    bool swizzled;
    bool clamps[2]; /* u, v */

    uint32_t top_level;
    TextureLevel levels[MAX_LEVELS];

    bool minify_bilinear;
    bool magnify_bilinear;
    bool blends_levels;
    LevelMode level_mode;
    int32_t level_bias;    /* in 1/16 level */
    uint32_t slope_bits;   /* a float */
    bool varies_in_detail; /* the level or the filter depends on the primitive */

    PixelFormat palette_format;
    uint32_t palette_shift;
    uint32_t palette_mask;
    uint32_t palette_base;
    bool palette_per_level;

    bool in_vram;            /* some level is */
    bool may_be_drawn_over;  /* the draw can write to memory that it samples */
    bool is_unsettled;       /* that, or a level is a snapshot: its texels may change with no command */
    bool read_once_per_draw; /* a level is a copy made at the start of the draw */
} Texture;

typedef struct {
    TestComparison comparison; /* COMPARE_ALWAYS when the test is off */
    uint32_t reference;
    uint32_t mask;
} MaskedTest;

typedef struct {
    bool on;
    MaskedTest test;
    StencilOperation on_stencil_fail;
    StencilOperation on_depth_fail;
    StencilOperation on_pass;
} Stencil;

typedef struct {
    BlendEquation equation; /* EQUATION_NONE when blending is off */
    BlendFactor source_factor;
    BlendFactor destination_factor;
    uint32_t fixed_source;
    uint32_t fixed_destination;
} Blend;

enum {
    LOGIC_OP_COPY = 3,
};

typedef struct {
    TextureFunction texture_function;
    bool uses_texel_alpha;
    bool doubles_colour;
    uint32_t environment_colour;

    bool tests_depth_range;
    int32_t least_depth;
    int32_t greatest_depth;
    MaskedTest alpha_test;
    uint32_t fog_colour;
    MaskedTest colour_test;
    Stencil stencil;
    TestComparison depth_comparison;

    Blend blend;
    uint32_t logic_op;
    uint32_t protected_bits; /* as 0xAABBGGRR; all of alpha when nothing writes the stencil */

    bool only_overwrites; /* no test, and nothing read but the protected bits */
} PixelState;

typedef struct {
    DrawMode mode;
    Target target;
    Texture texture;
    PixelState pixel;
    uint32_t dither_matrix[16]; /* row by row; each signed entry is in both halves of its word */
} DrawState;

static inline bool registers_write_depth(const uint32_t *registers)
{
    if (read_flag(registers, FIELD_CLEAR_MODE)) {
        return read_flag(registers, FIELD_CLEARS_DEPTH);
    }
    return read_flag(registers, FIELD_DEPTH_TEST_ON) && !read_flag(registers, FIELD_DEPTH_PROTECTED);
}

static inline uint32_t palette_address_in(const uint32_t *registers)
{
    return read_field(registers, FIELD_PALETTE_ADDRESS) | read_field(registers, FIELD_PALETTE_ADDRESS_HIGH)
                                                              << 24;
}

static inline bool uses_depth(const Target *target)
{
    return target->tests_depth || target->writes_depth;
}

static inline bool is_paletted(TexelFormat format)
{
    return format >= TEXEL_CLUT4 && format <= TEXEL_CLUT32;
}

static inline bool is_compressed(TexelFormat format)
{
    return format >= TEXEL_DXT1 && format <= TEXEL_DXT5;
}

static inline bool is_empty(PixelRectangle area)
{
    return area.left > area.right || area.top > area.bottom;
}

#endif
