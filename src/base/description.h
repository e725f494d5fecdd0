/* A draw, described in terms that both consoles share. */
#ifndef BASE_DESCRIPTION_H
#define BASE_DESCRIPTION_H

#include "base/observer.h"

typedef enum {
#define FEATURE(constant, name) FEATURE_##constant,
#include "base/features.def"
#undef FEATURE
    FEATURE_COUNT,
} Feature;

/* Bit N stands for Feature N. A draw has only those that can affect what it draws. */
typedef uint64_t FeatureSet;
static_assert(FEATURE_COUNT <= 64, "every feature has a bit");

static inline FeatureSet feature_if(bool condition, Feature feature)
{
    return condition ? (FeatureSet)1 << feature : 0;
}

static inline bool has_feature(FeatureSet set, Feature feature)
{
    return (set >> feature & 1) != 0;
}

/* Lower-case words, joined by hyphens. */
const char *feature_name(Feature feature);

/* A colour buffer, a depth buffer or a texture. A PSP places one by its address, and a PS1 by a corner
 * in its one sheet of VRAM. */
typedef struct {
    const char *format;   /* such as "8888" or "clut4"; nullptr if there is no such buffer */
    uint32_t format_code; /* the console's own */
    bool is_in_sheet;
    bool is_in_dump; /* it was recorded without its address, and this is an offset into the data block */
    uint32_t address;
    uint32_t x;
    uint32_t y;

    uint32_t offset; /* of its first pixel, or NOT_IN_VRAM */
    uint32_t width;  /* of a colour or depth buffer: as far as the draw may reach */
    uint32_t height;
    uint32_t stride; /* in pixels */
    uint32_t pixel_bits;
    bool is_plain; /* rows of colours, as a frame is */
} BufferDescription;

typedef struct {
    const char *primitive; /* such as "triangle-strip" */
    uint32_t vertices;     /* of a patch, its control points */
    BufferDescription target;
    BufferDescription depth;
    BufferDescription texture; /* its first level */
    uint32_t texture_levels;
    FeatureSet features;
} DrawDescription;

#endif
