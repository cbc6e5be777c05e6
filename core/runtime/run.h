/* What the files that execute a program share. */
#ifndef BO_RUN_H
#define BO_RUN_H

#include "shortcut.h"

#define BO_RANDOM_MODULUS 2147483647

/* An action of the program, as the host gives it. */
typedef struct bo_bound {
    bo_result (*run)(const bo_call *call);
    void (*halt)(const bo_call *call);
    size_t index; /* in the host's list */
    bool condition;
} bo_bound;

/* How the link hears of a crowd. The runtime knows no more of it than this. */
typedef struct bo_tap {
    bo_result (*tick)(bo_agent agent, double elapsed); /* while the gait is BO_GAIT_TAPPED */
    void (*swapped)(bo_crowd *crowd);
    void (*freed)(bo_crowd *crowd);
} bo_tap;

struct bo_crowd {
    const bo_program *program;
    bo_host host;
    size_t count;
    double *memory;      /* every agent, one after another */
    size_t stride, back; /* the slots of a whole agent, and those before its cells */
    size_t *columns;     /* the host's index of each of the program's sensors */
    bo_bound *actions;
    double *constants;
    void *sense_context;
    bo_observer *observer;
    void *observer_context;
    /* For a debugger, with the observer's context: hears which unit is about to test conditions. */
    void (*probe)(void *context, const bo_unit *unit, ptrdiff_t event);
    bo_arena *arena; /* holds those arrays */
    bo_shortcuts shortcuts;
    /* For each agent, what it lost in moving to programs that keep no count. NULL until one might.
     */
    uint16_t *stranded;
    bo_tap *tap; /* NULL unless it is in a link */
    bool holds;  /* its program is the link's. The game's own may be freed just before the crowd. */
};

/* One agent, while it is being worked on. */
typedef struct bo_run {
    const bo_crowd *crowd;
    double *slots;
    uint16_t *cells;
    const double *readings; /* its row, or NULL */
    bo_call call;
    size_t batch, due; /* in a tick: how many events it takes, and how many of those are timers */
} bo_run;

/* The agent `index` of the crowd, with its state at `memory`. */
static inline bo_run bo_run_at(const bo_crowd *crowd, size_t index, double *memory) {
    const bo_host *host = &crowd->host;
    return (bo_run){.crowd = crowd,
                    .slots = memory,
                    .cells = (uint16_t *)(memory + crowd->back),
                    .readings = host->readings ? host->readings + index * host->sensor_count : NULL,
                    .call = {.context = host->context, .agent = index}};
}

static inline bo_run bo_run_of(bo_agent agent) {
    const bo_crowd *crowd = agent.crowd;
    return bo_run_at(crowd, agent.index, crowd->memory + agent.index * crowd->stride);
}

/* crowd.c */
/* Matches `crowd->program` with the host. What the host lacks is an error if `strict`; otherwise
 * such a sensor reads 0, and such an action does nothing. */
void bo_crowd_bind(bo_work *work, bo_crowd *crowd, bool strict);
/* Whether a constant may have that value. */
bo_status bo_setting_check(const bo_setting *constant, double value, bo_error *err);
/* Makes room to count what a move between two programs loses. False if memory runs out. */
bool bo_crowd_expect_losses(bo_crowd *crowd, const bo_program *from, const bo_program *to);
/* Makes the agent as new. */
void bo_run_clear(bo_run *run);

/* shortcut.c: for a crowd that is bound and has its memory. */
bo_shortcuts bo_shortcuts_bind(bo_work *work, const bo_crowd *crowd);

/* tick.c: ticks an agent with no shortcut. */
bo_result bo_tick_plainly(bo_agent agent, double elapsed);
void bo_tick_all_plainly(bo_crowd *crowd, double elapsed);

/* evaluate.c */
double bo_evaluate(const bo_run *run, const bo_term *term);
/* The next random number, above 0 and below 1. */
double bo_random(bo_run *run);

#define BO_NO_COLUMN SIZE_MAX

static inline double bo_sense(const bo_run *run, uint32_t sensor) {
    size_t column = run->crowd->columns[sensor];
    if (run->readings)
        return run->readings[column];
    return run->crowd->host.sense(run->crowd->sense_context, run->call.agent, column);
}

static inline const bo_test *bo_test_next(const bo_test *test, double value) {
    return value >= test->low && value <= test->high ? test->inside : test->outside;
}

/* What a test of a slot or of a time asks about. */
static inline double bo_test_stored(const bo_test *test, const double *slots) {
    double value = slots[test->index];
    return test->kind == BO_TEST_TIME ? slots[BO_SLOT_CLOCK] - value : value;
}

/* Follows a branching program to the choice that it makes, or to NULL. */
static inline const bo_test *bo_choose(const bo_run *run, const bo_test *test) {
    while (run->readings && test->kind == BO_TEST_SENSOR)
        test = bo_test_next(test, run->readings[run->crowd->columns[test->index]]);
    while (test->kind < BO_TEST_CHOICE)
        test = bo_test_next(test, test->kind == BO_TEST_SENSOR ? bo_sense(run, test->index)
                                  : test->kind == BO_TEST_TERM ? bo_evaluate(run, test->term)
                                                               : bo_test_stored(test, run->slots));
    return test->kind == BO_TEST_CHOICE ? test : NULL;
}

