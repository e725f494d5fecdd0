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

/* The word at `base + scale * place`, for each lane. Plain loads beat the gather instructions. */
INLINE VecI32 gather_scaled(const uint8_t *base, const VecI32 *places, size_t scale)
{
    const uint32_t *place = lanes_in_memory(places);
    Group groups[GROUPS];
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUPS; group++, place += GROUP_LANES) {
        groups[group] =
            (Group){(int32_t)read_u32(base + scale * place[0]), (int32_t)read_u32(base + scale * place[1]),
                    (int32_t)read_u32(base + scale * place[2]), (int32_t)read_u32(base + scale * place[3])};
    }
    return join_groups(groups);
}

/* The 32-bit word at each byte offset, at any alignment. */
INLINE VecI32 gather_words(const uint8_t *base, const VecI32 *byte_offsets)
{
    return gather_scaled(base, byte_offsets, 1);
}

#if VECTOR_BYTES == 64
INLINE VecI32 lookup_32(const uint32_t *table, VecI32 indices)
{
    return (VecI32)_mm512_permutex2var_epi32((Native)load_vector(table), (Native)indices,
                                             (Native)load_vector(table + 16));
}

INLINE VecI32 choose_by_bit(VecI32 indices, int32_t bit, VecI32 if_clear, VecI32 if_set)
{
    const __mmask16 is_set = _mm512_test_epi32_mask((Native)indices, (Native)splat_i32(bit));
    return (VecI32)_mm512_mask_blend_epi32(is_set, (Native)if_clear, (Native)if_set);
}

INLINE VecI32 lookup_64(const uint32_t *table, VecI32 indices)
{
    return choose_by_bit(indices, 32, lookup_32(table, indices), lookup_32(table + 32, indices));
}

INLINE VecI32 lookup_128(const uint32_t *table, VecI32 indices)
{
    return choose_by_bit(indices, 64, lookup_64(table, indices), lookup_64(table + 64, indices));
}
#endif

/* `table[index]` for indices below `entries`. Small tables are searched in registers, so the table
 * must be readable up to the next of 16, 32, 128 or 256 entries. */
INLINE VecI32 lookup_words(const uint32_t *table, uint32_t entries, VecI32 indices)
{
#if VECTOR_BYTES == 64
    if (entries <= 16) {
        return (VecI32)_mm512_permutexvar_epi32((Native)indices, (Native)load_vector(table));
    }
    if (entries <= 32) {
        return lookup_32(table, indices);
    }
    if (entries <= 128) {
        return lookup_128(table, indices);
    }
    if (entries <= 256) {
        return choose_by_bit(indices, 128, lookup_128(table, indices), lookup_128(table + 128, indices));
    }
#elif VECTOR_BYTES == 32
    if (entries <= 16) {
        const Native low = _mm256_permutevar8x32_epi32((Native)load_vector(table), (Native)indices);
        const Native high = _mm256_permutevar8x32_epi32((Native)load_vector(table + 8), (Native)indices);
        return (VecI32)_mm256_blendv_ps((VecF32)low, (VecF32)high, (VecF32)((VecU32)indices << 28));
    }
#else
    (void)entries;
#endif
    return gather_scaled((const uint8_t *)table, &indices, sizeof *table);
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

/* The low 16 bits of each lane, and back. */
INLINE HalfVecU16 narrow_lanes(VecI32 value)
{
#if defined(X86) && VECTOR_BYTES == 16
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

/* Each group lies at the byte offset that its first lane names. */
INLINE VecI32 load_groups_32(const uint8_t *base, const VecI32 *byte_offsets)
{
    const uint32_t *offsets = lanes_in_memory(byte_offsets);
    Group groups[GROUPS];
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUPS; group++) {
        memcpy(&groups[group], base + offsets[group * GROUP_LANES], sizeof(Group));
    }
    return join_groups(groups);
}

INLINE void store_groups_32(uint8_t *base, const VecI32 *byte_offsets, VecI32 value)
{
    const uint32_t *offsets = lanes_in_memory(byte_offsets);
#pragma GCC unroll 4
    for (size_t first = 0; first < LANES; first += GROUP_LANES) {
        memcpy(base + offsets[first], (const int32_t *)&value + first, sizeof(Group));
    }
}

typedef uint64_t HalfVecU64 __attribute__((vector_size(VECTOR_BYTES / 2), may_alias));

INLINE VecI32 load_groups_16(const uint8_t *base, const VecI32 *byte_offsets)
{
    const uint32_t *offsets = lanes_in_memory(byte_offsets);
    HalfVecU64 groups = {0};
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUPS; group++) {
        uint64_t four_values;
        memcpy(&four_values, base + offsets[group * GROUP_LANES], sizeof four_values);
        groups[group] = four_values;
    }
    return widen_lanes((HalfVecU16)groups);
}

INLINE void store_groups_16(uint8_t *base, const VecI32 *byte_offsets, VecI32 value)
{
    const uint32_t *offsets = lanes_in_memory(byte_offsets);
    const HalfVecU64 groups = (HalfVecU64)narrow_lanes(value);
#pragma GCC unroll 4
    for (size_t group = 0; group < GROUPS; group++) {
        const uint64_t four_values = groups[group];
        memcpy(base + offsets[group * GROUP_LANES], &four_values, sizeof four_values);
    }
}

#endif
