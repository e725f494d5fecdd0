/* --draw-images: the picture that stopping would give, after each draw that changes it. */
#include "image/picture.h"
#include "inspect/look.h"

#include <stdio.h>

typedef struct {
    const Investigation *investigation;
    PictureSink sink;
    bool keep_alpha;
    bool has_changed; /* the draw in hand has changed a pixel of its target */
    GereplayPicture previous;
    bool has_failed;
    Error *error;
} Filming;

static uint32_t shown_bits(const Filming *filming)
{
    return filming->keep_alpha ? UINT32_MAX : UINT32_MAX >> 8;
}

static bool take_picture(const Filming *filming, GereplayPicture *picture)
{
    const Investigation *const investigation = filming->investigation;
    return investigation_lens(investigation)
               ->draw_picture(replay_machine(investigation->replay), investigation->display, picture,
                              filming->error) ||
           error_prefix(filming->error, replay_name(investigation->replay));
}

static DrawChoice draw_begins(void *context, [[maybe_unused]] uint32_t draw)
{
    Filming *const filming = context;
    filming->has_changed = false;
    if (filming->investigation->display != nullptr && filming->previous.rgba == nullptr &&
        !filming->has_failed) {
        filming->has_failed = !take_picture(filming, &filming->previous);
    }
    return filming->has_failed ? DRAW_UNWATCHED : DRAW_WATCHED;
}

static void fragments(void *context, const FragmentEvents *events)
{
    Filming *const filming = context;
    for (size_t i = 0; i < events->count && !filming->has_changed; i++) {
        filming->has_changed =
            ((events->fragments[i].before ^ events->fragments[i].after) & shown_bits(filming)) != 0;
    }
}

/* With --display, most draws may go to other buffers. */
static bool is_repeat(const Filming *filming, const GereplayPicture *picture)
{
    return filming->investigation->display != nullptr &&
           memcmp(picture->rgba, filming->previous.rgba,
                  (size_t)picture->width * picture->height * PIXEL_BYTES) == 0;
}

static void draw_ended(void *context, uint32_t draw)
{
    Filming *const filming = context;
    if (!filming->has_changed || filming->has_failed) {
        return;
    }
    char name[sizeof "draw-4294967295.png"];
    (void)snprintf(name, sizeof name, "draw-%05u.png", draw);
    GereplayPicture picture = {};
    filming->has_failed =
        !take_picture(filming, &picture) ||
        (!is_repeat(filming, &picture) &&
         !filming->sink.take(filming->sink.context, name, &picture, filming->keep_alpha, filming->error));
    gereplay_picture_free(&filming->previous);
    filming->previous = picture;
}

bool look_at_draw_images(Investigation *investigation, PictureSink sink, bool keep_alpha, Error *error)
{
    Filming filming = {
        .investigation = investigation, .sink = sink, .keep_alpha = keep_alpha, .error = error};
    const Observer observer = {&filming, draw_begins, draw_ended, .fragments = fragments};
    const bool done = investigation_watch(investigation, &observer, error);
    gereplay_picture_free(&filming.previous);
    return done && !filming.has_failed;
}
