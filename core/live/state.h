/* What the files of the link share. */
#ifndef BO_LIVE_STATE_H
#define BO_LIVE_STATE_H

#include "boceto/live.h"
#include "runtime/run.h"
#include "wire.h"

enum {
    BO_MAX_LISTED = 1 << 16,
    BO_MAX_TAPES = 256,
    BO_MAX_BREAKPOINTS = 32,
    BO_MAX_POSTFIX = 256,
    BO_MAX_BACKLOG = 1 << 20 /* of unsent bytes, past which ticks are dropped */
};

typedef struct bo_breakpoint {
    double id;
    size_t part, transition; /* from 1, or 0 */
    bool reached;            /* in this tick */
    bool held;               /* after the last, if it has no part */
    size_t length;
    double test[BO_MAX_POSTFIX];
} bo_breakpoint;

typedef struct bo_member bo_member;

/* What is kept for a followed agent. Its ticks touch nothing else of the link. */
typedef struct bo_tape {
    bo_member *member;
    size_t index; /* in the crowd */

    /* These fit the crowd's present program, and are in the arena. */
    bo_arena *arena;
    double *numbers; /* as the stream last had them */
    double **sensed; /* for each sensor: whether it has been sent, its value, and its arguments */
    size_t *columns; /* these two stand in for the crowd's, and count as the program does */
    bo_bound *actions;

    bo_writer records;
    bool keyless; /* what the stream has is no base for another tick */
    bool cramped; /* a record did not fit */

    bo_breakpoint *breakpoints;
    size_t breakpoint_count;
    bool met;      /* one has been since the last poll */
    double met_id; /* of the first that was */
    size_t met_at; /* where its tick's record ends */
} bo_tape;

typedef struct bo_seat {
    bo_tape *tape;  /* NULL unless it is followed */
    uint64_t ticks; /* the number of its last */
} bo_seat;

/* A crowd in a link. */
struct bo_member {
    bo_tap tap; /* first, so that the crowd's pointer to it leads here */
    bo_live *live;
    bo_crowd *crowd; /* NULL from when it is freed until the next poll */
    size_t place;    /* among the members */
    size_t count, followed;
    uint64_t first_id, first_number;
    uint64_t kind, hash; /* the kind is 0 until this connection has been told of it */
    bo_gait gait;        /* the crowd's own */
    const char *label;
    bo_seat seats[];
};

typedef enum bo_live_phase {
    BO_LIVE_APART,
    BO_LIVE_GREETING, /* it waits for the welcome */
    BO_LIVE_OPEN,
    BO_LIVE_BROKEN /* it waits to be restarted */
} bo_live_phase;

struct bo_live {
    char name[BO_WIRE_MAX_NAME + 1], engine[BO_WIRE_MAX_NAME + 1], token[BO_TOKEN_LENGTH + 1];
    bo_status (*swap)(void *context, bo_crowd *crowd, const bo_program *program, bo_error *err);
    void *context;

    bo_live_phase phase;
    bo_writer in, out;
    size_t framed; /* `in` is whole records up to here */
    size_t taken;  /* of `out` */
    double steps;  /* how many more polls return true; negative for all */
    bool paused;   /* and Boceto has been told */

    bo_member **members;
    size_t member_count, member_room;
    size_t agent_count, list_size; /* the second bounds the bytes of their list */
    uint64_t last_id, last_kind;
    bool unlisted;  /* the list that was sent is out of date */
    bool has_freed; /* some member has lost its crowd */

    bo_tape *tapes[BO_MAX_TAPES];
    size_t tape_count;
};

/* live.c */
/* Makes room for `size` more bytes to send. If it cannot, the link is broken, and the result is
 * NULL; as it is if there is nobody to send to. */
bo_writer *bo_live_reserve(bo_live *live, size_t size);
/* Sends a record of some numbers, and then a text unless that is NULL. */
void bo_live_say(bo_live *live, bo_wire_type type, const double *numbers, size_t count,
                 const char *text);
/* Stops the game, and tells Boceto which agent met which breakpoint. */
void bo_live_pause(bo_live *live, double agent, double breakpoint);
/* `noun` says what the name is of. */
bo_status bo_live_check_name(const char *noun, const char *name, size_t most, bo_error *err);

static inline bool bo_live_has_room(const bo_live *live, size_t size) {
    size_t unsent = live->out.size - live->taken;
    return !unsent || unsent + size <= BO_MAX_BACKLOG;
}

/* roster.c */
/* Drops the members whose crowds were freed. */
void bo_roster_sweep(bo_live *live);
/* Sends the kinds that are new and the list of agents, if that has changed. */
void bo_roster_tell(bo_live *live);
/* The member that has an agent, or NULL. */
bo_member *bo_roster_find(const bo_live *live, double id, size_t *index);
bo_status bo_roster_follow(bo_member *member, size_t index, bo_error *err);
void bo_roster_unfollow(bo_member *member, size_t index);

/* tape.c */
/* Makes a tape fit its crowd's program, with no breakpoints. */
bo_status bo_tape_fit(bo_tape *tape, bo_error *err);
void bo_tape_free(bo_tape *tape);
bo_result bo_tape_tick(bo_tape *tape, double elapsed);
/* Hands its records to the link, or drops them if that has too many. */
void bo_tape_drain(bo_tape *tape);
/* The same, and then sends a key if one is owed. */
void bo_tape_flush(bo_tape *tape);
/* An agent's numbers are its slots, its cells and then the crowd's constants. */
size_t bo_number_count(const bo_program *program);
double bo_tape_number(const bo_tape *tape, size_t address);
/* Asks the game, and records the answer. */
double bo_tape_sense(bo_tape *tape, size_t sensor, const double *args);

/* breakpoints.c */
/* Replaces all of a tape's breakpoints with those that `in` holds. */
bo_status bo_breakpoints_read(bo_tape *tape, bo_wire_reader *in, bo_error *err);
/* A part was entered, or one of its transitions fired. */
void bo_breakpoints_reach(bo_tape *tape, size_t part, size_t transition);
/* At the end of a tick: the first that it met, or NULL. */
const bo_breakpoint *bo_breakpoints_test(bo_tape *tape);

/* commands.c: obeys a whole record, and answers it. */
void bo_live_obey(bo_live *live, const unsigned char *record);

#endif
