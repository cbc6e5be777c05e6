#include "condition.h"

#include "form.h"
#include "model/expr.h"
#include "model/text.h"

#include <string.h>

/* Of those with one op, the first is the one that we write. */
static const struct comparator {
    const char *eco;
    bo_op op, mirrored;
} comparators[] = {
    {"=", BO_OP_EQ, BO_OP_EQ},  {"==", BO_OP_EQ, BO_OP_EQ}, {"!=", BO_OP_NE, BO_OP_NE},
    {"<>", BO_OP_NE, BO_OP_NE}, {"<", BO_OP_LT, BO_OP_GT},  {"<=", BO_OP_LE, BO_OP_GE},
    {">", BO_OP_GT, BO_OP_LT},  {">=", BO_OP_GE, BO_OP_LE}, {0}};

/* ---- Reading ---- */

static bo_op read_comparator(bo_work *work, bo_element *call) {
    const char *text = bo_take_required(work, call, "comparador");
    for (const struct comparator *known = comparators; known->eco; known++)
        if (strcmp(known->eco, text) == 0)
            return known->op;
    bo_raise(work, BO_ERROR_INVALID,
             "'comparador' cannot be '%s' (write one of: = == != <> < <= > >=)", text);
}

static const char *read_test(bo_work *work, bo_element *call) {
    const char *sensor = bo_expr_quote(work, bo_take_required(work, call, "nombre"));
    bo_op op = read_comparator(work, call);
    const char *value = bo_take_value(work, call, "valor");
    if (!value)
        bo_raise_missing(work, call, "valor");
    bool truth = strcmp(value, "true") == 0, boolean = truth || strcmp(value, "false") == 0;
    double number = 0;
    if (!boolean && !bo_number_read(value, &number))
        bo_raise(work, BO_ERROR_INVALID, "'valor' cannot be '%s' (write true, false or a number)",
                 value);
    if (boolean && (op == BO_OP_EQ || op == BO_OP_NE))
        return truth == (op == BO_OP_EQ) ? sensor : bo_join(work, "not ", sensor);
    return bo_format(work, "%s %s %s", sensor, bo_operators[op].spellings[0], value);
}

static const char *read_disjunction(bo_work *work, const bo_element *disjunction) {
    bo_texts terms = {0};
    bool tested = false;
    BO_TAKE_EACH(conjunction, work, disjunction, BO_NS_BEHAVIOUR, "conjuncion") {
        bo_texts tests = {0};
        BO_TAKE_EACH(call, work, conjunction, BO_NS_BEHAVIOUR, "llamadaSensor") {
            *BO_APPEND(work, tests) = read_test(work, call);
            tested = true;
        }
        *BO_APPEND(work, terms) = tests.count ? bo_join_all(work, tests, " and ") : "true";
    }
    return tested ? bo_join_all(work, terms, " or ") : NULL;
}

const char *bo_condition_read(bo_work *work, const bo_element *arista) {
    const char *plain =
        read_disjunction(work, bo_take_child(work, arista, BO_NS_BEHAVIOUR, "disyuncion"));
    const bo_element *when = bo_take_child(work, arista, BO_NS_EXTENSION, "when");
    if (plain && when)
        bo_raise(work, BO_ERROR_INVALID,
                 "<arista> has two conditions (keep either <disyuncion> or <when>)");
    return when ? bo_clean(work, bo_element_text(work, when)) : plain;
}

/* ---- Building ---- */

typedef struct test {
    const char *sensor, *comparator, *value;
    bool opens; /* a conjunction */
} test;

typedef struct bo_splitting {
    const char *text;
    BO_LIST(test) tests;
    bool plain;
} splitting;

static const struct comparator *comparator_for(bo_op op) {
    for (const struct comparator *known = comparators; known->eco; known++)
        if (known->op == op)
            return known;
    return NULL;
}

