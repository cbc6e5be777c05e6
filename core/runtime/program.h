/* A loaded program: a tree of units, and the layout of an agent's memory.
 *
 * An agent is an array of slots (doubles) followed by an array of cells (16 bits). Units refer to
 * both by index, and index 0 stands for none: cell 0 is always zero, and slot 0 is the clock. */
#ifndef BO_PROGRAM_H
#define BO_PROGRAM_H

#include "boceto/runtime.h"
#include "format.h"
#include "kinds.h"
#include "work.h"

/* A common path is copied into its callers, and the rest is kept out of it. */
#ifdef __GNUC__
#define BO_COMMON static inline __attribute__((always_inline))
#define BO_APART static __attribute__((noinline))
#define BO_SELDOM(condition) __builtin_expect(!!(condition), 0)
#else
#define BO_COMMON static inline
#define BO_APART static
#define BO_SELDOM(condition) (condition)
#endif

enum { BO_SLOT_CLOCK };
enum { BO_CELL_STOPPED = 1, BO_CELL_RESULT };

typedef struct bo_unit bo_unit;
typedef BO_LIST(bo_unit *) bo_units;

/* An expression. `index` is a sensor, a message, a constant, the index of a state among the units,
 * or the slot or cell that it reads. */
typedef struct bo_term bo_term;
struct bo_term {
    bo_op op;
    uint32_t index;
    double value;
    union {
        const bo_term *operands[BO_MAX_OPERANDS];
        struct {
            const bo_term *left, *right;
        };
    };
};

/* A list of conditions is one branching program: each test asks whether a value lies in a range,
 * and leads to the next test, to the choice of a condition that holds, or to `bo_test_none`. */
typedef enum bo_test_kind {
    BO_TEST_SENSOR,
    BO_TEST_SLOT,
    BO_TEST_TIME, /* since the one in a slot */
    BO_TEST_TERM,
    BO_TEST_CHOICE,
    BO_TEST_NONE
} bo_test_kind;

typedef struct bo_jump bo_jump;
typedef struct bo_test bo_test;
typedef struct bo_hop bo_hop;
struct bo_test {
    bo_test_kind kind;
    uint32_t index; /* of the sensor, the slot or the choice */
    /* Were these two side by side, GCC would load both and wait for the value, not predict it. */
    const bo_test *inside;
    double low, high;
    const bo_test *outside;
    const bo_term *term;
    const bo_jump *jump; /* the transition that a choice stands for, if any */
    bo_hop *route;       /* in a shortcut: what that transition does, or NULL */
    bo_hop **stages;     /* the same by bo_stage, for a step that it shares; or NULL */
};

/* A transition. The loader fills all of it before its machine is laid out. */
struct bo_jump {
    const bo_term *when;
    BO_LIST(uint32_t) on;   /* the events that it is taken on; with none it needs no event */
    BO_LIST(uint16_t) aims; /* the number of each target, as it was read */
    bo_units targets;
    const bo_unit *from, *to; /* `to` is the first of `targets`, or NULL */
    const bo_unit *domain;    /* all that is active inside it is left; NULL with no target */
    size_t kept;              /* the height of that: the levels of the stack that it leaves alone */
    bool inside;              /* its domain is its source */
    bo_units actions;
};

/* A state, a node or a step. */
struct bo_unit {
    bo_kind kind;
    bo_mode mode;
    uint32_t cell;  /* not zero while it runs; a machine's holds 1 + the number of its top state */
    uint32_t place; /* a cell: 1 + the position of its current or remembered child, or 0 */
    uint32_t mark;  /* a cell: a state's result, or what its parent notes about it */
    uint32_t slot;  /* when it started or will be ready, or how often it has run */
    uint32_t subject;
    bool plain;  /* it has no arguments and no steps for when it ends */
    bool direct; /* a plain action, which is one call of the host */
    bool event, yield;
    bool raises;          /* a send whose event is taken within the tick */
    char role;            /* which of its parent's lists holds it */
    const bo_test *tests; /* its condition, its transitions', or its children's guards */
    bo_units children, actions;
    bo_unit *guard, *tree;

