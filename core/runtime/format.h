/* The bytes of a compiled behaviour: what model/compile.c writes and load.c reads.
 *
 * An envelope (bytes.h) holds, in this order:
 *   name, is_tree, mailbox, {queue}
 *   sensors    [typed, {[typed, direction]}]
 *   events     [name, {1 + its message, is_flagged, [typed, default, 1 + the variable that keeps
 * it]}] actions    [name, is_condition, [typed, direction]] messages   [name, [typed, direction]]
 *   symbols    [text]
 *   variables  [typed, is_team, initial, 1 + the number of the unit that owns it, {role}]
 *   constants  {[typed, value, min, max]}
 *   the root unit
 * where [...] is a count and that many items, x? is a flag and then x if it is set, and {...} is
 * there only from BO_FORMAT_FEATURED on.
 *
 *   typed  name, type, {width}
 *   unit   kind, name, then
 *          a state:  {marker}, final, [entry], [action], [exit], tree?, level, [edge]
 *          a node:   mode, yield, status, success, failure, stop, otherwise, successes, failures,
 *                    subject, is_event, value?, weight?, [argument], guard?, [entry], [on_success],
 *                    [on_failure], [on_halt], a level if it is a machine or else [child],
 *                    {raises, delay?}
 *   level  {regions, precedence, settle}, history, initial, [state]
 *   edge   condition?, target, [action], {[event], [target], inside}
 *   target 1 + the number of a state among its machine's
 *   term   op, then a double or an index if it has one, and its operands
 *
 * The index of BO_OP_ACTIVE is the number of a unit. A constant with no bound has an infinity, and
 * a field that no variable keeps has the default 0.
 *
 * Units and states are numbered from 0 as they appear. The values of bo_op, and of the enums in
 * boceto/model.h, are part of the format. A program's version is the oldest that has all its kinds
 * of unit (kinds.h) and its features, so an older runtime refuses only what it cannot run. */
#ifndef BO_FORMAT_H
#define BO_FORMAT_H

#include "operators.h"

#define BO_PROGRAM_MAGIC "BOCP"

enum { BO_FORMAT_FEATURED = 3 }; /* for a plan with a queue, or with any of model/features.h */
enum { BO_MAX_TERMS = 2000 };    /* in one expression */

/* What fills a variable: the behaviour, or the engine with an event's field, dt() or random(). */
typedef enum bo_role { BO_ROLE_PLAIN, BO_ROLE_FIELD, BO_ROLE_DT, BO_ROLE_DRAW } bo_role;

#endif
