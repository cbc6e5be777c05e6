/* A plan is a behaviour made whole: references expanded, names resolved, expressions parsed and
 * type-checked. It is what gets compiled for the runtime, flattened for search and lowered for
 * generators. */
#ifndef BOCETO_PLAN_H
#define BOCETO_PLAN_H

#include "model.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bo_plan bo_plan;

typedef enum bo_purpose {
    BO_FOR_RUNNING,
    BO_FOR_COMPARING, /* foreign nodes are let through, and parts that lack something */
    BO_FOR_STORING,   /* and so are references that do not resolve */
    BO_FOR_EXPORTING  /* only foreign nodes are let through */
} bo_purpose;

/* Sets `*out` to the library's behaviour of that name, or to NULL if there is none. It must outlive
 * the plan. Any other status than BO_OK, with `err` filled in, ends the work. */
typedef bo_status bo_resolver(void *context, const char *name, const bo_behaviour **out,
                              bo_error *err);

typedef struct bo_plan_options {
    /* One that bo_model_check accepts. NULL takes actions and sensors on trust, and checks no
     * types. */
    const bo_model *model;
    bo_resolver *resolve; /* NULL resolves nothing */
    void *context;
    bo_purpose purpose;
} bo_plan_options;

/* The behaviour and the game model must outlive the plan, unchanged. NULL `options` are all zero.
 * On failure `*out` is NULL. */
BO_API bo_status bo_plan_new(const bo_behaviour *behaviour, const bo_plan_options *options,
                             bo_plan **out, bo_error *err);
BO_API void bo_plan_free(bo_plan *plan);

/* Compiles a plan made for running, with a game model, into the bytes that bo_program_load reads.
 * The caller frees `*bytes` with free(). On failure it is NULL. */
BO_API bo_status bo_plan_compile(const bo_plan *plan, void **bytes, size_t *size, bo_error *err);

/* Finds what is wrong within a game model: a name declared twice, a default of the wrong type. */
BO_API bo_status bo_model_check(const bo_model *model, bo_error *err);

#ifdef __cplusplus
}
#endif
#endif
