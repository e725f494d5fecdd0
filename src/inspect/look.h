/* The ways of looking into a replay. Each replays it under its experiment, and gives text that the caller
 * frees, or pictures. docs/usage.md describes the results. Errors name the file. */
#ifndef INSPECT_LOOK_H
#define INSPECT_LOOK_H

#include "inspect/experiment.h"

/* Adds members to a JSON object. */
bool look_at_info(Investigation *investigation, cJSON *info, Error *error);

bool look_at_draws(Investigation *investigation, ByteBuffer *text, Error *error);
bool look_at_commands(Investigation *investigation, ByteBuffer *text, Error *error);
bool look_at_state(Investigation *investigation, uint32_t draw, ByteBuffer *text, Error *error);
bool look_at_pixel(Investigation *investigation, uint32_t x, uint32_t y, ByteBuffer *text, Error *error);

/* Takes pictures as they are made. `name` is a file's name, with no folder. */
typedef struct {
    void *context;
    bool (*take)(void *context, const char *name, const GereplayPicture *picture, bool keep_alpha,
                 Error *error);
} PictureSink;

bool look_at_textures(Investigation *investigation, PictureSink sink, ByteBuffer *index, Error *error);
bool look_at_draw_images(Investigation *investigation, PictureSink sink, bool keep_alpha, Error *error);

#endif
