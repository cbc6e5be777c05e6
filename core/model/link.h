/* What the files that make a plan share. */
#ifndef BO_LINK_H
#define BO_LINK_H

#include "features.h"
#include "names.h"
#include "part.h"

/* One use of a behaviour, and the variables that it sees. */
typedef struct bo_frame {
    struct bo_frame *outer;
    const bo_behaviour *behaviour;
    bo_part *owner;
    bool share;
    bo_names variables;
    bo_names lent; /* not its own, but kept here for the sharing behaviours that it uses */
} bo_frame;

/* A mention of a variable, which a scope may later turn to a copy of its own. */
typedef struct bo_mention {
    size_t *index;
    bool writes;
} bo_mention;

typedef struct bo_scope {
    bo_part *part;
    size_t first_mention; /* of those within it */
} bo_scope;

typedef struct bo_linker {
    bo_work *work;
    bo_plan *plan;
    const bo_plan_options *options;
    bo_frame *frame;
    bo_part *state;       /* the one that elapsed() and the like ask about */
    bo_part *machine;     /* the nearest BO_MACHINE around what is being linked, or NULL */
    struct bo_tier *tier; /* the level that active() looks from, or NULL outside a machine */
    bo_names sensors, events, actions, messages, team, symbols; /* to their index in the plan */
    BO_LIST(bo_mention) mentions;
    int depth;
    size_t spent;
    size_t most_faults;
    bo_fault fault; /* what is known of the next one, beyond what bo_raise is told */
} bo_linker;

/* link_faults.c */
typedef void bo_link_job(bo_linker *l, void *context);
/* Does a job on what the work blames now. If that has a fault which may be passed over, it notes
 * the fault and gives false. A job raises such a fault before it changes the linker's frame or
 * depth. */
bool bo_link_try(bo_linker *l, bo_link_job *job, void *context);
/* Does the whole of the linking, and notes the fault that ends it. */
void bo_link_all(bo_linker *l, bo_link_job *job);

/* features.c: each raises for a feature that the linker cannot use. */
/* Notes that the plan has a feature. */
void bo_link_feature(bo_linker *l, bo_feature feature);
/* Notes those that show in the fields of a behaviour. */
void bo_link_features(bo_linker *l, const bo_behaviour *behaviour);

/* link.c */
bo_part *bo_link_part(bo_linker *l, bo_kind kind, bo_part *parent, const char *name);
void bo_link_descend(bo_linker *l);
/* Counts terms and transitions against their limit. */
void bo_link_spend(bo_linker *l, size_t amount);
/* The behaviour of that name. Raises if there is none, unless the plan is for storing. */
const bo_behaviour *bo_link_resolve(bo_linker *l, const char *name);
/* Expands the behaviour called `name` inside `part`, a state or a scope. */
void bo_link_use(bo_linker *l, bo_part *part, const char *name, bo_pairs args, bool share);

/* link_machine.c: fills `holder` with the states of a whole machine. */
void bo_link_machine(bo_linker *l, bo_part *holder, const bo_level *level);

/* link_transitions.c: adds a transition of that level to the edges of what it leaves. */
void bo_link_transition(bo_linker *l, struct bo_tier *tier, const bo_transition *transition);

/* link_events.c */
/* A job on a bo_edge: fills its `on`, `rest` and `when`. */
void bo_link_trigger(bo_linker *l, void *context);
/* Once all is linked: gives the plan a queue, if it needs one. */
void bo_link_queue(bo_linker *l);

/* link_tree.c */
bo_part *bo_link_node(bo_linker *l, bo_part *parent, const bo_node *node);
bo_parts bo_link_steps(bo_linker *l, bo_part *parent, bo_nodes steps);

/* link_expr.c. `role` says what the value is for, in messages. */
bo_expr *bo_link_expr(bo_linker *l, const char *text, bo_type type, const char *role);
bo_expr *bo_link_initial(bo_linker *l, const bo_variable *variable);

/* link_names.c: each gives an index in the plan, and raises for a name that nothing declares. */
size_t bo_link_action(bo_linker *l, const char *name);
size_t bo_link_message(bo_linker *l, const char *name);
/* Gives false if there is no such event. It adds to `event_uses` too, and may hear a message. */
bool bo_link_event(bo_linker *l, const char *name, size_t *index);
/* Turns a BO_OP_NAME into a variable, an event or a sensor. */
void bo_link_name(bo_linker *l, bo_expr *expr);

/* Finds the states that active() asked about in a machine, once all of them have parts. */
void bo_link_actives(bo_linker *l, struct bo_tier *top);
/* Follows `of` to the behaviour that has a body, and binds the constants on the way. */
const bo_behaviour *bo_link_base(bo_linker *l, const bo_behaviour *behaviour);
/* Once all is linked: fills each event's `kept` and `flagged`, and the `args` of its sends. */
void bo_link_finish(bo_linker *l);

/* link_variables.c */
/* The index of the variable that the current frame calls `name`, or -1. */
ptrdiff_t bo_link_find_variable(bo_linker *l, const char *name);
/* The variable as an expression. Raises if there is none of that name. */
bo_expr *bo_link_output(bo_linker *l, const char *name);
void bo_link_mention(bo_linker *l, size_t *index, bool writes);
/* Gives `frame` its variables. `args` are read in the current frame. */
void bo_link_variables(bo_linker *l, bo_frame *frame, bo_pairs args);
/* A job on a bo_scope: gives it copies of the variables that are written within it. */
void bo_link_copies(bo_linker *l, void *context);
/* Raises if `args` has a key that `declared` lacks. */
void bo_link_check_args(bo_linker *l, bo_pairs args, bo_variables declared, const char *owner,
                        const char *noun);

#endif
