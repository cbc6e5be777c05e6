/* Follows a variant to its base, and lists constants in the plan on first use. */
#include "game.h"
#include "lanes.h"
#include "link.h"

#include "text.h"

#include <string.h>

enum { MAX_VARIANTS = 100 }; /* of one another */

static bo_constant *find(bo_constants list, const char *name) {
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].name && strcmp(list.items[i].name, name) == 0)
            return &list.items[i];
    return NULL;
}

static bo_constants copy(bo_linker *l, bo_constants list) {
    bo_constants copied = {0};
    bo_link_spend(l, list.count);
    for (size_t i = 0; i < list.count; i++)
        *BO_APPEND(l->work, copied) = list.items[i];
    return copied;
}

static const char *name_of(const bo_behaviour *behaviour) {
    return behaviour->name ? behaviour->name : "";
}

/* ---- Variants ---- */

typedef BO_LIST(const bo_behaviour *) lineage; /* each is a variant of the next */

static void refuse_loop(bo_linker *l, lineage variants, const char *of) {
    for (size_t i = 0; i < variants.count; i++) {
        if (strcmp(name_of(variants.items[i]), of) != 0)
            continue;
        const char *trail = of;
        for (size_t k = variants.count; k-- > i;)
            trail = bo_format(l->work, "%s -> %s", name_of(variants.items[k]), trail);
        l->fault.cycle = trail;
        bo_raise(l->work, BO_ERROR_CYCLE,
                 "a cycle of variants: %s (make one of them a variant of a machine or a tree)",
                 trail);
    }
    if (variants.count > MAX_VARIANTS)
        bo_raise(l->work, BO_ERROR_LIMIT,
                 "more than %d variants are of one another (make them variants of their base)",
                 MAX_VARIANTS);
}

static void check_variant(bo_linker *l, const bo_behaviour *variant) {
    const bo_level *level = &variant->level;
    if (variant->root || variant->variables.count || level->states.count ||
        level->transitions.count || level->history || level->regions || level->settle ||
        level->precedence)
        bo_raise(l->work, BO_ERROR_INVALID,
                 "the variant '%s' has more than constants (move the rest to '%s')",
                 name_of(variant), variant->of);
}

typedef struct tuning {
    bo_frame *frame;
    bo_names seen;
    size_t skipped; /* of the name that is given */
} tuning;

static _Noreturn void refuse_constant(bo_linker *l, const bo_frame *frame, const char *name) {
    bo_guess guess = {.wrong = name};
    const bo_constants lists[] = {frame->constants, l->constants};
    for (size_t k = 0; k < (frame->owner ? 1 : 2); k++)
        for (size_t i = 0; i < lists[k].count; i++)
            bo_guess_offer(&guess, lists[k].items[i].name);
    const char *advice = bo_guess_advice(l->work, &guess, "declare it there");
    if (frame->owner && (find(l->constants, name) || strchr(name, '/')))
        advice = find(l->constants, name)
                     ? "a variant that another behaviour uses cannot set the game model's"
                     : "a variant that another behaviour uses cannot set a used behaviour's";
    bo_raise(l->work, BO_ERROR_UNKNOWN, "'%s' has no constant '%s' (%s)", name_of(frame->behaviour),
             name, advice);
}

/* Gives a constant the value that a variant has for it. That of a used behaviour has to wait. */
static void tune(bo_linker *l, void *context) {
    tuning *t = context;
    const bo_constant *given = l->work->blamed;
    bo_declare(l->work, &t->seen, "constant", given->name, given->line);
    const char *name = given->name + t->skipped, *slash = strrchr(name, '/');
    bo_constant *declared = find(t->frame->constants, name);
    if (!declared && !t->frame->owner)
        declared = find(l->constants, name);
    if (!declared && !l->plan->model)
        return;
    if (!declared && !t->frame->owner && slash && slash > name) {
        *BO_APPEND(l->work, l->overrides) =
            (bo_override){given, l->work->place.file, (size_t)(slash - name), false};
        return;
    }
    if (!declared)
        refuse_constant(l, t->frame, name);
    if (!given->value || given->min.given || given->max.given)
        bo_raise(l->work, BO_ERROR_INVALID,
                 "a variant gives '%s' a value and nothing else (set its range where it is "
                 "declared)",
                 given->name);
    bo_constant tuned = *declared;
    tuned.value = given->value;
    bo_constant_value(l->work, &tuned);
    *declared = tuned;
}

static void apply(bo_linker *l, bo_frame *frame, const bo_behaviour *variant) {
    tuning t = {.frame = frame};
    l->work->place.file = variant->file;
    bo_link_spend(l,
                  variant->constants.count * (frame->constants.count + l->constants.count) / 256);
    for (size_t i = 0; i < variant->constants.count; i++) {
        BO_BLAME(l->work, &variant->constants.items[i]);
        bo_link_try(l, tune, &t);
    }
}

