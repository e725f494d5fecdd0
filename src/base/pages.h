/* Large zeroed blocks, straight from the system. Pages that are never touched cost nothing. */
#ifndef BASE_PAGES_H
#define BASE_PAGES_H

#include <stddef.h>

/* nullptr when memory runs out. The first `busy_size` bytes will nearly all be used, so they get huge
 * pages where the system has them: one page fault then does the work of 512. */
void *pages_allocate(size_t size, size_t busy_size);

/* `size` is as it was given to pages_allocate. Accepts nullptr. */
void pages_free(void *pages, size_t size);

/* For a program's start: has its next few megabytes from malloc come in huge pages. It takes a heap that
 * grows upward and keeps what is freed, and does no harm to any other. Free the result at the end. */
void *pages_prepare_heap(void);

#endif
