#include "base/pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE_BYTES = 2 << 20,
    PREPARED_HEAP_BYTES = 2 * HUGE_PAGE_BYTES,
    ROOM_FOR_A_HEADER = 64,
};

static size_t whole_huge_pages(size_t size)
{
    return (size + HUGE_PAGE_BYTES - 1) & ~(size_t)(HUGE_PAGE_BYTES - 1);
}

static void ask_for_huge_pages([[maybe_unused]] void *pages, [[maybe_unused]] size_t size)
{
#ifdef MADV_HUGEPAGE
    if (size > 0) {
        madvise(pages, size, MADV_HUGEPAGE);
    }
#endif
}

void *pages_allocate(size_t size, size_t busy_size)
{
    /* A huge page must be aligned, so map one too many and give back the ends. */
    const size_t kept = whole_huge_pages(size);
    uint8_t *const mapped =
        mmap(nullptr, kept + HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) {
        return nullptr;
    }
    const size_t head = whole_huge_pages((uintptr_t)mapped) - (uintptr_t)mapped;
    uint8_t *const pages = mapped + head;
    if (head > 0) {
        munmap(mapped, head);
    }
    munmap(pages + kept, HUGE_PAGE_BYTES - head);
    ask_for_huge_pages(pages, whole_huge_pages(busy_size));
    return pages;
}

void pages_free(void *pages, size_t size)
{
    if (pages != nullptr) {
        munmap(pages, whole_huge_pages(size));
    }
}

/* The block makes the heap grow. It is then cut down to the part before the first huge page. */
void *pages_prepare_heap(void)
{
    uint8_t *const block = malloc(PREPARED_HEAP_BYTES + 2 * (size_t)HUGE_PAGE_BYTES);
    if (block == nullptr) {
        return nullptr;
    }
    const size_t head = whole_huge_pages((uintptr_t)block + ROOM_FOR_A_HEADER) - (uintptr_t)block;
    ask_for_huge_pages(block + head, PREPARED_HEAP_BYTES);
    uint8_t *const filler = realloc(block, head);
    return filler != nullptr ? filler : block;
}
