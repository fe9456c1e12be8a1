/* What cuBLASLt's opaque descriptors hold. A program may put one on its stack, so each fits the
 * size that the header gives it. */
#pragma once

#include "cublasLt.h"

typedef struct __attribute__((may_alias)) {
    cudaDataType type;
    cublasLtOrder_t order;
    int32_t batches;
    cublasLtBatchMode_t batch_mode;
    int64_t rows, columns, ld, batch_stride, plane_offset;
} gt_sim_lt_layout;

enum { GT_SIM_LT_DEFAULT_TYPE = -1 };

typedef struct __attribute__((may_alias)) {
    cublasComputeType_t compute;
    cudaDataType scalar_type;
    cublasLtPointerMode_t pointer_mode;
    cublasOperation_t transa, transb, transc;
    cublasFillMode_t fill_mode;
    cublasLtEpilogue_t epilogue;
    int32_t bias_type, aux_type; /* or GT_SIM_LT_DEFAULT_TYPE */
    int32_t sm_count;
    int8_t fast_accumulation;
    void *bias, *aux;
    int64_t bias_batch_stride, aux_ld, aux_batch_stride, alpha_batch_stride;
    const float *scales[4]; /* of A, B, C and D */
    float *amax;
    /* Nothing that uses the rest is simulated. */
    void *aux_scale, *aux_amax, *out_scale, *emulation;
    int32_t scale_modes[6];
} gt_sim_lt_product;

typedef struct __attribute__((may_alias)) {
    cudaDataType scalar_type;
    cublasLtPointerMode_t pointer_mode;
    cublasOperation_t transa, transb;
} gt_sim_lt_transform;
