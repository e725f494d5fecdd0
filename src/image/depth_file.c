#include "image/depth_file.h"

#include "base/file.h"
#include "image/picture.h"
#include "image/png_file.h"

#include <stdlib.h>

enum {
    FIELD_WIDTH = 0,
    FIELD_HEIGHT = 4,
    HEADER_BYTES = 8,
};

static size_t value_bytes(uint32_t width, uint32_t height)
{
    return (size_t)width * height * sizeof(uint16_t);
}

bool depth_file_decode(ByteSpan file, GereplayDepth *depth, Error *error)
{
    *depth = (GereplayDepth){};
    if (png_file_recognises(file)) {
        return png_file_decode_depth(file, depth, error);
    }
    if (file.size < HEADER_BYTES) {
        return error_set(error, "cut short: a depth file's header needs %d bytes but it has %zu",
                         HEADER_BYTES, file.size);
    }
    const uint32_t width = read_u32(file.data + FIELD_WIDTH);
    const uint32_t height = read_u32(file.data + FIELD_HEIGHT);
    if (!picture_check_size(width, height, error)) {
        return error_prefix(error, "not a usable depth file");
    }
    const size_t size = value_bytes(width, height);
    if (file.size != HEADER_BYTES + size) {
        return error_set(error, "a %ux%u depth file has %zu bytes, but this has %zu", width, height,
                         HEADER_BYTES + size, file.size);
    }
    uint16_t *const values = malloc(size);
    if (values == nullptr) {
        return error_set(error, "out of memory");
    }
    memcpy(values, file.data + HEADER_BYTES, size);
    *depth = (GereplayDepth){width, height, values};
    return true;
}

bool depth_file_read(const char *path, GereplayDepth *depth, Error *error)
{
    *depth = (GereplayDepth){};
    ByteBuffer file;
    if (!file_read(path, &file, error)) {
        return false;
    }
    const bool decoded = depth_file_decode((ByteSpan){file.data, file.size}, depth, error);
    free(file.data);
    return decoded || error_prefix(error, path);
}

bool depth_file_encode(const GereplayDepth *depth, ByteBuffer *file, Error *error)
{
    const size_t size = value_bytes(depth->width, depth->height);
    *file = (ByteBuffer){malloc(HEADER_BYTES + size), HEADER_BYTES + size};
    if (file->data == nullptr) {
        return error_set(error, "out of memory");
    }
    write_u32(file->data + FIELD_WIDTH, depth->width);
    write_u32(file->data + FIELD_HEIGHT, depth->height);
    if (size > 0) {
        memcpy(file->data + HEADER_BYTES, depth->values, size);
    }
    return true;
}

void gereplay_depth_free(GereplayDepth *depth)
{
    free(depth->values);
    *depth = (GereplayDepth){};
}
