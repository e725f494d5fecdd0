/* What inspect/ needs from a console, beyond replaying it. Each function takes the console's machine.
 * Errors here give the cause only. */
#ifndef REPLAY_LENS_H
#define REPLAY_LENS_H

#include "base/description.h"
#include "base/error.h"

/* Draws are counted from 1, and both ends are included. */
typedef struct {
    uint32_t first;
    uint32_t last;
} DrawRange;

#define ALL_DRAWS ((DrawRange){1, UINT32_MAX})

static inline bool range_has(DrawRange range, uint32_t draw)
{
    return draw >= range.first && draw <= range.last;
}

enum {
    SETTING_PART_BYTES = 48,
    MAX_PIXEL_BYTES = 4,
};

/* One --set, as it was typed. Only the console can read the name and the value. */
typedef struct {
    char name[SETTING_PART_BYTES];
    char value[SETTING_PART_BYTES];
    DrawRange draws;
} Setting;

/* Where a pixel of the frame is stored. A 24-bit one can straddle the end of a row. */
typedef struct {
    uint32_t offsets[MAX_PIXEL_BYTES];
    uint32_t byte_count;
} PixelPlace;

typedef struct {
    /* Holds registers from the next rewind on, in place of any earlier settings. */
    bool (*hold)(void *machine, const Setting *settings, size_t count, Error *error);

    /* From an observer's callbacks, from a draw's beginning to its end. */
    DrawDescription (*describe_draw)(void *machine);

    /* The buffer that Console.frame would now read, with the frame's size. It fails as that does. */
    bool (*describe_frame)(void *machine, const GereplayDisplay *display, BufferDescription *frame,
                           Error *error);

    /* `frame` is from describe_frame, and has the pixel. */
    PixelPlace (*locate_pixel)(const BufferDescription *frame, uint32_t x, uint32_t y);

    /* Whether a replay to the end has passed the moment that its frame shows. A PS1 dump can go on after
     * its last sync. */
    bool (*is_past_frame)(const void *machine);
} Lens;

extern const Lens psp_lens;
extern const Lens ps1_lens;

#endif