/* Its `sensor` is NULL if the expression is not a name against a constant. */
static test as_comparison(bo_work *work, const bo_expr *expr) {
    const struct comparator *comparator = comparator_for(expr->op);
    if (!comparator)
        return (test){0};
    const bo_expr *name = expr->left, *constant = expr->right;
    if (name->op == BO_OP_CONSTANT) {
        name = expr->right;
        constant = expr->left;
        comparator = comparator_for(comparator->mirrored);
    }
    if (name->op != BO_OP_NAME || constant->op != BO_OP_CONSTANT)
        return (test){0};
    if (constant->type == BO_TYPE_NUMBER)
        return (test){name->name, comparator->eco,
                      bo_number_text(work, (bo_optional){true, constant->value}), false};
    if (constant->type != BO_TYPE_BOOLEAN || comparator->op != comparator->mirrored)
        return (test){0};
    bool truth = (constant->value != 0) == (comparator->op == BO_OP_EQ);
    return (test){name->name, "=", truth ? "true" : "false", false};
}

static test as_test(bo_work *work, const bo_expr *expr) {
    if (expr->op == BO_OP_NAME)
        return (test){expr->name, "=", "true", false};
    if (expr->op == BO_OP_NOT && expr->left->op == BO_OP_NAME)
        return (test){expr->left->name, "=", "false", false};
    return as_comparison(work, expr);
}

static bool split_and(bo_work *work, splitting *s, const bo_expr *expr, bool opens) {
    if (expr->op == BO_OP_AND)
        return split_and(work, s, expr->left, opens) && split_and(work, s, expr->right, false);
    test found = as_test(work, expr);
    if (!found.sensor)
        return false;
    found.opens = opens;
    *BO_APPEND(work, s->tests) = found;
    const char *trimmed = bo_clean(work, found.sensor);
    return trimmed && strcmp(trimmed, found.sensor) == 0;
}

static bool split_or(bo_work *work, splitting *s, const bo_expr *expr) {
    if (expr->op == BO_OP_OR)
        return split_or(work, s, expr->left) && split_or(work, s, expr->right);
    return split_and(work, s, expr, true);
}

static void split(bo_work *work, void *context) {
    splitting *s = context;
    s->plain = split_or(work, s, bo_expr_parse(work, s->text));
}

static splitting splitting_of(const bo_codec *codec, const char *text) {
    bo_work *work = codec->work;
    bo_splittings *known = codec->splittings;
    ptrdiff_t found = known && text ? bo_names_get(&known->texts, text) : -1;
    if (found >= 0)
        return known->list.items[found];
    splitting s = {.text = bo_clean(work, text)};
    /* Text that does not parse is kept as it is: a draft can be saved, and linking explains it. */
    if (s.text && bo_work_run(work, split, &s, work->err) == BO_ERROR_MEMORY)
        bo_reraise(work);
    if (s.text && known && known->work == work) {
        *bo_names_at(work, &known->texts, s.text) = (ptrdiff_t)known->list.count;
        *BO_APPEND(work, known->list) = s;
    }
    return s;
}

void bo_condition_build(const bo_codec *codec, bo_element *arista, const char *text) {
    bo_work *work = codec->work;
    bo_element *disjunction = bo_element_add(work, arista, BO_NS_BEHAVIOUR, "disyuncion");
    disjunction->optional = true;
    splitting s = splitting_of(codec, text);
    for (size_t i = 0; s.plain && i < s.tests.count; i++)
        s.plain = bo_names_get(&codec->variables, s.tests.items[i].sensor) < 0;
    if (s.text && !s.plain)
        bo_element_add(work, arista, BO_NS_EXTENSION, "when")->text = s.text;

    for (size_t i = 0; s.plain && i < s.tests.count; i++) {
        const test *t = &s.tests.items[i];
        if (t->opens)
            bo_element_add(work, disjunction, BO_NS_BEHAVIOUR, "conjuncion");
        bo_element *call =
            bo_element_add(work, disjunction->last, BO_NS_BEHAVIOUR, "llamadaSensor");
        call->whole = true; /* a file may say != true where we say = false */
        bo_element_set(work, call, BO_NS_NONE, "nombre", t->sensor);
        bo_element_set(work, call, BO_NS_NONE, "comparador", t->comparator);
        bo_element_set(work, call, BO_NS_NONE, "valor", t->value);
    }
}

const char *bo_condition_canonical(bo_work *work, const char *text) {
    bo_element *arista = bo_element_add(work, NULL, BO_NS_BEHAVIOUR, "arista");
    bo_condition_build(&(bo_codec){.work = work}, arista, text);
    return bo_condition_read(work, arista);
}
