/* Flattening one piece of a behaviour, which the manual calls a part. */
#ifndef BO_FLATTEN_H
#define BO_FLATTEN_H

#include "boceto/similarity.h"
#include "model/part.h"

/* The transition that an edge of a flat graph stands for. */
typedef struct bo_flat_transition {
    size_t edge;          /* in the graph */
    const bo_part *state; /* the node's own, or one around it */
    const bo_transition *written;
} bo_flat_transition;

/* The condition of a tree, or the guard, that a self-loop stands for. */
typedef struct bo_flat_condition {
    size_t edge;
    const bo_part *part;
} bo_flat_condition;

/* Every bo_flat is the start of one of these, which says what its nodes and edges came from. */
typedef struct bo_traced_flat {
    bo_flat flat;
    const bo_labels *labels;
    bo_parts nodes; /* the part that labels each */
    BO_LIST(bo_flat_transition) transitions;
    BO_LIST(bo_flat_condition) conditions;
} bo_traced_flat;

/* What a decorator, or a state that holds a tree, is one node with. NULL for any other part. */
bo_part *bo_part_folded_into(const bo_part *part);

/* Whether a part is a composite state or a subtree, written in the behaviour itself and less than
 * the whole of it. */
bool bo_part_is_piece(const bo_part *part);

/* As bo_flat_new, of a piece alone: without its own transitions, or any that leave it. */
bo_status bo_flat_of_piece(const bo_plan *plan, bo_part *piece, bo_labels *labels, bo_flat **out,
                           bo_error *err);

#endif
