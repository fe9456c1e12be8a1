/* Before CUDA 11, cuBLAS's compute type was a data type. C++ may still give one. */
#pragma once

#include "cublas_api.h"

#ifdef __cplusplus
extern "C++" {
namespace gt_sim
{
inline cublasComputeType_t compute_type(cudaDataType type)
{
    return type == CUDA_R_16F                         ? CUBLAS_COMPUTE_16F
           : type == CUDA_R_64F || type == CUDA_C_64F ? CUBLAS_COMPUTE_64F
           : type == CUDA_R_32I                       ? CUBLAS_COMPUTE_32I
                                                      : CUBLAS_COMPUTE_32F;
}
} // namespace gt_sim

inline cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                                   cublasOperation_t transb, int m, int n, int k, const void *alpha,
                                   const void *A, cudaDataType typeA, int lda, const void *B,
                                   cudaDataType typeB, int ldb, const void *beta, void *C,
                                   cudaDataType typeC, int ldc, cudaDataType compute,
                                   cublasGemmAlgo_t algorithm)
{
    return cublasGemmEx(handle, transa, transb, m, n, k, alpha, A, typeA, lda, B, typeB, ldb, beta,
                        C, typeC, ldc, gt_sim::compute_type(compute), algorithm);
}

inline cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t transa,
                                          cublasOperation_t transb, int m, int n, int k,
                                          const void *alpha, const void *const A[],
                                          cudaDataType typeA, int lda, const void *const B[],
                                          cudaDataType typeB, int ldb, const void *beta,
                                          void *const C[], cudaDataType typeC, int ldc, int batches,
                                          cudaDataType compute, cublasGemmAlgo_t algorithm)
{
    return cublasGemmBatchedEx(handle, transa, transb, m, n, k, alpha, A, typeA, lda, B, typeB, ldb,
                               beta, C, typeC, ldc, batches, gt_sim::compute_type(compute),
                               algorithm);
}

inline cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k,
    const void *alpha, const void *A, cudaDataType typeA, int lda, long long strideA, const void *B,
    cudaDataType typeB, int ldb, long long strideB, const void *beta, void *C, cudaDataType typeC,
    int ldc, long long strideC, int batches, cudaDataType compute, cublasGemmAlgo_t algorithm)
{
    return cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, A, typeA, lda,
                                      strideA, B, typeB, ldb, strideB, beta, C, typeC, ldc, strideC,
                                      batches, gt_sim::compute_type(compute), algorithm);
}
}
#endif
