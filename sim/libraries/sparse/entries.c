#include "entries.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PADDING = -1 };

static int64_t integer_at(const gt_sim_matrix *array, int64_t position)
{
    return (int64_t)gt_sim_load_real(array->type, array->data, position);
}

/* Reads an offset or an index, and returns it without its base. */
static int64_t index_at(const gt_sim_sparse_matrix *matrix, const gt_sim_matrix *array,
                        int64_t position, int64_t least, int64_t most)
{
    int64_t base = matrix->base, value = integer_at(array, position);
    if (value - base < least || value - base > most)
        gt_sim_library_fault("finds %" PRId64 " at position %" PRId64
                             " of the %s, where it needs one from %" PRId64 " to %" PRId64,
                             value, position, array->name, least + base, most + base);
    return value - base;
}

/* Adds the entries of the block in one slot. Its row and column count blocks. */
static void add_block(const gt_sim_sparse_matrix *matrix, gt_sim_entries *entries, int64_t row,
                      int64_t column, int64_t slot)
{
    int64_t height = matrix->block_rows, width = matrix->block_columns;
    for (int64_t i = 0; i < height; i++) {
        for (int64_t j = 0; j < width; j++) {
            int64_t at = slot * height * width +
                         (matrix->order == CUSPARSE_ORDER_ROW ? i * width + j : j * height + i);
            if (matrix->format ==
                CUSPARSE_FORMAT_BLOCKED_ELL) /* its values are one row-major matrix */
                at = (row * height + i) * matrix->ld + slot % (matrix->ld / width) * width + j;
            entries->items[entries->count++] =
                (gt_sim_entry){row * height + i, column * width + j, .slot = at};
        }
    }
}

static void locate_listed(const gt_sim_sparse_matrix *matrix, const gt_sim_matrix *indices,
                          gt_sim_entries *entries)
{
    gt_sim_matrix rows = matrix->format ? gt_sim_sparse_offsets(matrix) : *indices;
    gt_sim_matrix_reads(&rows);
    for (int64_t slot = 0; slot < matrix->slots; slot++)
        add_block(matrix, entries, index_at(matrix, &rows, slot, 0, matrix->rows - 1),
                  matrix->format ? index_at(matrix, indices, slot, 0, matrix->columns - 1) : 0,
                  slot);
}

static void locate_in_blocked_ell(const gt_sim_sparse_matrix *matrix, const gt_sim_matrix *indices,
                                  gt_sim_entries *entries)
{
    int64_t size = matrix->block_rows;
    for (int64_t slot = 0; slot < matrix->slots; slot++) {
        if (integer_at(indices, slot) != PADDING)
            add_block(matrix, entries, slot / (matrix->ld / size),
                      index_at(matrix, indices, slot, 0, matrix->columns / size - 1), slot);
    }
}

/* A line is a row, a column, a row of blocks or a slice of rows. */
static void locate_in_line(const gt_sim_sparse_matrix *matrix, const gt_sim_matrix *indices,
                           int64_t line, gt_sim_range slots, gt_sim_entries *entries)
{
    for (int64_t slot = slots.start; slot < slots.end; slot++) {
        int64_t row = line;
        if (matrix->format == CUSPARSE_FORMAT_CSC) {
            add_block(matrix, entries, index_at(matrix, indices, slot, 0, matrix->rows - 1), line,
                      slot);
            continue;
        }
        if (matrix->format == CUSPARSE_FORMAT_SLICED_ELLPACK) {
            row = line * matrix->slice_size + (slot - slots.start) % matrix->slice_size;
            if (row >= matrix->rows || integer_at(indices, slot) == PADDING)
                continue;
        }
        add_block(matrix, entries, row,
                  index_at(matrix, indices, slot, 0, matrix->columns / matrix->block_columns - 1),
                  slot);
    }
}

static void locate_compressed(const gt_sim_sparse_matrix *matrix, const gt_sim_matrix *indices,
                              gt_sim_entries *entries)
{
    gt_sim_matrix offsets = gt_sim_sparse_offsets(matrix);
    gt_sim_matrix_reads(&offsets);
    gt_sim_range slots = {.end = index_at(matrix, &offsets, 0, 0, matrix->slots)};
    for (int64_t line = 0; line + 1 < offsets.rows; line++) {
        slots = (gt_sim_range){slots.end,
                               index_at(matrix, &offsets, line + 1, slots.end, matrix->slots)};
        locate_in_line(matrix, indices, line, slots, entries);
    }
}

gt_sim_entries gt_sim_entries_locate(const gt_sim_sparse_matrix *matrix)
{
    gt_sim_matrix indices = gt_sim_sparse_indices(matrix);
    gt_sim_matrix_reads(&indices);
    gt_sim_entries entries = {
        gt_sim_scratch(gt_sim_sparse_values(matrix).rows, sizeof(gt_sim_entry)), 0, matrix->rows,
        matrix->columns};
    if (!matrix->slots)
        return entries;
    if (!matrix->format || matrix->format == CUSPARSE_FORMAT_COO)
        locate_listed(matrix, &indices, &entries);
    else if (matrix->format == CUSPARSE_FORMAT_BLOCKED_ELL)
        locate_in_blocked_ell(matrix, &indices, &entries);
    else
        locate_compressed(matrix, &indices, &entries);
    return entries;
}

