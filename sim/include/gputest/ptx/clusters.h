/* The intrinsics of thread block clusters. A grid that was launched with none has clusters of one
 * block. */
#pragma once

#include "../../vector_types.h"

#define GT_SIM_CLUSTER_VALUE(name, text)                                                           \
    GT_SIM_DEVICE unsigned name()                                                                  \
    {                                                                                              \
        unsigned value;                                                                            \
        asm(text : "=r"(value));                                                                   \
        return value;                                                                              \
    }
#define GT_SIM_CLUSTER_SHAPE(name, special)                                                        \
    GT_SIM_DEVICE dim3 name()                                                                      \
    {                                                                                              \
        dim3 shape;                                                                                \
        asm("mov.u32 %0, %%" special ".x; mov.u32 %1, %%" special ".y; mov.u32 %2, %%" special     \
            ".z;"                                                                                  \
            : "=r"(shape.x), "=r"(shape.y), "=r"(shape.z));                                        \
        return shape;                                                                              \
    }
#define GT_SIM_CLUSTER_FENCE(name, text)                                                           \
    GT_SIM_DEVICE void name()                                                                      \
    {                                                                                              \
        asm volatile(text ::: "memory");                                                           \
    }

GT_SIM_CLUSTER_VALUE(__clusterRelativeBlockRank, "mov.u32 %0, %%cluster_ctarank;")
GT_SIM_CLUSTER_VALUE(__clusterSizeInBlocks, "mov.u32 %0, %%cluster_nctarank;")
GT_SIM_CLUSTER_VALUE(__clusterDimIsSpecified,
                     "{ .reg .pred p; mov.pred p, %%is_explicit_cluster; selp.u32 %0, 1, 0, p; }")
GT_SIM_CLUSTER_SHAPE(__clusterDim, "cluster_nctaid")
GT_SIM_CLUSTER_SHAPE(__clusterRelativeBlockIdx, "cluster_ctaid")
GT_SIM_CLUSTER_SHAPE(__clusterGridDimInClusters, "nclusterid")
GT_SIM_CLUSTER_SHAPE(__clusterIdx, "clusterid")
GT_SIM_CLUSTER_FENCE(__cluster_barrier_arrive, "barrier.cluster.arrive;")
GT_SIM_CLUSTER_FENCE(__cluster_barrier_arrive_relaxed, "barrier.cluster.arrive.relaxed;")
GT_SIM_CLUSTER_FENCE(__cluster_barrier_wait, "barrier.cluster.wait;")
GT_SIM_CLUSTER_FENCE(__threadfence_cluster, "fence.sc.cluster;")

GT_SIM_DEVICE unsigned __isCtaShared(const void *address)
{
    return __nvvm_isspacep_shared(address);
}

GT_SIM_DEVICE unsigned __isClusterShared(const void *address)
{
    unsigned is_shared;
    asm("{ .reg .pred p; isspacep.shared::cluster p, %1; selp.u32 %0, 1, 0, p; }"
        : "=r"(is_shared)
        : "l"(address));
    return is_shared;
}

GT_SIM_DEVICE unsigned __cluster_query_shared_rank(const void *address)
{
    unsigned rank;
    asm("getctarank.u64 %0, %1;" : "=r"(rank) : "l"(address));
    return rank;
}

GT_SIM_DEVICE void *__cluster_map_shared_rank(const void *address, unsigned rank)
{
    void *mapped;
    asm("mapa.u64 %0, %1, %2;" : "=l"(mapped) : "l"(address), "r"(rank));
    return mapped;
}
