/* Links the nodes of trees, and the steps of machines. */
#include "lanes.h"
#include "link.h"
#include "text.h"

#include <string.h>

static const char *fault_of(bo_linker *l, const bo_node *node) {
    const bo_kind_row *row = &bo_kinds[node->kind];
    size_t count = node->children.count;
    if (node->mode && !(row->modes >> node->mode & 1U))
        return "has a mode that is not for its kind (see the table of nodes in the manual)";
    if (node->yield && (node->mode == BO_MODE_REACTIVE || node->mode == BO_MODE_PIPELINE))
        return "starts from its first child on every tick, so it cannot yield (choose one)";
    if (node->kind == BO_RESULT && !node->status)
        return "has no status (give it one)";
    if (node->stop && node->stop != BO_SUCCESS && node->stop != BO_FAILURE)
        return "can only stop on success or on failure (choose one)";
    if (count < row->least && !bo_link_excuse(l))
        return "has no children (add one)";
    if (count > row->most)
        return row->most ? "has too many children (put them in a sequence)"
                         : "is a leaf but has children (remove them)";
    if (((size_t)node->successes > count || (size_t)node->failures > count) && !bo_link_excuse(l))
        return "waits for more children than it has (lower the count)";
    return NULL;
}

static const char *name_of(const bo_node *node) {
    const char *names[] = {node->name, node->action, node->use, node->type, node->when};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i] && *names[i])
            return names[i];
    return bo_kind_words[node->kind];
}

/* With no game model, "?" is a sketch's name for what it does not care about. */
static bool is_missing(const bo_linker *l, const char *text) {
    return !text || (l->plan->model && strcmp(text, "?") == 0);
}

static const char *required(bo_linker *l, const char *text, const char *field) {
    if (is_missing(l, text))
        bo_raise(l->work, BO_ERROR_INVALID, "a node has no '%s' (give it one)", field);
    return text;
}

static bool lacks(const bo_linker *l, const bo_node *node, const bo_field *field) {
    bool is_value = field->role && !field->under && bo_kind_has(node->kind, BO_NEEDS_VALUE);
    bool is_text = field->type == BO_FIELD_TEXT || field->type == BO_FIELD_VALUE;
    return (field->required || is_value) && is_text && bo_field_applies(field, node) &&
           is_missing(l, bo_field_text(field, node));
}

/* A node that lacks a field is linked as a blank, if the plan's purpose allows that. */
static const bo_node *or_blank(bo_linker *l, const bo_node *node) {
    if (node->kind == BO_FOREIGN || node->children.count > bo_kinds[node->kind].most)
        return node;
    for (const bo_field *field = bo_node_shape.fields; field->name; field++) {
        if (lacks(l, node, field) && bo_link_excuse(l)) {
            bo_node *blank = BO_NEW(l->work, bo_node);
            *blank = *node;
            blank->kind = BO_FOREIGN;
            blank->type = "?";
            blank->mode = 0;
            return blank;
        }
    }
    return node;
}

/* An argument that may be written to. Only if that is all that it is for must it be a variable. */
static bo_expr *link_output(bo_linker *l, const char *text, bo_variable parameter,
                            const char *role) {
    bo_expr *expr = bo_link_expr(l, text, parameter.type, role);
    for (int i = 0; i < bo_lane_count(parameter.type); i++) {
        bo_expr *lane = bo_lane(expr, i);
        bool is_variable = lane->op == BO_OP_VARIABLE;
        if (is_variable ? l->plan->variables.items[lane->index].role != BO_ROLE_PLAIN
                        : parameter.direction == BO_OUT && l->plan->model)
            bo_raise(l->work, BO_ERROR_INVALID,
                     "%s is written to, but \"%s\" is no variable (declare one)", role, text);
        if (is_variable)
            bo_link_mention(l, &lane->index, true);
    }
    return expr;
}

