/* A digest is all that a search needs of one behaviour, as bytes. */
#ifndef BO_DIGEST_H
#define BO_DIGEST_H

#include "boceto/similarity.h"
#include "runtime/bytes.h"

/* A name that a behaviour refers to, at any depth, and a hash of what was found under it. */
typedef struct bo_use {
    const char *name;
    uint64_t hash;
} bo_use;
typedef BO_LIST(bo_use) bo_uses;

/* A behaviour, or a piece of one that links. */
typedef struct bo_digest_case {
    size_t piece;     /* counted from 1 in the order of the plan; 0 for the whole */
    const char *path; /* of a piece */
    bool tree, variant;
    const char *description; /* "" if there is none */
    bo_pairs properties;
    bool graphless; /* it is broken or too large to flatten, so only its words count */
    bo_graph graph;
    const unsigned char *wording; /* as bo_put_wording stores it */
    size_t wording_size;
    const char *words; /* as bo_lines_gather gives them */
} bo_digest_case;
typedef BO_LIST(bo_digest_case) bo_digest_cases;

/* A behaviour that links runs too, unless it has a foreign node. */
typedef enum bo_fitness { BO_UNFIT, BO_FIT_TO_COMPARE, BO_FIT_TO_RUN } bo_fitness;

typedef struct bo_digest_head {
    const char *name;
    const char *excess; /* the limit that linking ran into, as "file:line: ..."; or NULL */
    bool refers;        /* it has uses */
    bo_fitness fitness;
    bool sound; /* the whole, which is the first case, was linked and flattened */
    size_t cases;
    uint64_t hash; /* of its uses */
} bo_digest_head;

typedef struct bo_digesting {
    const bo_behaviour *behaviour;
    const bo_model *model;
    bo_labels *labels;
    /* Sets the use's hash, and `*out` if there is such a behaviour. False puts the linking off. */
    bool (*find)(void *context, bo_use *use, const bo_behaviour **out);
    void *context;

    bo_label last_label;  /* raised to the highest that the digest has */
    bool deferred;        /* by `find`, so it has no cases */
    unsigned char *bytes; /* the caller frees them */
    size_t size;
} bo_digesting;

/* Fails only if memory runs out. A behaviour with a fault has a digest that is not sound. */
bo_status bo_digest_make(bo_digesting *job, bo_error *err);

/* Each raises at damage, and borrows its texts from the bytes. */
bo_digest_head bo_digest_read_head(bo_work *work, const unsigned char *bytes, size_t size);
bo_uses bo_digest_read_uses(bo_work *work, const unsigned char *bytes, size_t size);
bo_digest_cases bo_digest_read_cases(bo_work *work, const unsigned char *bytes, size_t size,
                                     bo_label last_label);

/* Stores a digest with these contents. `excess` is "" if there is none. */
void bo_digest_write(bo_writer *out, const char *name, const char *excess, bo_fitness fitness,
                     bo_uses uses, bo_digest_cases cases);

/* Of all in a game model that a digest can depend on, so not of its code. */
uint64_t bo_model_hash(const bo_model *model);

/* Text that keeps its final zero, so that it is read in place. */
void bo_put_string(bo_writer *out, const char *text);
void bo_put_strings(bo_writer *out, bo_texts texts);
const char *bo_get_string(bo_reader *in);
bo_texts bo_get_strings(bo_reader *in);

#endif
