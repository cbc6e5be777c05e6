/* Cases as bytes: the labels in use, each a list of names, and then each id's name and graph. */
#include "cases.h"
#include "graph_bytes.h"

static const char MAGIC[4] = {'B', 'o', 'C', 's'};
enum { VERSION = 1 };

typedef struct saving {
    bo_cases *cases;
    bo_writer out;
} saving;

/* Writes the labels that some case has, and returns the position of each among them. */
static bo_label *put_labels(bo_work *work, bo_cases *cases, bo_writer *out) {
    size_t room = (cases->node_kinds.number_room + cases->edge_kinds.number_room) / 2 + 1;
    bo_label *positions = bo_alloc(work, room, sizeof *positions), count = 0;
    bool *used = bo_alloc(work, room, sizeof *used);
    for (int id = 0; id < cases->span; id++) {
        const bo_graph *graph = bo_cases_graph(cases, id);
        for (int v = 0; graph && v < graph->node_count; v++)
            used[graph->nodes[v]] = true;
        for (int e = 0; graph && e < graph->edge_count; e++)
            used[graph->edges[e].label] = true;
    }
    for (bo_label label = 0; label < room; label++)
        if (used[label])
            positions[label] = count++;
    bo_put_number(out, count);
    for (bo_label label = 0; label < room; label++) {
        if (!used[label])
            continue;
        bo_texts names = bo_labels_names(cases->labels, label);
        bo_put_number(out, names.count);
        for (size_t i = 0; i < names.count; i++)
            bo_put_text(out, names.items[i]);
    }
    return positions;
}

static void save(bo_work *work, void *context) {
    saving *job = context;
    bo_writer *out = &job->out;
    bo_put_opening(out, MAGIC, VERSION);
    const bo_label *positions = put_labels(work, job->cases, out);
    bo_put_number(out, (size_t)job->cases->span);
    for (int id = 0; id < job->cases->span; id++) {
        const bo_graph *graph = bo_cases_graph(job->cases, id);
        bo_put_number(out, graph != NULL);
        if (!graph)
            continue;
        bo_put_text(out, bo_cases_name(job->cases, id));
        bo_put_graph(out, graph, positions);
    }
    bo_put_closing(out);
}

bo_status bo_cases_save(bo_cases *cases, void *bytes, size_t capacity, size_t *size,
                        bo_error *err) {
    saving job = {cases, {.bytes = bytes, .capacity = capacity}};
    bo_status status = bo_work_alone(save, &job, NULL, err);
    *size = job.out.size;
    return status;
}

typedef struct loading {
    bo_cases *cases;
    const void *bytes;
    size_t size;
    bo_label *labels;
    size_t label_count;
} loading;

static void get_labels(bo_reader *in, loading *job) {
    job->label_count = bo_get_count(in);
    job->labels = bo_alloc(in->work, job->label_count, sizeof *job->labels);
    for (size_t label = 0; label < job->label_count; label++) {
        bo_texts names = {.count = bo_get_count(in)};
        names.items = (const char **)bo_alloc(in->work, names.count, sizeof *names.items);
        for (size_t i = 0; i < names.count; i++)
            names.items[i] = bo_get_text(in);
        bo_check(in->work,
                 bo_labels_list(job->cases->labels, names, &job->labels[label], in->work->err));
    }
}

static void get_case(bo_reader *in, const loading *job, int id) {
    const char *name = bo_get_text(in);
    bo_graph graph =
        bo_get_graph(in, job->labels, job->label_count, job->cases->nodes, job->cases->edges);
    bo_check(in->work, bo_cases_set(job->cases, id, name, &graph, in->work->err));
}

static void load(bo_work *work, void *context) {
    loading *job = context;
    bo_reader in = bo_reader_open(work, "search index", MAGIC, VERSION, job->bytes, job->size);
    get_labels(&in, job);
    int span = (int)bo_get_below(&in, BO_MAX_CASES + 1);
    for (int id = 0; id < span; id++)
        if (bo_get_flag(&in))
            get_case(&in, job, id);
    bo_reader_require(&in, in.at == in.end);
}

bo_status bo_cases_load(const void *bytes, size_t size, bo_cases **out, bo_error *err) {
    loading job = {.cases = bo_cases_new(), .bytes = bytes, .size = size};
    bo_status status = job.cases ? bo_work_alone(load, &job, NULL, err) : bo_fail_memory(err);
    if (status != BO_OK)
        bo_cases_free(job.cases);
    *out = status == BO_OK ? job.cases : NULL;
    return status;
}