/* With no game model nothing is known of the parameters, so the arguments are left out. */
static void link_args(bo_linker *l, bo_part *part, const char *owner, bo_variables lanes) {
    if (!l->plan->model)
        return;
    bo_link_check_args(l, part->node->args, lanes, owner,
                       part->kind == BO_ACTION ? "parameter" : "field");
    for (size_t i = 0; i < lanes.count; i += bo_lanes_from(&lanes.items[i])) {
        bo_variable parameter = bo_whole(l->work, &lanes.items[i]);
        const bo_pair *given = bo_pairs_find(part->node->args, parameter.name);
        if (part->kind == BO_RECEIVE)
            parameter.direction = BO_OUT;
        const char *role = given ? bo_format(l->work, "'%s' of '%s'", parameter.name, owner) : NULL;
        bo_expr *value = !given ? NULL
                         : parameter.direction == BO_IN
                             ? bo_link_expr(l, given->value, parameter.type, role)
                             : link_output(l, given->value, parameter, role);
        for (int k = 0; k < bo_lane_count(parameter.type); k++) {
            bo_expr *arg =
                value ? bo_lane(value, k) : bo_link_initial(l, &lanes.items[i + (size_t)k]);
            *BO_APPEND(l->work, part->args) = arg;
        }
    }
}

static void link_set(bo_linker *l, bo_part *part, bo_parts *steps) {
    const char *name = required(l, part->node->variable, "variable");
    bo_expr *variable = bo_link_output(l, name);
    bo_expr *value = bo_link_expr(l, required(l, part->node->value, "value"), variable->type,
                                  bo_format(l->work, "'%s'", name));
    bo_link_set(l, part, variable, value, steps);
}

static void link_delay(bo_linker *l, bo_part *part) {
    l->fault.field = "delay";
    if (part->node->delay)
        part->delay = bo_link_expr(l, part->node->delay, BO_TYPE_NUMBER, "a delay");
    l->fault.field = NULL;
}

static void link_event(bo_linker *l, bo_part *part, const char *name) {
    if (part->kind == BO_RECEIVE)
        bo_raise(l->work, BO_ERROR_INVALID,
                 "'%s' is an event, so it cannot be received (put a transition 'on' it, or test it "
                 "in a condition)",
                 name);
    if (part->node->to)
        bo_raise(l->work, BO_ERROR_INVALID,
                 "the event '%s' goes to the agent itself (remove 'to', or send a message)", name);
    part->event = true;
    part->subject = bo_link_own_event(l, name);
    if (part->kind == BO_CANCEL)
        return;
    link_args(l, part, name, l->plan->events.items[part->subject]->fields);
    link_delay(l, part);
    part->raises = !part->delay && l->machine && l->machine->settle;
}

static void link_mail(bo_linker *l, bo_part *part) {
    const bo_node *node = part->node;
    const char *name = required(l, node->message, "message");
    if (l->plan->model && (part->kind == BO_CANCEL || bo_link_is_event(l, name))) {
        link_event(l, part, name);
        return;
    }
    part->subject = bo_link_message(l, name);
    if (node->delay && l->plan->model)
        bo_raise(
            l->work, BO_ERROR_INVALID,
            "the message '%s' cannot be delayed (delay an event, and send the message on that)",
            name);
    link_args(l, part, name, l->plan->messages.items[part->subject]->fields);
    if (node->to)
        part->value = bo_link_expr(l, node->to, BO_TYPE_NUMBER, "'to'");
    if (node->from)
        part->value = link_output(l, bo_expr_quote(l->work, node->from),
                                  (bo_variable){.direction = BO_OUT}, "'from'");
}

