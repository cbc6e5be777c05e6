/* What a crowd with `readings` works out once, so that most ticks walk no units. tick.c must do
 * with it just what machine.c and branch.c would. */
#ifndef BO_SHORTCUT_H
#define BO_SHORTCUT_H

#include "run.h"

/* Where an argument comes from: the first agent's reading or slot, and the way to the next agent's.
 * A literal or a constant has a stride of 0. */
typedef struct bo_source {
    const double *first;
    size_t stride;
} bo_source;

/* An action step as a call that is ready but for its agent, `first` and the arguments' values. A
 * callback cannot tick its own crowd, so the call is never in use twice. */
typedef struct bo_errand {
    bo_call call;
    bo_result (*run)(const bo_call *call); /* NULL if the step cannot be an errand */
    void (*halt)(const bo_call *call);
    uint32_t cell;
    const bo_source *sources;
} bo_errand;

/* Two readings, and a range for each. */
typedef struct bo_mesh {
    double low[2], high[2];
    size_t columns[2];
} bo_mesh;

/* The first questions of a branching program about readings, all asked at once with no branch to
 * mispredict. The answers are the bits of an index in `rest`, which has the test to go on from. */
enum { BO_MESHES = 3 };

typedef struct bo_sieve {
    bo_mesh meshes[BO_MESHES];
    size_t count; /* of questions */
    const bo_test **rest;
} bo_sieve;

/* A transition from one leaf is a route: a row of hops. Each makes its stores, then does its job.
 * A store that is not wanted puts 0 in cell 0, or the clock in its own slot. */
typedef enum bo_job {
    BO_JOB_END,  /* with the machine's `outcome` */
    BO_JOB_CALL, /* runs `errand` once */
    BO_JOB_NONE, /* it has only stores */
    BO_JOB_FORK, /* goes on with one of `ways`, by the place in the cell `fork` */
    BO_JOB_STEP, /* runs `unit` once */
    BO_JOB_HALT  /* halts what the leaf `unit` runs */
} bo_job;

struct bo_hop {
    bo_job job;
    uint16_t top, value; /* for the strand's cell, and for `cell` */
    uint32_t cell, stamp, fork;
    uint16_t outcome;
    bo_hop **ways;
    bo_unit *unit;
    bo_errand errand;
};

/* A leaf of the root machine. */
typedef struct bo_leaf {
    bo_errand errand;   /* all that it runs, if it can be one */
    bo_sieve sieve;     /* of the transitions of its whole stack that need no event */
    const bo_test **on; /* those that do, by event, each perhaps NULL; or NULL if there are none */
    const bo_unit *state; /* NULL if it has no shortcut */
    uint16_t outcome;
    bool restless; /* it has transitions that need no event */
    bool works;    /* it has actions or a tree */
} bo_leaf;

typedef enum bo_gait {
    BO_GAIT_STACK,   /* a machine that is one stack */
    BO_GAIT_STRANDS, /* a chart */
    BO_GAIT_LIST     /* a priority list of actions */
} bo_gait;

struct bo_shortcuts {
    bo_gait gait;
    bo_leaf **leaves;   /* of a machine, by the number of the state; the others share a blank one */
    bool total;         /* every leaf has a shortcut */
    bool restless;      /* some leaf is */
    bool can_end;       /* some state is final, or has a tree */
    uint32_t *tops;     /* the cell of each strand, and then 0 */
    bo_errand *errands; /* of a list, by place */
    bo_sieve guards;    /* likewise */
    /* Copied to be near at hand. */
    size_t cell, place;  /* the root's */
    size_t stride, back; /* the slots of a whole agent, and those before its cells */
    bool prepares;
};

#endif