    const bo_unit **stack; /* of a state: the active states when it is on top, outermost first */
    size_t height;         /* the length of that */
    size_t number;         /* 1 + its position in `states` */
    size_t last;           /* the greatest number inside it, or else its own */
    const bo_unit *strand; /* of a state: the region or machine whose cell tells if it is active */
    const bo_test **on;    /* of a state: its transitions' tests by event, each perhaps NULL */
    bo_units states;       /* of a machine: all of them, at any depth */
    BO_LIST(bo_jump) jumps;
    size_t initial;
    bo_history history;
    bo_result final;
    bool settle;  /* of a machine */
    bool regions; /* all its children are active at once */
    bo_marker marker;
    bo_precedence precedence; /* of a machine */

    /* What layout.c works out for a state... */
    const bo_unit *machine;       /* or the machine itself */
    const bo_unit **asked;        /* its stack, in the order that transitions are tested */
    uint16_t under;               /* what its strand's cell holds once it has been left */
    uint32_t ends;                /* the mark of the state whose outcome it decides, or 0 */
    uint32_t record, record_size; /* a marker's cells, with the numbers of the states it recalls */
    /* ...and for a machine. */
    bool chart;       /* it has regions or markers */
    bool in_steps;    /* even with no event, its tick is not just one leaf and one step */
    bo_units strands; /* itself, unless it has regions, and then each region in the order written */
    bo_units markers; /* those that record */
    bo_units watched; /* the states with regions whose outcome is asked for */

    const bo_term *value, *weight, *delay;
    BO_LIST(const bo_term *) args;
    bo_units entry, exit, on_success, on_failure, on_halt;
    bo_result status, success, failure, stop, otherwise;
    size_t successes, failures;

    const char *name;
    bo_unit *parent;
    size_t index, position; /* in the program, and among its parent's children */
};

/* A lane's name is its vector's, and a suffix such as ".x". A heard message has one field more
 * than it declares, which is who sent it. */
enum { BO_MAX_LANES = 3, BO_LANE_SUFFIX = 2, BO_MAX_FIELDS = BO_MAX_PARAMETERS + 1 };

/* How many doubles a value takes whose first has that `width`. */
static inline size_t bo_lanes(int width) {
    return width ? (size_t)width : 1;
}

typedef BO_LIST(bo_parameter) bo_parameters;

/* An action or a message. */
typedef struct bo_signature {
    const char *name;
    bool condition; /* an action that only answers */
    bool received;  /* a message that the behaviour looks for in its inbox */
    size_t event;   /* of a message that the behaviour hears: 1 + its event; otherwise 0 */
    double symbol;
    bo_parameters parameters;
} bo_signature;

/* A team variable has two more slots after its own: what the team last agreed, and how recently. */
enum { BO_TEAM_AGREED = 1, BO_TEAM_ROUND, BO_TEAM_SLOTS };

typedef struct bo_stored {
    const char *name;
    bo_type type;
    int width;
    bo_role role;
    bool team;
    double initial;
    size_t owner; /* 1 + the index of the unit that it is private to, or 0 */
    uint32_t slot;
} bo_stored;

/* A constant. Its present value is in the crowd. */
typedef struct bo_setting {
    bo_parameter typed;
    double value, min, max;
} bo_setting;

typedef struct bo_sensed {
    bo_parameter typed;
    bo_parameters parameters;
} bo_sensed;

/* In a program with no queue, an event has two slots: whether it is true now, and whether it will
 * be next tick. Otherwise it has the first, if something reads that. */
enum { BO_EVENT_NEXT = 1, BO_EVENT_SLOTS };

/* A field that the behaviour reads, and that an entry of a queue therefore holds. */
typedef struct bo_held {
    uint32_t field; /* its position among the event's */
    uint32_t slot;  /* of the variable that it is loaded into */
    bool boolean;
} bo_held;

typedef struct bo_event {
    const char *name;
    uint32_t flag;  /* a slot, or 0 */
    size_t message; /* 1 + the message that it stands for, or 0 */
    bo_parameters fields;
    double *defaults; /* one for each of those */
    BO_LIST(bo_held) held;
} bo_event;

