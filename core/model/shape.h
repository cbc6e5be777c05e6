/* The fields of the model's structs as data, so that one routine can carry any of them to Lua or
 * to the extension namespace of the XML. A field has one name everywhere. */
#ifndef BO_SHAPE_H
#define BO_SHAPE_H

#include "boceto/model.h"

typedef enum bo_field_type {
    BO_FIELD_TEXT,     /* const char * */
    BO_FIELD_VALUE,    /* const char * that may spell a number or a boolean */
    BO_FIELD_FLAG,     /* bool */
    BO_FIELD_COUNT,    /* int, not negative */
    BO_FIELD_OPTIONAL, /* bo_optional */
    BO_FIELD_WORD,     /* an enum, spelt by `words`; "" is a value that is left out */
    BO_FIELD_VALUES,   /* bo_pairs whose values are as BO_FIELD_VALUE */
    BO_FIELD_CODE,     /* bo_pairs whose values are kept byte for byte */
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
    uint32_t kinds; /* in a node, a bit for each bo_kind that has the field; 0 means all */
    bool required;
} bo_field;

struct bo_shape {
    const char *name;
    size_t size, line, origin; /* of the struct, and the offsets of those two members */
    const bo_field *fields;    /* up to one with no name */
};

#define BO_ORIGIN(shape, record) (*(const bo_origin **)((char *)(record) + (shape)->origin))

/* Any BO_LIST. Copy it in and out with memcpy. */
typedef BO_LIST(void) bo_any_list;

extern const bo_shape bo_model_shape, bo_sensor_shape, bo_actuator_shape, bo_action_shape,
    bo_message_shape, bo_property_shape, bo_variable_shape, bo_parameter_shape, bo_behaviour_shape,
    bo_state_shape, bo_transition_shape, bo_node_shape;

/* Each ends in NULL. */
extern const char *const bo_kind_words[];
extern const char *const bo_mode_words[];
extern const char *const bo_result_words[];
extern const char *const bo_type_words[];
extern const char *const bo_history_words[];
extern const char *const bo_direction_words[];

/* Whether `record` has the field: a node has only those of its kind. */
bool bo_field_applies(const bo_field *field, const void *record);

#endif
