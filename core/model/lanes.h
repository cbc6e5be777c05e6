/* A vector as numbers in a row, its lanes: "v.x", "v.y" and "v.z". The first has the `width`. */
#ifndef BO_LANES_H
#define BO_LANES_H

#include "expr.h"
#include "shape.h"

/* "v.y" for "v" and 1, or "y" for NULL and 1. */
const char *bo_lane_name(bo_work *work, const char *vector, int lane);
/* 1 for "y", or -1 if a vector of that type has no such lane. */
int bo_lane_called(const char *word, bo_type type);

/* The list with lanes in the place of each vector, or that very list if it has none. A default
 * that is no vector counts as absent. */
bo_variables bo_lanes(bo_work *work, bo_variables list);
/* What was written, for a first lane or any other value. A vector's default is left out. */
bo_variable bo_whole(bo_work *work, const bo_variable *first);

/* How many items of a list of lanes the value that starts at `first` takes. */
static inline size_t bo_lanes_from(const bo_variable *first) {
    return first->width ? (size_t)first->width : 1;
}

/* The type that was written, for a first lane or any other value. */
static inline bo_type bo_whole_type(bo_type type, int width) {
    return width == 2 ? BO_TYPE_VEC2 : width == 3 ? BO_TYPE_VEC3 : type;
}

/* A term for a vector, whose operands are to be its lanes. */
bo_expr *bo_vector_new(bo_work *work, bo_type type);

/* How many lanes a value has. One that is no vector is its own. */
static inline int bo_lane_count(bo_type type) {
    return bo_type_width(type) ? bo_type_width(type) : 1;
}

static inline bo_expr *bo_lane(bo_expr *expr, int lane) {
    return bo_type_width(expr->type) ? expr->operands[lane % bo_lane_count(expr->type)] : expr;
}

#endif
