/* Resolves variables, arguments and scopes to fixed places. */
#include "lanes.h"
#include "link.h"
#include "text.h"

#include <string.h>

static size_t add_lane(bo_linker *l, const bo_variable *declared, const bo_part *owner) {
    bo_plan_variable variable = {
        .declared = declared, .owner = owner, .initial = bo_link_initial(l, declared)};
    *BO_APPEND(l->work, l->plan->variables) = variable;
    return l->plan->variables.count - 1;
}

static ptrdiff_t add_variable(bo_linker *l, const bo_variable *declared, const bo_part *owner) {
    size_t first = l->plan->variables.count;
    bo_variables lanes = bo_link_lanes(l, (bo_variables){(bo_variable *)declared, 1});
    for (size_t i = 0; i < lanes.count; i++)
        add_lane(l, &lanes.items[i], owner);
    return (ptrdiff_t)first;
}

size_t bo_link_hidden(bo_linker *l, bo_variable declared, bo_role role) {
    bo_variable *kept = BO_NEW(l->work, bo_variable);
    *kept = declared;
    size_t index = add_lane(l, kept, role == BO_ROLE_FIELD ? NULL : l->plan->parts.items[0]);
    l->plan->variables.items[index].role = role;
    return index;
}

bo_expr *bo_link_scratch(bo_linker *l, bo_variable declared, bo_role role) {
    ptrdiff_t *index = bo_names_at(l->work, &l->scratch, declared.name);
    if (*index < 0)
        *index = (ptrdiff_t)bo_link_hidden(l, declared, role);
    return bo_link_variable(l, (size_t)*index);
}

static const bo_variable *declared_at(const bo_linker *l, size_t index) {
    return l->plan->variables.items[index].declared;
}

static bo_type type_at(const bo_linker *l, size_t index) {
    return bo_whole_type(declared_at(l, index)->type, declared_at(l, index)->width);
}

/* The first lane of the vector that a variable is part of, or else the variable itself. */
static size_t first_lane(const bo_linker *l, size_t index) {
    for (size_t back = 1; back <= 2 && back <= index; back++)
        if ((size_t)declared_at(l, index - back)->width > back)
            return index - back;
    return index;
}

static const bo_variable *find_declared(bo_variables list, const char *name) {
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(list.items[i].name, name) == 0)
            return &list.items[i];
    return NULL;
}

ptrdiff_t bo_link_find_variable(bo_linker *l, const char *name) {
    ptrdiff_t index = bo_names_get(&l->frame->variables, name);
    if (index < 0)
        index = bo_names_get(&l->team, name);
    const bo_variable *declared =
        index < 0 && l->plan->model ? find_declared(l->plan->model->team, name) : NULL;
    if (declared) {
        index = add_variable(l, declared, NULL);
        for (size_t i = (size_t)index; i < l->plan->variables.count; i++)
            l->plan->variables.items[i].team = true;
        *bo_names_at(l->work, &l->team, declared->name) = index;
    }
    return index;
}

bo_expr *bo_link_variable(bo_linker *l, size_t index) {
    bo_variable whole = bo_whole(l->work, declared_at(l, index));
    return bo_link_leaves(l, BO_OP_VARIABLE, whole.name, whole.type, index);
}

/* The lane that a name such as "spot.x" means, or NULL. */
static bo_expr *find_lane(bo_linker *l, const char *name) {
    const char *dot = strrchr(name, '.');
    ptrdiff_t index =
        dot ? bo_link_find_variable(l, bo_copy(l->work, name, (size_t)(dot - name))) : -1;
    int lane = index < 0 ? -1 : bo_lane_called(dot + 1, type_at(l, (size_t)index));
    return lane < 0 ? NULL : bo_lane(bo_link_variable(l, (size_t)index), lane);
}

bo_expr *bo_link_output(bo_linker *l, const char *name) {
    ptrdiff_t index = bo_link_find_variable(l, name);
    bo_expr *lane = index < 0 ? find_lane(l, name) : NULL;
    if (lane)
        return lane;
    if (index < 0 && bo_link_constant(l, name))
        bo_raise(l->work, BO_ERROR_INVALID,
                 "'%s' is a constant, so it cannot be set (make it a variable)", name);
    if (index < 0 && !l->plan->model) { /* it may be the team's */
        bo_variable *bare = BO_NEW(l->work, bo_variable);
        bare->name = name;
        index = add_variable(l, bare, NULL);
    }
    if (index >= 0)
        return bo_link_variable(l, (size_t)index);
    bo_guess guess = {.wrong = name};
    const bo_variables lists[] = {l->frame->behaviour->variables, l->plan->model->team};
    for (size_t k = 0; k < 2; k++)
        for (size_t i = 0; i < lists[k].count; i++)
            bo_guess_offer(&guess, lists[k].items[i].name);
    bo_raise(l->work, BO_ERROR_UNKNOWN, "no variable '%s' (%s)", name,
             bo_guess_advice(l->work, &guess, "declare it in the behaviour's variables"));
}

void bo_link_mention(bo_linker *l, size_t *index, bool writes) {
    bo_mention *mention = BO_APPEND(l->work, l->mentions);
    mention->index = index;
    mention->writes = writes;
}

void bo_link_check_args(bo_linker *l, bo_pairs args, bo_variables declared, const char *owner,
                        const char *noun) {
    for (size_t k = 0; k < args.count; k++) {
        bo_guess guess = {.wrong = args.items[k].key};
        bool found = false;
        for (size_t i = 0; !found && i < declared.count; i += bo_lanes_from(&declared.items[i]))
            found = strcmp(bo_whole(l->work, &declared.items[i]).name, guess.wrong) == 0;
        if (found)
            continue;
        for (size_t i = 0; i < declared.count; i += bo_lanes_from(&declared.items[i]))
            bo_guess_offer(&guess, bo_whole(l->work, &declared.items[i]).name);
        bo_raise(l->work, BO_ERROR_UNKNOWN, "'%s' has no %s '%s' (%s)", owner, noun, guess.wrong,
                 bo_guess_advice(l->work, &guess, "declare it there, or leave it out"));
    }
}

