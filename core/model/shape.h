/* The schema: the language as data. With the rows of runtime/kinds.h, it describes each field of
 * the model's structs, and how each kind of node is spelt and shown. Reading, writing and linking
 * follow it, and Lua gets it from `core.schema`. A field has one name everywhere. */
#ifndef BO_SHAPE_H
#define BO_SHAPE_H

#include "model/features.h"
#include "runtime/kinds.h"

typedef enum bo_field_type {
    BO_FIELD_TEXT,     /* const char * */
    BO_FIELD_VALUE,    /* const char * that may spell a number or a boolean */
    BO_FIELD_FLAG,     /* bool */
    BO_FIELD_COUNT,    /* int, not negative */
    BO_FIELD_OPTIONAL, /* bo_optional */
    BO_FIELD_WORD,     /* an enum, spelt by `words`; "" is a value that is left out */
    BO_FIELD_VALUES,   /* bo_pairs whose values are as BO_FIELD_VALUE */
    BO_FIELD_CODE,     /* bo_pairs whose values are kept byte for byte */
    BO_FIELD_REASONS,  /* bo_pairs whose values are text; Lua has no table for none */
    BO_FIELD_TEXTS,    /* bo_texts */
    BO_FIELD_ONE,      /* a pointer to a `shape`, or NULL */
    BO_FIELD_LIST      /* a BO_LIST of `shape` */
} bo_field_type;

typedef struct bo_shape bo_shape;

typedef struct bo_field {
    const char *name;
    bo_field_type type;
    size_t offset;
    const char *const *words;
    const bo_shape *shape;
    const char *tag;        /* in our XML, of the element around its nodes, or else of each item */
    const char *key, *text; /* of a BO_FIELD_REASONS, the two attributes of each item */
    uint32_t kinds;         /* in a node, a bit for each bo_kind that has the field; 0 means all */
    bool required;
    uint32_t choices; /* a bit for each of `words` that makes sense; 0 means all */
    bool steps;       /* its nodes are steps */
    bool guarded;     /* and they may have guards */
    bool typed;       /* it is a value of its record's `type`, so it may be a vector */
    bo_feature
        feature; /* that a record has by giving it; Lua has no table for such an empty list */

    /* What it names: an "action", "variable", "message", "event", "behaviour" or "state". */
    const char *names;
    const char *expression; /* the type of the expression that it holds, or "any" */
    const char *role;       /* what messages call that; given if it is linked in the usual way */

    /* A field that a node has for its parent to weigh it by: the parent's kinds, its mode if that
     * matters, and what is wrong under any other, with the usual way out. */
    uint32_t under;
    bo_mode under_mode;
    const char *misplaced, *remedy;

    const char *label;    /* in a form */
    const char *initial;  /* the value that it has when it is left out */
    const char *absent;   /* or what leaving it out means, in words */
    const char *stand_in; /* what a sketch gives it, where it cannot be left out */
} bo_field;

struct bo_shape {
    const char *name;
    const bo_field *fields;               /* up to one with no name */
    size_t size, line, origin;            /* of the struct, and the offsets of those two members */
    size_t description, allow, conflicts; /* and of these */
    size_t file, arena;                   /* and of these, in a behaviour or a game model */
};

#define BO_LINE(shape, record) (*(int *)((char *)(record) + (shape)->line))
#define BO_ORIGIN(shape, record) (*(const bo_origin **)((char *)(record) + (shape)->origin))
#define BO_DESCRIPTION(shape, record) (*(const char **)((char *)(record) + (shape)->description))
#define BO_ALLOW(shape, record) (*(bo_allowances *)((char *)(record) + (shape)->allow))
#define BO_CONFLICTS(shape, record)                                                                \
    (*(const bo_conflicts *)((const char *)(record) + (shape)->conflicts))
#define BO_FILE(shape, record) (*(const char **)((char *)(record) + (shape)->file))
#define BO_ARENA(shape, record) (*(bo_arena **)((char *)(record) + (shape)->arena))

/* Any BO_LIST. Copy it in and out with memcpy. */
typedef BO_LIST(void) bo_any_list;

extern const bo_shape bo_model_shape, bo_sensor_shape, bo_actuator_shape, bo_action_shape,
    bo_message_shape, bo_property_shape, bo_variable_shape, bo_parameter_shape, bo_behaviour_shape,
    bo_state_shape, bo_transition_shape, bo_node_shape, bo_constant_shape;
/* All of those, and NULL. */
extern const bo_shape *const bo_shapes[];

/* A short spelling of a node, such as { "Shoot", cooldown = 500 }, and its entry in a palette. */
typedef struct bo_spelling {
    const char *key;
    const char *field; /* the one that takes the key's value; with none, the value is `true` */
    const char *title, *hint;
    const char *also;   /* a second field that takes it */
    bo_pair implies[2]; /* the fields that the key itself sets */
    const char *sample; /* the key's value in a new node */
    bo_kind kind;
    bool bare; /* `true` leaves the field out */
} bo_spelling;

/* Up to one with no key. */
extern const bo_spelling bo_spellings[];

/* How a kind of node is shown. */
typedef struct bo_look {
    const char *icon, *family;
    const char *plain; /* what it does with no mode, if it has modes */
} bo_look;

extern const bo_look bo_looks[BO_KIND_COUNT];

/* Each ends in NULL. No node is a state, so the word for that kind is "". */
extern const char *const bo_kind_words[];
extern const char *const bo_mode_words[];
extern const char *const bo_result_words[];
extern const char *const bo_type_words[];
extern const char *const bo_history_words[];
extern const char *const bo_direction_words[];
extern const char *const bo_precedence_words[];
extern const char *const bo_marker_words[];

/* How many lanes a vector has, or 0 for any other type. */
static inline int bo_type_width(bo_type type) {
    return type == BO_TYPE_VEC2 ? 2 : type == BO_TYPE_VEC3 ? 3 : 0;
}

/* The type of a variable, a parameter or a constant. */
static inline bo_type bo_record_type(const bo_shape *shape, const void *record) {
    return shape == &bo_constant_shape ? ((const bo_constant *)record)->type
                                       : ((const bo_variable *)record)->type;
}

/* Whether a member holds anything but the zero that stands for leaving its field out. */
bool bo_field_is_given(const bo_field *field, const void *member);

/* The records that a BO_FIELD_LIST or a BO_FIELD_ONE holds. */
bo_any_list bo_field_records(const bo_field *field, const void *record);

/* The place of a word among those of a BO_FIELD_WORD, or -1. Its `initial` may be spelt out. */
int bo_field_word(const bo_field *field, const char *word);

/* The text of a BO_FIELD_TEXT or a BO_FIELD_VALUE. */
static inline const char *bo_field_text(const bo_field *field, const void *record) {
    return *(const char *const *)((const char *)record + field->offset);
}

/* Whether `record` has the field: a node has only those of its kind. */
static inline bool bo_field_applies(const bo_field *field, const void *record) {
    return !field->kinds || (field->kinds >> ((const bo_node *)record)->kind & 1U);
}

#endif
