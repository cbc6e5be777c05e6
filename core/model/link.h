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
    bo_names lent;          /* not its own, but kept here for the sharing behaviours that it uses */
    bo_constants constants; /* with the values that variants have given them */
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

/* An active() whose state is still to be found. */
typedef struct bo_question {
    bo_expr *expr;
    struct bo_tier *tier;
    bo_blame blame;
    const char *field;
} bo_question;

/* A value that the variant at the top gives to a used behaviour's constant, as Walk/speed. */
typedef struct bo_override {
    const bo_constant *given;
    const char *file;
    size_t prefix; /* the length of the behaviour's name */
    bool is_taken;
} bo_override;

typedef struct bo_linker {
    bo_work *work;
    bo_plan *plan;
    const bo_plan_options *options;
    bo_frame *frame;
    bo_part *state;       /* the one that elapsed() and the like ask about */
    bo_part *machine;     /* the nearest BO_MACHINE around what is being linked, or NULL */
    struct bo_tier *tier; /* the level that active() looks from, or NULL outside a machine */
    bo_names sensors, events, actions, messages, team, symbols; /* to their index in the plan */
    bo_names settings, scratch;                                 /* likewise */
    bo_constants constants; /* the game model's, with the values that variants have given them */
    BO_LIST(bo_override) overrides;
    BO_LIST(bo_question) questions;
    BO_LIST(bo_mention) mentions;
    int depth;
    size_t spent;
    size_t most_faults;
    bo_fault fault; /* what is known of the next one, beyond what bo_raise is told */
} bo_linker;

/* Notes that the plan has some bo_features. */
static inline void bo_link_feature(bo_linker *l, unsigned features) {
    l->plan->features |= features;
}

/* link_faults.c */
typedef void bo_link_job(bo_linker *l, void *context);
/* Does a job on what the work blames now. If that has a fault which may be passed over, it notes
 * the fault and gives false. A job raises such a fault before it changes the linker's frame or
 * depth. */
bool bo_link_try(bo_linker *l, bo_link_job *job, void *context);
/* Whether the plan's purpose lets a part lack something. If so, it notes that one does. */
bool bo_link_excuse(bo_linker *l);
/* Does the whole of the linking, and notes the fault that ends it. */
void bo_link_all(bo_linker *l, bo_link_job *job);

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

/* link_set.c: `steps` is the list that `part` is the last of, or NULL in a tree. */
void bo_link_set(bo_linker *l, bo_part *part, bo_expr *variable, bo_expr *value, bo_parts *steps);

/* link_expr.c. `role` says what the value is for, in messages. For the type of a vector, these give
 * a term that holds its lanes. */
bo_expr *bo_link_expr(bo_linker *l, const char *text, bo_type type, const char *role);
bo_expr *bo_link_initial(bo_linker *l, const bo_variable *variable);
/* "the number 'getMyScore'", "a boolean" */
const char *bo_link_describe(bo_linker *l, const bo_expr *expr);

/* link_vectors.c */
/* A term of operands that are linked, and of the right types. */
bo_expr *bo_link_term(bo_linker *l, bo_op op, bo_expr *left, bo_expr *right);
/* Sets the `size` of a term from its operands', and raises if that is too great. */
void bo_link_measure(bo_linker *l, bo_expr *expr);
/* The square root, which is 0 for what has none. */
bo_expr *bo_link_root(bo_linker *l, bo_expr *square);
/* A leaf for the item `first` of a list of the plan, or a vector of that and the next ones. */
bo_expr *bo_link_leaves(bo_linker *l, bo_op op, const char *name, bo_type type, size_t first);
/* Whether a term, whose operands are linked, works on vectors; and such a term in numbers. */
bool bo_link_is_of_vectors(const bo_expr *expr);
bo_expr *bo_link_of_vectors(bo_linker *l, const bo_expr *expr, const char *text);

/* link_names.c: each gives an index in the plan, and raises for a name that nothing declares. */
size_t bo_link_action(bo_linker *l, const char *name);
size_t bo_link_message(bo_linker *l, const char *name);
/* Gives false if there is no such event. It adds to `event_uses` too, and may hear a message. */
bool bo_link_event(bo_linker *l, const char *name, size_t *index);
/* Whether the game model has an event of that name, as against a message. */
bool bo_link_is_event(bo_linker *l, const char *name);
/* The index of an event that is no message. */
size_t bo_link_own_event(bo_linker *l, const char *name);
/* What a name is: a variable, a constant, an event, a sensor or a message. */
bo_expr *bo_link_name(bo_linker *l, const char *name);
/* Whether a term is a name that nothing declares. */
bool bo_link_is_unknown(bo_linker *l, const bo_expr *parsed);
/* Raises for such a name, where a symbol is wanted. */
_Noreturn void bo_link_refuse_unquoted(bo_linker *l, const char *name);
/* A sensor that is asked with arguments, as the leaves of its lanes. */
bo_expr *bo_link_asked(bo_linker *l, const char *name);
/* As bo_lanes, and notes the feature. */
bo_variables bo_link_lanes(bo_linker *l, bo_variables list);

/* link_actives.c */
void bo_link_active(bo_linker *l, bo_expr *expr);
/* Finds the states that active() asked about in a machine, once all of them have parts. */
void bo_link_actives(bo_linker *l, struct bo_tier *top);

/* link_constants.c */
/* Turns the frame's behaviour into the one that has its body, and gives the frame its constants.
 * Gives false if that base is missing from a plan for storing. */
bool bo_link_base(bo_linker *l, bo_frame *frame);
/* The constant that the current frame calls `name`, or NULL. */
bo_expr *bo_link_constant(bo_linker *l, const char *name);
/* Once all is linked: refuses the overrides whose behaviours were not met. */
void bo_link_overrides(bo_linker *l);

/* link_fields.c */
/* A field of the event that has this index in the plan. */
bo_expr *bo_link_field(bo_linker *l, size_t index, const char *name);
/* Once all is linked: fills each event's `flagged`, and trims the `args` of its sends. */
void bo_link_finish(bo_linker *l);

/* link_variables.c. A vector goes by the index of its first lane. */
/* The index of the variable that the current frame calls `name`, or -1. */
ptrdiff_t bo_link_find_variable(bo_linker *l, const char *name);
/* The variable as an expression. */
bo_expr *bo_link_variable(bo_linker *l, size_t index);
/* The same by its name, or by that of a lane. Raises if there is none. */
bo_expr *bo_link_output(bo_linker *l, const char *name);
/* Adds a variable that no behaviour declares, and gives its index. */
size_t bo_link_hidden(bo_linker *l, bo_variable declared, bo_role role);
/* The plan's one such variable of that name. */
bo_expr *bo_link_scratch(bo_linker *l, bo_variable declared, bo_role role);
void bo_link_mention(bo_linker *l, size_t *index, bool writes);
/* Gives `frame` its variables. `args` are read in the current frame. */
void bo_link_variables(bo_linker *l, bo_frame *frame, bo_pairs args);
/* A job on a bo_scope: gives it copies of the variables that are written within it. */
void bo_link_copies(bo_linker *l, void *context);
/* Raises if `args` has a key that `declared` lacks, which may have lanes. */
void bo_link_check_args(bo_linker *l, bo_pairs args, bo_variables declared, const char *owner,
                        const char *noun);

/* link_conflicts.c */

/* In a plan for running, refuses each part of a behaviour or a game model that a merge has left
 * unsettled. `whole` may be NULL. */
void bo_link_conflicts(bo_linker *l, const struct bo_shape *shape, const void *whole);

#endif
