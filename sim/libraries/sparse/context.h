/* The cuSPARSE handle, and the steps that all routines share. */
#pragma once

#include "entries.h"

/* What a routine keeps between its steps, as behind a cusparseSpSVDescr_t. */
typedef struct {
    bool is_analysed;
    int64_t zero_pivot; /* -1 for none */
} gt_sim_sparse_state;

/* A call, with its descriptors as they were when it was made. */
typedef struct gt_sim_sparse_job {
    gt_sim_sparse_arguments arguments;
    gt_sim_sparse_matrix a, b, c;
    gt_sim_scalar alpha, beta;
    bool uses_device_pointers;
    void (*run)(const struct gt_sim_sparse_job *job);
} gt_sim_sparse_job;

/* Validates the handle and the descriptors, of which the routine takes the first `operands` of A, B
 * and C, and fills in the job. */
cusparseStatus_t gt_sim_sparse_begin(const gt_sim_sparse_arguments *c, int operands,
                                     gt_sim_sparse_job *job);

#define GT_SIM_SPARSE_BEGIN(job, c, operands, arguments_are_valid)                                 \
    gt_sim_sparse_job job;                                                                         \
    cusparseStatus_t begun = gt_sim_sparse_begin(c, operands, &job);                               \
    if (begun || !(arguments_are_valid))                                                           \
    return begun ? begun : CUSPARSE_STATUS_INVALID_VALUE

/* Each of these rejects the call if it returns false. The first reads alpha and beta. */
bool gt_sim_sparse_take_scalars(gt_sim_sparse_job *job, cudaDataType type, bool has_beta);
bool gt_sim_sparse_has_state(const gt_sim_sparse_job *job);
bool gt_sim_sparse_sizes_agree(const gt_sim_sparse_job *job, bool agree);

/* Answers a query for the size of the buffer, or else submits the job. */
cusparseStatus_t gt_sim_sparse_submit(gt_sim_sparse_job *job,
                                      void (*run)(const gt_sim_sparse_job *job), bool waits);
