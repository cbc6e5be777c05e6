/* From a behaviour to its digest. */
#include "digest.h"

#include "model/names.h"
#include "model/shape.h"
#include "runtime/hash.h"
#include "similarity/flatten.h"
#include "similarity/text_gather.h"
#include "similarity/wording.h"

#include <stdlib.h>
#include <string.h>

typedef struct making {
    bo_digesting *job;
    bo_work work;
    bo_plan *plan;
    bo_flat *flat;
    bo_names used;
    bo_uses uses;
    BO_LIST(const bo_behaviour *) found; /* for each of those, or NULL */
    bo_digest_cases cases;
    bo_use last;
    const bo_behaviour *last_found;
    const char *excess;
} making;

static void note_use(bo_work *work, void *context) {
    making *m = context;
    if (bo_names_get(&m->used, m->last.name) >= 0)
        return;
    m->last.name = bo_copy(work, m->last.name, strlen(m->last.name));
    *bo_names_at(work, &m->used, m->last.name) = (ptrdiff_t)m->uses.count;
    *BO_APPEND(work, m->found) = m->last_found;
    *BO_APPEND(work, m->uses) = m->last;
}

static bo_status resolve(void *context, const char *name, const bo_behaviour **out, bo_error *err) {
    making *m = context;
    m->last = (bo_use){name, 0};
    *out = NULL;
    m->job->deferred = !m->job->find(m->job->context, &m->last, out);
    if (m->job->deferred)
        return bo_fail(err, BO_ERROR_STOPPED, BO_NOWHERE, "deferred");
    m->last_found = *out;
    return bo_work_run(&m->work, note_use, m, err);
}

static void note_disabled_in_level(making *m, const bo_level *level, bool disabled);

static void note_if_disabled(making *m, const char *use, bool disabled) {
    const bo_behaviour *found = NULL;
    if (use && disabled && !m->job->deferred) {
        m->last = (bo_use){use, 0};
        m->job->deferred = !m->job->find(m->job->context, &m->last, &found);
        m->last_found = found;
        if (!m->job->deferred)
            note_use(&m->work, m);
    }
}

/* Linking passes over what disabled nodes use, but they must follow when that is renamed. */
static void note_disabled(making *m, const bo_node *node, bool disabled) {
    if (!node)
        return;
    disabled = disabled || node->disabled;
    note_if_disabled(m, node->use, disabled);
    note_disabled(m, node->guard, disabled);
    for (size_t i = 0; i < node->children.count; i++)
        note_disabled(m, &node->children.items[i], disabled);
    note_disabled_in_level(m, &node->level, disabled);
}

static void note_disabled_in_level(making *m, const bo_level *level, bool disabled) {
    for (size_t i = 0; i < level->states.count; i++) {
        const bo_state *state = &level->states.items[i];
        note_if_disabled(m, state->use, disabled);
        note_disabled(m, state->tree, disabled);
        note_disabled_in_level(m, &state->level, disabled);
    }
}

static const bo_behaviour *find_used(void *context, const char *name) {
    const making *m = context;
    ptrdiff_t place = bo_names_get(&m->used, name);
    return place < 0 ? NULL : m->found.items[place];
}

/* The graph outlives its flat form, whose labels are noted. */
static bo_graph keep_graph(making *m, bo_graph graph) {
    bo_label *nodes = bo_alloc(&m->work, (size_t)graph.node_count, sizeof *nodes);
    bo_graph_edge *edges = bo_alloc(&m->work, (size_t)graph.edge_count, sizeof *edges);
    bo_label *last = &m->job->last_label;
    for (int i = 0; i < graph.node_count; i++) {
        nodes[i] = graph.nodes[i];
        *last = nodes[i] > *last ? nodes[i] : *last;
    }
    for (int i = 0; i < graph.edge_count; i++) {
        edges[i] = graph.edges[i];
        *last = edges[i].label > *last ? edges[i].label : *last;
    }
    return (bo_graph){nodes, edges, graph.node_count, graph.edge_count};
}

