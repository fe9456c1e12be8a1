#include "context.h"

#include "core/budget.h"
#include "gputest/numerics.h"
#include "record/record.h"
#include "runtime/allocations.h"
#include "runtime/handles.h"
#include "runtime/observer.h"
#include "runtime/streams.h"

#include <complex.h>
#include <math.h>
#include <stdio.h>

enum { MULTIPLICATIONS_PER_STEP = 64 };

static gt_sim_handle_kind context_kind = {.size = sizeof(struct cublasContext)};

bool gt_sim_blas_is_open(cublasHandle_t handle)
{
    return gt_sim_handle_is_open(&context_kind, handle);
}

size_t gt_sim_blas_size(cudaDataType type)
{
    static const unsigned char sizes[] = {
        [CUDA_R_32F] = 4, [CUDA_R_64F] = 8, [CUDA_R_16F] = 2, [CUDA_R_16BF] = 2,
        [CUDA_R_8I] = 1,  [CUDA_R_32I] = 4, [CUDA_C_32F] = 8, [CUDA_C_64F] = 16};
    return (size_t)type < sizeof sizes ? sizes[type] : 0;
}

double gt_sim_blas_load(cudaDataType type, const void *array, int64_t index)
{
    switch (type) {
    case CUDA_R_32F:
        return ((const float *)array)[index];
    case CUDA_R_64F:
        return ((const double *)array)[index];
    case CUDA_R_16F:
        return gt_sim_from_half(((const uint16_t *)array)[index]);
    case CUDA_R_16BF:
        return gt_sim_from_bfloat16(((const uint16_t *)array)[index]);
    case CUDA_R_8I:
        return ((const int8_t *)array)[index];
    default:
        return ((const int32_t *)array)[index];
    }
}

void gt_sim_blas_store(cudaDataType type, void *array, int64_t index, double value)
{
    if (type == CUDA_R_32F)
        ((float *)array)[index] = (float)value;
    else if (type == CUDA_R_64F)
        ((double *)array)[index] = value;
    else if (type == CUDA_R_16F)
        ((uint16_t *)array)[index] = gt_sim_to_half(value, GT_SIM_rn);
    else if (type == CUDA_R_16BF)
        ((uint16_t *)array)[index] = gt_sim_to_bfloat16(value, GT_SIM_rn);
    else if (type == CUDA_R_8I)
        ((int8_t *)array)[index] = (int8_t)fmax(INT8_MIN, fmin(INT8_MAX, rint(value)));
    else
        ((int32_t *)array)[index] = (int32_t)(int64_t)value;
}

double complex gt_sim_blas_load_complex(cudaDataType type, const void *array, int64_t index)
{
    if (type == CUDA_C_32F)
        return ((const float complex *)array)[index];
    if (type == CUDA_C_64F)
        return ((const double complex *)array)[index];
    return gt_sim_blas_load(type, array, index);
}

void gt_sim_blas_store_complex(cudaDataType type, void *array, int64_t index, double complex value)
{
    if (type == CUDA_C_32F)
        ((float complex *)array)[index] = (float complex)value;
    else if (type == CUDA_C_64F)
        ((double complex *)array)[index] = value;
    else
        gt_sim_blas_store(type, array, index, creal(value));
}

gt_sim_blas_scalar gt_sim_blas_scalar_at(const void *address, cudaDataType type, bool on_device)
{
    return (gt_sim_blas_scalar){on_device ? 0 : gt_sim_blas_load_complex(type, address, 0),
                                on_device ? address : NULL, type};
}

double complex gt_sim_blas_scalar_value(gt_sim_blas_scalar scalar)
{
    if (scalar.on_device)
        gt_sim_blas_uses(scalar.on_device, scalar.type, 1, 1, false);
    return scalar.on_device ? gt_sim_blas_load_complex(scalar.type, scalar.on_device, 0)
                            : scalar.value;
}

void gt_sim_blas_uses(const void *first, cudaDataType type, int64_t count, int64_t stride,
                      bool is_write)
{
    int64_t size = (int64_t)gt_sim_blas_size(type);
    if (!gt_sim_work_checks || !first || count <= 0)
        return;
    if (stride == 0 || stride == 1) {
        gt_sim_work_uses(first, (size_t)(stride ? count * size : size), is_write);
        return;
    }
    for (int64_t i = 0; i < count; i++)
        gt_sim_work_uses((const char *)first + i * stride * size, (size_t)size, is_write);
}

bool gt_sim_blas_check_access(const void *address)
{
    if (gt_sim_checks)
        gt_sim_checks->lend(address);
    static const char message[] =
        "cuBLAS was given a vector or matrix that is not in device memory";
    gt_sim_allocation found;
    if (gt_sim_allocations_find(address, &found))
        return true;
    gt_record_finding(true,
                      (gt_record_detail){.cause = GT_CAUSE_ILLEGAL_ADDRESS, .message = message});
    fprintf(stderr, "gputest sim: error: %s\n", message);
    gt_sim_set_fault(cudaErrorIllegalAddress);
    return false;
}

