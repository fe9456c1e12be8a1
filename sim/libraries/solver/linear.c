/* cuSOLVER's LU, Cholesky and QR routines. */
#include "context.h"
#include "lapack/factor.h"

static gt_sim_matrix a_of(const gt_sim_solver_arguments *c, int64_t member, int64_t rows,
                          int64_t columns)
{
    return gt_sim_solver_member(c, gt_sim_matrix_of("A", c->A, c->type, rows, columns, c->lda),
                                member);
}

static gt_sim_matrix b_of(const gt_sim_solver_arguments *c, int64_t member)
{
    return gt_sim_solver_member(c, gt_sim_matrix_of("B", c->B, c->type, c->n, c->nrhs, c->ldb),
                                member);
}

static gt_sim_matrix pivots_of(const gt_sim_solver_arguments *c, int64_t count)
{
    return gt_sim_vector_of("ipiv", c->pivots, c->is_64_bit ? CUDA_R_64I : CUDA_R_32I, count, 1);
}

static gt_sim_matrix tau_of(const gt_sim_solver_arguments *c, int64_t count)
{
    return gt_sim_vector_of("tau", c->tau, c->type, count, 1);
}

static int getrf(const gt_sim_solver_arguments *c, int64_t member)
{
    return gt_sim_getrf(a_of(c, member, c->m, c->n), pivots_of(c, gt_sim_min(c->m, c->n)));
}

cusolverStatus_t gt_sim_solver_getrf(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(c, GT_SIM_SOLVER_HOLDS(c, lda, c->m));
    return gt_sim_solver_submit(c, getrf, GT_SIM_USES_WORKSPACE);
}

static int getrs(const gt_sim_solver_arguments *c, int64_t member)
{
    gt_sim_getrs(c->trans, a_of(c, member, c->n, c->n), pivots_of(c, c->n), b_of(c, member));
    return 0;
}

cusolverStatus_t gt_sim_solver_getrs(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(c, GT_SIM_SOLVER_HOLDS(c, lda, c->n) && GT_SIM_SOLVER_HOLDS(c, ldb, c->n));
    return gt_sim_solver_submit(c, getrs, 0);
}

static int potrf(const gt_sim_solver_arguments *c, int64_t member)
{
    return gt_sim_potrf(gt_sim_solver_triangle(c, member, GT_SIM_GENERAL));
}

cusolverStatus_t gt_sim_solver_potrf(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(c, GT_SIM_SOLVER_HOLDS(c, lda, c->n));
    return gt_sim_solver_submit(c, potrf, c->is_batched ? 0 : GT_SIM_USES_WORKSPACE);
}

static int potrs(const gt_sim_solver_arguments *c, int64_t member)
{
    gt_sim_potrs(gt_sim_solver_triangle(c, member, GT_SIM_GENERAL), b_of(c, member));
    return 0;
}

cusolverStatus_t gt_sim_solver_potrs(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(c, GT_SIM_SOLVER_HOLDS(c, lda, c->n) && GT_SIM_SOLVER_HOLDS(c, ldb, c->n) &&
                               (!c->is_batched || GT_SIM_WITHIN(c, nrhs, 0, 1)));
    return gt_sim_solver_submit(c, potrs, GT_SIM_HAS_ONE_INFO);
}

static int potri(const gt_sim_solver_arguments *c, int64_t member)
{
    return gt_sim_potri(gt_sim_solver_triangle(c, member, GT_SIM_GENERAL));
}

cusolverStatus_t gt_sim_solver_potri(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(c, GT_SIM_SOLVER_HOLDS(c, lda, c->n));
    return gt_sim_solver_submit(c, potri, GT_SIM_USES_WORKSPACE);
}

static int trtri(const gt_sim_solver_arguments *c, int64_t member)
{
    return gt_sim_trtri(gt_sim_solver_triangle(c, member, GT_SIM_GENERAL));
}

cusolverStatus_t gt_sim_solver_trtri(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(c, GT_SIM_SOLVER_HOLDS(c, lda, c->n));
    return gt_sim_solver_submit(c, trtri, GT_SIM_USES_WORKSPACE);
}

static int geqrf(const gt_sim_solver_arguments *c, int64_t member)
{
    gt_sim_geqrf(a_of(c, member, c->m, c->n), tau_of(c, gt_sim_min(c->m, c->n)));
    return 0;
}

cusolverStatus_t gt_sim_solver_geqrf(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(c, GT_SIM_SOLVER_HOLDS(c, lda, c->m));
    return gt_sim_solver_submit(c, geqrf, GT_SIM_USES_WORKSPACE);
}

static int orgqr(const gt_sim_solver_arguments *c, int64_t member)
{
    gt_sim_orgqr(a_of(c, member, c->m, c->n), tau_of(c, c->k));
    return 0;
}

cusolverStatus_t gt_sim_solver_orgqr(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(c, GT_SIM_WITHIN(c, n, 0, c->m) && GT_SIM_WITHIN(c, k, 0, c->n) &&
                               GT_SIM_SOLVER_HOLDS(c, lda, c->m));
    return gt_sim_solver_submit(c, orgqr, GT_SIM_USES_WORKSPACE);
}

static int64_t order_of_q(const gt_sim_solver_arguments *c)
{
    return c->side == CUBLAS_SIDE_LEFT ? c->m : c->n;
}

static int ormqr(const gt_sim_solver_arguments *c, int64_t member)
{
    gt_sim_ormqr(c->side == CUBLAS_SIDE_LEFT, c->trans, a_of(c, member, order_of_q(c), c->k),
                 tau_of(c, c->k), gt_sim_matrix_of("C", c->B, c->type, c->m, c->n, c->ldb));
    return 0;
}

cusolverStatus_t gt_sim_solver_ormqr(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(
        c, GT_SIM_WITHIN(c, k, 0, order_of_q(c)) && GT_SIM_SOLVER_HOLDS(c, lda, order_of_q(c)) &&
               gt_sim_is_within(c->function, "ldc", c->ldb, gt_sim_max(1, c->m), INT64_MAX));
    return gt_sim_solver_submit(c, ormqr, GT_SIM_USES_WORKSPACE);
}
