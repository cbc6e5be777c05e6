/* The schema as Lua tables, as bindings/meta/schema.lua describes them. */
#include "binding.h"

static void set_value(lua_State *L, const char *key, const char *text) {
    if (text) {
        bo_lua_push_literal(L, text);
        lua_setfield(L, -2, key);
    }
}

/* Lists the words that have a bit in `bits`. */
static void set_words(lua_State *L, const char *key, const char *const *words, uint32_t bits) {
    lua_newtable(L);
    for (int i = 0; words[i]; i++) {
        if (*words[i] && bits >> i & 1U) {
            lua_pushstring(L, words[i]);
            bo_lua_append(L);
        }
    }
    lua_setfield(L, -2, key);
}

static void push_field(lua_State *L, const bo_field *field) {
    static const char *const types[] = {"text",   "value", "flag",    "count", "optional", "word",
                                        "values", "code",  "reasons", "texts", "one",      "list"};
    lua_newtable(L);
    bo_lua_set_text(L, "name", field->name);
    bo_lua_set_text(L, "type", types[field->type]);
    bo_lua_set_text(L, "shape", field->shape ? field->shape->name : NULL);
    if (field->words)
        set_words(L, "words", field->words, field->choices ? field->choices : UINT32_MAX);
    if (field->kinds)
        set_words(L, "kinds", bo_kind_words, field->kinds);
    if (field->under)
        set_words(L, "under", bo_kind_words, field->under);
    bo_lua_set_text(L, "under_mode", field->under_mode ? bo_mode_words[field->under_mode] : NULL);
    bo_lua_set_flag(L, "required", field->required);
    bo_lua_set_flag(L, "steps", field->steps);
    bo_lua_set_flag(L, "guarded", field->guarded);
    bo_lua_set_flag(L, "typed", field->typed);
    bo_lua_set_text(L, "feature",
                    field->feature & BO_FEATURES_PLANNED ? bo_feature_word(field->feature) : NULL);
    bo_lua_set_text(L, "names", field->names);
    bo_lua_set_text(L, "expression", field->expression);
    bo_lua_set_text(L, "label", field->label);
    bo_lua_set_text(L, "absent", field->absent);
    set_value(L, "default", field->initial);
    set_value(L, "stand_in", field->stand_in);
}

static void set_shape(lua_State *L, const bo_shape *shape) {
    lua_newtable(L);
    for (const bo_field *field = shape->fields; field->name; field++) {
        push_field(L, field);
        bo_lua_append(L);
    }
    lua_setfield(L, -2, shape->name);
}

static void push_kind(lua_State *L, bo_kind kind) {
    static const char *const classes[] = {"step",      "leaf",    "branch",
                                          "decorator", "foreign", "state"};
    static const char *const traits[] = {"runs",    "keeps_place", "keeps_number", "keeps_marks",
                                         "chooses", "needs_value", "uncompiled"};
    const bo_kind_row *row = &bo_kinds[kind];
    lua_newtable(L);
    bo_lua_set_text(L, "name", row->word);
    bo_lua_set_text(L, "class", classes[row->class]);
    bo_lua_set_number(L, "least", (double)row->least);
    if (row->most != BO_MANY)
        bo_lua_set_number(L, "most", (double)row->most);
    set_words(L, "modes", bo_mode_words, row->modes);
    for (size_t i = 0; i < sizeof traits / sizeof *traits; i++)
        bo_lua_set_flag(L, traits[i], row->traits >> i & 1U);
    bo_lua_set_text(L, "icon", bo_looks[kind].icon);
    bo_lua_set_text(L, "family", bo_looks[kind].family);
    bo_lua_set_text(L, "plain", bo_looks[kind].plain);
}

static void push_spelling(lua_State *L, const bo_spelling *spelling) {
    lua_newtable(L);
    bo_lua_set_text(L, "key", spelling->key);
    bo_lua_set_text(L, "kind", bo_kind_words[spelling->kind]);
    bo_lua_set_text(L, "field", spelling->field);
    bo_lua_set_text(L, "also", spelling->also);
    bo_lua_set_text(L, "title", spelling->title);
    bo_lua_set_text(L, "hint", spelling->hint);
    bo_lua_set_flag(L, "bare", spelling->bare);
    set_value(L, "sample", spelling->sample);
    lua_newtable(L);
    for (size_t i = 0; i < sizeof spelling->implies / sizeof *spelling->implies; i++)
        set_value(L, spelling->implies[i].key, spelling->implies[i].value);
    lua_setfield(L, -2, "implies");
}

static int l_schema(lua_State *L) {
    lua_newtable(L);
    lua_newtable(L);
    for (const bo_shape *const *shape = bo_shapes; *shape; shape++)
        set_shape(L, *shape);
    lua_setfield(L, -2, "shapes");
    lua_newtable(L);
    for (int kind = 0; kind < BO_KIND_COUNT; kind++) {
        push_kind(L, (bo_kind)kind);
        bo_lua_append(L);
    }
    lua_setfield(L, -2, "kinds");
    lua_newtable(L);
    for (const bo_spelling *spelling = bo_spellings; spelling->key; spelling++) {
        push_spelling(L, spelling);
        bo_lua_append(L);
    }
    lua_setfield(L, -2, "spellings");
    return 1;
}

void bo_lua_open_schema(lua_State *L) {
    static const luaL_Reg functions[] = {{"schema", l_schema}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
