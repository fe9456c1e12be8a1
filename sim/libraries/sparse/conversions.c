/* cuSPARSE's conversions between formats, and its sorts. */
#include "context.h"

static bool have_one_shape(const gt_sim_sparse_job *job)
{
    return gt_sim_sparse_sizes_agree(job, job->a.rows == job->b.rows &&
                                              job->a.columns == job->b.columns);
}

static void to_dense(const gt_sim_sparse_job *job)
{
    gt_sim_entries entries = gt_sim_entries_read(&job->a, 0);
    gt_sim_matrix dense = gt_sim_sparse_dense_view(&job->b, 0);
    gt_sim_matrix_writes(&dense);
    GT_SIM_EACH_STORED(i, j, &dense)
        gt_sim_matrix_set(&dense, i, j, 0);
    GT_SIM_EACH_ENTRY(entry, entries)
        gt_sim_matrix_set(&dense, entry->row, entry->column, entry->value);
}

cusparseStatus_t gt_sim_sparse_to_dense(gt_sim_sparse_arguments *c)
{
    GT_SIM_SPARSE_BEGIN(job, c, 2, have_one_shape(&job));
    job.b.name = "the dense output";
    return gt_sim_sparse_submit(&job, to_dense, false);
}

static gt_sim_entries nonzeros_of(const gt_sim_sparse_matrix *matrix)
{
    gt_sim_matrix dense = gt_sim_sparse_dense_view(matrix, 0);
    gt_sim_matrix_reads(&dense);
    int64_t count = 0;
    GT_SIM_EACH_STORED(i, j, &dense)
        count += gt_sim_matrix_get(&dense, i, j) != 0;
    gt_sim_entries entries = {gt_sim_scratch(count, sizeof(gt_sim_entry)), 0, dense.rows,
                              dense.columns};
    GT_SIM_EACH_STORED(i, j, &dense) {
        if (gt_sim_matrix_get(&dense, i, j) != 0)
            entries.items[entries.count++] =
                (gt_sim_entry){i, j, .value = gt_sim_matrix_get(&dense, i, j)};
    }
    return entries;
}

static void count_nonzeros(const gt_sim_sparse_job *job)
{
    gt_sim_entries entries = nonzeros_of(&job->b);
    gt_sim_sparse_matrix *result = (void *)job->arguments.A;
    result->nnz = result->slots = entries.count;
    if (result->format != CUSPARSE_FORMAT_COO && result->offsets)
        gt_sim_entries_write(result, entries, GT_SIM_OFFSETS);
}

static void write_nonzeros(const gt_sim_sparse_job *job)
{
    gt_sim_entries_write(&job->a, nonzeros_of(&job->b), GT_SIM_ALL_ARRAYS);
}

/* The program has chosen the blocks. */
static void fill_blocks(const gt_sim_sparse_job *job)
{
    gt_sim_entries entries = gt_sim_entries_locate(&job->a);
    gt_sim_matrix dense = gt_sim_sparse_dense_view(&job->b, 0);
    gt_sim_matrix_reads(&dense);
    GT_SIM_EACH_ENTRY(entry, entries)
        entry->value = gt_sim_matrix_get(&dense, entry->row, entry->column);
    gt_sim_entries_store_values(&job->a, entries);
}

cusparseStatus_t gt_sim_sparse_from_dense(gt_sim_sparse_arguments *c)
{
    GT_SIM_SPARSE_BEGIN(job, c, 2, have_one_shape(&job));
    if (job.a.format == CUSPARSE_FORMAT_BLOCKED_ELL)
        return gt_sim_sparse_submit(&job, c->prepares ? NULL : fill_blocks, false);
    if (job.a.format > CUSPARSE_FORMAT_COO)
        return CUSPARSE_STATUS_NOT_SUPPORTED;
    return gt_sim_sparse_submit(&job, c->prepares ? count_nonzeros : write_nonzeros, c->prepares);
}

