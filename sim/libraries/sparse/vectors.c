/* cuSPARSE's routines on a sparse vector, A, and a dense one, B, of which they use only the
 * elements that A has. */
#include "common/product.h"
#include "context.h"

static gt_sim_matrix element_of(const gt_sim_sparse_job *job, int64_t row)
{
    return gt_sim_matrix_block(gt_sim_sparse_dense_view(&job->b, 0), row, 0, 1, 1);
}

static gt_sim_number take(const gt_sim_sparse_job *job, int64_t row)
{
    gt_sim_matrix element = element_of(job, row);
    gt_sim_matrix_reads(&element);
    return gt_sim_matrix_get(&element, 0, 0);
}

static void put(const gt_sim_sparse_job *job, int64_t row, gt_sim_number value)
{
    gt_sim_array_put(job->b.name, job->b.values, job->b.type, row, value);
}

static void axpby(const gt_sim_sparse_job *job)
{
    gt_sim_entries x = gt_sim_entries_read(&job->a, 0);
    gt_sim_matrix y = gt_sim_sparse_dense_view(&job->b, 0),
                  spread = gt_sim_matrix_new(y.rows, 1, true);
    GT_SIM_EACH_ENTRY(entry, x)
        gt_sim_matrix_set(&spread, entry->row, 0, entry->value);
    gt_sim_combine(&y, gt_sim_scalar_read(job->alpha), &spread, gt_sim_scalar_read(job->beta), &y);
}

static void gather(const gt_sim_sparse_job *job)
{
    gt_sim_entries x = gt_sim_entries_locate(&job->a);
    GT_SIM_EACH_ENTRY(entry, x)
        entry->value = take(job, entry->row);
    gt_sim_entries_store_values(&job->a, x);
}

static void scatter(const gt_sim_sparse_job *job)
{
    gt_sim_entries x = gt_sim_entries_read(&job->a, 0);
    GT_SIM_EACH_ENTRY(entry, x)
        put(job, entry->row, entry->value);
}

static void rotate(const gt_sim_sparse_job *job)
{
    gt_sim_number cosine = gt_sim_scalar_read(job->alpha), sine = gt_sim_scalar_read(job->beta);
    gt_sim_entries x = gt_sim_entries_read(&job->a, 0);
    GT_SIM_EACH_ENTRY(entry, x) {
        gt_sim_number y = take(job, entry->row);
        put(job, entry->row, cosine * y - sine * entry->value);
        entry->value = cosine * entry->value + sine * y;
    }
    gt_sim_entries_store_values(&job->a, x);
}

static void dot(const gt_sim_sparse_job *job)
{
    const gt_sim_sparse_arguments *c = &job->arguments;
    gt_sim_entries x = gt_sim_entries_read(&job->a, 0);
    gt_sim_number sum = 0;
    GT_SIM_EACH_ENTRY(entry, x)
        sum +=
            (c->op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE ? conj(entry->value) : entry->value) *
            take(job, entry->row);
    gt_sim_array_put(job->uses_device_pointers ? "result" : NULL, c->result, c->compute_type, 0,
                     sum);
}

/* Scalars are floats for vectors of 16 bits. */
static cudaDataType scalar_type_of(cudaDataType type)
{
    return gt_sim_type_size(gt_sim_type_part(type)) > 2 ? type
           : gt_sim_type_is_complex(type)               ? CUDA_C_32F
                                                        : CUDA_R_32F;
}

static cusparseStatus_t submit(gt_sim_sparse_arguments *c, void (*run)(const gt_sim_sparse_job *),
                               bool has_scalars)
{
    GT_SIM_SPARSE_BEGIN(
        job, c, 2,
        gt_sim_sparse_sizes_agree(&job, job.a.rows <= job.b.rows) &&
            (!has_scalars || gt_sim_sparse_take_scalars(&job, scalar_type_of(job.b.type), true)));
    job.b.name = "vecY";
    return gt_sim_sparse_submit(&job, run, c->result && !job.uses_device_pointers);
}

cusparseStatus_t gt_sim_sparse_axpby(gt_sim_sparse_arguments *c)
{
    return submit(c, axpby, true);
}

cusparseStatus_t gt_sim_sparse_gather(gt_sim_sparse_arguments *c)
{
    return submit(c, gather, false);
}

cusparseStatus_t gt_sim_sparse_scatter(gt_sim_sparse_arguments *c)
{
    return submit(c, scatter, false);
}

cusparseStatus_t gt_sim_sparse_rot(gt_sim_sparse_arguments *c)
{
    return submit(c, rotate, true);
}

cusparseStatus_t gt_sim_sparse_spvv(gt_sim_sparse_arguments *c)
{
    return GT_SIM_GIVEN(c, result) && gt_sim_type_size(c->compute_type)
               ? submit(c, dot, false)
               : CUSPARSE_STATUS_INVALID_VALUE;
}
