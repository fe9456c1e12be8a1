#include "clusters.h"

#include "functions.h"
#include "properties.h"

static uint64_t product_of(dim3 size)
{
    return (uint64_t)size.x * size.y * size.z;
}

static unsigned most_blocks(const void *function)
{
    if (gt_sim_arch() < 90)
        return 1;
    return function && gt_sim_function_find(function).allows_large_clusters
               ? GT_SIM_MAX_CLUSTER_BLOCKS
               : GT_SIM_PORTABLE_CLUSTER_BLOCKS;
}

static bool is_set(dim3 size)
{
    return size.x || size.y || size.z;
}

static cudaError_t choose(dim3 *asked, dim3 required, const void *function)
{
    if (!is_set(*asked))
        *asked = required;
    if (!is_set(*asked))
        return cudaSuccess;
    bool differs = asked->x != required.x || asked->y != required.y || asked->z != required.z;
    bool is_small = (asked->x | asked->y | asked->z) < 2 * GT_SIM_MAX_CLUSTER_BLOCKS;
    GT_SIM_REQUIRE(!(is_set(required) && differs) && is_small && product_of(*asked) &&
                       product_of(*asked) <= most_blocks(function),
                   cudaErrorInvalidClusterSize);
    return cudaSuccess;
}

cudaError_t gt_sim_choose_cluster(gt_sim_grid *grid, const void *function)
{
    const gt_sim_kernel *kernel = grid->kernel;
    dim3 required = function ? gt_sim_function_find(function).cluster : kernel->cluster;
    if (!kernel->has_clusters && (product_of(grid->cluster) > 1 || product_of(required) > 1))
        gt_sim_unsupported("thread block clusters", kernel->file, kernel->line);
    GT_SIM_TRY(choose(&grid->cluster, required, function));
    dim3 size = grid->cluster;
    GT_SIM_REQUIRE(
        !size.x || !(grid->blocks.x % size.x || grid->blocks.y % size.y || grid->blocks.z % size.z),
        cudaErrorInvalidClusterSize);
    return cudaSuccess;
}

static cudaError_t count_blocks(int *count, const void *function, const cudaLaunchConfig_t *config)
{
    GT_SIM_ENTER(count && config && (config->attrs || !config->numAttrs));
    GT_SIM_TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        count, function, (int)product_of(config->blockDim), config->dynamicSmemBytes));
    *count *= GT_SIM_PROCESSORS;
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *kernel,
                                           const cudaLaunchConfig_t *config)
{
    GT_SIM_TRY(count_blocks(clusters, kernel, config));
    dim3 size = gt_sim_cluster_of(config);
    GT_SIM_TRY(choose(&size, gt_sim_function_find(kernel).cluster, kernel));
    GT_SIM_REQUIRE(size.x, cudaErrorInvalidClusterSize);
    *clusters /= (int)product_of(size);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxPotentialClusterSize(int *size, const void *kernel,
                                                 const cudaLaunchConfig_t *config)
{
    GT_SIM_TRY(count_blocks(size, kernel, config));
    dim3 required = gt_sim_function_find(kernel).cluster;
    if (*size)
        *size = (int)(is_set(required) ? product_of(required) : most_blocks(kernel));
    return cudaSuccess;
}

dim3 gt_sim_cluster_of(const cudaLaunchConfig_t *config)
{
    dim3 size = {0};
    for (unsigned i = 0; i < config->numAttrs; i++) {
        uint3 value = config->attrs[i].val.clusterDim;
        if (config->attrs[i].id == cudaLaunchAttributeClusterDimension)
            size = (dim3){value.x, value.y, value.z};
    }
    return size;
}
