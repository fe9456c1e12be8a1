/* cuBLAS levels 2 and 3, each expressed as a GEMM. */
#include "product.h"

/* A matrix argument of a call. */
typedef struct {
    const void *data;
    cudaDataType type;
    int ld;
    long long stride;
} operand;

static bool is_operation(cublasOperation_t op)
{
    return (unsigned)op <= CUBLAS_OP_C;
}

/* `rows` and `columns` are those after the operation. */
static bool is_valid_ld(int ld, cublasOperation_t op, int rows, int columns)
{
    return is_operation(op) && ld >= 1 && ld >= (op == CUBLAS_OP_N ? rows : columns);
}

static gt_sim_blas_scalar scalar(cublasHandle_t handle, const void *address, cudaDataType type)
{
    return gt_sim_blas_scalar_at(address, type, handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE);
}

static gt_sim_matrix batch_of(operand o, cublasOperation_t op, bool is_pointer_array)
{
    gt_sim_matrix matrix = gt_sim_matrix_of(o.data, o.type, o.ld, op);
    matrix.batch_stride = o.stride;
    matrix.is_pointer_array = is_pointer_array;
    return matrix;
}

static cublasStatus_t gemm(GT_SIM_GEMM_SHAPE, const void *alpha, const void *beta,
                           cudaDataType scale_type, const operand abc[3], int batches,
                           bool is_pointer_array)
{
    GT_SIM_BLAS_ENTER(handle, m >= 0 && n >= 0 && k >= 0 && batches >= 0 && alpha && beta &&
                                  is_valid_ld(abc[0].ld, transa, m, k) &&
                                  is_valid_ld(abc[1].ld, transb, k, n) &&
                                  is_valid_ld(abc[2].ld, CUBLAS_OP_N, m, n));
    gt_sim_matrix c = batch_of(abc[2], CUBLAS_OP_N, is_pointer_array);
    return gt_sim_product_submit(
        handle->stream, &(gt_sim_product){m, n, k, batches, scalar(handle, alpha, scale_type),
                                          scalar(handle, beta, scale_type),
                                          batch_of(abc[0], transa, is_pointer_array),
                                          batch_of(abc[1], transb, is_pointer_array), c, .d = c});
}

/* A vector, whose `ld` is its increment, as a matrix of one row or one column. */
static gt_sim_matrix vector_of(operand o, int count, bool is_pointer_array)
{
    return (gt_sim_matrix){o.data,
                           o.type,
                           o.ld,
                           o.ld,
                           o.stride,
                           is_pointer_array,
                           .first = o.ld < 0 && count ? (int64_t)(1 - count) * o.ld : 0};
}

static cublasStatus_t gemv(GT_SIM_GEMV_SHAPE, const void *alpha, const void *beta,
                           const operand axy[3], int batches, bool is_pointer_array)
{
    GT_SIM_BLAS_ENTER(handle, m >= 0 && n >= 0 && batches >= 0 && axy[1].ld && axy[2].ld && alpha &&
                                  beta && is_operation(trans) &&
                                  is_valid_ld(axy[0].ld, CUBLAS_OP_N, m, n));
    int rows = trans == CUBLAS_OP_N ? m : n, columns = trans == CUBLAS_OP_N ? n : m;
    gt_sim_matrix out = vector_of(axy[2], rows, is_pointer_array);
    return gt_sim_product_submit(
        handle->stream,
        &(gt_sim_product){rows, columns > 0, columns, batches, scalar(handle, alpha, out.type),
                          scalar(handle, beta, out.type), batch_of(axy[0], trans, is_pointer_array),
                          vector_of(axy[1], columns, is_pointer_array), out, .d = out});
}

static cublasStatus_t ger(cublasHandle_t handle, int m, int n, const void *alpha, const void *x,
                          int incx, const void *y, int incy, operand a)
{
    GT_SIM_BLAS_ENTER(handle, m >= 0 && n >= 0 && incx && incy && alpha &&
                                  is_valid_ld(a.ld, CUBLAS_OP_N, m, n));
    gt_sim_matrix out = batch_of(a, CUBLAS_OP_N, false);
    return gt_sim_product_submit(
        handle->stream, &(gt_sim_product){m,
                                          n,
                                          1,
                                          1,
                                          scalar(handle, alpha, a.type),
                                          {.value = 1},
                                          vector_of((operand){x, a.type, incx, 0}, m, false),
                                          vector_of((operand){y, a.type, incy, 0}, n, false),
                                          out,
                                          .d = out});
}

/* geam may overwrite an input only if that is not transposed and has the output's layout. */
static bool allows_in_place(operand in, cublasOperation_t op, operand out)
{
    return !out.data || in.data != out.data || (op == CUBLAS_OP_N && in.ld == out.ld);
}

