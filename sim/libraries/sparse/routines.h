/* The routines behind cusparse.api. Its entry points fill in the arguments that they have, by name,
 * and leave the rest zeroed. */
#pragma once

#include "common/elements.h"
#include "cusparse.h"

typedef struct {
    const char *function;
    cusparseHandle_t handle;
    cusparseMatDescr_t legacy;
    void *created;         /* where a new handle goes */
    const void *A, *B, *C; /* descriptors */
    void *state;

    cusparseOperation_t op, op_b, op_c;
    cusparseAction_t action;
    cudaDataType compute_type;
    const void *alpha, *beta;
    void *result, *buffer, *to_offsets, *to_indices, *to_values, *permutation;
    bool prepares;
    size_t *size_out;
    int *int_size_out;

    /* Of a descriptor, or of the arrays that an older routine takes. */
    cusparseFormat_t format;
    cusparseOrder_t order;
    cusparseIndexType_t offset_type, index_type;
    cusparseIndexBase_t base;
    cudaDataType type;
    int64_t rows, columns, nnz, ld, block_rows, block_columns, ell_columns, slots, slice_size;
    int64_t batches, offsets_stride, indices_stride, values_stride;
    void *offsets, *indices, *values;

    /* Where a getter stores them. */
    cusparseFormat_t *format_out;
    cusparseOrder_t *order_out;
    cusparseIndexType_t *offset_type_out, *index_type_out;
    cusparseIndexBase_t *base_out;
    cudaDataType *type_out;
    int64_t *rows_out, *columns_out, *nnz_out, *ld_out, *stride_out;
    int *batches_out;
    void **offsets_out, **indices_out, **values_out;
} gt_sim_sparse_arguments;

/* Each may change its arguments. */
typedef cusparseStatus_t gt_sim_sparse_routine(gt_sim_sparse_arguments *c);

/* descriptors.c */
gt_sim_sparse_routine gt_sim_sparse_create, gt_sim_sparse_create_dense, gt_sim_sparse_create_vector,
    gt_sim_sparse_destroy, gt_sim_sparse_set_pointers, gt_sim_sparse_set_values,
    gt_sim_sparse_set_batch, gt_sim_sparse_get;
/* context.c */
gt_sim_sparse_routine gt_sim_sparse_create_state, gt_sim_sparse_destroy_state;
/* products.c */
gt_sim_sparse_routine gt_sim_sparse_spmm, gt_sim_sparse_sddmm, gt_sim_sparse_spsm,
    gt_sim_sparse_spgemm_compute, gt_sim_sparse_spgemm_copy;
/* vectors.c */
gt_sim_sparse_routine gt_sim_sparse_axpby, gt_sim_sparse_gather, gt_sim_sparse_scatter,
    gt_sim_sparse_rot, gt_sim_sparse_spvv;
/* conversions.c */
gt_sim_sparse_routine gt_sim_sparse_to_dense, gt_sim_sparse_from_dense, gt_sim_sparse_coo2csr,
    gt_sim_sparse_csr2coo, gt_sim_sparse_csr2csc, gt_sim_sparse_identity, gt_sim_sparse_sort;
/* incomplete.c */
gt_sim_sparse_routine gt_sim_sparse_ilu, gt_sim_sparse_ic, gt_sim_sparse_find_missing_diagonal,
    gt_sim_sparse_zero_pivot;
