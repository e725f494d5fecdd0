/* Arrays that grow at their end. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdlib.h>

/* Gives an array of `count` items, which only this function has allocated, room for one more. Returns
 * where it now is, or nullptr when memory runs out; the array is then as it was. */
static inline void *array_make_room(void *items, size_t count, size_t item_size)
{
    const size_t doubled = count == 0 ? 1 : 2 * count;
    return (count & (count - 1)) == 0 ? realloc(items, doubled * item_size) : items;
}

#endif
