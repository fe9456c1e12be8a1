#include "context.h"

#include "runtime/handles.h"
#include "runtime/streams.h"

#include <string.h>

/* No routine needs a buffer here. Each asks for a small one, which shows one that is shared. */
enum { BUFFER_BYTES = 256, COST_OF_AN_ENTRY = 32, MOST_OPERANDS = 3 };

struct cusparseContext {
    cudaStream_t stream;
    cusparsePointerMode_t pointer_mode;
};

static gt_sim_handle_kind context_kind = {.size = sizeof(struct cusparseContext)};
static gt_sim_handle_kind state_kind = {.size = sizeof(gt_sim_sparse_state)};

#define ENTER(function, handle, arguments_are_valid)                                               \
    do {                                                                                           \
        if (!gt_sim_library_has_open(function, "handle", &context_kind, handle))                   \
            return CUSPARSE_STATUS_NOT_INITIALIZED;                                                \
        if (!(arguments_are_valid))                                                                \
            return CUSPARSE_STATUS_INVALID_VALUE;                                                  \
    } while (0)

cusparseStatus_t cusparseCreate(cusparseHandle_t *handle)
{
    if (!handle || gt_sim_start())
        return CUSPARSE_STATUS_NOT_INITIALIZED;
    *handle = gt_sim_handle_open(&context_kind);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseDestroy(cusparseHandle_t handle)
{
    ENTER(__func__, handle, true);
    gt_sim_handle_close(&context_kind, handle);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream)
{
    ENTER(__func__, handle, true);
    handle->stream = stream;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t *stream)
{
    ENTER(__func__, handle, stream);
    *stream = handle->stream;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode)
{
    ENTER(__func__, handle, (unsigned)mode <= CUSPARSE_POINTER_MODE_DEVICE);
    handle->pointer_mode = mode;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t *mode)
{
    ENTER(__func__, handle, mode);
    *mode = handle->pointer_mode;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t gt_sim_sparse_create_state(gt_sim_sparse_arguments *c)
{
    if (!c->created)
        return CUSPARSE_STATUS_INVALID_VALUE;
    gt_sim_sparse_state *state = gt_sim_handle_open(&state_kind);
    state->zero_pivot = -1;
    memcpy(c->created, &state, sizeof(void *));
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t gt_sim_sparse_destroy_state(gt_sim_sparse_arguments *c)
{
    return gt_sim_library_close(c->function, &state_kind, c->state) ? CUSPARSE_STATUS_SUCCESS
                                                                    : CUSPARSE_STATUS_INVALID_VALUE;
}

bool gt_sim_sparse_has_state(const gt_sim_sparse_job *job)
{
    return gt_sim_library_has_open(job->arguments.function, "descriptor", &state_kind,
                                   job->arguments.state);
}

cusparseStatus_t gt_sim_sparse_begin(const gt_sim_sparse_arguments *c, int operands,
                                     gt_sim_sparse_job *job)
{
    enum { LAST = CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE };
    ENTER(c->function, c->handle,
          GT_SIM_WITHIN(c, op, 0, LAST) && GT_SIM_WITHIN(c, op_b, 0, LAST) &&
              GT_SIM_WITHIN(c, op_c, 0, LAST) && GT_SIM_AT_LEAST(c, rows, 0) &&
              GT_SIM_AT_LEAST(c, columns, 0) && GT_SIM_AT_LEAST(c, nnz, 0) &&
              GT_SIM_WITHIN(c, base, 0, CUSPARSE_INDEX_BASE_ONE));
    *job = (gt_sim_sparse_job){*c, .uses_device_pointers =
                                       c->handle->pointer_mode == CUSPARSE_POINTER_MODE_DEVICE};
    const void *descriptors[] = {c->A, c->B, c->C};
    gt_sim_sparse_matrix *copies[] = {&job->a, &job->b, &job->c};
    static const char *const names[] = {"A", "the dense input", "the dense output"};
    for (int i = 0; i < operands && i < MOST_OPERANDS; i++) {
        const gt_sim_sparse_matrix *found = gt_sim_sparse_find(c->function, descriptors[i]);
        if (!found)
            return CUSPARSE_STATUS_INVALID_VALUE;
        *copies[i] = *found;
        copies[i]->name = names[i];
    }
    return CUSPARSE_STATUS_SUCCESS;
}

static bool only_asks(const gt_sim_sparse_arguments *c)
{
    return (c->size_out || c->int_size_out) && !c->buffer;
}

bool gt_sim_sparse_take_scalars(gt_sim_sparse_job *job, cudaDataType type, bool has_beta)
{
    const gt_sim_sparse_arguments *c = &job->arguments;
    if (!gt_sim_type_size(type))
        return gt_sim_library_reject(c->function, "it does not take that compute type");
    if (!GT_SIM_GIVEN(c, alpha) || (has_beta && !GT_SIM_GIVEN(c, beta)))
        return false;
    if (only_asks(c) || c->prepares)
        return true;
    job->alpha =
        gt_sim_scalar_take(c->function, "alpha", c->alpha, type, job->uses_device_pointers);
    if (has_beta)
        job->beta =
            gt_sim_scalar_take(c->function, "beta", c->beta, type, job->uses_device_pointers);
    return true;
}

bool gt_sim_sparse_sizes_agree(const gt_sim_sparse_job *job, bool agree)
{
    return agree ||
           gt_sim_library_reject(job->arguments.function, "the sizes of its operands do not agree");
}

static void run_job(const void *data)
{
    const gt_sim_sparse_job *job = data;
    void *buffer = job->arguments.buffer;
    gt_sim_library_borrows("the external buffer", buffer, buffer ? BUFFER_BYTES : 0);
    job->run(job);
}

cusparseStatus_t gt_sim_sparse_submit(gt_sim_sparse_job *job,
                                      void (*run)(const gt_sim_sparse_job *job), bool waits)
{
    const gt_sim_sparse_arguments *c = &job->arguments;
    if (only_asks(c) && c->size_out)
        *c->size_out = BUFFER_BYTES;
    if (c->int_size_out)
        *c->int_size_out = BUFFER_BYTES;
    if (only_asks(c) || !run)
        return CUSPARSE_STATUS_SUCCESS;
    job->run = run;
    /* Unlike cuBLAS, cuSPARSE lets a graph store a result in host memory. */
    if (c->result && !gt_sim_stream_check(c->handle->stream) &&
        gt_sim_stream_is_capturing(c->handle->stream))
        waits = false;
    double entries = (double)job->a.slots * (double)(job->a.block_rows * job->a.block_columns) +
                     (double)job->a.rows;
    double width = job->b.is_dense ? (double)gt_sim_min(job->b.rows, job->b.columns) : 0;
    gt_sim_library_call call = {c->function, run_job, job, sizeof *job,
                                entries * (COST_OF_AN_ENTRY + width)};
    return (waits ? gt_sim_library_finish : gt_sim_library_submit)(c->handle->stream, call)
               ? CUSPARSE_STATUS_EXECUTION_FAILED
               : CUSPARSE_STATUS_SUCCESS;
}
