/* Sets the runtime's square roots against libm's. */
#include "runtime/sqrt.h"

#include <float.h>
#include <stdbool.h>
#include <stdio.h>

static bool same(double a, double b) {
    return (isnan(a) && isnan(b)) || (a == b && !signbit(a) == !signbit(b));
}

static int differs(double value) {
    return !same(bo_sqrt(value), sqrt(value)) || !same(bo_sqrt_by_bits(value), sqrt(value));
}

int main(void) {
    const double edges[] = {0, -0.0, -1, 1, 2, 4, DBL_MIN, DBL_TRUE_MIN, DBL_MAX, INFINITY, NAN};
    int count = 0;
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++)
        count += differs(edges[i]) + differs(nextafter(edges[i], 0));
    uint64_t bits = 1;
    for (int i = 0; i < 200000; i++) {
        bits = bits * 6364136223846793005U + 1442695040888963407U;
        double value = 0, whole = (double)(bits >> 38);
        memcpy(&value, &bits, sizeof value);
        count += differs(value) + differs(whole * whole) + differs(nextafter(whole * whole, 0));
    }
    printf("%d differ\n", count);
}
