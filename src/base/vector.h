/* Vectors as wide as the instruction set being compiled for, and the few operations on them that C's
 * operators lack. The headers named vector*.h are the only places with intrinsics, and each
 * operation has a plain C form for other processors. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include "base/cpu.h"

#include <stdint.h>
#include <string.h>

#ifdef __AVX512BW__
#include <immintrin.h>
#define VECTOR_BYTES 64
#define X86(operation) _mm512_##operation
typedef __m512i Native;
#elifdef __AVX2__
#include <immintrin.h>
#define VECTOR_BYTES 32
#define X86(operation) _mm256_##operation
typedef __m256i Native;
#elifdef __SSE2__
#include <emmintrin.h>
#define VECTOR_BYTES 16
#define X86(operation) _mm_##operation
typedef __m128i Native;
#else
#define VECTOR_BYTES 16
#endif

/* For small helpers in hot loops, where a call would cost more than the work. */
#define INLINE [[gnu::always_inline]] static inline

enum {
    LANES = VECTOR_BYTES / 4, /* of 32 bits */
    SHORT_LANES = VECTOR_BYTES / 2,
};

/* A cast between two of these keeps the bits. They may be used to view arrays of plain numbers. */
typedef int32_t VecI32 __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint32_t VecU32 __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef float VecF32 __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int16_t VecI16 __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint16_t VecU16 __attribute__((vector_size(VECTOR_BYTES), may_alias));

/* What a comparison of 32-bit lanes gives: all ones where it holds, zero elsewhere. */
typedef VecI32 Mask;

INLINE uint32_t vectors_for(uint32_t lanes)
{
    return (lanes + LANES - 1) / LANES;
}

INLINE VecI32 splat_i32(int32_t value)
{
    return (VecI32){} + value;
}

INLINE VecU32 splat_u32(uint32_t value)
{
    return (VecU32){} + value;
}

INLINE VecF32 splat_f32(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (VecF32)splat_u32(bits);
}

INLINE VecI16 splat_i16(int16_t value)
{
    return (VecI16){} + value;
}

INLINE VecU16 splat_u16(uint16_t value)
{
    return (VecU16){} + value;
}