static cublasStatus_t geam(cublasHandle_t handle, cublasOperation_t transa,
                           cublasOperation_t transb, int m, int n, const void *alpha,
                           const void *beta, const operand abc[3])
{
    GT_SIM_BLAS_ENTER(handle, m >= 0 && n >= 0 && alpha && beta &&
                                  is_valid_ld(abc[0].ld, transa, m, n) &&
                                  is_valid_ld(abc[1].ld, transb, m, n) &&
                                  is_valid_ld(abc[2].ld, CUBLAS_OP_N, m, n));
    if (!allows_in_place(abc[0], transa, abc[2]) || !allows_in_place(abc[1], transb, abc[2]))
        return CUBLAS_STATUS_INVALID_VALUE;
    return gt_sim_product_submit(
        handle->stream,
        &(gt_sim_product){m, n, n, 1, scalar(handle, alpha, abc[0].type),
                          scalar(handle, beta, abc[0].type), batch_of(abc[0], transa, false),
                          .c = batch_of(abc[1], transb, false),
                          .d = batch_of(abc[2], CUBLAS_OP_N, false), .b_is_identity = true});
}

#define SHAPE handle, transa, transb, m, n, k
#define ABC(typeA, typeB, typeC, strideA, strideB, strideC)                                        \
    (operand[])                                                                                    \
    {                                                                                              \
        {A, typeA, lda, strideA}, {B, typeB, ldb, strideB},                                        \
        {                                                                                          \
            C, typeC, ldc, strideC                                                                 \
        }                                                                                          \
    }

#define DEFINE_GEMMS(P, T, TYPE)                                                                   \
    cublasStatus_t cublas##P##gemm(GT_SIM_GEMM_SHAPE, const T *alpha, const T *A, int lda,         \
                                   const T *B, int ldb, const T *beta, T *C, int ldc)              \
    {                                                                                              \
        return gemm(SHAPE, alpha, beta, TYPE, ABC(TYPE, TYPE, TYPE, 0, 0, 0), 1, false);           \
    }                                                                                              \
    cublasStatus_t cublas##P##gemmBatched(GT_SIM_GEMM_SHAPE, const T *alpha, const T *const A[],   \
                                          int lda, const T *const B[], int ldb, const T *beta,     \
                                          T *const C[], int ldc, int batches)                      \
    {                                                                                              \
        return gemm(SHAPE, alpha, beta, TYPE, ABC(TYPE, TYPE, TYPE, 0, 0, 0), batches, true);      \
    }                                                                                              \
    cublasStatus_t cublas##P##gemmStridedBatched(                                                  \
        GT_SIM_GEMM_SHAPE, const T *alpha, const T *A, int lda, long long strideA, const T *B,     \
        int ldb, long long strideB, const T *beta, T *C, int ldc, long long strideC, int batches)  \
    {                                                                                              \
        return gemm(SHAPE, alpha, beta, TYPE, ABC(TYPE, TYPE, TYPE, strideA, strideB, strideC),    \
                    batches, false);                                                               \
    }
#define AXY(TYPE, strideA, stridex, stridey)                                                       \
    (operand[])                                                                                    \
    {                                                                                              \
        {A, TYPE, lda, strideA}, {x, TYPE, incx, stridex},                                         \
        {                                                                                          \
            y, TYPE, incy, stridey                                                                 \
        }                                                                                          \
    }
#define DEFINE_GEMV(P, T, TYPE)                                                                    \
    cublasStatus_t cublas##P##gemv(GT_SIM_GEMV_SHAPE, const T *alpha, const T *A, int lda,         \
                                   const T *x, int incx, const T *beta, T *y, int incy)            \
    {                                                                                              \
        return gemv(handle, trans, m, n, alpha, beta, AXY(TYPE, 0, 0, 0), 1, false);               \
    }
#define DEFINE_OTHERS(P, T, TYPE)                                                                  \
    cublasStatus_t cublas##P##gemvBatched(GT_SIM_GEMV_SHAPE, const T *alpha, const T *const A[],   \
                                          int lda, const T *const x[], int incx, const T *beta,    \
                                          T *const y[], int incy, int batches)                     \
    {                                                                                              \
        return gemv(handle, trans, m, n, alpha, beta, AXY(TYPE, 0, 0, 0), batches, true);          \
    }                                                                                              \
    cublasStatus_t cublas##P##gemvStridedBatched(GT_SIM_GEMV_SHAPE, const T *alpha, const T *A,    \
                                                 int lda, long long strideA, const T *x, int incx, \
                                                 long long stridex, const T *beta, T *y, int incy, \
                                                 long long stridey, int batches)                   \
    {                                                                                              \
        return gemv(handle, trans, m, n, alpha, beta, AXY(TYPE, strideA, stridex, stridey),        \
                    batches, false);                                                               \
    }                                                                                              \
    cublasStatus_t cublas##P##ger(cublasHandle_t handle, int m, int n, const T *alpha, const T *x, \
                                  int incx, const T *y, int incy, T *A, int lda)                   \
    {                                                                                              \
        return ger(handle, m, n, alpha, x, incx, y, incy, (operand){A, TYPE, lda, 0});             \
    }                                                                                              \
    cublasStatus_t cublas##P##geam(                                                                \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        const T *alpha, const T *A, int lda, const T *beta, const T *B, int ldb, T *C, int ldc)    \
    {                                                                                              \
        return geam(handle, transa, transb, m, n, alpha, beta, ABC(TYPE, TYPE, TYPE, 0, 0, 0));    \
    }

