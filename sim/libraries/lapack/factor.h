/* LU, Cholesky and QR factorizations and their solvers, for a running call. They are named and
 * defined as in LAPACK, but take views, and declare their own uses of them. Each works on copies in
 * double. Those that return an int return LAPACK's `info`. */
#pragma once

#include "common/matrix.h"

/* With no data in `pivots`, rows are not exchanged. */
int gt_sim_getrf(gt_sim_matrix a, gt_sim_matrix pivots);
void gt_sim_getrs(int op, gt_sim_matrix lu, gt_sim_matrix pivots, gt_sim_matrix b);
int gt_sim_getri(gt_sim_matrix lu, gt_sim_matrix pivots, gt_sim_matrix inverse);

/* `a` is a triangle, with no symmetry. */
int gt_sim_potrf(gt_sim_matrix a);
void gt_sim_potrs(gt_sim_matrix a, gt_sim_matrix b);
int gt_sim_potri(gt_sim_matrix a);
int gt_sim_trtri(gt_sim_matrix a);

void gt_sim_geqrf(gt_sim_matrix a, gt_sim_matrix tau);
/* There are as many reflectors as `tau` has rows. */
void gt_sim_orgqr(gt_sim_matrix a, gt_sim_matrix tau);
void gt_sim_ormqr(bool from_left, bool transposes, gt_sim_matrix reflectors, gt_sim_matrix tau,
                  gt_sim_matrix c);
/* For an A with at least as many rows as columns. */
int gt_sim_gels(gt_sim_matrix a, gt_sim_matrix b);
