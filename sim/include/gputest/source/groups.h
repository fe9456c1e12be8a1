/* What cooperative groups need of this front end, beyond abi.h. */
#pragma once

#include "warp.h"

namespace gt_sim
{

/* Shared memory through which the warps of a block pass a value each. */
template <class T>
GT_SIM_INLINE T *warp_slots()
{
    static thread_local void *slots = gt_sim_shared(32 * sizeof(T));
    return static_cast<T *>(slots);
}

/* Every cluster is one block. */
GT_SIM_INLINE void sync_cluster()
{
    sync_block();
}

GT_SIM_INLINE unsigned active_lanes(int line)
{
    return __activemask(line);
}

#define GT_SIM_SHUFFLE_MODE(mode, source)                                                          \
    template <class T>                                                                             \
    GT_SIM_INLINE T shuffle_##mode(unsigned mask, T value, unsigned operand, int width)            \
    {                                                                                              \
        return shuffle(mask, value, source(operand, width));                                       \
    }

GT_SIM_SHUFFLE_MODE(idx, lane_at)
GT_SIM_SHUFFLE_MODE(up, lane_below)
GT_SIM_SHUFFLE_MODE(down, lane_above)
GT_SIM_SHUFFLE_MODE(bfly, lane_across)

} // namespace gt_sim