/* Loads and stores at any alignment. */
INLINE VecI32 load_vector(const void *from)
{
    VecI32 value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store_vector(void *to, VecI32 value)
{
    memcpy(to, &value, sizeof value);
}

INLINE VecI32 lane_numbers(void)
{
#if VECTOR_BYTES == 64
    return (VecI32){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#elif VECTOR_BYTES == 32
    return (VecI32){0, 1, 2, 3, 4, 5, 6, 7};
#else
    return (VecI32){0, 1, 2, 3};
#endif
}

/* a < b, for numbers whose difference fits. An AVX-512 comparison would go by way of a mask register, which
 * takes longer. */
INLINE Mask is_less(VecI32 a, VecI32 b)
{
#if VECTOR_BYTES == 64
    return (VecI32)((VecU32)a - (VecU32)b) >> 31;
#else
    return a < b;
#endif
}

INLINE VecI32 select_i32(Mask mask, VecI32 if_set, VecI32 if_clear)
{
    return (if_set & mask) | (if_clear & ~mask);
}

INLINE VecU32 select_u32(Mask mask, VecU32 if_set, VecU32 if_clear)
{
    return (VecU32)select_i32(mask, (VecI32)if_set, (VecI32)if_clear);
}

INLINE VecF32 select_f32(Mask mask, VecF32 if_set, VecF32 if_clear)
{
    return (VecF32)select_i32(mask, (VecI32)if_set, (VecI32)if_clear);
}

INLINE VecI16 select_i16(VecI16 mask, VecI16 if_set, VecI16 if_clear)
{
    return (if_set & mask) | (if_clear & ~mask);
}

/* Bit n is set if lane n is. */
INLINE uint32_t mask_bits(Mask mask)
{
#if VECTOR_BYTES == 64
    return _mm512_movepi32_mask((Native)mask);
#elifdef X86
    return (uint32_t)X86(movemask_ps)((VecF32)mask);
#else
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        bits |= ((uint32_t)mask[lane] >> 31) << lane;
    }
    return bits;
#endif
}

INLINE bool any_lane(Mask mask)
{
    return mask_bits(mask) != 0;
}

INLINE VecI32 min_lanes(VecI32 a, VecI32 b)
{
#if VECTOR_BYTES > 16
    return (VecI32)X86(min_epi32)((Native)a, (Native)b);
#else
    return select_i32(a < b, a, b);
#endif
}

INLINE VecI32 max_lanes(VecI32 a, VecI32 b)
{
#if VECTOR_BYTES > 16
    return (VecI32)X86(max_epi32)((Native)a, (Native)b);
#else
    return select_i32(a > b, a, b);
#endif
}

INLINE VecI32 clamp_lanes(VecI32 value, int32_t least, int32_t greatest)
{
    return min_lanes(max_lanes(value, splat_i32(least)), splat_i32(greatest));
}

INLINE VecI16 min_shorts(VecI16 a, VecI16 b)
{
#ifdef X86
    return (VecI16)X86(min_epi16)((Native)a, (Native)b);
#else
    return select_i16(a < b, a, b);
#endif
}

INLINE VecI16 max_shorts(VecI16 a, VecI16 b)
{
#ifdef X86
    return (VecI16)X86(max_epi16)((Native)a, (Native)b);
#else
    return select_i16(a > b, a, b);
#endif
}

INLINE VecI16 clamp_shorts(VecI16 value, int16_t least, int16_t greatest)
{
    return min_shorts(max_shorts(value, splat_i16(least)), splat_i16(greatest));
}

/* The upper 16 bits of each 32-bit product. */
INLINE VecU16 multiply_high(VecU16 a, VecU16 b)
{
#ifdef X86
    return (VecU16)X86(mulhi_epu16)((Native)a, (Native)b);
#else
    const VecU32 even = ((VecU32)a & 0xFFFF) * ((VecU32)b & 0xFFFF);
    const VecU32 odd = ((VecU32)a >> 16) * ((VecU32)b >> 16);
    return (VecU16)((even >> 16) | (odd & 0xFFFF0000));
#endif
}

/* Each 32-bit lane holds two signed 16-bit halves: a.low * b.low + a.high * b.high. */
INLINE VecI32 multiply_add_pairs(VecI32 a, VecI32 b)
{
#ifdef X86
    return (VecI32)X86(madd_epi16)((Native)a, (Native)b);
#else
    const VecI32 low = ((VecI32)((VecU32)a << 16) >> 16) * ((VecI32)((VecU32)b << 16) >> 16);
    return (VecI32)((VecU32)low + (VecU32)((a >> 16) * (b >> 16)));
#endif
}

/* One half of each lane, in both its halves. */
INLINE VecI16 low_half_twice(VecI32 value)
{
#if VECTOR_BYTES > 16
    return (VecI16)X86(shuffle_epi8)((Native)value, (Native)((lane_numbers() & 3) * 0x04040404 + 0x01000100));
#else
    return (VecI16)(((VecU32)value & 0xFFFF) | (VecU32)value << 16);
#endif
}

INLINE VecI16 high_half_twice(VecI32 value)
{
#if VECTOR_BYTES > 16
    return (VecI16)X86(shuffle_epi8)((Native)value, (Native)((lane_numbers() & 3) * 0x04040404 + 0x03020302));
#else
    return (VecI16)(((VecU32)value & 0xFFFF0000) | (VecU32)value >> 16);
#endif
}

/* The low half of each lane from one, and the high half from the other. */
INLINE VecI16 join_halves(VecI32 low, VecI32 high)
{
#if VECTOR_BYTES == 32
    return (VecI16)_mm256_blend_epi16((Native)low, (Native)high, 0xAA);
#else
    return (VecI16)select_i32(splat_i32(0xFFFF), low, high);
#endif
}

/* Each half is clamped to 0..255. Those of `even` become a lane's bytes 0 and 2, the others 1 and 3. */
INLINE VecI32 interleave_as_bytes(VecI16 even, VecI16 odd)
{
#ifdef X86
    return (VecI32)X86(unpacklo_epi8)(X86(packus_epi16)((Native)even, (Native)even),
                                      X86(packus_epi16)((Native)odd, (Native)odd));
#else
    return (VecI32)((VecU16)clamp_shorts(even, 0, 255) | (VecU16)clamp_shorts(odd, 0, 255) << 8);
#endif
}

/* Lane n gets lane n ^ distance, for a constant power of two. */
INLINE VecI32 exchange_lanes(VecI32 value, uint32_t distance)
{
    VecI32 exchanged = {};
#ifdef __clang__
#pragma GCC unroll 16
    for (uint32_t lane = 0; lane < LANES; lane++) {
        exchanged[lane] = value[lane ^ distance];
    }
#else
    exchanged = __builtin_shuffle(value, lane_numbers() ^ (int32_t)distance);
#endif
    return exchanged;
}

INLINE int32_t least_lane(VecI32 value)
{
#pragma GCC unroll 4
    for (uint32_t distance = LANES / 2; distance > 0; distance /= 2) {
        value = min_lanes(value, exchange_lanes(value, distance));
    }
    return value[0];
}

/* The least low half and the least high half, as one lane. */
INLINE int32_t least_halves(VecI16 value)
{
#pragma GCC unroll 4
    for (uint32_t distance = LANES / 2; distance > 0; distance /= 2) {
        value = min_shorts(value, (VecI16)exchange_lanes((VecI32)value, distance));
    }
    return ((VecI32)value)[0];
}

INLINE int32_t greatest_halves(VecI16 value)
{
    return ~least_halves(~value);
}

INLINE int32_t greatest_lane(VecI32 value)
{
    return ~least_lane(~value);
}

INLINE VecF32 to_float(VecI32 value)
{
    return __builtin_convertvector(value, VecF32);
}

/* Toward zero. A NaN, or a value that does not fit, gives INT32_MIN. */
INLINE VecI32 truncate_to_int(VecF32 value)
{
#ifdef X86
    return (VecI32)X86(cvttps_epi32)(value);
#else
    const Mask fits = (value >= -0x1p31F) & (value < 0x1p31F);
    return __builtin_convertvector(select_f32(fits, value, splat_f32(-0x1p31F)), VecI32);
#endif
}

/* start + step * n for each lane's n, in doubles, toward zero. What does not fit gives INT32_MIN. */
INLINE VecI32 truncated_line(double start, double step, VecI32 n)
{
#if VECTOR_BYTES == 64
    const __m512d low = _mm512_cvtepi32_pd(_mm512_castsi512_si256((Native)n)) * step + start;
    const __m512d high = _mm512_cvtepi32_pd(_mm512_extracti64x4_epi64((Native)n, 1)) * step + start;
    return (VecI32)_mm512_inserti64x4(_mm512_castsi256_si512(_mm512_cvttpd_epi32(low)),
                                      _mm512_cvttpd_epi32(high), 1);
#elif VECTOR_BYTES == 32
    const __m256d low = _mm256_cvtepi32_pd(_mm256_castsi256_si128((Native)n)) * step + start;
    const __m256d high = _mm256_cvtepi32_pd(_mm256_extracti128_si256((Native)n, 1)) * step + start;
    return (VecI32)_mm256_set_m128i(_mm256_cvttpd_epi32(high), _mm256_cvttpd_epi32(low));
#elifdef X86
    const __m128d low = _mm_cvtepi32_pd((Native)n) * step + start;
    const __m128d high = _mm_cvtepi32_pd(_mm_unpackhi_epi64((Native)n, (Native)n)) * step + start;
    return (VecI32)_mm_unpacklo_epi64(_mm_cvttpd_epi32(low), _mm_cvttpd_epi32(high));
#else
    VecI32 values = {};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const double value = n[lane] * step + start;
        values[lane] = value > INT32_MIN && value < INT32_MAX ? (int32_t)value : INT32_MIN;
    }
    return values;
#endif
}

#endif
