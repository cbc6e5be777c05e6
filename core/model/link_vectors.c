/* Spells out what is written of vectors as numbers, lane by lane.
 *
 * While an expression is being linked, a vector is a term vec2 or vec3 whose operands are its
 * lanes. No plan holds one. With no game model no types are known, so a number then stands for
 * each lane of a vector. */
#include "lanes.h"
#include "link.h"

bo_expr *bo_link_term(bo_linker *l, bo_op op, bo_expr *left, bo_expr *right) {
    bo_expr *expr = BO_NEW(l->work, bo_expr);
    *expr = (bo_expr){.op = op, .operands = {left, right}};
    if (bo_operators[op].gives != BO_ANY_TYPE)
        expr->type = (bo_type)bo_operators[op].gives;
    bo_link_measure(l, expr);
    return expr;
}

void bo_link_measure(bo_linker *l, bo_expr *expr) {
    expr->size = 1;
    for (int i = 0; i < bo_operators[expr->op].arity; i++)
        expr->size += expr->operands[i]->size;
    if (expr->size > BO_MAX_TERMS)
        bo_raise(l->work, BO_ERROR_LIMIT,
                 "an expression has more than %d terms once it is spelt out (split it up)",
                 BO_MAX_TERMS);
}

bo_expr *bo_link_root(bo_linker *l, bo_expr *square) {
    bo_link_feature(l, BO_FEATURE_FUNCTIONS);
    bo_expr *zero = bo_link_term(l, BO_OP_CONSTANT, NULL, NULL);
    return bo_link_term(l, BO_OP_SQRT, bo_link_term(l, BO_OP_MAX, zero, square), NULL);
}

bo_expr *bo_link_leaves(bo_linker *l, bo_op op, const char *name, bo_type type, size_t first) {
    int width = bo_type_width(type);
    if (!width) {
        bo_expr *leaf = BO_NEW(l->work, bo_expr);
        *leaf = (bo_expr){.op = op, .type = type, .name = name, .index = first, .size = 1};
        return leaf;
    }
    bo_expr *vector = bo_vector_new(l->work, type);
    vector->name = name;
    for (int i = 0; i < width; i++)
        vector->operands[i] = bo_link_leaves(l, op, bo_lane_name(l->work, name, i), BO_TYPE_NUMBER,
                                             first + (size_t)i);
    return vector;
}

/* `op` of each lane of `a`, and of `b` unless that is NULL. */
static bo_expr *each(bo_linker *l, bo_op op, bo_expr *a, bo_expr *b) {
    bo_type type = b && !bo_type_width(a->type) ? b->type : a->type;
    if (!bo_type_width(type))
        return bo_link_term(l, op, a, b);
    bo_expr *vector = bo_vector_new(l->work, type);
    for (int i = 0; i < bo_type_width(type); i++)
        vector->operands[i] = bo_link_term(l, op, bo_lane(a, i), b ? bo_lane(b, i) : NULL);
    return vector;
}

/* (x `op` y) `op` z */
static bo_expr *fold(bo_linker *l, bo_op op, bo_expr *vector) {
    bo_expr *all = bo_lane(vector, 0);
    for (int i = 1; i < bo_type_width(vector->type); i++)
        all = bo_link_term(l, op, all, bo_lane(vector, i));
    return all;
}

static bo_expr *dot(bo_linker *l, bo_expr *a, bo_expr *b) {
    return fold(l, BO_OP_ADD, each(l, BO_OP_MULTIPLY, a, b));
}

static bo_expr *length(bo_linker *l, bo_expr *vector) {
    return bo_link_root(l, dot(l, vector, vector));
}

/* The way out, if the operands do not suit an operator of vectors. */
static const char *mismatch(bo_op op, bo_type a, bo_type b) {
    bool alike = bo_type_width(a) && a == b;
    switch (op) {
    case BO_OP_NEGATE:
        return NULL;
    case BO_OP_LENGTH:
        return alike ? NULL : "give it a vector, or use abs() for a number";
    case BO_OP_MULTIPLY:
        return a == BO_TYPE_NUMBER || b == BO_TYPE_NUMBER
                   ? NULL
                   : "scale a vector by a number, or use dot()";
    case BO_OP_DIVIDE:
        return b == BO_TYPE_NUMBER ? NULL : "divide a vector by a number";
    case BO_OP_ADD:
    case BO_OP_SUBTRACT:
    case BO_OP_DISTANCE:
    case BO_OP_DOT:
        return alike ? NULL : "give it two vectors of one size";
    default:
        return alike && (op == BO_OP_EQ || op == BO_OP_NE)
                   ? NULL
                   : "use the vector's length(), or a lane such as .x";
    }
}

static void check_operands(bo_linker *l, const bo_expr *expr, const char *text) {
    const bo_operator *row = &bo_operators[expr->op];
    const bo_expr *a = expr->left, *b = expr->operands[row->arity - 1];
    const char *advice = mismatch(expr->op, a->type, b->type);
    if (!advice || !l->plan->model)
        return;
    const char *first = bo_link_describe(l, a), *last = bo_link_describe(l, b);
    if (row->rank == BO_RANK_COMPARISON)
        bo_raise(l->work, BO_ERROR_TYPE, "%s is compared with %s in \"%.*s\" (%s)", first, last,
                 BO_AT_MOST(200, text), advice);
    bo_raise(l->work, BO_ERROR_TYPE, "'%s' cannot take %s in \"%.*s\" (%s)", row->spellings[0],
             a == b ? first : bo_format(l->work, "%s and %s", first, last), BO_AT_MOST(200, text),
             advice);
}

bool bo_link_is_of_vectors(const bo_expr *expr) {
    switch (expr->op) {
    case BO_OP_LENGTH:
    case BO_OP_DISTANCE:
    case BO_OP_DOT:
        return true;
    case BO_OP_NEGATE:
        return bo_type_width(expr->left->type);
    default:
        return bo_operators[expr->op].rank >= BO_RANK_COMPARISON &&
               bo_operators[expr->op].notation == BO_AS_INFIX &&
               (bo_type_width(expr->left->type) || bo_type_width(expr->right->type));
    }
}

bo_expr *bo_link_of_vectors(bo_linker *l, const bo_expr *expr, const char *text) {
    bo_expr *a = expr->left, *b = expr->right;
    check_operands(l, expr, text);
    switch (expr->op) {
    case BO_OP_LENGTH:
        return length(l, a);
    case BO_OP_DISTANCE:
        return length(l, each(l, BO_OP_SUBTRACT, a, b));
    case BO_OP_DOT:
        return dot(l, a, b);
    case BO_OP_EQ:
        return fold(l, BO_OP_AND, each(l, BO_OP_EQ, a, b));
    case BO_OP_NE:
        return fold(l, BO_OP_OR, each(l, BO_OP_NE, a, b));
    default:
        return each(l, expr->op, a, b);
    }
}
