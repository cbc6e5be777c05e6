/* Finds the states that active() asks about. That waits until a machine has all its states. */
#include "link.h"
#include "text.h"
#include "tier.h"

#include <string.h>

void bo_link_active(bo_linker *l, bo_expr *expr) {
    if (!l->tier)
        bo_raise(l->work, BO_ERROR_INVALID,
                 "active() asks about a state, but is in no machine (use it in one)");
    bo_link_feature(l, BO_FEATURE_REGIONS);
    *BO_APPEND(l->work, l->questions) =
        (bo_question){expr, l->tier, bo_blame_keep(l->work), l->fault.field};
}

static _Noreturn void refuse(bo_linker *l, const bo_question *question, bo_spot spot) {
    l->fault.field = question->field;
    if (spot.position == BO_MANY_STATES)
        bo_raise(l->work, BO_ERROR_INVALID,
                 "several states are called '%s' (give active() a path, such as 'Fight/Punch')",
                 spot.rest);
    bo_guess guess = {.wrong = spot.rest};
    for (size_t i = question->tier->top->holder->index; i < l->plan->parts.count; i++)
        if (l->plan->parts.items[i]->state)
            bo_guess_offer(&guess, l->plan->parts.items[i]->name);
    const char *advice = "name a state of the machine where it is written";
    bo_raise(l->work, BO_ERROR_UNKNOWN, "active() asks about '%s', but there is no such state (%s)",
             question->expr->name,
             bo_guess_is_exact(&guess) ? advice : bo_guess_advice(l->work, &guess, advice));
}

static void answer(bo_linker *l, void *context) {
    const bo_question *question = context;
    bo_tier *top = question->tier->top;
    bo_spot spot = bo_tier_target(l->work, question->tier, question->expr->name);
    bo_link_spend(l, top->effort);
    top->effort = 0;
    if (spot.position < 0)
        refuse(l, question, spot);
    const bo_part *state = spot.tier->holder->children.items[spot.position];
    question->expr->index = state->index;
    if (state->marker)
        *question->expr = (bo_expr){.op = BO_OP_CONSTANT, .type = BO_TYPE_BOOLEAN, .size = 1};
}

void bo_link_actives(bo_linker *l, bo_tier *top) {
    bo_blame outer = bo_blame_keep(l->work);
    const void *faulty = NULL; /* a transition from any state asks once for each */
    size_t first = l->questions.count;
    while (first && l->questions.items[first - 1].tier->top == top)
        first--;
    for (size_t i = first; i < l->questions.count; i++) {
        bo_question *question = &l->questions.items[i];
        bo_blame_restore(l->work, question->blame);
        if (question->blame.record != faulty && !bo_link_try(l, answer, question))
            faulty = question->blame.record;
    }
    l->questions.count = first;
    bo_blame_restore(l->work, outer);
}
