#include "plan.h"

#include "common/call.h"
#include "common/elements.h"
#include "runtime/streams.h"

#include <stdlib.h>

/* A handle is an index from 1, which is never used again. */
static gt_sim_fft_plan_state **plans;
static int plan_count;

gt_sim_fft_plan_state *gt_sim_fft_find(const char *function, cufftHandle plan)
{
    gt_sim_lock();
    gt_sim_fft_plan_state *found = plan > 0 && plan <= plan_count ? plans[plan - 1] : NULL;
    gt_sim_unlock();
    if (!found)
        gt_sim_library_reject(function, "its plan was never created, or has been destroyed");
    return found;
}

gt_sim_fft_plan_state *gt_sim_fft_find_made(const char *function, cufftHandle plan)
{
    gt_sim_fft_plan_state *found = gt_sim_fft_find(function, plan);
    if (!found || found->shape.rank)
        return found;
    gt_sim_library_reject(function, "its plan has not been made");
    return NULL;
}

#define FIND(state, plan)                                                                          \
    gt_sim_fft_plan_state *state = gt_sim_fft_find(__func__, plan);                                \
    if (!state)                                                                                    \
    return CUFFT_INVALID_PLAN

cufftResult cufftCreate(cufftHandle *created)
{
    if (!created)
        return CUFFT_INVALID_VALUE;
    if (gt_sim_start())
        return CUFFT_INTERNAL_ERROR;
    gt_sim_lock();
    if (!(plan_count & (plan_count - 1)))
        plans = gt_sim_realloc(plans, (2 * (size_t)plan_count + 1) * sizeof(void *));
    plans[plan_count++] = gt_sim_alloc(sizeof **plans);
    *created = plan_count;
    gt_sim_unlock();
    return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle plan)
{
    FIND(state, plan);
    if (state->shape.rank && !state->needs_work_area) /* it frees device memory */
        gt_sim_devices_await(1U << gt_sim_current_device());
    gt_sim_lock();
    plans[plan - 1] = NULL;
    gt_sim_unlock();
    free(state);
    return CUFFT_SUCCESS;
}

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream)
{
    FIND(state, plan);
    state->stream = stream;
    return CUFFT_SUCCESS;
}

cufftResult cufftSetAutoAllocation(cufftHandle plan, int allocates)
{
    FIND(state, plan);
    state->needs_work_area = !allocates;
    return CUFFT_SUCCESS;
}

cufftResult cufftSetWorkArea(cufftHandle plan, void *area)
{
    FIND(state, plan);
    state->work_area = area;
    return CUFFT_SUCCESS;
}

static void give_work_size(const gt_sim_fft_plan_state *state, size_t *work_size)
{
    for (int i = 0; work_size && i < gt_sim_max(state->device_count, 1); i++)
        work_size[i] = state->work_size;
}

cufftResult cufftGetSize(cufftHandle plan, size_t *work_size)
{
    FIND(state, plan);
    give_work_size(state, work_size);
    return work_size ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
}

static const struct {
    cufftType type;
    cudaDataType input, output;
} types[] = {
    {CUFFT_C2C, CUDA_C_32F, CUDA_C_32F}, {CUFFT_R2C, CUDA_R_32F, CUDA_C_32F},
    {CUFFT_C2R, CUDA_C_32F, CUDA_R_32F}, {CUFFT_Z2Z, CUDA_C_64F, CUDA_C_64F},
    {CUFFT_D2Z, CUDA_R_64F, CUDA_C_64F}, {CUFFT_Z2D, CUDA_C_64F, CUDA_R_64F},
    {0, CUDA_C_16F, CUDA_C_16F},         {0, CUDA_R_16F, CUDA_C_16F},
    {0, CUDA_C_16F, CUDA_R_16F},         {0, CUDA_C_16BF, CUDA_C_16BF},
    {0, CUDA_R_16BF, CUDA_C_16BF},       {0, CUDA_C_16BF, CUDA_R_16BF},
};

static bool take_types(const gt_sim_fft_arguments *c, gt_sim_fft_plan_state *state)
{
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (c->has_data_types ? types[i].input == c->input_type && types[i].output == c->output_type
                              : c->type && types[i].type == c->type) {
            state->type = types[i].type;
            state->shape.input.type = types[i].input;
            state->shape.output.type = types[i].output;
            return true;
        }
    }
    return gt_sim_library_reject(c->function, "that is not a type of transform");
}

