/* The rules that a machine's states and transitions must keep for a step to be safe. */
#include "load.h"

static const bo_unit *common_holder(const bo_unit *holder, const bo_unit *state) {
    while (!bo_unit_holds(holder, state))
        holder = holder->parent;
    return holder;
}

/* Unless it stays inside its source, a transition leaves and enters all its ends, even if one holds
 * another. */
static void aim_jump(bo_loader *l, const bo_unit *machine, const bo_unit *from, bo_jump *jump) {
    jump->from = from;
    if (!jump->aims.count)
        return;
    const bo_unit *domain = jump->inside ? from : from->parent;
    for (size_t i = 0; i < jump->aims.count; i++) {
        bo_load_require(l, (size_t)(size_t)jump->aims.items[i] - 1 < machine->states.count);
        bo_unit *target = machine->states.items[jump->aims.items[i] - 1];
        *BO_APPEND(l->work, jump->targets) = target;
        domain = common_holder(domain, target);
    }
    bo_load_require(l, !jump->inside || (domain == from && !from->regions));
    jump->to = jump->targets.items[0];
    jump->domain = domain;
    jump->kept = domain->height;
}

/* A marker leads on to what its holder holds. Of that level's markers, only an initial one may lead
 * to another, and not to its like, so the way always ends. */
static void check_marker(bo_loader *l, const bo_unit *marker) {
    bo_load_require(l, !marker->children.count && !marker->tree && marker->jumps.count == 1);
    const bo_jump *jump = marker->jumps.items;
    bo_load_require(l, !jump->when && !jump->on.count && jump->domain == marker->parent);
    for (size_t i = 0; i < jump->targets.count; i++) {
        const bo_unit *target = jump->targets.items[i];
        bo_load_require(
            l, !target->marker || target->parent != marker->parent ||
                   (marker->marker == BO_MARKER_INITIAL && target->marker != BO_MARKER_INITIAL));
    }
}

void bo_load_chart(bo_loader *l, bo_unit *machine) {
    size_t regions = 0;
    for (size_t i = 0; i < machine->states.count; i++) {
        bo_unit *state = machine->states.items[i];
        for (size_t k = 0; k < state->jumps.count; k++)
            aim_jump(l, machine, state, &state->jumps.items[k]);
        if (state->marker)
            check_marker(l, state);
        else
            regions += state->parent->regions;
    }
    bo_load_require(l, regions <= BO_MAX_REGIONS);
}
