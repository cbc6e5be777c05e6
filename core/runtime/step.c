/* Steps: what a machine runs, and the simplest leaves of a tree. */
#include "queue.h"

double bo_ask(const bo_run *run, const bo_term *query) {
    const bo_crowd *crowd = run->crowd;
    size_t count = crowd->program->sensors.items[query->index].parameters.count;
    size_t column = crowd->columns[query->index];
    if (column == BO_NO_COLUMN)
        return 0;
    double args[BO_MAX_PARAMETERS];
    const bo_term *rest = query->left;
    for (size_t i = count - 1; i > 0; i--, rest = rest->left)
        args[i] = bo_evaluate(run, rest->right);
    args[0] = bo_evaluate(run, rest);
    return crowd->host.ask(crowd->host.context, run->call.agent, column, args, count);
}

static void fill_args(bo_run *run, const bo_unit *step, double *args) {
    for (size_t i = 0; i < step->args.count; i++)
        args[i] = bo_evaluate(run, step->args.items[i]);
    run->call.args = args;
    run->call.arg_count = step->args.count;
    run->call.parameters = run->crowd->program->actions.items[step->subject].parameters.items;
}

static void drop_args(bo_run *run) {
    run->call.args = NULL;
    run->call.arg_count = 0;
}

static bo_result call_with_args(bo_run *run, const bo_unit *step) {
    double args[BO_MAX_PARAMETERS];
    fill_args(run, step, args);
    bo_result result = bo_step_call(run, step);
    drop_args(run);
    const bo_parameter *parameters = run->call.parameters;
    for (size_t i = 0; i < step->args.count; i++) {
        const bo_term *arg = step->args.items[i];
        if (parameters[i].direction != BO_IN && arg->op == BO_OP_VARIABLE)
            run->slots[arg->index] = parameters[i].type == BO_TYPE_BOOLEAN ? args[i] != 0 : args[i];
    }
    return result;
}

bo_result bo_step_general(bo_run *run, const bo_unit *step) {
    if (step->kind == BO_ACTION)
        return call_with_args(run, step);
    if (step->kind == BO_RECEIVE)
        return bo_mail_receive(run, step);
    if (step->kind == BO_SEND)
        return step->event ? bo_queue_send(run, step) : bo_mail_send(run, step);
    if (step->kind == BO_SET)
        run->slots[step->subject] = bo_evaluate(run, step->value);
    else
        bo_queue_cancel(run, step->subject);
    return BO_SUCCESS;
}

void bo_step_halt(bo_run *run, const bo_unit *step, bo_reason why) {
    if (!run->cells[step->cell])
        return;
    run->cells[step->cell] = 0;
    const bo_bound *action = &run->crowd->actions[step->subject];
    if (action->halt && !action->condition) {
        double args[BO_MAX_PARAMETERS];
        fill_args(run, step, args);
        run->call.action = action->index;
        run->call.first = false;
        action->halt(&run->call);
        drop_args(run);
    }
    BO_OBSERVE(run, step, .what = BO_HALTED, .why = why);
}

void bo_steps_once(bo_run *run, bo_units steps) {
    for (size_t i = 0; i < steps.count; i++) {
        const bo_unit *step = steps.items[i];
        if (step->guard) {
            bo_probe_tests(run, step->guard);
            if (!bo_choose(run, step->guard->tests))
                continue;
        }
        if (bo_step(run, step, BO_SUCCESS) == BO_RUNNING)
            bo_step_halt(run, step, BO_BY_FINISH);
    }
}
