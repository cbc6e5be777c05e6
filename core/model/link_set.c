/* Links a `set`. That of a vector becomes several, which behave as one. */
#include "lanes.h"
#include "link.h"

typedef struct assignment {
    size_t variable;
    bo_expr *value;
    bool temporary;
} assignment;
typedef BO_LIST(assignment) assignments;

static bool reads(const bo_expr *expr, size_t first, size_t end) {
    for (int i = 0; i < bo_operators[expr->op].arity; i++)
        if (reads(expr->operands[i], first, end))
            return true;
    return expr->op == BO_OP_VARIABLE && expr->index >= first && expr->index < end;
}

/* One of the plan's few temporaries: that of a later lane, or with 0 that of a guard. */
static bo_expr *temporary(bo_linker *l, int lane) {
    static const bo_variable declared[] = {
        {.name = "(guard)", .type = BO_TYPE_BOOLEAN}, {.name = "(next y)"}, {.name = "(next z)"}};
    return bo_link_scratch(l, declared[lane], BO_ROLE_PLAIN);
}

/* A lane that reads an earlier one is worked out before any is written. */
static assignments by_lane(bo_linker *l, bo_expr *variable, bo_expr *value) {
    assignments list = {0};
    size_t first = bo_lane(variable, 0)->index;
    int width = bo_type_width(variable->type);
    bo_expr *values[BO_MAX_WRITTEN_OPERANDS] = {0};
    for (int i = 0; i < width; i++) {
        values[i] = bo_lane(value, i);
        if (reads(values[i], first, first + (size_t)i)) {
            bo_expr *kept = temporary(l, i);
            *BO_APPEND(l->work, list) = (assignment){kept->index, values[i], true};
            values[i] = kept;
        }
    }
    for (int i = 0; i < width; i++)
        *BO_APPEND(l->work, list) = (assignment){first + (size_t)i, values[i], false};
    return list;
}

static bo_part *fill(bo_linker *l, bo_part *step, assignment a) {
    step->subject = a.variable;
    step->value = a.value;
    if (!a.temporary)
        bo_link_mention(l, &step->subject, true);
    return step;
}

static bo_part *add(bo_linker *l, bo_part *parent, bo_parts *list, assignment a) {
    bo_part *step = fill(l, bo_link_part(l, BO_SET, parent, "set"), a);
    *BO_APPEND(l->work, *list) = step;
    return step;
}

/* `part` is the last of `steps`, and stays the first that writes a lane. */
static void spread(bo_linker *l, bo_part *part, bo_parts *steps, assignments list) {
    bo_expr *passes = part->guard && part->guard->value ? temporary(l, 0) : NULL;
    bool placed = false;
    steps->count--;
    if (passes) {
        add(l, part->parent, steps, (assignment){passes->index, part->guard->value, true});
        part->guard->value = passes;
    }
    for (size_t i = 0; i < list.count; i++) {
        if (!placed && !list.items[i].temporary) {
            *BO_APPEND(l->work, *steps) = fill(l, part, list.items[i]);
            placed = true;
            continue;
        }
        bo_part *step = add(l, part->parent, steps, list.items[i]);
        if (passes) {
            step->guard = bo_link_part(l, BO_CONDITION, step, part->guard->name);
            step->guard->value = passes;
        }
    }
}

void bo_link_set(bo_linker *l, bo_part *part, bo_expr *variable, bo_expr *value, bo_parts *steps) {
    if (!bo_type_width(variable->type)) {
        fill(l, part, (assignment){variable->index, value, false});
        return;
    }
    assignments list = by_lane(l, variable, value);
    if (steps) {
        spread(l, part, steps, list);
        return;
    }
    part->kind = BO_SEQUENCE;
    for (size_t i = 0; i < list.count; i++)
        add(l, part, &part->children, list.items[i]);
}
