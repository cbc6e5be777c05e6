/* Resolves an expression and checks its types. */
#include "game.h"
#include "link.h"
#include "shape.h"
#include "text.h"

#include <string.h>

static void note_symbol(bo_linker *l, const bo_expr *constant) {
    if (constant->type != BO_TYPE_SYMBOL)
        return;
    ptrdiff_t *index = bo_names_at(l->work, &l->symbols, constant->name);
    if (*index < 0) {
        *index = (ptrdiff_t)l->plan->symbols.count;
        *BO_APPEND(l->work, l->plan->symbols) = constant->name;
    }
}

bo_expr *bo_link_initial(bo_linker *l, const bo_variable *variable) {
    bo_link_spend(l, 1);
    bo_expr *constant = bo_variable_initial(l->work, variable);
    note_symbol(l, constant);
    return constant;
}

/* "the number 'getMyScore'", "a boolean" */
static const char *describe(bo_linker *l, const bo_expr *expr) {
    const char *type = bo_type_words[expr->type];
    if (expr->name && bo_operators[expr->op].notation == BO_AS_WORD)
        return bo_format(l->work, "the %s '%s'", type, expr->name);
    return bo_format(l->work, "a %s", type);
}

/* A handle has no literal of its own: a number stands for one, as in `target ~= 0`. */
static bool fits(bo_linker *l, bo_expr *expr, bo_type type) {
    if (type == BO_TYPE_HANDLE && expr->op == BO_OP_CONSTANT && expr->type == BO_TYPE_NUMBER)
        expr->type = BO_TYPE_HANDLE;
    return expr->type == type || !l->plan->model;
}

static _Noreturn void refuse_type(bo_linker *l, const bo_expr *expr, bo_type type, const char *role,
                                  const char *text) {
    const char *advice = "change either";
    if (type == BO_TYPE_BOOLEAN && strcmp(role, "'not'") == 0)
        advice = "'not' binds tightly: write not (a < b)";
    else if (type == BO_TYPE_BOOLEAN)
        advice = "compare it with something";
    else if (type == BO_TYPE_SYMBOL)
        advice = "put a symbol in quotes";
    else if (expr->type == BO_TYPE_BOOLEAN)
        advice = "test a boolean on its own, or with 'not'";
    bo_raise(l->work, BO_ERROR_TYPE, "%s needs a %s, but gets %s in \"%.*s\" (%s)", role,
             bo_type_words[type], describe(l, expr), BO_AT_MOST(200, text), advice);
}

static bool is_comparison(const bo_expr *expr) {
    return bo_operators[expr->op].rank == BO_RANK_COMPARISON;
}

static void check_comparison(bo_linker *l, bo_expr *expr, const char *text) {
    if (is_comparison(expr->left) && expr->right->type == BO_TYPE_NUMBER)
        bo_raise(l->work, BO_ERROR_TYPE,
                 "comparisons are chained in \"%.*s\" (write a < b and b < c)",
                 BO_AT_MOST(200, text));
    if (!fits(l, expr->right, expr->left->type) && !fits(l, expr->left, expr->right->type))
        bo_raise(l->work, BO_ERROR_TYPE,
                 "%s is compared with %s in \"%.*s\" (compare it with a %s)",
                 describe(l, expr->left), describe(l, expr->right), BO_AT_MOST(200, text),
                 bo_type_words[expr->left->type]);
}

static void check_operands(bo_linker *l, bo_expr *expr, const char *text) {
    const bo_operator *row = &bo_operators[expr->op];
    if (is_comparison(expr))
        check_comparison(l, expr, text);
    for (int i = 0; row->takes != BO_ANY_TYPE && i < row->arity; i++)
        if (!fits(l, expr->operands[i], (bo_type)row->takes))
            refuse_type(l, expr->operands[i], (bo_type)row->takes,
                        bo_format(l->work, "'%s'", row->spellings[0]), text);
}

/* The parser may share a subtree, so this works on a copy. */
static bo_expr *resolve(bo_linker *l, const bo_expr *parsed, const char *text) {
    const bo_operator *row = &bo_operators[parsed->op];
    bo_expr *expr = BO_NEW(l->work, bo_expr);
    *expr = *parsed;
    if (row->gives != BO_ANY_TYPE)
        expr->type = (bo_type)row->gives;
    if (expr->op >= BO_OP_SQRT)
        bo_raise(l->work, BO_ERROR_UNKNOWN, "this Boceto cannot use \"%.*s\" yet (leave it out)",
                 BO_AT_MOST(200, text));
    if (expr->op == BO_OP_CONSTANT) {
        note_symbol(l, expr);
    } else if (expr->op == BO_OP_NAME) {
        bo_link_name(l, expr);
    } else if (expr->op == BO_OP_WAITING) {
        expr->index = bo_link_message(l, expr->name);
    } else if (row->referent == BO_REFERS_TO_STATE) {
        if (!l->state)
            bo_raise(l->work, BO_ERROR_INVALID,
                     "%s() asks about a state, but is in none (use it in a machine)", row->name);
        expr->index = l->state->index;
    } else {
        for (int i = 0; i < row->arity; i++)
            expr->operands[i] = resolve(l, parsed->operands[i], text);
        check_operands(l, expr, text);
    }
    return expr;
}

bo_expr *bo_link_expr(bo_linker *l, const char *text, bo_type type, const char *role) {
    const bo_expr *parsed = bo_expr_parse(l->work, text);
    bo_link_spend(l, (size_t)parsed->size + strlen(text) / 64);
    bo_expr *expr = resolve(l, parsed, text);
    if (!fits(l, expr, type))
        refuse_type(l, expr, type, role, text);
    return expr;
}
