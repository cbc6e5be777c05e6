/* Copies the model's structs into Lua tables, by their shapes. */
#include "binding.h"
#include "model/text.h"

#include <string.h>

/* Text becomes a number only if that number is written as the same text, so "007" stays. */
void bo_lua_push_literal(lua_State *L, const char *text) {
    char buffer[BO_NUMBER_SIZE];
    double number = 0;
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        lua_pushboolean(L, *text == 't');
    else if (bo_number_read(text, &number) && strcmp(text, "-0") != 0 &&
             strcmp(bo_number_write(number, buffer), text) == 0)
        bo_lua_push_number(L, number);
    else
        lua_pushstring(L, text);
}

static void push_pairs(lua_State *L, const bo_field *field, const bo_pairs *pairs) {
    lua_createtable(L, 0, (int)pairs->count);
    for (size_t i = 0; i < pairs->count; i++) {
        if (field->type != BO_FIELD_VALUES)
            lua_pushstring(L, pairs->items[i].value);
        else
            bo_lua_push_literal(L, pairs->items[i].value);
        lua_setfield(L, -2, pairs->items[i].key);
    }
}

/* Where the file's bytes are on the stack, or 0 for no origins, and the element being copied. */
typedef struct reading {
    int bytes;
    size_t element;
    bool planned; /* what only files have is left out */
} reading;

static void push_record(lua_State *L, const bo_shape *shape, const void *record, reading outer);

static void push_list(lua_State *L, const bo_field *field, const void *from, reading source) {
    bo_any_list list;
    memcpy(&list, from, sizeof list);
    lua_createtable(L, (int)list.count, 0);
    for (size_t i = 0; i < list.count; i++) {
        if (field->shape)
            push_record(L, field->shape, (char *)list.items + i * field->shape->size, source);
        else
            lua_pushstring(L, ((const char **)list.items)[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

/* Returns false, and pushes nothing, for a field that is not given. */
static bool push_field(lua_State *L, const bo_field *field, const void *from, reading source) {
    const void *pointer = NULL;
    int top = lua_gettop(L);
    switch (field->type) {
    case BO_FIELD_TEXT:
        if (*(const char *const *)from)
            lua_pushstring(L, *(const char *const *)from);
        break;
    case BO_FIELD_VALUE:
        if (*(const char *const *)from)
            bo_lua_push_literal(L, *(const char *const *)from);
        break;
    case BO_FIELD_FLAG:
        if (*(const bool *)from)
            lua_pushboolean(L, true);
        break;
    case BO_FIELD_COUNT:
        if (*(const int *)from)
            lua_pushinteger(L, *(const int *)from);
        break;
    case BO_FIELD_OPTIONAL:
        if (((const bo_optional *)from)->given)
            bo_lua_push_number(L, ((const bo_optional *)from)->value);
        break;
    case BO_FIELD_WORD:
        if (*field->words[*(const int *)from])
            lua_pushstring(L, field->words[*(const int *)from]);
        break;
    case BO_FIELD_VALUES:
    case BO_FIELD_CODE:
        push_pairs(L, field, from);
        break;
    case BO_FIELD_REASONS:
        if (((const bo_pairs *)from)->count)
            push_pairs(L, field, from);
        break;
    case BO_FIELD_TEXTS:
    case BO_FIELD_LIST:
        if (!field->feature || bo_field_is_given(field, from))
            push_list(L, field, from, source);
        break;
    case BO_FIELD_ONE:
        memcpy(&pointer, from, sizeof pointer);
        if (pointer)
            push_record(L, field->shape, pointer, source);
        break;
    }
    return lua_gettop(L) > top;
}

static void set_field(lua_State *L, const bo_field *field, const void *record, reading source) {
    bool wanted = !source.planned || field->feature <= BO_FEATURES_PLANNED;
    if (wanted && bo_field_applies(field, record) &&
        push_field(L, field, (const char *)record + field->offset, source))
        lua_setfield(L, -2, field->name);
}

/* A vector's value is a list, unless it is malformed. */
static bool set_vector(lua_State *L, const bo_shape *shape, const bo_field *field,
                       const void *record) {
    int width = field->typed ? bo_type_width(bo_record_type(shape, record)) : 0;
    const char *text = width ? bo_field_text(field, record) : NULL;
    double lanes[3];
    if (!text || bo_vector_read(text, lanes) != width)
        return false;
    lua_createtable(L, width, 0);
    for (int i = 0; i < width; i++) {
        bo_lua_push_number(L, lanes[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, field->name);
    return true;
}

void bo_lua_set_field(lua_State *L, const bo_field *field, const void *record) {
    set_field(L, field, record, (reading){0});
}

/* Pops a value, and keeps it in one of the weak tables for the table under it. */
static void remember(lua_State *L, const char *where) {
    if (lua_getfield(L, LUA_REGISTRYINDEX, where) == LUA_TTABLE) { /* a sandbox has none */
        lua_pushvalue(L, -3);
        lua_pushvalue(L, -3);
        lua_rawset(L, -3);
    }
    lua_pop(L, 2);
}

static void push_record(lua_State *L, const bo_shape *shape, const void *record, reading outer) {
    reading source = {outer.bytes, outer.bytes ? BO_ORIGIN(shape, record)->element : 0,
                      outer.planned};
    luaL_checkstack(L, 8, NULL);
    lua_createtable(L, 0, 8);
    for (const bo_field *field = shape->fields; field->name; field++)
        if (!set_vector(L, shape, field, record))
            set_field(L, field, record, source);
    int line = BO_LINE(shape, record);
    if (line) {
        lua_pushinteger(L, line);
        remember(L, BO_LINES);
    }
    if (source.bytes) {
        bool has_id = shape == &bo_state_shape || shape == &bo_transition_shape;
        lua_createtable(L, 0, has_id ? 4 : 2);
        lua_pushvalue(L, source.bytes);
        lua_setfield(L, -2, "bytes");
        bo_lua_set_number(L, "element", (double)source.element);
        if (has_id) {
            bo_lua_set_number(L, "level", (double)outer.element);
            lua_getfield(L, -2, "id");
            lua_setfield(L, -2, "id");
        }
        remember(L, BO_ORIGINS);
    }
}

void bo_lua_push_record(lua_State *L, const bo_shape *shape, const void *record) {
    push_record(L, shape, record, (reading){.planned = true});
}

void bo_lua_push_file(lua_State *L, const bo_shape *shape, const void *record, int source) {
    push_record(L, shape, record, (reading){.bytes = source});
    if (shape == &bo_behaviour_shape) {
        const bo_behaviour *behaviour = record;
        bo_lua_set_text(L, "kind",
                        behaviour->of     ? "variant"
                        : behaviour->root ? "tree"
                                          : "machine");
    }
    lua_pushstring(L, BO_FILE(shape, record));
    remember(L, BO_FILES);
}
