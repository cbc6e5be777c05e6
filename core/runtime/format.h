/* The bytes of a compiled behaviour: what model/compile.c writes and load.c reads.
 *
 * An envelope (bytes.h) holds, in this order:
 *   name, is_tree, mailbox
 *   sensors    [name, type]
 *   events     [name]
 *   actions    [name, is_condition, [name, type, direction]]
 *   messages   [name, [name, type, direction]]
 *   symbols    [text]
 *   variables  [name, type, is_team, initial, 1 + the number of the unit that owns it]
 *   the root unit
 * where [...] is a count and that many items, and x? is a flag and then x if it is set.
 *
 *   unit   kind, name, then
 *          a state:  final, [entry], [action], [exit], tree?, level, [edge]
 *          a node:   mode, yield, status, success, failure, stop, otherwise, successes, failures,
 *                    subject, is_event, value?, weight?, [argument], guard?, [entry], [on_success],
 *                    [on_failure], [on_halt], and a level if it is a machine or else [child]
 *   level  history, initial, [state]
 *   edge   when?, 1 + the number of its target among the machine's states, [action]
 *   term   op, then a double, an index, or its operands
 *
 * Units and states are numbered from 0 as they appear. The values of bo_op, and of the enums in
 * boceto/model.h, are part of the format. A program's version is the oldest that has all its kinds
 * of unit (kinds.h), so an older runtime refuses only what it cannot run. */
#ifndef BO_FORMAT_H
#define BO_FORMAT_H

#include "operators.h"

#define BO_PROGRAM_MAGIC "BOCP"

enum { BO_MAX_TERMS = 2000 }; /* in one expression */

/* What fills a variable: the behaviour, or the engine with an event's field, dt() or random(). */
typedef enum bo_role { BO_ROLE_PLAIN, BO_ROLE_FIELD, BO_ROLE_DT, BO_ROLE_DRAW } bo_role;

#endif
