/* PNG, BMP and depth files, and comparing what they hold. */
#include "fuzz/fuzz.h"
#include "image/bmp_file.h"
#include "image/depth_file.h"
#include "image/picture.h"
#include "image/png_file.h"

#include <stdlib.h>
#include <zlib.h>

enum {
    PNG_SIGNATURE_BYTES = 8,
    CHUNK_FRAME_BYTES = 12, /* its length, name and checksum */
    MAX_COMPARED_PIXELS = 1 << 14,
};

/* Otherwise libpng would refuse nearly every mutation for its checksum. */
static void mend_checksums(uint8_t *file, size_t size)
{
    for (size_t at = PNG_SIGNATURE_BYTES; at + CHUNK_FRAME_BYTES <= size;) {
        const uint32_t length = __builtin_bswap32(read_u32(file + at));
        if (length > size - at - CHUNK_FRAME_BYTES) {
            return;
        }
        write_u32(file + at + 8 + length, __builtin_bswap32((uint32_t)crc32(0, file + at + 4, 4 + length)));
        at += CHUNK_FRAME_BYTES + length;
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    size = LLVMFuzzerMutate(data, size, max_size);
    if (png_file_recognises((ByteSpan){data, size}) && seed % 16 != 0) {
        mend_checksums(data, size);
    }
    return size;
}

static void save_and_compare(const GereplayPicture *picture, bool as_bmp)
{
    Error error;
    ByteBuffer file;
    GereplayPicture copy;
    GereplayComparison comparison;
    require((as_bmp ? bmp_file_encode(picture, true, &file, &error)
                    : png_file_encode(picture, true, PNG_EFFORT_FAST, &file, &error)) &&
                picture_decode((ByteSpan){file.data, file.size}, &copy, &error) &&
                gereplay_compare(picture, &copy, true, &comparison, &error) && comparison.bit_exact,
            "a picture is the same after saving and loading");
    *picture_pixel(&copy, copy.width - 1, copy.height - 1) ^= 0x80;
    require(gereplay_compare(picture, &copy, true, &comparison, &error) && comparison.differing_pixels == 1,
            "a comparison sees the last pixel");
    gereplay_picture_free(&copy);
    free(file.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Error error = {};
    GereplayPicture picture;
    if (explained(picture_decode((ByteSpan){data, size}, &picture, &error), &error) &&
        picture.width * picture.height <= MAX_COMPARED_PIXELS) {
        save_and_compare(&picture, size % 2 == 0);
    }
    gereplay_picture_free(&picture);

    GereplayDepth depth;
    error = (Error){};
    explained(depth_file_decode((ByteSpan){data, size}, &depth, &error), &error);
    gereplay_depth_free(&depth);
    return 0;
}
