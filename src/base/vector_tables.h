/* Tables that lanes look up, and lists of lanes. */
#ifndef BASE_VECTOR_TABLES_H
#define BASE_VECTOR_TABLES_H

#include "base/vector_gather.h"

/* A table of words for lanes to look up. A small one is searched in registers, so it must be readable
 * up to the next power of two, and for at least 16 entries. */
enum {
    MAX_WORDS_IN_REGISTERS = VECTOR_BYTES == 64 ? 256 : VECTOR_BYTES == 32 ? 16 : 0,
};

#if VECTOR_BYTES == 64
INLINE VecI32 choose_by_bit(VecI32 indices, int32_t bit, VecI32 if_clear, VecI32 if_set)
{
    const __mmask16 is_set = _mm512_test_epi32_mask((Native)indices, (Native)splat_i32(bit));
    return (VecI32)_mm512_mask_blend_epi32(is_set, (Native)if_clear, (Native)if_set);
}

INLINE VecI32 search_32(const VecI32 *parts, VecI32 indices)
{
    return (VecI32)_mm512_permutex2var_epi32((Native)load_vector(parts), (Native)indices,
                                             (Native)load_vector(parts + 1));
}

INLINE VecI32 search_64(const VecI32 *parts, VecI32 indices)
{
    return choose_by_bit(indices, 32, search_32(parts, indices), search_32(parts + 2, indices));
}

INLINE VecI32 search_128(const VecI32 *parts, VecI32 indices)
{
    return choose_by_bit(indices, 64, search_64(parts, indices), search_64(parts + 4, indices));
}
#endif

/* `table[index]` for indices below `entries`. The table may lie at any alignment. */
INLINE VecI32 lookup_words(const void *table, [[maybe_unused]] uint32_t entries, VecI32 indices)
{
#if VECTOR_BYTES == 64
    const VecI32 *const parts = table;
    if (entries <= 16) {
        return (VecI32)_mm512_permutexvar_epi32((Native)indices, (Native)load_vector(parts));
    }
    if (entries <= 64) {
        return entries <= 32 ? search_32(parts, indices) : search_64(parts, indices);
    }
    if (entries <= 128) {
        return search_128(parts, indices);
    }
    if (entries <= 256) {
        return choose_by_bit(indices, 128, search_128(parts, indices), search_128(parts + 8, indices));
    }
#elif VECTOR_BYTES == 32
    if (entries <= 16) {
        const Native low = _mm256_permutevar8x32_epi32((Native)load_vector(table), (Native)indices);
        if (entries <= LANES) {
            return (VecI32)low;
        }
        const Native high = _mm256_permutevar8x32_epi32(
            (Native)load_vector((const uint8_t *)table + VECTOR_BYTES), (Native)indices);
        return (VecI32)_mm256_blendv_ps((VecF32)low, (VecF32)high, (VecF32)((VecU32)indices << 28));
    }
#endif
    return gather_scaled(table, &indices, sizeof(uint32_t));
}

/* The same for a loop, through which the table stays in registers. `entries` is a constant. */
typedef struct {
    const uint32_t *words;
    uint32_t entries;
    VecI32 parts[MAX_WORDS_IN_REGISTERS / LANES + 1];
} WordTable;

INLINE WordTable word_table(const uint32_t *words, uint32_t entries)
{
    WordTable table;
    table.words = words;
    table.entries = entries;
    const size_t parts = entries <= MAX_WORDS_IN_REGISTERS ? entries / LANES : 0;
#pragma GCC unroll 16
    for (size_t part = 0; part < parts; part++) {
        table.parts[part] = load_vector(words + part * LANES);
    }
    return table;
}

INLINE VecI32 look_up(const WordTable *table, VecI32 indices)
{
    return table->entries <= MAX_WORDS_IN_REGISTERS ? lookup_words(table->parts, table->entries, indices)
                                                    : lookup_words(table->words, table->entries, indices);
}

/* The entries that LANES bytes in a row name. */
INLINE VecI32 look_up_bytes(const WordTable *table, const uint8_t *bytes)
{
#if VECTOR_BYTES == 64
    return look_up(table, (VecI32)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)bytes)));
#else
    const uint8_t *words[LANES];
    FOR_EACH_LANE (lane) {
        words[lane] = (const uint8_t *)&table->words[bytes[lane]];
    }
    return load_words(words);
#endif
}

/* The same for halves of bytes, the low one first. */
INLINE VecI32 look_up_nibbles(const WordTable *table, const uint8_t *bytes)
{
#if VECTOR_BYTES > 16
    const VecU32 words = select_u32(lane_numbers() < 8, splat_u32(read_u32(bytes)),
                                    splat_u32(read_u32(bytes + LANES / 2 - 4)));
    return look_up(table, (VecI32)(words >> (lane_numbers() & 7) * 4 & 15));
#else
    const uint32_t *const words = table->words;
    return (VecI32){(int32_t)words[bytes[0] & 15], (int32_t)words[bytes[0] >> 4],
                    (int32_t)words[bytes[1] & 15], (int32_t)words[bytes[1] >> 4]};
#endif
}

/* Bit n is set if flag n, a byte of 0 or 1, is. It reads 16 flags, and keeps LANES of them. */
INLINE uint32_t flag_bits(const uint8_t *flags)
{
    uint32_t bits = 0;
#ifdef X86
    bits = (uint32_t)_mm_movemask_epi8(_mm_slli_epi16(_mm_loadu_si128((const __m128i *)flags), 7));
#else
    for (uint32_t lane = 0; lane < LANES; lane++) {
        bits |= (uint32_t)flags[lane] << lane;
    }
#endif
    return bits & ((1U << LANES) - 1);
}

/* Stores `first + n` for each set bit n, and returns how many. It may write a whole vector. */
INLINE uint32_t append_lane_numbers(int32_t *list, uint32_t bits, int32_t first)
{
#if VECTOR_BYTES == 64
    store_vector(list,
                 (VecI32)_mm512_maskz_compress_epi32((__mmask16)bits, (Native)(lane_numbers() + first)));
    return (uint32_t)__builtin_popcount(bits);
#else
    uint32_t count = 0;
#pragma GCC unroll 8
    for (int32_t lane = 0; lane < LANES; lane++) {
        list[count] = first + lane;
        count += bits >> lane & 1;
    }
    return count;
#endif
}

#endif
