/* Works out a crowd's shortcuts: errands, routes, and which sieve is asked when. */
#include "run.h"

/* Each leaf gets a copy of its ancestors' tests and steps, so those must be few. What is beyond
 * these bounds is left to machine.c. */
enum { MAX_TESTS = 128 /* of a leaf */, MAX_STATES = 1 << 12, MAX_HOPS = 1 << 14 };
enum { MAX_EARS = 1 << 20 }; /* states times events */

typedef struct planner {
    bo_work *work;
    const bo_crowd *crowd;
    bo_shortcuts *made;
    const bo_ear *deaf; /* of a state that has no transition on an event */
    const bo_test **on; /* those of the leaf in hand, by event, each perhaps NULL */
    size_t hops;
    size_t *knots;       /* by number: how many states up to that one have regions or are markers */
    bo_hop **(*ways)[2]; /* of each fork so far, by its holder's number and by `deep` */
} planner;

/* ---- Errands ---- */

static bool find_source(const bo_crowd *crowd, const bo_term *arg, bo_source *source) {
    if (arg->op == BO_OP_CONSTANT)
        *source = (bo_source){&arg->value, 0};
    else if (arg->op == BO_OP_SETTING)
        *source = (bo_source){&crowd->constants[arg->index], 0};
    else if (arg->op == BO_OP_SENSOR)
        *source = (bo_source){&crowd->host.readings[crowd->columns[arg->index]],
                              crowd->host.sensor_count};
    else if (arg->op == BO_OP_VARIABLE)
        *source = (bo_source){&crowd->memory[arg->index], crowd->stride};
    else
        return false;
    return true;
}

static bo_errand errand_of(const planner *p, const bo_unit *step) {
    const bo_crowd *crowd = p->crowd;
    if (step->kind != BO_ACTION || crowd->actions[step->subject].condition)
        return (bo_errand){0};
    const bo_bound *action = &crowd->actions[step->subject];
    const bo_parameter *parameters = crowd->program->actions.items[step->subject].parameters.items;
    size_t count = step->args.count;
    bo_source *sources = bo_alloc(p->work, count, sizeof *sources);
    for (size_t i = 0; i < count; i++)
        if (parameters[i].direction != BO_IN ||
            !find_source(crowd, step->args.items[i], &sources[i]))
            return (bo_errand){0};
    bo_call call = {.context = crowd->host.context,
                    .action = action->index,
                    .args = count ? bo_alloc(p->work, count, sizeof(double)) : NULL,
                    .parameters = parameters,
                    .arg_count = count};
    return (bo_errand){
        call, action->run, action->halt, step->cell, count ? sources[0] : (bo_source){0}, sources};
}

/* ---- Routes ---- */

typedef struct route {
    BO_LIST(bo_hop) hops;
    bo_hop next; /* the stores that are waiting for a job */
} route;

static bo_hop *add_hop(planner *p, route *r, bo_job job) {
    bo_hop *hop = BO_APPEND(p->work, r->hops);
    *hop = r->next;
    hop->job = job;
    r->next = (bo_hop){.top = hop->top};
    p->hops++;
    return hop;
}

static void plan_store(planner *p, route *r, uint32_t cell, size_t value) {
    if (!cell)
        return;
    if (r->next.cell)
        add_hop(p, r, BO_JOB_NONE);
    r->next.cell = cell;
    r->next.value = (uint16_t)value;
}

static void add_steps(planner *p, route *r, bo_units steps) {
    for (size_t i = 0; i < steps.count; i++) {
        bo_errand errand = steps.items[i]->guard ? (bo_errand){0} : errand_of(p, steps.items[i]);
        bo_hop *hop = add_hop(p, r, errand.run ? BO_JOB_CALL : BO_JOB_STEP);
        hop->errand = errand;
        hop->unit = steps.items[i];
    }
}

static void plan_entry(planner *p, route *r, const bo_unit *state) {
    r->next.top = (uint16_t)state->number;
    plan_store(p, r, state->parent->place, state->position + 1);
    plan_store(p, r, state->ends, state->final);
    plan_store(p, r, state->mark, BO_RESULT_NONE);
    if (state->slot && r->next.stamp)
        add_hop(p, r, BO_JOB_NONE);
    if (state->slot)
        r->next.stamp = state->slot;
    add_steps(p, r, state->entry);
}

static bo_hop *end_at(planner *p, route *r, const bo_unit *leaf) {
    add_hop(p, r, BO_JOB_END)->outcome = (uint16_t)bo_machine_outcome(leaf);
    return r->hops.items;
}

/* Completes a route that has entered `holder`. */
static bo_hop *end_inside(planner *p, route *r, const bo_unit *holder, bool deep) {
    while (holder->children.count && !deep && !holder->history) {
        holder = holder->children.items[holder->initial];
        plan_entry(p, r, holder);
    }
    if (!holder->children.count)
        return end_at(p, r, holder);
    deep |= holder->history == BO_HISTORY_DEEP;
    bo_hop **ways = p->ways[holder->number][deep];
    if (!ways) {
        ways = bo_alloc(p->work, holder->children.count + 1, sizeof(bo_hop *));
        for (size_t i = 0; i < holder->children.count; i++) {
            route way = {0};
            plan_entry(p, &way, holder->children.items[i]);
            ways[i + 1] = end_inside(p, &way, holder->children.items[i], deep);
        }
        ways[0] = ways[holder->initial + 1];
        p->ways[holder->number][deep] = ways;
    }
    bo_hop *fork = add_hop(p, r, BO_JOB_FORK);
    fork->ways = ways;
    fork->fork = holder->place;
    return r->hops.items;
}

