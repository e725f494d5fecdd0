/* A folder of pictures from one replay. Compressing a picture takes far longer than the draws between two
 * of them, so they are gathered, and compressed on all cores. */
#ifndef CLI_ALBUM_H
#define CLI_ALBUM_H

#include "base/error.h"

enum {
    MAX_WAITING_PICTURES = 64,
};

typedef struct {
    char *path;
    GereplayPicture picture;
    bool keep_alpha;
} WaitingPicture;

/* Starts with just `folder` set. */
typedef struct {
    const char *folder;
    size_t total;
    WaitingPicture waiting[MAX_WAITING_PICTURES];
    size_t waiting_count;
    size_t waiting_bytes;
} Album;

/* Copies the picture. It has the form of a PictureSink, whose context is the album. */
bool album_add(void *context, const char *name, const GereplayPicture *picture, bool keep_alpha,
               Error *error);

/* Adds the waiting pictures to the outputs if the work was `done`, and frees them. */
bool album_end(Album *album, bool done, Error *error);

#endif
