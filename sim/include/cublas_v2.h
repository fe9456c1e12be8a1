/* cuBLAS: level 1, gemv and gemm and, for real numbers, ger and geam. */
#pragma once
#define CUBLAS_API_H_
#define CUBLAS_V2_H_

#include "cuComplex.h"
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "driver_types.h"
#include "library_types.h"

#include <stdint.h>

#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VERSION 130000

#define GT_SIM_BLAS_STATUSES(X)                                                                    \
    X(SUCCESS, 0, "success")                                                                       \
    X(NOT_INITIALIZED, 1, "the library was not initialized")                                       \
    X(ALLOC_FAILED, 3, "the resource allocation failed")                                           \
    X(INVALID_VALUE, 7, "an unsupported value or parameter was passed to the function")            \
    X(ARCH_MISMATCH, 8, "the device lacks a feature")                                              \
    X(MAPPING_ERROR, 11, "an access to GPU memory space failed")                                   \
    X(EXECUTION_FAILED, 13, "the function failed to launch on the GPU")                            \
    X(INTERNAL_ERROR, 14, "an internal operation failed")                                          \
    X(NOT_SUPPORTED, 15, "the requested functionality is not supported")                           \
    X(LICENSE_ERROR, 16, "a licence is missing")
#define GT_SIM_BLAS_STATUS(name, code, text) CUBLAS_STATUS_##name = code,

typedef enum { GT_SIM_BLAS_STATUSES(GT_SIM_BLAS_STATUS) } cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum {
    CUBLAS_FILL_MODE_LOWER,
    CUBLAS_FILL_MODE_UPPER,
    CUBLAS_FILL_MODE_FULL
} cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;
typedef enum {
    CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_DEFAULT = -1,
    CUBLAS_GEMM_ALGO0,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
    CUBLAS_GEMM_DFALT_TENSOR_OP = 99
} cublasGemmAlgo_t;
typedef enum {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;
typedef enum {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC,
    CUBLAS_COMPUTE_64F,
    CUBLAS_COMPUTE_64F_PEDANTIC,
    CUBLAS_COMPUTE_32I,
    CUBLAS_COMPUTE_32I_PEDANTIC,
    CUBLAS_COMPUTE_32F_FAST_16F,
    CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;
typedef cudaDataType cublasDataType_t;
typedef struct cublasContext *cublasHandle_t;

#ifdef __cplusplus
typedef __half gt_sim_blas_half;
#else
typedef __half_raw gt_sim_blas_half;
#endif

/* Parameters that several functions share. */
#define GT_SIM_GEMM_SHAPE                                                                          \
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k
#define GT_SIM_GEMM_EX_END int batches, cublasComputeType_t compute, cublasGemmAlgo_t algorithm

#define GT_SIM_GEMV_SHAPE cublasHandle_t handle, cublasOperation_t trans, int m, int n

/* P and p are the letter of the element type T. Q goes with R, the type of an element's size. */
#define GT_SIM_BLAS_VECTORS(P, p, T, Q, R)                                                         \
    cublasStatus_t cublasI##p##amax(cublasHandle_t handle, int n, const T *x, int incx,            \
                                    int *result);                                                  \
    cublasStatus_t cublasI##p##amin(cublasHandle_t handle, int n, const T *x, int incx,            \
                                    int *result);                                                  \
    cublasStatus_t cublas##Q##asum(cublasHandle_t handle, int n, const T *x, int incx, R *result); \
    cublasStatus_t cublas##Q##nrm2(cublasHandle_t handle, int n, const T *x, int incx, R *result); \
    cublasStatus_t cublas##P##axpy(cublasHandle_t handle, int n, const T *alpha, const T *x,       \
                                   int incx, T *y, int incy);                                      \
    cublasStatus_t cublas##P##scal(cublasHandle_t handle, int n, const T *alpha, T *x, int incx);  \
    cublasStatus_t cublas##P##copy(cublasHandle_t handle, int n, const T *x, int incx, T *y,       \
                                   int incy);                                                      \
    cublasStatus_t cublas##P##swap(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy);  \
    cublasStatus_t cublas##P##gemv(GT_SIM_GEMV_SHAPE, const T *alpha, const T *A, int lda,         \
                                   const T *x, int incx, const T *beta, T *y, int incy);
