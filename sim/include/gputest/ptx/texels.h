/* How texture.h reaches the runtime. All goes by value, so that nothing is kept in local memory. */
#pragma once

#include "../bits.h"

extern "C" {
__device__ uint4 gt_sim_texture_read(cudaTextureObject_t texture, int kind, int dimensions, float x,
                                     float y, float z, int index, float level);
__device__ uint4 gt_sim_surface_read(cudaSurfaceObject_t surface, int x, int y, int z, int size,
                                     int mode);
__device__ void gt_sim_surface_write(cudaSurfaceObject_t surface, int x, int y, int z, int size,
                                     int mode, uint4 value);
}

namespace gt_sim
{

GT_SIM_DEVICE uint4 look_up(cudaTextureObject_t texture, const gt_sim_lookup &lookup)
{
    return gt_sim_texture_read(texture, lookup.kind, lookup.dimensions, lookup.at[0], lookup.at[1],
                               lookup.at[2], lookup.index, lookup.level);
}

template <class T>
GT_SIM_DEVICE T read_surface(cudaSurfaceObject_t surface, int x, int y, int z,
                             cudaSurfaceBoundaryMode mode)
{
    static_assert(sizeof(T) <= sizeof(uint4), "an element of a surface has at most 16 bytes");
    return bit_cast<T>(gt_sim_surface_read(surface, x, y, z, sizeof(T), mode));
}

template <class T>
GT_SIM_DEVICE void write_surface(T value, cudaSurfaceObject_t surface, int x, int y, int z,
                                 cudaSurfaceBoundaryMode mode)
{
    static_assert(sizeof(T) <= sizeof(uint4), "an element of a surface has at most 16 bytes");
    gt_sim_surface_write(surface, x, y, z, sizeof(T), mode, bit_cast<uint4>(value));
}

} // namespace gt_sim
