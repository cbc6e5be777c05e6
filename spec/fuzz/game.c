#include "fuzz.h"
#include "runtime/hash.h"
#include "runtime/program.h"

#include <math.h>

static uint32_t below(fuzz_game *game, uint32_t bound) {
    game->random = game->random * 1664525U + 1013904223U;
    return (game->random >> 16) % bound;
}

static double any_value(fuzz_game *game) {
    static const double values[] = {0, 0, 0,  0,   0,   1,     1,        1,
                                    1, 2, -1, 0.5, 100, 1e300, INFINITY, NAN};
    return values[below(game, sizeof values / sizeof *values)];
}

static void note(fuzz_game *game, const bo_call *call, size_t what) {
    const size_t record[] = {call->agent, call->action, call->first, what};
    game->trace = bo_hash(game->trace, record, sizeof record);
}

static bo_result run(const bo_call *call) {
    fuzz_game *game = call->context;
    bo_result result = (bo_result)(BO_RUNNING + below(game, 3));
    for (size_t i = 0; i < call->arg_count; i++)
        if (call->parameters[i].direction != BO_IN)
            call->args[i] = any_value(game);
    note(game, call, result);
    return result;
}

static double ask(void *context, size_t agent, size_t sensor, const double *args, size_t count) {
    const fuzz_game *game = context;
    return game->readings[agent * game->program->sensors.count + sensor] + args[count - 1];
}

static void halt(const bo_call *call) {
    note(call->context, call, 0);
}

static void observe(void *context, const bo_observation *observation) {
    (void)context;
    char line[128];
    CHECK(observation->depth <= BO_MAX_PATH);
    size_t length = bo_observation_format(observation, line, sizeof line);
    CHECK(strlen(line) == (length < sizeof line ? length : sizeof line - 1));
}

void fuzz_game_open(fuzz_game *game, const bo_program *program) {
    size_t sensors = program->sensors.count, actions = program->actions.count;
    *game = (fuzz_game){
        .program = program,
        .sensors = (const char **)calloc(sensors + 1, sizeof *game->sensors),
        .actions = calloc(actions + 1, sizeof *game->actions),
        .readings = calloc(FUZZ_AGENTS * sensors + 1, sizeof *game->readings),
        .reading_count = FUZZ_AGENTS * sensors,
    };
    CHECK(game->sensors && game->actions && game->readings);
    for (size_t i = 0; i < sensors; i++)
        game->sensors[i] = program->sensors.items[i].typed.name;
    for (size_t i = 0; i < actions; i++)
        game->actions[i] = (bo_host_action){program->actions.items[i].name, run, halt};
    bo_host host = {.sensors = game->sensors,
                    .sensor_count = sensors,
                    .readings = game->readings,
                    .actions = game->actions,
                    .action_count = actions,
                    .context = game,
                    .ask = ask};
    MUST(bo_crowd_new(program, &host, FUZZ_AGENTS, &game->crowd, &fuzz_error));
}

void fuzz_game_close(fuzz_game *game) {
    bo_crowd_free(game->crowd);
    free((void *)game->sensors);
    free(game->actions);
    free(game->readings);
}

void fuzz_game_play(fuzz_game *game, int ticks) {
    const bo_agent team[FUZZ_AGENTS] = {{game->crowd, 0}, {game->crowd, 1}};
    const size_t events = game->program->events.count + game->program->messages.count;
    for (int tick = 0; tick < ticks; tick++) {
        for (size_t i = 0; i < game->reading_count; i++)
            game->readings[i] = any_value(game);
        for (uint32_t sent = events ? below(game, 4) : 0; sent > 0; sent--) {
            const double fields[] = {any_value(game), 1, -2};
            bo_agent_post(team[0], below(game, (uint32_t)events), fields, below(game, 4));
        }
        bo_crowd_tick(game->crowd, 100 * below(game, 8));
        bo_team_deliver(team, FUZZ_AGENTS);

        const char *path[BO_MAX_PATH];
        size_t depth = bo_agent_active(team[0], path, BO_MAX_PATH);
        CHECK(depth <= BO_MAX_PATH && bo_agent_result(team[0]) <= BO_SKIPPED);
        for (size_t i = 0; i < depth; i++)
            game->trace = bo_hash_text(game->trace, path[i]);
    }
}

fuzz_bytes fuzz_save(bo_agent agent, bo_snapshot kind) {
    size_t size = bo_agent_save(agent, kind, NULL, 0);
    fuzz_bytes saved = {malloc(size), size};
    CHECK(saved.data && bo_agent_save(agent, kind, saved.data, size) == size);
    return saved;
}

/* Agents restored from snapshots go on as the originals do, and being observed changes nothing. */
void fuzz_run(const bo_program *program) {
    fuzz_game original, copy;
    fuzz_game_open(&original, program);
    fuzz_game_open(&copy, program);
    fuzz_game_play(&original, 6);
    for (size_t i = 0; i < FUZZ_AGENTS; i++) {
        fuzz_bytes saved = fuzz_save((bo_agent){original.crowd, i}, BO_SNAPSHOT_COMPACT);
        MUST(bo_agent_restore((bo_agent){copy.crowd, i}, saved.data, saved.size, &fuzz_error));
        free(saved.data);
    }
    copy.random = original.random;
    copy.trace = original.trace;
    bo_crowd_observe(copy.crowd, observe, NULL);
    fuzz_game_play(&original, 4);
    fuzz_game_play(&copy, 4);
    CHECK(copy.trace == original.trace);

    bo_agent agent = {original.crowd, 0};
    MUST(bo_crowd_swap(original.crowd, program, &fuzz_error));
    fuzz_game_play(&original, 1);
    bo_agent_stop(agent);
    CHECK(bo_agent_active(agent, NULL, 0) == 0 && bo_agent_tick(agent, 1) == BO_RESULT_NONE);
    bo_agent_start(agent);
    bo_agent_reset((bo_agent){original.crowd, 1});
    fuzz_game_play(&original, 1);
    fuzz_game_close(&original);
    fuzz_game_close(&copy);
}

bo_program *fuzz_compile(const bo_plan *plan) {
    void *bytes = NULL;
    size_t size = 0;
    bo_program *program = NULL;
    if (TRY(bo_plan_compile(plan, &bytes, &size, &fuzz_error)))
        MUST(bo_program_load(bytes, size, &program, &fuzz_error));
    else
        CHECK(fuzz_error.status == BO_ERROR_LIMIT);
    free(bytes);
    return program;
}

void fuzz_compile_and_run(const bo_plan *plan) {
    bo_program *program = fuzz_compile(plan);
    if (program)
        fuzz_run(program);
    bo_program_free(program);
}
