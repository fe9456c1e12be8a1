/* cuSPARSE's products and triangular solves. A vector is a matrix of one column. */
#include "common/product.h"
#include "context.h"

/* Complex zeros in scratch memory, stored by rows. */
static gt_sim_matrix new_rows(int64_t rows, int64_t columns)
{
    return gt_sim_matrix_under(CUSPARSE_OPERATION_TRANSPOSE,
                               gt_sim_matrix_new(columns, rows, true));
}

static gt_sim_matrix fetch_rows(gt_sim_matrix dense)
{
    gt_sim_matrix copy = new_rows(dense.rows, dense.columns);
    gt_sim_matrix_assign(copy, dense);
    return copy;
}

static gt_sim_number *row_of(const gt_sim_matrix *matrix, int64_t row)
{
    return (gt_sim_number *)matrix->data + row * matrix->columns;
}

static void add_row(gt_sim_number *to, gt_sim_number factor, const gt_sim_number *from,
                    int64_t count)
{
    for (int64_t j = 0; j < count; j++)
        to[j] += factor * from[j];
}

static gt_sim_matrix dense_member(const gt_sim_sparse_matrix *batch, int64_t index, int op)
{
    gt_sim_sparse_matrix member = gt_sim_sparse_member(*batch, index);
    return gt_sim_sparse_dense_view(&member, op);
}

static int64_t rows_under(const gt_sim_sparse_matrix *matrix, int op)
{
    return op ? matrix->columns : matrix->rows;
}

static int64_t columns_under(const gt_sim_sparse_matrix *matrix, int op)
{
    return op ? matrix->rows : matrix->columns;
}

static bool is_product(const gt_sim_sparse_job *job, const gt_sim_sparse_matrix *result,
                       const gt_sim_sparse_matrix *left, int op_left,
                       const gt_sim_sparse_matrix *right, int op_right)
{
    return gt_sim_sparse_sizes_agree(
        job, rows_under(left, op_left) == result->rows &&
                 columns_under(right, op_right) == result->columns &&
                 columns_under(left, op_left) == rows_under(right, op_right) &&
                 (left->batches == 1 || left->batches == result->batches) &&
                 (right->batches == 1 || right->batches == result->batches));
}

/* The manual's tables have many rows, but in each the compute type is the result's, or is float for
 * a result of 16 bits. */
static bool has_compute_type(const gt_sim_sparse_job *job, const gt_sim_sparse_matrix *result)
{
    cudaDataType compute = job->arguments.compute_type;
    bool is_narrow = gt_sim_type_size(gt_sim_type_part(result->type)) <= 2;
    return compute == result->type ||
           (is_narrow && gt_sim_type_size(gt_sim_type_part(compute)) == 4) ||
           gt_sim_library_reject(job->arguments.function,
                                 "its compute type does not go with the type of its result");
}

/* Reads only the rows that some entry multiplies. */
static gt_sim_matrix fetch_used_rows(gt_sim_matrix dense, gt_sim_entries entries)
{
    gt_sim_matrix_spans(&dense);
    gt_sim_matrix copy = new_rows(dense.rows, dense.columns);
    bool *is_used = gt_sim_scratch(dense.rows + 1, sizeof *is_used);
    GT_SIM_EACH_ENTRY(entry, entries)
        is_used[entry->column] = true;
    for (int64_t start = 0, end = 0; start < dense.rows; start = ++end) {
        while (is_used[end])
            end++;
        if (end > start)
            gt_sim_matrix_assign(gt_sim_matrix_block(copy, start, 0, end - start, dense.columns),
                                 gt_sim_matrix_block(dense, start, 0, end - start, dense.columns));
    }
    return copy;
}

static void multiply(const gt_sim_sparse_job *job)
{
    gt_sim_number alpha = gt_sim_scalar_read(job->alpha), beta = gt_sim_scalar_read(job->beta);
    for (int64_t i = 0; i < job->c.batches; i++) {
        gt_sim_sparse_matrix a = gt_sim_sparse_member(job->a, i);
        gt_sim_entries entries = gt_sim_entries_read(&a, job->arguments.op);
        gt_sim_matrix b = dense_member(&job->b, i, job->arguments.op_b),
                      c = dense_member(&job->c, i, 0);
        gt_sim_matrix sums = new_rows(c.rows, c.columns), factors = fetch_used_rows(b, entries);
        GT_SIM_EACH_ENTRY(entry, entries)
            add_row(row_of(&sums, entry->row), entry->value, row_of(&factors, entry->column),
                    c.columns);
        gt_sim_combine(&c, alpha, &sums, beta, &c);
        gt_sim_scratch_release();
    }
}

