/* Ticks a crowd of the program on standard input, and prints what was allocated before and during
 * the ticks, and how many actions ran. Link it with --wrap for each allocator. */
#include <boceto/runtime.h>

#include <stdio.h>

static size_t allocations, runs;

// NOLINTBEGIN: the linker chooses these names
#define COUNTED(name, parameters, arguments)                                                       \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        allocations++;                                                                             \
        return __real_##name arguments;                                                            \
    }
COUNTED(malloc, (size_t size), (size))
COUNTED(calloc, (size_t count, size_t size), (count, size))
COUNTED(realloc, (void *old, size_t size), (old, size))
// NOLINTEND

static bo_result run(const bo_call *call) {
    (void)call;
    runs++;
    return BO_RUNNING;
}

int main(void) {
    static char bytes[1 << 16];
    const char *sensors[] = {"canKick", "score"};
    double readings[4] = {0};
    const bo_host_action actions[] = {{"Cover Goal", run, NULL}, {"Kick", run, NULL}};
    bo_host host = {.sensors = sensors,
                    .sensor_count = 2,
                    .readings = readings,
                    .actions = actions,
                    .action_count = 2};
    bo_program *program = NULL;
    bo_crowd *crowd = NULL;
    bo_error err;
    if (bo_program_load(bytes, fread(bytes, 1, sizeof bytes, stdin), &program, &err) != BO_OK ||
        bo_crowd_new(program, &host, 2, &crowd, &err) != BO_OK) {
        puts(err.message);
        return 1;
    }
    size_t before = allocations;
    for (int tick = 0; tick < 1000; tick++) {
        readings[tick % 4] = tick % 3;
        bo_crowd_tick(crowd, 16);
    }
    printf("%zu %zu %zu\n", before, allocations - before, runs);
    bo_crowd_free(crowd);
    bo_program_free(program);
    return 0;
}
