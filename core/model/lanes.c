#include "lanes.h"

#include "text.h"

#include <string.h>

static const char *const words[] = {"x", "y", "z", NULL};

const char *bo_lane_name(bo_work *work, const char *vector, int lane) {
    return vector ? bo_format(work, "%s.%s", vector, words[lane]) : words[lane];
}

int bo_lane_called(const char *word, bo_type type) {
    int lane = bo_word_index(words, word);
    return lane < bo_type_width(type) ? lane : -1;
}

static void append_lanes(bo_work *work, bo_variables *lanes, const bo_variable *vector) {
    double values[3];
    int width = bo_type_width(vector->type);
    bool given = vector->initial && bo_vector_read(vector->initial, values) == width;
    for (int i = 0; i < width; i++) {
        bo_variable lane = *vector;
        lane.name = bo_lane_name(work, vector->name, i);
        lane.type = BO_TYPE_NUMBER;
        lane.initial = given ? bo_number_write(values[i], bo_alloc(work, BO_NUMBER_SIZE, 1)) : NULL;
        lane.width = i ? 0 : width;
        *BO_APPEND(work, *lanes) = lane;
    }
}

bo_variables bo_lanes(bo_work *work, bo_variables list) {
    bool has_vector = false;
    for (size_t i = 0; i < list.count; i++)
        has_vector |= bo_type_width(list.items[i].type) != 0;
    if (!has_vector)
        return list;
    bo_variables lanes = {0};
    for (size_t i = 0; i < list.count; i++)
        if (bo_type_width(list.items[i].type))
            append_lanes(work, &lanes, &list.items[i]);
        else
            *BO_APPEND(work, lanes) = list.items[i];
    return lanes;
}

bo_variable bo_whole(bo_work *work, const bo_variable *first) {
    bo_variable whole = *first;
    if (first->width) {
        whole.name = bo_copy(work, first->name, strlen(first->name) - strlen(".x"));
        whole.type = bo_whole_type(first->type, first->width);
        whole.initial = NULL;
        whole.width = 0;
    }
    return whole;
}

bo_expr *bo_vector_new(bo_work *work, bo_type type) {
    bo_expr *vector = BO_NEW(work, bo_expr);
    *vector =
        (bo_expr){.op = type == BO_TYPE_VEC2 ? BO_OP_VEC2 : BO_OP_VEC3, .type = type, .size = 1};
    return vector;
}
