/* Reads a compiled behaviour that waits 100 ms, and prints its result after each of some time
 * steps. */
#include <boceto/runtime.h>
#include <math.h>
#include <stdio.h>

int main(void) {
    static char bytes[1 << 12];
    size_t size = fread(bytes, 1, sizeof bytes, stdin);
    const bo_host host = {0};
    bo_program *program = NULL;
    bo_crowd *crowd = NULL;
    if (bo_program_load(bytes, size, &program, NULL) != BO_OK ||
        bo_crowd_new(program, &host, 1, &crowd, NULL) != BO_OK) {
        bo_program_free(program);
        return 1;
    }
    const double steps[] = {0, NAN, -500, INFINITY, 40, 10};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        bo_crowd_tick(crowd, steps[i]);
        printf("%d", bo_agent_tick((bo_agent){crowd, 0}, steps[i]));
    }
    bo_crowd_free(crowd);
    bo_program_free(program);
    return 0;
}
