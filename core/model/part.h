/* The inside of a plan: one tree of parts, and tables of what they use. */
#ifndef BO_PART_H
#define BO_PART_H

#include "boceto/plan.h"
#include "expr.h"

typedef struct bo_part bo_part;
typedef BO_LIST(bo_part *) bo_parts;

/* A transition out of one state. One from any state is repeated in each that it leaves. */
typedef struct bo_edge {
    const bo_transition *source;
    bo_place place;
    bo_expr *when;      /* the whole condition, its events included; NULL is always true */
    BO_LIST(size_t) on; /* in the plan's events; if empty, it needs none */
    bo_expr *rest;      /* what is left to test: `when` itself if `on` is empty */
    bo_part *to;        /* NULL leaves no state */
    bo_parts also;      /* further targets, each in a region of its own */
    bool inside;        /* its source is not left */
    bo_part *domain;    /* all that is active inside this is left; NULL if it has no target */
    bo_parts actions;
} bo_edge;

/* A state, a node or a step.
 *
 * A BO_MACHINE has states for children, and so has a composite BO_STATE, also one that refers to a
 * machine. A reference in a tree becomes a BO_SCOPE, and stays a BO_USE only if it is unresolved; a
 * state that refers to a tree, or to nothing known, has such a node for its `tree`. */
struct bo_part {
    bo_kind kind;
    size_t index; /* in the plan */
    bo_part *parent;
    const char *name; /* as a trace shows it; never NULL */
    const char *description;
    const char *use;          /* the behaviour that was expanded here */
    const bo_behaviour *used; /* that behaviour, if it was found */
    bo_place place;
    const bo_state *state;   /* what was written, for a state */
    const bo_node *node;     /* and for the rest; never NULL, so its options can be read */
    const bo_node *disabled; /* what was written instead, if `node` only keeps its place */
    bo_parts children;

    bo_part *initial; /* among the children, if they are states and not regions */
    bo_history history;
    bool regions;
    bo_marker marker;
    bo_precedence precedence; /* of a BO_MACHINE, as are the next two */
    bool settle;
    size_t region_count;           /* at any depth */
    bo_parts actions, entry, exit; /* a scope has `entry` too: the steps that fill its variables */
    bo_part *tree;
    BO_LIST(bo_edge) edges; /* in the order of testing */

    bo_part *guard;
    bo_expr *weight;
    bo_parts on_success, on_failure, on_halt;
    size_t subject; /* its action, variable, message or event, by index in the plan */
    bool event;     /* a BO_SEND of an event rather than a message */
    bool raises;    /* and its machine takes that event while it settles */
    bo_expr *value; /* its when, value, duration, times or to, or the variable that is `from` */
    bo_expr *delay;
    /* One for each parameter or field, defaults filled in; of an event, for each that is `kept`. */
    BO_LIST(bo_expr *) args;
};

/* The state or the node that a part was made from. */
static inline const void *bo_part_written(const bo_part *part) {
    if (part->state)
        return part->state;
    return part->disabled ? part->disabled : part->node;
}

/* A variable with a place of its own: each use of a behaviour, and each scope, makes new ones. */
typedef struct bo_plan_variable {
    const bo_variable *declared;
    const bo_part *owner; /* NULL for the behaviour's own, and for the team's */
    bool team;
    const bo_expr *initial; /* a constant */
    bo_role role;
} bo_plan_variable;

/* A constant, or one lane of it. */
typedef struct bo_plan_constant {
    const char *name;
    bo_type type;
    int width;
    const bo_expr *value;
    bo_optional min, max;
} bo_plan_constant;

/* A field that the behaviour reads, and that a queue therefore keeps. */
typedef struct bo_kept {
    size_t field;    /* among the event's lanes */
    size_t variable; /* in the plan */
} bo_kept;

/* How a behaviour uses an event. */
typedef struct bo_plan_event {
    BO_LIST(bo_kept) kept;
    ptrdiff_t message; /* in the plan, if the event is a message that is heard; otherwise -1 */
    bool flagged;      /* an engine reads whether it arrived in this tick */
} bo_plan_event;

/* Something that is wrong with a behaviour. */
typedef struct bo_fault {
    bo_status status;
    const char *message; /* without the place */
    bo_place place;
    const void *written; /* the behaviour, state, node, transition or variable that has it */
    const char *field;   /* of that, if the fault is within one expression */
    const char *missing; /* the behaviour that the resolver did not give */
    const char *cycle;   /* "A -> B -> A" */
    bool last;           /* linking ended here, so there may be more */
} bo_fault;

/* Takes a behaviour's name, a limit, what that counts, and a way out. */
#define BO_TOO_LARGE "'%s' has more than %d %s once its references are expanded (%s)"
#define BO_PARTS_IN_WORDS "states, nodes and steps"
#define BO_TERMS_IN_WORDS "transitions, variables and terms"
enum { BO_MAX_SPENT = 1000000 }; /* of those */

struct bo_plan {
    const bo_behaviour *behaviour;
    const bo_behaviour *base; /* whose body it has: `behaviour` itself, unless that is a variant */
    const bo_model *model;
    bo_purpose purpose;
    bool unfinished; /* something that it lacks was let through */
    bo_part *root;
    bo_parts parts; /* every part, a parent before what it holds */

    /* What is used, in order of first use. With no game model these are bare names. */
    BO_LIST(const bo_sensor *) sensors, events;
    BO_LIST(bo_plan_event) event_uses; /* one for each of `events` */
    BO_LIST(const bo_action *) actions;
    BO_LIST(const bo_message *) messages;
    BO_LIST(bo_plan_variable) variables;
    BO_LIST(bo_plan_constant) constants;
    bo_texts symbols;
    int mailbox;
    unsigned features;        /* a bit for each bo_feature */
    int queue;                /* the entries that a queue holds, or 0 if events need none */
    BO_LIST(bo_fault) faults; /* only bo_plan_survey leaves any */
    bo_arena *arena;
};

/* As bo_plan_new, but it leaves out what is broken and goes on, until it has met `most` faults or
 * one that cannot be left out. A plan whose `faults` are not empty is good for nothing but reading
 * those. Unless `most` is 0, only a lack of memory, or a resolver that stops it, makes it fail. */
bo_status bo_plan_survey(const bo_behaviour *behaviour, const bo_plan_options *options, size_t most,
                         bo_plan **out, bo_error *err);

/* Gives each part, by its index, the number that it has in a program, from 1. `numbers` is zeroed,
 * and has room for twice as many as there are parts. */
void bo_plan_number(const bo_plan *plan, size_t *numbers);

#endif
