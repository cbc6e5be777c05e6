#include "features.h"

#include "link.h"
#include "shape.h"
#include "text.h"

const char *const bo_feature_words[] = {"functions", "vectors",    "sensors", "constants", "events",
                                        "regions",   "precedence", "settle",  "markers",   NULL};

// clang-format off
/* What the linker can use. */
static const unsigned linked = 0
    | BO_FEATURE_FUNCTIONS
    | BO_FEATURE_VECTORS
    | BO_FEATURE_SENSORS
    | BO_FEATURE_CONSTANTS
    | BO_FEATURE_EVENTS
    | BO_FEATURE_REGIONS
    | BO_FEATURE_PRECEDENCE
    | BO_FEATURE_SETTLE
    | BO_FEATURE_MARKERS
    ;

/* What the runtime can. */
static const unsigned runs = 0
    | BO_FEATURE_FUNCTIONS
    | BO_FEATURE_VECTORS
    | BO_FEATURE_SENSORS
    | BO_FEATURE_CONSTANTS
    | BO_FEATURE_EVENTS
    | BO_FEATURE_REGIONS
    | BO_FEATURE_PRECEDENCE
    | BO_FEATURE_SETTLE
    | BO_FEATURE_MARKERS
    ;
// clang-format on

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

static const char *name_of(const bo_behaviour *behaviour) {
    return behaviour->name ? behaviour->name : "";
}

static void note(bo_linker *l, const bo_behaviour *behaviour, unsigned features) {
    if (features & ~linked)
        bo_raise(l->work, BO_ERROR_INVALID, "'%s' has %s, which this Boceto cannot use yet",
                 name_of(behaviour), bo_feature_word(features & ~linked));
    l->plan->features |= features;
}

void bo_link_feature(bo_linker *l, bo_feature feature) {
    note(l, l->frame ? l->frame->behaviour : l->plan->behaviour, feature);
}

void bo_link_features(bo_linker *l, const bo_behaviour *behaviour) {
    note(l, behaviour, bo_features_written(&bo_behaviour_shape, behaviour));
}

bo_status bo_features_run(const bo_plan *plan, bo_error *err) {
    const bo_behaviour *behaviour = plan->behaviour;
    if (plan->features & ~runs)
        return bo_fail(err, BO_ERROR_INVALID, (bo_place){behaviour->file, behaviour->line},
                       "'%s' has %s, which this Boceto cannot run yet", name_of(behaviour),
                       bo_feature_word(plan->features & ~runs));
    return BO_OK;
}
