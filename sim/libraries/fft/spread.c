/* An array is gathered on the host, transformed there and spread again, and each call waits for all
 * of the plan's GPUs. */
#include "spread.h"

#include "common/call.h"
#include "common/elements.h"
#include "execute.h"
#include "runtime/streams.h"

#include <stdlib.h>

static gt_sim_handle_kind array_kind = {.size = sizeof(cudaLibXtDesc)};

/* An array as `outer` runs of `parts` parts, of which each GPU has some from every run. */
typedef struct {
    size_t outer, parts, part_size;
} division;

/* A batch is divided by its members. A single transform is divided along its first axis, and in the
 * shuffled format along its second. One of one dimension keeps its order. */
static division division_of(const gt_sim_fft_shape *shape, int format)
{
    const int64_t *n = shape->n, *axes = n + GT_SIM_FFT_AXES - shape->rank;
    size_t size = (size_t)(n[0] * n[1] * n[2]) * gt_sim_type_size(shape->input.type);
    if (shape->batch > 1)
        return (division){1, (size_t)shape->batch, size};
    if (shape->rank > 1 && format == CUFFT_XT_FORMAT_INPLACE_SHUFFLED)
        return (division){(size_t)axes[0], (size_t)axes[1], size / (size_t)(axes[0] * axes[1])};
    return (division){1, (size_t)axes[0], size / (size_t)axes[0]};
}

/* The bytes of each run that one GPU has. */
static size_t share_of(division d, int index, int count)
{
    return (d.parts / (size_t)count + ((size_t)index < d.parts % (size_t)count)) * d.part_size;
}

static size_t size_of(const gt_sim_fft_shape *shape)
{
    division d = division_of(shape, CUFFT_XT_FORMAT_INPLACE);
    return d.parts * d.part_size;
}

static const gt_sim_fft_plan_state *find(const char *function, cufftHandle plan)
{
    const gt_sim_fft_plan_state *state = gt_sim_fft_find_made(function, plan);
    if (!state || !state->device_count)
        return NULL;
    if (state->shape.input.type != state->shape.output.type || !state->shape.is_basic)
        gt_sim_library_lacks(function, "real or strided transforms on several GPUs");
    return state;
}

static bool is_array(const char *function, const void *array)
{
    return gt_sim_library_has_open(function, "array", &array_kind, array);
}

cufftResult cufftXtFree(cudaLibXtDesc *array)
{
    if (!is_array(__func__, array))
        return CUFFT_INVALID_VALUE;
    for (int i = 0; i < array->descriptor->nGPUs; i++)
        cudaFree(array->descriptor->data[i]);
    free(array->descriptor);
    gt_sim_handle_close(&array_kind, array);
    return CUFFT_SUCCESS;
}

cufftResult cufftXtMalloc(cufftHandle plan, cudaLibXtDesc **array, cufftXtSubFormat format)
{
    const gt_sim_fft_plan_state *state = find(__func__, plan);
    if (!state || !array)
        return state ? CUFFT_INVALID_VALUE : CUFFT_INVALID_PLAN;
    cudaXtDesc *parts = gt_sim_alloc(sizeof *parts);
    *array = gt_sim_handle_open(&array_kind);
    **array = (cudaLibXtDesc){.descriptor = parts, .subFormat = format};
    parts->nGPUs = state->device_count;
    division natural = division_of(&state->shape, CUFFT_XT_FORMAT_INPLACE);
    division shuffled = division_of(&state->shape, CUFFT_XT_FORMAT_INPLACE_SHUFFLED);
    int current = gt_sim_current_device();
    bool failed = false;
    for (int i = 0; i < parts->nGPUs && !failed; i++) {
        parts->GPUs[i] = state->devices[i];
        parts->size[i] =
            (size_t)gt_sim_max((int64_t)share_of(natural, i, parts->nGPUs),
                               (int64_t)(shuffled.outer * share_of(shuffled, i, parts->nGPUs)));
        failed = cudaSetDevice(parts->GPUs[i]) || cudaMalloc(&parts->data[i], parts->size[i]);
    }
    cudaSetDevice(current);
    if (failed)
        cufftXtFree(*array);
    return failed ? CUFFT_ALLOC_FAILED : CUFFT_SUCCESS;
}

