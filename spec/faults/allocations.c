/* Usage: allocations SCENARIO, in the folder that allocations_spec.lua makes. */
#include "heap.h"

#include "model/part.h"
#include "search/ledger.h"

#include <boceto/runtime.h>
#include <boceto/search.h>
#include <boceto/socket.h>
#include <boceto/text.h>
#include <boceto/xml.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { MAIN, EDITED, PART, BEHAVIOURS, ROOM = 1 << 16 };

/* Made once, with no failure. */
static bo_model *model;
static bo_behaviour *behaviours[BEHAVIOURS];
static bo_plan *plans[BEHAVIOURS];
static void *compiled[BEHAVIOURS];
static size_t compiled_size[BEHAVIOURS];

static void need(bo_status status) {
    if (status != BO_OK) {
        puts(err.message);
        exit(EXIT_FAILURE);
    }
}

static bo_status outcome;

static bo_status check_cleared(const void *bytes) {
    if (outcome != BO_OK && bytes)
        puts("a call failed, and left its bytes set");
    return outcome;
}

/* TRY, for a call that gives bytes. */
#define TRY_BYTES(bytes, call) TRY(((bytes) = err.message, outcome = (call), check_cleared(bytes)))

/* Notes bytes that the caller of some function has to free. */
static void note_and_free(void *bytes, size_t size) {
    note(bytes, size);
    free(bytes);
}

/* ---- Files ---- */

static size_t slurp(const char *path, char *bytes) {
    FILE *file = fopen(path, "rb");
    if (!file)
        exit(EXIT_FAILURE);
    size_t size = fread(bytes, 1, ROOM, file);
    (void)fclose(file);
    return size;
}

static void read_behaviour(void) {
    bo_behaviour *read;
    char *bytes;
    size_t size;
    TRY(bo_behaviour_load("Main.eco.xml", &read, &err));
    need(bo_behaviour_write(read, NULL, 0, &bytes, &size, &err));
    note_and_free(bytes, size);
    bo_behaviour_free(read);
}

static void read_model(void) {
    bo_model *read;
    char *bytes;
    size_t size;
    TRY(bo_model_load("game.gm.xml", &read, &err));
    TRY(bo_model_check(read, &err));
    need(bo_model_write(read, NULL, 0, &bytes, &size, &err));
    note_and_free(bytes, size);
    bo_model_free(read);
}

static void write_behaviour(void) {
    char *bytes;
    size_t size;
    TRY_BYTES(bytes, bo_behaviour_write(behaviours[PART], NULL, 0, &bytes, &size, &err));
    note_and_free(bytes, size);
}

static void patch_behaviour(void) {
    static char original[ROOM];
    char *bytes;
    size_t size, original_size = slurp("Main.eco.xml", original);
    TRY_BYTES(bytes,
              bo_behaviour_write(behaviours[EDITED], original, original_size, &bytes, &size, &err));
    note_and_free(bytes, size);
}

/* Into a file of its own, so that all its markup has to be carried. */
static void carry_markup(void) {
    char *bytes;
    size_t size;
    TRY_BYTES(bytes, bo_behaviour_write(behaviours[MAIN], NULL, 0, &bytes, &size, &err));
    note_and_free(bytes, size);
}

static void patch_model(void) {
    static char original[ROOM];
    char *bytes;
    size_t size, original_size = slurp("old.gm.xml", original);
    TRY_BYTES(bytes, bo_model_write(model, original, original_size, &bytes, &size, &err));
    note_and_free(bytes, size);
}

/* ---- Plans ---- */

static bo_status resolve(void *context, const char *name, const bo_behaviour **out, bo_error *e) {
    (void)context, (void)name, (void)e;
    *out = behaviours[PART];
    return BO_OK;
}

