/* cuBLAS level 1, except rotg and rotmg. */
#include "common/product.h"
#include "context.h"

#include <math.h>

enum { COST_OF_AN_ELEMENT = 16, ROTM_PARAMETERS = 5 };

typedef struct {
    gt_sim_matrix x, y, result;
    gt_sim_scalar scalars[ROTM_PARAMETERS];
} vector_job;

static gt_sim_number at(const gt_sim_matrix *vector, int64_t i)
{
    return gt_sim_matrix_get(vector, i, 0);
}

static void put_result(const vector_job *job, gt_sim_number value)
{
    gt_sim_matrix_writes(&job->result);
    gt_sim_matrix_set(&job->result, 0, 0, value);
}

/* The magnitude that BLAS uses: |re| + |im|. */
static double abs1(gt_sim_number x)
{
    return fabs(creal(x)) + fabs(cimag(x));
}

static void find_extreme(const vector_job *job, double sign)
{
    int64_t best = 0;
    gt_sim_matrix_reads(&job->x);
    for (int64_t i = 1; i < job->x.rows; i++) {
        if (sign * abs1(at(&job->x, i)) > sign * abs1(at(&job->x, best)))
            best = i;
    }
    put_result(job, job->x.rows ? (double)best + 1 : 0);
}

static void run_amax(const void *job)
{
    find_extreme(job, 1);
}

static void run_amin(const void *job)
{
    find_extreme(job, -1);
}

static void run_asum(const void *data)
{
    const vector_job *job = data;
    long double total = 0;
    gt_sim_matrix_reads(&job->x);
    for (int64_t i = 0; i < job->x.rows; i++)
        total += abs1(at(&job->x, i));
    put_result(job, (double)total);
}

/* In long double, so that no square overflows. */
static long double complex dot(const gt_sim_matrix *x, const gt_sim_matrix *y)
{
    long double complex total = 0;
    for (int64_t i = 0; i < x->rows; i++)
        total += (long double complex)at(x, i) * at(y, i);
    return total;
}

static void run_nrm2(const void *data)
{
    const vector_job *job = data;
    gt_sim_matrix conjugate = job->x;
    conjugate.is_conjugate = true;
    gt_sim_matrix_reads(&job->x);
    put_result(job, (double)sqrtl(creall(dot(&conjugate, &job->x))));
}

static void run_dot(const void *data)
{
    const vector_job *job = data;
    gt_sim_matrix_reads(&job->x);
    gt_sim_matrix_reads(&job->y);
    put_result(job, (gt_sim_number)dot(&job->x, &job->y));
}

/* Scaling by 0 is a common way to clear memory, so it counts as no read. A NaN does stay one. */
static void run_scal(const void *data)
{
    const vector_job *job = data;
    gt_sim_number alpha = gt_sim_scalar_read(job->scalars[0]);
    if (alpha != 0)
        gt_sim_matrix_reads(&job->x);
    gt_sim_matrix_writes(&job->x);
    for (int64_t i = 0; i < job->x.rows; i++)
        gt_sim_matrix_set(&job->x, i, 0, alpha * at(&job->x, i));
}

static void run_axpy(const void *data)
{
    const vector_job *job = data;
    gt_sim_combine(&job->y, gt_sim_scalar_read(job->scalars[0]), &job->x, 1, &job->y);
}

static void run_copy(const void *data)
{
    const vector_job *job = data;
    gt_sim_matrix_copy(&job->y, &job->x);
}

static void run_swap(const void *data)
{
    const vector_job *job = data;
    gt_sim_matrix kept = gt_sim_matrix_fetch(job->x);
    gt_sim_matrix_copy(&job->x, &job->y);
    gt_sim_matrix_assign(job->y, kept);
}

/* Multiplies each pair of x and y by a 2 by 2 matrix, given by columns. */
static void rotate(const vector_job *job, const gt_sim_number h[4])
{
    gt_sim_matrix_reads(&job->x);
    gt_sim_matrix_reads(&job->y);
    gt_sim_matrix_writes(&job->x);
    gt_sim_matrix_writes(&job->y);
    for (int64_t i = 0; i < job->x.rows; i++) {
        gt_sim_number x = at(&job->x, i), y = at(&job->y, i);
        gt_sim_matrix_set(&job->x, i, 0, h[0] * x + h[2] * y);
        gt_sim_matrix_set(&job->y, i, 0, h[1] * x + h[3] * y);
    }
}

static void run_rot(const void *data)
{
    const vector_job *job = data;
    gt_sim_number c = gt_sim_scalar_read(job->scalars[0]), s = gt_sim_scalar_read(job->scalars[1]);
    rotate(job, (gt_sim_number[]){c, -conj(s), s, c});
}

