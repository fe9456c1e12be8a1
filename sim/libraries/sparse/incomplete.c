/* Incomplete LU and Cholesky factorizations with no fill-in, in place in a CSR matrix. */
#include "context.h"

#include <math.h>

typedef struct {
    gt_sim_entries entries;
    const int64_t *starts;
    gt_sim_entry **diagonal; /* of each row, or NULL */
    gt_sim_entry **in_row;   /* by column, the entries of the row that is being factorized */
} factors;

static gt_sim_entries row_of(const factors *f, int64_t row)
{
    return (gt_sim_entries){f->entries.items + f->starts[row],
                            .count = f->starts[row + 1] - f->starts[row]};
}

static factors index_rows(gt_sim_entries entries)
{
    factors f = {entries, gt_sim_entries_sort(entries),
                 gt_sim_scratch(entries.rows, sizeof(void *)),
                 gt_sim_scratch(entries.rows, sizeof(void *))};
    GT_SIM_EACH_ENTRY(entry, entries) {
        if (entry->row == entry->column)
            f.diagonal[entry->row] = entry;
    }
    return f;
}

static gt_sim_number pivot_of(const factors *f, int64_t row)
{
    return f->diagonal[row] ? f->diagonal[row]->value : 0;
}

static void note_zero_pivot(const gt_sim_sparse_job *job, const factors *f, bool by_value)
{
    gt_sim_sparse_state *state = job->arguments.state;
    state->zero_pivot = -1;
    for (int64_t row = f->entries.rows - 1; row >= 0; row--) {
        if (!f->diagonal[row] || (by_value && !(cabs(pivot_of(f, row)) > 0)))
            state->zero_pivot = row + job->a.base;
    }
}

static void lu_step(const factors *f, gt_sim_entry *entry)
{
    if (entry->column >= entry->row)
        return;
    entry->value /= pivot_of(f, entry->column);
    GT_SIM_EACH_ENTRY(above, row_of(f, entry->column)) {
        if (above->column > entry->column && f->in_row[above->column])
            f->in_row[above->column]->value -= entry->value * above->value;
    }
}

/* Only the lower triangle is used. */
static void cholesky_step(const factors *f, gt_sim_entry *entry)
{
    if (entry->column > entry->row)
        return;
    GT_SIM_EACH_ENTRY(other, row_of(f, entry->column)) {
        if (other->column < entry->column && f->in_row[other->column])
            entry->value -= f->in_row[other->column]->value * conj(other->value);
    }
    entry->value = entry->column == entry->row ? sqrt(creal(entry->value))
                                               : entry->value / pivot_of(f, entry->column);
}

static void factorize(const gt_sim_sparse_job *job, void (*step)(const factors *, gt_sim_entry *))
{
    factors f = index_rows(gt_sim_entries_read(&job->a, 0));
    for (int64_t row = 0; row < f.entries.rows; row++) {
        gt_sim_entries entries = row_of(&f, row);
        GT_SIM_EACH_ENTRY(entry, entries)
            f.in_row[entry->column] = entry;
        GT_SIM_EACH_ENTRY(entry, entries)
            step(&f, entry);
        GT_SIM_EACH_ENTRY(entry, entries)
            f.in_row[entry->column] = NULL;
    }
    gt_sim_entries_store_values(&job->a, f.entries);
    note_zero_pivot(job, &f, true);
}

static void run_lu(const gt_sim_sparse_job *job)
{
    factorize(job, lu_step);
}

static void run_cholesky(const gt_sim_sparse_job *job)
{
    factorize(job, cholesky_step);
}

static void run_analysis(const gt_sim_sparse_job *job)
{
    factors f = index_rows(gt_sim_entries_locate(&job->a));
    note_zero_pivot(job, &f, false);
}

static cusparseStatus_t submit(gt_sim_sparse_arguments *c, void (*run)(const gt_sim_sparse_job *))
{
    c->columns = c->rows;
    GT_SIM_SPARSE_BEGIN(job, c, 0,
                        gt_sim_sparse_has_state(&job) &&
                            gt_sim_is_given(c->function, "descrA", c->legacy));
    job.a = gt_sim_sparse_of_arrays(c, CUSPARSE_FORMAT_CSR);
    return gt_sim_sparse_submit(&job, run, false);
}

cusparseStatus_t gt_sim_sparse_ilu(gt_sim_sparse_arguments *c)
{
    return submit(c, run_lu);
}

cusparseStatus_t gt_sim_sparse_ic(gt_sim_sparse_arguments *c)
{
    return submit(c, run_cholesky);
}

cusparseStatus_t gt_sim_sparse_find_missing_diagonal(gt_sim_sparse_arguments *c)
{
    return submit(c, run_analysis);
}

static void give_zero_pivot(const gt_sim_sparse_job *job)
{
    const gt_sim_sparse_state *state = job->arguments.state;
    gt_sim_array_put(job->uses_device_pointers ? "position" : NULL, job->arguments.result,
                     CUDA_R_32I, 0, (double)state->zero_pivot);
}

cusparseStatus_t gt_sim_sparse_zero_pivot(gt_sim_sparse_arguments *c)
{
    GT_SIM_SPARSE_BEGIN(job, c, 0, gt_sim_sparse_has_state(&job) && GT_SIM_GIVEN(c, result));
    cusparseStatus_t status = gt_sim_sparse_submit(&job, give_zero_pivot, true);
    return !status && ((gt_sim_sparse_state *)c->state)->zero_pivot >= 0
               ? CUSPARSE_STATUS_ZERO_PIVOT
               : status;
}