static void link_contents(bo_linker *l, bo_part *part, bo_parts *steps) {
    const bo_node *node = part->node;
    switch (node->kind) {
    case BO_ACTION:
        part->subject = bo_link_action(l, required(l, node->action, "action"));
        link_args(l, part, node->action, l->plan->actions.items[part->subject]->parameters);
        break;
    case BO_SET:
        link_set(l, part, steps);
        break;
    case BO_SEND:
    case BO_CANCEL:
    case BO_RECEIVE:
        link_mail(l, part);
        break;
    case BO_USE:
        part->kind = BO_SCOPE;
        bo_link_use(l, part, required(l, node->use, "use"), node->args, node->share);
        break;
    case BO_MACHINE:
        bo_link_machine(l, part, &node->level);
        break;
    case BO_FOREIGN:
        if (l->plan->purpose == BO_FOR_RUNNING)
            bo_raise(l->work, BO_ERROR_UNKNOWN,
                     "the node '%s' comes from another tool and cannot run (replace it)",
                     node->type ? node->type : required(l, NULL, "type"));
        break;
    default:
        break;
    }
}

static bo_expr *link_field(bo_linker *l, const bo_field *field, const char *text) {
    bo_type type = (bo_type)bo_word_index(bo_type_words, field->expression);
    l->fault.field = field->name;
    bo_expr *expr = bo_link_expr(l, text, type, field->role);
    l->fault.field = NULL;
    return expr;
}

/* The field by which its parent weighs it, if there is one. */
static const bo_field *weight_field(const bo_part *part) {
    const bo_node *parent = part->parent ? part->parent->node : NULL;
    for (const bo_field *field = bo_node_shape.fields; parent && field->name; field++)
        if (field->under >> parent->kind & 1U && parent->mode == field->under_mode)
            return field;
    return NULL;
}

static const char *weight_advice(bo_linker *l, const bo_part *part, const bo_field *given) {
    const bo_part *head = part;
    while (head->parent && head->parent->node &&
           bo_kind_is(head->parent->node->kind, BO_CLASS_DECORATOR))
        head = head->parent;
    const bo_field *wanted = weight_field(head);
    if (!wanted)
        return given->remedy;
    return head == part ? bo_format(l->work, "write '%s' instead", wanted->name)
                        : bo_format(l->work, "move it to the decorator '%s', as its '%s'",
                                    head->name, wanted->name);
}

/* What its parent weighs it by. */
static void link_weight(bo_linker *l, bo_part *part) {
    for (const bo_field *field = bo_node_shape.fields; field->name; field++) {
        const char *text = field->under ? bo_field_text(field, part->node) : NULL;
        if (!text)
            continue;
        if (field != weight_field(part))
            bo_raise(l->work, BO_ERROR_INVALID, "'%s' has %s, but its parent %s (%s)", part->name,
                     field->role, field->misplaced, weight_advice(l, part, field));
        part->weight = link_field(l, field, text);
    }
}

/* Its own expression, of which a kind has at most one. */
static void link_value(bo_linker *l, bo_part *part) {
    for (const bo_field *field = bo_node_shape.fields; field->name; field++) {
        if (!field->role || field->under || !bo_field_applies(field, part->node))
            continue;
        const char *text = bo_field_text(field, part->node);
        if (text || bo_kind_has(part->node->kind, BO_NEEDS_VALUE))
            part->value = link_field(l, field, required(l, text, field->name));
    }
}

static bool is_known(const bo_node *node) {
    return (size_t)node->kind < BO_KIND_COUNT && node->kind != BO_STATE;
}

static const bo_node *guard_of(const bo_node *node) {
    return node->guard && !node->guard->disabled ? node->guard : NULL;
}

/* Whether it has no guard, weight or steps of its own, but perhaps a guard if it `may_have_guard`.
 */
static bool is_bare(const bo_node *node, bool may_have_guard) {
    const bo_node *guard = guard_of(node);
    for (const bo_field *field = bo_node_shape.fields; field->name; field++)
        if (field->under && bo_field_text(field, node))
            return false;
    return (!guard || (may_have_guard && guard->kind == BO_CONDITION && is_bare(guard, false))) &&
           !node->on_success.count && !node->on_failure.count && !node->on_halt.count;
}

static void check_node(bo_linker *l, void *context) {
    bo_part *part = context;
    const char *fault = fault_of(l, part->node);
    if (fault)
        bo_raise(l->work, BO_ERROR_INVALID, "the node '%s' %s", part->name, fault);
    link_weight(l, part);
}

