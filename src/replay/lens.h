/* What inspect/ needs from a console, beyond replaying it. Each function takes the console's machine.
 * Errors here give the cause only. */
#ifndef REPLAY_LENS_H
#define REPLAY_LENS_H

#include "base/description.h"
#include "base/error.h"
#include "base/json.h"
#include "replay/command_line.h"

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
    MAX_NOTED_VERTICES = 1 << 16, /* only a patch or a polyline can have more */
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

/* What a console says about one draw. */
typedef struct {
    void *machine;
    cJSON *state;    /* an object */
    cJSON *vertices; /* an array */
    uint32_t vertex_count;
} StateNotes;

typedef struct {
    bool has_depth;

    /* Adds what the file says of itself to a JSON object. */
    void (*describe_input)(const void *machine, cJSON *info);

    /* Holds registers from the next rewind on, in place of any earlier settings. */
    bool (*hold)(void *machine, const Setting *settings, size_t count, Error *error);

    /* From an observer's callbacks, from a draw's beginning to its end. */
    DrawDescription (*describe_draw)(void *machine);

    /* The buffer that Console.frame would now read, with the frame's size. It fails as that does. */
    bool (*describe_frame)(void *machine, const GereplayDisplay *display, BufferDescription *frame,
                           Error *error);

    /* `frame` is from describe_frame, and has the pixel. */
    PixelPlace (*locate_pixel)(const BufferDescription *frame, uint32_t x, uint32_t y);

    /* That pixel as VRAM now holds it, as 0xAABBGGRR. */
    uint32_t (*read_pixel)(void *machine, const BufferDescription *frame, uint32_t x, uint32_t y);

    /* Adds to a JSON object how a user can see a byte of VRAM, which lies in this plain buffer. */
    void (*describe_place)(const BufferDescription *buffer, uint32_t offset, cJSON *place);

    /* As a draw ends: the frame that stopping there would give. */
    bool (*draw_picture)(void *machine, const GereplayDisplay *display, GereplayPicture *picture,
                         Error *error);

    /* As a textured draw begins. The first describes a level, and hashes all that its pixels depend on but
     * for the contents of VRAM. The second gives those pixels, with the palette applied. */
    uint64_t (*identify_texture)(void *machine, uint32_t level, BufferDescription *texture);
    void (*read_texture)(void *machine, uint32_t level, uint8_t *rgba);

    /* As a watched draw begins: notes the state now, and the vertices as they come. nullptr ends that. */
    void (*note_state)(void *machine, StateNotes *notes);

    /* Sends every command from now on to the sink. nullptr ends that. */
    void (*list_commands)(void *machine, CommandSink *sink);

    /* Whether a replay to the end has passed the moment that its frame shows. A PS1 dump can go on after
     * its last sync. */
    bool (*is_past_frame)(const void *machine);
} Lens;

extern const Lens psp_lens;
extern const Lens ps1_lens;

#endif
