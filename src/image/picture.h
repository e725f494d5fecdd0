/* Pictures in memory, and the files that hold them. Errors here give the cause only. */
#ifndef IMAGE_PICTURE_H
#define IMAGE_PICTURE_H

#include "base/bytes.h"
#include "base/error.h"

enum {
    PIXEL_BYTES = 4,
    COLOUR_CHANNELS = 3,
    ALPHA_CHANNEL = 3,
    MAX_PICTURE_SIDE = 16384,
    PSP_SCREEN_WIDTH = 480,
    PSP_SCREEN_HEIGHT = 272,
};

static inline uint8_t *picture_pixel(const GereplayPicture *picture, uint32_t x, uint32_t y)
{
    return picture->rgba + ((size_t)y * picture->width + x) * PIXEL_BYTES;
}

/* Refuses a size that a file may not have. */
bool picture_check_size(uint32_t width, uint32_t height, Error *error);

/* The pixels are not set. Free it with gereplay_picture_free. */
bool picture_create(uint32_t width, uint32_t height, GereplayPicture *picture, Error *error);

/* Whether the file starts as a PNG or a BMP does. */
bool picture_recognises(ByteSpan file);

/* Both keep the size that the file has. The errors of picture_read name the file. */
bool picture_decode(ByteSpan file, GereplayPicture *picture, Error *error);
bool picture_read(const char *path, GereplayPicture *picture, Error *error);

/* Cuts a 512x272 screenshot down to the 480 columns that a PSP shows. Leaves other sizes alone. */
void picture_drop_stride_padding(GereplayPicture *picture);

/* Leaves out the alpha. `rgb` needs one spare byte at its end. */
void picture_pack_rgb(const uint8_t *rgba, uint32_t count, uint8_t *rgb);

/* Over the red, green and blue bytes. */
uint32_t picture_crc32(const GereplayPicture *picture);

#endif
