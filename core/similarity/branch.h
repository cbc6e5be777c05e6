/* A branch of the exact search: some rows are placed, and some cells are banned. */
#ifndef BO_BRANCH_H
#define BO_BRANCH_H

#include "problem.h"

/* A bundle between two open rows, as seen from one of them. */
typedef struct bo_open_link {
    const double *costs;  /* with each kind of the columns' */
    const double *usable; /* the cells of the row at its far end */
    double least;         /* its best pairing so far, at the column in hand */
} bo_open_link;

typedef struct bo_branch {
    bo_problem *problem;
    int rows, cols;
    int *placed;    /* the column of each row, or -1 */
    bool *taken;    /* for each column */
    double *usable; /* for each cell 1, or 0 if it is banned: a factor, which needs no test */
    int *bans;      /* those cells, oldest first */
    int ban_count;

    /* What bo_branch_solve leaves: the rows and columns that are open, and a matrix over them. */
    int *open_rows, *open_cols;
    int row_count, col_count;
    double *costs;
    int *degrees; /* for each of `open_rows`, its bundles to the others */

    /* What it works with. */
    double *alone;                 /* each cell with its self-loops */
    bool *row_mirror, *col_mirror; /* each bundle of the node has its like in the other direction */
    double *known;                 /* of one row, at each column */
    bo_open_link *row_links;       /* of one row */
    bo_link *col_links;            /* among the open columns, laid out as a side's are */
    int *col_starts;
} bo_branch;

/* Nothing is placed or banned. */
void bo_branch_init(bo_branch *branch, bo_problem *problem);

/* The net cost of a cell, with its bundles to the rows that are placed. */
double bo_branch_known(const bo_branch *branch, int row, int col);

/* Assigns the open rows to the open columns, in the problem's solver. Returns a net cost that
 * placing them cannot be below. */
double bo_branch_solve(bo_branch *branch);

/* The cell must be usable. */
static inline void bo_branch_ban(bo_branch *branch, int row, int col) {
    int cell = row * branch->cols + col;
    branch->usable[cell] = 0;
    branch->bans[branch->ban_count++] = cell;
}

/* Lifts all but the oldest `count` bans. */
static inline void bo_branch_lift(bo_branch *branch, int count) {
    while (branch->ban_count > count)
        branch->usable[branch->bans[--branch->ban_count]] = 1;
}

#endif
