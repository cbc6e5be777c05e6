/* A branch of the exact search: some rows are placed, and some cells are banned. */
#ifndef BO_BRANCH_H
#define BO_BRANCH_H

#include "problem.h"

/* A bundle between two open rows, as seen from one of them. */
typedef struct bo_open_link {
    const double *costs;  /* with each kind of the columns' */
    const double *usable; /* the cells of the row at its far end */
    double share;         /* of its cost that this end bears */
    double least;         /* its best pairing so far, at the column in hand */
} bo_open_link;

/* How far a branch has come. */
typedef struct bo_branch_mark {
    int placed, banned; /* rows and cells */
    double spent;       /* the net cost among the placed rows */
} bo_branch_mark;

typedef struct bo_branch {
    bo_problem *problem;
    int rows, cols;
    int *placed;       /* the column of each row, or -1 */
    bool *taken;       /* for each column */
    double *usable;    /* for each cell 1, or 0 if it is banned: a factor, which needs no test */
    int *order, *bans; /* the placed rows and the banned cells, oldest first */
    bo_branch_mark now;

    /* What bo_branch_solve leaves: the rows and columns that are open, and a matrix over them. */
    int *open_rows, *open_cols;
    int row_count, col_count;
    double *costs;
    int *degrees; /* for each of `open_rows`, its bundles to the others */

    /* What it works with. */
    double *alone;                 /* each cell with its self-loops */
    bool *row_mirror, *col_mirror; /* each bundle of the node has its like in the other direction */
    int *weights;                  /* for each row, all its bundles to others */
    double *known;                 /* of one row, at each column */
    int *wanted;             /* of one row, where its usable cells are among the open columns */
    bo_open_link *row_links; /* of one row */
    bo_link *col_links;      /* among the open columns, laid out as a side's are */
    int *col_starts;
} bo_branch;

/* Nothing is placed or banned. */
void bo_branch_init(bo_branch *branch, bo_problem *problem);

void bo_branch_place(bo_branch *branch, int row, int col);
void bo_branch_ban(bo_branch *branch, int row, int col); /* which must be usable */

/* Takes back all that was placed and banned since `now` was `mark`. */
void bo_branch_return(bo_branch *branch, bo_branch_mark mark);

/* Returns a net cost that no mapping of the branch is below. Unless that is past `goal`, the
 * problem's solver holds the assignment of open rows to open columns that gave it. */
double bo_branch_solve(bo_branch *branch, double goal);

/* A cell of that assignment, and what else its row could take. */
typedef struct bo_choice {
    int row, col;
    int rivals;    /* the row's other usable cells */
    double regret; /* the least that one of them would add to the bound */
} bo_choice;

/* Bans the cells of the i-th open row that would add more than `slack`, which is finite, to the
 * bound. Once for each row after a solve. */
bo_choice bo_branch_narrow(bo_branch *branch, int i, double slack);

#endif
