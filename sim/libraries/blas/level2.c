/* cuBLAS level 2, and the conversions of packed triangles. */
#include "update.h"

#define IS_INCREMENT(c, member)                                                                    \
    ((c)->member || gt_sim_library_reject((c)->function, #member " is 0"))

static gt_sim_matrix x_of(const gt_sim_blas_arguments *c, int64_t count)
{
    return gt_sim_vector_of("x", c->x, c->type, count, c->incx);
}

static gt_sim_matrix y_of(const gt_sim_blas_arguments *c, int64_t count)
{
    return gt_sim_vector_of("y", c->y, c->type, count, c->incy);
}

static bool has_valid_triangle(const gt_sim_blas_arguments *c)
{
    return GT_SIM_AT_LEAST(c, n, 0) && GT_SIM_AT_LEAST(c, k, 0) &&
           (c->is_packed || GT_SIM_BLAS_HOLDS(c, lda, c->is_banded ? c->k + 1 : c->n));
}

static bool has_valid_vectors(const gt_sim_blas_arguments *c)
{
    return IS_INCREMENT(c, incx) && IS_INCREMENT(c, incy) && GT_SIM_GIVEN(c, alpha);
}

cublasStatus_t gt_sim_blas_gemv(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, GT_SIM_AT_LEAST(c, m, 0) && GT_SIM_AT_LEAST(c, n, 0) &&
                             GT_SIM_AT_LEAST(c, kl, 0) && GT_SIM_AT_LEAST(c, ku, 0) &&
                             GT_SIM_BLAS_HOLDS(c, lda, c->is_banded ? c->kl + c->ku + 1 : c->m) &&
                             has_valid_vectors(c) && GT_SIM_GIVEN(c, beta));
    if (!c->m || !c->n)
        return CUBLAS_STATUS_SUCCESS;
    gt_sim_matrix a = gt_sim_matrix_of("A", c->A, c->type, c->m, c->n, c->lda);
    if (c->is_banded) {
        a.below = c->kl;
        a.above = a.first = c->ku;
        a.column_stride--;
    }
    a = gt_sim_matrix_under(c->trans, a);
    return gt_sim_blas_update_submit(c,
                                     (gt_sim_blas_update){GT_SIM_A_TIMES_B, a, x_of(c, a.columns),
                                                          y_of(c, a.rows), .is_batched = true});
}

cublasStatus_t gt_sim_blas_symv(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, has_valid_triangle(c) && has_valid_vectors(c) && GT_SIM_GIVEN(c, beta));
    return gt_sim_blas_update_submit(c, (gt_sim_blas_update){GT_SIM_A_TIMES_B,
                                                             gt_sim_blas_triangle(c, c->n),
                                                             x_of(c, c->n), .d = y_of(c, c->n)});
}

cublasStatus_t gt_sim_blas_trmv(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, has_valid_triangle(c) && IS_INCREMENT(c, incx));
    return gt_sim_blas_update_submit(
        c, (gt_sim_blas_update){c->solves ? GT_SIM_B_SOLVED_BY_A : GT_SIM_A_TIMES_B,
                                gt_sim_matrix_under(c->trans, gt_sim_blas_triangle(c, c->n)),
                                x_of(c, c->n), .d = x_of(c, c->n)});
}

cublasStatus_t gt_sim_blas_ger(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, GT_SIM_AT_LEAST(c, m, 0) && GT_SIM_AT_LEAST(c, n, 0) &&
                             has_valid_vectors(c) && GT_SIM_BLAS_HOLDS(c, lda, c->m));
    return gt_sim_blas_update_submit(
        c, (gt_sim_blas_update){
               GT_SIM_A_TIMES_B, x_of(c, c->m), gt_sim_blas_mirror(c->symmetry, y_of(c, c->n)),
               gt_sim_matrix_of("A", c->A, c->type, c->m, c->n, c->lda), .adds_to_d = true});
}

cublasStatus_t gt_sim_blas_syr(gt_sim_blas_arguments *c)
{
    if (!c->is_rank_2)
        c->incy = c->incx;
    GT_SIM_BLAS_BEGIN(c, has_valid_triangle(c) && has_valid_vectors(c));
    gt_sim_matrix x = x_of(c, c->n), y = c->is_rank_2 ? y_of(c, c->n) : x;
    return gt_sim_blas_update_submit(
        c, (gt_sim_blas_update){c->is_rank_2 ? GT_SIM_A_TIMES_B_AND_MIRROR : GT_SIM_A_TIMES_B, x,
                                gt_sim_blas_mirror(c->symmetry, y), gt_sim_blas_triangle(c, c->n),
                                .adds_to_d = true});
}

static cublasStatus_t convert(gt_sim_blas_arguments *c, bool packs)
{
    GT_SIM_BLAS_BEGIN(c, has_valid_triangle(c));
    gt_sim_matrix plain = gt_sim_blas_triangle(c, c->n), packed = plain;
    packed.name = "AP";
    packed.data = c->B;
    packed.packing = GT_SIM_PACKED_COLUMNS;
    return gt_sim_blas_update_submit(c,
                                     (gt_sim_blas_update){GT_SIM_COPY_OF_A, packs ? plain : packed,
                                                          .d = packs ? packed : plain});
}

cublasStatus_t gt_sim_blas_tpttr(gt_sim_blas_arguments *c)
{
    return convert(c, false);
}

cublasStatus_t gt_sim_blas_trttp(gt_sim_blas_arguments *c)
{
    return convert(c, true);
}
