/* A user's program, on every public header.
 *
 *   program PROGRAM [SNAPSHOT SNAPSHOT]   plays the game of game.lua
 *   program --compile                     in a repository, prints Sentry's compiled bytes
 *   program --search                      in a repository, compares and searches */
#include <boceto/plan.h>
#include <boceto/runtime.h>
#include <boceto/search.h>
#include <boceto/similarity.h>
#include <boceto/text.h>
#include <boceto/xml.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The last constant of each enum: a new one goes after it. */
_Static_assert(BO_ERROR_STOPPED == 10 && BO_TYPE_HANDLE == 3 && BO_INOUT == 2 && BO_SKIPPED == 4, "base.h");
_Static_assert(BO_HISTORY_DEEP == 2 && BO_STATE == 20 && BO_MODE_PATIENT == 7, "model.h");
_Static_assert(BO_SNAPSHOT_COMPACT == 1 && BO_FIRED == 3 && BO_BY_SWAP == 9, "runtime.h");
_Static_assert(BO_FOR_STORING == 2 && BO_IDENTITY_FULL == 3, "plan.h and similarity.h");

static bo_error err;

static void check(bo_status status) {
    if (status != BO_OK) {
        fprintf(stderr, "%s: %s\n", bo_status_name(status), err.message);
        exit(1);
    }
}

/* ---- Playing ---- */

enum { TICKS = 90, SAVED_AFTER = 30 };
static int now;

static bo_result note(const char *name, const bo_call *call, bo_result result) {
    printf(" %s%s", name, call->first ? "!" : "");
    return result;
}

static bo_result walk(const bo_call *call) {
    char name[40];
    snprintf(name, sizeof name, "Walk(%g)", call->args[0]);
    return note(name, call, call->first ? BO_RUNNING : BO_SUCCESS);
}

static void halt(const bo_call *call) {
    (void)call;
    printf(" halt");
}

static bo_result rest(const bo_call *call) { return note("Rest", call, BO_SUCCESS); }

static bo_result look(const bo_call *call) {
    call->args[0] = now;
    return note("Look", call, BO_SUCCESS);
}

static bo_result count(const bo_call *call) {
    call->args[0]++;
    return note("Count", call, BO_SUCCESS);
}

static bo_result say(const bo_call *call) {
    char name[40];
    snprintf(name, sizeof name, "Say%s%s", call->args[0] == bo_symbol("angry") ? "(angry)" : "",
             call->args[2] != 0 ? "(loud)" : "");
    return note(name, call, now % 2 ? BO_SUCCESS : BO_FAILURE);
}

static bo_result ready(const bo_call *call) {
    (void)call;
    return now % 3 ? BO_SUCCESS : BO_FAILURE;
}

static double sense(void *context, size_t agent, size_t sensor) {
    (void)context, (void)agent;
    return sensor == 0 ? now % 7 < 3 : now % 11;
}

static char bytes[1 << 16];

static size_t read_bytes(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        exit(2);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return size;
}

static void play(const char *path, char **snapshots) {
    const char *const sensors[] = {"near", "gap"};
    const bo_host_action actions[] = {
        {.name = "Walk", .run = walk, .halt = halt}, {.name = "Rest", .run = rest}, {.name = "Look", .run = look},
        {.name = "Count", .run = count},             {.name = "Say", .run = say},   {.name = "Ready", .run = ready}};
    const bo_host host = {.sensors = sensors, .sensor_count = 2, .sense = sense, .actions = actions, .action_count = 6};
    bo_program *program;
    bo_crowd *crowd;
    check(bo_program_load(bytes, read_bytes(path), &program, &err));
    check(bo_crowd_new(program, &host, 2, &crowd, &err));
    const bo_agent team[] = {{.crowd = crowd, .index = 0}, {.crowd = crowd, .index = 1}};
    for (int i = 0; snapshots && i < 2; i++)
        check(bo_agent_restore(team[i], bytes, read_bytes(snapshots[i]), &err));

    for (now = snapshots ? SAVED_AFTER + 1 : 1; now <= TICKS; now++) {
        for (int i = 0; i < 2; i++) {
            if (now == (i == 0 ? 8 : 50))
                bo_agent_send(team[i], "alarm");
            printf("%d.%d", now, i + 1);
            bo_agent_tick(team[i], 100);
            const char *names[BO_MAX_PATH];
            size_t depth = bo_agent_active(team[i], names, BO_MAX_PATH);
            printf(" | ");
            for (size_t level = 0; level < depth; level++)
                printf("%s%s", level ? "/" : "", names[level]);
            printf(" | %g %g %g\n", *bo_agent_variable(team[i], "rounds"), *bo_agent_variable(team[i], "heard"),
                   *bo_agent_variable(team[i], "alert"));
        }
        bo_team_deliver(team, 2);
    }
    bo_crowd_free(crowd);
    bo_program_free(program);
}

