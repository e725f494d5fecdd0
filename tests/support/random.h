/* Seeded random numbers, the same on every machine. C leaves the order of a call's arguments and of
 * most operands open, so draw one number a statement wherever the order matters. */
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* Any seed will do: Random random = {seed}. */
typedef struct {
    uint64_t state;
} Random;

uint32_t random_bits(Random *random);

/* 0 to limit - 1. */
uint32_t random_below(Random *random, uint32_t limit);

double random_between(Random *random, double least, double greatest);
bool random_one_in(Random *random, uint32_t chances);
void random_bytes(Random *random, void *bytes, size_t size);

#endif
