#include "context.h"

#include "lapack/lapack.h"
#include "runtime/handles.h"
#include "runtime/streams.h"

#include <string.h>

/* No routine needs a workspace here. Each asks for the same small one, which shows one that is
 * missing or shared, and lets pass a size that was asked for another routine. */
enum { WORK_ELEMENTS = 32, WORK_BYTES = 256, COST_OF_A_MULTIPLICATION = 4 };

struct cusolverDnContext {
    cudaStream_t stream;
    cusolverDeterministicMode_t mode;
};

static gt_sim_handle_kind context_kind = {.size = sizeof(struct cusolverDnContext)};
static gt_sim_handle_kind options_kind = {.size = 1};

bool gt_sim_solver_is_open(const char *function, cusolverDnHandle_t handle)
{
    return gt_sim_library_has_open(function, "handle", &context_kind, handle);
}

#define ENTER(function, handle, arguments_are_valid)                                               \
    do {                                                                                           \
        if (!gt_sim_solver_is_open(function, handle))                                              \
            return CUSOLVER_STATUS_NOT_INITIALIZED;                                                \
        if (!(arguments_are_valid))                                                                \
            return CUSOLVER_STATUS_INVALID_VALUE;                                                  \
    } while (0)

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *handle)
{
    if (!handle || gt_sim_start())
        return CUSOLVER_STATUS_NOT_INITIALIZED;
    *handle = gt_sim_handle_open(&context_kind);
    (*handle)->mode = CUSOLVER_DETERMINISTIC_RESULTS;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle)
{
    ENTER(__func__, handle, true);
    gt_sim_devices_await(1U << gt_sim_handle_device(handle)); /* it frees device memory */
    gt_sim_handle_close(&context_kind, handle);
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream)
{
    ENTER(__func__, handle, true);
    handle->stream = stream;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t *stream)
{
    ENTER(__func__, handle, stream);
    *stream = handle->stream;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnSetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t mode)
{
    ENTER(__func__, handle,
          mode == CUSOLVER_DETERMINISTIC_RESULTS ||
              mode == CUSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS);
    handle->mode = mode;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t *mode)
{
    ENTER(__func__, handle, mode);
    *mode = handle->mode;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t gt_sim_solver_open_options(void *address_of_handle)
{
    if (!address_of_handle)
        return CUSOLVER_STATUS_INVALID_VALUE;
    void *options = gt_sim_handle_open(&options_kind);
    memcpy(address_of_handle, &options, sizeof options);
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t gt_sim_solver_check_options(const void *options)
{
    return gt_sim_handle_is_open(&options_kind, options) ? CUSOLVER_STATUS_SUCCESS
                                                         : CUSOLVER_STATUS_INVALID_VALUE;
}

cusolverStatus_t gt_sim_solver_close_options(void *options)
{
    cusolverStatus_t status = gt_sim_solver_check_options(options);
    if (!status)
        gt_sim_handle_close(&options_kind, options);
    return status;
}

cusolverStatus_t gt_sim_solver_check(const gt_sim_solver_arguments *c)
{
    cudaDataType part = gt_sim_type_part(c->type);
    ENTER(c->function, c->handle,
          (part == CUDA_R_32F || part == CUDA_R_64F ||
           gt_sim_library_reject(c->function, "it does not take that type")) &&
              GT_SIM_WITHIN(c, n, 0, INT32_MAX) && GT_SIM_WITHIN(c, m, 0, INT32_MAX) &&
              GT_SIM_AT_LEAST(c, k, 0) && GT_SIM_AT_LEAST(c, nrhs, 0) &&
              GT_SIM_AT_LEAST(c, batches, 0) && GT_SIM_WITHIN(c, uplo, 0, CUBLAS_FILL_MODE_UPPER) &&
              GT_SIM_WITHIN(c, trans, 0, CUBLAS_OP_C) &&
              GT_SIM_WITHIN(c, side, 0, CUBLAS_SIDE_RIGHT) &&
              GT_SIM_WITHIN(c, diag, 0, CUBLAS_DIAG_UNIT) &&
              GT_SIM_WITHIN(c, jobz, 0, CUSOLVER_EIG_MODE_VECTOR) &&
              GT_SIM_WITHIN(c, jobvl, 0, CUSOLVER_EIG_MODE_VECTOR));
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t gt_sim_solver_size(gt_sim_solver_arguments *c)
{
    GT_SIM_SOLVER_BEGIN(c, c->lwork_out || (c->device_size && c->host_size));
    if (c->lwork_out) {
        *c->lwork_out = WORK_ELEMENTS;
    } else {
        *c->device_size = WORK_BYTES;
        *c->host_size = 0;
    }
    return CUSOLVER_STATUS_SUCCESS;
}

typedef struct {
    gt_sim_solver_arguments c;
    gt_sim_solver_step *step;
    unsigned flags;
} solver_job;

static void run(const void *data)
{
    const solver_job *job = data;
    const gt_sim_solver_arguments *c = &job->c;
    if (job->flags & GT_SIM_USES_WORKSPACE)
        gt_sim_library_borrows("workspace", c->work,
                               c->lwork ? WORK_ELEMENTS * gt_sim_type_size(c->type) : WORK_BYTES);
    for (int64_t i = 0; i < c->batches; i++) {
        int info = job->step(c, i);
        if (c->info)
            gt_sim_array_put("info", c->info, CUDA_R_32I, job->flags & GT_SIM_HAS_ONE_INFO ? 0 : i,
                             info);
        gt_sim_scratch_release();
    }
}

cusolverStatus_t gt_sim_solver_submit(const gt_sim_solver_arguments *c, gt_sim_solver_step *step,
                                      unsigned flags)
{
    gt_sim_lapack_require(c->function);
    if (flags & GT_SIM_USES_WORKSPACE && c->lwork < WORK_ELEMENTS && c->work_bytes < WORK_BYTES) {
        gt_sim_library_reject(c->function,
                              "its workspace is smaller than its _bufferSize function asks");
        return CUSOLVER_STATUS_INVALID_VALUE;
    }
    solver_job job = {*c, step, flags};
    job.c.batches = c->is_batched ? c->batches : 1;
    double n = (double)c->n, m = c->m ? (double)c->m : n,
           depth = (double)(c->nrhs ? c->nrhs
                            : c->k  ? c->k
                            : m < n ? c->m
                                    : c->n);
    gt_sim_library_call call = {c->function, run, &job, sizeof job,
                                COST_OF_A_MULTIPLICATION * m * n * depth * (double)job.c.batches};
    return (c->found ? gt_sim_library_finish : gt_sim_library_submit)(c->handle->stream, call)
               ? CUSOLVER_STATUS_EXECUTION_FAILED
               : CUSOLVER_STATUS_SUCCESS;
}

gt_sim_matrix gt_sim_solver_member(const gt_sim_solver_arguments *c, gt_sim_matrix first,
                                   int64_t member)
{
    first.is_pointer_array = c->has_pointer_arrays;
    first.batch_stride = first.column_stride * first.columns;
    return gt_sim_matrix_member(first, member);
}

gt_sim_matrix gt_sim_solver_triangle(const gt_sim_solver_arguments *c, int64_t member,
                                     gt_sim_symmetry symmetry)
{
    gt_sim_matrix a =
        gt_sim_solver_member(c, gt_sim_matrix_of("A", c->A, c->type, c->n, c->n, c->lda), member);
    a.has_unit_diagonal = c->diag == CUBLAS_DIAG_UNIT;
    return gt_sim_matrix_triangle(a, c->uplo == CUBLAS_FILL_MODE_UPPER, symmetry);
}
