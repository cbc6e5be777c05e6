/* Which children of two versions of an element are the same child. */
#ifndef BO_MATCH_H
#define BO_MATCH_H

#include "element.h"

typedef BO_LIST(bo_element *) bo_elements;

/* Of a parsed element, only those that were read. */
bo_elements bo_children(bo_work *work, const bo_element *element);

/* For each of `newer`, its position in `older`, or -1. If both lists are sealed, elements with one
 * origin pair first, and with no other; then equal ones. Then those with one tag and one id or name
 * do, and last those with one tag, in order. */
ptrdiff_t *bo_elements_match(bo_work *work, bo_elements older, bo_elements newer);

/* Marks a longest rising run of `positions`, leaving out each -1: what need not move. */
bool *bo_longest_rise(bo_work *work, const ptrdiff_t *positions, size_t count);

#endif
