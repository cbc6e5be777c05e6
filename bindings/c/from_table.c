/* Copies a Lua table into the model's structs, by their shapes. Access is raw, so that no script
 * runs, and nothing changes, while a table is being read. */
#include "binding.h"
#include "model/text.h"

#include <limits.h>
#include <math.h>
#include <string.h>

typedef struct reader {
    lua_State *L;
    bo_work *work;
    const bo_shape *shape; /* of the whole */
    void *record;
    int lines;   /* where core.lines is on the stack */
    int origins; /* likewise; 0 if they are not wanted */
    int written; /* likewise, the table that leads from each record back to its own */
    int depth;
    size_t records;
} reader;

/* A level of states or nodes takes at most two records. */
enum { MAX_DEPTH = 2 * BO_MAX_DEPTH, MAX_RECORDS = 8 * BO_MAX_PARTS };

/* Everything below reads the value on top of the stack, and leaves it there. */

static size_t count_keys(lua_State *L) {
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        count++;
    return count;
}

static _Noreturn void mistyped(reader *r, const char *name, const char *wanted) {
    bo_raise(r->work, BO_ERROR_TYPE, "'%s' is a %s (it must be %s)", name, luaL_typename(r->L, -1),
             wanted);
}

static const char *read_bytes(reader *r, const char *name, size_t *length) {
    if (lua_type(r->L, -1) != LUA_TSTRING)
        mistyped(r, name, "a string");
    const char *text = lua_tolstring(r->L, -1, length);
    if (strlen(text) != *length)
        bo_raise(r->work, BO_ERROR_INVALID, "'%s' holds a zero byte (remove it)", name);
    return text;
}

static const char *read_text(reader *r, const char *name) {
    size_t length = 0;
    const char *text = read_bytes(r, name, &length);
    return bo_normalise(r->work, text, length);
}

static const char *read_code(reader *r, const char *name) {
    size_t length = 0;
    const char *text = read_bytes(r, name, &length);
    return bo_copy(r->work, text, length);
}

static double read_number(reader *r, const char *name) {
    if (lua_type(r->L, -1) != LUA_TNUMBER)
        mistyped(r, name, "a number");
    double number = lua_tonumber(r->L, -1);
    if (!isfinite(number))
        bo_raise(r->work, BO_ERROR_INVALID, "'%s' is not finite (give it a plain number)", name);
    return number;
}

static const char *read_value(reader *r, const char *name) {
    switch (lua_type(r->L, -1)) {
    case LUA_TBOOLEAN:
        return lua_toboolean(r->L, -1) ? "true" : "false";
    case LUA_TNUMBER:
        return bo_number_write(read_number(r, name), bo_alloc(r->work, BO_NUMBER_SIZE, 1));
    case LUA_TSTRING:
        return read_text(r, name);
    default:
        mistyped(r, name, "a number, a boolean or a string");
    }
}

/* A list of numbers, as the text "1 2". */
static const char *read_vector(reader *r, const char *name) {
    size_t width = count_keys(r->L);
    const char *text = NULL;
    for (size_t i = 1; i <= width || !text; i++) {
        if (width < 2 || width > 3 || lua_rawgeti(r->L, -1, (lua_Integer)i) != LUA_TNUMBER)
            bo_raise(r->work, BO_ERROR_TYPE,
                     "'%s' is a table but no vector (write a list of two or three numbers)", name);
        const char *lane = read_value(r, name);
        text = text ? bo_format(r->work, "%s %s", text, lane) : lane;
        lua_pop(r->L, 1);
    }
    return text;
}

static int read_count(reader *r, const char *name) {
    double number = read_number(r, name);
    if (number < 0 || number > INT_MAX || number != floor(number))
        bo_raise(r->work, BO_ERROR_INVALID, "'%s' is %g (it must be a whole number from 0)", name,
                 number);
    return (int)number;
}

static int read_word(reader *r, const bo_field *field) {
    const char *word = read_text(r, field->name);
    int index = bo_field_word(field, word);
    if (index < 0 || !*word)
        bo_raise(r->work, BO_ERROR_INVALID, "'%s' cannot be '%s' (choose from %s)", field->name,
                 word, bo_word_list(r->work, field->words));
    return index;
}

