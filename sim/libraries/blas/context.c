#include "context.h"

#include "runtime/handles.h"
#include "runtime/streams.h"

static gt_sim_handle_kind context_kind = {.size = sizeof(struct cublasContext)};

bool gt_sim_blas_is_open(const char *function, const void *handle)
{
    return gt_sim_library_has_open(function, "handle", &context_kind, handle);
}

bool gt_sim_blas_prepare(gt_sim_blas_arguments *c)
{
    if (!c->is_mixed)
        c->typeA = c->typeB = c->typeC = c->typeX = c->typeY = c->scalar_type = c->type;
    return GT_SIM_WITHIN(c, trans, 0, CUBLAS_OP_C) && GT_SIM_WITHIN(c, transb, 0, CUBLAS_OP_C) &&
           GT_SIM_WITHIN(c, uplo, 0, CUBLAS_FILL_MODE_UPPER) &&
           GT_SIM_WITHIN(c, diag, 0, CUBLAS_DIAG_UNIT) &&
           GT_SIM_WITHIN(c, side, 0, CUBLAS_SIDE_RIGHT) && GT_SIM_AT_LEAST(c, batches, 0);
}

static bool uses_device_pointers(const gt_sim_blas_arguments *c)
{
    return c->handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE;
}

static gt_sim_scalar take_scalar(const gt_sim_blas_arguments *c, const char *name,
                                 const void *address, bool is_real)
{
    return gt_sim_scalar_take(c->function, name, address,
                              is_real ? gt_sim_type_part(c->scalar_type) : c->scalar_type,
                              uses_device_pointers(c));
}

gt_sim_scalar gt_sim_blas_alpha(const gt_sim_blas_arguments *c)
{
    return c->alpha ? take_scalar(c, "alpha", c->alpha, c->has_real_alpha)
                    : (gt_sim_scalar){.value = 1};
}

gt_sim_scalar gt_sim_blas_beta(const gt_sim_blas_arguments *c)
{
    return c->beta ? take_scalar(c, "beta", c->beta, c->has_real_beta)
                   : (gt_sim_scalar){.value = 0};
}

gt_sim_matrix gt_sim_blas_result(const gt_sim_blas_arguments *c, const char *name, void *address,
                                 cudaDataType type, int count)
{
    return gt_sim_vector_of(uses_device_pointers(c) ? name : NULL, address, type, count, 1);
}

