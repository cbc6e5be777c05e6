#include "shape.h"

const char *const bo_kind_words[] = {
    "action", "set",     "send",     "receive",  "condition", "result",   "wait",
    "use",    "machine", "sequence", "selector", "priority",  "parallel", "map",
    "loop",   "timeout", "cooldown", "limit",    "scope",     "foreign",  NULL};
const char *const bo_mode_words[] = {"",       "reactive", "pipeline", "memory", "rotate",
                                     "random", "static",   "patient",  NULL};
const char *const bo_result_words[] = {"", "running", "success", "failure", "skipped", NULL};
const char *const bo_type_words[] = {"number", "boolean", "symbol", "handle", NULL};
const char *const bo_history_words[] = {"", "shallow", "deep", NULL};
const char *const bo_direction_words[] = {"in", "out", "inout", NULL};

/* These describe a member of whichever struct RECORD names at that point. */
#define AS(label, member, what)                                                                    \
    .name = (label), .type = BO_FIELD_##what, .offset = offsetof(RECORD, member)
#define FIELD(member, what) AS(#member, member, what)
#define LIST(member, of) FIELD(member, LIST), .shape = &bo_##of##_shape
#define WORD(member, of) FIELD(member, WORD), .words = bo_##of##_words
#define NAME FIELD(name, TEXT), .required = true
#define SHAPE(id, label, ...)                                                                      \
    const bo_shape bo_##id##_shape = {label, sizeof(RECORD), offsetof(RECORD, line),               \
                                      offsetof(RECORD, origin),                                    \
                                      (const bo_field[]){__VA_ARGS__, {0}}}
#define STATES AS("states", level.states, LIST), .shape = &bo_state_shape
#define TRANSITIONS AS("transitions", level.transitions, LIST), .shape = &bo_transition_shape
#define HISTORY AS("history", level.history, WORD), .words = bo_history_words
#define K(kind) (1U << BO_##kind)

// clang-format off
#define RECORD bo_variable
SHAPE(variable, "variable",
    {NAME},
    {WORD(type, type)},
    {AS("default", initial, VALUE)},
    {FIELD(description, TEXT)});
SHAPE(parameter, "parameter",
    {NAME},
    {WORD(type, type)},
    {WORD(direction, direction)},
    {AS("default", initial, VALUE)},
    {FIELD(description, TEXT)});
#undef RECORD

#define RECORD bo_sensor
SHAPE(sensor, "sensor",
    {NAME},
    {FIELD(type, TEXT), .required = true},
    {FIELD(event, FLAG)},
    {FIELD(category, TEXT)},
    {FIELD(description, TEXT)},
    {FIELD(bodies, CODE)});
#undef RECORD

#define RECORD bo_actuator
SHAPE(actuator, "actuator",
    {NAME},
    {FIELD(arity, COUNT)},
    {FIELD(category, TEXT)},
    {FIELD(description, TEXT)},
    {FIELD(bodies, CODE)});
#undef RECORD

#define RECORD bo_action
SHAPE(action, "basic behaviour",
    {NAME},
    {FIELD(condition, FLAG)},
    {FIELD(description, TEXT)},
    {LIST(parameters, parameter)},
    {FIELD(bodies, CODE)},
    {FIELD(halts, CODE)});
#undef RECORD

#define RECORD bo_message
SHAPE(message, "message",
    {NAME},
    {FIELD(description, TEXT)},
    {LIST(fields, variable)});
#undef RECORD

#define RECORD bo_property
SHAPE(property, "property",
    {NAME},
    {FIELD(min, OPTIONAL)},
    {FIELD(max, OPTIONAL)},
    {AS("default", initial, VALUE)},
    {FIELD(description, TEXT)});
#undef RECORD

#define RECORD bo_model
SHAPE(model, "game model",
    {FIELD(name, TEXT)},
    {FIELD(description, TEXT)},
    {FIELD(target, TEXT)},
    {FIELD(mailbox, COUNT)},
    {LIST(sensors, sensor)},
    {LIST(actuators, actuator)},
    {LIST(properties, property)},
    {LIST(actions, action)},
    {LIST(messages, message)},
    {LIST(team, variable)},
    {FIELD(preambles, CODE)});
#undef RECORD

