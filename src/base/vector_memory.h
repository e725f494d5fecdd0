/* Moving lanes to and from scattered places in memory. */
#ifndef BASE_VECTOR_MEMORY_H
#define BASE_VECTOR_MEMORY_H

#include "base/bytes.h"
#include "base/vector.h"

/* A group is four neighbouring lanes that are neighbours in memory too. */
enum {
    GROUP_LANES = 4,
    GROUPS = LANES / GROUP_LANES,
};

/* A number for each group of a vector. */
typedef struct {
    int32_t of[GROUPS];
} PerGroup;

typedef int32_t Group __attribute__((vector_size(16), may_alias));
typedef uint64_t GroupHalves __attribute__((vector_size(16), may_alias));

/* Reading single lanes back from memory is faster than extracting them from a register. The empty
 * statement keeps the compiler from turning the one into the other. */
INLINE const uint32_t *lanes_in_memory(const VecI32 *vector)
{
    const uint32_t *lanes = (const uint32_t *)vector;
    __asm__("" : "+r"(lanes) : "m"(*vector));
    return lanes;
}

INLINE VecI32 join_groups(const Group groups[GROUPS])
{
#if VECTOR_BYTES == 64
    const __m256i low = _mm256_set_m128i((__m128i)groups[1], (__m128i)groups[0]);
    const __m256i high = _mm256_set_m128i((__m128i)groups[3], (__m128i)groups[2]);
    return (VecI32)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
#elif VECTOR_BYTES == 32
    return (VecI32)_mm256_set_m128i((__m128i)groups[1], (__m128i)groups[0]);
#else
    return groups[0];
#endif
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
INLINE VecI32 lookup_words(const void *table, uint32_t entries, VecI32 indices)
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
#else
    (void)entries;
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

typedef uint16_t HalfVecU16 __attribute__((vector_size(VECTOR_BYTES / 2), may_alias));

/* From lanes of 0 to 65535 to 16 bits each, and back. */
INLINE HalfVecU16 narrow_lanes(VecI32 value)
{
#if VECTOR_BYTES == 32
    return (HalfVecU16)_mm_packus_epi32(_mm256_castsi256_si128((Native)value),
                                        _mm256_extracti128_si256((Native)value, 1));
#elif defined(X86) && VECTOR_BYTES == 16
    const VecI32 signed_halves = (VecI32)((VecU32)value << 16) >> 16;
    return (HalfVecU16)((GroupHalves)_mm_packs_epi32((Native)signed_halves, (Native)signed_halves))[0];
#else
    return __builtin_convertvector(value, HalfVecU16);
#endif
}

INLINE VecI32 widen_lanes(HalfVecU16 value)
{
#if VECTOR_BYTES == 64
    return (VecI32)_mm512_cvtepu16_epi32((__m256i)value);
#elif VECTOR_BYTES == 32
    return (VecI32)_mm256_cvtepu16_epi32((__m128i)value);
#elif defined(X86)
    return (VecI32)_mm_unpacklo_epi16((Native)(GroupHalves){(uint64_t)value, 0}, _mm_setzero_si128());
#else
    return __builtin_convertvector(value, VecI32);
#endif
}

/* Stores the lanes of one group that its mask names. */
INLINE void merge_group(void *to, const void *value, const void *mask)
{
    Group groups[3];
    memcpy(&groups[0], to, sizeof(Group));
    memcpy(&groups[1], value, sizeof(Group));
    memcpy(&groups[2], mask, sizeof(Group));
    groups[0] = (groups[1] & groups[2]) | (groups[0] & ~groups[2]);
    memcpy(to, &groups[0], sizeof(Group));
}

/* Each group lies at its own byte offset. If they are known to follow each other, one access does. */
INLINE VecI32 load_groups_32(const uint8_t *base, const PerGroup *offsets, bool is_contiguous)
{
    if (GROUPS > 1 && is_contiguous) {
        return load_vector(base + offsets->of[0]);
    }
    Group groups[GROUPS];
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUPS; group++) {
        memcpy(&groups[group], base + offsets->of[group], sizeof(Group));
    }
    return join_groups(groups);
}

INLINE void store_groups_32(uint8_t *base, const PerGroup *offsets, bool is_contiguous, VecI32 value)
{
    if (GROUPS == 1 || is_contiguous) {
        store_vector(base + offsets->of[0], value);
        return;
    }
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUPS; group++) {
        memcpy(base + offsets->of[group], (const Group *)&value + group, sizeof(Group));
    }
}

typedef uint64_t HalfVecU64 __attribute__((vector_size(VECTOR_BYTES / 2), may_alias));

INLINE VecI32 load_groups_16(const uint8_t *base, const PerGroup *offsets, bool is_contiguous)
{
    HalfVecU64 groups = {0};
    if (GROUPS == 1 || is_contiguous) {
        memcpy(&groups, base + offsets->of[0], sizeof groups);
        return widen_lanes((HalfVecU16)groups);
    }
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUPS; group++) {
        uint64_t four_values;
        memcpy(&four_values, base + offsets->of[group], sizeof four_values);
        groups[group] = four_values;
    }
    return widen_lanes((HalfVecU16)groups);
}

INLINE void store_groups_16(uint8_t *base, const PerGroup *offsets, bool is_contiguous, VecI32 value)
{
    const HalfVecU64 groups = (HalfVecU64)narrow_lanes(value);
    if (GROUPS == 1 || is_contiguous) {
        memcpy(base + offsets->of[0], &groups, sizeof groups);
        return;
    }
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUPS; group++) {
        const uint64_t four_values = groups[group];
        memcpy(base + offsets->of[group], &four_values, sizeof four_values);
    }
}

#endif
