#include "image/bmp_file.h"

#include "base/numbers.h"
#include "image/picture.h"

#include <stdlib.h>

/* Where the header's fields are. The two that give sizes in bytes are not read: a PSP gets them wrong. */
enum {
    FIELD_FILE_BYTES = 2,
    FIELD_PIXELS_OFFSET = 10,
    FIELD_INFO_BYTES = 14,
    FIELD_WIDTH = 18,
    FIELD_HEIGHT = 22,
    FIELD_PLANES = 26,
    FIELD_BITS = 28,
    FIELD_COMPRESSION = 30,
    FIELD_MASKS = 54,
    HEADER_BYTES = 54,
    HEADER_WITH_MASKS_BYTES = 70,
    VERSION_4_HEADER_BYTES = 122,
};

enum {
    COMPRESSION_NONE = 0,
    COMPRESSION_MASKS = 3,
    NO_BYTE = -1,
};

typedef struct {
    uint32_t width;
    uint32_t height;
    bool bottom_up;
    uint32_t pixel_bytes;
    int byte_of_channel[PIXEL_BYTES];
} Layout;

bool bmp_file_recognises(ByteSpan file)
{
    return file.size >= 2 && memcmp(file.data, "BM", 2) == 0;
}

static bool cut_short(size_t needed, ByteSpan file, Error *error)
{
    return error_set(error, "cut short: the BMP needs %zu bytes but has %zu", needed, file.size);
}

static bool read_masks(ByteSpan file, Layout *layout, Error *error)
{
    const bool has_alpha =
        read_u32(file.data + FIELD_INFO_BYTES) >= HEADER_WITH_MASKS_BYTES - FIELD_INFO_BYTES;
    if (file.size < HEADER_WITH_MASKS_BYTES) {
        return cut_short(HEADER_WITH_MASKS_BYTES, file, error);
    }
    for (size_t channel = 0; channel < (has_alpha ? PIXEL_BYTES : COLOUR_CHANNELS); channel++) {
        const uint32_t mask = read_u32(file.data + FIELD_MASKS + channel * sizeof mask);
        if (mask == 0 && channel == ALPHA_CHANNEL) {
            break;
        }
        const int byte = mask == 0 ? 0 : __builtin_ctz(mask) / 8;
        if (mask != 0xFFU << (byte * 8) || byte >= (int)layout->pixel_bytes) {
            return error_set(error, "the BMP's channels are not 8 bits each; save it as PNG");
        }
        layout->byte_of_channel[channel] = byte;
    }
    return true;
}

static bool read_layout(ByteSpan file, Layout *layout, Error *error)
{
    if (file.size < HEADER_BYTES) {
        return cut_short(HEADER_BYTES, file, error);
    }
    const uint32_t bits = read_u16(file.data + FIELD_BITS);
    const uint32_t compression = read_u32(file.data + FIELD_COMPRESSION);
    if (read_u32(file.data + FIELD_INFO_BYTES) < HEADER_BYTES - FIELD_INFO_BYTES ||
        (bits != 24 && bits != 32) || (compression != COMPRESSION_NONE && compression != COMPRESSION_MASKS)) {
        return error_set(error, "it is not an uncompressed 24- or 32-bit BMP; save it as PNG");
    }
    const uint32_t height = read_u32(file.data + FIELD_HEIGHT);
    const bool bottom_up = height <= INT32_MAX;
    *layout = (Layout){
        .width = read_u32(file.data + FIELD_WIDTH),
        .height = bottom_up ? height : 0U - height,
        .bottom_up = bottom_up,
        .pixel_bytes = bits / 8,
        .byte_of_channel = {2, 1, 0, NO_BYTE},
    };
    return picture_check_size(layout->width, layout->height, error) &&
           (compression == COMPRESSION_NONE || read_masks(file, layout, error));
}

static void decode_row(const uint8_t *stored, Layout layout, uint8_t *rgba)
{
    const int *const byte_of = layout.byte_of_channel;
    for (uint32_t x = 0; x < layout.width; x++, stored += layout.pixel_bytes, rgba += PIXEL_BYTES) {
        rgba[0] = stored[byte_of[0]];
        rgba[1] = stored[byte_of[1]];
        rgba[2] = stored[byte_of[2]];
        rgba[ALPHA_CHANNEL] = byte_of[ALPHA_CHANNEL] == NO_BYTE ? UINT8_MAX : stored[byte_of[ALPHA_CHANNEL]];
    }
}

bool bmp_file_decode(ByteSpan file, GereplayPicture *picture, Error *error)
{
    *picture = (GereplayPicture){};
    Layout layout = {};
    if (!read_layout(file, &layout, error)) {
        return false;
    }
    const size_t start = read_u32(file.data + FIELD_PIXELS_OFFSET);
    const size_t row_bytes = round_up(layout.width * layout.pixel_bytes, sizeof(uint32_t));
    if (start < HEADER_BYTES) {
        return error_set(error, "damaged BMP: its pixels start inside its header");
    }
    if (file.size < start + row_bytes * layout.height) {
        return cut_short(start + row_bytes * layout.height, file, error);
    }
    if (!picture_create(layout.width, layout.height, picture, error)) {
        return false;
    }
    for (uint32_t y = 0; y < layout.height; y++) {
        const uint32_t stored_y = layout.bottom_up ? layout.height - 1 - y : y;
        decode_row(file.data + start + stored_y * row_bytes, layout, picture_pixel(picture, 0, y));
    }
    return true;
}

bool bmp_file_encode(const GereplayPicture *picture, bool keep_alpha, ByteBuffer *file, Error *error)
{
    const uint32_t masks[PIXEL_BYTES] = {0xFF0000, 0xFF00, 0xFF, keep_alpha ? 0xFF000000 : 0};
    const size_t size = VERSION_4_HEADER_BYTES + (size_t)picture->width * picture->height * PIXEL_BYTES;
    uint8_t *const bytes = calloc(size, 1);
    *file = (ByteBuffer){bytes, size};
    if (bytes == nullptr) {
        return error_set(error, "out of memory");
    }
    bytes[0] = 'B';
    bytes[1] = 'M';
    write_u32(bytes + FIELD_FILE_BYTES, (uint32_t)size);
    write_u32(bytes + FIELD_PIXELS_OFFSET, VERSION_4_HEADER_BYTES);
    write_u32(bytes + FIELD_INFO_BYTES, VERSION_4_HEADER_BYTES - FIELD_INFO_BYTES);
    write_u32(bytes + FIELD_WIDTH, picture->width);
    write_u32(bytes + FIELD_HEIGHT, picture->height);
    write_u16(bytes + FIELD_PLANES, 1);
    write_u16(bytes + FIELD_BITS, PIXEL_BYTES * 8);
    write_u32(bytes + FIELD_COMPRESSION, COMPRESSION_MASKS);
    memcpy(bytes + FIELD_MASKS, masks, sizeof masks);

    uint8_t *stored = bytes + VERSION_4_HEADER_BYTES;
    for (uint32_t y = picture->height; y-- > 0;) {
        for (uint32_t x = 0; x < picture->width; x++, stored += PIXEL_BYTES) {
            const uint8_t *const rgba = picture_pixel(picture, x, y);
            const uint8_t bgra[PIXEL_BYTES] = {rgba[2], rgba[1], rgba[0],
                                               keep_alpha ? rgba[ALPHA_CHANNEL] : 0};
            memcpy(stored, bgra, sizeof bgra);
        }
    }
    return true;
}
