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
    const char *name; /* of a symbol, or of what a leaf names */
    size_t index;     /* in the plan, of a leaf's referent */
    union {
        bo_expr *operands[BO_MAX_OPERANDS];
        struct {
            bo_expr *left, *right;
        };
    };
    int size; /* its terms, itself included; the limit on it bounds every recursion */
};

/* Raises at `work->place` if `text` is no expression. A minus before a number is part of it. */
bo_expr *bo_expr_parse(bo_work *work, const char *text);

/* A name in the text of an expression. Its bytes, backticks included, end before `end`. */
typedef struct bo_name_span {
    const char *name;
    size_t start, end;
    bool counted; /* it is the message in waiting(…) */
} bo_name_span;
typedef BO_LIST(bo_name_span) bo_name_spans;

/* The names in an expression, in the order written. Raises as bo_expr_parse does. */
bo_name_spans bo_expr_names(bo_work *work, const char *text);

/* A name as an expression spells it: in backticks unless it is a plain word. */
const char *bo_expr_quote(bo_work *work, const char *name);

#endif