#define GT_SIM_BLAS_REAL(P, T)                                                                     \
    cublasStatus_t cublas##P##dot(cublasHandle_t handle, int n, const T *x, int incx, const T *y,  \
                                  int incy, T *result);                                            \
    cublasStatus_t cublas##P##rot(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy,    \
                                  const T *c, const T *s);                                         \
    cublasStatus_t cublas##P##rotm(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy,   \
                                   const T *param);                                                \
    cublasStatus_t cublas##P##rotg(cublasHandle_t handle, T *a, T *b, T *c, T *s);                 \
    cublasStatus_t cublas##P##rotmg(cublasHandle_t handle, T *d1, T *d2, T *x1, const T *y1,       \
                                    T *param);                                                     \
    cublasStatus_t cublas##P##gemvBatched(GT_SIM_GEMV_SHAPE, const T *alpha, const T *const A[],   \
                                          int lda, const T *const x[], int incx, const T *beta,    \
                                          T *const y[], int incy, int batches);                    \
    cublasStatus_t cublas##P##gemvStridedBatched(GT_SIM_GEMV_SHAPE, const T *alpha, const T *A,    \
                                                 int lda, long long strideA, const T *x, int incx, \
                                                 long long stridex, const T *beta, T *y, int incy, \
                                                 long long stridey, int batches);                  \
    cublasStatus_t cublas##P##ger(cublasHandle_t handle, int m, int n, const T *alpha, const T *x, \
                                  int incx, const T *y, int incy, T *A, int lda);                  \
    cublasStatus_t cublas##P##geam(                                                                \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        const T *alpha, const T *A, int lda, const T *beta, const T *B, int ldb, T *C, int ldc);
#define GT_SIM_BLAS_COMPLEX(P, T, r, R)                                                            \
    cublasStatus_t cublas##P##dotu(cublasHandle_t handle, int n, const T *x, int incx, const T *y, \
                                   int incy, T *result);                                           \
    cublasStatus_t cublas##P##dotc(cublasHandle_t handle, int n, const T *x, int incx, const T *y, \
                                   int incy, T *result);                                           \
    cublasStatus_t cublas##P##r##scal(cublasHandle_t handle, int n, const R *alpha, T *x,          \
                                      int incx);                                                   \
    cublasStatus_t cublas##P##r##rot(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy, \
                                     const R *c, const R *s);
#define GT_SIM_BLAS_GEMMS(P, T)                                                                    \
    cublasStatus_t cublas##P##gemm(GT_SIM_GEMM_SHAPE, const T *alpha, const T *A, int lda,         \
                                   const T *B, int ldb, const T *beta, T *C, int ldc);             \
    cublasStatus_t cublas##P##gemmBatched(GT_SIM_GEMM_SHAPE, const T *alpha, const T *const A[],   \
                                          int lda, const T *const B[], int ldb, const T *beta,     \
                                          T *const C[], int ldc, int batches);                     \
    cublasStatus_t cublas##P##gemmStridedBatched(                                                  \
        GT_SIM_GEMM_SHAPE, const T *alpha, const T *A, int lda, long long strideA, const T *B,     \
        int ldb, long long strideB, const T *beta, T *C, int ldc, long long strideC, int batches);

GT_SIM_BEGIN_C

cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int *version);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t *mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *mode);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t size);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

cublasStatus_t cublasSetVector(int n, int size, const void *x, int incx, void *y, int incy);
cublasStatus_t cublasGetVector(int n, int size, const void *x, int incx, void *y, int incy);
cublasStatus_t cublasSetMatrix(int rows, int columns, int size, const void *A, int lda, void *B,
                               int ldb);
cublasStatus_t cublasGetMatrix(int rows, int columns, int size, const void *A, int lda, void *B,
                               int ldb);
cublasStatus_t cublasSetVectorAsync(int n, int size, const void *x, int incx, void *y, int incy,
                                    cudaStream_t stream);
cublasStatus_t cublasGetVectorAsync(int n, int size, const void *x, int incx, void *y, int incy,
                                    cudaStream_t stream);
cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int size, const void *A, int lda,
                                    void *B, int ldb, cudaStream_t stream);
cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int size, const void *A, int lda,
                                    void *B, int ldb, cudaStream_t stream);

GT_SIM_BLAS_VECTORS(S, s, float, S, float)
GT_SIM_BLAS_VECTORS(D, d, double, D, double)
GT_SIM_BLAS_VECTORS(C, c, cuComplex, Sc, float)
GT_SIM_BLAS_VECTORS(Z, z, cuDoubleComplex, Dz, double)
GT_SIM_BLAS_REAL(S, float)
GT_SIM_BLAS_REAL(D, double)
GT_SIM_BLAS_COMPLEX(C, cuComplex, s, float)
GT_SIM_BLAS_COMPLEX(Z, cuDoubleComplex, d, double)
GT_SIM_BLAS_GEMMS(C, cuComplex)
GT_SIM_BLAS_GEMMS(Z, cuDoubleComplex)
GT_SIM_BLAS_GEMMS(S, float)
GT_SIM_BLAS_GEMMS(D, double)
GT_SIM_BLAS_GEMMS(H, gt_sim_blas_half)

