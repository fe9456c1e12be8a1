#include "launch.h"

#include "clusters.h"
#include "core/report.h"
#include "core/system.h"
#include "functions.h"
#include "observer.h"
#include "properties.h"
#include "streams.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    dim3 blocks, threads;
    size_t shared;
    cudaStream_t stream;
    bool cooperative;
    bool is_result_dropped; /* by a host stub */
    bool is_dependent;
    dim3 cluster;
    const gt_sim_origin *origin;
    /* For a launch by address: */
    const void *function;
    gt_sim_work *prepared; /* if set, the work goes here and not to the stream */
    cudaError_t *result;
} configuration;

/* A launch's arguments may launch kernels themselves, so configurations are stacked. The stack is
 * a ring, since an exception in an argument leaves one behind. */
enum { MAX_NESTED = 8 };
static _Thread_local configuration pending[MAX_NESTED];
static _Thread_local unsigned pending_count;
/* Of the configuration that a host stub has taken back, and is about to launch by address. */
static _Thread_local const gt_sim_origin *taken_origin;

/* The caller's place is taken here, where no host stub stands between it and the runtime. */
static void push(configuration config)
{
    if (!config.origin && !gt_sim_in_kernel())
        config.origin = gt_sim_origin_in_script();
    pending[pending_count++ % MAX_NESTED] = config;
}

void gt_sim_configure(dim3 grid, dim3 block, size_t shared, cudaStream_t stream)
{
    push((configuration){grid, block, shared, .stream = stream});
}

cudaError_t gt_sim_take_configuration(dim3 *blocks, dim3 *threads, size_t *shared,
                                      cudaStream_t *stream)
{
    configuration config =
        pending_count ? pending[--pending_count % MAX_NESTED] : (configuration){0};
    *blocks = config.blocks;
    *threads = config.threads;
    *shared = config.shared;
    *stream = config.stream;
    taken_origin = config.origin;
    return cudaSuccess;
}

static bool is_within(dim3 size, unsigned x, unsigned y, unsigned z)
{
    return size.x && size.y && size.z && size.x <= x && size.y <= y && size.z <= z;
}

/* A cubin runs on later GPUs of its generation, and PTX on any later GPU. */
static bool has_code_for(const char *code, int arch)
{
    for (const char *at = code; (at = strchr(at, '_')); at++) {
        char *variant;
        long target = strtol(at + 1, &variant, 10);
        bool any_later = at[-1] == 'e' && *variant != 'f';
        if (*variant == 'a' ? target == arch
                            : target <= arch && (any_later || target / 10 == arch / 10))
            return true;
    }
    return false;
}

/* `inside` is an address in the __global__ function. */
static bool has_shared_memory(const gt_sim_kernel *kernel, const configuration *config,
                              void *inside)
{
    /* Static memory alone is nvcc's to judge, since it drops the variables that are not used. */
    size_t fixed = kernel->static_shared;
    bool fits_default =
        config->shared <= GT_SIM_DEFAULT_SHARED && config->shared + fixed <= GT_SIM_DEFAULT_SHARED;
    if (!config->shared || (fits_default && !gt_sim_any_shared_limit_lowered()))
        return true;
    if (config->shared > gt_sim_max_shared() || config->shared + fixed > gt_sim_max_shared())
        return false;
    const void *address = config->function ? config->function : gt_sim_function_at(inside);
    if (!address)
        return true;
    gt_sim_function function = gt_sim_function_find(address);
    return function.has_max_shared ? config->shared <= function.max_shared : fits_default;
}

/* Programs probe these limits, and the checks report a failed launch that nothing asks about. */
static cudaError_t check(const gt_sim_kernel *kernel, const configuration *config, void *inside)
{
    GT_SIM_ENTER(true);
    GT_SIM_ANSWER(is_within(config->blocks, INT_MAX, 65535, 65535) &&
                      is_within(config->threads, 1024, 1024, 64),
                  cudaErrorInvalidValue);
    unsigned threads = config->threads.x * config->threads.y * config->threads.z;
    GT_SIM_ANSWER(threads <= (unsigned)(kernel->max_threads ? kernel->max_threads
                                                            : GT_SIM_MAX_BLOCK_THREADS) &&
                      threads <= GT_SIM_MAX_BLOCK_THREADS,
                  cudaErrorInvalidValue);
    GT_SIM_ANSWER(has_shared_memory(kernel, config, inside), cudaErrorInvalidValue);
    int chosen_arch = gt_sim_settings_get()->arch;
    GT_SIM_REQUIRE(!chosen_arch || !*kernel->code || has_code_for(kernel->code, chosen_arch),
                   cudaErrorNoKernelImageForDevice);
    uint64_t blocks = (uint64_t)config->blocks.x * config->blocks.y * config->blocks.z;
    GT_SIM_REQUIRE(
        !config->cooperative ||
            blocks <= (uint64_t)gt_sim_occupancy(threads, config->shared + kernel->static_shared) *
                          GT_SIM_PROCESSORS,
        cudaErrorCooperativeLaunchTooLarge);
    return cudaSuccess;
}

static cudaError_t submit(const gt_sim_grid *grid, const configuration *config, void *inside)
{
    gt_sim_work work = {GT_SIM_KERNEL_WORK, gt_sim_current_device(), .grid = *grid,
                        .origin = grid->origin};
    GT_SIM_TRY(check(grid->kernel, config, inside));
    GT_SIM_TRY(gt_sim_choose_cluster(&work.grid, config->function));
    if (!config->prepared)
        return gt_sim_submit(config->stream, work);
    *config->prepared = gt_sim_work_copy(&work);
    return cudaSuccess;
}

