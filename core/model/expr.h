/* Conditions and other expressions, as trees. */
#ifndef BO_EXPR_H
#define BO_EXPR_H

#include "boceto/model.h"
#include "runtime/format.h"
#include "runtime/work.h"

typedef struct bo_expr bo_expr;
struct bo_expr {
    bo_op op;
    bo_type type;     /* of a constant once parsed, of the rest once linked */
    double value;     /* of a constant */
    const char *name; /* of a symbol, a member, or what a leaf or a query names */
    size_t index;     /* in the plan, of a leaf's referent */
    union {
        bo_expr *operands[BO_MAX_WRITTEN_OPERANDS];
        struct {
            bo_expr *left, *right;
        };
    };
    const bo_expr *written; /* as it was parsed, if linking spelt it in other terms */
    int size;               /* its terms, itself included; the limit on it bounds every recursion */
};

/* Raises at `work->place` if `text` is no expression. A minus before a number is part of it. */
bo_expr *bo_expr_parse(bo_work *work, const char *text);

/* A piece of an expression as it was written. Its bytes, quotes included, end before `end`. */
typedef struct bo_span {
    /* An operator's name, "^", "brackets", or "message" for the name in waiting(…). A "query" is
     * over a "name" and its arguments, a "member" over a value and a "field", and "active" over a
     * "state". A pattern also has "hole", and "call" over an "action" and, for each "argument", a
     * "parameter" and a value.
     */
    const char *op;
    const bo_expr *leaf; /* has the name or the value, if there are no operands */
    int operands;
    size_t start, end;
} bo_span;
typedef BO_LIST(bo_span) bo_spans;

/* The terms of an expression, each after its operands. Raises as bo_expr_parse does.
 * A `pattern` may have holes such as $n, and may be one call such as Walk(speed = $n). */
bo_spans bo_expr_terms(bo_work *work, const char *text, bool pattern);

bool bo_expr_is_function(const char *word);
/* "waiting, elapsed, … and dot" */
const char *bo_expr_functions(bo_work *work);

/* A name as an expression spells it: in backticks unless it is a plain word. */
const char *bo_expr_quote(bo_work *work, const char *name);

#endif
