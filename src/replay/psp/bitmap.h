/* Rows of bits, in 64-bit words. Ranges leave out their `end`. */
#ifndef REPLAY_PSP_BITMAP_H
#define REPLAY_PSP_BITMAP_H

#include "base/numbers.h"

enum {
    WORD_BITS = 64,
};

static inline bool bitmap_test(const uint64_t *words, uint32_t bit)
{
    return (words[bit / WORD_BITS] >> (bit % WORD_BITS) & 1) != 0;
}

static inline void bitmap_set(uint64_t *words, uint32_t start, uint32_t end)
{
    while (start < end) {
        const uint32_t count = min_u32(end - start, WORD_BITS - start % WORD_BITS);
        words[start / WORD_BITS] |= UINT64_MAX >> (WORD_BITS - count) << (start % WORD_BITS);
        start += count;
    }
}

/* The first bit in the range that has this value, or else `end`. */
static inline uint32_t bitmap_find(const uint64_t *words, bool value, uint32_t start, uint32_t end)
{
    while (start < end) {
        const uint64_t word = value ? words[start / WORD_BITS] : ~words[start / WORD_BITS];
        const uint64_t rest = word >> (start % WORD_BITS);
        if (rest != 0) {
            return min_u32(start + (uint32_t)__builtin_ctzll(rest), end);
        }
        start += WORD_BITS - start % WORD_BITS;
    }
    return end;
}

#endif