/* The first scalar says which of the other four are given. */
static void run_rotm(const void *data)
{
    const vector_job *job = data;
    double flag = creal(gt_sim_scalar_read(job->scalars[0]));
    gt_sim_number h[4] = {1, -1, 1, 1};
    if (flag == -2)
        return;
    for (int i = 0; i < 4; i++) {
        if (flag != (i == 0 || i == 3 ? 0 : 1))
            h[i] = gt_sim_scalar_read(job->scalars[i + 1]);
    }
    rotate(job, h);
}

static bool has_supported_types(const gt_sim_blas_arguments *c)
{
    return !c->is_mixed ||
           (gt_sim_type_size(c->typeX) && gt_sim_type_size(c->execution_type) &&
            gt_sim_type_size(c->scalar_type) && (!c->y || c->typeY == c->typeX)) ||
           gt_sim_library_reject(c->function, "it does not take this combination of types");
}

/* `result_type` matters only if there is a result. */
static cublasStatus_t submit(gt_sim_blas_arguments *c, void (*run)(const void *),
                             cudaDataType result_type)
{
    if (!has_supported_types(c))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    int64_t n = c->y || c->incx > 0 ? gt_sim_max(c->n, 0) : 0;
    vector_job job = {gt_sim_vector_of("x", c->x, c->typeX, n, c->incx),
                      gt_sim_vector_of("y", c->y, c->typeY, n, c->incy),
                      gt_sim_blas_result(c, "result", c->result, result_type, 1),
                      {gt_sim_blas_alpha(c), gt_sim_blas_beta(c)}};
    job.x.is_conjugate = c->symmetry == GT_SIM_HERMITIAN;
    for (int i = 0; c->param && i < ROTM_PARAMETERS; i++) {
        c->alpha = (char *)c->param + i * gt_sim_type_size(c->scalar_type);
        job.scalars[i] = gt_sim_blas_alpha(c);
    }
    if (c->result && !job.result.name)
        gt_sim_expect_on_host(c->function, "result", c->result);
    return gt_sim_blas_submit(
        c, (gt_sim_library_call){NULL, run, &job, sizeof job, COST_OF_AN_ELEMENT * (double)n},
        c->result);
}

static cublasStatus_t reduce_to_index(gt_sim_blas_arguments *c, void (*run)(const void *))
{
    GT_SIM_BLAS_BEGIN(c, GT_SIM_GIVEN(c, result));
    return submit(c, run, c->is_64_bit ? CUDA_R_64I : CUDA_R_32I);
}

static cublasStatus_t reduce(gt_sim_blas_arguments *c, void (*run)(const void *), bool is_real)
{
    GT_SIM_BLAS_BEGIN(c, GT_SIM_GIVEN(c, result));
    cudaDataType type = is_real ? gt_sim_type_part(c->typeX) : c->typeX;
    if (c->is_mixed && c->result_type != type && c->result_type != c->typeX)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return submit(c, run, type);
}

static cublasStatus_t update(gt_sim_blas_arguments *c, void (*run)(const void *))
{
    return submit(c, run, c->typeX);
}

cublasStatus_t gt_sim_blas_amax(gt_sim_blas_arguments *c)
{
    return reduce_to_index(c, run_amax);
}

cublasStatus_t gt_sim_blas_amin(gt_sim_blas_arguments *c)
{
    return reduce_to_index(c, run_amin);
}

cublasStatus_t gt_sim_blas_asum(gt_sim_blas_arguments *c)
{
    return reduce(c, run_asum, true);
}

cublasStatus_t gt_sim_blas_nrm2(gt_sim_blas_arguments *c)
{
    return reduce(c, run_nrm2, true);
}

cublasStatus_t gt_sim_blas_dot(gt_sim_blas_arguments *c)
{
    return reduce(c, run_dot, false);
}

cublasStatus_t gt_sim_blas_scal(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, GT_SIM_GIVEN(c, alpha));
    return update(c, run_scal);
}

cublasStatus_t gt_sim_blas_axpy(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, GT_SIM_GIVEN(c, alpha));
    return update(c, run_axpy);
}

cublasStatus_t gt_sim_blas_copy(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, true);
    return update(c, run_copy);
}

cublasStatus_t gt_sim_blas_swap(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, true);
    return update(c, run_swap);
}

cublasStatus_t gt_sim_blas_rot(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, gt_sim_is_given(c->function, "c", c->alpha) &&
                             gt_sim_is_given(c->function, "s", c->beta));
    return update(c, run_rot);
}

cublasStatus_t gt_sim_blas_rotm(gt_sim_blas_arguments *c)
{
    GT_SIM_BLAS_BEGIN(c, GT_SIM_GIVEN(c, param));
    return update(c, run_rotm);
}
