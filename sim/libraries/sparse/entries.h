/* A sparse matrix of any format as a list of its entries, for a running call. */
#pragma once

#include "descriptors.h"

typedef struct {
    int64_t row, column;
    int64_t slot; /* of its value */
    gt_sim_number value;
} gt_sim_entry;

typedef struct {
    gt_sim_entry *items;
    int64_t count, rows, columns;
} gt_sim_entries;

#define GT_SIM_EACH_ENTRY(entry, entries)                                                          \
    for (gt_sim_entry *entry = (entries).items; entry < (entries).items + (entries).count; entry++)

/* In scratch memory, in the order of their storage, with values of 0. An offset or an index that
 * leads outside the matrix is a fault. */
gt_sim_entries gt_sim_entries_locate(const gt_sim_sparse_matrix *matrix);
/* The same with their values, and under an operation. */
gt_sim_entries gt_sim_entries_read(const gt_sim_sparse_matrix *matrix, int op);
/* Stores each value in its slot. */
void gt_sim_entries_store_values(const gt_sim_sparse_matrix *matrix, gt_sim_entries entries);

/* Sorts by row and then by column, and keeps the order of equal entries. Returns where each row
 * starts, and then the count. */
int64_t *gt_sim_entries_sort(gt_sim_entries entries);
gt_sim_entries gt_sim_entries_transposed(gt_sim_entries entries);

enum { GT_SIM_OFFSETS = 1, GT_SIM_INDICES = 2, GT_SIM_VALUES = 4, GT_SIM_ALL_ARRAYS = 7 };

/* Sorts the entries, and writes these arrays of a CSR, CSC or COO matrix. */
void gt_sim_entries_write(const gt_sim_sparse_matrix *matrix, gt_sim_entries entries,
                          unsigned arrays);
