/* How the model's structs are spelt as elements.
 *
 * A form lists the fields that eCo has a word for. Every other field of the shape goes in the
 * extension under its own name, so a field added to a shape is read and written with no change
 * here. */
#ifndef BO_FORM_H
#define BO_FORM_H

#include "model/names.h"
#include "model/shape.h"
#include "model/tier.h"
#include "take.h"

typedef struct bo_alias {
    const char *field;
    const char *attribute; /* NULL if the caller deals with the field */
    bool always;           /* eCo writes it even when it is empty */
} bo_alias;

typedef struct bo_form {
    const bo_shape *shape;
    const bo_alias *aliases; /* up to one with no field; NULL for the extension's own elements */
} bo_form;

/* Conditions as eCo's tests. Writing builds a file four times, and most of them are in each. */
typedef struct bo_splittings {
    const bo_work *work; /* whose arena has them; others only look */
    bo_names texts;
    BO_LIST(struct bo_splitting) list;
} bo_splittings;

/* What reading and building share. */
typedef struct bo_codec {
    bo_work *work;
    bo_bytes source;           /* of the tree being read, if it was parsed */
    bo_names variables;        /* of the behaviour being built: these names are not sensors */
    const char *target;        /* of the game being built: eCo's own elements hold its bodies */
    bool unnumbered;           /* a transition that has no id is given none */
    bool literal;              /* a target in another level is not turned into ids */
    bo_spot state;             /* the one being built */
    bo_splittings *splittings; /* may be NULL */
} bo_codec;

/* ---- fields.c ---- */

const bo_alias *bo_form_alias(const bo_form *form, const char *field);

/* For the fields that are one attribute. These return false for any other. */
bool bo_attribute_read(bo_work *work, bo_element *element, const bo_alias *alias,
                       const bo_field *field, void *member);
bool bo_attribute_build(bo_work *work, bo_element *element, const bo_alias *alias,
                        const bo_field *field, const void *member);
const char *bo_number_text(bo_work *work, bo_optional number);

/* ---- record.c ---- */

/* The origin of a part that is read from `element`. */
const bo_origin *bo_origin_read(bo_codec *codec, bo_element *element);

void bo_record_read(bo_codec *codec, bo_element *element, const bo_form *form, void *record);
void bo_record_build(bo_codec *codec, bo_element *element, const bo_form *form, const void *record);

/* The nodes directly inside an element. In one of eCo's, an action is a basicBehaviour. */
bo_nodes bo_nodes_read(bo_codec *codec, const bo_element *parent);
void bo_nodes_build(bo_codec *codec, bo_element *parent, bo_nodes nodes);

/* ---- level.c ---- */

void bo_level_read(bo_codec *codec, const bo_element *parent, bo_level *level);
void bo_level_build(bo_codec *codec, bo_element *parent, const bo_level *level);

/* ---- behaviour.c ---- */

/* Counts an element of a file, as it is parsed, if it is sure to be a part of a plan. Raises once
 * no plan could hold them, so that the rest of such a file is never read. */
void bo_parts_tally(bo_work *work, const bo_element *root, const bo_element *element,
                    size_t *parts);
/* Raises if no plan could hold the transitions and terms of a parsed file of so many bytes. */
void bo_terms_tally(bo_work *work, const bo_element *root, size_t bytes);

void bo_state_read(bo_codec *codec, bo_element *nodo, bo_state *state);
void bo_state_build(bo_codec *codec, bo_element *nodo, const bo_state *state);

/* ---- behaviour.c and game.c: one kind of file each ---- */

typedef struct bo_file_kind {
    const bo_shape *shape;
    bo_space space;
    const char *tag; /* of the root */
    void *(*read)(bo_codec *codec, bo_element *root);
    void (*build)(bo_codec *codec, bo_element *root, const void *model);
} bo_file_kind;

extern const bo_file_kind bo_behaviour_file, bo_model_file;

#endif