/* step.c */
/* Asks the host about a sensor that has parameters. */
double bo_ask(const bo_run *run, const bo_term *query);
bo_result bo_step_general(bo_run *run, const bo_unit *step);
/* Halts an action if it is running. */
void bo_step_halt(bo_run *run, const bo_unit *step, bo_reason why);
/* Runs each step once, unless its guard is false. An action that asks to go on is halted. */
void bo_steps_once(bo_run *run, bo_units steps);

static inline bo_result bo_step_call(bo_run *run, const bo_unit *step) {
    const bo_bound *action = &run->crowd->actions[step->subject];
    run->call.action = action->index;
    run->call.first = !run->cells[step->cell] && !action->condition;
    return action->run(&run->call);
}

/* Runs a step. An action that says nothing has the result `silent`. */
static inline bo_result bo_step(bo_run *run, const bo_unit *step, bo_result silent) {
    bo_result result = step->direct ? bo_step_call(run, step) : bo_step_general(run, step);
    if (result == BO_RESULT_NONE)
        result = silent;
    run->cells[step->cell] = result == BO_RUNNING;
    return result;
}

/* mail.c */
bo_result bo_mail_send(bo_run *run, const bo_unit *step);
bo_result bo_mail_receive(bo_run *run, const bo_unit *step);
size_t bo_mail_waiting(const bo_run *run, uint32_t message);
/* Takes a message from the game, as bo_agent_post does. */
bo_receipt bo_mail_post(bo_run *run, const bo_signature *message, const double *fields,
                        size_t count);
/* Queues a letter, of `size` slots, whose message the behaviour hears. */
void bo_mail_hear(bo_run *run, const bo_signature *message, const double *letter, size_t size);
/* Adds a letter, of `size` slots, to a box. A full one drops its oldest. */
void bo_mail_push(bo_run *run, bo_box box, const double *letter, size_t size);

/* machine.c */
enum { BO_NO_EVENT = -1, BO_MAX_ROUNDS = 1000 /* of one settling */ };
/* One state alone, with nothing active inside it. */
void bo_state_enter(bo_run *run, const bo_unit *state, bo_reason why);
void bo_state_leave(bo_run *run, const bo_unit *state, bo_reason why);
/* A leaf's actions or its tree. */
void bo_leaf_run(bo_run *run, const bo_unit *leaf);
void bo_leaf_halt(bo_run *run, const bo_unit *leaf, bo_reason why);
/* Enters initial or remembered states from those that are active, if any, down to leaves. */
void bo_machine_descend(bo_run *run, const bo_unit *machine, bo_reason why);
/* Descends, and settles a machine that had not started. */
void bo_machine_start(bo_run *run, const bo_unit *machine);
void bo_machine_leave(bo_run *run, const bo_unit *machine, bo_reason why);
/* For a machine that is no chart. */
void bo_machine_fire(bo_run *run, const bo_unit *machine, const bo_jump *jump);
/* Returns its outcome. */
bo_result bo_machine_tick(bo_run *run, const bo_unit *machine);

/* chart.c, which works for any machine */
enum { BO_MAX_STRANDS = BO_MAX_REGIONS + 1 };
void bo_chart_descend(bo_run *run, const bo_unit *machine, bo_reason why);
/* Leaves a machine or an active state, and all that is inside it. */
void bo_chart_leave(bo_run *run, const bo_unit *part, bo_reason why);
/* Takes the transitions that are on an event, or on none. Returns the first of them, or NULL. */
const bo_jump *bo_chart_step(bo_run *run, const bo_unit *machine, ptrdiff_t event);
/* The same once the leaves have made their choices, which are in the order of the leaves. */
const bo_jump *bo_chart_take(bo_run *run, const bo_unit *machine, const bo_jump *const *chosen,
                             size_t choices);
/* How what an active state or machine holds has ended, or else BO_RUNNING. */
bo_result bo_chart_outcome(const bo_run *run, const bo_unit *holder);
/* Brings the marks of the `watched` states up to date. */
void bo_chart_note_outcomes(bo_run *run, const bo_unit *machine);

/* That of the final state that a machine is in, if any, and otherwise BO_RUNNING. */
static inline bo_result bo_machine_outcome(const bo_unit *top) {
    return top->stack[0]->final ? top->stack[0]->final : BO_RUNNING;
}

/* The innermost active state of a strand, stopping at one with regions; or NULL. A machine whose
 * top level has regions is no strand. */
static inline const bo_unit *bo_strand_top(const bo_run *run, const bo_unit *strand) {
    size_t number = run->cells[strand->cell];
    return number ? strand->machine->states.items[number - 1] : NULL;
}

static inline const bo_unit *bo_strand_leaf(const bo_run *run, const bo_unit *strand) {
    const bo_unit *top = bo_strand_top(run, strand);
    return top && !top->regions ? top : NULL;
}

