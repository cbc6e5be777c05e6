/* Finds the leaves of a machine that tick.c can run without walking their stack. */
#include "run.h"

#include <math.h>

/* Each leaf gets a copy of its ancestors' tests, so those must be few. */
enum { MAX_TESTS = 32 };

/* Whether entering and leaving the whole stack has nothing to run and nothing to note. */
static bool is_quiet(const bo_unit *state) {
    for (; state->kind == BO_STATE; state = state->parent)
        if (state->entry.count || state->exit.count || state->slot || state->mark || state->final ||
            state->parent->place)
            return false;
    return true;
}

/* The number of the leaf that a transition ends in, if the way there is quiet; otherwise 0. */
static uint16_t landing_of(const bo_jump *jump) {
    const bo_unit *to = jump->to;
    if (!to || jump->actions.count)
        return 0;
    while (to->children.count)
        to = to->children.items[to->initial];
    return is_quiet(to) ? (uint16_t)to->number : 0;
}

/* Takes one from `*room` for each test that the condition needs. False if it runs out. */
static bool fits(const bo_term *when, int *room) {
    if (when && when->op == BO_OP_NOT)
        return fits(when->left, room);
    if (when && (when->op == BO_OP_AND || when->op == BO_OP_OR))
        return fits(when->left, room) && fits(when->right, room);
    return --*room >= 0;
}

/* The tests of a whole stack as one program, or NULL if they are too many. */
static const bo_test *chain_tests(bo_work *work, const bo_unit *leaf) {
    const bo_test *tests = &bo_test_none;
    int room = MAX_TESTS;
    for (size_t level = leaf->height; level-- > 0;)
        for (size_t i = leaf->asked[level]->jumps.count; i-- > 0;) {
            const bo_jump *jump = &leaf->asked[level]->jumps.items[i];
            if (!fits(jump->when, &room))
                return NULL;
            bo_test *choice = bo_test_choice(work, i, jump);
            choice->landing = landing_of(jump);
            tests = bo_test_build(work, jump->when, choice, tests);
        }
    return tests;
}

void bo_shortcuts_find(bo_work *work, bo_unit *machine) {
    for (size_t i = 0; i < machine->states.count && !machine->in_steps; i++) {
        bo_unit *state = machine->states.items[i];
        if (!state->children.count && state->actions.count == 1 &&
            state->actions.items[0]->direct && is_quiet(state))
            state->stack_tests = chain_tests(work, state);
    }
}

/* Guesses that each test fires nothing. A wrong guess costs only time. */
static void lay_forecasts(bo_work *work, const bo_crowd *crowd, const bo_test *test,
                          bo_shortcut *leaf) {
    BO_LIST(bo_forecast) forecasts = {0};
    while (test->kind == BO_TEST_SENSOR) {
        bo_forecast forecast = {crowd->columns[test->index], test->low, test->high, test};
        bool outside = test->inside->kind == BO_TEST_CHOICE;
        if (outside && test->high < INFINITY)
            forecast.low = bo_just_above(test->high), forecast.high = INFINITY;
        else if (outside)
            forecast.low = -INFINITY, forecast.high = -bo_just_above(-test->low);
        *BO_APPEND(work, forecasts) = forecast;
        test = outside ? test->outside : test->inside;
    }
    BO_APPEND(work, forecasts)->test = test;
    leaf->forecasts = forecasts.items;
    leaf->end = &forecasts.items[forecasts.count - 1];
}

const bo_shortcut *bo_shortcuts_bind(bo_work *work, const bo_crowd *crowd) {
    const bo_program *program = crowd->program;
    if (program->is_tree || program->root->in_steps || !crowd->host.readings)
        return NULL;
    bo_units states = program->root->states;
    bo_shortcut *shortcuts = bo_alloc(work, states.count + 1, sizeof *shortcuts);
    for (size_t i = 0; i < states.count; i++) {
        const bo_unit *state = states.items[i];
        const bo_unit *step = state->stack_tests ? state->actions.items[0] : NULL;
        if (!step || crowd->actions[step->subject].condition)
            continue;
        bo_shortcut *leaf = &shortcuts[state->number];
        *leaf = (bo_shortcut){.action = crowd->actions[step->subject], .cell = step->cell};
        lay_forecasts(work, crowd, state->stack_tests, leaf);
    }
    return shortcuts;
}
