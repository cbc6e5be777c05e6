/* Runs compiled behaviours. This is all that a shipped game needs, and it needs only libc.
 *
 * A program is a behaviour; it never changes, and any number of crowds on any threads may share
 * it. A crowd is a block of agents that run one program. One thread at a time may use a crowd, and
 * its callbacks must not tick, start, stop, restore, swap or free it. Ticks allocate nothing. */
#ifndef BOCETO_RUNTIME_H
#define BOCETO_RUNTIME_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Programs ---- */

typedef struct bo_program bo_program;

/* Reads what `boceto compile` wrote, and keeps no pointer to it. On failure `*out` is NULL. */
BO_API bo_status bo_program_load(const void *bytes, size_t size, bo_program **out, bo_error *err);
/* After its crowds. */
BO_API void bo_program_free(bo_program *program);

/* The behaviour's name. Like every text of a program, it lasts until the program is freed. */
BO_API const char *bo_program_name(const bo_program *program);
/* The bytes of state that each agent takes. */
BO_API size_t bo_program_agent_size(const bo_program *program);
/* The text of a symbol that the behaviour mentions, "" for 0, or else NULL. */
BO_API const char *bo_program_symbol(const bo_program *program, double symbol);
/* The number of an event or a message for bo_agent_post, or -1 if the behaviour never hears it. */
BO_API ptrdiff_t bo_program_event(const bo_program *program, const char *name);

/* ---- The game's side ---- */

/* A vector is two or three numbers in a row, its lanes, with names such as "to.x" and "to.y". */
typedef struct bo_parameter {
    const char *name;
    bo_type type;
    bo_direction direction;
    int width; /* 2 or 3 on the first lane of a vector, and otherwise 0 */
} bo_parameter;

/* Valid during the callback. */
typedef struct bo_call {
    void *context;                  /* the host's */
    size_t agent;                   /* its index in the crowd */
    size_t action;                  /* its index in the host's list */
    double *args;                   /* in the order declared; write outputs here */
    const bo_parameter *parameters; /* what each of those is */
    size_t arg_count;
    bool first; /* the action starts with this call; never true for a condition */
} bo_call;

typedef struct bo_host_action {
    const char *name;
    bo_result (*run)(const bo_call *call);
    void (*halt)(const bo_call *call); /* may be NULL */
} bo_host_action;

/* What a game offers, matched to a program by name. Its arrays and names must outlive the crowd. */
typedef struct bo_host {
    const char *const *sensors; /* each lane of a vector is one, such as "here.x" */
    size_t sensor_count;
    /* A row of `sensor_count` values for each agent, which the game fills before a tick... */
    const double *readings;
    /* ...or, if that is NULL, a function that is asked for those that the tick needs. */
    double (*sense)(void *context, size_t agent, size_t sensor);
    const bo_host_action *actions;
    size_t action_count;
    void *context;
    /* Answers the sensors that have parameters. Their places in `readings` are not read. */
    double (*ask)(void *context, size_t agent, size_t sensor, const double *args, size_t count);
} bo_host;

/* ---- Crowds ---- */

typedef struct bo_crowd bo_crowd;

/* Each agent starts with its first tick. Fails if the host lacks something that the program uses,
 * and `*out` is then NULL. The program must outlive the crowd; the `bo_host` itself is copied. */
BO_API bo_status bo_crowd_new(const bo_program *program, const bo_host *host, size_t count,
                              bo_crowd **out, bo_error *err);
/* Runs no halt and no exit: stop the agents first if those matter. */
BO_API void bo_crowd_free(bo_crowd *crowd);
BO_API size_t bo_crowd_count(const bo_crowd *crowd);
/* The program that it runs now. One that the link gave it lasts while any crowd runs it, and those
 * crowds are made, swapped and freed on one thread. */
BO_API const bo_program *bo_crowd_program(const bo_crowd *crowd);

/* Ticks every agent, `elapsed` milliseconds after its last tick. A step that is negative, infinite
 * or NaN is refused: nothing runs, and nothing changes. */
BO_API void bo_crowd_tick(bo_crowd *crowd, double elapsed);

/* Moves every agent to an edited program. Each keeps its place where that still exists; otherwise
 * it leaves it, with halts and exits, and starts again from the nearest level that does. All leave
 * before any enters. On failure nothing has changed; on success the old program may be freed. */
BO_API bo_status bo_crowd_swap(bo_crowd *crowd, const bo_program *program, bo_error *err);

/* A constant that the behaviour reads, or a lane of one; otherwise NULL. The address may be read
 * until the crowd is swapped or freed. */
BO_API const double *bo_crowd_constant(const bo_crowd *crowd, const char *name);
/* Changes it for every agent, until a swap brings the new program's value. Call it between ticks.
 * Fails if there is no such constant, or the value is outside its range. */
BO_API bo_status bo_crowd_set_constant(bo_crowd *crowd, const char *name, double value,
                                       bo_error *err);

/* ---- Agents ---- */

/* One of a crowd: `index` is below its count. */
typedef struct bo_agent {
    bo_crowd *crowd;
    size_t index;
} bo_agent;

/* As bo_crowd_tick. Returns how the behaviour stands: BO_RESULT_NONE if the agent is stopped or the
 * step is refused. */
