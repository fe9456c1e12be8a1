#include "update.h"

#include "common/product.h"

enum { COST_OF_AN_ELEMENT = 16, COST_OF_A_COMPLEX_PRODUCT = 4 };

typedef struct {
    gt_sim_blas_update update;
    gt_sim_scalar alpha, beta;
    int64_t batches;
} update_job;

gt_sim_matrix gt_sim_blas_triangle(const gt_sim_blas_arguments *c, int64_t order)
{
    bool is_upper = c->uplo == CUBLAS_FILL_MODE_UPPER;
    gt_sim_matrix a = gt_sim_matrix_of("A", c->A, c->typeA, order, order, c->lda);
    if (c->is_banded) {
        a.below = a.above = c->k;
        a.first = is_upper ? c->k : 0;
        a.column_stride--;
    }
    a.packing = c->is_packed ? GT_SIM_PACKED_COLUMNS : GT_SIM_UNPACKED;
    a.has_unit_diagonal = c->diag == CUBLAS_DIAG_UNIT;
    return gt_sim_matrix_triangle(a, is_upper, c->symmetry);
}

gt_sim_matrix gt_sim_blas_mirror(gt_sim_symmetry symmetry, gt_sim_matrix matrix)
{
    return gt_sim_matrix_under(symmetry == GT_SIM_HERMITIAN ? CUBLAS_OP_C : CUBLAS_OP_T, matrix);
}

static gt_sim_matrix add_mirror(gt_sim_number alpha, gt_sim_matrix x, gt_sim_symmetry symmetry)
{
    gt_sim_matrix sum = gt_sim_matrix_new(x.rows, x.columns, gt_sim_type_is_complex(x.type));
    gt_sim_matrix mirror = gt_sim_blas_mirror(symmetry, x);
    gt_sim_combine(&sum, alpha, &x, symmetry == GT_SIM_HERMITIAN ? conj(alpha) : alpha, &mirror);
    return sum;
}

static void run_member(const gt_sim_blas_update *batch, int64_t index, gt_sim_number alpha,
                       gt_sim_number beta)
{
    gt_sim_matrix d = gt_sim_matrix_member(batch->d, index), x = batch->a;
    if (batch->term == GT_SIM_COPY_OF_A) {
        gt_sim_matrix_copy(&d, &x);
        return;
    }
    if (alpha != 0 && batch->term != GT_SIM_A_ALONE) {
        gt_sim_matrix a = gt_sim_matrix_member(batch->a, index);
        gt_sim_matrix b = gt_sim_matrix_member(batch->b, index);
        x = batch->term == GT_SIM_B_SOLVED_BY_A ? gt_sim_solve_triangular(&a, &b)
                                                : gt_sim_multiply(&a, &b);
        if (batch->term == GT_SIM_A_TIMES_B_AND_MIRROR) {
            x = add_mirror(alpha, x, d.symmetry);
            alpha = 1;
        }
    }
    gt_sim_combine(&d, alpha, &x, beta, batch->c.name ? &batch->c : &d);
}

static void run(const void *data)
{
    const update_job *job = data;
    gt_sim_number alpha = gt_sim_scalar_read(job->alpha), beta = gt_sim_scalar_read(job->beta);
    for (int64_t i = 0; i < job->batches; i++) {
        run_member(&job->update, i, alpha, beta);
        gt_sim_scratch_release();
    }
}

static int64_t bandwidth(const gt_sim_matrix *matrix)
{
    return (matrix->below + matrix->above + 1) * (matrix->symmetry ? 2 : 1);
}

static double cost_of(const update_job *job)
{
    const gt_sim_blas_update *u = &job->update;
    double depth =
        u->term >= GT_SIM_A_ALONE
            ? 0
            : (double)gt_sim_min(u->a.columns, gt_sim_min(bandwidth(&u->a), bandwidth(&u->b)));
    if (gt_sim_type_is_complex(u->d.type))
        depth *= COST_OF_A_COMPLEX_PRODUCT;
    return (depth + COST_OF_AN_ELEMENT) * (double)u->d.rows * (double)u->d.columns *
           (double)job->batches;
}

cublasStatus_t gt_sim_blas_update_submit(const gt_sim_blas_arguments *c, gt_sim_blas_update update)
{
    if (!update.d.rows || !update.d.columns)
        return CUBLAS_STATUS_SUCCESS;
    update.a.batch_stride = c->strideA;
    update.b.batch_stride = c->strideB;
    update.d.batch_stride = c->strideC;
    update.a.is_pointer_array = update.b.is_pointer_array = update.d.is_pointer_array =
        c->has_pointer_arrays;
    if (c->is_xt) /* the host's memory will do, so there is nothing to check */
        update.a.name = update.b.name = update.d.name = NULL;
    update_job job = {update, gt_sim_blas_alpha(c), gt_sim_blas_beta(c),
                      update.is_batched ? c->batches : 1};
    if (update.adds_to_d)
        job.beta.value = 1;
    return gt_sim_blas_submit(c, (gt_sim_library_call){NULL, run, &job, sizeof job, cost_of(&job)},
                              c->is_xt);
}