/* ---- Authoring ---- */

enum { SENTRY, CLASSIC, CHORES, ERRAND, IDLE, BEHAVIOURS };
static const char *const NAMES[] = {"Sentry", "Classic", "Chores", "Errand", "Idle"};
static bo_behaviour *library[BEHAVIOURS];

static bo_status resolve(void *context, const char *name, const bo_behaviour **out, bo_error *error) {
    (void)context, (void)error;
    *out = NULL;
    for (int i = 0; i < BEHAVIOURS; i++)
        if (strcmp(library[i]->name, name) == 0)
            *out = library[i];
    return BO_OK;
}

static void compile(const bo_model *model) {
    /* By way of its XML, written afresh. */
    char *text;
    void *compiled;
    size_t size;
    bo_behaviour *again;
    bo_plan *plan;
    check(bo_behaviour_write(library[SENTRY], NULL, 0, &text, &size, &err));
    check(bo_behaviour_read(text, size, NULL, &again, &err));
    check(bo_plan_new(again, &(bo_plan_options){.model = model, .resolve = resolve}, &plan, &err));
    check(bo_plan_compile(plan, &compiled, &size, &err));
    fwrite(compiled, 1, size, stdout);
    free(compiled);
    bo_plan_free(plan);
    bo_behaviour_free(again);
    free(text);
}

static void search(const bo_model *model) {
    bo_node step = {.kind = BO_ACTION, .action = "Rest"};
    bo_state state = {.id = "1", .name = "Only", .initial = true, .actions = {.items = &step, .count = 1}};
    const bo_behaviour drawn = {.name = "Drawn", .level = {.states = {.items = &state, .count = 1}}};
    const bo_behaviour *compared[] = {library[CLASSIC], library[IDLE], &drawn};
    const bo_plan_options options = {.model = model, .resolve = resolve, .purpose = BO_FOR_COMPARING};
    bo_cases *cases = bo_cases_new();
    bo_plan *plans[3];
    bo_flat *flats[3];
    for (int i = 0; i < 3; i++) {
        check(bo_plan_new(compared[i], &options, &plans[i], &err));
        check(bo_flat_new(plans[i], bo_cases_labels(cases), &flats[i], &err));
        if (i < 2)
            check(bo_cases_set(cases, i, compared[i]->name, &flats[i]->graph, &err));
    }

    bo_query query = bo_query_defaults(&flats[2]->graph, BO_CONTAINS);
    bo_ranking ranking;
    check(bo_cases_search(cases, &query, &ranking, &err));
    for (size_t i = 0; i < ranking.hits.count; i++)
        printf("%s %g\n", bo_cases_name(cases, ranking.hits.items[i].id), ranking.hits.items[i].distance);

    bo_matcher *matcher = bo_matcher_new(bo_cases_labels(cases));
    bo_match_options edit = bo_match_defaults(BO_EDIT);
    bo_match match;
    check(bo_matcher_match(matcher, &flats[2]->graph, &flats[0]->graph, &edit, &match, &err));
    printf("edit %g\n", match.distance);

    bo_text_index *words = bo_text_index_new();
    double scores[BEHAVIOURS];
    for (size_t i = 0; i < BEHAVIOURS; i++)
        check(bo_text_index_set_behaviour(words, i, library[i], &err));
    check(bo_text_index_score(words, "patrol", scores, &err));
    for (int i = 0; i < BEHAVIOURS; i++)
        if (scores[i] > 0)
            printf("patrol %s\n", NAMES[i]);

    bo_text_index_free(words);
    bo_matcher_free(matcher);
    for (int i = 0; i < 3; i++) {
        bo_flat_free(flats[i]);
        bo_plan_free(plans[i]);
    }
    bo_cases_free(cases);
}

int main(int argc, char **argv) {
    if (argc < 2)
        return 2;
    if (argv[1][0] != '-') {
        play(argv[1], argc == 4 ? argv + 2 : NULL);
        return 0;
    }
    bo_model *model;
    check(bo_model_load("frozen.gm.xml", &model, &err));
    check(bo_model_check(model, &err));
    for (int i = 0; i < BEHAVIOURS; i++) {
        char path[64];
        snprintf(path, sizeof path, "behaviours/%s.eco.xml", NAMES[i]);
        check(bo_behaviour_load(path, &library[i], &err));
    }
    if (strcmp(argv[1], "--compile") == 0)
        compile(model);
    else
        search(model);
    for (int i = 0; i < BEHAVIOURS; i++)
        bo_behaviour_free(library[i]);
    bo_model_free(model);
    return 0;
}