#define RECORD bo_transition
SHAPE(transition, "transition",
    {FIELD(id, VALUE)},
    {FIELD(from, TEXT), .required = true},
    {FIELD(to, TEXT)},
    {FIELD(when, TEXT)},
    {FIELD(description, TEXT)},
    {LIST(actions, node)});
#undef RECORD

#define RECORD bo_state
SHAPE(state, "state",
    {FIELD(id, VALUE)},
    {FIELD(name, TEXT)},
    {FIELD(description, TEXT)},
    {FIELD(initial, FLAG)},
    {WORD(final, result)},
    {FIELD(x, OPTIONAL)},
    {FIELD(y, OPTIONAL)},
    {FIELD(properties, VALUES)},
    {LIST(entry, node)},
    {LIST(actions, node)},
    {LIST(exit, node)},
    {FIELD(use, TEXT)},
    {FIELD(args, VALUES)},
    {FIELD(share, FLAG)},
    {FIELD(tree, ONE), .shape = &bo_node_shape},
    {HISTORY},
    {STATES},
    {TRANSITIONS});
#undef RECORD

#define RECORD bo_node
SHAPE(node, "node",
    {WORD(kind, kind), .required = true},
    {FIELD(name, TEXT)},
    {FIELD(description, TEXT)},
    {FIELD(action, TEXT), .kinds = K(ACTION), .required = true},
    {FIELD(variable, TEXT), .kinds = K(SET), .required = true},
    {FIELD(value, VALUE), .kinds = K(SET), .required = true},
    {FIELD(message, TEXT), .kinds = K(SEND) | K(RECEIVE), .required = true},
    {FIELD(to, VALUE), .kinds = K(SEND)},
    {FIELD(from, TEXT), .kinds = K(RECEIVE)},
    {FIELD(when, TEXT), .kinds = K(CONDITION), .required = true},
    {WORD(status, result), .kinds = K(RESULT), .required = true},
    {FIELD(duration, VALUE), .kinds = K(WAIT) | K(TIMEOUT) | K(COOLDOWN), .required = true},
    {FIELD(use, TEXT), .kinds = K(USE), .required = true},
    {FIELD(share, FLAG), .kinds = K(USE)},
    {FIELD(type, TEXT), .kinds = K(FOREIGN), .required = true},
    {WORD(mode, mode), .kinds = K(SEQUENCE) | K(SELECTOR) | K(PRIORITY) | K(PARALLEL)},
    {FIELD(yield, FLAG), .kinds = K(SEQUENCE) | K(SELECTOR)},
    {FIELD(successes, COUNT), .kinds = K(PARALLEL)},
    {FIELD(failures, COUNT), .kinds = K(PARALLEL)},
    {WORD(success, result), .kinds = K(MAP)},
    {WORD(failure, result), .kinds = K(MAP)},
    {FIELD(times, VALUE), .kinds = K(LOOP) | K(LIMIT)},
    {WORD(stop, result), .kinds = K(LOOP)},
    {WORD(otherwise, result), .kinds = K(COOLDOWN) | K(LIMIT)},
    {FIELD(weight, VALUE)},
    {FIELD(outputs, TEXTS), .kinds = K(SCOPE)},
    {FIELD(args, VALUES), .kinds = K(ACTION) | K(SEND) | K(RECEIVE) | K(USE) | K(FOREIGN)},
    {FIELD(guard, ONE), .shape = &bo_node_shape},
    {LIST(on_success, node)},
    {LIST(on_failure, node)},
    {LIST(on_halt, node)},
    {HISTORY, .kinds = K(MACHINE)},
    {STATES, .kinds = K(MACHINE)},
    {TRANSITIONS, .kinds = K(MACHINE)},
    {LIST(children, node), .kinds = K(STATE) - K(SEQUENCE)}); /* every kind from sequence on */
#undef RECORD

#define RECORD bo_behaviour
SHAPE(behaviour, "behaviour",
    {FIELD(name, TEXT)},
    {FIELD(description, TEXT)},
    {FIELD(properties, VALUES)},
    {LIST(variables, variable)},
    {HISTORY},
    {STATES},
    {TRANSITIONS},
    {FIELD(root, ONE), .shape = &bo_node_shape});
#undef RECORD
// clang-format on

bool bo_field_applies(const bo_field *field, const void *record) {
    return !field->kinds || (field->kinds >> ((const bo_node *)record)->kind & 1U);
}
