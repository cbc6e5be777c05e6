/* Copies a plan into Lua tables, as bindings/meta/plan.lua describes them. */
#include "binding.h"
#include "model/part.h"
#include "model/text.h"

#include <string.h>

/* Empty text is left out. */
static void set_given(lua_State *L, const char *key, const char *text) {
    if (text && *text)
        bo_lua_set_text(L, key, text);
}

static void set_place(lua_State *L, bo_place place) {
    set_given(L, "file", place.file);
    bo_lua_set_index(L, "line", place.line - 1);
}

void bo_lua_push_expr(lua_State *L, const bo_expr *expr) {
    luaL_checkstack(L, 4, NULL);
    const bo_operator *row = &bo_operators[expr->op];
    lua_createtable(L, row->arity, 4);
    set_given(L, "op", row->name);
    set_given(L, "type", bo_type_words[expr->type]);
    bo_lua_set_text(L, "name", expr->name);
    if (expr->op == BO_OP_CONSTANT) {
        if (expr->type == BO_TYPE_BOOLEAN)
            lua_pushboolean(L, expr->value != 0);
        else
            lua_pushnumber(L, expr->value);
        lua_setfield(L, -2, "value");
    }
    if (row->referent != BO_REFERS_NOWHERE)
        bo_lua_set_index(L, "index", (int)expr->index);
    if (expr->written) {
        bo_lua_push_expr(L, expr->written);
        lua_setfield(L, -2, "written");
    }
    for (int i = 0; i < row->arity; i++) {
        bo_lua_push_expr(L, expr->operands[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

static void set_expr(lua_State *L, const char *key, const bo_expr *expr) {
    if (expr) {
        bo_lua_push_expr(L, expr);
        lua_setfield(L, -2, key);
    }
}

/* `all` is where the list of every part's table is on the stack. */
static void set_part(lua_State *L, int all, const char *key, const bo_part *part) {
    if (part) {
        lua_rawgeti(L, all, (lua_Integer)part->index + 1);
        lua_setfield(L, -2, key);
    }
}

static void set_parts(lua_State *L, int all, const char *key, bo_parts parts) {
    lua_createtable(L, (int)parts.count, 0);
    for (size_t i = 0; i < parts.count; i++) {
        lua_rawgeti(L, all, (lua_Integer)parts.items[i]->index + 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, key);
}

static void set_true(lua_State *L, const char *key, bool flag) {
    if (flag)
        bo_lua_set_flag(L, key, true);
}

/* The events that an edge is on, and its condition with them and without. */
static void set_trigger(lua_State *L, const bo_edge *edge) {
    lua_createtable(L, (int)edge->on.count, 0);
    for (size_t i = 0; i < edge->on.count; i++) {
        lua_pushinteger(L, (lua_Integer)edge->on.items[i] + 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "on");
    set_expr(L, "when", edge->when);
    if (edge->rest == edge->when) {
        lua_getfield(L, -1, "when");
        lua_setfield(L, -2, "rest");
    } else {
        set_expr(L, "rest", edge->rest);
    }
}

static void set_edges(lua_State *L, int all, const bo_part *state) {
    lua_createtable(L, (int)state->edges.count, 0);
    for (size_t i = 0; i < state->edges.count; i++) {
        const bo_edge *edge = &state->edges.items[i];
        lua_createtable(L, 0, 16);
        set_trigger(L, edge);
        set_given(L, "text", edge->source->when);
        set_given(L, "description", edge->source->description);
        set_part(L, all, "to", edge->to);
        set_parts(L, all, "also", edge->also);
        set_part(L, all, "domain", edge->domain);
        set_true(L, "inside", edge->inside);
        set_parts(L, all, "actions", edge->actions);
        set_place(L, edge->place);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "edges");
}

static void set_args(lua_State *L, const bo_part *part) {
    lua_createtable(L, (int)part->args.count, 0);
    for (size_t i = 0; i < part->args.count; i++) {
        bo_lua_push_expr(L, part->args.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "args");
}

static void set_options(lua_State *L, const bo_part *part) {
    for (const bo_field *field = bo_node_shape.fields; field->name; field++)
        if (field->kinds && (field->type == BO_FIELD_WORD || field->type == BO_FIELD_FLAG ||
                             field->type == BO_FIELD_COUNT))
            bo_lua_set_field(L, field, part->node);
    set_given(L, "type", part->node->type);
    set_given(L, "history", bo_history_words[part->history]);
    set_given(L, "marker", bo_marker_words[part->marker]);
    set_given(L, "precedence", bo_precedence_words[part->precedence]);
    set_true(L, "regions", part->regions);
    set_true(L, "settle", part->settle);
    set_true(L, "raises", part->raises);
    if (part->state)
        set_given(L, "final", bo_result_words[part->state->final]);

    if (part->kind == BO_ACTION)
        bo_lua_set_index(L, "action", (int)part->subject);
    else if (part->kind == BO_SET)
        bo_lua_set_index(L, "variable", (int)part->subject);
    else if (part->kind == BO_CANCEL)
        bo_lua_set_index(L, "event", (int)part->subject);
    else if (part->kind == BO_SEND || part->kind == BO_RECEIVE)
        bo_lua_set_index(L, part->event ? "event" : "message", (int)part->subject);
}

static void fill_part(lua_State *L, int all, const bo_part *part) {
    set_given(L, "kind", part->kind == BO_STATE ? "state" : bo_kind_words[part->kind]);
    bo_lua_set_index(L, "index", (int)part->index);
    bo_lua_set_text(L, "name", part->name);
    set_given(L, "description", part->description);
    set_given(L, "use", part->use);
    set_place(L, part->place);
    set_part(L, all, "parent", part->parent);
    set_part(L, all, "initial", part->initial);
    set_part(L, all, "tree", part->tree);
    set_part(L, all, "guard", part->guard);
    set_parts(L, all, "children", part->children);
    set_parts(L, all, "actions", part->actions);
    set_parts(L, all, "entry", part->entry);
    set_parts(L, all, "exit", part->exit);
    set_parts(L, all, "on_success", part->on_success);
    set_parts(L, all, "on_failure", part->on_failure);
    set_parts(L, all, "on_halt", part->on_halt);
    set_expr(L, "weight", part->weight);
    set_expr(L, "value", part->value);
    set_expr(L, "delay", part->delay);
    set_edges(L, all, part);
    set_args(L, part);
    set_options(L, part);
}

static void set_width(lua_State *L, int width) {
    if (width)
        bo_lua_set_number(L, "width", width);
}

static void set_variables(lua_State *L, int all, const bo_plan *plan) {
    static const char *const roles[] = {"", "field", "dt", "draw"};
    lua_createtable(L, (int)plan->variables.count, 0);
    for (size_t i = 0; i < plan->variables.count; i++) {
        const bo_plan_variable *variable = &plan->variables.items[i];
        lua_createtable(L, 0, 6);
        set_given(L, "name", variable->declared->name);
        set_given(L, "type", bo_type_words[variable->declared->type]);
        set_given(L, "description", variable->declared->description);
        set_expr(L, "initial", variable->initial);
        set_part(L, all, "owner", variable->owner);
        set_true(L, "team", variable->team);
        set_given(L, "role", roles[variable->role]);
        set_width(L, variable->declared->width);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "variables");
}

static void set_constants(lua_State *L, const bo_plan *plan) {
    lua_createtable(L, (int)plan->constants.count, 0);
    for (size_t i = 0; i < plan->constants.count; i++) {
        const bo_plan_constant *constant = &plan->constants.items[i];
        lua_createtable(L, 0, 6);
        set_given(L, "name", constant->name);
        set_given(L, "type", bo_type_words[constant->type]);
        set_width(L, constant->width);
        set_expr(L, "value", constant->value);
        if (constant->min.given)
            bo_lua_set_number(L, "min", constant->min.value);
        if (constant->max.given)
            bo_lua_set_number(L, "max", constant->max.value);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "constants");
}

static void set_features(lua_State *L, unsigned features) {
    lua_newtable(L);
    for (size_t i = 0; bo_feature_words[i]; i++)
        set_true(L, bo_feature_words[i], features >> i & 1U);
    lua_setfield(L, -2, "features");
}

/* The functions that follow add what only the linker knows to the table of a declaration. */
static void add_widths(lua_State *L, const char *key, bo_variables lanes) {
    for (size_t i = 0; i < lanes.count; i++) {
        if (!lanes.items[i].width)
            continue;
        lua_getfield(L, -1, key);
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        set_width(L, lanes.items[i].width);
        lua_pop(L, 2);
    }
}

static void add_to_sensors(lua_State *L, const bo_plan *plan, size_t i) {
    set_width(L, plan->sensors.items[i]->width);
    add_widths(L, "parameters", plan->sensors.items[i]->parameters);
}

static void add_to_actions(lua_State *L, const bo_plan *plan, size_t i) {
    add_widths(L, "parameters", plan->actions.items[i]->parameters);
}

static void add_to_messages(lua_State *L, const bo_plan *plan, size_t i) {
    add_widths(L, "fields", plan->messages.items[i]->fields);
}

static void add_to_events(lua_State *L, const bo_plan *plan, size_t i) {
    const bo_plan_event *use = &plan->event_uses.items[i];
    add_widths(L, "fields", plan->events.items[i]->fields);
    bo_lua_set_index(L, "message", (int)use->message);
    set_true(L, "flagged", use->flagged);
    lua_createtable(L, (int)use->kept.count, 0);
    for (size_t k = 0; k < use->kept.count; k++) {
        lua_createtable(L, 0, 2);
        bo_lua_set_index(L, "field", (int)use->kept.items[k].field);
        bo_lua_set_index(L, "variable", (int)use->kept.items[k].variable);
        lua_rawseti(L, -2, (lua_Integer)k + 1);
    }
    lua_setfield(L, -2, "kept");
}

#define SET_DECLARATIONS(list, shape)                                                              \
    lua_createtable(L, (int)plan->list.count, 0);                                                  \
    for (size_t i = 0; i < plan->list.count; i++) {                                                \
        bo_lua_push_record(L, &(shape), plan->list.items[i]);                                      \
        add_to_##list(L, plan, i);                                                                 \
        lua_rawseti(L, -2, (lua_Integer)i + 1);                                                    \
    }                                                                                              \
    lua_setfield(L, -2, #list)

/* Traces the table of a part, which is on top of the stack, and those of its edges. */
static void trace_part(lua_State *L, const bo_part *part, bo_lua_tracer *trace, void *context) {
    trace(L, bo_part_written(part), context);
    lua_getfield(L, -1, "edges");
    for (size_t i = 0; i < part->edges.count; i++) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        trace(L, part->edges.items[i].source, context);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

void bo_lua_push_plan(lua_State *L, const bo_plan *plan, bo_lua_tracer *trace, void *context) {
    size_t size = 2 * plan->parts.count * sizeof(size_t);
    size_t *numbers = memset(lua_newuserdatauv(L, size, 0), 0, size);
    bo_plan_number(plan, numbers);
    lua_createtable(L, (int)plan->parts.count, 0);
    int all = lua_gettop(L);
    for (size_t i = 0; i < plan->parts.count; i++) {
        lua_createtable(L, 0, 32);
        lua_rawseti(L, all, (lua_Integer)i + 1);
    }
    for (size_t i = 0; i < plan->parts.count; i++) {
        lua_rawgeti(L, all, (lua_Integer)i + 1);
        fill_part(L, all, plan->parts.items[i]);
        bo_lua_set_index(L, "number", (int)numbers[i] - 1);
        if (trace)
            trace_part(L, plan->parts.items[i], trace, context);
        lua_pop(L, 1);
    }

    lua_newtable(L);
    set_given(L, "name", plan->behaviour->name ? plan->behaviour->name : plan->root->name);
    set_given(L, "kind", plan->base->root ? "tree" : "machine");
    if (plan->base != plan->behaviour)
        set_given(L, "base", plan->base->name);
    set_given(L, "description", plan->behaviour->description);
    set_part(L, all, "root", plan->root);
    SET_DECLARATIONS(sensors, bo_sensor_shape);
    SET_DECLARATIONS(events, bo_sensor_shape);
    SET_DECLARATIONS(actions, bo_action_shape);
    SET_DECLARATIONS(messages, bo_message_shape);
    set_variables(L, all, plan);
    set_constants(L, plan);
    set_features(L, plan->features);
    bo_lua_set_number(L, "mailbox", plan->mailbox);
    if (plan->queue)
        bo_lua_set_number(L, "queue", plan->queue);
    lua_insert(L, all);
    lua_setfield(L, -2, "parts");
    lua_remove(L, -2);
}
