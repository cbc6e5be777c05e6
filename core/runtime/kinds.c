#include "kinds.h"

#define LEAST(class) ((class) == BO_CLASS_BRANCH || (class) == BO_CLASS_DECORATOR)
#define ROW(kind, word, class, ...)                                                                \
    [BO_##kind] = {word, BO_CLASS_##class, LEAST(BO_CLASS_##class), __VA_ARGS__},

const bo_kind_row bo_kinds[BO_KIND_COUNT] = {BO_KINDS(ROW)};