/* Whether a state has been entered and not left, or a node or a step is running. */
static inline bool bo_unit_is_active(const bo_run *run, const bo_unit *unit) {
    if (unit->kind != BO_STATE)
        return run->cells[unit->cell];
    size_t top = run->cells[unit->strand->cell];
    return top >= unit->number && top <= unit->last;
}

/* tree.c */
bo_result bo_node_tick_guarded(bo_run *run, const bo_unit *node);
bo_result bo_node_run_general(bo_run *run, const bo_unit *node);
/* Finishes a node with a result other than BO_RUNNING, and returns that. */
bo_result bo_node_end(bo_run *run, const bo_unit *node, bo_result result);
/* Halts whatever is running in a node or in its guard, innermost first. */
void bo_node_halt(bo_run *run, const bo_unit *node, bo_reason why);
void bo_node_halt_children(bo_run *run, const bo_unit *node, bo_reason why);

/* branch.c */
/* By kind, for those whose class is BO_CLASS_BRANCH. */
extern bo_result (*const bo_branch_ticks[BO_KIND_COUNT])(bo_run *run, const bo_unit *node);
bo_result bo_priority_tick(bo_run *run, const bo_unit *node);

/* Ticks a node whose guard has been dealt with. The commonest two cases skip the dispatch. */
static inline bo_result bo_node_run(bo_run *run, const bo_unit *node) {
    if (node->direct && !run->crowd->observer)
        return bo_step(run, node, BO_SUCCESS);
    if (node->kind != BO_PRIORITY || !run->cells[node->cell])
        return bo_node_run_general(run, node);
    bo_result result = bo_priority_tick(run, node);
    return result == BO_RUNNING ? result : bo_node_end(run, node, result);
}

static inline bo_result bo_node_tick(bo_run *run, const bo_unit *node) {
    return node->guard ? bo_node_tick_guarded(run, node) : bo_node_run(run, node);
}

/* observe.c */
extern const char *const bo_happening_names[], *const bo_reason_names[], *const bo_result_names[];
void bo_observe(const bo_run *run, const bo_unit *unit, bo_observation observation);
/* The names down to a unit. Writes at most `capacity`, and returns how many there are. */
size_t bo_unit_path(const bo_unit *unit, const char **names, size_t capacity);

#define BO_OBSERVE(run, unit, ...)                                                                 \
    do {                                                                                           \
        if ((run)->crowd->observer)                                                                \
            bo_observe(run, unit, (bo_observation){__VA_ARGS__});                                  \
    } while (0)

static inline void bo_probe_step(const bo_run *run, const bo_unit *unit, ptrdiff_t event) {
    if (run->crowd->probe)
        run->crowd->probe(run->crowd->observer_context, unit, event);
}

static inline void bo_probe_tests(const bo_run *run, const bo_unit *unit) {
    bo_probe_step(run, unit, BO_NO_EVENT);
}

static inline void bo_jump_observe(const bo_run *run, const bo_jump *jump) {
    BO_OBSERVE(run, jump->from, .what = BO_FIRED, .why = BO_BY_TRANSITION,
               .transition = (size_t)(jump - jump->from->jumps.items),
               .target = jump->to ? jump->to->name : NULL);
}

/* The first transition of a leaf's stack that is on the event and can fire, or NULL. */
static inline const bo_jump *bo_leaf_select(const bo_run *run, const bo_unit *leaf,
                                            ptrdiff_t event) {
    bo_probe_step(run, leaf, event);
    for (size_t i = 0; i < leaf->height; i++) {
        const bo_unit *state = leaf->asked[i];
        if (event != BO_NO_EVENT && !(state->on && state->on[event]))
            continue;
        const bo_test *choice =
            bo_choose(run, event == BO_NO_EVENT ? state->tests : state->on[event]);
        if (choice)
            return choice->jump;
    }
    return NULL;
}

/* swap.c */
typedef struct bo_move bo_move;
/* Pairs what two programs have in common, for moving `count` agents. */
const bo_move *bo_move_new(bo_work *work, const bo_program *from, const bo_program *to,
                           size_t count);
/* The three stages of a move, for the agent that is `nth` of those. The first leaves what is gone,
 * and the last enters what is new. Only those two run callbacks, and none raises. */
void bo_move_leave(const bo_move *move, size_t nth, bo_run *from);
void bo_move_carry(const bo_move *move, const bo_run *from, bo_run *to);
void bo_move_enter(const bo_move *move, size_t nth, bo_run *to);

/* swap_waiting.c */
/* Moves an agent's events and mail to its new self in another program, which has been cleared. */
void bo_waiting_carry(const bo_run *from, bo_run *to);
/* Adds only what the game can post: the events for the next tick, and the inbox. */
void bo_posted_carry(const bo_run *from, bo_run *to);
/* For an agent whose state is replaced. */
void bo_stranded_forget(bo_run *run);
/* Drops just that, from an agent that is about to be cleared. */
void bo_posted_forget(bo_run *run);

#endif
