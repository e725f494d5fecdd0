#include "image/picture.h"
#include "image/png_file.h"

#include <png.h>
#include <stdlib.h>

enum {
    SIGNATURE_BYTES = 8,
    MAX_DEFLATE_RATIO = 1032,
    DEPTH_BITS = 16,
    MAX_BYTES_FOR_A_ROW = 256 << 10, /* twice what the widest row needs */
};

typedef struct {
    ByteSpan file;
    size_t position;
    size_t stream_limit; /* the position that the pixels may not pass */
    bool as_depth;
    Error *error;
    uint32_t width;
    uint32_t height;
    void *pixels;
} Reader;

bool png_file_recognises(ByteSpan file)
{
    return file.size >= SIGNATURE_BYTES && png_sig_cmp(file.data, 0, SIGNATURE_BYTES) == 0;
}

static void on_error(png_structp png, png_const_charp message)
{
    error_set(png_get_error_ptr(png), "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning([[maybe_unused]] png_structp png, [[maybe_unused]] png_const_charp message)
{
}

static void on_read(png_structp png, png_bytep bytes, size_t count)
{
    Reader *const reader = png_get_io_ptr(png);
    if (count > reader->file.size - reader->position) {
        error_set(reader->error, "cut short: the PNG needs at least %zu bytes but has %zu",
                  reader->position + count, reader->file.size);
        png_longjmp(png, 1);
    }
    if (reader->position > reader->stream_limit) {
        png_error(png, "it has far more image data than its rows need");
    }
    memcpy(bytes, reader->file.data + reader->position, count);
    reader->position += count;
}

static bool check_header(png_structp png, png_infop info, const Reader *reader)
{
    if (!picture_check_size(reader->width, reader->height, reader->error)) {
        return false;
    }
    const size_t least_size = png_get_rowbytes(png, info) * reader->height / MAX_DEFLATE_RATIO;
    if (reader->file.size < least_size) {
        return error_set(reader->error, "cut short: a %ux%u PNG needs at least %zu bytes but this has %zu",
                         reader->width, reader->height, least_size, reader->file.size);
    }
    if (reader->as_depth && (png_get_color_type(png, info) != PNG_COLOR_TYPE_GRAY ||
                             png_get_bit_depth(png, info) != DEPTH_BITS)) {
        return error_set(reader->error, "a PNG of depths must be 16-bit grey, as --depth-save writes it");
    }
    return true;
}

/* With the last row, libpng unpacks whatever is left of the stream, which could be gigabytes. */
static void read_rows(png_structp png, int passes, size_t row_bytes, Reader *reader)
{
    for (int pass = 0; pass < passes; pass++) {
        for (uint32_t y = 0; y < reader->height; y++) {
            reader->stream_limit = reader->position + MAX_BYTES_FOR_A_ROW;
            png_read_row(png, (uint8_t *)reader->pixels + y * row_bytes, nullptr);
        }
    }
    reader->stream_limit = SIZE_MAX;
}

static bool read_pixels(png_structp png, png_infop info, Reader *reader)
{
    reader->stream_limit = SIZE_MAX;
    png_set_read_fn(png, reader, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Skips every chunk that holds no pixels: text, gamma and colour profiles. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
#ifdef PNG_IGNORE_ADLER32
    /* Each chunk's CRC covers the same data, and this second checksum is a tenth of the work. */
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(png, info);
    reader->width = png_get_image_width(png, info);
    reader->height = png_get_image_height(png, info);
    if (!check_header(png, info, reader)) {
        return false;
    }
    if (reader->as_depth) {
        png_set_swap(png);
    } else {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t row_bytes = png_get_rowbytes(png, info);
    reader->pixels = malloc(row_bytes * reader->height);
    if (reader->pixels == nullptr) {
        return error_set(reader->error, "not enough memory for its %ux%u pixels", reader->width,
                         reader->height);
    }
    read_rows(png, passes, row_bytes, reader);
    png_read_end(png, nullptr);
    return true;
}

/* libpng reports an error by jumping back to here. */
static bool try_read_pixels(png_structp png, png_infop info, Reader *reader)
{
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    return read_pixels(png, info, reader);
}

static bool decode(Reader *reader)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reader->error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    const bool decoded =
        info != nullptr ? try_read_pixels(png, info, reader) : error_set(reader->error, "out of memory");
    png_destroy_read_struct(&png, &info, nullptr);
    if (!decoded) {
        free(reader->pixels);
        *reader = (Reader){};
    }
    return decoded;
}

bool png_file_decode(ByteSpan file, GereplayPicture *picture, Error *error)
{
    Reader reader = {.file = file, .error = error};
    const bool decoded = decode(&reader);
    *picture = (GereplayPicture){reader.width, reader.height, reader.pixels};
    return decoded;
}

bool png_file_decode_depth(ByteSpan file, GereplayDepth *depth, Error *error)
{
    Reader reader = {.file = file, .as_depth = true, .error = error};
    const bool decoded = decode(&reader);
    *depth = (GereplayDepth){reader.width, reader.height, reader.pixels};
    return decoded;
}