static void compile(void) {
    bo_plan *plan;
    void *bytes;
    size_t size;
    TRY(bo_plan_new(behaviours[EDITED], &(bo_plan_options){.model = model, .resolve = resolve},
                    &plan, &err));
    TRY_BYTES(bytes, bo_plan_compile(plan, &bytes, &size, &err));
    note_and_free(bytes, size);
    bo_plan_free(plan);

    static const bo_model bare = {0}; /* so that every name is a fault */
    TRY(bo_plan_survey(behaviours[EDITED], &(bo_plan_options){.model = &bare}, 100, &plan, &err));
    need(plan->faults.count > 1 ? BO_OK : BO_ERROR_INVALID);
    for (size_t i = 0; i < plan->faults.count; i++)
        note(plan->faults.items[i].message, strlen(plan->faults.items[i].message));
    bo_plan_free(plan);
}

/* ---- Similarity and search ---- */

static void note_label(const bo_labels *labels, bo_label label) {
    bo_texts names = bo_labels_names(labels, label);
    for (size_t i = 0; i < names.count; i++)
        note_text(names.items[i]);
}

static void flatten_all(bo_labels *labels, bo_flat **flats) {
    for (int i = 0; i < BEHAVIOURS; i++) {
        TRY(bo_flat_new(plans[i], labels, &flats[i], &err));
        for (int k = 0; k < flats[i]->graph.node_count; k++)
            note_label(labels, flats[i]->graph.nodes[k]);
        for (int k = 0; k < flats[i]->graph.edge_count; k++)
            note_label(labels, flats[i]->graph.edges[k].label);
    }
}

static void free_flats(bo_flat **flats) {
    for (int i = 0; i < BEHAVIOURS; i++)
        bo_flat_free(flats[i]);
}

static void match(void) {
    int columns[2];
    double total;
    TRY(bo_assign((double[]){4, 1, 2, 3}, 2, 2, columns, &total, &err));
    NOTE(columns);

    bo_labels *labels;
    bo_matcher *matcher;
    bo_flat *flats[BEHAVIOURS];
    TRY_NEW(labels, bo_labels_new());
    for (int i = 0; i < 20; i++) { /* enough for its tables to grow */
        bo_label label;
        char name[] = {(char)('a' + i), '\0'};
        TRY(bo_labels_set(labels, (bo_texts){(const char *[]){name, "z"}, 2}, &label, &err));
        NOTE(label);
    }
    flatten_all(labels, flats);
    TRY_NEW(matcher, bo_matcher_new(labels));
    for (bo_method method = BO_EDIT; method <= BO_IDENTITY_FULL; method++) {
        bo_match_options options = bo_match_defaults(method);
        bo_match found;
        TRY(bo_matcher_match(matcher, &flats[MAIN]->graph, &flats[EDITED]->graph, &options, &found,
                             &err));
        NOTE(found.distance);
    }
    bo_matcher_free(matcher);
    free_flats(flats);
    bo_labels_free(labels);
}

static void look_at_cases(void *cases) {
    bo_census census = bo_cases_census(cases);
    NOTE(census.count);
    for (int id = 0; id < census.span; id++)
        note_text(bo_cases_name(cases, id));
}

static void search_each_way(bo_cases *cases, const bo_graph *sketch) {
    for (bo_method method = BO_EDIT; method <= BO_IDENTITY_FULL; method++) {
        bo_query query = bo_query_defaults(sketch, method);
        bo_ranking ranking;
        TRY(bo_cases_search(cases, &query, &ranking, &err));
        for (size_t i = 0; i < ranking.hits.count; i++) {
            NOTE(ranking.hits.items[i].id);
            NOTE(ranking.hits.items[i].distance);
        }
    }
}

static void search(void) {
    static char bytes[ROOM];
    bo_cases *cases, *loaded;
    bo_flat *flats[BEHAVIOURS];
    size_t size;
    TRY_NEW(cases, bo_cases_new());
    flatten_all(bo_cases_labels(cases), flats);
    keep(look_at_cases, cases);
    for (int i = 0; i < 7; i++) /* the later ones replace the earlier */
        TRY(bo_cases_set(cases, i % 4 * 40, behaviours[i % BEHAVIOURS]->name,
                         &flats[i % BEHAVIOURS]->graph, &err));
    search_each_way(cases, &flats[MAIN]->graph);
    TRY(bo_cases_save(cases, bytes, ROOM, &size, &err));
    TRY(bo_cases_load(bytes, size, &loaded, &err));
    look_at_cases(loaded);
    bo_flat *sketch;
    TRY(bo_flat_new(plans[MAIN], bo_cases_labels(loaded), &sketch, &err));
    search_each_way(loaded, &sketch->graph);
    bo_flat_free(sketch);
    free_flats(flats);
    bo_cases_free(loaded);
    bo_cases_free(cases);
}