static void take_sizes(const gt_sim_fft_arguments *c, const void *array, int64_t *sizes)
{
    const int64_t plain[] = {c->nx, c->ny, c->nz};
    for (int axis = 0, i = c->rank - GT_SIM_FFT_AXES; axis < GT_SIM_FFT_AXES; axis++, i++)
        sizes[axis] = i < 0          ? 1
                      : !array       ? plain[i]
                      : c->is_64_bit ? ((const long long *)array)[i]
                                     : ((const int *)array)[i];
}

static bool has_valid_sizes(const gt_sim_fft_arguments *c, const gt_sim_fft_plan_state *state)
{
    double elements = (double)c->batch;
    for (int axis = 0; axis < GT_SIM_FFT_AXES; axis++) {
        int64_t n = state->shape.n[axis];
        if (!gt_sim_is_within(c->function, "a size", n, 1, INT64_MAX))
            return false;
        if (!state->type && (n & (n - 1)))
            return gt_sim_library_reject(c->function,
                                         "the sizes for 16-bit floats must be powers of two");
        elements *= (double)n;
    }
    return GT_SIM_AT_LEAST(c, batch, 1) &&
           (elements < 0x1p48 || gt_sim_library_reject(c->function, "the transform is too large"));
}

static cufftResult take_shape(const gt_sim_fft_arguments *c, gt_sim_fft_plan_state *state)
{
    gt_sim_fft_shape *shape = &state->shape;
    if (!GT_SIM_WITHIN(c, rank, 1, GT_SIM_FFT_AXES))
        return CUFFT_INVALID_VALUE;
    if (!take_types(c, state))
        return CUFFT_INVALID_TYPE;
    take_sizes(c, c->n, shape->n);
    if (!has_valid_sizes(c, state))
        return CUFFT_INVALID_SIZE;
    shape->batch = c->batch;
    shape->is_basic = !c->inembed || !c->onembed;
    if (!shape->is_basic) {
        if (!GT_SIM_AT_LEAST(c, istride, 1) || !GT_SIM_AT_LEAST(c, ostride, 1))
            return CUFFT_INVALID_VALUE;
        shape->input =
            (gt_sim_fft_layout){shape->input.type, .stride = c->istride, .distance = c->idist};
        shape->output =
            (gt_sim_fft_layout){shape->output.type, .stride = c->ostride, .distance = c->odist};
        take_sizes(c, c->inembed, shape->input.embed);
        take_sizes(c, c->onembed, shape->output.embed);
    }
    shape->rank = c->rank;
    /* A GPU's needs vary. This is enough to show a work area that is missing or shared. */
    state->work_size = (size_t)shape->n[GT_SIM_FFT_AXES - 1] * gt_sim_type_size(shape->output.type);
    return CUFFT_SUCCESS;
}

cufftResult gt_sim_fft_make_plan(const gt_sim_fft_arguments *c)
{
    gt_sim_fft_plan_state *state = gt_sim_fft_find(c->function, c->plan);
    if (!state)
        return CUFFT_INVALID_PLAN;
    cufftResult result = take_shape(c, state);
    if (!result)
        give_work_size(state, c->work_size);
    return result;
}

cufftResult gt_sim_fft_plan(gt_sim_fft_arguments *c)
{
    cufftResult result = GT_SIM_GIVEN(c, created) ? cufftCreate(&c->plan) : CUFFT_INVALID_VALUE;
    if (result)
        return result;
    result = gt_sim_fft_make_plan(c);
    if (result)
        cufftDestroy(c->plan);
    else
        *c->created = c->plan;
    return result;
}

cufftResult gt_sim_fft_estimate(const gt_sim_fft_arguments *c)
{
    gt_sim_fft_plan_state state = {0};
    cufftResult result = GT_SIM_GIVEN(c, work_size) ? take_shape(c, &state) : CUFFT_INVALID_VALUE;
    if (!result)
        give_work_size(&state, c->work_size);
    return result;
}

cufftResult cufftXtSetGPUs(cufftHandle plan, int count, int *devices)
{
    FIND(state, plan);
    if (state->shape.rank)
        return CUFFT_INVALID_PLAN;
    if (!devices || !gt_sim_is_within(__func__, "the number of GPUs", count, 2, GT_SIM_MAX_DEVICES))
        return CUFFT_INVALID_VALUE;
    for (int i = 0; i < count; i++) {
        if (!gt_sim_is_device(devices[i]))
            return CUFFT_INVALID_DEVICE;
        state->devices[i] = devices[i];
    }
    state->device_count = count;
    return CUFFT_SUCCESS;
}
