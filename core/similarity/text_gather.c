/* One walk by the schema, so a new field that names something is found with no change here. */
#include "text_gather.h"

#include "model/expr.h"
#include "model/names.h"
#include "model/shape.h"
#include "model/text.h"

#include <string.h>

typedef struct line {
    const char *text;
    bo_standing standing;
} line;

typedef struct gathering {
    bo_work *work;
    BO_LIST(line) lines;
    bo_behaviour_finder *find; /* NULL asks only for names and descriptions, with repeats */
    void *context;
    bo_names places;      /* in `lines` */
    bo_names expressions; /* those already read */
    bo_names noted;       /* the names in `used` */
    bo_texts used;        /* behaviours, at any depth */
    bool borrowing;       /* the walk is in one of those */
    const char *source;   /* of the expression that is being read */
} gathering;

static void add_text(gathering *job, const char *text, bo_standing standing) {
    if (!text || (!job->find && standing > BO_NOTE) || (job->borrowing && standing == BO_NOTE))
        return;
    standing = job->borrowing ? BO_BORROWED : standing;
    ptrdiff_t *place = job->find ? bo_names_at(job->work, &job->places, text) : &(ptrdiff_t){-1};
    if (*place < 0) {
        *BO_APPEND(job->work, job->lines) = (line){text, standing};
        *place = (ptrdiff_t)job->lines.count - 1;
    } else if (standing < job->lines.items[*place].standing) {
        job->lines.items[*place].standing = standing;
    }
}

static bool is_new(gathering *job, bo_names *seen, const char *text) {
    return ++*bo_names_at(job->work, seen, text) == 0;
}

/* ---- Expressions ---- */

/* A comparison is put in words: `health < 20` says "low health". `size` is "low ", "high " or NULL.
 */
static void add_term(gathering *job, const bo_expr *expr, const char *size, bool negated) {
    if (expr->name)
        add_text(job, size ? bo_join(job->work, size, expr->name) : expr->name, BO_MENTION);
    bool less = expr->op == BO_OP_LT || expr->op == BO_OP_LE;
    bool compares = less || expr->op == BO_OP_GT || expr->op == BO_OP_GE;
    int subject = compares && expr->left->op == BO_OP_CONSTANT;
    if (compares)
        size = (less != negated) != subject ? "low " : "high ";
    else if (bo_operators[expr->op].notation != BO_AS_INFIX)
        size = NULL;
    for (int i = 0; i < BO_MAX_WRITTEN_OPERANDS && expr->operands[i]; i++)
        add_term(job, expr->operands[i], i == subject ? size : NULL,
                 negated != (expr->op == BO_OP_NOT));
}

static void read_expression(bo_work *work, void *context) {
    gathering *job = context;
    add_term(job, bo_expr_parse(work, job->source), NULL, false);
}

/* What is no expression, such as another tool's argument, is taken as words. */
static void add_expression(gathering *job, const char *source) {
    if (!job->find || !is_new(job, &job->expressions, source))
        return;
    job->source = source;
    bo_status status = bo_work_run(job->work, read_expression, job, NULL);
    if (status == BO_ERROR_MEMORY)
        bo_raise_memory(job->work);
    if (status != BO_OK)
        add_text(job, source, BO_MENTION);
}

/* ---- Records ---- */

static void add_value(gathering *job, const bo_field *field, const char *text) {
    if (field->expression) {
        add_expression(job, text);
    } else if (field->names && strcmp(field->names, "state") != 0) {
        add_text(job, text, BO_MENTION);
        if (job->find && strcmp(field->names, "behaviour") == 0 && is_new(job, &job->noted, text))
            *BO_APPEND(job->work, job->used) = text;
    }
}

static void add_node(gathering *job, const bo_node *node, bool is_step) {
    const char *runs = node->action ? node->action : node->use;
    add_text(job, node->name ? node->name : runs, is_step ? BO_MENTION : BO_NAME);
    if (job->find)
        add_text(job, node->type, node->name ? BO_MENTION : BO_NAME);
    /* Other kinds are in nearly every tree, or go by what they name. */
    bo_kind kind = node->kind;
    if (kind == BO_WAIT || kind == BO_PARALLEL || kind == BO_LOOP || kind == BO_TIMEOUT ||
        kind == BO_COOLDOWN || kind == BO_LIMIT || kind == BO_UTILITY)
        add_text(job, bo_kind_words[kind], BO_MENTION);
}

