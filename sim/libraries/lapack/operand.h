/* A matrix in scratch memory as Fortran takes it, with its sizes as ints. */
#pragma once

#include "common/matrix.h"

typedef struct {
    gt_sim_matrix view;
    void *data;
    int m, n, ld;
    bool is_complex;
    /* Enough for any routine that is given the matrix. */
    void *work;
    int work_size;
} gt_sim_operand;

/* Takes what gt_sim_matrix_new or gt_sim_matrix_fetch gave. */
static inline gt_sim_operand gt_sim_operand_from(gt_sim_matrix copy)
{
    int size = (int)gt_sim_min(32 * (copy.rows + copy.columns) + 1, INT32_MAX);
    return (gt_sim_operand){copy,
                            copy.data,
                            (int)copy.rows,
                            (int)copy.columns,
                            (int)copy.column_stride,
                            gt_sim_type_is_complex(copy.type),
                            gt_sim_scratch(size, sizeof(gt_sim_number)),
                            size};
}

static inline gt_sim_operand gt_sim_operand_fetch(gt_sim_matrix view)
{
    return gt_sim_operand_from(gt_sim_matrix_fetch(view));
}
