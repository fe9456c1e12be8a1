/* The cuBLAS handle, and the steps that all routines share. */
#pragma once

#include "routines.h"

struct cublasContext {
    cudaStream_t stream;
    cublasPointerMode_t pointer_mode;
    cublasMath_t math_mode;
    cublasAtomicsMode_t atomics_mode;
    cublasEmulationStrategy_t emulation;
    int sm_count, block_size;
};

/* Rejects a handle that is not open. */
bool gt_sim_blas_is_open(const char *function, const void *handle);

#define GT_SIM_BLAS_ENTER(function, handle, arguments_are_valid)                                   \
    do {                                                                                           \
        if (!gt_sim_blas_is_open(function, handle))                                                \
            return CUBLAS_STATUS_NOT_INITIALIZED;                                                  \
        if (!(arguments_are_valid))                                                                \
            return CUBLAS_STATUS_INVALID_VALUE;                                                    \
    } while (0)

/* The prologue of a routine. It also validates the enums, and gives each operand its type. */
#define GT_SIM_BLAS_BEGIN(c, arguments_are_valid)                                                  \
    GT_SIM_BLAS_ENTER((c)->function, (c)->handle, gt_sim_blas_prepare(c) && (arguments_are_valid))
bool gt_sim_blas_prepare(gt_sim_blas_arguments *c);

/* Whether a leading dimension holds this many rows. */
#define GT_SIM_BLAS_HOLDS(c, ld, rows) GT_SIM_AT_LEAST(c, ld, gt_sim_max(1, rows))

/* These follow the pointer mode. They are 1 and 0 in a routine that has none. */
gt_sim_scalar gt_sim_blas_alpha(const gt_sim_blas_arguments *c);
gt_sim_scalar gt_sim_blas_beta(const gt_sim_blas_arguments *c);
/* The view of a result, which in host pointer mode is the host's. */
gt_sim_matrix gt_sim_blas_result(const gt_sim_blas_arguments *c, const char *name, void *address,
                                 cudaDataType type, int count);

cublasStatus_t gt_sim_blas_status(cudaError_t error);
/* In host pointer mode, this waits for a call that `has_result`. */
cublasStatus_t gt_sim_blas_submit(const gt_sim_blas_arguments *c, gt_sim_library_call call,
                                  bool has_result);
