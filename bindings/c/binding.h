/* What the files of the C module share. */
#ifndef BO_BINDING_H
#define BO_BINDING_H

#include "boceto/plan.h"
#include "boceto/search.h"
#include "boceto/text.h"
#include "model/expr.h"
#include "model/shape.h"

#include <lauxlib.h>
#include <lua.h>

/* ---- values.c ---- */

/* Pushes nil, the message and the code. Returns 3. */
int bo_lua_failure(lua_State *L, const bo_error *err);
/* The same and then the fault as a record, for an error that names `file`. Returns 4. */
int bo_lua_failure_in(lua_State *L, const bo_error *err, const char *file);
/* Pushes a boceto.Fault. The message is without its place. */
void bo_lua_push_fault(lua_State *L, bo_status status, bo_place place, const char *message);
/* Pushes true and returns 1 for BO_OK, and is otherwise bo_lua_failure. */
int bo_lua_outcome(lua_State *L, bo_status status, const bo_error *err);

/* Pushes an integer if the number is whole. */
void bo_lua_push_number(lua_State *L, double value);
void bo_lua_push_texts(lua_State *L, bo_texts texts);

/* Each sets a field of the table on top of the stack. NULL text is nil. */
void bo_lua_set_text(lua_State *L, const char *key, const char *text);
void bo_lua_set_texts(lua_State *L, const char *key, bo_texts texts);
void bo_lua_set_number(lua_State *L, const char *key, double value);
void bo_lua_set_flag(lua_State *L, const char *key, bool flag);
void bo_lua_set_function(lua_State *L, const char *key, lua_CFunction function);
/* A position, which Lua counts from 1; nothing for -1. */
void bo_lua_set_index(lua_State *L, const char *key, int index);

/* Pops a value, and adds it to the list under it. */
void bo_lua_append(lua_State *L);
/* Pushes a field of the table on top of the stack, with no metamethod. Returns its type. */
int bo_lua_push_raw(lua_State *L, const char *key);

/* An open file of Lua's io library. */
FILE *bo_lua_check_file(lua_State *L, int index);

/* ---- owners.c ---- */

/* Makes a metatable whose __gc and __close are `close`, with `methods` (or NULL) for __index. */
void bo_lua_class(lua_State *L, const char *name, lua_CFunction close, const luaL_Reg *methods);

/* Pushes a zeroed userdata with that metatable, so that the collector owns what is stored in it. */
void *bo_lua_new(lua_State *L, const char *name, size_t size, int user_values);

/* Pushes a userdata that frees the work's arena when it is collected or closed. */
bo_work *bo_lua_work(lua_State *L);

/* The same, closed when the calling function ends. */
bo_work *bo_lua_scoped_work(lua_State *L);

/* As bo_work_run, but a failure is raised as a Lua error. */
void bo_lua_work_run(lua_State *L, bo_work *work, void (*body)(bo_work *work, void *context),
                     void *context);

/* Pushes a userdata that free()s, when the calling function ends, what is stored at the address. */
void **bo_lua_scoped_block(lua_State *L);

/* Bytes that grow in such a block. Unlike with a luaL_Buffer, the stack stays free for other work.
 */
typedef struct bo_lua_bytes {
    void **block;
    size_t size, room;
} bo_lua_bytes;
void bo_lua_bytes_add(lua_State *L, bo_lua_bytes *to, const void *bytes, size_t size);

/* ---- from_table.c, to_table.c and describe.c ---- */

/* Each pushes the owner of a copy of the table at `index`, and returns the copy; or returns NULL
 * with `err` filled in if the table is not of that shape. Unless `written` is 0, it is the absolute
 * index of a table that gets the table of each record of the copy, under the record's address. */
const bo_behaviour *bo_lua_to_behaviour(lua_State *L, int index, int written, bo_error *err);
/* A behaviour or a game model. The origins of its parts borrow from `core.origins`. */
const void *bo_lua_to_file(lua_State *L, int index, const bo_shape *shape, bool with_origins,
                           bo_error *err);

/* Pushes either as a table, and notes in `core.files` and `core.lines` where its parts came from.
 * `core.origins` gets them too, unless `source`, the absolute index of their file's bytes, is 0. */
