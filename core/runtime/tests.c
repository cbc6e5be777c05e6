/* Turns conditions into branching programs. */
#include "program.h"

#include <math.h>
#include <string.h>

/* nextafter(value, INFINITY) for a finite value, without libm. */
static double just_above(double value) {
    uint64_t bits = 0;
    if (value != 0)
        memcpy(&bits, &value, sizeof bits);
    bits = value < 0 ? bits - 1 : bits + 1;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

const bo_test bo_test_none = {.kind = BO_TEST_NONE};

bo_test *bo_test_choice(bo_work *work, size_t index, const bo_jump *jump) {
    bo_test *test = BO_NEW(work, bo_test);
    *test = (bo_test){.kind = BO_TEST_CHOICE, .index = (uint32_t)index, .jump = jump};
    return test;
}

bool bo_tests_ask_the_same(const bo_test *a, const bo_test *b) {
    return a->kind < BO_TEST_TERM && a->kind == b->kind && a->index == b->index &&
           a->low == b->low && a->high == b->high;
}

static bo_test_kind kind_of(bo_op op) {
    if (op == BO_OP_VARIABLE || op == BO_OP_EVENT)
        return BO_TEST_SLOT;
    if (op == BO_OP_ELAPSED)
        return BO_TEST_TIME;
    return op == BO_OP_SENSOR ? BO_TEST_SENSOR : BO_TEST_TERM;
}

static const bo_test *compare(bo_work *work, const bo_term *term, bo_op op, double bound,
                              const bo_test *yes, const bo_test *no) {
    bo_test *test = BO_NEW(work, bo_test);
    *test = (bo_test){.kind = kind_of(term->op),
                      .index = term->index,
                      .low = op == BO_OP_GT ? just_above(bound) : bound,
                      .high = op == BO_OP_LT ? -just_above(-bound) : bound,
                      .inside = op == BO_OP_NE ? no : yes,
                      .outside = op == BO_OP_NE ? yes : no,
                      .term = term};
    if (op == BO_OP_LT || op == BO_OP_LE)
        test->low = -INFINITY;
    if (op == BO_OP_GT || op == BO_OP_GE)
        test->high = INFINITY;
    /* Nothing changes from one test to the next, so a question that is asked again is passed over.
     */
    if (bo_tests_ask_the_same(test, test->inside))
        test->inside = test->inside->inside;
    if (bo_tests_ask_the_same(test, test->outside))
        test->outside = test->outside->outside;
    return test;
}

const bo_test *bo_test_build(bo_work *work, const bo_term *when, const bo_test *yes,
                             const bo_test *no) {
    if (!when)
        return yes;
    if (when->op == BO_OP_CONSTANT)
        return when->value != 0 ? yes : no;
    if (when->op == BO_OP_NOT)
        return bo_test_build(work, when->left, no, yes); // NOLINT(*-swapped-*, *-suspicious-call-*)
    if (when->op == BO_OP_AND)
        return bo_test_build(work, when->left, bo_test_build(work, when->right, yes, no), no);
    if (when->op == BO_OP_OR)
        return bo_test_build(work, when->left, yes, bo_test_build(work, when->right, yes, no));
    if (bo_operators[when->op].rank == BO_RANK_COMPARISON && when->right->op == BO_OP_CONSTANT)
        return compare(work, when->left, when->op, when->right->value, yes, no);
    return compare(work, when, BO_OP_NE, 0, yes, no);
}