cublasStatus_t gt_sim_blas_submit(cudaStream_t stream, gt_sim_call call, double multiplications)
{
    if (!gt_sim_budget_charge((uint64_t)fmin(multiplications / MULTIPLICATIONS_PER_STEP, 1e18)))
        gt_sim_budget_exceeded("a cuBLAS call", NULL, 0);
    call.name = "cuBLAS";
    return gt_sim_submit(stream, (gt_sim_work){GT_SIM_LIBRARY_WORK, .call = call})
               ? CUBLAS_STATUS_EXECUTION_FAILED
               : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t gt_sim_blas_submit_for_result(cublasHandle_t handle, gt_sim_call call,
                                             double multiplications)
{
    cublasStatus_t status = gt_sim_blas_submit(handle->stream, call, multiplications);
    if (!status && handle->pointer_mode == CUBLAS_POINTER_MODE_HOST &&
        gt_sim_stream_await(handle->stream))
        return CUBLAS_STATUS_EXECUTION_FAILED;
    return status;
}

cublasStatus_t cublasCreate(cublasHandle_t *handle)
{
    if (!handle || gt_sim_start())
        return CUBLAS_STATUS_NOT_INITIALIZED;
    *handle = gt_sim_handle_open(&context_kind);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle)
{
    GT_SIM_BLAS_ENTER(handle, true);
    gt_sim_devices_await(1U << gt_sim_handle_device(handle)); /* as its manual says */
    gt_sim_handle_close(&context_kind, handle);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetVersion(cublasHandle_t handle, int *version)
{
    (void)handle;
    if (version)
        *version = CUBLAS_VERSION;
    return version ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t size)
{
    GT_SIM_BLAS_ENTER(handle, !size || (uintptr_t)workspace % 256 == 0);
    return CUBLAS_STATUS_SUCCESS;
}

static bool is_math_mode(cublasMath_t mode)
{
    enum { FP32_EMULATED = 4, FP64_EMULATED = 8 };
    return (mode & ~(unsigned)(CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION | FP64_EMULATED)) <=
           FP32_EMULATED;
}

#define DEFINE_SETTING(Name, Type, member, parameter, is_valid)                                    \
    cublasStatus_t cublasSet##Name(cublasHandle_t handle, Type parameter)                          \
    {                                                                                              \
        GT_SIM_BLAS_ENTER(handle, is_valid);                                                       \
        handle->member = parameter;                                                                \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }                                                                                              \
    cublasStatus_t cublasGet##Name(cublasHandle_t handle, Type *parameter)                         \
    {                                                                                              \
        GT_SIM_BLAS_ENTER(handle, parameter);                                                      \
        *parameter = handle->member;                                                               \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }

DEFINE_SETTING(Stream, cudaStream_t, stream, stream, true)
DEFINE_SETTING(PointerMode, cublasPointerMode_t, pointer_mode, mode,
               (unsigned)mode <= CUBLAS_POINTER_MODE_DEVICE)
DEFINE_SETTING(MathMode, cublasMath_t, math_mode, mode, is_math_mode(mode))
DEFINE_SETTING(AtomicsMode, cublasAtomicsMode_t, atomics_mode, mode,
               (unsigned)mode <= CUBLAS_ATOMICS_ALLOWED)

static const char *describe(cublasStatus_t status, bool by_name)
{
    switch (status) {
#define CASE(name, code, text)                                                                     \
    case code:                                                                                     \
        return by_name ? "CUBLAS_STATUS_" #name : text;
        GT_SIM_BLAS_STATUSES(CASE)
    }
    return "<unknown>";
}

const char *cublasGetStatusName(cublasStatus_t status)
{
    return describe(status, true);
}

const char *cublasGetStatusString(cublasStatus_t status)
{
    return describe(status, false);
}

/* `stream` is NULL for a synchronous copy. */
static cublasStatus_t move(int rows, int columns, int size, const void *A, int lda, void *B,
                           int ldb, const cudaStream_t *stream)
{
    if (rows < 0 || columns < 0 || size <= 0 || lda <= 0 || ldb <= 0)
        return CUBLAS_STATUS_INVALID_VALUE;
    size_t bytes = (size_t)size;
    size_t width = rows * bytes, height = (size_t)columns;
    bool failed =
        stream ? cudaMemcpy2DAsync(B, ldb * bytes, A, lda * bytes, width, height, cudaMemcpyDefault,
                                   *stream)
               : cudaMemcpy2D(B, ldb * bytes, A, lda * bytes, width, height, cudaMemcpyDefault);
    return failed ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS;
}

#define DEFINE_MOVES(Verb)                                                                         \
    cublasStatus_t cublas##Verb##VectorAsync(int n, int size, const void *x, int incx, void *y,    \
                                             int incy, cudaStream_t stream)                        \
    {                                                                                              \
        return move(1, n, size, x, incx, y, incy, &stream);                                        \
    }                                                                                              \
    cublasStatus_t cublas##Verb##Vector(int n, int size, const void *x, int incx, void *y,         \
                                        int incy)                                                  \
    {                                                                                              \
        return move(1, n, size, x, incx, y, incy, NULL);                                           \
    }                                                                                              \
    cublasStatus_t cublas##Verb##MatrixAsync(int rows, int columns, int size, const void *A,       \
                                             int lda, void *B, int ldb, cudaStream_t stream)       \
    {                                                                                              \
        return move(rows, columns, size, A, lda, B, ldb, &stream);                                 \
    }                                                                                              \
    cublasStatus_t cublas##Verb##Matrix(int rows, int columns, int size, const void *A, int lda,   \
                                        void *B, int ldb)                                          \
    {                                                                                              \
        return move(rows, columns, size, A, lda, B, ldb, NULL);                                    \
    }

DEFINE_MOVES(Set)
DEFINE_MOVES(Get)
