/* Asks several of a branching program's questions at once. */
#ifndef BO_SIEVE_H
#define BO_SIEVE_H

#include "program.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define BO_HAS_SSE2
#endif

/* Two questions, of which each asks whether a value is in a range. Either both values are readings,
 * or both are stored: the clock less a slot for a time, and otherwise 0 less a slot. */
typedef struct bo_mesh {
    _Alignas(max_align_t) double low[2];
    double high[2];
    uint64_t timed[2]; /* a mask for the clock's bits */
    size_t columns[2]; /* or slots */
} bo_mesh;

/* The first questions of a branching program, all asked at once with no branch to mispredict. The
 * answers are the bits of an index in `rest`, which has the test to go on from, or NULL if nothing
 * is chosen. The two bits of `stored` are the lowest, if it is asked. */
enum { BO_MESHES = 3 };

typedef struct bo_sieve {
    bo_mesh meshes[BO_MESHES], stored;
    size_t count; /* of questions about readings */
    bool asks_stored;
    const bo_test **rest;
} bo_sieve;

/* A small sieve for the transitions that are on one event, which mostly ask about its fields. */
typedef struct bo_ear {
    bo_mesh stored;
    const bo_test *rest[4];
} bo_ear;

/* `columns` has the place of each sensor in a row of readings. */
bo_sieve bo_sieve_of(bo_work *work, const size_t *columns, const bo_test *tests);
const bo_ear *bo_ear_of(bo_work *work, const size_t *columns, const bo_test *tests);

#ifdef BO_HAS_SSE2
BO_COMMON __m128d bo_mesh_pair(const void *pair) {
    return _Alignof(bo_mesh) >= 16 ? _mm_load_pd(pair) : _mm_loadu_pd(pair);
}
#endif

/* A bit for each of the two values that is in its range. `stored` says that `row` is of slots. */
BO_COMMON size_t bo_mesh_sift(const bo_mesh *mesh, const double *row, bool stored) {
#ifdef BO_HAS_SSE2
    __m128d values = _mm_loadh_pd(_mm_load_sd(&row[mesh->columns[0]]), &row[mesh->columns[1]]);
    if (stored)
        values = _mm_sub_pd(
            _mm_and_pd(_mm_load1_pd(&row[BO_SLOT_CLOCK]), bo_mesh_pair(mesh->timed)), values);
    __m128d above = _mm_cmple_pd(bo_mesh_pair(mesh->low), values);
    return (unsigned)_mm_movemask_pd(
        _mm_and_pd(above, _mm_cmple_pd(values, bo_mesh_pair(mesh->high))));
#else
    size_t answers = 0;
    for (size_t i = 0; i < 2; i++) {
        double value = row[mesh->columns[i]];
        if (stored)
            value = (mesh->timed[i] ? row[BO_SLOT_CLOCK] : 0) - value;
        answers |= (size_t)((value >= mesh->low[i]) & (value <= mesh->high[i])) << i;
    }
    return answers;
#endif
}

BO_COMMON const bo_test *bo_sieve_ask(const bo_sieve *sieve, const double *readings,
                                      const double *slots) {
    size_t answers = bo_mesh_sift(&sieve->meshes[0], readings, false);
    if (sieve->count > 2) {
        answers += 4 * bo_mesh_sift(&sieve->meshes[1], readings, false);
        if (sieve->count > 4)
            answers += 16 * bo_mesh_sift(&sieve->meshes[2], readings, false);
    }
    if (sieve->asks_stored)
        answers = 4 * answers + bo_mesh_sift(&sieve->stored, slots, true);
    return sieve->rest[answers];
}

BO_COMMON const bo_test *bo_ear_ask(const bo_ear *ear, const double *slots) {
    return ear->rest[bo_mesh_sift(&ear->stored, slots, true)];
}

#endif
