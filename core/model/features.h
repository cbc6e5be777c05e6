/* The parts of the language that came after the first format of files and programs. A file or a
 * plan that has none is written as it always was, and a generator that lacks one refuses it by
 * name.
 */
#ifndef BO_FEATURES_H
#define BO_FEATURES_H

typedef enum bo_feature {
    BO_FEATURE_FUNCTIONS = 1 << 0, /* sqrt, floor, clamp, dt and random */
    BO_FEATURE_VECTORS = 1 << 1,
    BO_FEATURE_SENSORS = 1 << 2,   /* of the other types, or with parameters */
    BO_FEATURE_CONSTANTS = 1 << 3, /* and variants */
    BO_FEATURE_EVENTS = 1 << 4,    /* `on`, fields, delays, `cancel`, and messages that are heard */
    BO_FEATURE_REGIONS = 1 << 5,   /* and `also` and active() */
    BO_FEATURE_PRECEDENCE = 1 << 6,
    BO_FEATURE_SETTLE = 1 << 7,
    BO_FEATURE_MARKERS = 1 << 8, /* and `inside`, and steps with guards */
    BO_FEATURES_PLANNED = (1 << 9) - 1,

    /* Only files have these, so they have no word. */
    BO_FEATURE_SOURCES = 1 << 9,
    BO_FEATURE_CONFLICTS = 1 << 10,
    BO_FEATURE_DRAWING = 1 << 11 /* `layout`, `notes` and `disabled` */
} bo_feature;

/* By the place of the bit, and then NULL. */
extern const char *const bo_feature_words[];

/* The word of the lowest bit of `features`, which has one. */
const char *bo_feature_word(unsigned features);

struct bo_shape;

/* The features that show in the fields of a behaviour or a game model, and of all that it holds.
 * It does not look into expressions. */
unsigned bo_features_written(const struct bo_shape *shape, const void *record);

#endif