static bool is_one_stack(const planner *p, const bo_unit *holder) {
    return !holder->regions && p->knots[holder->last] == p->knots[holder->number];
}

/* The stages from `first` to `last`. shortcut_tick.c halts a leaf's errand itself, before it takes
 * a route that leaves. */
static bo_hop *route_of(planner *p, const bo_leaf *leaf, const bo_jump *jump, bo_stage first,
                        bo_stage last) {
    const bo_unit *state = leaf->state, *to = jump->to;
    route r = {.next.top = (uint16_t)state->number};
    if (first == BO_STAGE_EXITS && to && !leaf->errand.run && leaf->works)
        add_hop(p, &r, BO_JOB_HALT)->unit = state->machine->states.items[state->number - 1];
    for (; to && state->height > jump->kept; state = state->parent) {
        if (first == BO_STAGE_EXITS)
            add_steps(p, &r, state->exit);
        r.next.top = state->under;
    }
    if (first <= BO_STAGE_ACTIONS && last >= BO_STAGE_ACTIONS)
        add_steps(p, &r, jump->actions);
    if (!to || last != BO_STAGE_ENTRIES)
        return end_at(p, &r, leaf->state);
    for (size_t level = jump->kept; level < to->height; level++)
        plan_entry(p, &r, to->stack[level]);
    return end_inside(p, &r, to, false);
}

/* A transition that keeps to its leaf's strand is chosen by no other leaf, and conflicts with no
 * other that keeps to its own. So it has stages. */
static bo_test *choice_of(planner *p, const bo_leaf *leaf, const bo_jump *jump) {
    const bo_unit *state = leaf->state;
    bo_test *choice = bo_test_choice(p->work, (size_t)(jump - jump->from->jumps.items), jump);
    if (p->hops > MAX_HOPS || (jump->to && !is_one_stack(p, jump->domain)))
        return choice;
    choice->route = route_of(p, leaf, jump, BO_STAGE_EXITS, BO_STAGE_ENTRIES);
    if (state->strand == state->machine || state->strand != jump->from->strand)
        return choice;
    choice->stages = bo_alloc(p->work, BO_STAGES, sizeof(bo_hop *));
    for (bo_stage stage = BO_STAGE_EXITS; stage < BO_STAGES; stage++)
        choice->stages[stage] = route_of(p, leaf, jump, stage, stage);
    return choice;
}

/* ---- Machines and trees ---- */

/* Takes one from `*room` for each test that the condition needs. False if it runs out. */
static bool fits(const bo_term *when, int *room) {
    if (when && when->op == BO_OP_NOT)
        return fits(when->left, room);
    if (when && (when->op == BO_OP_AND || when->op == BO_OP_OR))
        return fits(when->left, room) && fits(when->right, room);
    return --*room >= 0;
}

/* Puts a transition's tests before those that there are already. False if there is no room. */
static bool plan_first_test(planner *p, const bo_test *choice, const bo_test **tests, int *room) {
    if (!fits(choice->jump->when, room))
        return false;
    *tests = bo_test_build(p->work, choice->jump->when, choice, *tests ? *tests : &bo_test_none);
    return true;
}

static void add_ear(const planner *p, const bo_unit *state, size_t event) {
    bo_audience *audience = &p->made->audiences[event];
    size_t size = state->machine->states.count + 1;
    if (!audience->ears) {
        audience->ears = bo_alloc(p->work, size, sizeof(bo_ear *));
        for (size_t i = 0; i < size; i++)
            audience->ears[i] = p->deaf;
    }
    audience->ears[state->number] = bo_ear_of(p->work, p->crowd->columns, p->on[event]);
}

static bool plan_leaf(planner *p, const bo_unit *state, bo_leaf *leaf) {
    size_t events = p->crowd->program->events.count;
    *leaf = (bo_leaf){.state = state,
                      .number = (uint16_t)state->number,
                      .outcome = (uint16_t)bo_machine_outcome(state)};
    leaf->works = state->tree || state->actions.count;
    if (state->actions.count == 1 && !state->tree && !state->mark)
        leaf->errand = errand_of(p, state->actions.items[0]);
    const bo_test *tests = &bo_test_none;
    for (size_t i = 0; i < events; i++)
        p->on[i] = NULL;
    int room = MAX_TESTS;
    for (size_t level = state->height; level-- > 0;)
        for (size_t i = state->asked[level]->jumps.count; i-- > 0;) {
            const bo_jump *jump = &state->asked[level]->jumps.items[i];
            const bo_test *choice = choice_of(p, leaf, jump);
            if (!jump->on.count && !plan_first_test(p, choice, &tests, &room))
                return false;
            for (size_t k = 0; k < jump->on.count; k++)
                if (!plan_first_test(p, choice, &p->on[jump->on.items[k]], &room))
                    return false;
        }
    leaf->sieve = bo_sieve_of(p->work, p->crowd->columns, tests);
    leaf->restless = tests != &bo_test_none;
    for (size_t i = 0; i < events; i++)
        if (p->on[i])
            add_ear(p, state, i);
    return true;
}