void bo_lua_push_file(lua_State *L, const bo_shape *shape, const void *record, int source);

/* The registry's keys for those three tables. */
#define BO_FILES "boceto.files"
#define BO_LINES "boceto.lines"
#define BO_ORIGINS "boceto.origins"

/* Pushes the text of a BO_FIELD_VALUE, as a number or a boolean if it spells one. */
void bo_lua_push_literal(lua_State *L, const char *text);
void bo_lua_push_record(lua_State *L, const bo_shape *shape, const void *record);
/* Copies one field of a record, if it is given, into the table on top of the stack. */
void bo_lua_set_field(lua_State *L, const bo_field *field, const void *record);
void bo_lua_push_expr(lua_State *L, const bo_expr *expr);
/* Is given the table of a part or an edge, on top of the stack, and the record that it was written
 * as. */
typedef void bo_lua_tracer(lua_State *L, const void *record, void *context);
/* Pushes a plan as tables. `trace` may be NULL. */
void bo_lua_push_plan(lua_State *L, const bo_plan *plan, bo_lua_tracer *trace, void *context);

/* ---- What one subject gives the others ---- */

/* The userdata that core.model and core.plan return. */
const bo_model *bo_lua_check_model(lua_State *L, int index);
const bo_plan *bo_lua_check_plan(lua_State *L, int index);
/* Pushes the table that a record behind the open plan at `index` was copied from, or nil. */
void bo_lua_push_written(lua_State *L, int index, const void *record);
/* If the value at the absolute `index` is an open plan, pushes its tables on another state's stack.
 * Each part and edge has the `site` of the table that it was written as, or false if there is no
 * such table. For a parcel of one, pushes what that holds. */
bool bo_lua_send_plan(lua_State *L, int index, lua_State *to);
/* And those of core.cases and core.texts. */
bo_cases *bo_lua_check_cases(lua_State *L, int index);
bo_text_index *bo_lua_check_texts(lua_State *L, int index);
/* The methods of the latter that are in ranking.c. */
int bo_lua_texts_vocabulary(lua_State *L);
int bo_lua_texts_rank(lua_State *L);
int bo_lua_texts_clues(lua_State *L);

/* Reads the flat graph at the absolute index `flat`. Pushes three values, the last its owner. */
const bo_graph *bo_lua_to_graph(lua_State *L, int flat, bo_labels *labels);
/* Pushes a graph as such a table, with the names and conditions in `flat` unless that is NULL. */
void bo_lua_push_graph(lua_State *L, const bo_graph *graph, const bo_labels *labels,
                       const bo_flat *flat);

/* As luaL_checkstring, but it first puts the string at `index` in Unicode form NFC. */
const char *bo_lua_check_name(lua_State *L, int index);

/* One a subject. Each adds its functions to the table on top of the stack. */
void bo_lua_open_assign(lua_State *L);
void bo_lua_open_flatten(lua_State *L);
void bo_lua_open_matcher(lua_State *L);
void bo_lua_open_cases(lua_State *L);
void bo_lua_open_model(lua_State *L);
void bo_lua_open_schema(lua_State *L);
void bo_lua_open_states(lua_State *L);
void bo_lua_open_spelling(lua_State *L);
void bo_lua_open_xml(lua_State *L);
void bo_lua_open_elements(lua_State *L);
void bo_lua_open_texts(lua_State *L);
void bo_lua_open_words(lua_State *L);
void bo_lua_open_frame(lua_State *L);
void bo_lua_open_fs(lua_State *L);
void bo_lua_open_pins(lua_State *L);
void bo_lua_open_process(lua_State *L);
void bo_lua_open_worker(lua_State *L);
void bo_lua_open_pack(lua_State *L);
void bo_lua_open_cache(lua_State *L);
void bo_lua_open_ledger(lua_State *L);
void bo_lua_open_unicode(lua_State *L);
void bo_lua_open_json(lua_State *L);
void bo_lua_open_json_text(lua_State *L);
void bo_lua_open_sandbox(lua_State *L);
void bo_lua_open_plan(lua_State *L);
void bo_lua_open_places(lua_State *L);
void bo_lua_open_program(lua_State *L);
void bo_lua_open_crowd(lua_State *L);

#endif