BO_API bo_result bo_agent_tick(bo_agent agent, double elapsed);
/* What its last tick returned. */
BO_API bo_result bo_agent_result(bo_agent agent);

/* Lets a stopped agent tick again. A machine enters its initial states now. */
BO_API void bo_agent_start(bo_agent agent);
/* Runs every halt and exit, innermost first. Ticks then pass it by; variables and memory stay. */
BO_API void bo_agent_stop(bo_agent agent);
/* Stops it and makes it as new. */
BO_API void bo_agent_reset(bo_agent agent);
/* Its seed starts as its index plus one. */
BO_API void bo_agent_seed(bo_agent agent, uint32_t seed);

/* No path of states and nodes is longer. */
enum { BO_MAX_PATH = 402 };

/* The names of its active states, or the path to its first running leaf, outermost first. Writes
 * at most `capacity` of them, which are texts of its program, and returns how many there are. */
BO_API size_t bo_agent_active(bo_agent agent, const char **names, size_t capacity);
/* The same for each of its active leaves, counted from 0. Returns 0 past the last. */
BO_API size_t bo_agent_leaf(bo_agent agent, size_t nth, const char **names, size_t capacity);
/* If a machine did not settle in its last tick, the states that the last transitions left, oldest
 * first; otherwise none. Writes and returns as bo_agent_active does. */
BO_API size_t bo_agent_trail(bo_agent agent, const char **names, size_t capacity);

typedef enum bo_receipt {
    BO_QUEUED,
    BO_UNHEARD, /* the behaviour never mentions that event */
    BO_FULL     /* the queue has no room, so the event is lost */
} bo_receipt;

/* Queues an event or a message for its next tick. `event` is what bo_program_event
 * gave for the crowd's present program. `fields` are in the order declared, with a number for each
 * lane; those past `count` take their defaults, or 0 in a message that is only received. One more
 * number after a message's fields is its sender, by default 0. A callback may post. */
BO_API bo_receipt bo_agent_post(bo_agent agent, ptrdiff_t event, const double *fields,
                                size_t count);
/* Posts an event by name, with the defaults of its fields. Returns whether it was queued. */
BO_API bool bo_agent_send(bo_agent agent, const char *event);
/* How many events it has had no room for, in its queues or in a swap, since it was new. The count
 * stops at 65,535. */
BO_API size_t bo_agent_lost(bo_agent agent);
/* One of the behaviour's own variables, or of the team's that it uses; otherwise NULL. The address
 * may be read and written until the crowd is swapped or freed. */
BO_API double *bo_agent_variable(bo_agent agent, const char *name);

/* ---- Snapshots ---- */

typedef enum bo_snapshot {
    BO_SNAPSHOT_PORTABLE, /* holds its program too, so it can be restored into an edited one */
    BO_SNAPSHOT_COMPACT   /* the agent alone, as for rollback */
} bo_snapshot;

/* Returns the snapshot's size, and writes it if that is within `capacity`. With a capacity of 0,
 * `bytes` may be NULL. */
BO_API size_t bo_agent_save(bo_agent agent, bo_snapshot kind, void *bytes, size_t capacity);
/* Replaces the agent's state, without halting what it was doing: the game restores its own side.
 * A snapshot of another program is moved over as by bo_crowd_swap. On failure nothing changes. */
BO_API bo_status bo_agent_restore(bo_agent agent, const void *bytes, size_t size, bo_error *err);

/* ---- Teams ---- */

/* Shares the team's blackboard and delivers its mail. Call it between ticks. The members are
 * numbered from 1 in the order given, and may belong to different crowds. */
BO_API void bo_team_deliver(const bo_agent *members, size_t count);

/* ---- Observing ---- */

typedef enum bo_happening { BO_ENTERED, BO_EXITED, BO_HALTED, BO_FIRED } bo_happening;

typedef enum bo_reason {
    BO_BY_START,      /* the agent or the node's parent started it */
    BO_BY_TRANSITION, /* also the reason of BO_FIRED */
    BO_BY_INITIAL,
    BO_BY_HISTORY,
    BO_BY_FINISH, /* it, or what holds it, has finished */
    BO_BY_GUARD,
    BO_BY_PREEMPTION,
    BO_BY_TIMEOUT,
    BO_BY_STOP,
    BO_BY_SWAP
} bo_reason;

/* Valid during the observer's call. */
typedef struct bo_observation {
    size_t agent;
    double time; /* the agent's clock, in milliseconds */
    bo_happening what;
    bo_reason why;
    const char *const *path; /* to the state, node or action, outermost first */
    size_t depth;            /* the length of `path` */
    bo_result result;        /* of a node that has finished */
    size_t transition;       /* BO_FIRED: which of the state's transitions, from 0 */
    const char *target;      /* BO_FIRED: the state that it goes to, or NULL */
    size_t part;             /* the number of the state, node or action in the program, from 1 */
} bo_observation;

typedef void bo_observer(void *context, const bo_observation *observation);

/* NULL removes it. */
BO_API void bo_crowd_observe(bo_crowd *crowd, bo_observer *observer, void *context);

/* Writes an observation as one line of a log, in JSON. It treats `line` and `capacity`, and
 * returns the length, as snprintf does. */
BO_API size_t bo_observation_format(const bo_observation *observation, char *line, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
