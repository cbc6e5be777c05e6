/* Preloaded with AddressSanitizer into the stock interpreter by scripts/test --sanitize. */
#include <stdlib.h>

int dlclose(void *library);

/* Compilers and other programs that specs run are not ours to check. */
__attribute__((constructor)) static void spare_children(void) {
    (void)unsetenv("LD_PRELOAD");
}

/* Leaks are reported after Lua has closed its modules, and would have no function names. */
int dlclose(void *library) {
    (void)library;
    return 0;
}
