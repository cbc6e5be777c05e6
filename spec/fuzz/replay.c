/* Gives a target each file named, without libFuzzer, and prints how many of them it accepted. */
#include "fuzz.h"

#include <stdio.h>

enum { MAX_INPUT = 1 << 20 };

int main(int argc, char **argv) {
    static unsigned char buffer[MAX_INPUT];
    for (int i = 1; i < argc; i++) {
        (void)fprintf(stderr, "%s\n", argv[i]);
        FILE *file = fopen(argv[i], "rb");
        CHECK(file);
        fuzz_bytes input = fuzz_copy(buffer, fread(buffer, 1, sizeof buffer, file));
        CHECK(feof(file) && fclose(file) == 0);
        LLVMFuzzerTestOneInput(input.data, input.size);
        free(input.data);
    }
    printf("%zu\n", fuzz_accepted);
    return 0;
}
