/* What every part of Boceto shares: how a failure is reported, and the kinds of value.
 *
 * Unless a header says otherwise, a pointer is borrowed for the length of the call and is not NULL,
 * and text is UTF-8. Every _free accepts NULL, and every `err` may be NULL. The caller owns what a
 * _new, _load or _read makes, and ends it with the _free of its type. A call that returns a status
 * may fail with BO_ERROR_MEMORY; any failure leaves its objects as they were, and nothing to free.
 *
 * Later versions add fields at the ends of structs, and constants at the ends of enums. Zero in a
 * new field is the old behaviour, so fill a struct with designated initialisers, or start from its
 * _defaults function where it has one. */
#ifndef BOCETO_BASE_H
#define BOCETO_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define BO_API __attribute__((visibility("default")))
#else
#define BO_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum bo_status {
    BO_OK,
    BO_ERROR_MEMORY,
    BO_ERROR_SYNTAX,  /* text that cannot be parsed */
    BO_ERROR_INVALID, /* well formed, but against a rule */
    BO_ERROR_UNKNOWN, /* a name that nothing declares */
    BO_ERROR_TYPE,
    BO_ERROR_CYCLE,
    BO_ERROR_LIMIT,
    BO_ERROR_VERSION, /* written by a newer Boceto */
    BO_ERROR_DAMAGED,
    BO_ERROR_STOPPED, /* a callback asked to stop */
    BO_ERROR_CONFLICT /* left by a merge, and not yet settled */
} bo_status;

/* Filled in by a call that fails. It owns nothing. */
typedef struct bo_error {
    bo_status status;
    int line;           /* 0 when the fault has no line */
    char message[1024]; /* "file:line: what is wrong (what to do)" */
} bo_error;

/* One lower-case word, such as "syntax". */
BO_API const char *bo_status_name(bo_status status);

/* Every value is held in a double: a boolean as 0 or 1, a symbol as bo_symbol() of its text, and
 * a handle as whatever number the game chooses, 0 being none. A vector is only ever written: in a
 * plan or a program it is two or three numbers, its lanes, called "v.x", "v.y" and "v.z". */
typedef enum bo_type {
    BO_TYPE_NUMBER,
    BO_TYPE_BOOLEAN,
    BO_TYPE_SYMBOL,
    BO_TYPE_HANDLE,
    BO_TYPE_VEC2,
    BO_TYPE_VEC3
} bo_type;

/* Which way a parameter goes. */
typedef enum bo_direction { BO_IN, BO_OUT, BO_INOUT } bo_direction;

/* The value of a symbol: a whole number below 2^53, the same in every program; 0 for "". */
BO_API double bo_symbol(const char *text);

/* How an action, a node or a tick ended. */
typedef enum bo_result {
    BO_RESULT_NONE, /* an action said nothing: running in a state, success elsewhere */
    BO_RUNNING,
    BO_SUCCESS,
    BO_FAILURE,
    BO_SKIPPED /* a node that stepped aside; sequences and selectors pass over it */
} bo_result;

#ifdef __cplusplus
}
#endif
#endif
