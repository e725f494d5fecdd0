/* What the rest of the program needs from a console. Nothing outside a console's own files branches
 * on which one it is. Errors here give the cause only; the caller adds the file's name. */
#ifndef REPLAY_CONSOLE_H
#define REPLAY_CONSOLE_H

#include "base/bytes.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/observer.h"
#include "replay/lens.h"

enum {
    MAX_WARNINGS = 48,
};

constexpr uint32_t NO_STOP = UINT32_MAX;

/* A run ends at whichever comes first: the draw, the frame, or the end of the input. */
typedef struct {
    uint32_t after_draw;
    uint32_t at_frame;
    Deadline deadline;
} Stop;

typedef struct {
    uint32_t draws;  /* done so far */
    uint32_t frames; /* ended so far */
    bool finished;
} Progress;

/* A `machine` is what `open` returned: an input, a GPU, and a place in the input. */
typedef struct {
    const char *name;
    const Lens *lens;
    bool (*recognises)(ByteSpan file);

    /* Copies what it needs. `options->cpu` names a set that this processor runs. */
    void *(*open)(ByteSpan file, const GereplayOptions *options, Error *error);
    void (*close)(void *machine);
    void (*rewind)(void *machine);

    /* The observer outlives its use, and stays through a rewind. nullptr detaches it. */
    void (*observe)(void *machine, const Observer *observer);
    bool (*run)(void *machine, Stop stop, Error *error);
    Progress (*progress)(const void *machine);

    /* The progress at the end of the input. The machine stays where it is. */
    Progress (*totals)(void *machine);

    /* These do as their namesakes in gereplay.h. One that cannot apply fails and says so. */
    bool (*frame)(void *machine, const GereplayDisplay *display, GereplayPicture *picture, Error *error);
    bool (*depth)(void *machine, GereplayDepth *depth, Error *error);
    ByteSpan (*vram)(void *machine);
    bool (*vram_picture)(void *machine, GereplayPicture *picture, Error *error);
    uint8_t (*peek)(void *machine, uint32_t offset);
    size_t (*warnings)(void *machine, GereplayWarning warnings[MAX_WARNINGS]);

    /* The picture that a reference of this size stands for: the frame, or on a PS1 all of VRAM. It
     * also drops the bits of the reference that the console does not have. */
    bool (*picture_for_reference)(void *machine, const GereplayDisplay *display, GereplayPicture *reference,
                                  GereplayPicture *picture, Error *error);
} Console;

extern const Console psp_console;
extern const Console ps1_console;

#endif
