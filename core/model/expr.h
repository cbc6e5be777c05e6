/* Conditions and other expressions, as trees. */
#ifndef BO_EXPR_H
#define BO_EXPR_H

#include "work.h"

typedef enum bo_op {
    BO_OP_CONSTANT, /* `value`; a symbol also has its `name` */
    BO_OP_NAME,     /* `name`, which linking turns into one of the next three */
    BO_OP_SENSOR,   /* `name`, and its `index` in the plan */
    BO_OP_EVENT,
    BO_OP_VARIABLE,
    BO_OP_WAITING, /* waiting(message): `name`, `index` */
    BO_OP_ELAPSED, /* these three ask about the state that the expression belongs to */
    BO_OP_SUCCEEDED,
    BO_OP_FAILED,
    BO_OP_NOT, /* `left` */
    BO_OP_NEGATE,
    BO_OP_ABS,
    BO_OP_AND, /* `left`, `right` */
    BO_OP_OR,
    BO_OP_EQ,
    BO_OP_NE,
    BO_OP_LT,
    BO_OP_LE,
    BO_OP_GT,
    BO_OP_GE,
    BO_OP_ADD,
    BO_OP_SUBTRACT,
    BO_OP_MULTIPLY,
    BO_OP_DIVIDE,
    BO_OP_MODULO,
    BO_OP_MIN,
    BO_OP_MAX
} bo_op;

/* How each is written, such as "<=" and "abs"; "sensor" and the like for those that are not. */
extern const char *const bo_op_names[];

enum { BO_MAX_TERMS = 2000 };

typedef struct bo_expr bo_expr;
struct bo_expr {
    bo_op op;
    bo_type type; /* of a constant once parsed, of the rest once linked */
    double value;
    const char *name;
    size_t index;
    bo_expr *left, *right;
    int size; /* its terms, itself included; the limit on it bounds every recursion */
};

/* Raises at `work->place` if `text` is no expression. A minus before a number is part of it. */
bo_expr *bo_expr_parse(bo_work *work, const char *text);

/* A name as an expression spells it: in backticks unless it is a plain word. */
const char *bo_expr_quote(bo_work *work, const char *name);

#endif
