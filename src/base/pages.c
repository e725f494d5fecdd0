#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE_BYTES = 2 << 20,
};

static size_t whole_huge_pages(size_t size)
{
    return (size + HUGE_PAGE_BYTES - 1) & ~(size_t)(HUGE_PAGE_BYTES - 1);
}

void *pages_allocate(size_t size, size_t busy_size)
{
    /* A huge page must be aligned, so map one too many and give back the ends. */
    const size_t kept = whole_huge_pages(size);
    uint8_t *const mapped =
        mmap(NULL, kept + HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) {
        return NULL;
    }
    const size_t head = whole_huge_pages((uintptr_t)mapped) - (uintptr_t)mapped;
    uint8_t *const pages = mapped + head;
    if (head > 0) {
        munmap(mapped, head);
    }
    munmap(pages + kept, HUGE_PAGE_BYTES - head);
#ifdef MADV_HUGEPAGE
    if (busy_size > 0) {
        madvise(pages, whole_huge_pages(busy_size), MADV_HUGEPAGE);
    }
#else
    (void)busy_size;
#endif
    return pages;
}

void pages_free(void *pages, size_t size)
{
    if (pages != NULL) {
        munmap(pages, whole_huge_pages(size));
    }
}
