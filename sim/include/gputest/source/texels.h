/* How texture.h reaches the runtime. */
#pragma once

#include "../bits.h"

namespace gt_sim
{

GT_SIM_INLINE uint4 look_up(cudaTextureObject_t texture, const gt_sim_lookup &lookup)
{
    uint32_t bits[4];
    gt_sim_sample(texture, &lookup, bits);
    return {bits[0], bits[1], bits[2], bits[3]};
}

template <class T>
GT_SIM_INLINE T read_surface(cudaSurfaceObject_t surface, int x, int y, int z,
                             cudaSurfaceBoundaryMode mode)
{
    T value = T();
    if (const void *from = gt_sim_surface_at(surface, x, y, z, sizeof value, mode))
        __builtin_memcpy((void *)&value, from, sizeof value);
    return value;
}

template <class T>
GT_SIM_INLINE void write_surface(T value, cudaSurfaceObject_t surface, int x, int y, int z,
                                 cudaSurfaceBoundaryMode mode)
{
    if (void *to = gt_sim_surface_at(surface, x, y, z, sizeof value, mode))
        __builtin_memcpy(to, (const void *)&value, sizeof value);
}

} // namespace gt_sim
