/* From clip space to the screen. docs/hardware/vertex.md, section 9. */
#ifndef GE_VERTEX_VIEWPORT_H
#define GE_VERTEX_VIEWPORT_H

#include "ge/arith/geometry.h"
#include "ge/context.h"

enum {
    GUARD_BAND_PIXELS = 4096,
};

typedef struct {
    Vector3 scale;
    Vector3 centre;
    VecU32 screen_offset[2]; /* in subpixels */
    bool is_moderate;
} Viewport;

typedef struct {
    VecF32 axis[AXES + 1];
} ClipPosition;

typedef struct {
    VecI32 x; /* in subpixels */
    VecI32 y;
    VecI32 z;
    Mask out_of_range;
} ScreenPosition;

INLINE VecF32 splat_register(const Ge *ge, Field field)
{
    return splat_f32(read_float(ge->registers, field));
}

void read_viewport(const Ge *ge, Viewport *viewport) PER_CPU(read_viewport);
void to_screen(Ge *ge, const ClipPosition *clip, ScreenPosition *screen) PER_CPU(to_screen);

/* For the queued vertices, which have their clip positions. */
void place_on_screen(Ge *ge, const Viewport *viewport) PER_CPU(place_on_screen);

/* For a vector of them in through mode. */
void place_through(Ge *ge, const Vector3 *pixels, uint32_t slot) PER_CPU(place_through);

#endif