cublasStatus_t gt_sim_blas_status(cudaError_t error)
{
    return error ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t gt_sim_blas_submit(const gt_sim_blas_arguments *c, gt_sim_library_call call,
                                  bool has_result)
{
    call.function = c->function;
    return gt_sim_blas_status(has_result && !uses_device_pointers(c)
                                  ? gt_sim_library_finish(c->handle->stream, call)
                                  : gt_sim_library_submit(c->handle->stream, call));
}

cublasStatus_t cublasCreate(cublasHandle_t *handle)
{
    if (!handle || gt_sim_start())
        return CUBLAS_STATUS_NOT_INITIALIZED;
    *handle = gt_sim_handle_open(&context_kind);
    (*handle)->block_size = 1024;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle)
{
    GT_SIM_BLAS_ENTER("cublasDestroy", handle, true);
    gt_sim_devices_await(1U << gt_sim_handle_device(handle)); /* as its manual says */
    gt_sim_handle_close(&context_kind, handle);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t size)
{
    GT_SIM_BLAS_ENTER("cublasSetWorkspace", handle, !size || (uintptr_t)workspace % 256 == 0);
    return CUBLAS_STATUS_SUCCESS;
}

static bool is_math_mode(cublasMath_t mode)
{
    unsigned flags =
        CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION | CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH;
    return (mode & ~flags) <= CUBLAS_FP32_EMULATED_BF16X9_MATH;
}

#define DEFINE_SETTING(Name, Type, member, parameter, is_valid)                                    \
    cublasStatus_t cublasSet##Name(cublasHandle_t handle, Type parameter)                          \
    {                                                                                              \
        GT_SIM_BLAS_ENTER("cublasSet" #Name, handle, is_valid);                                    \
        handle->member = parameter;                                                                \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }                                                                                              \
    cublasStatus_t cublasGet##Name(cublasHandle_t handle, Type *parameter)                         \
    {                                                                                              \
        GT_SIM_BLAS_ENTER("cublasGet" #Name, handle, parameter);                                   \
        *parameter = handle->member;                                                               \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }

DEFINE_SETTING(Stream, cudaStream_t, stream, stream, true)
DEFINE_SETTING(PointerMode, cublasPointerMode_t, pointer_mode, mode,
               (unsigned)mode <= CUBLAS_POINTER_MODE_DEVICE)
DEFINE_SETTING(MathMode, cublasMath_t, math_mode, mode, is_math_mode(mode))
DEFINE_SETTING(AtomicsMode, cublasAtomicsMode_t, atomics_mode, mode,
               (unsigned)mode <= CUBLAS_ATOMICS_ALLOWED)
DEFINE_SETTING(SmCountTarget, int, sm_count, count, count >= 0)
DEFINE_SETTING(EmulationStrategy, cublasEmulationStrategy_t, emulation, strategy,
               (unsigned)strategy <= CUBLAS_EMULATION_STRATEGY_EAGER)

cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t xt, int count, int *devices)
{
    GT_SIM_BLAS_ENTER(__func__, xt, count > 0 && devices);
    for (int i = 0; i < count; i++) {
        if (!gt_sim_is_device(devices[i]))
            return CUBLAS_STATUS_INVALID_VALUE;
    }
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t xt, int size)
{
    GT_SIM_BLAS_ENTER(__func__, xt, size > 0);
    ((cublasHandle_t)xt)->block_size = size;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t xt, int *size)
{
    GT_SIM_BLAS_ENTER(__func__, xt, size);
    *size = ((cublasHandle_t)xt)->block_size;
    return CUBLAS_STATUS_SUCCESS;
}

const char *cublasGetStatusString(cublasStatus_t status)
{
    static const char *const texts[] = {
        [CUBLAS_STATUS_SUCCESS] = "success",
        [CUBLAS_STATUS_NOT_INITIALIZED] = "the library was not initialized",
        [CUBLAS_STATUS_ALLOC_FAILED] = "the resource allocation failed",
        [CUBLAS_STATUS_INVALID_VALUE] =
            "an unsupported value or parameter was passed to the function",
        [CUBLAS_STATUS_ARCH_MISMATCH] = "the device lacks a feature",
        [CUBLAS_STATUS_MAPPING_ERROR] = "an access to GPU memory space failed",
        [CUBLAS_STATUS_EXECUTION_FAILED] = "the function failed to launch on the GPU",
        [CUBLAS_STATUS_INTERNAL_ERROR] = "an internal operation failed",
        [CUBLAS_STATUS_NOT_SUPPORTED] = "the requested functionality is not supported",
        [CUBLAS_STATUS_LICENSE_ERROR] = "a licence is missing"};
    return (size_t)status < sizeof texts / sizeof *texts && texts[status] ? texts[status]
                                                                          : "<unknown>";
}

static cublasStatus_t transfer(const gt_sim_blas_arguments *c, bool is_async)
{
    if (!GT_SIM_AT_LEAST(c, m, 0) || !GT_SIM_AT_LEAST(c, n, 0) ||
        !GT_SIM_AT_LEAST(c, element_size, 1) || !GT_SIM_AT_LEAST(c, lda, 1) ||
        !GT_SIM_AT_LEAST(c, ldb, 1))
        return CUBLAS_STATUS_INVALID_VALUE;
    size_t size = (size_t)c->element_size, width = (size_t)c->m * size, height = (size_t)c->n;
    size_t from_pitch = (size_t)c->lda * size, to_pitch = (size_t)c->ldb * size;
    cudaError_t error;
    if (from_pitch == width && to_pitch == width)
        error = is_async ? cudaMemcpyAsync(c->B, c->A, width * height, cudaMemcpyDefault, c->stream)
                         : cudaMemcpy(c->B, c->A, width * height, cudaMemcpyDefault);
    else if (is_async)
        error = cudaMemcpy2DAsync(c->B, to_pitch, c->A, from_pitch, width, height,
                                  cudaMemcpyDefault, c->stream);
    else
        error = cudaMemcpy2D(c->B, to_pitch, c->A, from_pitch, width, height, cudaMemcpyDefault);
    return error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t gt_sim_blas_transfer(gt_sim_blas_arguments *c)
{
    return transfer(c, false);
}

cublasStatus_t gt_sim_blas_transfer_async(gt_sim_blas_arguments *c)
{
    return transfer(c, true);
}
