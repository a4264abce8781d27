/* Vectors as wide as the instructions that this file is compiled for.
 *
 * A file named *_wide.c is compiled for the baseline and, on x86-64, again for AVX2. It names its
 * function with WF_WIDE_NAME, and callers pick one with WF_WIDEST. Each lane does the same
 * arithmetic in the same order in both, so results do not depend on the processor. */
#ifndef WF_BASE_WIDE_H
#define WF_BASE_WIDE_H

#include <stdint.h>
#include <string.h>

#if defined(__x86_64__) && !defined(WF_BASELINE_ONLY)
#define WF_WIDEST(name) (__builtin_cpu_supports("avx2") ? name##_avx2 : name##_baseline)
#else
#define WF_WIDEST(name) name##_baseline
#endif

#ifdef WF_FOR_AVX2
#include <immintrin.h>
#define WF_WIDE_NAME(name) name##_avx2
#define WF_X86(operation) _mm256_##operation
enum { WF_DOUBLES = 4, WF_FLOATS = 8 };
#else
#define WF_WIDE_NAME(name) name##_baseline
#if defined(__SSE2__) && !defined(WF_BASELINE_ONLY)
#include <emmintrin.h>
#define WF_X86(operation) _mm_##operation
#endif
enum { WF_DOUBLES = 2, WF_FLOATS = 4 };
#endif

/* Comparing two vectors gives a mask: all ones in the lanes where it holds. */
typedef double wf_doubles __attribute__((vector_size(8 * WF_DOUBLES)));
typedef float wf_floats __attribute__((vector_size(4 * WF_FLOATS)));
typedef int32_t wf_ints __attribute__((vector_size(4 * WF_FLOATS)));
typedef uint8_t wf_byte_lanes __attribute__((vector_size(4 * WF_FLOATS)));
typedef typeof((wf_byte_lanes){} == 0) wf_byte_mask;
typedef typeof((wf_doubles){} < 0) wf_mask;
typedef typeof((wf_floats){} < 0) wf_float_mask;

static inline wf_doubles wf_doubles_of(double value) {
    return value - (wf_doubles){};
}

static inline wf_floats wf_floats_of(float value) {
    return value - (wf_floats){};
}