/* A variant is worded as its base is, and a piece with no name goes by its behaviour's. */
static void keep_wording(making *m, const bo_part *top, const bo_behaviour *written,
                         bo_digest_case *made) {
    const bo_behaviour *base = m->plan->base, *titled = made->piece ? written : base;
    const char *name = titled->name                         ? titled->name
                       : titled->root && titled->root->name ? titled->root->name
                                                            : base->name;
    bo_wording wording = bo_wording_of(&m->work, top, m->flat, name, titled->description);
    bo_writer measure = {0};
    bo_put_wording(&m->work, &measure, &wording, &made->graph);
    unsigned char *bytes = bo_alloc(&m->work, measure.size, 1);
    bo_put_wording(&m->work, &(bo_writer){bytes, measure.size, 0}, &wording, &made->graph);
    made->wording = bytes;
    made->wording_size = measure.size;
}

/* `written` is what the case would be as a behaviour of its own. With no plan, `top` is NULL. */
static void add_case(making *m, bo_part *top, const bo_behaviour *written, bo_digest_case made) {
    bo_status status = top ? bo_flat_of_piece(m->plan, top, m->job->labels, &m->flat, m->work.err)
                           : BO_ERROR_LIMIT;
    if (status == BO_ERROR_MEMORY)
        bo_reraise(&m->work);
    made.graphless = status != BO_OK;
    if (!made.graphless) {
        made.graph = keep_graph(m, m->flat->graph);
        keep_wording(m, top, written, &made);
    }
    bo_flat_free(m->flat);
    m->flat = NULL;
    made.description = written->description ? written->description : "";
    made.properties = written->properties;
    made.words = bo_lines_gather(&m->work, written, find_used, m);
    *BO_APPEND(&m->work, m->cases) = made;
}

/* The step to a part from its parent, as the editing calls spell it: its name, unless a sibling has
 * that too. */
static const char *step_to(bo_work *work, const bo_part *part) {
    const bo_part *parent = part->parent;
    if (!parent || part == parent->tree)
        return part->name;
    if (part == parent->guard)
        return "guard";
    bool is_state = part->kind == BO_STATE;
    const char *name = is_state ? part->state->name : part->name;
    bool clear = name && (is_state ? name[0] != '#' && strcmp(name, "*") != 0
                                   : !parent->guard || strcmp(name, "guard") != 0);
    size_t position = 0;
    for (size_t i = 0; i < parent->children.count; i++) {
        const bo_part *other = parent->children.items[i];
        const char *its = is_state ? other->state->name : other->name;
        if (other == part)
            position = i + 1;
        else if (clear && its && strcmp(its, name) == 0)
            clear = false;
    }
    if (clear)
        return name;
    return is_state && part->state->id ? bo_format(work, "#%s", part->state->id)
                                       : bo_format(work, "#%zu", position);
}

static const char *path_to(making *m, const bo_part *part) {
    const char *step = step_to(&m->work, part);
    bool is_first = !part->parent || (!part->parent->parent && !m->plan->behaviour->root);
    return is_first ? step : bo_format(&m->work, "%s/%s", path_to(m, part->parent), step);
}

/* A tree that a state holds goes by that state. */
static void add_piece(making *m, bo_part *piece, size_t number) {
    const bo_part *named = piece;
    while (named->kind != BO_STATE && named->parent && bo_part_folded_into(named->parent) == named)
        named = named->parent;
    named = named->kind == BO_STATE ? named : piece;

    bo_behaviour written = {.description = named->description};
    if (named->kind == BO_STATE) {
        written.name = named->state->name;
        written.properties = named->state->properties;
        written.level = named->state->level;
        written.root = named->state->tree;
    } else {
        written.root = BO_NEW(&m->work, bo_node);
        *written.root = *named->node;
        written.root->description = NULL;
    }
    bo_digest_case made = {.piece = number,
                           .tree = piece->kind != BO_STATE && piece->kind != BO_MACHINE};
    made.path = path_to(m, named);
    add_case(m, piece, &written, made);
}

