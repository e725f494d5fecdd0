/* Loading each lane from a place of its own. */
#ifndef BASE_VECTOR_GATHER_H
#define BASE_VECTOR_GATHER_H

#include "base/bytes.h"
#include "base/vector_groups.h"

/* Reading single lanes back from memory is faster than extracting them from a register. The empty
 * statement keeps the compiler from turning the one into the other, and from holding all the lanes
 * in registers for a second gather. */
INLINE const uint32_t *lanes_in_memory(const VecI32 *vector)
{
    const uint32_t *lanes = (const uint32_t *)vector;
    __asm__ volatile("" : "+r"(lanes) : "m"(*vector));
    return lanes;
}

/* A word from each of LANES places. Plain loads beat the gather instructions. */
INLINE VecI32 load_words(const uint8_t *const places[LANES])
{
    Group groups[GROUPS];
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUPS; group++, places += GROUP_LANES) {
        groups[group] = (Group){(int32_t)read_u32(places[0]), (int32_t)read_u32(places[1]),
                                (int32_t)read_u32(places[2]), (int32_t)read_u32(places[3])};
    }
    return join_groups(groups);
}

#define FOR_EACH_LANE(lane) _Pragma("GCC unroll 16") for (size_t lane = 0; (lane) < LANES; (lane)++)

/* The word at `base + scale * place`, for each lane. */
INLINE VecI32 gather_scaled(const uint8_t *base, const VecI32 *places, size_t scale)
{
    const uint32_t *const place = lanes_in_memory(places);
    const uint8_t *words[LANES];
    FOR_EACH_LANE (lane) {
        words[lane] = base + scale * place[lane];
    }
    return load_words(words);
}

/* The 32-bit word at each byte offset, at any alignment. */
INLINE VecI32 gather_words(const uint8_t *base, const VecI32 *byte_offsets)
{
    return gather_scaled(base, byte_offsets, 1);
}

/* `table[byte]` for the byte at each offset. */
INLINE VecI32 gather_through_table(const uint8_t *base, const VecI32 *byte_offsets, const uint32_t *table)
{
    const uint32_t *const offset = lanes_in_memory(byte_offsets);
    const uint8_t *words[LANES];
    FOR_EACH_LANE (lane) {
        words[lane] = (const uint8_t *)&table[base[offset[lane]]];
    }
    return load_words(words);
}

typedef struct {
    VecI32 first;
    VecI32 second;
} WordPairs;

/* Two words from each of two places for each group: `offsets[0]` and `offsets[1]` for the first. */
INLINE VecF32 load_word_pairs(const uint8_t *base, const uint32_t *offsets)
{
    uint64_t pairs[2 * GROUPS];
#pragma GCC unroll 8
    for (size_t pair = 0; pair < (size_t)2 * GROUPS; pair++) {
        memcpy(&pairs[pair], base + offsets[pair / 2 * GROUP_LANES + pair % 2], sizeof *pairs);
    }
    Group groups[GROUPS];
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUPS; group++) {
        groups[group] = (Group)(GroupHalves){pairs[2 * group], pairs[2 * group + 1]};
    }
    return (VecF32)join_groups(groups);
}

/* The word at each byte offset and the word after it, which takes no more loads than one word. */
INLINE WordPairs gather_word_pairs(const uint8_t *base, const VecI32 *byte_offsets)
{
#ifdef X86
    const uint32_t *const offsets = lanes_in_memory(byte_offsets);
    const VecF32 early = load_word_pairs(base, offsets);
    const VecF32 late = load_word_pairs(base, offsets + 2);
    return (WordPairs){(VecI32)X86(shuffle_ps)(early, late, 0x88),
                       (VecI32)X86(shuffle_ps)(early, late, 0xDD)};
#else
    return (WordPairs){gather_words(base, byte_offsets), gather_words(base + sizeof(uint32_t), byte_offsets)};
#endif
}

#endif
