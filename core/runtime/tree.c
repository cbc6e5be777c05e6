/* What all nodes do (guards, endings and halts), and the nodes with one child or none. */
#include "run.h"

/* What a limit's cell holds while it says "running" without having let its child start. */
enum { REFUSED = 2 };

static bo_result or_else(bo_result given, bo_result usual) {
    return given ? given : usual;
}

void bo_node_halt_children(bo_run *run, const bo_unit *node, bo_reason why) {
    for (size_t i = 0; i < node->children.count; i++)
        bo_node_halt(run, node->children.items[i], why);
}

void bo_node_halt(bo_run *run, const bo_unit *node, bo_reason why) {
    if (run->cells[node->cell]) {
        if (node->kind == BO_ACTION) {
            bo_step_halt(run, node, why);
        } else {
            if (node->kind == BO_MACHINE)
                bo_machine_leave(run, node, why);
            else
                bo_node_halt_children(run, node, why);
            run->cells[node->cell] = 0;
            BO_OBSERVE(run, node, .what = BO_HALTED, .why = why);
        }
        bo_steps_once(run, node->on_halt);
    }
    if (node->guard)
        bo_node_halt(run, node->guard, why);
}

static bool time_is_up(bo_run *run, const bo_unit *node, bool starting) {
    if (starting)
        run->slots[node->slot] = run->slots[BO_SLOT_CLOCK];
    return run->slots[BO_SLOT_CLOCK] - run->slots[node->slot] >= bo_evaluate(run, node->value);
}

static bo_result tick_timeout(bo_run *run, const bo_unit *node, bool starting) {
    if (!time_is_up(run, node, starting) || starting)
        return bo_node_tick(run, node->children.items[0]);
    bo_node_halt_children(run, node, BO_BY_TIMEOUT);
    return BO_FAILURE;
}

static bo_result tick_cooldown(bo_run *run, const bo_unit *node) {
    if (run->slots[BO_SLOT_CLOCK] < run->slots[node->slot])
        return or_else(node->otherwise, BO_FAILURE);
    bo_result result = bo_node_tick(run, node->children.items[0]);
    if (result == BO_SUCCESS || result == BO_FAILURE)
        run->slots[node->slot] = run->slots[BO_SLOT_CLOCK] + bo_evaluate(run, node->value);
    return result;
}

static bo_result tick_limit(bo_run *run, const bo_unit *node) {
    if (run->cells[node->cell] != 1) {
        if (!(run->slots[node->slot] < bo_evaluate(run, node->value))) {
            run->cells[node->cell] = REFUSED;
            return or_else(node->otherwise, BO_FAILURE);
        }
        run->slots[node->slot]++;
        run->cells[node->cell] = 1;
    }
    return bo_node_tick(run, node->children.items[0]);
}

static bool rounds_are_done(bo_run *run, const bo_unit *loop) {
    return loop->value && run->slots[loop->slot] >= bo_evaluate(run, loop->value);
}

static bo_result tick_loop(bo_run *run, const bo_unit *node, bool starting) {
    uint16_t *place = &run->cells[node->place];
    if (starting) {
        *place = 1;
        run->slots[node->slot] = 0;
        if (rounds_are_done(run, node))
            return BO_SUCCESS;
    }
    if (*place < 2) {
        bo_result result = bo_node_tick(run, node->children.items[0]);
        if (result == BO_RUNNING || result == BO_SKIPPED)
            return result;
        run->slots[node->slot]++;
        if (result == node->stop || rounds_are_done(run, node))
            return result;
        if (node->children.count == 1)
            return BO_RUNNING;
    }
    bo_result between = bo_node_tick(run, node->children.items[1]);
    *place = between == BO_RUNNING ? 2 : 1;
    return between == BO_FAILURE ? BO_FAILURE : BO_RUNNING;
}

static bo_result tick_map(bo_run *run, const bo_unit *node) {
    bo_result result = bo_node_tick(run, node->children.items[0]);
    if (result == BO_SUCCESS)
        return or_else(node->success, result);
    return result == BO_FAILURE ? or_else(node->failure, result) : result;
}

static bo_result tick_machine(bo_run *run, const bo_unit *node) {
    bo_result result = bo_machine_tick(run, node);
    if (result != BO_RUNNING)
        bo_machine_leave(run, node, BO_BY_FINISH);
    return result;
}

static bo_result tick_kind(bo_run *run, const bo_unit *node, bool starting) {
    switch (node->kind) {
    case BO_CONDITION:
        bo_probe_tests(run, node);
        return bo_choose(run, node->tests) ? BO_SUCCESS : BO_FAILURE;
    case BO_RESULT:
        return node->status;
    case BO_WAIT:
        return time_is_up(run, node, starting) ? BO_SUCCESS : BO_RUNNING;
    case BO_MACHINE:
        return tick_machine(run, node);
    case BO_MAP:
        return tick_map(run, node);
    case BO_LOOP:
        return tick_loop(run, node, starting);
    case BO_TIMEOUT:
        return tick_timeout(run, node, starting);
    case BO_COOLDOWN:
        return tick_cooldown(run, node);
    case BO_LIMIT:
        return tick_limit(run, node);
    case BO_SCOPE:
        if (starting)
            bo_steps_once(run, node->entry);
        return bo_node_tick(run, node->children.items[0]);
    case BO_ACTION:
    case BO_SET:
    case BO_SEND:
    case BO_RECEIVE:
    case BO_CANCEL:
        return bo_step(run, node, BO_SUCCESS);
    default:
        return bo_branch_ticks[node->kind](run, node);
    }
}

bo_result bo_node_end(bo_run *run, const bo_unit *node, bo_result result) {
    run->cells[node->cell] = 0;
    if (node->kind != BO_CONDITION)
        BO_OBSERVE(run, node, .what = BO_EXITED, .why = BO_BY_FINISH, .result = result);
    if (!node->plain && result != BO_SKIPPED)
        bo_steps_once(run, result == BO_SUCCESS ? node->on_success : node->on_failure);
    return result;
}

bo_result bo_node_run_general(bo_run *run, const bo_unit *node) {
    uint16_t *cell = &run->cells[node->cell];
    bool starting = !*cell;
    if (starting && node->kind != BO_CONDITION)
        BO_OBSERVE(run, node, .what = BO_ENTERED, .why = BO_BY_START);
    bo_result result = tick_kind(run, node, starting);
    if (result != BO_RUNNING)
        return bo_node_end(run, node, result);
    if (!*cell)
        *cell = 1;
    return result;
}

/* While its guard is undecided, a node goes on if it had started, and otherwise waits. */
bo_result bo_node_tick_guarded(bo_run *run, const bo_unit *node) {
    bo_result verdict = bo_node_tick(run, node->guard);
    if (verdict == BO_RUNNING && !run->cells[node->cell])
        return BO_RUNNING;
    if (verdict > BO_SUCCESS) {
        bo_node_halt(run, node, BO_BY_GUARD);
        return BO_FAILURE;
    }
    bo_result result = bo_node_run(run, node);
    if (result != BO_RUNNING)
        bo_node_halt(run, node->guard, BO_BY_FINISH);
    return result;
}