static bo_pairs read_pairs(reader *r, const bo_field *field) {
    if (!lua_istable(r->L, -1))
        mistyped(r, field->name, "a table");
    bo_pairs pairs = {0};
    for (lua_pushnil(r->L); lua_next(r->L, -2); lua_pop(r->L, 1)) {
        if (lua_type(r->L, -2) != LUA_TSTRING)
            bo_raise(r->work, BO_ERROR_TYPE, "'%s' has a key that is not a name (write %s)",
                     field->name,
                     strcmp(field->name, "allow") == 0 ? "code = \"the reason\"" : "name = value");
        bo_pair *pair = BO_APPEND(r->work, pairs);
        lua_pushvalue(r->L, -2);
        pair->key = read_text(r, field->name);
        lua_pop(r->L, 1);
        if (field->type == BO_FIELD_REASONS)
            pair->value = read_text(r, bo_format(r->work, "%s.%s", field->name, pair->key));
        else
            pair->value = (field->type == BO_FIELD_CODE ? read_code : read_value)(r, pair->key);
        pair->line = r->work->place.line;
    }
    bo_pairs_sort(r->work, &pairs);
    return pairs;
}

static void read_record(reader *r, const bo_shape *shape, void *record);

static bo_any_list read_list(reader *r, const bo_field *field) {
    if (!lua_istable(r->L, -1))
        mistyped(r, field->name, "a list");
    size_t count = 0, size = field->shape ? field->shape->size : sizeof(char *);
    const char *named = NULL; /* the least, so that the message is the same in every run */
    for (lua_pushnil(r->L); lua_next(r->L, -2); lua_pop(r->L, 1)) {
        const char *key = lua_type(r->L, -2) == LUA_TSTRING ? lua_tostring(r->L, -2) : NULL;
        if (key && (!named || strcmp(key, named) < 0))
            named = key;
        count++;
    }
    if (named)
        bo_raise(r->work, BO_ERROR_TYPE,
                 "'%s' has the named key '%s' (it must be a list: move that outside its braces)",
                 field->name, named);
    char *items = bo_alloc(r->work, count, size);
    for (size_t i = 0; i < count; i++) {
        if (lua_rawgeti(r->L, -1, (lua_Integer)i + 1) == LUA_TNIL)
            bo_raise(r->work, BO_ERROR_TYPE, "'%s' has a gap (it must be a list)", field->name);
        if (field->shape)
            read_record(r, field->shape, items + i * size);
        else
            ((const char **)items)[i] = read_text(r, field->name);
        lua_pop(r->L, 1);
    }
    return (bo_any_list){count ? items : NULL, count};
}

static void read_field(reader *r, const bo_field *field, void *to) {
    switch (field->type) {
    case BO_FIELD_TEXT:
        *(const char **)to = read_text(r, field->name);
        break;
    case BO_FIELD_VALUE:
        *(const char **)to =
            (field->typed && lua_istable(r->L, -1) ? read_vector : read_value)(r, field->name);
        break;
    case BO_FIELD_FLAG:
        if (!lua_isboolean(r->L, -1))
            mistyped(r, field->name, "true or false");
        *(bool *)to = lua_toboolean(r->L, -1);
        break;
    case BO_FIELD_COUNT:
        *(int *)to = read_count(r, field->name);
        break;
    case BO_FIELD_OPTIONAL:
        *(bo_optional *)to = (bo_optional){true, read_number(r, field->name)};
        break;
    case BO_FIELD_WORD:
        *(int *)to = read_word(r, field);
        break;
    case BO_FIELD_VALUES:
    case BO_FIELD_CODE:
    case BO_FIELD_REASONS:
        *(bo_pairs *)to = read_pairs(r, field);
        break;
    case BO_FIELD_TEXTS:
    case BO_FIELD_LIST: {
        bo_any_list list = read_list(r, field);
        memcpy(to, &list, sizeof list);
        break;
    }
    case BO_FIELD_ONE: {
        void *record = bo_alloc(r->work, 1, field->shape->size);
        read_record(r, field->shape, record);
        memcpy(to, &record, sizeof record);
        break;
    }
    }
}

static const char *describe(reader *r, const bo_shape *shape, const void *record) {
    if (shape != &bo_node_shape)
        return shape->name;
    return bo_format(r->work, "%s node", bo_kind_words[((const bo_node *)record)->kind]);
}

