#ifndef BO_GAME_H
#define BO_GAME_H

#include "expr.h"
#include "names.h"

/* The constant that a variable or a parameter starts as. Raises if its default is of another type.
 */
bo_expr *bo_variable_initial(bo_work *work, const bo_variable *variable);

/* The same for a constant. Raises too if its value is outside its range. */
bo_expr *bo_constant_value(bo_work *work, const bo_constant *constant);

/* Adds a name to those `seen`. Raises if it is empty, or among them. */
void bo_declare(bo_work *work, bo_names *seen, const char *noun, const char *name, int line);

void bo_constant_check(bo_work *work, bo_names *seen, const bo_constant *constant,
                       const char *noun);

/* The type of what a sensor gives, or -1 if that is none of ours. */
int bo_sensor_type(const bo_sensor *sensor);

/* Raises if a variable has no name, one of those `seen` before, or a bad default. */
void bo_variable_check(bo_work *work, bo_names *seen, const bo_variable *variable,
                       const char *noun);

#endif