static const char query[] = "keeping the goals portería";

static void look_at_scores(void *index) {
    double scores[BEHAVIOURS] = {0};
    need(bo_text_index_score(index, query, scores, &err));
    NOTE(scores);
}

static void words(void) {
    bo_text_index *index, *loaded;
    double scores[BEHAVIOURS];
    void *bytes;
    size_t size;
    TRY_NEW(index, bo_text_index_new());
    for (size_t id = 0; id < BEHAVIOURS; id++)
        TRY(bo_text_index_set_behaviour(index, id, behaviours[id], &err));
    TRY(bo_text_index_score(index, query, scores, &err));
    NOTE(scores);
    keep(look_at_scores, index);
    TRY(bo_text_index_set(index, 1, (bo_texts){(const char *[]){"kept goalPosts"}, 1}, &err));
    TRY_BYTES(bytes, bo_text_index_save(index, &bytes, &size, &err));
    TRY(bo_text_index_load(bytes, size, &loaded, &err));
    look_at_scores(loaded);
    free(bytes);
    bo_text_index_free(loaded);
    bo_text_index_free(index);
}

static bool go_on(void *context, size_t done, size_t total) {
    (void)context, (void)done, (void)total;
    return true;
}

static void note_ledger(const bo_ledger *ledger) {
    NOTE(ledger->records.count);
    for (size_t i = 0; i < ledger->records.count; i++) {
        const bo_record *record = &ledger->records.items[i];
        note(record->digest, record->digest_size);
        ptrdiff_t holder =
            bo_names_get(&ledger->holders, record->head.name ? record->head.name : "");
        NOTE(holder);
    }
}

static void index_folder(void) {
    bo_ledger *ledger, *loaded;
    void *bytes;
    size_t size;
    TRY_NEW(ledger, bo_ledger_new());
    TRY(bo_ledger_refresh(ledger, "behaviours", model, go_on, NULL, &err));
    note_ledger(ledger);
    TRY(bo_ledger_save(ledger, "1", &bytes, &size, &err));
    for (bool again = true; again;) { /* a ledger that failed to load is of no use */
        TRY_NEW(loaded, bo_ledger_new());
        TRY_ONCE(again, bo_ledger_load(loaded, "1", bytes, size, &err));
        if (again)
            bo_ledger_free(loaded);
    }
    TRY(bo_ledger_refresh(loaded, "behaviours", model, go_on, NULL, &err));
    note_ledger(loaded);
    static const char laid[] =
        "<compCompuesto xmlns='http://www.local.com/eCo/xml/Comportamiento.xsd' nombre='Laid'/>";
    TRY(bo_ledger_lay(loaded, "Laid.eco.xml", laid, sizeof laid - 1, &err));
    TRY(bo_ledger_digest_laid(loaded, model, &err));
    note_ledger(loaded);
    bo_ledger *first, *second;
    TRY_NEW(first, bo_ledger_new());
    TRY_NEW(second, bo_ledger_new());
    TRY(bo_ledger_glance(first, "behaviours", second, "behaviours", &err));
    note_ledger(second);
    bo_ledger_free(first);
    bo_ledger_free(second);
    free(bytes);
    bo_ledger_free(loaded);
    bo_ledger_free(ledger);
}

/* ---- The runtime ---- */

static bo_result act(const bo_call *call) {
    NOTE(call->action);
    return BO_RUNNING;
}

static void halt(const bo_call *call) {
    NOTE(call->action);
}

static void look_at_crowd(void *crowd) {
    static char bytes[ROOM];
    for (size_t i = 0; i < bo_crowd_count(crowd); i++)
        note(bytes, bo_agent_save((bo_agent){crowd, i}, BO_SNAPSHOT_COMPACT, bytes, ROOM));
}

