/* The cooperative group of a thread block cluster. */
#pragma once

#include "../groups.h"

namespace cooperative_groups
{
inline namespace __v1
{

class cluster_group : public thread_group
{
public:
    struct arrival_token {
    };

    GT_SIM_DEVICE_MEMBER cluster_group() : thread_group(of_cluster, thread_rank(), size()) {}

    GT_SIM_DEVICE_MEMBER static void sync() { barrier_wait(barrier_arrive()); }
    GT_SIM_DEVICE_MEMBER static arrival_token barrier_arrive()
    {
        __cluster_barrier_arrive();
        return {};
    }
    GT_SIM_DEVICE_MEMBER static void barrier_wait(arrival_token && = {})
    {
        __cluster_barrier_wait();
    }

    GT_SIM_DEVICE_MEMBER static unsigned block_rank() { return __clusterRelativeBlockRank(); }
    GT_SIM_DEVICE_MEMBER static unsigned num_blocks() { return __clusterSizeInBlocks(); }
    GT_SIM_DEVICE_MEMBER static dim3 block_index() { return __clusterRelativeBlockIdx(); }
    GT_SIM_DEVICE_MEMBER static dim3 dim_blocks() { return __clusterDim(); }
    GT_SIM_DEVICE_MEMBER static unsigned thread_rank()
    {
        return block_rank() * gt_sim::block_size() + gt_sim::thread_rank();
    }
    GT_SIM_DEVICE_MEMBER static unsigned num_threads()
    {
        return num_blocks() * gt_sim::block_size();
    }
    GT_SIM_DEVICE_MEMBER static unsigned size() { return num_threads(); }
    GT_SIM_DEVICE_MEMBER static dim3 thread_index()
    {
        const dim3 at = block_index();
        return {at.x * blockDim.x + threadIdx.x, at.y * blockDim.y + threadIdx.y,
                at.z * blockDim.z + threadIdx.z};
    }
    GT_SIM_DEVICE_MEMBER static dim3 dim_threads()
    {
        const dim3 blocks = dim_blocks();
        return {blocks.x * blockDim.x, blocks.y * blockDim.y, blocks.z * blockDim.z};
    }

    GT_SIM_DEVICE_MEMBER static unsigned query_shared_rank(const void *address)
    {
        return __cluster_query_shared_rank(address);
    }
    template <class T>
    GT_SIM_DEVICE_MEMBER static T *map_shared_rank(T *address, int rank)
    {
        return static_cast<T *>(__cluster_map_shared_rank((const void *)address, rank));
    }
};

GT_SIM_DEVICE cluster_group this_cluster()
{
    return {};
}

} // namespace __v1
} // namespace cooperative_groups