/* The keys that shorthand takes, so a slip may have been meant for one. */
static void offer_shorthand(bo_guess *guess, const bo_shape *shape) {
    if (shape == &bo_state_shape || shape == &bo_transition_shape || shape == &bo_node_shape)
        bo_guess_offer(guess, "action");
    for (size_t i = 0; shape == &bo_node_shape && bo_spellings[i].key; i++)
        bo_guess_offer(guess, bo_spellings[i].key);
}

/* What a behaviour is follows from its root, so its `kind` is only checked. */
static bool read_kind(reader *r) {
    static const char *const kinds[] = {"machine", "tree", "variant", NULL};
    return read_word(r, &(bo_field){.name = "kind", .words = kinds}) >= 0;
}

/* The field of a record that other tools, or other parts, call by this word. */
static const char *field_meant(const bo_shape *shape, const void *record, const char *word) {
    static const char *const synonyms[][2] = {
        {"event", "on"},        {"events", "on"},         {"trigger", "on"},
        {"guard", "when"},      {"cond", "when"},         {"condition", "when"},
        {"when", "guard"},      {"source", "from"},       {"target", "to"},
        {"default", "value"},   {"value", "default"},     {"enter", "entry"},
        {"on_enter", "entry"},  {"on_entry", "entry"},    {"on_exit", "exit"},
        {"params", "args"},     {"params", "parameters"}, {"parameters", "args"},
        {"parallel", "regions"}};
    for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++)
        for (const bo_field *field = shape->fields; field->name; field++)
            if (strcmp(synonyms[i][0], word) == 0 && strcmp(synonyms[i][1], field->name) == 0 &&
                bo_field_applies(field, record))
                return field->name;
    return NULL;
}

/* Raises for the first key that is no field of the record. */
static void refuse_strays(reader *r, const bo_shape *shape, const void *record) {
    for (lua_pushnil(r->L); lua_next(r->L, -2); lua_pop(r->L, 1)) {
        if (lua_type(r->L, -2) != LUA_TSTRING)
            bo_raise(r->work, BO_ERROR_INVALID,
                     "a %s has a value with no name (write name = value)",
                     describe(r, shape, record));
        bo_guess guess = {.wrong = lua_tostring(r->L, -2)};
        bool known =
            shape == &bo_behaviour_shape && strcmp(guess.wrong, "kind") == 0 && read_kind(r);
        for (const bo_field *field = shape->fields; field->name && !known; field++)
            known = bo_field_applies(field, record) && strcmp(field->name, guess.wrong) == 0;
        if (known)
            continue;
        for (const bo_field *field = shape->fields; field->name; field++)
            if (bo_field_applies(field, record))
                bo_guess_offer(&guess, field->name);
        offer_shorthand(&guess, shape);
        if (bo_guess_is_exact(&guess))
            bo_raise(r->work, BO_ERROR_INVALID,
                     "'%s' clashes with another key of this %s, or has a wrong value (keep one, or "
                     "give each a table of its own)",
                     guess.wrong, describe(r, shape, record));
        const char *meant = field_meant(shape, record, guess.wrong);
        bo_raise(r->work, BO_ERROR_UNKNOWN, "'%s' is no field of this %s (%s)", guess.wrong,
                 describe(r, shape, record),
                 meant ? bo_format(r->work, "write '%s' instead", meant)
                       : bo_guess_advice(r->work, &guess, "remove it"));
    }
}

static const bo_origin *read_origin(reader *r) {
    lua_State *L = r->L;
    const bo_origin *first = NULL, **end = &first;
    int top = lua_gettop(L);
    lua_pushvalue(L, -1);
    lua_rawget(L, r->origins);
    for (int count = 0; lua_istable(L, -1) && count < BO_MAX_DEPTH; count++) {
        bo_origin *origin = BO_NEW(r->work, bo_origin);
        if (bo_lua_push_raw(L, "bytes") == LUA_TSTRING) {
            origin->bytes = lua_tolstring(L, -1, &origin->size);
            *end = origin;
            end = &origin->next;
        }
        lua_pop(L, 1);
        bo_lua_push_raw(L, "element");
        origin->element = (size_t)lua_tointeger(L, -1);
        lua_pop(L, 1);
        origin->arg = bo_lua_push_raw(L, "arg") == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
        lua_pop(L, 1);
        bo_lua_push_raw(L, "absorbed");
        origin->absorbed = lua_toboolean(L, -1);
        lua_pop(L, 1);
        bo_lua_push_raw(L, "next");
        lua_remove(L, -2);
    }
    lua_settop(L, top);
    return first;
}

