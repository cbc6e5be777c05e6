/* Square roots without libm, rounded as IEEE 754 says, so that every machine gets the same. */
#ifndef BO_SQRT_H
#define BO_SQRT_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Long division, a bit at a time, for processors whose instruction we do not know. */
static inline double bo_sqrt_by_bits(double value) {
    enum { FRACTION = 52, BIAS = 1023 };
    const uint64_t one = (uint64_t)1 << FRACTION;
    if (!(value > 0 && value < INFINITY))
        return value < 0 ? NAN : value;
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    int exponent = (bits < one ? 1 : (int)(bits >> FRACTION)) - BIAS;
    uint64_t rest = bits < one ? bits : bits % one + one, root = 0;
    for (; rest < one || exponent % 2; exponent--)
        rest *= 2;
    rest *= 2;
    for (uint64_t bit = 2 * one; bit; bit /= 2, rest *= 2) {
        if (rest >= 2 * root + bit) {
            rest -= 2 * root + bit;
            root += bit;
        }
    }
    /* The root has a bit to spare, and is never exactly halfway. */
    bits = ((uint64_t)(exponent / 2 + BIAS - 1) << FRACTION) + (root + 1) / 2;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double bo_sqrt(double value) {
#if defined __SSE2__
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(value)));
#elif defined __aarch64__ && defined __GNUC__
    __asm__("fsqrt %d0, %d0" : "+w"(value));
    return value;
#else
    return bo_sqrt_by_bits(value);
#endif
}

#endif
