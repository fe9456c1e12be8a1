#include "functions.h"

#include "cuda_handlers.h"
#include "modules.h"
#include "runtime/functions.h"
#include "runtime/properties.h"

/* What cuParamSetv and its kin have said. */
typedef struct {
    dim3 threads;
    unsigned shared;
    size_t size;
    char arguments[4096];
} next_launch;

static const gt_sim_kernel *kernel_of(CUfunction function)
{
    const gt_sim_kernel *kernel = gt_sim_function_find(function).kernel;
    if (!kernel)
        gt_cu_lacks("asking about a kernel that the source front end compiled");
    return kernel;
}

gt_cu_status gt_cu_func_get_name(const char **name, CUfunction function)
{
    kernel_of(function);
    *name = gt_cu_function_of(function)->name;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_func_get_module(CUmodule *module, CUfunction function)
{
    *module = gt_cu_function_of(function)->module;
    if (!*module)
        gt_cu_lacks("the module of a kernel that the program was linked with");
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_func_get_param_info(CUfunction function, size_t index, size_t *offset,
                                       size_t *size)
{
    const gt_sim_kernel *kernel = kernel_of(function);
    GT_CU_EXPECT(index < kernel->parameter_count, "there is no parameter %zu", index);
    *offset = kernel->parameters[index].offset;
    if (size)
        *size = kernel->parameters[index].size;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_func_get_attribute(int *value, CUfunction_attribute attribute,
                                      CUfunction function)
{
    struct cudaFuncAttributes a;
    GT_CU_EXPECT((unsigned)attribute < CU_FUNC_ATTRIBUTE_MAX, "attribute is %d", (int)attribute);
    GT_CU_TRY(cudaFuncGetAttributes(&a, function));
    const int values[CU_FUNC_ATTRIBUTE_MAX] = {
        a.maxThreadsPerBlock,
        (int)a.sharedSizeBytes,
        (int)a.constSizeBytes,
        (int)a.localSizeBytes,
        a.numRegs,
        a.ptxVersion,
        a.binaryVersion,
        a.cacheModeCA,
        a.maxDynamicSharedSizeBytes,
        a.preferredShmemCarveout,
        a.clusterDimMustBeSet,
        a.requiredClusterWidth,
        a.requiredClusterHeight,
        a.requiredClusterDepth,
        a.nonPortableClusterSizeAllowed,
        a.clusterSchedulingPolicyPreference,
    };
    *value = values[attribute];
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_occupancy_max_potential_block_size(int *blocks, int *threads,
                                                      CUfunction function,
                                                      CUoccupancyB2DSize shared_for, size_t shared,
                                                      int limit)
{
    struct cudaFuncAttributes a;
    GT_CU_EXPECT(limit >= 0, "its limit is %d", limit);
    GT_CU_TRY(cudaFuncGetAttributes(&a, function));
    int most_resident = *blocks = *threads = 0;
    for (int size = limit && limit < a.maxThreadsPerBlock ? limit : a.maxThreadsPerBlock; size > 0;
         size = (size - 1) / GT_SIM_WARP_SIZE * GT_SIM_WARP_SIZE) {
        int count = gt_sim_occupancy((unsigned)size,
                                     a.sharedSizeBytes + (shared_for ? shared_for(size) : shared));
        if (count * size <= most_resident)
            continue;
        most_resident = count * size;
        *blocks = count * GT_SIM_PROCESSORS;
        *threads = size;
    }
    return CUDA_SUCCESS;
}

static gt_cu_status unpack(const gt_sim_kernel *kernel, void **extra, void ***arguments)
{
    char *buffer = NULL;
    const size_t *size = NULL;
    for (; *extra != CU_LAUNCH_PARAM_END; extra += 2) {
        if (*extra == CU_LAUNCH_PARAM_BUFFER_POINTER)
            buffer = extra[1];
        else
            size = extra[1];
        GT_CU_EXPECT(*extra == CU_LAUNCH_PARAM_BUFFER_POINTER ||
                         *extra == CU_LAUNCH_PARAM_BUFFER_SIZE,
                     "extra has the unknown setting %p", *extra);
    }
    GT_CU_EXPECT(!kernel->parameter_count || (buffer && size),
                 "extra lacks the buffer of arguments, or its size");
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        /* Programs pass the size of an int or of a size_t, so only the low half is read. */
        unsigned given = *(const unsigned *)size;
        GT_CU_EXPECT(kernel->parameters[i].offset + kernel->parameters[i].size <= given,
                     "the parameters of '%s' take %zu bytes, and the buffer has %u", kernel->name,
                     kernel->parameter_size, given);
    }
    *arguments = gt_sim_alloc(kernel->parameter_count * sizeof **arguments);
    for (size_t i = 0; i < kernel->parameter_count; i++)
        (*arguments)[i] = buffer + kernel->parameters[i].offset;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_arguments(CUfunction function, void ***arguments, void **extra, void **owned)
{
    *owned = NULL;
    GT_CU_EXPECT(!*arguments || !extra, "it has arguments in both kernelParams and extra");
    if (extra) {
        GT_CU_TRY(unpack(kernel_of(function), extra, arguments));
        *owned = *arguments;
    }
    return CUDA_SUCCESS;
}

static gt_cu_status launch(const cudaLaunchConfig_t *config, CUfunction function, void **arguments,
                           void **extra)
{
    void *owned;
    GT_CU_TRY(gt_cu_check_stream("stream", config->stream));
    CUcontext context = gt_cu_function_context(gt_cu_function_of(function));
    GT_CU_REQUIRE(!context || context == gt_sim_context_current(), CUDA_ERROR_INVALID_HANDLE,
                  "the kernel's module was loaded in another context");
    GT_CU_TRY(gt_cu_arguments(function, &arguments, extra, &owned));
    cudaError_t error = cudaLaunchKernelExC(config, function, arguments);
    free(owned);
    dim3 grid = config->gridDim, block = config->blockDim;
    GT_CU_EXPECT(error != cudaErrorInvalidValue || gt_cu_has_reason(),
                 "the kernel cannot have (%u,%u,%u) blocks of (%u,%u,%u) threads, with %zu bytes "
                 "of dynamic shared memory",
                 grid.x, grid.y, grid.z, block.x, block.y, block.z, config->dynamicSmemBytes);
    return (gt_cu_status)error;
}

gt_cu_status gt_cu_launch_kernel(CUfunction function, unsigned int gridX, unsigned int gridY,
                                 unsigned int gridZ, unsigned int blockX, unsigned int blockY,
                                 unsigned int blockZ, unsigned int shared, CUstream stream,
                                 void **arguments, void **extra)
{
    cudaLaunchConfig_t config = {
        {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, shared, .stream = stream};
    return launch(&config, function, arguments, extra);
}

gt_cu_status gt_cu_launch_cooperative_kernel(CUfunction function, unsigned int gridX,
                                             unsigned int gridY, unsigned int gridZ,
                                             unsigned int blockX, unsigned int blockY,
                                             unsigned int blockZ, unsigned int shared,
                                             CUstream stream, void **arguments)
{
    cudaLaunchAttribute cooperative = {.id = cudaLaunchAttributeCooperative, .val.cooperative = 1};
    cudaLaunchConfig_t config = {
        {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, shared, stream, &cooperative, 1};
    return launch(&config, function, arguments, NULL);
}

static cudaLaunchConfig_t convert(const CUlaunchConfig *config)
{
    return (cudaLaunchConfig_t){{config->gridDimX, config->gridDimY, config->gridDimZ},
                                {config->blockDimX, config->blockDimY, config->blockDimZ},
                                config->sharedMemBytes,
                                config->hStream,
                                (cudaLaunchAttribute *)config->attrs,
                                config->numAttrs};
}

gt_cu_status gt_cu_launch_kernel_ex(const CUlaunchConfig *config, CUfunction function,
                                    void **arguments, void **extra)
{
    cudaLaunchConfig_t converted = convert(config);
    return launch(&converted, function, arguments, extra);
}

gt_cu_status gt_cu_occupancy_max_active_clusters(int *clusters, CUfunction function,
                                                 const CUlaunchConfig *config)
{
    cudaLaunchConfig_t converted = convert(config);
    return (gt_cu_status)cudaOccupancyMaxActiveClusters(clusters, function, &converted);
}

gt_cu_status gt_cu_occupancy_max_potential_cluster_size(int *size, CUfunction function,
                                                        const CUlaunchConfig *config)
{
    cudaLaunchConfig_t converted = convert(config);
    return (gt_cu_status)cudaOccupancyMaxPotentialClusterSize(size, function, &converted);
}

static next_launch *next_launch_of(CUfunction function)
{
    gt_cu_function *known = gt_cu_function_of(function);
    if (!known->next_launch)
        known->next_launch = gt_sim_alloc(sizeof(next_launch));
    return known->next_launch;
}

gt_cu_status gt_cu_func_set_block_shape(CUfunction function, int x, int y, int z)
{
    GT_CU_EXPECT(x > 0 && y > 0 && z > 0, "the shape is (%d,%d,%d)", x, y, z);
    next_launch_of(function)->threads = (dim3){(unsigned)x, (unsigned)y, (unsigned)z};
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_func_set_shared_size(CUfunction function, unsigned int size)
{
    next_launch_of(function)->shared = size;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_param_set_size(CUfunction function, unsigned int size)
{
    next_launch *next = next_launch_of(function);
    GT_CU_EXPECT(size <= sizeof next->arguments, "its size is %u", size);
    next->size = size;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_param_setv(CUfunction function, int offset, void *data, unsigned int size)
{
    next_launch *next = next_launch_of(function);
    GT_CU_EXPECT(offset >= 0 && (size_t)offset + size <= sizeof next->arguments,
                 "%u bytes at offset %d do not fit", size, offset);
    memcpy(next->arguments + offset, data, size);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_launch_grid_async(CUfunction function, int width, int height, CUstream stream)
{
    next_launch *next = next_launch_of(function);
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, next->arguments, CU_LAUNCH_PARAM_BUFFER_SIZE,
                     &next->size, CU_LAUNCH_PARAM_END};
    cudaLaunchConfig_t config = {
        {(unsigned)width, (unsigned)height, 1}, next->threads, next->shared, .stream = stream};
    return launch(&config, function, NULL, extra);
}