static void read_record(reader *r, const bo_shape *shape, void *record) {
    if (!lua_istable(r->L, -1))
        mistyped(r, shape->name, "a table");
    if (++r->depth > MAX_DEPTH || ++r->records > MAX_RECORDS || !lua_checkstack(r->L, 8))
        bo_raise(r->work, BO_ERROR_LIMIT,
                 "the %s is too large, too deep, or holds itself (the limits are %d parts and %d "
                 "levels)",
                 r->shape->name, BO_MAX_PARTS, BO_MAX_DEPTH);

    /* A part added by a script has no line, and takes that of what holds it. */
    int outer_line = r->work->place.line;
    lua_pushvalue(r->L, -1);
    if (lua_rawget(r->L, r->lines) == LUA_TNUMBER)
        r->work->place.line = (int)lua_tointeger(r->L, -1);
    lua_pop(r->L, 1);
    BO_LINE(shape, record) = r->work->place.line;
    if (r->origins)
        BO_ORIGIN(shape, record) = read_origin(r);
    if (r->written) {
        lua_pushvalue(r->L, -1);
        lua_rawsetp(r->L, r->written, record);
    }

    const bo_field *missing = NULL;
    size_t unread = count_keys(r->L);
    for (const bo_field *field = shape->fields; field->name; field++) {
        if (!bo_field_applies(field, record))
            continue;
        if (bo_lua_push_raw(r->L, field->name) != LUA_TNIL) {
            read_field(r, field, (char *)record + field->offset);
            unread--;
        } else if (field->required && !missing) {
            missing = field;
        }
        lua_pop(r->L, 1);
    }
    /* A misspelt field says more than the gap that it leaves, unless the gap is a node's kind. */
    bool kindless = shape == &bo_node_shape && missing == shape->fields;
    if (unread && !kindless)
        refuse_strays(r, shape, record);
    if (missing) {
        const char *noun = kindless ? shape->name : describe(r, shape, record);
        bo_raise(r->work, BO_ERROR_INVALID, "%s has no '%s' (give it one)",
                 bo_lua_push_raw(r->L, "name") == LUA_TSTRING
                     ? bo_format(r->work, "the %s '%s'", noun, lua_tostring(r->L, -1))
                     : bo_format(r->work, "this %s", noun),
                 missing->name);
    }
    r->work->place.line = outer_line;
    r->depth--;
}

static void read_whole(bo_work *work, void *context) {
    reader *r = context;
    lua_getfield(r->L, LUA_REGISTRYINDEX, BO_FILES);
    lua_pushvalue(r->L, -2);
    if (lua_rawget(r->L, -2) == LUA_TSTRING)
        work->place.file = bo_format(work, "%s", lua_tostring(r->L, -1));
    lua_pop(r->L, 2);
    r->record = bo_alloc(work, 1, r->shape->size);
    BO_FILE(r->shape, r->record) = work->place.file;
    read_record(r, r->shape, r->record);
}

static const void *read_table(lua_State *L, int index, const bo_shape *shape, bool with_origins,
                              int written, bo_error *err) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, 8, NULL);
    bo_work *work = bo_lua_work(L);
    int top = lua_gettop(L);
    lua_getfield(L, LUA_REGISTRYINDEX, BO_LINES);
    lua_getfield(L, LUA_REGISTRYINDEX, BO_ORIGINS);
    lua_pushvalue(L, index);
    reader r = {.L = L,
                .work = work,
                .shape = shape,
                .lines = top + 1,
                .origins = with_origins ? top + 2 : 0,
                .written = written};
    bo_status status = bo_work_run(work, read_whole, &r, err);
    lua_settop(L, top);
    return status == BO_OK ? r.record : NULL;
}

const bo_behaviour *bo_lua_to_behaviour(lua_State *L, int index, int written, bo_error *err) {
    return read_table(L, index, &bo_behaviour_shape, false, written, err);
}

const void *bo_lua_to_file(lua_State *L, int index, const bo_shape *shape, bool with_origins,
                           bo_error *err) {
    return read_table(L, index, shape, with_origins, 0, err);
}
