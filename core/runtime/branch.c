/* The nodes with many children. A `place` is 1 + a child's position, so that 0 is none. */
#include "run.h"

#include <math.h>

/* What a sequence's cell holds once a child has passed, so that not all of them were skipped. */
enum { PASSED = 2 };

static const bo_unit *child_at(const bo_unit *node, size_t place) {
    return node->children.items[place - 1];
}

static void clear_marks(bo_run *run, const bo_unit *node) {
    for (size_t i = 0; i < node->children.count; i++)
        run->cells[node->children.items[i]->mark] = 0;
}

static bo_result finish(bo_run *run, const bo_unit *node, bo_result result) {
    bo_node_halt_children(run, node, BO_BY_FINISH);
    return result;
}

/* ---- Sequences and selectors, which differ only in the result that lets them go on ---- */

static double chance_of(bo_run *run, const bo_unit *child) {
    if (run->cells[child->mark])
        return 0;
    double weight = child->weight ? bo_evaluate(run, child->weight) : 1;
    return weight > 0 ? weight : 0;
}

static size_t draw(bo_run *run, const bo_unit *node) {
    double total = 0;
    for (size_t place = 1; place <= node->children.count; place++)
        total += chance_of(run, child_at(node, place));
    if (total == 0)
        return 0;
    double drawn = bo_random(run) * total, sum = 0;
    size_t chosen = 0;
    for (size_t place = 1; place <= node->children.count && !(drawn < sum); place++) {
        double chance = chance_of(run, child_at(node, place));
        sum += chance;
        chosen = chance > 0 ? place : chosen;
    }
    return chosen;
}

static size_t next_place(bo_run *run, const bo_unit *node, size_t place) {
    if (node->mode == BO_MODE_RANDOM)
        return draw(run, node);
    if (node->mode != BO_MODE_ROTATE)
        return place < node->children.count ? place + 1 : 0;
    place = place % node->children.count + 1;
    return run->cells[child_at(node, place)->mark] ? 0 : place;
}

/* Resumes at the child that was running. */
static bo_result tick_resuming(bo_run *run, const bo_unit *node, bo_result pass) {
    uint16_t *cell = &run->cells[node->cell], *place = &run->cells[node->place];
    bool rotates = node->mode == BO_MODE_ROTATE, marks = rotates || node->mode == BO_MODE_RANDOM;
    if (!*cell && marks)
        clear_marks(run, node);
    if (!*cell && !rotates && node->mode != BO_MODE_MEMORY)
        *place = 0;
    size_t at = *place ? *place : next_place(run, node, 0);
    if (!at)
        return pass;

    for (;;) {
        *place = (uint16_t)at;
        bo_result result = bo_node_tick(run, child_at(node, at));
        if (result == BO_RUNNING)
            return result;
        if (rotates)
            *place = (uint16_t)(at % node->children.count + 1);
        if (result != pass && result != BO_SKIPPED)
            return result;
        if (result == pass)
            *cell = PASSED;
        if (marks)
            run->cells[child_at(node, at)->mark] = 1;
        at = next_place(run, node, at);
        if (!at)
            break;
        if (node->yield && result == pass) {
            *place = (uint16_t)at;
            return BO_RUNNING;
        }
    }
    if (!rotates)
        *place = 0;
    return *cell == PASSED ? pass : BO_SKIPPED;
}

/* Starts from the first child on every tick. A pipeline lets earlier children run on. */
static bo_result tick_restarting(bo_run *run, const bo_unit *node, bo_result pass) {
    uint16_t *place = &run->cells[node->place];
    bool pipeline = node->mode == BO_MODE_PIPELINE, passed = false;
    if (!run->cells[node->cell])
        *place = 0;
    for (size_t at = 1; at <= node->children.count; at++) {
        bo_result result = bo_node_tick(run, child_at(node, at));
        if (result != BO_RUNNING && result != pass && result != BO_SKIPPED)
            return finish(run, node, result);
        passed |= result != BO_SKIPPED;
        if (result != BO_RUNNING || (pipeline && at < *place))
            continue;
        if (!pipeline && at < *place)
            bo_node_halt(run, child_at(node, *place), BO_BY_PREEMPTION);
        *place = (uint16_t)at;
        return BO_RUNNING;
    }
    return finish(run, node, passed ? pass : BO_SKIPPED);
}

static bo_result tick_sequence(bo_run *run, const bo_unit *node) {
    bo_result pass = node->kind == BO_SEQUENCE ? BO_SUCCESS : BO_FAILURE;
    if (node->mode == BO_MODE_REACTIVE || node->mode == BO_MODE_PIPELINE)
        return tick_restarting(run, node, pass);
    return tick_resuming(run, node, pass);
}

/* ---- Priority lists ---- */

/* The first child whose guard holds or is undecided, which `*verdict` tells apart. */
static size_t ask_guards(bo_run *run, const bo_unit *node, bo_result *verdict) {
    size_t count = node->children.count, at = 1;
    for (; at <= count; at++) {
        const bo_unit *guard = child_at(node, at)->guard;
        *verdict = guard ? bo_node_tick(run, guard) : BO_SUCCESS;
        if (*verdict <= BO_SUCCESS)
            break;
    }
    for (size_t later = at + 1; later <= count && *verdict == BO_SUCCESS; later++)
        if (child_at(node, later)->guard)
            bo_node_halt(run, child_at(node, later)->guard, BO_BY_PREEMPTION);
    return at <= count ? at : 0;
}

