/* What cooperative groups need of this front end. */
#pragma once

#include "atomics.h"
#include "clusters.h"
#include "warp.h"

extern "C" {
__device__ int gt_sim_is_cooperative(void);
/* Ends the grid unless it is. */
__device__ void gt_sim_require_cooperative(void);
}

namespace gt_sim
{

/* Shared memory through which the warps of a block pass a value each. */
template <class T>
GT_SIM_DEVICE T *warp_slots()
{
    __shared__ __align__(alignof(T)) char slots[32 * sizeof(T)];
    return reinterpret_cast<T *>(slots);
}

GT_SIM_DEVICE void sync_cluster()
{
#if GT_SIM_PTX_ARCH >= 900
    __cluster_barrier_arrive();
    __cluster_barrier_wait();
#endif
}

GT_SIM_DEVICE unsigned active_lanes(int)
{
    return __activemask();
}

} // namespace gt_sim

GT_SIM_OVERLOAD bool gt_sim_grid_is_cooperative()
{
    return gt_sim_is_cooperative();
}

/* Each tile that a block can have gets a barrier of its own, numbered as in a binary heap. A GPU
 * has only 16, which are left to the program; the engine has 32 more for these. */
GT_SIM_OVERLOAD void gt_sim_sync_warps(unsigned first, unsigned count)
{
    __barrier_sync_count(16 + (1024 + first) / count, count);
}

/* The additions of all blocks come to 2^31, so the last to arrive flips the top bit and leaves the
 * counter ready for the next barrier. */
GT_SIM_OVERLOAD void gt_sim_sync_grid(const char *, int)
{
    static unsigned arrivals;
    gt_sim_require_cooperative();
    gt_sim::sync_block();
    if (gt_sim::thread_rank() == 0) {
        const unsigned top = 1U << 31, others = gridDim.x * gridDim.y * gridDim.z - 1;
        __threadfence();
        const unsigned before =
            atomicAdd(&arrivals, blockIdx.x | blockIdx.y | blockIdx.z ? 1 : top - others);
        while (!((atomicOr(&arrivals, 0U) ^ before) & top)) {
        }
        __threadfence();
    }
    gt_sim::sync_block();
}