enum { WORKING = -2 }; /* a duty; the others are to take the step of an event, or of BO_NO_EVENT */

static bool has_duty(const planner *p, const bo_leaf *leaf, ptrdiff_t duty) {
    if (duty < 0)
        return duty == WORKING ? leaf->works : leaf->restless;
    const bo_ear *const *ears = p->made->audiences[duty].ears;
    return ears && ears[leaf->number] != p->deaf;
}

static bo_roster roster_of(const planner *p, const bo_unit *machine, ptrdiff_t duty) {
    BO_LIST(uint32_t) cells = {0};
    for (size_t i = 0; i < machine->strands.count; i++) {
        const bo_unit *strand = machine->strands.items[i];
        for (size_t number = strand->number; number <= strand->last; number++) {
            const bo_leaf *leaf = p->made->leaves[number];
            if (leaf->state && leaf->state->strand == strand && has_duty(p, leaf, duty)) {
                *BO_APPEND(p->work, cells) = strand->cell;
                break;
            }
        }
    }
    *BO_APPEND(p->work, cells) = 0;
    return cells.items;
}

static bool plan_machine(planner *p, const bo_unit *machine) {
    bo_shortcuts *made = p->made;
    bo_units states = machine->states;
    size_t events = p->crowd->program->events.count;
    if (p->crowd->program->trail || machine->watched.count || states.count > MAX_STATES ||
        events > MAX_EARS / states.count)
        return false;
    made->audiences = bo_alloc(p->work, events, sizeof *made->audiences);
    p->on = bo_alloc(p->work, events, sizeof(bo_test *));
    p->deaf = bo_ear_of(p->work, p->crowd->columns, &bo_test_none);
    made->gait = machine->chart   ? BO_GAIT_STRANDS
                 : made->prepares ? BO_GAIT_PREPARED
                                  : BO_GAIT_STACK;
    p->ways = bo_alloc(p->work, states.count + 1, sizeof *p->ways);
    p->knots = bo_alloc(p->work, states.count + 1, sizeof *p->knots);
    for (size_t i = 0; i < states.count; i++) {
        p->knots[i + 1] = p->knots[i] + (states.items[i]->regions || states.items[i]->marker);
        made->can_end |= states.items[i]->final || states.items[i]->tree;
    }
    made->leaves = bo_alloc(p->work, states.count + 1, sizeof(bo_leaf *));
    made->leaves[0] = BO_NEW(p->work, bo_leaf);
    made->total = true;
    for (size_t i = 0; i < states.count; i++) {
        const bo_unit *state = states.items[i];
        made->leaves[i + 1] = made->leaves[0];
        if (state->children.count || state->marker)
            continue;
        bo_leaf *leaf = BO_NEW(p->work, bo_leaf);
        if (plan_leaf(p, state, leaf))
            made->leaves[i + 1] = leaf;
        else
            made->total = false;
    }
    made->working = roster_of(p, machine, WORKING);
    made->restless = roster_of(p, machine, BO_NO_EVENT);
    for (size_t i = 0; i < events; i++)
        made->audiences[i].strands = roster_of(p, machine, (ptrdiff_t)i);
    return made->total || !machine->chart;
}

static bool has_endings(const bo_unit *node) {
    return node->on_success.count || node->on_failure.count || node->on_halt.count;
}

static bool plan_tree(planner *p, const bo_unit *root) {
    if (root->kind != BO_PRIORITY || root->mode == BO_MODE_STATIC || !root->tests || root->guard ||
        has_endings(root))
        return false;
    p->made->gait = BO_GAIT_LIST;
    p->made->errands = bo_alloc(p->work, root->children.count + 1, sizeof(bo_errand));
    for (size_t i = 0; i < root->children.count; i++) {
        p->made->errands[i + 1] = errand_of(p, root->children.items[i]);
        if (!p->made->errands[i + 1].run || has_endings(root->children.items[i]))
            return false;
    }
    p->made->guards = bo_sieve_of(p->work, p->crowd->columns, root->tests);
    return true;
}

bo_shortcuts bo_shortcuts_bind(bo_work *work, const bo_crowd *crowd) {
    const bo_program *program = crowd->program;
    const bo_shortcuts none = {.gait = BO_GAIT_NONE};
    if (!crowd->host.readings || !crowd->host.sensor_count || !crowd->count)
        return none;
    bo_shortcuts made = {.cell = program->root->cell,
                         .place = program->root->place,
                         .tops = (uint16_t *)(crowd->memory + crowd->back) + program->root->cell,
                         .prepares = program->prepares};
    planner p = {.work = work, .crowd = crowd, .made = &made};
    return (program->is_tree ? plan_tree : plan_machine)(&p, program->root) ? made : none;
}
