#include "cli/album.h"

#include "base/text.h"
#include "cli/outputs.h"
#include "cli/workers.h"
#include "image/picture.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    MAX_WAITING_BYTES = 16 << 20,
};

typedef struct {
    const Album *album;
    atomic_bool has_failed;
    Error *error; /* the first to fail sets it */
} Saving;

static void save_picture(void *context, size_t index)
{
    Saving *const saving = context;
    const WaitingPicture *const waiting = &saving->album->waiting[index];
    Error error;
    if (!saving->has_failed &&
        !outputs_add_picture(waiting->path, &waiting->picture, waiting->keep_alpha, PNG_EFFORT_FAST,
                             OUTPUT_IN_TREE, &error) &&
        !atomic_exchange(&saving->has_failed, true)) {
        *saving->error = error;
    }
}

bool album_end(Album *album, bool done, Error *error)
{
    Saving saving = {album, !done, error};
    workers_run(save_picture, &saving, album->waiting_count, 0);
    for (size_t i = 0; i < album->waiting_count; i++) {
        free(album->waiting[i].path);
        gereplay_picture_free(&album->waiting[i].picture);
    }
    album->waiting_count = 0;
    album->waiting_bytes = 0;
    return !saving.has_failed;
}

bool album_add(void *context, const char *name, const GereplayPicture *picture, bool keep_alpha, Error *error)
{
    Album *const album = context;
    WaitingPicture *const waiting = &album->waiting[album->waiting_count++];
    *waiting = (WaitingPicture){text_format("%s/%s", album->folder, name), .keep_alpha = keep_alpha};
    if (waiting->path == nullptr ||
        !picture_create(picture->width, picture->height, &waiting->picture, error)) {
        return error_set(error, "%s: not enough memory for its pictures", album->folder);
    }
    const size_t bytes = (size_t)picture->width * picture->height * PIXEL_BYTES;
    memcpy(waiting->picture.rgba, picture->rgba, bytes);
    album->waiting_bytes += bytes;
    album->total++;
    const bool has_room =
        album->waiting_count < MAX_WAITING_PICTURES && album->waiting_bytes < MAX_WAITING_BYTES;
    return has_room || album_end(album, true, error);
}