static const char *sensors[] = {"canKick", "score"};
static const double readings[] = {1, 0, 0, 3};
static const bo_host_action actions[] = {{"Cover", act, halt}, {"Kick", act, halt}};
static const bo_host host = {.sensors = sensors,
                             .sensor_count = COUNT(sensors),
                             .readings = readings,
                             .actions = actions,
                             .action_count = COUNT(actions)};

static void run(void) {
    static char snapshot[ROOM];
    bo_program *old, *new;
    bo_crowd *crowd;
    TRY(bo_program_load(compiled[MAIN], compiled_size[MAIN], &old, &err));
    TRY(bo_program_load(compiled[EDITED], compiled_size[EDITED], &new, &err));
    TRY(bo_crowd_new(old, &host, 2, &crowd, &err));
    keep(look_at_crowd, crowd);
    bo_crowd_tick(crowd, 16);
    size_t size = bo_agent_save((bo_agent){crowd, 0}, BO_SNAPSHOT_PORTABLE, snapshot, ROOM);
    TRY(bo_agent_restore((bo_agent){crowd, 1}, snapshot, size, &err));
    TRY(bo_crowd_swap(crowd, new, &err));
    TRY(bo_crowd_set_constant(crowd, "Part/most", 3, &err));
    bo_program_free(old);
    bo_crowd_tick(crowd, 16);
    TRY(bo_agent_restore((bo_agent){crowd, 1}, snapshot, size, &err));
    bo_crowd_tick(crowd, 16);
    look_at_crowd(crowd);
    bo_crowd_free(crowd);
    bo_program_free(new);
}

static void record(void) {
    static char bytes[ROOM];
    bo_program *program;
    bo_crowd *crowd;
    bo_live *live;
    bo_socket *socket; /* never polled, so it connects to nothing */
    need(bo_program_load(compiled[MAIN], compiled_size[MAIN], &program, &err));
    need(bo_crowd_new(program, &host, 2, &crowd, &err));
    keep(look_at_crowd, crowd);
    TRY(bo_live_new(&(bo_live_options){0}, &live, &err));
    TRY_NEW(socket, bo_socket_new(live, ".", NULL));
    bo_socket_free(socket);
    for (bool again = true; again;) { /* a link that failed to send is of no use */
        bo_live_free(live);
        TRY(bo_live_new(&(bo_live_options){0}, &live, &err));
        TRY(bo_live_add(live, crowd, "keeper", &err));
        TRY_ONCE(again, bo_live_watch(live, (bo_agent){crowd, 1}, &err));
    }
    bo_crowd_tick(crowd, 16);
    bo_live_poll(live);
    note(bytes, bo_live_take(live, bytes, ROOM));
    bo_live_free(live);
    bo_crowd_free(crowd);
    bo_program_free(program);
}

static void prepare(void) {
    const char *paths[] = {"Main.eco.xml", "Edited.eco.xml", "Part.eco.xml"};
    need(bo_model_load("game.gm.xml", &model, &err));
    for (int i = 0; i < BEHAVIOURS; i++)
        need(bo_behaviour_load(paths[i], &behaviours[i], &err));
    for (int i = 0; i < BEHAVIOURS; i++) {
        bo_plan_options options = {.model = model, .resolve = resolve};
        need(bo_plan_new(behaviours[i], &options, &plans[i], &err));
        need(bo_plan_compile(plans[i], &compiled[i], &compiled_size[i], &err));
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*play)(void);
    } scenarios[] = {{"read_behaviour", read_behaviour},
                     {"read_model", read_model},
                     {"write_behaviour", write_behaviour},
                     {"carry_markup", carry_markup},
                     {"patch_behaviour", patch_behaviour},
                     {"patch_model", patch_model},
                     {"compile", compile},
                     {"match", match},
                     {"search", search},
                     {"words", words},
                     {"index_folder", index_folder},
                     {"run", run},
                     {"record", record}};
    prepare();
    for (size_t i = 0; argc == 2 && i < COUNT(scenarios); i++)
        if (strcmp(argv[1], scenarios[i].name) == 0)
            fail_each(scenarios[i].play);
    return 0;
}