/* Submits an older routine, whose arrays are A in one format and C in another. */
static cusparseStatus_t submit_arrays(gt_sim_sparse_arguments *c, cusparseFormat_t from,
                                      cusparseFormat_t to, void (*run)(const gt_sim_sparse_job *))
{
    GT_SIM_SPARSE_BEGIN(job, c, 0, gt_sim_type_size(c->type));
    job.a = gt_sim_sparse_of_arrays(c, from);
    job.c = gt_sim_sparse_of_arrays(c, to);
    job.c.offsets = c->to_offsets;
    job.c.indices = c->to_indices;
    job.c.values = c->to_values;
    return gt_sim_sparse_submit(&job, run, false);
}

/* These two conversions have no columns, so all entries are put in one. */
static void convert_rows(const gt_sim_sparse_job *job)
{
    gt_sim_sparse_matrix from = job->a;
    int *columns = gt_sim_scratch(from.slots, sizeof *columns);
    for (int64_t i = 0; i < from.slots; i++)
        columns[i] = (int)from.base;
    from.columns = 1;
    from.indices = columns;
    from.has_own_indices = true;
    gt_sim_entries_write(&job->c, gt_sim_entries_locate(&from), GT_SIM_OFFSETS);
}

cusparseStatus_t gt_sim_sparse_coo2csr(gt_sim_sparse_arguments *c)
{
    return submit_arrays(c, CUSPARSE_FORMAT_COO, CUSPARSE_FORMAT_CSR, convert_rows);
}

cusparseStatus_t gt_sim_sparse_csr2coo(gt_sim_sparse_arguments *c)
{
    return submit_arrays(c, CUSPARSE_FORMAT_CSR, CUSPARSE_FORMAT_COO, convert_rows);
}

static void convert(const gt_sim_sparse_job *job)
{
    if (job->arguments.action == CUSPARSE_ACTION_NUMERIC)
        gt_sim_entries_write(&job->c, gt_sim_entries_read(&job->a, 0), GT_SIM_ALL_ARRAYS);
    else
        gt_sim_entries_write(&job->c, gt_sim_entries_locate(&job->a),
                             GT_SIM_OFFSETS | GT_SIM_INDICES);
}

cusparseStatus_t gt_sim_sparse_csr2csc(gt_sim_sparse_arguments *c)
{
    return submit_arrays(c, CUSPARSE_FORMAT_CSR, CUSPARSE_FORMAT_CSC, convert);
}

static void count_up(const gt_sim_sparse_job *job)
{
    gt_sim_matrix p =
        gt_sim_vector_of("p", job->arguments.permutation, CUDA_R_32I, job->arguments.nnz, 1);
    gt_sim_matrix_writes(&p);
    for (int64_t i = 0; i < p.rows; i++)
        gt_sim_matrix_set(&p, i, 0, (double)i);
}

cusparseStatus_t gt_sim_sparse_identity(gt_sim_sparse_arguments *c)
{
    return submit_arrays(c, CUSPARSE_FORMAT_COO, CUSPARSE_FORMAT_COO, count_up);
}

/* The permutation moves with the entries, as their values would. A COO matrix comes with no base,
 * so it gets room for either. */
static void sort(const gt_sim_sparse_job *job)
{
    gt_sim_sparse_matrix matrix = job->a;
    bool is_coo = matrix.format == CUSPARSE_FORMAT_COO;
    matrix.rows += is_coo;
    matrix.columns += is_coo;
    matrix.values = job->arguments.permutation;
    matrix.type = CUDA_R_32I;
    gt_sim_entries_write(&matrix, gt_sim_entries_read(&matrix, 0),
                         GT_SIM_INDICES | GT_SIM_VALUES | (is_coo ? GT_SIM_OFFSETS : 0));
}

cusparseStatus_t gt_sim_sparse_sort(gt_sim_sparse_arguments *c)
{
    return submit_arrays(c, c->format, c->format, sort);
}
