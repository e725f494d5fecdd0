/* Stands in for src/base/pages.c. The sanitizer does not watch mapped pages, so here a block ends
 * where inaccessible memory begins. */
#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>

enum {
    ALIGNMENT = 64,
    PAGE_BYTES = 64 << 10, /* a multiple of every system's */
    GUARD_BYTES = 16 << 20,
};

static size_t rounded(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static size_t lead_bytes(size_t size)
{
    return GUARD_BYTES + rounded(size, PAGE_BYTES) - rounded(size, ALIGNMENT);
}

void *pages_allocate(size_t size, [[maybe_unused]] size_t busy_size)
{
    const size_t open_size = rounded(size, PAGE_BYTES);
    uint8_t *const mapped =
        mmap(nullptr, open_size + 2 * GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED || mprotect(mapped + GUARD_BYTES, open_size, PROT_READ | PROT_WRITE) != 0) {
        return nullptr;
    }
    return mapped + lead_bytes(size);
}

void pages_free(void *pages, size_t size)
{
    if (pages != nullptr) {
        munmap((uint8_t *)pages - lead_bytes(size), rounded(size, PAGE_BYTES) + 2 * GUARD_BYTES);
    }
}
