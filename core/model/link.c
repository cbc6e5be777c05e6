/* Makes a plan, expanding references as it goes. */
#include "link.h"

#include "game.h"
#include "shape.h"

#include <string.h>

enum { DEFAULT_MAILBOX = 8 };

/* The fault is the whole's, so it stands at the outermost reference that is being expanded. */
static _Noreturn void refuse_size(bo_linker *l, int most, const char *what, const char *advice) {
    for (const bo_frame *frame = l->frame; frame && frame->owner; frame = frame->outer) {
        const bo_part *owner = frame->owner;
        l->work->place = owner->place;
        l->work->blamed = owner->state ? (const void *)owner->state : owner->node;
    }
    l->fault.last = true;
    const char *name = l->plan->behaviour->name;
    bo_raise(l->work, BO_ERROR_LIMIT, BO_TOO_LARGE, name ? name : "", most, what, advice);
}

bo_part *bo_link_part(bo_linker *l, bo_kind kind, bo_part *parent, const char *name) {
    static const bo_node no_options = {0};
    if (l->plan->parts.count >= BO_MAX_PARTS)
        refuse_size(l, BO_MAX_PARTS, BO_PARTS_IN_WORDS, "split it up");
    bo_part *part = BO_NEW(l->work, bo_part);
    *part = (bo_part){.kind = kind,
                      .index = l->plan->parts.count,
                      .parent = parent,
                      .name = name,
                      .place = l->work->place,
                      .node = &no_options};
    *BO_APPEND(l->work, l->plan->parts) = part;
    return part;
}

void bo_link_descend(bo_linker *l) {
    if (++l->depth > BO_MAX_DEPTH)
        refuse_size(l, BO_MAX_DEPTH, "levels of states and nodes", "nest less deeply");
}

void bo_link_spend(bo_linker *l, size_t amount) {
    l->spent += amount;
    if (l->spent > BO_MAX_SPENT)
        refuse_size(l, BO_MAX_SPENT, BO_TERMS_IN_WORDS, "split it up");
}

/* Links the body of the behaviour in `frame`: a tree's root is returned, and a machine's states go
 * into `holder`, or into a new part if that is NULL. */
static bo_part *link_body(bo_linker *l, bo_frame *frame, bo_part *holder) {
    const bo_behaviour *behaviour = frame->behaviour;
    bo_blame outer = bo_blame_keep(l->work);
    bo_part *state = l->state, *body = holder;
    struct bo_tier *tier = l->tier;
    l->frame = frame;
    l->state = NULL;
    l->tier = NULL;
    l->work->place.file = behaviour->file;
    BO_BLAME(l->work, behaviour);
    bo_link_feature(l, bo_features_written(&bo_behaviour_shape, behaviour) & BO_FEATURES_PLANNED);

    if (behaviour->root && (behaviour->level.states.count || behaviour->level.transitions.count))
        bo_raise(l->work, BO_ERROR_INVALID,
                 "a behaviour has both states and a root (put the tree in a state)");
    if (behaviour->root) {
        body = bo_link_node(l, frame->owner, behaviour->root);
    } else {
        if (!holder) {
            body = bo_link_part(l, BO_MACHINE, frame->owner,
                                behaviour->name ? behaviour->name : "machine");
            body->description = behaviour->description;
        }
        bo_link_machine(l, body, &behaviour->level);
    }

    l->frame = frame->outer;
    l->state = state;
    l->tier = tier;
    bo_blame_restore(l->work, outer);
    return body;
}

static void refuse_cycle(bo_linker *l, const char *name) {
    const bo_frame *first = l->frame;
    while (first && !(first->behaviour->name && strcmp(first->behaviour->name, name) == 0))
        first = first->outer;
    if (!first)
        return;
    const char *trail = name;
    for (const bo_frame *frame = l->frame; frame != first->outer; frame = frame->outer)
        trail = bo_format(l->work, "%s -> %s", frame->behaviour->name, trail);
    l->fault.cycle = trail;
    bo_raise(l->work, BO_ERROR_CYCLE, "a cycle of references: %s (remove one of them)", trail);
}

const bo_behaviour *bo_link_resolve(bo_linker *l, const char *name) {
    const bo_plan_options *options = l->options;
    const bo_behaviour *found = NULL;
    refuse_cycle(l, name);
    l->fault.missing = name;
    if (options->resolve &&
        options->resolve(options->context, name, &found, l->work->err) != BO_OK) {
        l->work->place = BO_NOWHERE; /* the resolver's message has its own */
        bo_reraise(l->work);
    }
    if (!found && options->purpose != BO_FOR_STORING)
        bo_raise(l->work, BO_ERROR_UNKNOWN,
                 "no behaviour '%s' (add it to the repository, or refer to another)", name);
    l->fault.missing = NULL;
    bo_link_conflicts(l, &bo_behaviour_shape, found);
    return found;
}

static void check_variable(bo_linker *l, void *seen) {
    bo_variable_check(l->work, seen, l->work->blamed, "variable");
}

static void check_constant(bo_linker *l, void *seen) {
    bo_constant_check(l->work, seen, l->work->blamed, "variable or constant");
}

