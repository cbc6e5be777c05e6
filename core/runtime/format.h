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
 * boceto/model.h, are part of the format. */
#ifndef BO_FORMAT_H
#define BO_FORMAT_H

#define BO_PROGRAM_MAGIC "BOCP"

enum { BO_PROGRAM_VERSION = 1, BO_MAX_TERMS = 2000 /* in one expression */ };

typedef enum bo_op {
    BO_OP_CONSTANT, /* `value`; a symbol also has its `name` */
    BO_OP_NAME,     /* `name`, which linking turns into one of the next three */
    BO_OP_SENSOR,   /* `name`, and its `index` in the plan */
    BO_OP_EVENT,
    BO_OP_VARIABLE,
    BO_OP_WAITING, /* waiting(message): `name`, `index` */
    BO_OP_ELAPSED, /* these three ask about the state that the expression belongs to */
    BO_OP_SUCCEEDED,
    BO_OP_FAILED,
    BO_OP_NOT, /* `left` */
    BO_OP_NEGATE,
    BO_OP_ABS,
    BO_OP_AND, /* `left`, `right` */
    BO_OP_OR,
    BO_OP_EQ,
    BO_OP_NE,
    BO_OP_LT,
    BO_OP_LE,
    BO_OP_GT,
    BO_OP_GE,
    BO_OP_ADD,
    BO_OP_SUBTRACT,
    BO_OP_MULTIPLY,
    BO_OP_DIVIDE,
    BO_OP_MODULO,
    BO_OP_MIN,
    BO_OP_MAX
} bo_op;

#endif
