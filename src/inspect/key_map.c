#include "inspect/key_map.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 256,
};

static KeySlot *find_slot(const KeyMap *map, uint64_t key)
{
    size_t index = key & (map->capacity - 1);
    while (map->slots[index].value != 0 && map->slots[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->slots[index];
}

static bool grow(KeyMap *map)
{
    KeyMap grown = {.capacity = map->capacity > 0 ? 2 * map->capacity : FIRST_CAPACITY, .count = map->count};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (grown.slots == nullptr) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value != 0) {
            *find_slot(&grown, map->slots[i].key) = map->slots[i];
        }
    }
    free(map->slots);
    *map = grown;
    return true;
}

uint32_t *key_map_value(KeyMap *map, uint64_t key)
{
    if (2 * map->count >= map->capacity && !grow(map)) {
        return nullptr;
    }
    KeySlot *const slot = find_slot(map, key);
    map->count += slot->value == 0;
    slot->key = key;
    return &slot->value;
}