gt_sim_entries gt_sim_entries_transposed(gt_sim_entries entries)
{
    GT_SIM_EACH_ENTRY(entry, entries)
        *entry = (gt_sim_entry){entry->column, entry->row, entry->slot, entry->value};
    return (gt_sim_entries){entries.items, entries.count, entries.columns, entries.rows};
}

gt_sim_entries gt_sim_entries_read(const gt_sim_sparse_matrix *matrix, int op)
{
    gt_sim_entries entries = gt_sim_entries_locate(matrix);
    gt_sim_matrix values = gt_sim_sparse_values(matrix);
    values.is_conjugate = op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
    gt_sim_matrix_reads(&values);
    GT_SIM_EACH_ENTRY(entry, entries)
        entry->value = gt_sim_matrix_get(&values, entry->slot, 0);
    return op ? gt_sim_entries_transposed(entries) : entries;
}

void gt_sim_entries_store_values(const gt_sim_sparse_matrix *matrix, gt_sim_entries entries)
{
    gt_sim_matrix values = gt_sim_sparse_values(matrix);
    gt_sim_matrix_writes(&values);
    GT_SIM_EACH_ENTRY(entry, entries)
        gt_sim_matrix_set(&values, entry->slot, 0, entry->value);
}

static int64_t *row_starts(gt_sim_entries entries)
{
    int64_t *starts = gt_sim_scratch(entries.rows + 1, sizeof *starts);
    GT_SIM_EACH_ENTRY(entry, entries)
        starts[entry->row + 1]++;
    for (int64_t row = 0; row < entries.rows; row++)
        starts[row + 1] += starts[row];
    return starts;
}

static int compare_in_row(const void *first, const void *second)
{
    const gt_sim_entry *a = first, *b = second;
    int64_t difference = a->column != b->column ? a->column - b->column : a->slot - b->slot;
    return (difference > 0) - (difference < 0);
}

static void group_by_row(gt_sim_entries entries)
{
    int64_t *next = row_starts(entries);
    gt_sim_entries copy = {gt_sim_scratch(entries.count, sizeof *copy.items),
                           .count = entries.count};
    memcpy(copy.items, entries.items, (size_t)entries.count * sizeof *copy.items);
    GT_SIM_EACH_ENTRY(entry, copy)
        entries.items[next[entry->row]++] = *entry;
}

/* Most matrices are sorted already, by their rows or by their columns. */
int64_t *gt_sim_entries_sort(gt_sim_entries entries)
{
    int64_t *starts = row_starts(entries), at = 1;
    while (at < entries.count && entries.items[at - 1].row <= entries.items[at].row)
        at++;
    if (at < entries.count)
        group_by_row(entries);
    for (at = 1; at < entries.count; at++) {
        const gt_sim_entry *entry = &entries.items[at];
        const int64_t *row = &starts[entry->row];
        if (at > row[0] && entry[-1].column > entry->column)
            qsort(entries.items + row[0], (size_t)(row[1] - row[0]), sizeof *entry, compare_in_row);
    }
    return starts;
}

static void write_offsets(const gt_sim_sparse_matrix *matrix, gt_sim_entries entries,
                          const int64_t *starts)
{
    gt_sim_matrix offsets = gt_sim_sparse_offsets(matrix);
    gt_sim_matrix_writes(&offsets);
    for (int64_t i = 0; i < offsets.rows; i++) {
        int64_t value = matrix->format == CUSPARSE_FORMAT_COO ? entries.items[i].row : starts[i];
        gt_sim_matrix_set(&offsets, i, 0, (double)(value + matrix->base));
    }
}

void gt_sim_entries_write(const gt_sim_sparse_matrix *matrix, gt_sim_entries entries,
                          unsigned arrays)
{
    if (entries.count != matrix->slots)
        gt_sim_library_fault("has %" PRId64 " entries for a matrix whose nnz is %" PRId64,
                             entries.count, matrix->slots);
    if (matrix->format == CUSPARSE_FORMAT_CSC)
        entries = gt_sim_entries_transposed(entries);
    const int64_t *starts = gt_sim_entries_sort(entries);
    gt_sim_matrix indices = gt_sim_sparse_indices(matrix), values = gt_sim_sparse_values(matrix);
    if (arrays & GT_SIM_OFFSETS)
        write_offsets(matrix, entries, starts);
    if (arrays & GT_SIM_INDICES) {
        gt_sim_matrix_writes(&indices);
        for (int64_t i = 0; i < entries.count; i++)
            gt_sim_matrix_set(&indices, i, 0, (double)(entries.items[i].column + matrix->base));
    }
    if (arrays & GT_SIM_VALUES) {
        gt_sim_matrix_writes(&values);
        for (int64_t i = 0; i < entries.count; i++)
            gt_sim_matrix_set(&values, i, 0, entries.items[i].value);
    }
}
