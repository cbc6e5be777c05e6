/* Turns what the linker raises into records, and decides whether it can go on. */
#include "link.h"

typedef struct attempt {
    bo_linker *l;
    bo_link_job *job;
    void *context;
} attempt;

static void run(bo_work *work, void *context) {
    const attempt *a = context;
    (void)work;
    a->job(a->l, a->context);
}

static bool has_ended(const bo_plan *plan) {
    return plan->faults.count && plan->faults.items[plan->faults.count - 1].last;
}

/* Only a fault of `in_hand` can be passed over: any other has left more than one part undone. */
static bool succeeds(attempt a, const void *in_hand) {
    bo_linker *l = a.l;
    bo_work *work = l->work;
    bo_status status = bo_work_run(work, run, &a, work->err);
    if (status == BO_ERROR_MEMORY || status == BO_ERROR_STOPPED)
        bo_reraise(work);
    if (status == BO_OK || has_ended(l->plan))
        return status == BO_OK;
    bo_fault fault = l->fault;
    fault.status = status;
    fault.place = work->place;
    fault.message = bo_format(work, "%s", bo_error_cause(work->err, work->place.file));
    fault.written = work->blamed;
    fault.last |= work->blamed != in_hand || l->plan->faults.count + 1 == l->most_faults;
    *BO_APPEND(work, l->plan->faults) = fault;
    l->fault = (bo_fault){0};
    return false;
}

bool bo_link_try(bo_linker *l, bo_link_job *job, void *context) {
    if (l->most_faults <= 1) {
        job(l, context);
        return true;
    }
    bo_place place = l->work->place;
    if (succeeds((attempt){l, job, context}, l->work->blamed))
        return true;
    if (has_ended(l->plan))
        bo_reraise(l->work);
    l->work->place = place;
    return false;
}

bool bo_link_excuse(bo_linker *l) {
    bo_plan *plan = l->plan;
    plan->unfinished = plan->purpose == BO_FOR_COMPARING || plan->purpose == BO_FOR_STORING;
    return plan->unfinished;
}

void bo_link_all(bo_linker *l, bo_link_job *job) {
    if (l->most_faults)
        succeeds((attempt){l, job, NULL}, NULL);
    else
        job(l, NULL);
}
