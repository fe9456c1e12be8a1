/* cuBLAS's batched factorizations and solvers. */
#include "context.h"
#include "lapack/factor.h"
#include "lapack/lapack.h"

enum { LARGEST_MATINV = 32 };

typedef struct {
    gt_sim_blas_arguments c;
    int (*run_member)(const gt_sim_blas_arguments *c, int64_t i); /* returns its info */
} batch_job;

static gt_sim_matrix member_of(const gt_sim_blas_arguments *c, const char *name, void *pointers,
                               int64_t i, int64_t rows, int64_t columns, int64_t ld)
{
    gt_sim_matrix batch = gt_sim_matrix_of(name, pointers, c->type, rows, columns, ld);
    batch.is_pointer_array = true;
    return gt_sim_matrix_member(batch, i);
}

static gt_sim_matrix a_of(const gt_sim_blas_arguments *c, int64_t i)
{
    return member_of(c, "A", c->A, i, c->m, c->n, c->lda);
}

static gt_sim_matrix pivots_of(const gt_sim_blas_arguments *c, int64_t i)
{
    return gt_sim_vector_of("pivots", c->pivots ? c->pivots + i * c->n : NULL, CUDA_R_32I, c->n, 1);
}

static int getrf(const gt_sim_blas_arguments *c, int64_t i)
{
    return gt_sim_getrf(a_of(c, i), pivots_of(c, i));
}

static int getrs(const gt_sim_blas_arguments *c, int64_t i)
{
    gt_sim_getrs(c->trans, a_of(c, i), pivots_of(c, i),
                 member_of(c, "B", c->B, i, c->n, c->nrhs, c->ldb));
    return 0;
}

static int getri(const gt_sim_blas_arguments *c, int64_t i)
{
    return gt_sim_getri(a_of(c, i), pivots_of(c, i),
                        member_of(c, "C", c->C, i, c->n, c->n, c->ldc));
}

static int matinv(const gt_sim_blas_arguments *c, int64_t i)
{
    gt_sim_matrix lu = gt_sim_matrix_fetch(a_of(c, i)), pivots = gt_sim_matrix_new(c->n, 1, false);
    gt_sim_getrf(lu, pivots);
    return gt_sim_getri(lu, pivots, member_of(c, "Ainv", c->C, i, c->n, c->n, c->ldc));
}

static int geqrf(const gt_sim_blas_arguments *c, int64_t i)
{
    gt_sim_geqrf(a_of(c, i), member_of(c, "tau", c->x, i, gt_sim_min(c->m, c->n), 1, 0));
    return 0;
}

static int gels(const gt_sim_blas_arguments *c, int64_t i)
{
    return gt_sim_gels(a_of(c, i), member_of(c, "C", c->C, i, c->m, c->nrhs, c->ldc));
}

static void run(const void *data)
{
    const batch_job *job = data;
    for (int64_t i = 0; i < job->c.batches; i++) {
        int info = job->run_member(&job->c, i);
        if (job->c.infos)
            gt_sim_array_put("info", job->c.infos, CUDA_R_32I, i, info);
        gt_sim_scratch_release();
    }
}

static cublasStatus_t submit(const gt_sim_blas_arguments *c,
                             int (*run_member)(const gt_sim_blas_arguments *, int64_t))
{
    gt_sim_lapack_require(c->function);
    if (c->info) {
        gt_sim_expect_on_host(c->function, "info", c->info);
        *c->info = 0;
    }
    if (!c->m || !c->n)
        return CUBLAS_STATUS_SUCCESS;
    batch_job job = {*c, run_member};
    double cost = (double)c->batches * (double)c->m * (double)c->n * (double)(c->n + c->nrhs);
    return gt_sim_blas_submit(c, (gt_sim_library_call){NULL, run, &job, sizeof job, cost}, false);
}

static bool has_valid_a(const gt_sim_blas_arguments *c)
{
    return GT_SIM_AT_LEAST(c, n, 0) && GT_SIM_AT_LEAST(c, m, 0) && GT_SIM_AT_LEAST(c, nrhs, 0) &&
           GT_SIM_BLAS_HOLDS(c, lda, c->m);
}

cublasStatus_t gt_sim_blas_getrf(gt_sim_blas_arguments *c)
{
    c->m = c->n;
    GT_SIM_BLAS_BEGIN(c, has_valid_a(c));
    return submit(c, getrf);
}

cublasStatus_t gt_sim_blas_getrs(gt_sim_blas_arguments *c)
{
    c->m = c->n;
    GT_SIM_BLAS_BEGIN(c,
                      has_valid_a(c) && GT_SIM_BLAS_HOLDS(c, ldb, c->n) && GT_SIM_GIVEN(c, info));
    return submit(c, getrs);
}

cublasStatus_t gt_sim_blas_getri(gt_sim_blas_arguments *c)
{
    c->m = c->n;
    GT_SIM_BLAS_BEGIN(c, has_valid_a(c) && GT_SIM_BLAS_HOLDS(c, ldc, c->n));
    return submit(c, getri);
}

cublasStatus_t gt_sim_blas_matinv(gt_sim_blas_arguments *c)
{
    c->m = c->n;
    GT_SIM_BLAS_BEGIN(c, has_valid_a(c) && GT_SIM_BLAS_HOLDS(c, ldc, c->n) &&
                             GT_SIM_WITHIN(c, n, 0, LARGEST_MATINV));
    return submit(c, matinv);
}

cublasStatus_t gt_sim_blas_geqrf(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, has_valid_a(c) && GT_SIM_GIVEN(c, info));
    return submit(c, geqrf);
}

cublasStatus_t gt_sim_blas_gels(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c,
                      has_valid_a(c) && GT_SIM_BLAS_HOLDS(c, ldc, c->m) && GT_SIM_GIVEN(c, info));
    if (c->trans == CUBLAS_OP_N && c->m >= c->n)
        return submit(c, gels);
    gt_sim_library_reject(c->function, "it takes only CUBLAS_OP_N, and m of at least n");
    return CUBLAS_STATUS_NOT_SUPPORTED;
}