void gt_sim_launch_configured(const gt_sim_kernel *kernel, const void *parameters, void *inside)
{
    if (!pending_count) {
        gt_sim_fail(cudaErrorMissingConfiguration);
        return;
    }
    configuration config = pending[--pending_count % MAX_NESTED];
    gt_sim_grid grid = {kernel,
                        parameters,
                        kernel->parameter_size,
                        config.blocks,
                        config.threads,
                        config.shared,
                        config.cooperative,
                        config.origin,
                        .cluster = config.cluster,
                        .is_dependent = config.is_dependent};
    cudaError_t error = submit(&grid, &config, inside);
    if (config.result)
        *config.result = error;
    if ((!config.result || config.is_result_dropped) && error && gt_sim_checks &&
        !gt_sim_sticky_error())
        gt_sim_checks->launch_failed(&grid, error);
}

static void pack_and_launch(const gt_sim_kernel *kernel, void **arguments)
{
    char *bytes = gt_sim_alloc(kernel->parameter_size);
    for (size_t i = 0; i < kernel->parameter_count; i++)
        memcpy(bytes + kernel->parameters[i].offset, arguments[i], kernel->parameters[i].size);
    gt_sim_launch_configured(kernel, bytes, NULL);
    free(bytes);
}

cudaError_t gt_sim_launch_stub(const void *stub, void **arguments)
{
    const gt_sim_kernel *kernel = gt_sim_function_find(stub).kernel;
    GT_SIM_REQUIRE(pending_count, cudaErrorMissingConfiguration);
    pending[(pending_count - 1) % MAX_NESTED].function = stub;
    pending_count -= !kernel;
    GT_SIM_REQUIRE(kernel, cudaErrorInvalidDeviceFunction);
    pack_and_launch(kernel, arguments);
    return cudaSuccess;
}

static cudaError_t launch_by_address(configuration config, void **arguments)
{
    cudaError_t result = cudaErrorInvalidDeviceFunction;
    config.origin = taken_origin;
    config.is_result_dropped = taken_origin != NULL;
    taken_origin = NULL;
    GT_SIM_ENTER(true);
    GT_SIM_REQUIRE(config.function, cudaErrorInvalidDeviceFunction);
    gt_sim_function function = gt_sim_function_find(config.function);
    for (size_t i = 0; function.kernel && i < function.kernel->parameter_count; i++)
        GT_SIM_EXPECT(arguments && arguments[i], cudaErrorInvalidValue,
                      "argument %zu of '%s' is missing", i, function.kernel->name);
    if (!function.kernel && !function.caller)
        gt_sim_unsupported("launching a kernel template by its address from another file than the "
                           "one that defines it",
                           NULL, 0);
    config.result = &result;
    unsigned depth = pending_count;
    push(config);
    if (function.kernel)
        pack_and_launch(function.kernel, arguments);
    else
        function.caller(config.function, arguments);
    pending_count = depth; /* in case it was no kernel */
    return gt_sim_fail(result);
}

cudaError_t gt_sim_launch_prepare(const struct cudaKernelNodeParams *params, gt_sim_work *work)
{
    GT_SIM_ENTER(params);
    if (params->extra)
        gt_sim_unsupported("passing a kernel's arguments in cudaKernelNodeParams.extra", NULL, 0);
    return launch_by_address((configuration){params->gridDim, params->blockDim,
                                             params->sharedMemBytes, .function = params->func,
                                             .prepared = work},
                             params->kernelParams);
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared, cudaStream_t stream)
{
    return launch_by_address((configuration){grid, block, shared, stream, .function = kernel},
                             arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared, cudaStream_t stream)
{
    return launch_by_address((configuration){grid, block, shared, stream, true, .function = kernel},
                             arguments);
}

/* These may fire while the kernel runs, and must by its end. */
static cudaError_t record_events(const cudaLaunchConfig_t *config)
{
    for (unsigned i = 0; i < config->numAttrs; i++) {
        const cudaLaunchAttribute *at = &config->attrs[i];
        if (at->id == cudaLaunchAttributeProgrammaticEvent)
            GT_SIM_TRY(cudaEventRecord(at->val.programmaticEvent.event, config->stream));
        if (at->id == cudaLaunchAttributeLaunchCompletionEvent)
            GT_SIM_TRY(cudaEventRecord(at->val.launchCompletionEvent.event, config->stream));
    }
    return cudaSuccess;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments)
{
    GT_SIM_ENTER(config && (config->attrs || !config->numAttrs));
    configuration chosen = {config->gridDim,
                            config->blockDim,
                            config->dynamicSmemBytes,
                            config->stream,
                            .cluster = gt_sim_cluster_of(config),
                            .function = kernel};
    for (unsigned i = 0; i < config->numAttrs; i++) {
        const cudaLaunchAttribute *attribute = &config->attrs[i];
        if (attribute->id == cudaLaunchAttributeCooperative)
            chosen.cooperative = attribute->val.cooperative;
        else if (attribute->id == cudaLaunchAttributeProgrammaticStreamSerialization)
            chosen.is_dependent = attribute->val.programmaticStreamSerializationAllowed;
    }
    GT_SIM_TRY(launch_by_address(chosen, arguments));
    return record_events(config);
}