static inline wf_doubles wf_doubles_at(const double *values) {
    wf_doubles lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

/* For values that were just worked out: it keeps them in registers. */
static inline wf_doubles wf_doubles_from(const double values[WF_DOUBLES]) {
#ifdef WF_FOR_AVX2
    return (wf_doubles){values[0], values[1], values[2], values[3]};
#else
    return (wf_doubles){values[0], values[1]};
#endif
}

static inline wf_ints wf_lane_numbers() {
    wf_ints numbers = {};
    for (int lane = 0; lane < WF_FLOATS; lane++)
        numbers[lane] = lane;
    return numbers;
}

static inline wf_floats wf_floats_at(const float *values) {
    wf_floats lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

static inline wf_ints wf_ints_at(const int32_t *values) {
    wf_ints lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

static inline void wf_doubles_put(double *values, wf_doubles lanes) {
    memcpy(values, &lanes, sizeof lanes);
}

static inline void wf_doubles_put_floats(float *values, wf_doubles lanes) {
    typedef float narrow __attribute__((vector_size(4 * WF_DOUBLES)));
    narrow rounded = __builtin_convertvector(lanes, narrow);
    memcpy(values, &rounded, sizeof rounded);
}

static inline void wf_ints_put(int32_t *values, wf_ints lanes) {
    memcpy(values, &lanes, sizeof lanes);
}

static inline void wf_floats_put(float *values, wf_floats lanes) {
    memcpy(values, &lanes, sizeof lanes);
}

static inline wf_doubles wf_doubles_abs(wf_doubles a) {
    return (wf_doubles)((wf_mask)a & INT64_MAX);
}

static inline wf_floats wf_floats_abs(wf_floats a) {
    return (wf_floats)((wf_float_mask)a & INT32_MAX);
}

static inline wf_doubles wf_choose(wf_mask first, wf_doubles a, wf_doubles b) {
    return (wf_doubles)((first & (wf_mask)a) | (~first & (wf_mask)b));
}

static inline wf_floats wf_choose_floats(wf_float_mask first, wf_floats a, wf_floats b) {
    return (wf_floats)((first & (wf_float_mask)a) | (~first & (wf_float_mask)b));
}

/* The compiler does not find x86's single instructions for these by itself. Like wf_min and wf_max,
 * they give `b` where either is NaN. */
#ifdef WF_X86
#define WF_EITHER(x86, portable) WF_X86(x86)
#else
#define WF_EITHER(x86, portable) portable
#endif

static inline wf_doubles wf_doubles_min(wf_doubles a, wf_doubles b) {
    return WF_EITHER(min_pd(a, b), wf_choose(a < b, a, b));
}

static inline wf_doubles wf_doubles_max(wf_doubles a, wf_doubles b) {
    return WF_EITHER(max_pd(a, b), wf_choose(a > b, a, b));
}

static inline wf_doubles wf_doubles_clamp(wf_doubles a, wf_doubles low, wf_doubles high) {
    return wf_doubles_min(wf_doubles_max(a, low), high);
}

/* The greatest of the lanes, in all of them. */
static inline wf_doubles wf_doubles_greatest(wf_doubles a) {
#ifdef WF_FOR_AVX2
    a = wf_doubles_max(a, (wf_doubles){a[2], a[3], a[0], a[1]});
    return wf_doubles_max(a, (wf_doubles){a[1], a[0], a[3], a[2]});
#else
    return wf_doubles_max(a, (wf_doubles){a[1], a[0]});
#endif
}

static inline wf_doubles wf_doubles_sqrt(wf_doubles a) {
    return WF_EITHER(sqrt_pd(a), ((wf_doubles){__builtin_sqrt(a[0]), __builtin_sqrt(a[1])}));
}

static inline wf_floats wf_floats_min(wf_floats a, wf_floats b) {
    return WF_EITHER(min_ps(a, b), wf_choose_floats(a < b, a, b));
}

static inline wf_floats wf_floats_max(wf_floats a, wf_floats b) {
    return WF_EITHER(max_ps(a, b), wf_choose_floats(a > b, a, b));
}

static inline wf_floats wf_floats_clamp(wf_floats a, float low, float high) {
    return wf_floats_min(wf_floats_max(a, wf_floats_of(low)), wf_floats_of(high));
}

/* Of each four lanes, the first two or the last two of `a` and `b` by turns. */
static inline wf_floats wf_zip_low(wf_floats a, wf_floats b) {
    return WF_EITHER(unpacklo_ps(a, b), ((wf_floats){a[0], b[0], a[1], b[1]}));
}

static inline wf_floats wf_zip_high(wf_floats a, wf_floats b) {
    return WF_EITHER(unpackhi_ps(a, b), ((wf_floats){a[2], b[2], a[3], b[3]}));
}

/* Four floats from `first` on in each lane's row, as four vectors. */
static inline void wf_floats_transposed(const float *const rows[WF_FLOATS], size_t first,
                                        wf_floats columns[4]) {
    wf_floats quads[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
#ifdef WF_FOR_AVX2
        quads[i] = _mm256_loadu2_m128(rows[i + 4] + first, rows[i] + first);
#else
        quads[i] = wf_floats_at(rows[i] + first);
#endif
    }
    /* Two perfect shuffles. */
    wf_floats a = wf_zip_low(quads[0], quads[2]), b = wf_zip_high(quads[0], quads[2]);
    wf_floats c = wf_zip_low(quads[1], quads[3]), d = wf_zip_high(quads[1], quads[3]);
    columns[0] = wf_zip_low(a, c);
    columns[1] = wf_zip_high(a, c);
    columns[2] = wf_zip_low(b, d);
    columns[3] = wf_zip_high(b, d);
}

/* Bit i is set where lane i is. */
static inline unsigned wf_mask_bits(wf_mask mask) {
    return (unsigned)WF_EITHER(movemask_pd((wf_doubles)mask), ((mask[0] & 1) | (mask[1] & 2)));
}

static inline unsigned wf_float_mask_bits(wf_float_mask mask) {
    return (unsigned)WF_EITHER(movemask_ps((wf_floats)mask),
                               ((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8)));
}

static inline unsigned wf_byte_mask_bits(wf_byte_mask mask) {
#ifdef WF_X86
    typedef long long integers __attribute__((vector_size(sizeof mask)));
    return (unsigned)WF_X86(movemask_epi8)((integers)mask);
#else
    /* The product adds up a half's bytes, each of which has kept its own bit. */
    typedef uint64_t halves __attribute__((vector_size(sizeof mask)));
    const uint64_t sum = 0x0101010101010101U;
    halves bits = (halves)mask & 0x8040201008040201U;
    return (unsigned)(bits[0] * sum >> 56 | bits[1] * sum >> 56 << 8);
#endif
}

#endif
