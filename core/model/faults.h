/* Linking that tells of its faults as records, and can go on past them. */
#ifndef BO_FAULTS_H
#define BO_FAULTS_H

#include "boceto/plan.h"
#include "expr.h"

typedef struct bo_fault {
    bo_status status;
    const char *message; /* without the place */
    bo_place place;
    const void *written; /* the behaviour, state, node, transition or variable that has it */
    const char *field;   /* of that, if the fault is within one expression */
    const char *missing; /* the behaviour that the resolver did not give */
    const char *cycle;   /* "A -> B -> A" */
    bool last;           /* linking ended here, so there may be more */
} bo_fault;

/* As bo_plan_new, but it leaves out what is broken and goes on, until it has met `most` faults or
 * one that cannot be left out. A plan whose `faults` are not empty is good for nothing but reading
 * those. Unless `most` is 0, only a lack of memory, or a resolver that stops it, makes it fail. */
bo_status bo_plan_survey(const bo_behaviour *behaviour, const bo_plan_options *options, size_t most,
                         bo_plan **out, bo_error *err);

#endif
