#include "support/random.h"

/* SplitMix64, by Steele, Lea and Flood. */
uint32_t random_bits(Random *random)
{
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t mixed = random->state;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return (uint32_t)((mixed ^ mixed >> 31) >> 32);
}

uint32_t random_below(Random *random, uint32_t limit)
{
    return (uint32_t)((uint64_t)random_bits(random) * limit >> 32);
}

double random_between(Random *random, double least, double greatest)
{
    return least + (greatest - least) * random_bits(random) / UINT32_MAX;
}

bool random_one_in(Random *random, uint32_t chances)
{
    return random_below(random, chances) == 0;
}

void random_bytes(Random *random, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)random_bits(random);
    }
}
