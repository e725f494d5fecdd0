#include "image/picture.h"

#include "base/file.h"
#include "base/numbers.h"
#include "image/bmp_file.h"
#include "image/png_file.h"

#include <stdlib.h>
#include <zlib.h>

enum {
    PSP_SCREENSHOT_STRIDE = 512,
    CRC_RUN_PIXELS = 4096,
};

bool picture_check_size(uint32_t width, uint32_t height, Error *error)
{
    if (width == 0 || height == 0 || width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE) {
        return error_set(error, "its size is %ux%u, and the limit is 1 to %d pixels a side", width, height,
                         MAX_PICTURE_SIDE);
    }
    return true;
}

bool picture_create(uint32_t width, uint32_t height, GereplayPicture *picture, Error *error)
{
    *picture = (GereplayPicture){width, height, malloc((size_t)width * height * PIXEL_BYTES)};
    return picture->rgba != nullptr ||
           error_set(error, "not enough memory for a %ux%u picture", width, height);
}

bool picture_recognises(ByteSpan file)
{
    return png_file_recognises(file) || bmp_file_recognises(file);
}

bool picture_decode(ByteSpan file, GereplayPicture *picture, Error *error)
{
    static const uint8_t jpeg_signature[] = {0xFF, 0xD8, 0xFF};
    *picture = (GereplayPicture){};
    if (png_file_recognises(file)) {
        return png_file_decode(file, picture, error);
    }
    if (bmp_file_recognises(file)) {
        return bmp_file_decode(file, picture, error);
    }
    if (file.size >= sizeof jpeg_signature && memcmp(file.data, jpeg_signature, sizeof jpeg_signature) == 0) {
        return error_set(error,
                         "it is a JPEG, which has lost the exact pixels; capture it again as PNG or BMP");
    }
    return error_set(error, file.size == 0 ? "it is empty" : "it is not a PNG or BMP picture");
}

bool picture_read(const char *path, GereplayPicture *picture, Error *error)
{
    *picture = (GereplayPicture){};
    ByteBuffer file;
    if (!file_read(path, &file, error)) {
        return false;
    }
    const bool decoded = picture_decode((ByteSpan){file.data, file.size}, picture, error);
    free(file.data);
    return decoded || error_prefix(error, path);
}

void picture_drop_stride_padding(GereplayPicture *picture)
{
    if (picture->width != PSP_SCREENSHOT_STRIDE || picture->height != PSP_SCREEN_HEIGHT) {
        return;
    }
    const GereplayPicture wide = *picture;
    picture->width = PSP_SCREEN_WIDTH;
    for (uint32_t y = 1; y < picture->height; y++) {
        memmove(picture_pixel(picture, 0, y), picture_pixel(&wide, 0, y),
                (size_t)picture->width * PIXEL_BYTES);
    }
}

void picture_pack_rgb(const uint8_t *rgba, uint32_t count, uint8_t *rgb)
{
    /* Whole words are quicker to move than three bytes; the next pixel covers the alpha. */
    for (size_t i = 0; i < count; i++) {
        write_u32(rgb + i * COLOUR_CHANNELS, read_u32(rgba + i * PIXEL_BYTES));
    }
}

uint32_t picture_crc32(const GereplayPicture *picture)
{
    uint8_t rgb[CRC_RUN_PIXELS * COLOUR_CHANNELS + 1];
    const uint32_t total = picture->width * picture->height;
    uLong crc = 0;
    for (uint32_t done = 0; done < total; done += CRC_RUN_PIXELS) {
        const uint32_t count = min_u32(total - done, CRC_RUN_PIXELS);
        picture_pack_rgb(picture->rgba + (size_t)done * PIXEL_BYTES, count, rgb);
        crc = crc32(crc, rgb, count * COLOUR_CHANNELS);
    }
    return (uint32_t)crc;
}

bool gereplay_picture_load(const char *path, GereplayPicture *picture, GereplayError *error)
{
    if (!picture_read(path, picture, error)) {
        return false;
    }
    picture_drop_stride_padding(picture);
    return true;
}

bool gereplay_picture_save(const char *path, const GereplayPicture *picture, bool keep_alpha,
                           GereplayError *error)
{
    ByteBuffer file;
    if (!png_file_encode(picture, keep_alpha, PNG_EFFORT_FAST, &file, error)) {
        return error_prefix(error, path);
    }
    const bool written = file_write(path, (ByteSpan){file.data, file.size}, error);
    free(file.data);
    return written;
}

void gereplay_picture_free(GereplayPicture *picture)
{
    free(picture->rgba);
    *picture = (GereplayPicture){};
}
