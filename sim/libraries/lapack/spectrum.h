/* Eigenvalues and singular values, for a running call. The results are in scratch memory. */
#pragma once

#include "common/matrix.h"

typedef struct {
    int info; /* LAPACK's. It is 1, and the values are NaN, if the input is not finite */
    gt_sim_matrix values, left, right; /* a column, and the vectors as columns */
} gt_sim_spectrum;

/* `a` is a Hermitian view. The values ascend, and the vectors are the right ones. */
gt_sim_spectrum gt_sim_syev(gt_sim_matrix a, bool wants_vectors);
/* `problem` is 1, 2 or 3, for A x = l B x, A B x = l x and B A x = l x. B is a triangle, which its
 * Cholesky factor replaces. */
gt_sim_spectrum gt_sim_sygv(int problem, gt_sim_matrix a, gt_sim_matrix b, bool wants_vectors);
/* The values are complex. A real matrix has real vectors, two for each conjugate pair. */
gt_sim_spectrum gt_sim_geev(gt_sim_matrix a, bool wants_left, bool wants_right);
/* The values descend. Gives at least this many vectors on each side. */
gt_sim_spectrum gt_sim_gesvd(gt_sim_matrix a, int64_t left_count, int64_t right_count);
