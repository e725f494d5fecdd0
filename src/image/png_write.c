#include "image/picture.h"
#include "image/png_file.h"

#include <png.h>
#include <stdlib.h>
#include <zlib.h>

enum {
    CHANNEL_BITS = 8,
    DEPTH_BITS = 16,
    SMALL_FILE_LEVEL = 4,
};

typedef struct {
    uint32_t width;
    uint32_t height;
    const uint8_t *pixels;
    int colour_type;
    PngEffort effort;
    uint8_t *rgb_row;
    ByteBuffer file;
    size_t capacity;
} Writer;

static void on_error(png_structp png, png_const_charp message)
{
    error_set(png_get_error_ptr(png), "cannot make a PNG: %s", message);
    png_longjmp(png, 1);
}

/* Without this, libpng would print. */
static void ignore_warning([[maybe_unused]] png_structp png, [[maybe_unused]] png_const_charp message)
{
}

static void on_write(png_structp png, png_bytep bytes, size_t count)
{
    Writer *const writer = png_get_io_ptr(png);
    if (count > writer->capacity - writer->file.size) {
        /* The first guess holds most frames. */
        const size_t bytes_a_pixel = writer->effort == PNG_EFFORT_NONE ? PIXEL_BYTES : 1;
        writer->capacity += writer->capacity + count + bytes_a_pixel * writer->width * writer->height;
        uint8_t *const grown = realloc(writer->file.data, writer->capacity);
        if (grown == nullptr) {
            png_error(png, "out of memory");
        }
        writer->file.data = grown;
    }
    memcpy(writer->file.data + writer->file.size, bytes, count);
    writer->file.size += count;
}

/* libpng's defaults try every row filter and search hard for matches, which takes several times as long
 * as a replay. On game frames, differences from the left neighbour with run-length matches alone are the
 * quickest setting that compresses at all; unfiltered rows keep the repeats of palettes and dither. */
static void choose_compression(png_structp png, PngEffort effort)
{
    png_set_filter(png, PNG_FILTER_TYPE_BASE, effort == PNG_EFFORT_FAST ? PNG_FILTER_SUB : PNG_FILTER_NONE);
    if (effort == PNG_EFFORT_FAST) {
        png_set_compression_strategy(png, Z_RLE);
    } else {
        png_set_compression_level(png, effort == PNG_EFFORT_SMALL ? SMALL_FILE_LEVEL : Z_NO_COMPRESSION);
    }
}

static void write_pixels(png_structp png, png_infop info, Writer *writer)
{
    const bool is_depth = writer->colour_type == PNG_COLOR_TYPE_GRAY;
    const size_t row_bytes = writer->width * (is_depth ? sizeof(uint16_t) : PIXEL_BYTES);
    png_set_write_fn(png, writer, on_write, nullptr);
    choose_compression(png, writer->effort);
    png_set_IHDR(png, info, writer->width, writer->height, is_depth ? DEPTH_BITS : CHANNEL_BITS,
                 writer->colour_type, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_write_info(png, info);
    png_set_swap(png);
    for (uint32_t y = 0; y < writer->height; y++) {
        const uint8_t *row = writer->pixels + y * row_bytes;
        if (writer->colour_type == PNG_COLOR_TYPE_RGB) {
            picture_pack_rgb(row, writer->width, writer->rgb_row);
            row = writer->rgb_row;
        }
        png_write_row(png, row);
    }
    png_write_end(png, nullptr);
}

/* libpng reports an error by jumping back to here. */
static bool try_write_pixels(png_structp png, png_infop info, Writer *writer)
{
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    write_pixels(png, info, writer);
    return true;
}

static bool encode(Writer *writer, ByteBuffer *file, Error *error)
{
    *file = (ByteBuffer){};
    if (writer->width == 0 || writer->height == 0) {
        return error_set(error, "a PNG cannot be %ux%u pixels", writer->width, writer->height);
    }
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    writer->rgb_row = malloc((size_t)writer->width * COLOUR_CHANNELS + 1);
    const bool encoded = info != nullptr && writer->rgb_row != nullptr ? try_write_pixels(png, info, writer)
                                                                       : error_set(error, "out of memory");
    png_destroy_write_struct(&png, &info);
    free(writer->rgb_row);
    if (encoded) {
        *file = writer->file;
    } else {
        free(writer->file.data);
    }
    return encoded;
}

bool png_file_encode(const GereplayPicture *picture, bool keep_alpha, PngEffort effort, ByteBuffer *file,
                     Error *error)
{
    Writer writer = {
        .width = picture->width,
        .height = picture->height,
        .pixels = picture->rgba,
        .colour_type = keep_alpha ? PNG_COLOR_TYPE_RGB_ALPHA : PNG_COLOR_TYPE_RGB,
        .effort = effort,
    };
    return encode(&writer, file, error);
}

bool png_file_encode_depth(const GereplayDepth *depth, ByteBuffer *file, Error *error)
{
    Writer writer = {
        .width = depth->width,
        .height = depth->height,
        .pixels = (const uint8_t *)depth->values,
        .colour_type = PNG_COLOR_TYPE_GRAY,
        .effort = PNG_EFFORT_FAST,
    };
    return encode(&writer, file, error);
}