/* Adds a step that gives one of `part`'s own variables a value whenever it is entered. */
static void fill_on_entry(bo_linker *l, bo_part *part, ptrdiff_t variable, bo_expr *value) {
    bo_part *step = bo_link_part(l, BO_SET, part, "set");
    step->subject = (size_t)variable;
    step->value = value;
    *BO_APPEND(l->work, part->entry) = step;
}

/* Whether a value is a variable of its own that may be written, and not a lane of one. */
static bool is_variable(const bo_linker *l, bo_expr *value) {
    const bo_expr *first = bo_lane(value, 0);
    return value->name && first->op == BO_OP_VARIABLE &&
           l->plan->variables.items[first->index].role == BO_ROLE_PLAIN &&
           first_lane(l, first->index) == first->index && type_at(l, first->index) == value->type;
}

/* An argument that is a variable is that very variable; any other is a value to start with. */
static ptrdiff_t bind_argument(bo_linker *l, bo_frame *frame, const bo_variable *declared,
                               const char *text) {
    const char *role = bo_format(l->work, "'%s' of '%s'", declared->name, frame->owner->use);
    bo_expr *value = bo_link_expr(l, text, declared->type, role);
    if (is_variable(l, value))
        return (ptrdiff_t)bo_lane(value, 0)->index;
    ptrdiff_t index = add_variable(l, declared, frame->owner);
    for (int i = 0; i < bo_lane_count(declared->type); i++)
        fill_on_entry(l, frame->owner, index + i, bo_lane(value, i));
    return index;
}

/* The variable of that name in the behaviours that `frame` shares with. If none declares it, the
 * outermost keeps it, so that all the others find the same one. */
static ptrdiff_t bind_shared(bo_linker *l, bo_frame *frame, const bo_variable *declared) {
    ptrdiff_t index = -1;
    bo_frame *holder = frame;
    while (index < 0 && holder->share) {
        holder = holder->outer;
        index = bo_names_get(&holder->variables, declared->name);
    }
    if (index < 0) {
        ptrdiff_t *lent = bo_names_at(l->work, &holder->lent, declared->name);
        if (*lent < 0)
            *lent = add_variable(l, declared, holder->owner);
        index = *lent;
    }
    bo_type type = type_at(l, (size_t)index);
    if (type != declared->type)
        bo_raise(l->work, BO_ERROR_TYPE,
                 "the shared variable '%s' is a %s here but a %s in '%s' (give both one type)",
                 declared->name, bo_type_words[type], bo_type_words[declared->type],
                 frame->owner->use);
    return index;
}

void bo_link_variables(bo_linker *l, bo_frame *frame, bo_pairs args) {
    bo_variables declared = frame->behaviour->variables;
    for (size_t i = 0; i < declared.count; i++) {
        const bo_variable *variable = &declared.items[i];
        const bo_pair *given = bo_pairs_find(args, variable->name);
        bool shared = frame->share && variable->name[0] != '_';
        ptrdiff_t index = given    ? bind_argument(l, frame, variable, given->value)
                          : shared ? bind_shared(l, frame, variable)
                                   : add_variable(l, variable, frame->owner);
        *bo_names_at(l->work, &frame->variables, variable->name) = index;
    }
}

/* Whether a write to the variable, made inside `scope`, should stay there. */
static bool needs_copy(bo_linker *l, const bo_part *scope, size_t index) {
    const bo_plan_variable *variable = &l->plan->variables.items[index];
    if (variable->team || (variable->owner && variable->owner->index >= scope->index))
        return false;
    for (size_t i = 0; i < scope->node->outputs.count; i++)
        if (bo_lane(bo_link_output(l, scope->node->outputs.items[i]), 0)->index == index)
            return false;
    return true;
}

/* Turns the mentions from `first` up to `end` from a variable, or a lane, to a copy of it. */
static void copy_lane(bo_linker *l, bo_part *scope, size_t original, size_t first, size_t end) {
    const bo_variable *declared = declared_at(l, original);
    size_t copy = add_lane(l, declared, scope);
    bo_link_spend(l, (end - first) / 16);
    for (size_t k = first; k < end; k++)
        if (*l->mentions.items[k].index == original)
            *l->mentions.items[k].index = copy;
    bo_expr *value = bo_link_leaves(l, BO_OP_VARIABLE, declared->name, declared->type, original);
    bo_link_mention(l, &value->index, false);
    fill_on_entry(l, scope, (ptrdiff_t)copy, value);
}

void bo_link_copies(bo_linker *l, void *context) {
    bo_part *scope = ((bo_scope *)context)->part;
    size_t first = ((bo_scope *)context)->first_mention;
    for (size_t i = 0; i < scope->node->outputs.count; i++) {
        const char *name = scope->node->outputs.items[i];
        bo_link_output(l, name);
        if (bo_link_find_variable(l, name) < 0 && find_lane(l, name))
            bo_raise(l->work, BO_ERROR_INVALID,
                     "the output '%s' is only a lane (name the whole vector)", name);
    }

    size_t end = l->mentions.count;
    for (size_t i = first; i < end; i++) {
        size_t original = first_lane(l, *l->mentions.items[i].index);
        if (l->mentions.items[i].writes && needs_copy(l, scope, original))
            for (size_t k = 0; k < bo_lanes_from(declared_at(l, original)); k++)
                copy_lane(l, scope, original + k, first, end);
    }
}
