/* Usage: assign FILE SIZE COUNT. Times bo_assign on that many square matrices of doubles. */
#include "boceto/similarity.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int solve_all(const double *costs, int size, size_t count, int *columns) {
    double sum = 0, total = 0;
    clock_t start = clock();
    for (size_t i = 0; i < count; i++, costs += (ptrdiff_t)size * size) {
        if (bo_assign(costs, size, size, columns, &total, NULL) != BO_OK)
            return 1;
        sum += total;
    }
    printf("%f %.0f\n", (double)(clock() - start) / CLOCKS_PER_SEC, sum);
    return 0;
}

int main(int argc, char **argv) {
    FILE *file = argc == 4 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return 2;
    size_t size = strtoul(argv[2], NULL, 10), count = strtoul(argv[3], NULL, 10);
    double *costs = calloc(count * size * size, sizeof *costs);
    int *columns = calloc(size, sizeof *columns), status = 1;
    if (costs && columns && fread(costs, size * size * sizeof *costs, count, file) == count)
        status = solve_all(costs, (int)size, count, columns);
    free(costs);
    free(columns);
    return fclose(file) ? 1 : status;
}