DEFINE_GEMMS(S, float, CUDA_R_32F)
DEFINE_GEMMS(D, double, CUDA_R_64F)
DEFINE_GEMMS(H, gt_sim_blas_half, CUDA_R_16F)
DEFINE_GEMMS(C, cuComplex, CUDA_C_32F)
DEFINE_GEMMS(Z, cuDoubleComplex, CUDA_C_64F)
DEFINE_GEMV(S, float, CUDA_R_32F)
DEFINE_GEMV(D, double, CUDA_R_64F)
DEFINE_GEMV(C, cuComplex, CUDA_C_32F)
DEFINE_GEMV(Z, cuDoubleComplex, CUDA_C_64F)
DEFINE_OTHERS(S, float, CUDA_R_32F)
DEFINE_OTHERS(D, double, CUDA_R_64F)

/* The type of alpha and beta. */
static cudaDataType scale_type_of(cudaDataType typeC, cublasComputeType_t compute)
{
    if (gt_sim_blas_is_complex(typeC))
        return typeC;
    switch (compute & ~1U) { /* without the bit for "pedantic" */
    case CUBLAS_COMPUTE_16F:
        return CUDA_R_16F;
    case CUBLAS_COMPUTE_64F:
        return CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
        return CUDA_R_32I;
    default:
        return CUDA_R_32F;
    }
}

/* The combinations of types that cublasGemmEx documents. A and B have the type `in`. */
static bool supports_types(cublasComputeType_t compute, cudaDataType in, cudaDataType out)
{
    switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC:
        return in == CUDA_R_16F && out == in;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC:
        return in == CUDA_R_8I && out == CUDA_R_32I;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
        return (in == CUDA_R_64F || in == CUDA_C_64F) && out == in;
    default:
        if (in == CUDA_R_16F || in == CUDA_R_16BF)
            return out == in || out == CUDA_R_32F;
        if (in == CUDA_R_32F || in == CUDA_R_8I)
            return out == CUDA_R_32F;
        return (in == CUDA_C_32F || in == CUDA_C_8I) && out == CUDA_C_32F;
    }
}

/* There is one algorithm, whichever is asked for. */
static cublasStatus_t gemm_ex(GT_SIM_GEMM_SHAPE, const void *alpha, const void *beta,
                              const operand abc[3], bool is_pointer_array, GT_SIM_GEMM_EX_END)
{
    GT_SIM_BLAS_ENTER(handle, algorithm >= CUBLAS_GEMM_DEFAULT);
    if (abc[0].type != abc[1].type || !supports_types(compute, abc[0].type, abc[2].type))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    cudaDataType scale_type = scale_type_of(abc[2].type, compute);
    if (scale_type == CUDA_R_32I && (abc[0].ld % 4 || abc[1].ld % 4))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return gemm(SHAPE, alpha, beta, scale_type, abc, batches, is_pointer_array);
}

cublasStatus_t cublasSgemmEx(GT_SIM_GEMM_SHAPE, const float *alpha, const void *A,
                             cudaDataType typeA, int lda, const void *B, cudaDataType typeB,
                             int ldb, const float *beta, void *C, cudaDataType typeC, int ldc)
{
    return gemm_ex(SHAPE, alpha, beta, ABC(typeA, typeB, typeC, 0, 0, 0), false, 1,
                   CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t cublasGemmEx(GT_SIM_GEMM_SHAPE, const void *alpha, const void *A, cudaDataType typeA,
                            int lda, const void *B, cudaDataType typeB, int ldb, const void *beta,
                            void *C, cudaDataType typeC, int ldc, cublasComputeType_t compute,
                            cublasGemmAlgo_t algorithm)
{
    return gemm_ex(SHAPE, alpha, beta, ABC(typeA, typeB, typeC, 0, 0, 0), false, 1, compute,
                   algorithm);
}

cublasStatus_t cublasGemmBatchedEx(GT_SIM_GEMM_SHAPE, const void *alpha, const void *const A[],
                                   cudaDataType typeA, int lda, const void *const B[],
                                   cudaDataType typeB, int ldb, const void *beta, void *const C[],
                                   cudaDataType typeC, int ldc, GT_SIM_GEMM_EX_END)
{
    return gemm_ex(SHAPE, alpha, beta, ABC(typeA, typeB, typeC, 0, 0, 0), true, batches, compute,
                   algorithm);
}

cublasStatus_t cublasGemmStridedBatchedEx(GT_SIM_GEMM_SHAPE, const void *alpha, const void *A,
                                          cudaDataType typeA, int lda, long long strideA,
                                          const void *B, cudaDataType typeB, int ldb,
                                          long long strideB, const void *beta, void *C,
                                          cudaDataType typeC, int ldc, long long strideC,
                                          GT_SIM_GEMM_EX_END)
{
    return gemm_ex(SHAPE, alpha, beta, ABC(typeA, typeB, typeC, strideA, strideB, strideC), false,
                   batches, compute, algorithm);
}
