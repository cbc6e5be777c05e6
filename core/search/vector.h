/* Sixteen small costs, worked on at once. */
#ifndef BO_VECTOR_H
#define BO_VECTOR_H

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { BO_LANES = 16 };

typedef struct bo_vector {
    _Alignas(BO_LANES) uint8_t lane[BO_LANES];
} bo_vector;

static inline bo_vector bo_vector_least(bo_vector a, bo_vector b) {
#ifdef __SSE2__
    __m128i *x = (__m128i *)a.lane, *y = (__m128i *)b.lane;
    *x = _mm_min_epu8(*x, *y);
#else
    for (int i = 0; i < BO_LANES; i++)
        a.lane[i] = a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i];
#endif
    return a;
}

static inline bo_vector bo_vector_sum(bo_vector a, bo_vector b, bo_vector c) {
#ifdef __SSE2__
    __m128i *x = (__m128i *)a.lane, *y = (__m128i *)b.lane, *z = (__m128i *)c.lane;
    *x = _mm_add_epi8(_mm_add_epi8(*x, *y), *z);
#else
    for (int i = 0; i < BO_LANES; i++)
        a.lane[i] = (uint8_t)(a.lane[i] + b.lane[i] + c.lane[i]);
#endif
    return a;
}

static inline int bo_vector_total(bo_vector a) {
#ifdef __SSE2__
    __m128i halves = _mm_sad_epu8(*(__m128i *)a.lane, _mm_setzero_si128());
    return _mm_cvtsi128_si32(halves) + _mm_extract_epi16(halves, 4);
#else
    int total = 0;
    for (int i = 0; i < BO_LANES; i++)
        total += a.lane[i];
    return total;
#endif
}

#endif
