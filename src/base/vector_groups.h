/* Moving lanes to and from memory by fours, as 32 or 16 bits each. */
#ifndef BASE_VECTOR_GROUPS_H
#define BASE_VECTOR_GROUPS_H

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
#elifdef X86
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
    HalfVecU64 groups = {};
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