cublasStatus_t cublasNrm2Ex(cublasHandle_t handle, int n, const void *x, cudaDataType typeX,
                            int incx, void *result, cudaDataType typeResult, cudaDataType compute);
cublasStatus_t cublasDotEx(cublasHandle_t handle, int n, const void *x, cudaDataType typeX,
                           int incx, const void *y, cudaDataType typeY, int incy, void *result,
                           cudaDataType typeResult, cudaDataType compute);
cublasStatus_t cublasAxpyEx(cublasHandle_t handle, int n, const void *alpha, cudaDataType typeAlpha,
                            const void *x, cudaDataType typeX, int incx, void *y,
                            cudaDataType typeY, int incy, cudaDataType compute);
cublasStatus_t cublasScalEx(cublasHandle_t handle, int n, const void *alpha, cudaDataType typeAlpha,
                            void *x, cudaDataType typeX, int incx, cudaDataType compute);
cublasStatus_t cublasSgemmEx(GT_SIM_GEMM_SHAPE, const float *alpha, const void *A,
                             cudaDataType typeA, int lda, const void *B, cudaDataType typeB,
                             int ldb, const float *beta, void *C, cudaDataType typeC, int ldc);
cublasStatus_t cublasGemmEx(GT_SIM_GEMM_SHAPE, const void *alpha, const void *A, cudaDataType typeA,
                            int lda, const void *B, cudaDataType typeB, int ldb, const void *beta,
                            void *C, cudaDataType typeC, int ldc, cublasComputeType_t compute,
                            cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmBatchedEx(GT_SIM_GEMM_SHAPE, const void *alpha, const void *const A[],
                                   cudaDataType typeA, int lda, const void *const B[],
                                   cudaDataType typeB, int ldb, const void *beta, void *const C[],
                                   cudaDataType typeC, int ldc, GT_SIM_GEMM_EX_END);
cublasStatus_t cublasGemmStridedBatchedEx(GT_SIM_GEMM_SHAPE, const void *alpha, const void *A,
                                          cudaDataType typeA, int lda, long long strideA,
                                          const void *B, cudaDataType typeB, int ldb,
                                          long long strideB, const void *beta, void *C,
                                          cudaDataType typeC, int ldc, long long strideC,
                                          GT_SIM_GEMM_EX_END);

GT_SIM_END_C

#ifdef __cplusplus
/* Before CUDA 11 the compute type was a data type. */
extern "C++" {
namespace gt_sim
{
GT_SIM_INLINE cublasComputeType_t compute_type(cudaDataType type)
{
    return type == CUDA_R_16F   ? CUBLAS_COMPUTE_16F
           : type == CUDA_R_64F ? CUBLAS_COMPUTE_64F
           : type == CUDA_R_32I ? CUBLAS_COMPUTE_32I
                                : CUBLAS_COMPUTE_32F;
}
} // namespace gt_sim

GT_SIM_INLINE cublasStatus_t cublasGemmStridedBatchedEx(
    GT_SIM_GEMM_SHAPE, const void *alpha, const void *A, cudaDataType typeA, int lda,
    long long strideA, const void *B, cudaDataType typeB, int ldb, long long strideB,
    const void *beta, void *C, cudaDataType typeC, int ldc, long long strideC, int batches,
    cudaDataType compute, cublasGemmAlgo_t algorithm)
{
    return cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, A, typeA, lda,
                                      strideA, B, typeB, ldb, strideB, beta, C, typeC, ldc, strideC,
                                      batches, gt_sim::compute_type(compute), algorithm);
}

GT_SIM_INLINE cublasStatus_t cublasGemmEx(GT_SIM_GEMM_SHAPE, const void *alpha, const void *A,
                                          cudaDataType typeA, int lda, const void *B,
                                          cudaDataType typeB, int ldb, const void *beta, void *C,
                                          cudaDataType typeC, int ldc, cudaDataType compute,
                                          cublasGemmAlgo_t algorithm)
{
    return cublasGemmEx(handle, transa, transb, m, n, k, alpha, A, typeA, lda, B, typeB, ldb, beta,
                        C, typeC, ldc, gt_sim::compute_type(compute), algorithm);
}
}
#endif

/* The names that the library itself exports. */
#define cublasCreate_v2 cublasCreate
#define cublasDestroy_v2 cublasDestroy
#define cublasSetStream_v2 cublasSetStream
#define cublasSgemm_v2 cublasSgemm
#define cublasDgemm_v2 cublasDgemm
#define cublasSgemv_v2 cublasSgemv
#define cublasDgemv_v2 cublasDgemv
#define cublasSaxpy_v2 cublasSaxpy
#define cublasDaxpy_v2 cublasDaxpy
#define cublasSdot_v2 cublasSdot
#define cublasDdot_v2 cublasDdot
