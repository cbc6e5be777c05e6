/* Finds the questions that a branching program begins with, and where their answers lead. */
#include "sieve.h"

#include <math.h>

enum { STORED = 2, SENSED = 2 * BO_MESHES };

/* By the bit of its answer: first those about what is stored, and then those about readings. */
typedef struct questions {
    const bo_test *asked[STORED + SENSED];
    size_t stored, sensed;
} questions;

/* Follows the tests for as long as `answers` has a bit for each. */
static const bo_test *answer(const questions *q, const bo_test *test, size_t answers) {
    for (size_t at = 0; at < STORED + q->sensed;)
        if (q->asked[at] && bo_tests_ask_the_same(q->asked[at], test)) {
            test = answers >> at & 1 ? test->inside : test->outside;
            at = 0;
        } else {
            at++;
        }
    return test->kind == BO_TEST_NONE ? NULL : test;
}

/* The first questions that the tests come to, with at most `room` about readings. */
static questions questions_of(const bo_test *tests, size_t room) {
    questions q = {0};
    for (size_t answers = 0; answers < (size_t)1 << (STORED + q.sensed);) {
        const bo_test *test = answer(&q, tests, answers++);
        if (!test || test->kind >= BO_TEST_TERM)
            continue;
        bool sensed = test->kind == BO_TEST_SENSOR;
        if (sensed ? q.sensed < room : q.stored < STORED) {
            q.asked[sensed ? STORED + q.sensed++ : q.stored++] = test;
            answers = 0;
        }
    }
    return q;
}

/* Where there is no question, the answer is no. */
static bo_mesh mesh_of(const size_t *columns, const bo_test *const *asked) {
    bo_mesh mesh = {.low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < 2 && asked[i]; i++) {
        const bo_test *test = asked[i];
        mesh.low[i] = test->kind == BO_TEST_SLOT ? -test->high : test->low;
        mesh.high[i] = test->kind == BO_TEST_SLOT ? -test->low : test->high;
        mesh.timed[i] = test->kind == BO_TEST_TIME ? UINT64_MAX : 0;
        mesh.columns[i] = test->kind == BO_TEST_SENSOR ? columns[test->index] : test->index;
    }
    return mesh;
}

bo_sieve bo_sieve_of(bo_work *work, const size_t *columns, const bo_test *tests) {
    questions q = questions_of(tests, SENSED);
    size_t unused = q.stored ? 0 : STORED, size = (size_t)1 << (STORED + q.sensed - unused);
    bo_sieve sieve = {.stored = mesh_of(columns, q.asked),
                      .count = q.sensed,
                      .asks_stored = q.stored > 0,
                      .rest = bo_alloc(work, size, sizeof(bo_test *))};
    for (size_t i = 0; i < BO_MESHES; i++)
        sieve.meshes[i] = mesh_of(columns, &q.asked[STORED + 2 * i]);
    for (size_t answers = 0; answers < size; answers++)
        sieve.rest[answers] = answer(&q, tests, answers << unused);
    return sieve;
}

const bo_ear *bo_ear_of(bo_work *work, const size_t *columns, const bo_test *tests) {
    questions q = questions_of(tests, 0);
    bo_ear *ear = BO_NEW(work, bo_ear);
    ear->stored = mesh_of(columns, q.asked);
    for (size_t answers = 0; answers < 1 << STORED; answers++)
        ear->rest[answers] = answer(&q, tests, answers);
    return ear;
}