static bool move(const gt_sim_fft_shape *shape, const cudaLibXtDesc *array, char *whole,
                 bool gathers)
{
    const cudaXtDesc *parts = array->descriptor;
    division d = division_of(shape, array->subFormat);
    size_t pitch = d.parts * d.part_size;
    int current = gt_sim_current_device();
    bool failed = false;
    for (int i = 0; i < parts->nGPUs && !failed; i++) {
        size_t width = share_of(d, i, parts->nGPUs);
        failed = cudaSetDevice(parts->GPUs[i]) || cudaDeviceSynchronize() ||
                 (gathers ? cudaMemcpy2D(whole, pitch, parts->data[i], width, width, d.outer,
                                         cudaMemcpyDeviceToHost)
                          : cudaMemcpy2D(parts->data[i], width, whole, pitch, width, d.outer,
                                         cudaMemcpyHostToDevice)) ||
                 cudaDeviceSynchronize();
        whole += width;
    }
    cudaSetDevice(current);
    return !failed;
}

cufftResult cufftXtMemcpy(cufftHandle plan, void *to, void *from, cufftXtCopyType kind)
{
    const gt_sim_fft_plan_state *state = find(__func__, plan);
    if (!state || !to || !from || (unsigned)kind > CUFFT_COPY_DEVICE_TO_DEVICE ||
        (kind != CUFFT_COPY_HOST_TO_DEVICE && !is_array(__func__, from)) ||
        (kind != CUFFT_COPY_DEVICE_TO_HOST && !is_array(__func__, to)))
        return state ? CUFFT_INVALID_VALUE : CUFFT_INVALID_PLAN;
    char *between =
        kind == CUFFT_COPY_DEVICE_TO_DEVICE ? gt_sim_alloc(size_of(&state->shape)) : NULL;
    if (between)
        ((cudaLibXtDesc *)to)->subFormat = CUFFT_XT_FORMAT_INPLACE;
    bool moved = (kind == CUFFT_COPY_HOST_TO_DEVICE ||
                  move(&state->shape, from, between ? between : to, true)) &&
                 (kind == CUFFT_COPY_DEVICE_TO_HOST ||
                  move(&state->shape, to, between ? between : from, false));
    free(between);
    return moved ? CUFFT_SUCCESS : CUFFT_INTERNAL_ERROR;
}

cufftResult gt_sim_fft_execute_spread(const gt_sim_fft_arguments *c)
{
    const gt_sim_fft_plan_state *state = find(c->function, c->plan);
    if (!state || !is_array(c->function, c->input) || !is_array(c->function, c->output))
        return state ? CUFFT_INVALID_VALUE : CUFFT_INVALID_PLAN;
    cudaLibXtDesc *input = c->input, *output = c->output;
    gt_sim_fft_arguments whole = *c;
    whole.input = whole.output = gt_sim_alloc(size_of(&state->shape));
    cufftResult result = move(&state->shape, input, whole.input, true)
                             ? gt_sim_fft_run(&whole, state, true)
                             : CUFFT_EXEC_FAILED;
    if (!result && state->shape.batch == 1)
        output->subFormat = input->subFormat == CUFFT_XT_FORMAT_INPLACE_SHUFFLED
                                ? CUFFT_XT_FORMAT_INPLACE
                                : CUFFT_XT_FORMAT_INPLACE_SHUFFLED;
    if (!result && !move(&state->shape, output, whole.output, false))
        result = CUFFT_EXEC_FAILED;
    free(whole.input);
    return result;
}
