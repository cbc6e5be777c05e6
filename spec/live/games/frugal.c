/* Usage: frugal COMMANDS STREAM < PROGRAM
 * Obeys the commands and ticks, with each allocation failing in turn. Prints how many runs that
 * took, and how much the ticks allocated. Writes the stream of the last run, in which nothing
 * failed. Link it with --wrap for each allocator. */
#include <boceto/live.h>

#include <stdio.h>
#include <stdlib.h>

static size_t allocations, doomed, in_ticks;

// NOLINTBEGIN: the linker chooses these names
#define FALLIBLE(name, parameters, arguments)                                                      \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        return ++allocations == doomed ? NULL : __real_##name arguments;                           \
    }
FALLIBLE(malloc, (size_t size), (size))
FALLIBLE(calloc, (size_t count, size_t size), (count, size))
FALLIBLE(realloc, (void *old, size_t size), (old, size))
// NOLINTEND

static unsigned char bytes[1 << 16], commands[1 << 16], stream[1 << 20];
static size_t size, commands_size, stream_size;
static double readings[2];

static bo_result rest(const bo_call *call) {
    (void)call;
    return BO_RUNNING;
}

static void tick(bo_crowd *crowd) {
    size_t before = allocations;
    for (int i = 0; i < 300; i++) {
        readings[0] = i % 3;
        bo_crowd_tick(crowd, 16);
    }
    in_ticks += allocations - before;
}

static void play(const bo_program *program) {
    static const char *const sensors[] = {"range"};
    static const bo_host_action actions[] = {{"Rest", rest, NULL}};
    const bo_host host = {.sensors = sensors,
                          .sensor_count = 1,
                          .readings = readings,
                          .actions = actions,
                          .action_count = 1};
    const bo_live_options options = {.token = "0123456789abcdefFEDCBA9876543210"};
    bo_crowd *crowd = NULL, *newcomer = NULL;
    bo_live *live = NULL;
    if (bo_crowd_new(program, &host, 2, &crowd, NULL) == BO_OK &&
        bo_live_new(&options, &live, NULL) == BO_OK &&
        bo_live_add(live, crowd, NULL, NULL) == BO_OK) {
        bo_live_give(live, commands, commands_size);
        bo_live_poll(live);
        tick(crowd);
        bo_live_poll(live);
        stream_size = bo_live_take(live, stream, sizeof stream);
        bo_crowd_new(bo_crowd_program(crowd), &host, 1, &newcomer, NULL);
    }
    bo_crowd_free(crowd);
    bo_live_free(live);
    if (newcomer) /* it is the last to hold the link's program */
        tick(newcomer);
    bo_crowd_free(newcomer);
}

int main(int argc, char **argv) {
    FILE *in = argc > 2 ? fopen(argv[1], "rb") : NULL, *out = in ? fopen(argv[2], "wb") : NULL;
    bo_program *program = NULL;
    size = fread(bytes, 1, sizeof bytes, stdin);
    if (!out || bo_program_load(bytes, size, &program, NULL) != BO_OK)
        return 1;
    commands_size = fread(commands, 1, sizeof commands, in);
    do {
        allocations = 0;
        doomed++;
        play(program);
    } while (allocations >= doomed);
    printf("%zu %zu\n", doomed, in_ticks);
    fwrite(stream, 1, stream_size, out);
    bo_program_free(program);
    return fclose(in) || fclose(out);
}
