/* The operators and functions of expressions, and their leaves: how each is written, what it takes
 * and what it gives. The parser, the linker, the compiler, the loader and Lua all read this table.
 * What each computes is in evaluate.c. */
#ifndef BO_OPERATORS_H
#define BO_OPERATORS_H

#include "boceto/base.h"

#include <stdbool.h>

/* The values below BO_OP_COMPILED are in compiled behaviours, so a new one goes last among them. */
typedef enum bo_op {
    BO_OP_CONSTANT,
    BO_OP_NAME, /* linking turns it into one of the next three, or a setting */
    BO_OP_SENSOR,
    BO_OP_EVENT,
    BO_OP_VARIABLE,
    BO_OP_WAITING,
    BO_OP_ELAPSED,
    BO_OP_SUCCEEDED,
    BO_OP_FAILED,
    BO_OP_NOT,
    BO_OP_NEGATE,
    BO_OP_ABS,
    BO_OP_AND,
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
    BO_OP_MAX,
    BO_OP_SQRT, /* of a number that is not negative, which linking sees to */
    BO_OP_FLOOR,
    BO_OP_SETTING, /* a constant that has a name, and that the game may change */
    BO_OP_ACTIVE,
    BO_OP_QUERY, /* a sensor with parameters; its operand is the argument, or a chain of commas */
    BO_OP_COMMA, /* its left operand holds all the arguments but the last */
    BO_OP_COMPILED,

    /* Linking spells these out in those above. */
    BO_OP_CLAMP = BO_OP_COMPILED,
    BO_OP_DT,
    BO_OP_RANDOM,
    BO_OP_MEMBER, /* a field of an event, or a lane of a vector */
    BO_OP_VEC2,
    BO_OP_VEC3,
    BO_OP_LENGTH,
    BO_OP_DISTANCE,
    BO_OP_DOT,
    BO_OP_COUNT
} bo_op;

typedef enum bo_notation {
    BO_AS_WORD,
    BO_AS_CALL,
    BO_AS_PREFIX,
    BO_AS_INFIX,
    BO_AS_SUFFIX
} bo_notation;

/* How tightly an operator binds. The order is Lua's. */
typedef enum bo_rank {
    BO_RANK_LIST,
    BO_RANK_OR,
    BO_RANK_AND,
    BO_RANK_COMPARISON,
    BO_RANK_SUM,
    BO_RANK_PRODUCT,
    BO_RANK_PREFIX,
    BO_RANK_ATOM
} bo_rank;

/* What a linked leaf's index stands for. */
typedef enum bo_referent {
    BO_REFERS_NOWHERE,
    BO_REFERS_TO_STATE, /* the one that the expression belongs to */
    BO_REFERS_BY_NAME   /* to a sensor, event, variable, constant, message or state */
} bo_referent;

enum {
    BO_MAX_OPERANDS = 2,         /* the most that a row below BO_OP_COMPILED has */
    BO_MAX_WRITTEN_OPERANDS = 3, /* and that any has */
    BO_ANY_TYPE = -1
};

typedef struct bo_operator {
    const char *name;         /* in a plan */
    const char *spellings[5]; /* the one that we write, the others that we read, and NULL */
    bo_notation notation;
    bo_rank rank;
    int arity;
    int takes, gives; /* each a bo_type, or BO_ANY_TYPE */
    bo_referent referent;
    bool folds; /* f(a, b, c) is f(f(a, b), c) */
} bo_operator;

extern const bo_operator bo_operators[BO_OP_COUNT];

#endif
