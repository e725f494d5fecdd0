#include "replay/psp/ram_image.h"

#include "base/pages.h"
#include "ge/memory.h"

enum {
    PAGE_BYTES = 4096,
    LARGEST_RAM_BYTES = 2 * RAM_BYTES,
};

static bool is_all_zero(const uint8_t *bytes, size_t size)
{
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/* Pages of zeros are left out, since touching one costs more than reading it. */
static void copy_onto_zeros(uint8_t *to, const uint8_t *from, size_t size)
{
    for (size_t at = 0; at < size; at += PAGE_BYTES) {
        const size_t count = size - at < PAGE_BYTES ? size - at : PAGE_BYTES;
        if (!is_all_zero(from + at, count)) {
            memcpy(to + at, from + at, count);
        }
    }
}

static bool check_image(ByteSpan file, uint32_t list_address, Error *error)
{
    if (file.size > LARGEST_RAM_BYTES) {
        return error_set(error, "too large for an image of PSP main RAM: it has %zu bytes, and RAM has %d",
                         file.size, RAM_BYTES);
    }
    if (file.size > RAM_BYTES && !is_all_zero(file.data + RAM_BYTES, file.size - RAM_BYTES)) {
        return error_set(error,
                         "it has %zu bytes, with data past the %d of main RAM that a replay has; if the list "
                         "uses nothing from 0x0A000000 up, give only the first 32 MB",
                         file.size, RAM_BYTES);
    }
    if (list_address % 4 != 0) {
        return error_set(error, "the list's address, 0x%08X, is not a multiple of 4", list_address);
    }
    const MemoryArea area = memory_area(list_address);
    if (area == AREA_VRAM) {
        return true;
    }
    if (area != AREA_RAM || list_address % RAM_BYTES + 4 > file.size) {
        return error_set(error,
                         "the list's address, 0x%08X, is outside the image, whose %zu bytes start at 0x%08X",
                         list_address, file.size, RAM_ADDRESS);
    }
    return true;
}

bool ram_image_load(ByteSpan file, uint32_t list_address, RamImage *image, Error *error)
{
    if (!check_image(file, list_address, error)) {
        return false;
    }
    *image =
        (RamImage){pages_allocate(RAM_BYTES, 0), file.size < RAM_BYTES ? file.size : RAM_BYTES, list_address};
    if (image->bytes == nullptr) {
        return error_set(error, "not enough memory for an image of main RAM");
    }
    copy_onto_zeros(image->bytes, file.data, image->size);
    return true;
}

void ram_image_copy(const RamImage *image, uint8_t *ram)
{
    copy_onto_zeros(ram, image->bytes, image->size);
}

void ram_image_free(RamImage *image)
{
    pages_free(image->bytes, RAM_BYTES);
    *image = (RamImage){};
}