static void make(bo_work *work, void *context) {
    making *m = context;
    bo_digesting *job = m->job;
    const bo_behaviour *base = m->plan ? m->plan->base : job->behaviour;
    note_disabled(m, job->behaviour->root, false);
    note_disabled_in_level(m, &job->behaviour->level, false);
    if (!job->deferred)
        add_case(m, m->plan ? m->plan->root : NULL, job->behaviour,
                 (bo_digest_case){.path = "",
                                  .tree = base->root != NULL,
                                  .variant = job->behaviour->of != NULL});
    /* A variant's pieces are its base's. */
    bool has_pieces = m->plan && !job->behaviour->of && !job->deferred;
    for (size_t i = 0, pieces = 0; has_pieces && i < m->plan->parts.count; i++)
        if (bo_part_is_piece(m->plan->parts.items[i]))
            add_piece(m, m->plan->parts.items[i], ++pieces);

    bo_fitness fitness = !m->plan              ? BO_UNFIT
                         : m->plan->unfinished ? BO_FIT_TO_COMPARE
                                               : BO_FIT_TO_RUN;
    for (size_t i = 0; m->plan && i < m->plan->parts.count; i++)
        if (m->plan->parts.items[i]->kind == BO_FOREIGN)
            fitness = BO_FIT_TO_COMPARE;

    bo_writer measure = {0};
    bo_digest_write(&measure, job->behaviour->name, m->excess, fitness, m->uses, m->cases);
    job->size = measure.size;
    job->bytes = bo_need(work, malloc(job->size));
    bo_digest_write(&(bo_writer){job->bytes, job->size, 0}, job->behaviour->name, m->excess,
                    fitness, m->uses, m->cases);
}

bo_status bo_digest_make(bo_digesting *job, bo_error *err) {
    making m = {.job = job};
    bo_plan_options options = {job->model, resolve, &m, BO_FOR_COMPARING};
    bo_status status = bo_plan_new(job->behaviour, &options, &m.plan, err);
    bo_error fault = status == BO_ERROR_LIMIT ? *err : (bo_error){0};
    m.excess = fault.message;
    if (status != BO_ERROR_MEMORY)
        status = bo_work_run(&m.work, make, &m, err);
    bo_flat_free(m.flat);
    bo_plan_free(m.plan);
    bo_arena_free(m.work.arena);
    return status;
}

/* ---- The game model ---- */

static uint64_t hash_record(uint64_t hash, const bo_shape *shape, const char *record) {
    for (const bo_field *field = shape->fields; field->name; field++) {
        const void *at = record + field->offset;
        hash = bo_hash(hash, "", 1);
        if (field->type == BO_FIELD_TEXT || field->type == BO_FIELD_VALUE) {
            const char *text = *(const char *const *)at;
            if (text && strcmp(field->name, "description") != 0)
                hash = bo_hash(hash, text, strlen(text) + 1);
        } else if (field->type == BO_FIELD_FLAG) {
            hash = bo_hash(hash, at, sizeof(bool));
        } else if (field->type == BO_FIELD_COUNT || field->type == BO_FIELD_WORD) {
            hash = bo_hash(hash, at, sizeof(int));
        } else if (field->type == BO_FIELD_OPTIONAL && shape == &bo_constant_shape) {
            const bo_optional *bound = at; /* which a variant must keep to */
            hash = bo_hash(hash, &bound->value, bound->given ? sizeof bound->value : 0);
        } else if (field->type == BO_FIELD_LIST) {
            bo_any_list list = bo_field_records(field, record);
            hash = bo_hash(hash, &list.count, sizeof list.count);
            for (size_t i = 0; i < list.count; i++)
                hash = hash_record(hash, field->shape, (char *)list.items + i * field->shape->size);
        }
    }
    return hash;
}

uint64_t bo_model_hash(const bo_model *model) {
    return hash_record(BO_HASH_START, &bo_model_shape, (const char *)model);
}
