/* The cuBLAS handle, and helpers for all routines. Everything is computed in double, whatever its
 * type in memory. */
#pragma once

#include "cublas_v2.h"
#include "runtime/work.h"

struct cublasContext {
    cudaStream_t stream;
    cublasPointerMode_t pointer_mode;
    cublasMath_t math_mode;
    cublasAtomicsMode_t atomics_mode;
};

bool gt_sim_blas_is_open(cublasHandle_t handle);

#define GT_SIM_BLAS_ENTER(handle, arguments_are_valid)                                             \
    do {                                                                                           \
        if (!gt_sim_blas_is_open(handle))                                                          \
            return CUBLAS_STATUS_NOT_INITIALIZED;                                                  \
        if (!(arguments_are_valid))                                                                \
            return CUBLAS_STATUS_INVALID_VALUE;                                                    \
    } while (0)

/* 0 for a type that is not supported. */
size_t gt_sim_blas_size(cudaDataType type);
/* For real types only. */
double gt_sim_blas_load(cudaDataType type, const void *array, int64_t index);
void gt_sim_blas_store(cudaDataType type, void *array, int64_t index, double value);

static inline bool gt_sim_blas_is_complex(cudaDataType type)
{
    return type == CUDA_C_32F || type == CUDA_C_64F;
}

/* The type of a complex number's two parts, or a real type itself. */
static inline cudaDataType gt_sim_blas_part(cudaDataType type)
{
    return type == CUDA_C_32F ? CUDA_R_32F : type == CUDA_C_64F ? CUDA_R_64F : type;
}

/* These take real types too, whose imaginary part is 0. */
double _Complex gt_sim_blas_load_complex(cudaDataType type, const void *array, int64_t index);
void gt_sim_blas_store_complex(cudaDataType type, void *array, int64_t index,
                               double _Complex value);

/* A scalar such as alpha. In host pointer mode it is read at the call, and in device pointer mode
 * when the work runs. */
typedef struct {
    double _Complex value;
    const void *on_device;
    cudaDataType type;
} gt_sim_blas_scalar;

gt_sim_blas_scalar gt_sim_blas_scalar_at(const void *address, cudaDataType type, bool on_device);
double _Complex gt_sim_blas_scalar_value(gt_sim_blas_scalar scalar);

/* Tells the checker of streams that the running call uses `count` elements, `stride` apart. */
void gt_sim_blas_uses(const void *first, cudaDataType type, int64_t count, int64_t stride,
                      bool is_write);

/* Whether the device can access `address`. If not, raises an illegal-address fault. */
bool gt_sim_blas_check_access(const void *address);

/* Charges the multiplications to the step budget, and submits `call`. */
cublasStatus_t gt_sim_blas_submit(cudaStream_t stream, gt_sim_call call, double multiplications);
/* The same for a call that returns a result, which in host pointer mode it waits for. */
cublasStatus_t gt_sim_blas_submit_for_result(cublasHandle_t handle, gt_sim_call call,
                                             double multiplications);
