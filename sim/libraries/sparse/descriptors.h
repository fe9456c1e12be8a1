/* The one object behind cuSPARSE's descriptors of matrices and vectors, sparse and dense. */
#pragma once

#include "common/matrix.h"
#include "routines.h"

typedef struct {
    const char *name;
    bool is_dense;
    bool has_own_indices;    /* they are in the simulator's memory */
    cusparseFormat_t format; /* 0 for a sparse vector, which has only indices and values */
    cusparseOrder_t order;   /* of a dense matrix, or within a block */
    cudaDataType type;
    cusparseIndexType_t offset_type, index_type;
    cusparseIndexBase_t base;
    cusparseFillMode_t fill_mode;
    cusparseDiagType_t diagonal;
    int64_t rows, columns, ld;
    int64_t nnz;   /* as the program gave it */
    int64_t slots; /* in `indices`, each for one block of values */
    int64_t block_rows, block_columns, slice_size;
    int64_t batches, offsets_stride, indices_stride, values_stride;
    void *offsets; /* the rows of a COO matrix */
    void *indices, *values;
} gt_sim_sparse_matrix;

struct cusparseMatDescr {
    cusparseMatrixType_t type;
    cusparseFillMode_t fill_mode;
    cusparseDiagType_t diagonal;
    cusparseIndexBase_t base;
};

/* Returns NULL after rejecting the handle. */
gt_sim_sparse_matrix *gt_sim_sparse_find(const char *function, const void *descriptor);
/* The matrix that an older routine's arrays make, in this format. */
gt_sim_sparse_matrix gt_sim_sparse_of_arrays(const gt_sim_sparse_arguments *c,
                                             cusparseFormat_t format);

/* These take one member of a batch. A matrix that is no batch is the same for all. */
gt_sim_sparse_matrix gt_sim_sparse_member(gt_sim_sparse_matrix matrix, int64_t index);
gt_sim_matrix gt_sim_sparse_dense_view(const gt_sim_sparse_matrix *dense, int op);
gt_sim_matrix gt_sim_sparse_values(const gt_sim_sparse_matrix *sparse);
gt_sim_matrix gt_sim_sparse_indices(const gt_sim_sparse_matrix *sparse);
gt_sim_matrix gt_sim_sparse_offsets(const gt_sim_sparse_matrix *sparse);
