/* A map from 64-bit hashes to numbers. */
#ifndef INSPECT_KEY_MAP_H
#define INSPECT_KEY_MAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    uint32_t value; /* 0 in an empty slot */
} KeySlot;

/* A zeroed one is empty. The owner frees `slots`. */
typedef struct {
    KeySlot *slots;
    size_t capacity;
    size_t count;
} KeyMap;

/* Where a key's value is kept until the next call: 0 for a new key. nullptr when memory runs out. */
uint32_t *key_map_value(KeyMap *map, uint64_t key);

#endif