static void add_state(gathering *job, const bo_state *state) {
    add_text(job, state->name ? state->name : state->use, BO_NAME);
    for (size_t i = 0; !state->name && i < state->actions.count; i++)
        add_text(job, state->actions.items[i].action, BO_NAME);
}

static void add_heading(gathering *job, const bo_shape *shape, const void *record, bool is_step) {
    bo_standing described = is_step ? BO_MENTION : BO_NOTE;
    if (shape == &bo_behaviour_shape) {
        add_text(job, ((const bo_behaviour *)record)->name, BO_TITLE);
        described = BO_SUMMARY;
    } else if (shape == &bo_state_shape) {
        add_state(job, record);
    } else if (shape == &bo_node_shape) {
        add_node(job, record, is_step);
    } else if (shape != &bo_transition_shape) {
        add_text(job,
                 shape == &bo_constant_shape ? ((const bo_constant *)record)->name
                                             : ((const bo_variable *)record)->name,
                 BO_MENTION);
        described = BO_MENTION;
    }
    add_text(job, *(const char *const *)((const char *)record + shape->description), described);
}

static void add_record(gathering *job, const bo_shape *shape, const char *record, bool is_step,
                       int depth) {
    if (depth > 2 * BO_MAX_DEPTH && job->find)
        return; /* linking tells of that */
    if (depth > 2 * BO_MAX_DEPTH)
        bo_raise(job->work, BO_ERROR_LIMIT, "the behaviour nests too deep (flatten some of it)");
    add_heading(job, shape, record, is_step);
    for (const bo_field *field = shape->fields; field->name; field++) {
        const void *member = record + field->offset;
        if (field->shape) {
            bo_any_list list = bo_field_records(field, record);
            for (size_t i = 0; i < list.count; i++)
                add_record(job, field->shape, (const char *)list.items + i * field->shape->size,
                           field->steps, depth + 1);
        } else if (!field->names && !field->expression) {
            continue;
        } else if (field->type == BO_FIELD_TEXTS) {
            const bo_texts *texts = member;
            for (size_t i = 0; i < texts->count; i++)
                add_value(job, field, texts->items[i]);
        } else if (field->type == BO_FIELD_VALUES) {
            const bo_pairs *pairs = member;
            for (size_t i = 0; i < pairs->count; i++)
                add_value(job, field, pairs->items[i].value);
        } else if (bo_field_text(field, record)) {
            add_value(job, field, bo_field_text(field, record));
        }
    }
}

static void add_behaviour(gathering *job, const bo_behaviour *behaviour) {
    if (behaviour)
        add_record(job, &bo_behaviour_shape, (const char *)behaviour, false, 0);
}

bo_texts bo_texts_gather(bo_work *work, const bo_behaviour *behaviour) {
    gathering job = {.work = work};
    add_behaviour(&job, behaviour);
    bo_texts texts = {0};
    for (size_t i = 0; i < job.lines.count; i++)
        *BO_APPEND(work, texts) = job.lines.items[i].text;
    return texts;
}

const char *bo_lines_gather(bo_work *work, const bo_behaviour *behaviour, bo_behaviour_finder *find,
                            void *context) {
    gathering job = {.work = work, .find = find, .context = context};
    add_behaviour(&job, behaviour);
    job.borrowing = true;
    for (size_t i = 0; i < job.used.count; i++)
        add_behaviour(&job, find(context, job.used.items[i]));

    size_t size = 1;
    for (size_t i = 0; i < job.lines.count; i++)
        size += 1 + strlen(job.lines.items[i].text);
    char *joined = bo_alloc(work, size, 1), *end = joined;
    for (size_t i = 0; i < job.lines.count; i++) {
        *end++ = (char)(job.lines.items[i].standing + 1);
        end = stpcpy(end, job.lines.items[i].text);
    }
    return joined;
}
