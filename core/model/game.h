#ifndef BO_GAME_H
#define BO_GAME_H

#include "expr.h"
#include "names.h"

/* The constant that a variable or a parameter starts as. Raises if its default is of another type.
 */
bo_expr *bo_variable_initial(bo_work *work, const bo_variable *variable);

/* Raises if a variable has no name, one of those `seen` before, or a bad default. */
void bo_variable_check(bo_work *work, bo_names *seen, const bo_variable *variable,
                       const char *noun);

#endif
