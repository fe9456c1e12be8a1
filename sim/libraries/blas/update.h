/* The one job behind levels 2 and 3: D = alpha X + beta C, where X comes from A and B. */
#pragma once

#include "context.h"

typedef enum {
    GT_SIM_A_TIMES_B,
    GT_SIM_A_TIMES_B_AND_MIRROR, /* plus its mirror image, under D's symmetry */
    GT_SIM_B_SOLVED_BY_A,
    GT_SIM_A_ALONE,
    GT_SIM_COPY_OF_A, /* with no arithmetic at all */
} gt_sim_blas_term;

typedef struct {
    gt_sim_blas_term term;
    gt_sim_matrix a, b, d;
    gt_sim_matrix c; /* D itself, unless it has a name */
    bool adds_to_d;  /* in a routine that has no beta */
    bool is_batched;
} gt_sim_blas_update;

/* Takes alpha, beta and the form of a batch from the arguments. */
cublasStatus_t gt_sim_blas_update_submit(const gt_sim_blas_arguments *c, gt_sim_blas_update update);

/* The square matrix A, of which `uplo` and the routine's name say what is stored. */
gt_sim_matrix gt_sim_blas_triangle(const gt_sim_blas_arguments *c, int64_t order);
/* The transpose, or the conjugate transpose in a Hermitian routine. */
gt_sim_matrix gt_sim_blas_mirror(gt_sim_symmetry symmetry, gt_sim_matrix matrix);
