/* Reading from a tree. What is taken is marked, so that the rest can be checked for misspellings
 * and is left alone by a patch. Each function makes the element's line the one to blame. */
#ifndef BO_TAKE_H
#define BO_TAKE_H

#include "element.h"

/* The first child with that tag, or NULL; `parent` may be NULL. */
bo_element *bo_take_child(bo_work *work, const bo_element *parent, bo_space space, const char *tag);
/* The next of its siblings with its tag, or NULL. */
bo_element *bo_take_next(bo_work *work, const bo_element *element);

#define BO_TAKE_EACH(child, work, parent, space, tag)                                              \
    for (bo_element * (child) = bo_take_child(work, parent, space, tag); (child);                  \
         (child) = bo_take_next(work, child))

/* An attribute as written and borrowed, or NULL. */
const char *bo_take_raw(bo_work *work, bo_element *element, bo_space space, const char *name);
/* As bo_clean gives it. */
const char *bo_take_text(bo_work *work, bo_element *element, bo_space space, const char *name);
/* The same for one without a prefix that must be there. */
const char *bo_take_required(bo_work *work, bo_element *element, const char *name);
bool bo_take_flag(bo_work *work, bo_element *element, bo_space space, const char *name);
bo_optional bo_take_number(bo_work *work, bo_element *element, bo_space space, const char *name);
/* Text, with a number or a boolean in its one spelling. */
const char *bo_take_value(bo_work *work, bo_element *element, const char *name);

_Noreturn void bo_raise_missing(bo_work *work, const bo_element *element, const char *name);

/* Raises at anything left in a tree that looks like a slip rather than another tool's addition. */
void bo_check_rest(bo_work *work, const bo_element *element);

#endif