typedef struct placed {
    bo_part *part;
    bo_parts *steps; /* that it is the last of, or NULL in a tree */
} placed;

static void link_own(bo_linker *l, void *context) {
    const placed *p = context;
    link_value(l, p->part);
    link_contents(l, p->part, p->steps);
}

static bo_part *link_node(bo_linker *l, bo_part *parent, const bo_node *node, bo_parts *steps) {
    bo_blame outer = bo_blame_keep(l->work);
    BO_BLAME(l->work, node);
    if (!is_known(node))
        bo_raise(l->work, BO_ERROR_INVALID, "a node is of no known kind (give it one)");
    bo_link_descend(l);
    const char *name = name_of(node);
    node = or_blank(l, node);
    bo_part *part = bo_link_part(l, node->kind, parent, name);
    part->node = node;
    part->description = node->description;
    if (steps)
        *BO_APPEND(l->work, *steps) = part;
    bool sound = bo_link_try(l, check_node, part);
    if (guard_of(node))
        part->guard = bo_link_node(l, part, node->guard);
    if (sound)
        bo_link_try(l, link_own, &(placed){part, steps});

    bo_scope scope = {part, l->mentions.count};
    for (size_t i = 0; i < node->children.count; i++) {
        bo_part *child = bo_link_node(l, part, &node->children.items[i]);
        *BO_APPEND(l->work, part->children) = child;
    }
    if (node->kind == BO_SCOPE)
        bo_link_try(l, bo_link_copies, &scope);

    part->on_success = bo_link_steps(l, part, node->on_success);
    part->on_failure = bo_link_steps(l, part, node->on_failure);
    part->on_halt = bo_link_steps(l, part, node->on_halt);
    l->depth--;
    bo_blame_restore(l->work, outer);
    return part;
}

/* A result that is skipped takes its place. A parent that chooses by guards would end as that does,
 * so there its guard is false. */
static bo_part *link_disabled(bo_linker *l, bo_part *parent, const bo_node *node) {
    bo_node *skip = BO_NEW(l->work, bo_node);
    *skip = (bo_node){.kind = BO_RESULT, .status = BO_SKIPPED, .line = node->line};
    skip->name = is_known(node) ? name_of(node) : node->name;
    if (parent && !parent->state && bo_kind_has(parent->kind, BO_CHOOSES)) {
        skip->guard = BO_NEW(l->work, bo_node);
        *skip->guard = (bo_node){.kind = BO_CONDITION, .when = "false", .line = node->line};
    }
    bo_part *part = link_node(l, parent, skip, NULL);
    part->disabled = node;
    if (part->guard)
        part->guard->disabled = node;
    return part;
}

bo_part *bo_link_node(bo_linker *l, bo_part *parent, const bo_node *node) {
    return node->disabled ? link_disabled(l, parent, node) : link_node(l, parent, node, NULL);
}

static void refuse_step(bo_linker *l, void *context) {
    const bo_part *parent = context;
    bo_raise(l->work, BO_ERROR_INVALID,
             "a step of '%s' must be a plain action, set, send, cancel or receive (use a tree)",
             parent->name);
}

bo_parts bo_link_steps(bo_linker *l, bo_part *parent, bo_nodes steps) {
    bo_blame outer = bo_blame_keep(l->work);
    bo_parts parts = {0};
    bool runs_once = parent->state && steps.items != parent->state->actions.items;
    l->depth--; /* a step is no level of its own */
    for (size_t i = 0; i < steps.count; i++) {
        const bo_node *step = &steps.items[i];
        if (step->disabled)
            continue;
        if (is_known(step) && bo_kind_is(step->kind, BO_CLASS_STEP) && is_bare(step, runs_once)) {
            link_node(l, parent, step, &parts);
        } else {
            BO_BLAME(l->work, step);
            bo_link_try(l, refuse_step, parent);
        }
    }
    l->depth++;
    bo_blame_restore(l->work, outer);
    return parts;
}