bo_result bo_priority_tick(bo_run *run, const bo_unit *node) {
    size_t current = run->cells[node->cell] ? run->cells[node->place] : 0, chosen = current;
    bo_result verdict = BO_SUCCESS;
    if (current && node->mode == BO_MODE_STATIC) {
        /* it has made its choice */
    } else if (node->tests) {
        bo_probe_tests(run, node);
        const bo_test *choice = bo_choose(run, node->tests);
        chosen = choice ? choice->index + 1 : 0;
    } else {
        chosen = ask_guards(run, node, &verdict);
    }
    /* Under an undecided guard the current child goes on, unless its own guard has just failed. */
    if (verdict == BO_RUNNING)
        chosen = chosen <= current ? current : 0;

    if (current && chosen != current)
        bo_node_halt(run, child_at(node, current),
                     chosen && chosen < current ? BO_BY_PREEMPTION : BO_BY_GUARD);
    run->cells[node->place] = (uint16_t)chosen;
    if (!chosen)
        return verdict == BO_RUNNING ? BO_RUNNING : BO_FAILURE;
    bo_result result = bo_node_run(run, child_at(node, chosen));
    return result == BO_RUNNING || node->tests ? result : finish(run, node, result);
}

/* ---- Utility ---- */

/* Marks each child with what its guard says. Returns whether any is undecided. */
static bool mark_verdicts(bo_run *run, const bo_unit *node) {
    bool undecided = false;
    for (size_t at = 1; at <= node->children.count; at++) {
        const bo_unit *child = child_at(node, at);
        bo_result verdict = child->guard ? bo_node_tick(run, child->guard) : BO_SUCCESS;
        run->cells[child->mark] = (uint16_t)verdict;
        undecided |= verdict == BO_RUNNING;
    }
    return undecided;
}

/* NaN if the child takes no part. Under an undecided guard it can go on, but not start. */
static double score_of(bo_run *run, const bo_unit *child, bool is_current) {
    bo_result verdict = (bo_result)run->cells[child->mark];
    if (verdict != BO_SUCCESS && !(verdict == BO_RUNNING && is_current))
        return NAN;
    return child->weight ? bo_evaluate(run, child->weight) : 0;
}

static bo_result tick_utility(bo_run *run, const bo_unit *node) {
    size_t current = run->cells[node->cell] ? run->cells[node->place] : 0, chosen = 0;
    bool undecided = mark_verdicts(run, node);
    double best = 0, held = NAN;
    bo_probe_tests(run, node);
    for (size_t at = 1; at <= node->children.count; at++) {
        double score = score_of(run, child_at(node, at), at == current);
        held = at == current ? score : held;
        if (chosen ? score > best : !isnan(score)) {
            chosen = at;
            best = score;
        }
    }
    if (!isnan(held) &&
        !(best > held && best >= held + (node->value ? bo_evaluate(run, node->value) : 0)))
        chosen = current;

    if (current && chosen != current)
        bo_node_halt(run, child_at(node, current), isnan(held) ? BO_BY_GUARD : BO_BY_PREEMPTION);
    run->cells[node->place] = (uint16_t)chosen;
    if (!chosen)
        return undecided ? BO_RUNNING : BO_FAILURE;
    bo_result result = bo_node_run(run, child_at(node, chosen));
    return result == BO_RUNNING ? result : finish(run, node, result);
}

/* ---- Parallel ---- */

/* `tally` counts the children by their result. */
static bo_result parallel_outcome(const bo_unit *node, const size_t tally[BO_SKIPPED + 1]) {
    size_t taking_part = node->children.count - tally[BO_SKIPPED];
    size_t needed = node->successes ? node->successes : taking_part;
    bool too_many_failed = tally[BO_FAILURE] >= (node->failures ? node->failures : 1);
    if (!taking_part)
        return BO_SKIPPED;
    if (node->mode == BO_MODE_PATIENT) {
        if (tally[BO_SUCCESS] + tally[BO_FAILURE] < taking_part)
            return BO_RUNNING;
        return too_many_failed || tally[BO_SUCCESS] < node->successes ? BO_FAILURE : BO_SUCCESS;
    }
    if (tally[BO_SUCCESS] >= needed)
        return BO_SUCCESS;
    return too_many_failed || taking_part - tally[BO_FAILURE] < needed ? BO_FAILURE : BO_RUNNING;
}

static bo_result tick_parallel(bo_run *run, const bo_unit *node) {
    if (!run->cells[node->cell] || node->mode == BO_MODE_REACTIVE)
        clear_marks(run, node);
    size_t tally[BO_SKIPPED + 1] = {0};
    for (size_t at = 1; at <= node->children.count; at++)
        tally[run->cells[child_at(node, at)->mark]]++;

    bo_result outcome = parallel_outcome(node, tally);
    for (size_t at = 1; at <= node->children.count && outcome == BO_RUNNING; at++) {
        const bo_unit *child = child_at(node, at);
        bo_result result = run->cells[child->mark] ? BO_RUNNING : bo_node_tick(run, child);
        if (result == BO_RUNNING)
            continue;
        run->cells[child->mark] = (uint16_t)result;
        tally[result]++;
        outcome = parallel_outcome(node, tally);
    }
    return outcome == BO_RUNNING ? outcome : finish(run, node, outcome);
}

bo_result (*const bo_branch_ticks[BO_KIND_COUNT])(bo_run *run, const bo_unit *node) = {
    [BO_SEQUENCE] = tick_sequence, [BO_SELECTOR] = tick_sequence, [BO_PRIORITY] = bo_priority_tick,
    [BO_UTILITY] = tick_utility,   [BO_PARALLEL] = tick_parallel,
};