static void check_variables(bo_linker *l, const bo_behaviour *behaviour) {
    bo_blame outer = bo_blame_keep(l->work);
    bo_names seen = {0};
    l->work->place.file = behaviour->file;
    for (size_t i = 0; i < behaviour->variables.count; i++) {
        BO_BLAME(l->work, &behaviour->variables.items[i]);
        bo_link_try(l, check_variable, &seen);
    }
    for (size_t i = 0; i < behaviour->constants.count; i++) {
        BO_BLAME(l->work, &behaviour->constants.items[i]);
        bo_link_try(l, check_constant, &seen);
    }
    bo_blame_restore(l->work, outer);
}

/* A used machine's states join the machine around them, unless that steps by other rules. */
static bool takes_states(const bo_linker *l, const bo_part *part, const bo_behaviour *used) {
    return part->kind == BO_STATE && used->level.precedence == l->machine->precedence &&
           used->level.settle == l->machine->settle;
}

static void refuse_constants(bo_linker *l, bo_pairs args, const bo_behaviour *used,
                             const char *name) {
    for (size_t k = 0; k < args.count; k++)
        for (size_t i = 0; i < used->constants.count; i++)
            if (strcmp(used->constants.items[i].name, args.items[k].key) == 0)
                bo_raise(l->work, BO_ERROR_UNKNOWN,
                         "'%s' has no variable '%s' (that is a constant: use a variant that sets "
                         "it, or make it a variable)",
                         name, args.items[k].key);
}

void bo_link_use(bo_linker *l, bo_part *part, const char *name, bo_pairs args, bool share) {
    bo_frame frame = {
        .outer = l->frame, .behaviour = bo_link_resolve(l, name), .owner = part, .share = share};
    const bo_behaviour *used = frame.behaviour && bo_link_base(l, &frame) ? frame.behaviour : NULL;
    bo_part *inner = part;
    part->use = name;
    part->used = used;
    if (used) {
        check_variables(l, used);
        refuse_constants(l, args, used, name);
        bo_link_check_args(l, args, used->variables, name, "variable");
        bo_link_variables(l, &frame, args);
        if (!part->description)
            part->description = used->description;
        inner = link_body(l, &frame, takes_states(l, part, used) ? part : NULL);
    } else if (part->kind == BO_STATE) {
        inner = bo_link_part(l, BO_USE, part, name);
        inner->use = name;
    } else {
        part->kind = BO_USE;
    }

    if (inner != part && part->kind == BO_STATE)
        part->tree = inner;
    else if (inner != part)
        *BO_APPEND(l->work, part->children) = inner;
}

static void link_whole(bo_linker *l, void *unused) {
    (void)unused;
    l->work->place.file = l->plan->behaviour->file;
    BO_BLAME(l->work, l->plan->behaviour);
    bo_link_conflicts(l, &bo_model_shape, l->plan->model);
    bo_link_conflicts(l, &bo_behaviour_shape, l->plan->behaviour);
    bo_frame frame = {.behaviour = l->plan->behaviour};
    if (!bo_link_base(l, &frame)) {
        l->plan->root = bo_link_part(l, BO_USE, NULL, frame.behaviour->of);
        l->plan->root->use = frame.behaviour->of;
        return;
    }
    l->plan->base = frame.behaviour;
    l->work->place.file = frame.behaviour->file;
    BO_BLAME(l->work, frame.behaviour);
    check_variables(l, frame.behaviour);
    bo_link_variables(l, &frame, (bo_pairs){0});
    l->plan->root = link_body(l, &frame, NULL);
    bo_link_overrides(l);
    bo_link_finish(l);
    bo_link_queue(l);
}

typedef struct request {
    const bo_behaviour *behaviour;
    const bo_plan_options *options;
    size_t most_faults;
    bo_plan *plan;
} request;

static void link_plan(bo_work *work, void *context) {
    request *r = context;
    const bo_model *model = r->options->model;
    r->plan = BO_NEW(work, bo_plan);
    *r->plan = (bo_plan){.behaviour = r->behaviour,
                         .base = r->behaviour,
                         .model = model,
                         .purpose = r->options->purpose,
                         .mailbox = model && model->mailbox ? model->mailbox : DEFAULT_MAILBOX};
    bo_linker l = {
        .work = work, .plan = r->plan, .options = r->options, .most_faults = r->most_faults};
    bo_link_all(&l, link_whole);
}

bo_status bo_plan_survey(const bo_behaviour *behaviour, const bo_plan_options *options, size_t most,
                         bo_plan **out, bo_error *err) {
    static const bo_plan_options defaults = {0};
    request r = {behaviour, options ? options : &defaults, most, NULL};
    bo_arena *arena = NULL;
    bo_status status = bo_work_alone(link_plan, &r, &arena, err);
    *out = status == BO_OK ? r.plan : NULL;
    if (*out)
        (*out)->arena = arena;
    return status;
}

bo_status bo_plan_new(const bo_behaviour *behaviour, const bo_plan_options *options, bo_plan **out,
                      bo_error *err) {
    return bo_plan_survey(behaviour, options, 0, out, err);
}

void bo_plan_free(bo_plan *plan) {
    if (plan)
        bo_arena_free(plan->arena);
}
