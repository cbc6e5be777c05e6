/* Resolves variables, arguments and scopes to fixed places. */
#include "link.h"
#include "shape.h"
#include "text.h"

#include <string.h>

static ptrdiff_t add_variable(bo_linker *l, const bo_variable *declared, const bo_part *owner) {
    static const bo_variable blank = {.name = ""}; /* so that a bad default is told of only once */
    const bo_expr *initial = bo_link_initial(l, l->plan->faults.count ? &blank : declared);
    bo_plan_variable variable = {.declared = declared, .owner = owner, .initial = initial};
    *BO_APPEND(l->work, l->plan->variables) = variable;
    return (ptrdiff_t)l->plan->variables.count - 1;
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
        l->plan->variables.items[index].team = true;
        *bo_names_at(l->work, &l->team, declared->name) = index;
    }
    return index;
}

static bo_expr *variable_expr(bo_linker *l, size_t index) {
    const bo_variable *declared = l->plan->variables.items[index].declared;
    bo_expr *expr = BO_NEW(l->work, bo_expr);
    *expr = (bo_expr){.op = BO_OP_VARIABLE,
                      .type = declared->type,
                      .name = declared->name,
                      .index = index,
                      .size = 1};
    return expr;
}

bo_expr *bo_link_output(bo_linker *l, const char *name) {
    ptrdiff_t index = bo_link_find_variable(l, name);
    if (index < 0 && !l->plan->model) { /* it may be the team's */
        bo_variable *bare = BO_NEW(l->work, bo_variable);
        bare->name = name;
        index = add_variable(l, bare, NULL);
    }
    if (index >= 0)
        return variable_expr(l, (size_t)index);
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
        if (find_declared(declared, guess.wrong))
            continue;
        for (size_t i = 0; i < declared.count; i++)
            bo_guess_offer(&guess, declared.items[i].name);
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

/* An argument that is a variable is that very variable; any other is a value to start with. */
static ptrdiff_t bind_argument(bo_linker *l, bo_frame *frame, const bo_variable *declared,
                               const char *text) {
    const char *role = bo_format(l->work, "'%s' of '%s'", declared->name, frame->owner->use);
    bo_expr *value = bo_link_expr(l, text, declared->type, role);
    if (value->op == BO_OP_VARIABLE)
        return (ptrdiff_t)value->index;
    ptrdiff_t index = add_variable(l, declared, frame->owner);
    fill_on_entry(l, frame->owner, index, value);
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
    bo_type type = l->plan->variables.items[index].declared->type;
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
        if (bo_link_output(l, scope->node->outputs.items[i])->index == index)
            return false;
    return true;
}

void bo_link_copies(bo_linker *l, void *context) {
    bo_part *scope = ((bo_scope *)context)->part;
    size_t first = ((bo_scope *)context)->first_mention;
    for (size_t i = 0; i < scope->node->outputs.count; i++)
        bo_link_output(l, scope->node->outputs.items[i]);

    size_t end = l->mentions.count;
    for (size_t i = first; i < end; i++) {
        size_t original = *l->mentions.items[i].index;
        if (!l->mentions.items[i].writes || !needs_copy(l, scope, original))
            continue;
        bo_link_spend(l, (end - first) / 16);
        ptrdiff_t copy = add_variable(l, l->plan->variables.items[original].declared, scope);
        for (size_t k = first; k < end; k++)
            if (*l->mentions.items[k].index == original)
                *l->mentions.items[k].index = (size_t)copy;
        bo_expr *value = variable_expr(l, original);
        bo_link_mention(l, &value->index, false);
        fill_on_entry(l, scope, copy, value);
    }
}
