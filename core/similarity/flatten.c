#include "boceto/similarity.h"

#include "model/part.h"

typedef struct flattening {
    bo_work *work;
    const bo_plan *plan;
    bo_labels *labels;
    BO_LIST(size_t) leaves; /* by index in the plan */
    int *node_of;           /* for each part that is a leaf */
    bo_label **known; /* for each part, the labels of its edges, once a leaf has needed them */
    BO_LIST(bo_graph_edge) edges;
    bo_texts conditions;
    bo_flat *flat;
} flattening;

static const char *title(const flattening *job) {
    return job->plan->behaviour->name ? job->plan->behaviour->name : "the behaviour";
}

static void check_size(const flattening *job, size_t count, int limit, const char *things) {
    if (count > (size_t)limit)
        bo_raise(job->work, BO_ERROR_LIMIT,
                 "'%s' flattens to more than %d %s (compare its parts instead)", title(job), limit,
                 things);
}

static void refuse_tree(const flattening *job, const bo_part *tree) {
    if (tree->place.line)
        job->work->place = tree->place;
    if (tree->kind == BO_USE)
        bo_raise(job->work, BO_ERROR_UNKNOWN, "no behaviour '%s' (add it to the library)",
                 tree->node->use);
    bo_raise(job->work, BO_ERROR_INVALID, "'%s' %s a tree (only machines can be compared)",
             title(job), tree == job->plan->root ? "is" : "holds");
}

static void find_leaves(flattening *job, const bo_part *level) {
    for (size_t i = 0; i < level->children.count; i++) {
        bo_part *state = level->children.items[i];
        if (state->tree)
            refuse_tree(job, state->tree);
        if (state->children.count) {
            find_leaves(job, state);
            continue;
        }
        job->node_of[state->index] = (int)job->leaves.count;
        *BO_APPEND(job->work, job->leaves) = state->index;
        check_size(job, job->leaves.count, BO_MAX_NODES, "states");
    }
}

static int initial_node(const flattening *job, const bo_part *state) {
    while (state->initial)
        state = state->initial;
    return job->node_of[state->index];
}

static bo_label node_label(const flattening *job, const bo_part *leaf) {
    bo_texts names = {0};
    for (size_t i = 0; i < leaf->actions.count; i++)
        if (leaf->actions.items[i]->kind == BO_ACTION)
            *BO_APPEND(job->work, names) =
                job->plan->actions.items[leaf->actions.items[i]->subject]->name;
    bo_label label;
    if (bo_labels_list(job->labels, names, &label, job->work->err) != BO_OK)
        bo_reraise(job->work);
    return label;
}

static void find_sensors(bo_work *work, const bo_expr *expr, bo_texts *names) {
    if (!expr)
        return;
    if (expr->op == BO_OP_SENSOR || expr->op == BO_OP_EVENT)
        *BO_APPEND(work, *names) = expr->name;
    find_sensors(work, expr->left, names);
    find_sensors(work, expr->right, names);
}

static const bo_label *edge_labels(flattening *job, const bo_part *state) {
    if (job->known[state->index])
        return job->known[state->index];
    bo_label *labels = bo_alloc(job->work, state->edges.count + 1, sizeof *labels);
    for (size_t i = 0; i < state->edges.count; i++) {
        bo_texts names = {0};
        find_sensors(job->work, state->edges.items[i].when, &names);
        if (bo_labels_set(job->labels, names, &labels[i], job->work->err) != BO_OK)
            bo_reraise(job->work);
    }
    return job->known[state->index] = labels;
}

/* Gives a node the name and the transitions of `state` and of all around it, outermost first. */
static void inherit(flattening *job, int node, const bo_part *state, bo_texts *path) {
    if (state == job->plan->root)
        return;
    inherit(job, node, state->parent, path);
    *BO_APPEND(job->work, *path) = state->name;
    const bo_label *labels = edge_labels(job, state);
    for (size_t i = 0; i < state->edges.count; i++) {
        const bo_edge *edge = &state->edges.items[i];
        int to = edge->to ? initial_node(job, edge->to) : node;
        *BO_APPEND(job->work, job->edges) = (bo_graph_edge){node, to, labels[i]};
        *BO_APPEND(job->work, job->conditions) = edge->source->when;
        check_size(job, job->edges.count, BO_MAX_EDGES, "transitions");
    }
}

static void flatten(bo_work *work, void *context) {
    flattening *job = context;
    const bo_plan *plan = job->plan;
    work->place = (bo_place){plan->behaviour->file, plan->behaviour->line};
    if (plan->behaviour->root)
        refuse_tree(job, plan->root);
    job->node_of = bo_alloc(work, plan->parts.count, sizeof *job->node_of);
    job->known = (bo_label **)bo_alloc(work, plan->parts.count, sizeof *job->known);
    find_leaves(job, plan->root);

    int count = (int)job->leaves.count;
    bo_label *nodes = bo_alloc(work, job->leaves.count, sizeof *nodes);
    bo_texts *paths = bo_alloc(work, job->leaves.count, sizeof *paths);
    for (int node = 0; node < count; node++) {
        const bo_part *leaf = plan->parts.items[job->leaves.items[node]];
        nodes[node] = node_label(job, leaf);
        inherit(job, node, leaf, &paths[node]);
    }
    job->flat = BO_NEW(work, bo_flat);
    *job->flat = (bo_flat){.graph = {nodes, job->edges.items, count, (int)job->edges.count},
                           .paths = paths,
                           .conditions = job->conditions.items,
                           .initial = count ? initial_node(job, plan->root) : -1};
}

bo_status bo_flat_new(const bo_plan *plan, bo_labels *labels, bo_flat **out, bo_error *err) {
    bo_work work = {0};
    flattening job = {.work = &work, .plan = plan, .labels = labels};
    bo_status status = bo_work_run(&work, flatten, &job, err);
    *out = status == BO_OK ? job.flat : NULL;
    if (*out)
        (*out)->arena = work.arena;
    else
        bo_arena_free(work.arena);
    return status;
}

void bo_flat_free(bo_flat *flat) {
    if (flat)
        bo_arena_free(flat->arena);
}
