/* Lower bounds on the distance from one sketch to any case.
 *
 * What the case has beyond the sketch follows from the two sizes, if deleting a node or an edge of
 * the sketch also pays for the insertion that it causes. What is left is a sum over the sketch,
 * which the bounds relax by letting some parts share their partners. They count it in whole grains,
 * rounded down, and may leave out any part of it. */
#ifndef BO_BOUNDS_H
#define BO_BOUNDS_H

#include "cases.h"

typedef struct bo_bounds bo_bounds;

/* Tabulates the sketch against every kind, in the scratch memory of the cases. Raises. */
bo_bounds *bo_bounds_new(bo_cases *cases, const bo_query *query);

/* These give grains, and the later are dearer and mostly greater. The first bounds every id. */
const int16_t *bo_bound_features(const bo_bounds *bounds);
int bo_bound_triples(const bo_bounds *bounds, bo_case item);
int bo_bound_forests(const bo_bounds *bounds, bo_case item, int enough); /* it may stop past that */

/* The least distance of a case that has such a bound. */
double bo_bound_distance(const bo_bounds *bounds, bo_case item, int grains);
/* A cost in grains, rounded up. */
int bo_bound_grains(const bo_bounds *bounds, double cost);
/* The most grains that any case within that distance can have. */
int bo_bound_limit(const bo_bounds *bounds, double distance);

#endif
