#include "flatten.h"

#include "model/shape.h"
#include "model/text.h"

#include <string.h>

typedef struct trigger {
    bo_label label;
    const char *when;
} trigger;

typedef struct flattening {
    bo_work *work;
    const bo_plan *plan;
    bo_part *top; /* the plan's root, or the piece that is flattened alone */
    bo_labels *labels;
    bo_parts nodes;  /* the part that labels each */
    int *node_of;    /* for each part that is a node, or is folded into one */
    trigger **known; /* for each part, those of its edges, once a leaf has needed them */
    BO_LIST(bo_graph_edge) edges;
    bo_texts conditions;
    bo_traced_flat *made;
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

/* Whether a part is neither a state nor the top of a behaviour that is a machine. */
static bool is_tree_node(const flattening *job, const bo_part *part) {
    if (part == job->top && part->parent && part->kind == BO_MACHINE)
        return false;
    return part->kind != BO_STATE && (part->parent || job->plan->base->root);
}

/* The `set` of a vector is linked as a sequence of its lanes, but is drawn as one node. */
static bool is_spread(const bo_part *part) {
    return part->kind == BO_SEQUENCE && part->node->kind == BO_SET;
}

static bo_parts children_of(const bo_part *part) {
    return is_spread(part) ? (bo_parts){0} : part->children;
}

static bool decorates(const bo_part *part) {
    return bo_kind_is(part->kind, BO_CLASS_DECORATOR) && part->children.count == 1;
}

/* A decorator, or a state that holds a tree, is no node of its own: it is folded into what it
 * holds. That keeps graphs small, and lets a sketch leave decorators out. */
bo_part *bo_part_folded_into(const bo_part *part) {
    return decorates(part) ? part->children.items[0] : part->tree;
}

static bool is_expression(const bo_part *guard) {
    return guard->kind == BO_CONDITION && !guard->guard;
}

static void find_nodes(flattening *job, bo_part *part) {
    if (part->marker) /* which is never active */
        return;
    if (part->kind == BO_USE) {
        if (part->place.line)
            job->work->place = part->place;
        bo_raise(job->work, BO_ERROR_UNKNOWN, "no behaviour '%s' (add it to the library)",
                 part->use);
    }
    bo_part *inner = bo_part_folded_into(part);
    bool is_level = part->kind == BO_STATE ? part->children.count > 0 : !is_tree_node(job, part);
    job->node_of[part->index] = (int)job->nodes.count; /* if it is folded, the next one found */
    if (!inner && !is_level) {
        *BO_APPEND(job->work, job->nodes) = part;
        check_size(job, job->nodes.count, BO_MAX_NODES, "states");
    }
    if (part->tree)
        find_nodes(job, part->tree);
    for (size_t i = 0; i < children_of(part).count; i++)
        find_nodes(job, part->children.items[i]);
    if (part->guard && !is_level && !is_expression(part->guard))
        find_nodes(job, part->guard);
}

/* Where entering a part leads first: past a marker, into its first region, or NULL. */
static const bo_part *entrance(const bo_part *part) {
    if (part->marker)
        return part->edges.items[0].to;
    for (size_t i = 0; part->regions && i < part->children.count; i++)
        if (!part->children.items[i]->marker)
            return part->children.items[i];
    return part->initial;
}

static int initial_node(const flattening *job, const bo_part *state) {
    while (entrance(state) && !is_tree_node(job, state))
        state = entrance(state);
    return job->node_of[state->index];
}

static bo_label label_of(const flattening *job, bo_texts names) {
    bo_label label;
    bo_check(job->work, bo_labels_list(job->labels, names, &label, job->work->err));
    return label;
}

/* The label of something that is neither an action nor a sensor. */
static bo_label mark(const flattening *job, const char *word) {
    const char *name = bo_format(job->work, "<%s>", word);
    return label_of(job, (bo_texts){&name, 1});
}

static bo_label node_label(const flattening *job, bo_part *part) {
    if (part->kind == BO_FOREIGN) /* "?" is how a sketch says any node */
        return strcmp(part->node->type, "?") == 0 ? 0 : mark(job, part->node->type);
    if (part->kind != BO_STATE && part->kind != BO_ACTION)
        return mark(job, bo_kind_words[is_spread(part) ? BO_SET : part->kind]);
    bo_parts steps = part->kind == BO_STATE ? part->actions : (bo_parts){&part, 1};
    bo_texts names = {0};
    for (size_t i = 0; i < steps.count; i++)
        if (steps.items[i]->kind == BO_ACTION)
            *BO_APPEND(job->work, names) = job->plan->actions.items[steps.items[i]->subject]->name;
    return label_of(job, names);
}

/* A lane goes by the name of its vector. */
static const char *sensor_name(const flattening *job, size_t index) {
    const bo_sensor *const *sensors = job->plan->sensors.items;
    const char *name = sensors[index]->name;
    for (size_t back = 0; back < 3 && back <= index; back++)
        if ((size_t)sensors[index - back]->width > back)
            return bo_copy(job->work, name, strlen(name) - strlen(".x"));
    return name;
}

/* The event that a variable holds a field of, or NULL. */
static const char *event_of(const bo_plan *plan, size_t variable) {
    if (plan->variables.items[variable].role != BO_ROLE_FIELD)
        return NULL;
    for (size_t i = 0; i < plan->event_uses.count; i++)
        for (size_t k = 0; k < plan->event_uses.items[i].kept.count; k++)
            if (plan->event_uses.items[i].kept.items[k].variable == variable)
                return plan->events.items[i]->name;
    return NULL;
}

static void find_sensors(const flattening *job, const bo_expr *expr, bo_texts *names) {
    if (!expr)
        return;
    if (expr->op == BO_OP_SENSOR || expr->op == BO_OP_QUERY)
        *BO_APPEND(job->work, *names) = sensor_name(job, expr->index);
    else if (expr->op == BO_OP_EVENT)
        *BO_APPEND(job->work, *names) = expr->name;
    else if (expr->op == BO_OP_VARIABLE && event_of(job->plan, expr->index))
        *BO_APPEND(job->work, *names) = event_of(job->plan, expr->index);
    for (int i = 0; i < bo_operators[expr->op].arity; i++)
        find_sensors(job, expr->operands[i], names);
}

/* The events of `on` count as they are written, so a label is the same with no game model. */
static bo_label sensors_of(const flattening *job, bo_texts on, const bo_expr *expr) {
    bo_texts names = {0};
    for (size_t i = 0; i < on.count; i++)
        *BO_APPEND(job->work, names) = on.items[i];
    find_sensors(job, expr, &names);
    bo_label label;
    bo_check(job->work, bo_labels_set(job->labels, names, &label, job->work->err));
    return label;
}

/* A transition's events and its condition as one condition, which is how a sketch says it. */
static const char *condition_of(bo_work *work, const bo_transition *transition) {
    bo_texts on = transition->on, quoted = {0};
    for (size_t i = 0; i < on.count; i++)
        *BO_APPEND(work, quoted) = bo_expr_quote(work, on.items[i]);
    const char *events = on.count ? bo_join_all(work, quoted, " or ") : NULL,
               *when = transition->when;
    if (!events || !when)
        return events ? events : when;
    bool is_loose = bo_expr_parse(work, when)->op == BO_OP_OR;
    return bo_format(work, "%s and %s", on.count > 1 ? bo_format(work, "(%s)", events) : events,
                     is_loose ? bo_format(work, "(%s)", when) : when);
}

static const trigger *triggers_of(flattening *job, const bo_part *state) {
    if (job->known[state->index])
        return job->known[state->index];
    trigger *triggers = bo_alloc(job->work, state->edges.count + 1, sizeof *triggers);
    for (size_t i = 0; i < state->edges.count; i++) {
        const bo_edge *edge = &state->edges.items[i];
        bo_texts on = edge->source->on;
        triggers[i] = (trigger){sensors_of(job, on, on.count ? edge->rest : edge->when),
                                condition_of(job->work, edge->source)};
    }
    return job->known[state->index] = triggers;
}

static void join(flattening *job, int from, int to, bo_label label, const char *when) {
    *BO_APPEND(job->work, job->edges) = (bo_graph_edge){from, to, label};
    *BO_APPEND(job->work, job->conditions) = when;
    check_size(job, job->edges.count, BO_MAX_EDGES, "transitions");
}

static bool is_inside(const bo_part *part, const bo_part *top) {
    while (part && part != top)
        part = part->parent;
    return part != NULL;
}

/* Gives a node the transitions of `state` and of all around it, outermost first, and makes it a
 * child of its machine if that is a node of a tree. */
static void inherit(flattening *job, int node, const bo_part *state) {
    if (state->kind == BO_MACHINE) {
        if (is_tree_node(job, state))
            join(job, job->node_of[state->index], node, mark(job, "child"), NULL);
        return;
    }
    if (state == job->top)
        return;
    inherit(job, node, state->parent);
    const trigger *triggers = triggers_of(job, state);
    for (size_t i = 0; i < state->edges.count; i++) {
        const bo_edge *edge = &state->edges.items[i];
        for (size_t k = 0; k <= edge->also.count; k++) {
            const bo_part *to = k ? edge->also.items[k - 1] : edge->to;
            if (to && !is_inside(to, job->top))
                continue;
            *BO_APPEND(job->work, job->made->transitions) =
                (bo_flat_transition){job->edges.count, state, edge->source};
            join(job, node, to ? initial_node(job, to) : node, triggers[i].label, triggers[i].when);
        }
    }
}

/* Each child comes before every later one, and not only the next, so that a fragment that skips
 * siblings is still a subgraph. */
static void join_children(flattening *job, int node, bo_parts children) {
    bo_label child = mark(job, "child"), before = mark(job, "before");
    for (size_t i = 0; i < children.count; i++) {
        int earlier = job->node_of[children.items[i]->index];
        join(job, node, earlier, child, NULL);
        for (size_t k = i + 1; k < children.count; k++)
            join(job, earlier, job->node_of[children.items[k]->index], before, NULL);
    }
}

static void join_condition(flattening *job, int node, const bo_part *part) {
    *BO_APPEND(job->work, job->made->conditions) = (bo_flat_condition){job->edges.count, part};
    join(job, node, node, sensors_of(job, (bo_texts){0}, part->value), part->node->when);
}

/* The edges of a part, and of those that are folded into it. */
static void connect(flattening *job, int node, const bo_part *part) {
    if (part->kind == BO_STATE) {
        inherit(job, node, part);
        return;
    }
    const bo_part *guard = part->guard;
    if (guard && is_expression(guard))
        join_condition(job, node, guard);
    else if (guard)
        join(job, node, job->node_of[guard->index], mark(job, "guard"), NULL);
    if (part->node->mode)
        join(job, node, node, mark(job, bo_mode_words[part->node->mode]), NULL);

    if (part->kind == BO_CONDITION)
        join_condition(job, node, part);
    else if (decorates(part) && part->kind != BO_SCOPE)
        join(job, node, node, mark(job, bo_kind_words[part->kind]), NULL);
    else if (!decorates(part) && part->kind != BO_MACHINE && children_of(part).count)
        join_children(job, node, part->children);
    if (part != job->top && bo_part_folded_into(part->parent) == part)
        connect(job, node, part->parent);
}

static void name_path(const flattening *job, const bo_part *part, bo_texts *path) {
    if (part && (part->parent || is_tree_node(job, part))) {
        name_path(job, part->parent, path);
        *BO_APPEND(job->work, *path) = part->name;
    }
}

static void flatten(bo_work *work, void *context) {
    flattening *job = context;
    const bo_plan *plan = job->plan;
    job->work = work;
    work->place = (bo_place){plan->behaviour->file, plan->behaviour->line};
    job->node_of = bo_alloc(work, plan->parts.count, sizeof *job->node_of);
    job->known = (trigger **)bo_alloc(work, plan->parts.count, sizeof(trigger *));
    job->made = BO_NEW(work, bo_traced_flat);
    find_nodes(job, job->top);

    int count = (int)job->nodes.count;
    bo_label *nodes = bo_alloc(work, job->nodes.count, sizeof *nodes);
    bo_texts *paths = bo_alloc(work, job->nodes.count, sizeof *paths);
    for (int node = 0; node < count; node++) {
        bo_part *part = job->nodes.items[node];
        nodes[node] = node_label(job, part);
        name_path(job, part, &paths[node]);
        connect(job, node, part);
    }
    job->made->labels = job->labels;
    job->made->nodes = job->nodes;
    job->made->flat = (bo_flat){.graph = {nodes, job->edges.items, count, (int)job->edges.count},
                                .paths = paths,
                                .conditions = job->conditions.items,
                                .initial = count ? initial_node(job, job->top) : -1};
}

bool bo_part_is_piece(const bo_part *part) {
    bool whole = true;
    for (const bo_part *at = part; at; at = at->parent) {
        if (at->use)
            return false;
        whole &= !at->parent || bo_part_folded_into(at->parent) == at;
    }
    return !whole && children_of(part).count > 0 && !bo_part_folded_into(part);
}

bo_status bo_flat_new(const bo_plan *plan, bo_labels *labels, bo_flat **out, bo_error *err) {
    return bo_flat_of_piece(plan, plan->root, labels, out, err);
}

bo_status bo_flat_of_piece(const bo_plan *plan, bo_part *piece, bo_labels *labels, bo_flat **out,
                           bo_error *err) {
    flattening job = {.plan = plan, .top = piece, .labels = labels};
    bo_arena *arena = NULL;
    bo_status status = bo_work_alone(flatten, &job, &arena, err);
    *out = status == BO_OK ? &job.made->flat : NULL;
    if (*out)
        (*out)->arena = arena;
    return status;
}

void bo_flat_free(bo_flat *flat) {
    if (flat)
        bo_arena_free(flat->arena);
}
