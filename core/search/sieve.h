/* Which features each case has, laid out so that a search reads only those of its sketch.
 *
 * A feature is a kind of node, a kind of edge or a sensor. Where there are more of them than
 * columns they share, which only weakens the bound. */
#ifndef BO_SIEVE_H
#define BO_SIEVE_H

#include <stddef.h>
#include <stdint.h>

enum {
    BO_BLOCK = 4096, /* cases; with fewer, reading a column is mostly waiting for memory */
    BO_SENSOR_COLUMNS = 64,
    BO_KIND_COLUMNS = 256,
    BO_EMPTY_COLUMN = BO_SENSOR_COLUMNS + 2 * BO_KIND_COLUMNS /* what no case has */
};

static inline int bo_node_column(uint32_t kind) {
    return BO_SENSOR_COLUMNS + (int)(kind % BO_KIND_COLUMNS);
}

static inline int bo_edge_column(uint32_t kind) {
    return bo_node_column(kind) + BO_KIND_COLUMNS;
}

static inline int bo_bit_count(uint64_t word) {
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    word = (word + (word >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(word * UINT64_C(0x0101010101010101) >> 56);
}

/* Its position, in a word that is not 0. */
static inline int bo_lowest_bit(uint64_t word) {
    return bo_bit_count(~word & (word - 1));
}

typedef struct bo_block {
    uint16_t columns[BO_EMPTY_COLUMN + 1][BO_BLOCK / 16];
} bo_block;

void bo_sieve_mark(bo_block *blocks, int id, int column);
void bo_sieve_clear(bo_block *blocks, int id);

/* A node or an edge of the sketch costs at least `grains` in a case that lacks the column and all
 * the others, and at least `sensor_grains` for each of its sensors that the case lacks. */
typedef struct bo_clause {
    int column, grains;
    uint64_t sensors; /* a bit for each column */
    int sensor_grains;
    const int *others; /* only if it has no sensors */
    int other_count;
} bo_clause;

/* Adds up the clauses for each case of a block. The totals must fit. */
void bo_sieve_sum(const bo_block *block, const bo_clause *clauses, int count,
                  int16_t totals[restrict BO_BLOCK]);

#endif