cusparseStatus_t gt_sim_sparse_spmm(gt_sim_sparse_arguments *c)
{
    GT_SIM_SPARSE_BEGIN(job, c, 3, is_product(&job, &job.c, &job.a, c->op, &job.b, c->op_b));
    if (!has_compute_type(&job, &job.c))
        return CUSPARSE_STATUS_NOT_SUPPORTED;
    if (!gt_sim_sparse_take_scalars(&job, c->compute_type, true))
        return CUSPARSE_STATUS_INVALID_VALUE;
    return gt_sim_sparse_submit(&job, c->prepares ? NULL : multiply, false);
}

static void sample_product(const gt_sim_sparse_job *job)
{
    gt_sim_number alpha = gt_sim_scalar_read(job->alpha), beta = gt_sim_scalar_read(job->beta);
    for (int64_t i = 0; i < job->a.batches; i++) {
        gt_sim_sparse_matrix a = gt_sim_sparse_member(job->a, i);
        gt_sim_entries entries = beta != 0 ? gt_sim_entries_read(&a, 0) : gt_sim_entries_locate(&a);
        gt_sim_matrix left = fetch_rows(dense_member(&job->b, i, job->arguments.op_b));
        gt_sim_matrix right = fetch_rows(gt_sim_matrix_under(
            CUSPARSE_OPERATION_TRANSPOSE, dense_member(&job->c, i, job->arguments.op_c)));
        GT_SIM_EACH_ENTRY(entry, entries) {
            gt_sim_number sum = 0;
            for (int64_t k = 0; k < left.columns; k++)
                sum += row_of(&left, entry->row)[k] * row_of(&right, entry->column)[k];
            entry->value = alpha * sum + beta * entry->value;
        }
        gt_sim_entries_store_values(&a, entries);
        gt_sim_scratch_release();
    }
}

cusparseStatus_t gt_sim_sparse_sddmm(gt_sim_sparse_arguments *c)
{
    GT_SIM_SPARSE_BEGIN(job, c, 3,
                        is_product(&job, &job.a, &job.b, c->op_b, &job.c, c->op_c) &&
                            gt_sim_sparse_take_scalars(&job, c->compute_type, true));
    job.b.name = "matA";
    job.c.name = "matB";
    return gt_sim_sparse_submit(&job, c->prepares ? NULL : sample_product, false);
}

/* Entries outside the triangle are ignored. */
static void solve(const gt_sim_sparse_job *job)
{
    gt_sim_entries entries = gt_sim_entries_read(&job->a, job->arguments.op);
    const int64_t *starts = gt_sim_entries_sort(entries);
    gt_sim_matrix x = fetch_rows(dense_member(&job->b, 0, job->arguments.op_b)),
                  c = dense_member(&job->c, 0, 0);
    bool is_upper = (job->a.fill_mode == CUSPARSE_FILL_MODE_UPPER) != (job->arguments.op != 0);
    for (int64_t step = 0; step < x.rows; step++) {
        int64_t row = is_upper ? x.rows - 1 - step : step;
        gt_sim_number pivot = 0;
        for (const gt_sim_entry *entry = entries.items + starts[row];
             entry < entries.items + starts[row + 1]; entry++) {
            if (entry->column == row)
                pivot += entry->value;
            else if ((entry->column > row) == is_upper)
                add_row(row_of(&x, row), -entry->value, row_of(&x, entry->column), x.columns);
        }
        for (int64_t j = 0; j < x.columns && job->a.diagonal != CUSPARSE_DIAG_TYPE_UNIT; j++)
            row_of(&x, row)[j] /= pivot;
    }
    gt_sim_combine(&c, gt_sim_scalar_read(job->alpha), &x, 0, NULL);
}

static bool is_analysed(const gt_sim_sparse_job *job, const char *step)
{
    const gt_sim_sparse_state *state = job->arguments.state;
    return state->is_analysed ||
           gt_sim_library_reject(job->arguments.function, "its %s step has not been called", step);
}

