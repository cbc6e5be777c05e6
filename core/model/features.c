#include "features.h"

#include "shape.h"
#include "text.h"

const char *const bo_feature_words[] = {"functions", "vectors",    "sensors", "constants", "events",
                                        "regions",   "precedence", "settle",  "markers",   NULL};

const char *bo_feature_word(unsigned features) {
    size_t place = 0;
    while (!(features >> place & 1U))
        place++;
    return bo_feature_words[place];
}

/* Structs that a game built may hold themselves. A walk gives up on what no plan could hold. */
enum { MAX_DEPTH = 2 * BO_MAX_DEPTH, MAX_RECORDS = 8 * BO_MAX_PARTS };

typedef struct walk {
    unsigned features;
    size_t records;
} walk;

/* Those that a record has by a word, and not by giving a field. */
static unsigned features_of_words(const bo_shape *shape, const void *record) {
    if (shape == &bo_node_shape)
        return ((const bo_node *)record)->kind == BO_CANCEL ? BO_FEATURE_EVENTS : 0;
    if (shape == &bo_variable_shape || shape == &bo_parameter_shape)
        return bo_type_width(bo_record_type(shape, record)) ? BO_FEATURE_VECTORS : 0;
    const char *type = shape == &bo_sensor_shape ? ((const bo_sensor *)record)->type : NULL;
    return type && bo_word_index(bo_type_words, type) > BO_TYPE_BOOLEAN ? BO_FEATURE_SENSORS : 0;
}

static void visit(walk *w, const bo_shape *shape, const void *record, int depth) {
    bool kindless =
        shape == &bo_node_shape && (size_t)((const bo_node *)record)->kind >= BO_KIND_COUNT;
    if (kindless || depth > MAX_DEPTH || ++w->records > MAX_RECORDS)
        return;
    w->features |= features_of_words(shape, record);
    for (const bo_field *field = shape->fields; field->name; field++) {
        const char *member = (const char *)record + field->offset;
        if (!(field->feature || field->shape) || !bo_field_applies(field, record) ||
            !bo_field_is_given(field, member))
            continue;
        w->features |= field->feature;
        if (!field->shape)
            continue;
        bo_any_list list = bo_field_records(field, record);
        for (size_t i = 0; i < list.count; i++) {
            const void *item = (const char *)list.items + i * field->shape->size;
            if (field->guarded && ((const bo_node *)item)->guard)
                w->features |= BO_FEATURE_MARKERS;
            visit(w, field->shape, item, depth + 1);
        }
    }
}

unsigned bo_features_written(const bo_shape *shape, const void *record) {
    walk w = {0};
    visit(&w, shape, record, 0);
    return w.features;
}
