/* The one matrix product and the one triangular solve behind all of BLAS's levels 2 and 3. They
 * take views of any type and form. For a running call. */
#pragma once

#include "matrix.h"

/* A times B, in scratch memory. */
gt_sim_matrix gt_sim_multiply(const gt_sim_matrix *a, const gt_sim_matrix *b);
/* The X for which A X = B, in scratch memory. A is triangular. */
gt_sim_matrix gt_sim_solve_triangular(const gt_sim_matrix *a, const gt_sim_matrix *b);

/* Sets the stored elements of D to those of alpha X + beta C. A term whose factor is 0 is not read,
 * so it may hold anything. */
void gt_sim_combine(const gt_sim_matrix *d, gt_sim_number alpha, const gt_sim_matrix *x,
                    gt_sim_number beta, const gt_sim_matrix *c);