/* Events in the order that they will be taken. */
typedef struct bo_queue {
    uint32_t
        count;     /* a cell, followed by one for each entry's event; 0 if there is no such queue */
    uint32_t slot; /* the first of the entries' fields */
    uint32_t due;  /* of the timers: the first of a slot for each entry, with its time */
} bo_queue;

enum { BO_TRAIL = 8 }; /* the rounds of settling that a spin is reported with */

/* A queue of letters. A letter is its message's symbol, the other member, and the fields. */
enum { BO_LETTER_MESSAGE, BO_LETTER_MEMBER, BO_LETTER_FIELDS };

typedef struct bo_box {
    uint32_t count; /* a cell, or 0 if the program has no such box */
    uint32_t slot;
} bo_box;

struct bo_program {
    const char *name;
    bool is_tree;
    bo_unit *root;
    bo_units units;

    BO_LIST(bo_sensed) sensors;
    BO_LIST(bo_event) events;
    bo_texts symbols;
    BO_LIST(bo_signature) actions, messages;
    BO_LIST(bo_stored) variables;

    BO_LIST(bo_setting) constants;

    bool prepares;   /* a tick must begin with bo_tick_open and end with bo_tick_close */
    bool has_chores; /* those have more to do than to load the queue's events and drop them */
    bo_queue queue, timers, raised;
    size_t capacity, entry_size;    /* of each of those, in entries, and of an entry, in slots */
    uint32_t lost;                  /* a cell, in a program that has a queue */
    uint32_t trail;                 /* the first of BO_TRAIL cells, in a program that settles */
    BO_LIST(uint32_t) flags, draws; /* the slots of events, and those that random() stands for */
    uint32_t dt_slot, random_slot;
    bo_box inbox, outbox;
    size_t mailbox, letter_size;

    size_t slot_count, agent_size;
    BO_LIST(uint16_t) cell_limits; /* the most that each cell may hold */

    const void *bytes; /* as it was loaded, for portable snapshots */
    size_t size;
    uint64_t hash;
    bo_arena *arena;
    size_t
        holders; /* of one that the link made, which the last of them frees; 0 in the game's own */
};

/* Whether a state is inside a state of the same machine, or inside that machine. */
static inline bool bo_unit_holds(const bo_unit *holder, const bo_unit *state) {
    return state->number > holder->number && state->number <= holder->last;
}

/* What the link knows one version of a behaviour by: as much of its hash as any language holds. */
static inline double bo_program_stamp(const bo_program *program) {
    return (double)(program->hash & ((UINT64_C(1) << 48) - 1));
}

/* Loads a program into the work's arena. */
bo_program *bo_program_read(bo_work *work, const void *bytes, size_t size);

/* Returns whether the program is one that counts its holders, and so must be released. */
bool bo_program_hold(const bo_program *program);
void bo_program_release(const bo_program *program);

/* A variable that a game can see, or NULL. */
const bo_stored *bo_program_variable(const bo_program *program, const char *name);
/* Likewise a constant. */
const bo_setting *bo_program_constant(const bo_program *program, const char *name);
/* The fields of what bo_program_event numbered, and their defaults, which are NULL if all are 0. */
bo_parameters bo_program_fields(const bo_program *program, size_t event, const double **defaults);

/* tests.c */
extern const bo_test bo_test_none;
bo_test *bo_test_choice(bo_work *work, size_t index, const bo_jump *jump);
/* Whether both ask if one sensor, slot or time is in one range. */
bool bo_tests_ask_the_same(const bo_test *a, const bo_test *b);
/* The tests that lead to `yes` when `when` holds, or is NULL, and otherwise to `no`. */
const bo_test *bo_test_build(bo_work *work, const bo_term *when, const bo_test *yes,
                             const bo_test *no);

/* layout.c: gives the program and its units their memory, as the loader meets them. */
uint32_t bo_layout_slots(bo_program *program, size_t count);
uint32_t bo_layout_cell(bo_work *work, bo_program *program, size_t limit);
void bo_layout_mailbox(bo_work *work, bo_program *program, bo_box *box);
/* Completes a unit once all that it holds has been read. */
void bo_layout_unit(bo_work *work, bo_program *program, bo_unit *unit);

#endif
