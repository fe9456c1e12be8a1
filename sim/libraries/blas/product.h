/* The one matrix product behind gemm, gemv, ger and cuBLASLt:
 * D = activation(alpha A B + beta C + bias), for each of a batch. */
#pragma once

#include "context.h"

/* Strides are in elements, so a transposed or row-major matrix is just another view. */
typedef struct {
    const void *data;
    cudaDataType type;
    int64_t row_stride, column_stride, batch_stride;
    bool is_pointer_array; /* `data` is an array of pointers, one for each of the batch */
    bool is_conjugate;
    int64_t first; /* the element that is row 0, column 0 */
} gt_sim_matrix;

/* A column-major matrix, or its transpose. */
gt_sim_matrix gt_sim_matrix_of(const void *data, cudaDataType type, int64_t ld,
                               cublasOperation_t op);

typedef enum { GT_SIM_LINEAR, GT_SIM_RELU, GT_SIM_GELU } gt_sim_activation;

typedef struct {
    int64_t m, n, k, batches;
    gt_sim_blas_scalar alpha, beta;
    gt_sim_matrix a, b, c, d;
    gt_sim_matrix bias; /* a column; its data may be NULL */
    gt_sim_activation activation;
    bool b_is_identity; /* and then k is n, and `b` is not read */
    /* Unused here, but on a GPU two calls that share one must not overlap. */
    const void *workspace;
    size_t workspace_size;
} gt_sim_product;

cublasStatus_t gt_sim_product_submit(cudaStream_t stream, const gt_sim_product *product);
