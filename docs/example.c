/* A whole game: two strikers chase a ball. embedding.md says how to build and run it. */
#include <boceto/runtime.h>
#include <stdio.h>

enum { AGENTS = 2 };
static int distance[AGENTS] = {1, 3};

static bo_result chase(const bo_call *call) {
    printf("%zu chases\n", call->agent);
    distance[call->agent]--;
    return BO_RUNNING;
}

static bo_result kick(const bo_call *call) {
    printf("%zu kicks\n", call->agent);
    distance[call->agent] = 2;
    return BO_SUCCESS;
}

int main(int argc, char **argv) {
    static char bytes[1 << 16];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("usage: example Striker.boc\n", stderr);
        return 2;
    }
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    double readings[AGENTS]; /* a row of sensors for each agent */
    const char *const sensors[] = {"canKick"};
    const bo_host_action actions[] = {{.name = "Chase Ball", .run = chase},
                                      {.name = "Kick", .run = kick}};
    const bo_host host = {.sensors = sensors,
                          .sensor_count = 1,
                          .readings = readings,
                          .actions = actions,
                          .action_count = 2};
    bo_program *program = NULL;
    bo_crowd *crowd = NULL;
    bo_error err;
    if (bo_program_load(bytes, size, &program, &err) != BO_OK ||
        bo_crowd_new(program, &host, AGENTS, &crowd, &err) != BO_OK) {
        fprintf(stderr, "%s: %s\n", argv[1], err.message);
        bo_program_free(program);
        return 1;
    }
    for (int frame = 0; frame < 4; frame++) {
        for (int i = 0; i < AGENTS; i++)
            readings[i] = distance[i] <= 1;
        bo_crowd_tick(crowd, 16);
    }
    bo_crowd_free(crowd);
    bo_program_free(program);
    return 0;
}