cusparseStatus_t gt_sim_sparse_spsm(gt_sim_sparse_arguments *c)
{
    GT_SIM_SPARSE_BEGIN(job, c, 3,
                        gt_sim_sparse_has_state(&job) &&
                            gt_sim_sparse_sizes_agree(&job, job.a.rows == job.a.columns) &&
                            is_product(&job, &job.c, &job.a, c->op, &job.b, c->op_b) &&
                            gt_sim_sparse_take_scalars(&job, c->compute_type, false) &&
                            (c->size_out || c->prepares || is_analysed(&job, "analysis")));
    ((gt_sim_sparse_state *)c->state)->is_analysed |= c->prepares;
    return gt_sim_sparse_submit(&job, c->prepares ? NULL : solve, false);
}

/* Row by row, as Gustavson does. With no items in `product`, this only counts its entries. */
static int64_t multiply_rows(gt_sim_entries a, gt_sim_entries b, gt_sim_entry *product)
{
    gt_sim_entries_sort(a);
    const int64_t *starts = gt_sim_entries_sort(b);
    int64_t *after =
        gt_sim_scratch(b.columns, sizeof *after); /* each column's latest entry, from 1 */
    int64_t count = 0, row_start = 0;
    GT_SIM_EACH_ENTRY(left, a) {
        if (left == a.items || left[-1].row != left->row)
            row_start = count;
        for (const gt_sim_entry *right = b.items + starts[left->column];
             right < b.items + starts[left->column + 1]; right++) {
            if (after[right->column] <= row_start)
                after[right->column] = ++count;
            gt_sim_entry *sum = product ? &product[after[right->column] - 1] : NULL;
            if (sum)
                *sum = (gt_sim_entry){left->row, right->column,
                                      .value = sum->value + left->value * right->value};
        }
    }
    return count;
}

static void count_product(const gt_sim_sparse_job *job)
{
    gt_sim_sparse_matrix *result = (void *)job->arguments.C;
    result->nnz = result->slots =
        multiply_rows(gt_sim_entries_locate(&job->a), gt_sim_entries_locate(&job->b), NULL);
    ((gt_sim_sparse_state *)job->arguments.state)->is_analysed = true;
}

/* Unless beta is 0, C must already have the product's pattern. */
static void write_product(const gt_sim_sparse_job *job)
{
    gt_sim_entries a = gt_sim_entries_read(&job->a, 0), b = gt_sim_entries_read(&job->b, 0);
    gt_sim_entries product = {NULL, multiply_rows(a, b, NULL), a.rows, b.columns};
    product.items = gt_sim_scratch(product.count, sizeof *product.items);
    multiply_rows(a, b, product.items);
    gt_sim_entries_write(&job->c, product, GT_SIM_OFFSETS | GT_SIM_INDICES);
    gt_sim_matrix values = gt_sim_sparse_values(&job->c), sums = new_rows(product.count, 1);
    for (int64_t i = 0; i < product.count; i++)
        *row_of(&sums, i) = product.items[i].value;
    gt_sim_combine(&values, gt_sim_scalar_read(job->alpha), &sums, gt_sim_scalar_read(job->beta),
                   &values);
}

static cusparseStatus_t submit_spgemm(gt_sim_sparse_arguments *c, bool copies)
{
    GT_SIM_SPARSE_BEGIN(job, c, 3,
                        gt_sim_sparse_has_state(&job) &&
                            is_product(&job, &job.c, &job.a, c->op, &job.b, c->op_b) &&
                            gt_sim_sparse_take_scalars(&job, c->compute_type, true) &&
                            (!copies || is_analysed(&job, "compute")));
    if (c->op || c->op_b || job.a.format != CUSPARSE_FORMAT_CSR ||
        job.b.format != CUSPARSE_FORMAT_CSR || job.c.format != CUSPARSE_FORMAT_CSR)
        return CUSPARSE_STATUS_NOT_SUPPORTED;
    return gt_sim_sparse_submit(&job,
                                c->prepares ? NULL
                                : copies    ? write_product
                                            : count_product,
                                !copies);
}

cusparseStatus_t gt_sim_sparse_spgemm_compute(gt_sim_sparse_arguments *c)
{
    return submit_spgemm(c, false);
}

cusparseStatus_t gt_sim_sparse_spgemm_copy(gt_sim_sparse_arguments *c)
{
    return submit_spgemm(c, true);
}
