/* Neighbouring cases have the same bit of neighbouring words, so these loops become vector code. */
#include "sieve.h"

#include <string.h>

enum { WORDS = BO_BLOCK / 16 };

static uint16_t *word_of(bo_block *blocks, int id, int column) {
    return &blocks[id / BO_BLOCK].columns[column][id % WORDS];
}

static uint16_t bit_of(int id) {
    return (uint16_t)(1 << (id % BO_BLOCK / WORDS));
}

void bo_sieve_mark(bo_block *blocks, int id, int column) {
    *word_of(blocks, id, column) |= bit_of(id);
}

void bo_sieve_clear(bo_block *blocks, int id) {
    for (int column = 0; column < BO_EMPTY_COLUMN; column++)
        *word_of(blocks, id, column) &= (uint16_t)~bit_of(id);
}

static void charge(const uint16_t *restrict column, int grains, int16_t *restrict totals) {
    for (int first = 0; first < BO_BLOCK; first += WORDS) {
        uint16_t bit = bit_of(first);
        for (int i = 0; i < WORDS; i++)
            totals[first + i] = (int16_t)(totals[first + i] + (-!(column[i] & bit) & grains));
    }
}

static void charge_all(const bo_block *block, const bo_clause *clause, int16_t *restrict totals) {
    uint16_t any[WORDS];
    memcpy(any, block->columns[clause->column], sizeof any);
    for (int other = 0; other < clause->other_count; other++)
        for (int i = 0; i < WORDS; i++)
            any[i] |= block->columns[clause->others[other]][i];
    charge(any, clause->grains, totals);
}

void bo_sieve_sum(const bo_block *block, const bo_clause *clauses, int count,
                  int16_t totals[restrict BO_BLOCK]) {
    for (const bo_clause *clause = clauses; clause < clauses + count; clause++) {
        if (!clause->sensors) {
            charge_all(block, clause, totals);
            continue;
        }
        int16_t whole[BO_BLOCK] = {0}, parts[BO_BLOCK] = {0};
        charge(block->columns[clause->column], clause->grains, whole);
        for (uint64_t left = clause->sensors; left; left &= left - 1)
            charge(block->columns[bo_lowest_bit(left)], clause->sensor_grains, parts);
        for (int i = 0; i < BO_BLOCK; i++)
            totals[i] = (int16_t)(totals[i] + (whole[i] > parts[i] ? whole[i] : parts[i]));
    }
}
