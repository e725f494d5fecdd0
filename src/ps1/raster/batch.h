/* How a primitive becomes pixels. Triangles, lines and rectangles differ only in their set-up, which
 * gives a plane for each attribute and a span for each row. Spans are cut into groups of eight pixels,
 * and a batch of groups goes through the one pixel pipeline, with a pixel in each 16-bit lane. */
#ifndef PS1_RASTER_BATCH_H
#define PS1_RASTER_BATCH_H

#include "base/vector_memory.h"
#include "ps1/rasteriser.h"

enum {
    FRACTION_BITS = 12,
    ONE = 1 << FRACTION_BITS,
    MAX_WIDTH = 1023, /* a triangle or line with vertices further apart is not drawn at all */
    MAX_HEIGHT = 511,
};

enum {
    GROUP_PIXELS = 2 * GROUP_LANES,
    FULL_BATCH_GROUPS = 64,
    /* A batch that is not yet full has room for a whole row more, and for the padding after it. */
    MAX_GROUPS = FULL_BATCH_GROUPS + PS1_VRAM_WIDTH / GROUP_PIXELS + 2 * GROUPS,
};

typedef int16_t GroupPixels __attribute__((vector_size(GROUP_PIXELS * sizeof(int16_t)), may_alias));

/* One value for each pixel of a batch. */
typedef union {
    VecU16 vectors[MAX_GROUPS / GROUPS];
    GroupPixels groups[MAX_GROUPS];
    uint16_t pixels[MAX_GROUPS * GROUP_PIXELS];
} PerPixel;

/* An attribute, linear across the screen: there is no perspective correction. Sums wrap, and only
 * their low 8 + FRACTION_BITS bits count. */
typedef struct {
    uint32_t at_origin;
    uint32_t per_x;
    uint32_t per_y;
} Plane;

typedef struct {
    Ps1Gpu *gpu;
    Plane planes[PS1_ATTRIBUTES];
    bool is_shaded;      /* if not, the colour planes are level */
    bool may_touch_page; /* drawing may change texels that the texture cache holds, or is about to */
    bool has_reported;
    uint32_t group_count;

    PerPixel positions;   /* x in each even pixel's lane, and y in its odd neighbour's */
    PerPixel covered;     /* all ones within the span */
    PerPixel coordinates; /* u and v, a byte each, after the texture window */
    PerPixel texels;
    PerPixel before;
    PerPixel colours;
    PerPixel written; /* all ones where the colour goes to VRAM */
} Batch;

/* A row of a primitive in each lane: from `left` up to, but not including, `end`. */
typedef struct {
    VecI32 y;
    VecI32 left;
    VecI32 end;
} Spans;

/* spans.c. Spans are given in the order that the GPU draws them, and are clipped here. */
void ps1_add_spans(Batch *batch, const Spans *spans, int32_t count) PER_CPU(ps1_add_spans);

/* pixel.c. Draws the groups so far, and leaves the batch empty. */
void ps1_draw_batch(Batch *batch) PER_CPU(ps1_draw_batch);

/* texture.c. Fills in `coordinates` and `texels`. */
void ps1_fetch_texels(Batch *batch) PER_CPU(ps1_fetch_texels);

/* report.c. Tells the observer about a batch that has been drawn. */
void ps1_report_batch(Batch *batch) PER_CPU(ps1_report_batch);

void ps1_rasterise_triangle(Ps1Gpu *gpu, const Ps1Vertex vertices[3]) PER_CPU(ps1_rasterise_triangle);
void ps1_rasterise_line(Ps1Gpu *gpu, const Ps1Vertex ends[2]) PER_CPU(ps1_rasterise_line);
void ps1_rasterise_rectangle(Ps1Gpu *gpu, const Ps1Vertex *corner, int32_t width, int32_t height)
    PER_CPU(ps1_rasterise_rectangle);

INLINE void begin_batch(Batch *batch, Ps1Gpu *gpu)
{
    const Ps1TextureCache *const cache = &gpu->texture_cache;
    batch->gpu = gpu;
    batch->is_shaded = gpu->draw.is_gouraud && !gpu->draw.is_raw;
    batch->may_touch_page = ps1_rectangles_meet(gpu->draw.area, ps1_texture_cache_reach(cache)) &&
                            (gpu->draw.is_textured || !ps1_texture_cache_is_empty(cache));
    batch->has_reported = false;
    batch->group_count = 0;
}

INLINE uint32_t vector_count(const Batch *batch)
{
    return (batch->group_count + GROUPS - 1) / GROUPS;
}

/* Where in VRAM a group starts. Its last pixels may lie beyond the row, but are then not covered. */
INLINE uint16_t *group_target(const Batch *batch, uint32_t group)
{
    const uint16_t *const position = &batch->positions.pixels[group * GROUP_PIXELS];
    return &batch->gpu->vram[ps1_vram_index(position[0], position[1])];
}

/* The GPU wraps every pixel's coordinates to 11 bits. No primitive is large enough to show on both sides of
 * the wrap, so moving all of it by this much, which wraps its least coordinate, comes to the same. */
INLINE int32_t wrap_shift(int32_t least)
{
    return ps1_coordinate(least) - least;
}

/* The plane that has this value at (x, y), plus a half so that dropping the fraction rounds. */
INLINE Plane plane_through(int32_t x, int32_t y, int32_t value, int32_t per_x, int32_t per_y)
{
    const uint32_t there = (uint32_t)(value * ONE + ONE / 2);
    return (Plane){there - (uint32_t)per_x * (uint32_t)x - (uint32_t)per_y * (uint32_t)y, (uint32_t)per_x,
                   (uint32_t)per_y};
}

/* A plane's value, 0 to 255, at each pixel of one vector. Sums need 32 bits, so pixels go in pairs. */
INLINE VecU16 interpolate(const Plane *plane, VecU16 positions)
{
    const VecU32 x = (VecU32)positions & 0xFFFF;
    const VecU32 y = (VecU32)positions >> 16;
    const VecU32 even = plane->at_origin + plane->per_x * x + plane->per_y * y;
    const VecU32 odd = even + plane->per_x;
    return (VecU16)((even >> FRACTION_BITS & 0xFF) | (odd << (16 - FRACTION_BITS) & 0xFF0000));
}

/* Rounds down. Floats are exact here, in any rounding mode: the numerators are below 2^24, and a quotient
 * that is not whole is much further from a whole number than a float's precision. */
INLINE VecI32 divide_lanes(VecI32 numerator, VecI32 denominator)
{
    const VecF32 quotient = to_float(numerator) / to_float(denominator);
    const VecI32 truncated = truncate_to_int(quotient);
    return truncated + (to_float(truncated) > quotient);
}

#endif