static void apply_overrides(bo_linker *l, bo_frame *frame, const char *used) {
    bo_link_spend(l, l->overrides.count * (1 + frame->constants.count) / 256);
    for (size_t i = 0; i < l->overrides.count; i++) {
        bo_override *override = &l->overrides.items[i];
        if (strlen(used) != override->prefix ||
            memcmp(used, override->given->name, override->prefix) != 0)
            continue;
        override->is_taken = true;
        l->work->place.file = override->file;
        BO_BLAME(l->work, override->given);
        bo_link_try(l, tune, &(tuning){.frame = frame, .skipped = override->prefix + 1});
    }
}

static void refuse_override(bo_linker *l, void *context) {
    const bo_override *override = context;
    bo_raise(l->work, BO_ERROR_UNKNOWN, "'%s' uses no behaviour '%.*s' (remove the constant '%s')",
             name_of(l->plan->base), (int) override->prefix, override->given->name,
             override->given->name);
}

void bo_link_overrides(bo_linker *l) {
    if (!l->overrides.count || l->plan->faults.count)
        return;
    for (size_t i = 0; i < l->plan->parts.count; i++)
        if (l->plan->parts.items[i]->kind == BO_USE)
            return; /* one that is missing might use them */
    bo_blame outer = bo_blame_keep(l->work);
    for (size_t i = 0; i < l->overrides.count; i++) {
        bo_override *override = &l->overrides.items[i];
        l->work->place.file = override->file;
        BO_BLAME(l->work, override->given);
        if (!override->is_taken)
            bo_link_try(l, refuse_override, override);
    }
    bo_blame_restore(l->work, outer);
}

bool bo_link_base(bo_linker *l, bo_frame *frame) {
    bo_blame outer = bo_blame_keep(l->work);
    lineage variants = {0};
    const bo_behaviour *base = frame->behaviour;
    const char *name = name_of(base);
    if (!frame->owner && l->plan->model)
        l->constants = copy(l, l->plan->model->constants);
    while (base && base->of) {
        *BO_APPEND(l->work, variants) = base;
        bo_link_spend(l, 1);
        bo_link_feature(l, BO_FEATURE_CONSTANTS);
        refuse_loop(l, variants, base->of);
        l->work->place.file = base->file;
        BO_BLAME(l->work, base);
        check_variant(l, base);
        base = bo_link_resolve(l, base->of);
        bo_blame_restore(l->work, outer);
    }
    if (!base)
        return false;
    frame->behaviour = base;
    frame->constants = copy(l, base->constants);
    while (variants.count)
        apply(l, frame, variants.items[--variants.count]);
    if (frame->owner)
        apply_overrides(l, frame, name);
    bo_blame_restore(l->work, outer);
    return true;
}

/* ---- Reading them ---- */

static size_t enlist(bo_linker *l, const char *name, const bo_constant *constant) {
    size_t first = l->plan->constants.count;
    bo_variable whole = {.name = name, .type = constant->type, .initial = constant->value};
    bo_variables lanes = bo_link_lanes(l, (bo_variables){&whole, 1});
    bo_link_feature(l, BO_FEATURE_CONSTANTS);
    for (const bo_variable *lane = lanes.items; lane < lanes.items + lanes.count; lane++) {
        const bo_expr *value = bo_link_initial(l, lane);
        *BO_APPEND(l->work, l->plan->constants) = (bo_plan_constant){
            lane->name, lane->type, lane->width, value, constant->min, constant->max};
    }
    return first;
}

bo_expr *bo_link_constant(bo_linker *l, const char *name) {
    const bo_constant *own = find(l->frame->constants, name);
    const bo_constant *constant = own ? own : find(l->constants, name);
    bo_link_spend(l, (l->frame->constants.count + l->constants.count) / 256);
    if (!constant)
        return NULL;
    if (own && l->frame->owner)
        name = bo_format(l->work, "%s/%s", l->frame->owner->use, name);
    else if (!own && find(l->plan->base->constants, name))
        name = bo_format(l->work, "/%s", name);
    ptrdiff_t index = bo_names_get(&l->settings, name);
    if (index < 0) {
        index = (ptrdiff_t)enlist(l, name, constant);
        *bo_names_at(l->work, &l->settings, name) = index;
    }
    const bo_plan_constant *listed = &l->plan->constants.items[index];
    if (listed->width != bo_type_width(constant->type))
        bo_raise(l->work, BO_ERROR_INVALID, "two constants are called '%s' (rename one)", name);
    return bo_link_leaves(l, BO_OP_SETTING, name, constant->type, (size_t)index);
}
