/* Reading textures, and reading and writing surfaces, in kernels. */
#pragma once

#include "bits.h"

#ifdef GT_SIM_PTX
#include "ptx/texels.h"
#else
#include "source/texels.h"
#endif

namespace gt_sim
{

template <class T>
struct Texel {
    typedef T Channel;
};
#define GT_SIM_TEXELS(name, T)                                                                     \
    template <>                                                                                    \
    struct Texel<name##1> {                                                                        \
        typedef T Channel;                                                                         \
    };                                                                                             \
    template <>                                                                                    \
    struct Texel<name##2> {                                                                        \
        typedef T Channel;                                                                         \
    };                                                                                             \
    template <>                                                                                    \
    struct Texel<name##4> {                                                                        \
        typedef T Channel;                                                                         \
    };
GT_SIM_VECTOR_FAMILIES(GT_SIM_TEXELS)

/* As on a GPU, the four channels come as 32 bits each, whatever type the caller takes them for. */
template <class T>
GT_SIM_DEVICE T sample(cudaTextureObject_t texture, gt_sim_lookup lookup)
{
    typedef typename Texel<T>::Channel Channel;
    const uint4 bits = look_up(texture, lookup);
    const Channel channels[4] = {bit_cast<Channel>(bits.x), bit_cast<Channel>(bits.y),
                                 bit_cast<Channel>(bits.z), bit_cast<Channel>(bits.w)};
    return bit_cast<T>(channels);
}

GT_SIM_DEVICE float level_for(cudaTextureObject_t texture, float step)
{
    return gt_sim_texture_level(texture, step, 0, 0);
}
GT_SIM_DEVICE float level_for(cudaTextureObject_t texture, float2 step)
{
    return gt_sim_texture_level(texture, step.x, step.y, 0);
}
GT_SIM_DEVICE float level_for(cudaTextureObject_t texture, float4 step)
{
    return gt_sim_texture_level(texture, step.x, step.y, step.z);
}
GT_SIM_DEVICE float coarser(float level, float other)
{
    return level > other ? level : other;
}

} // namespace gt_sim

#define GT_SIM_UNPACK(...) __VA_ARGS__

/* Each function comes in a form that returns the value and one that stores it. */
#define GT_SIM_TEXTURE(name, parameters, ...)                                                      \
    template <class T>                                                                             \
    GT_SIM_DEVICE T name(cudaTextureObject_t texture, GT_SIM_UNPACK parameters)                    \
    {                                                                                              \
        return gt_sim::sample<T>(texture, {__VA_ARGS__});                                          \
    }                                                                                              \
    template <class T>                                                                             \
    GT_SIM_DEVICE void name(T *value, cudaTextureObject_t texture, GT_SIM_UNPACK parameters)       \
    {                                                                                              \
        *value = gt_sim::sample<T>(texture, {__VA_ARGS__});                                        \
    }

GT_SIM_TEXTURE(tex1Dfetch, (int index), GT_SIM_FETCH, 1, {}, index)
GT_SIM_TEXTURE(tex1D, (float x), GT_SIM_FILTER, 1, {x}, 0)
GT_SIM_TEXTURE(tex2D, (float x, float y), GT_SIM_FILTER, 2, {x, y}, 0)
GT_SIM_TEXTURE(tex3D, (float x, float y, float z), GT_SIM_FILTER, 3, {x, y, z}, 0)
GT_SIM_TEXTURE(tex1DLayered, (float x, int layer), GT_SIM_FILTER, 1, {x}, layer)
GT_SIM_TEXTURE(tex2DLayered, (float x, float y, int layer), GT_SIM_FILTER, 2, {x, y}, layer)
GT_SIM_TEXTURE(texCubemap, (float x, float y, float z), GT_SIM_CUBE, 2, {x, y, z}, 0)
GT_SIM_TEXTURE(texCubemapLayered, (float x, float y, float z, int layer), GT_SIM_CUBE, 2, {x, y, z},
               layer)
GT_SIM_TEXTURE(tex2Dgather, (float x, float y, int channel = 0), GT_SIM_GATHER, 2, {x, y}, channel)

#define GT_SIM_MIPMAPPED(name, Step, parameters, ...)                                              \
    GT_SIM_TEXTURE(name##Lod, (GT_SIM_UNPACK parameters, float level), __VA_ARGS__, level)         \
    GT_SIM_TEXTURE(                                                                                \
        name##Grad, (GT_SIM_UNPACK parameters, Step across, Step down), __VA_ARGS__,               \
        gt_sim::coarser(gt_sim::level_for(texture, across), gt_sim::level_for(texture, down)))

GT_SIM_MIPMAPPED(tex1D, float, (float x), GT_SIM_FILTER, 1, {x}, 0)
GT_SIM_MIPMAPPED(tex2D, float2, (float x, float y), GT_SIM_FILTER, 2, {x, y}, 0)
GT_SIM_MIPMAPPED(tex3D, float4, (float x, float y, float z), GT_SIM_FILTER, 3, {x, y, z}, 0)
GT_SIM_MIPMAPPED(tex1DLayered, float, (float x, int layer), GT_SIM_FILTER, 1, {x}, layer)
GT_SIM_MIPMAPPED(tex2DLayered, float2, (float x, float y, int layer), GT_SIM_FILTER, 2, {x, y},
                 layer)
GT_SIM_TEXTURE(texCubemapLod, (float x, float y, float z, float level), GT_SIM_CUBE, 2, {x, y, z},
               0, level)
GT_SIM_TEXTURE(texCubemapLayeredLod, (float x, float y, float z, int layer, float level),
               GT_SIM_CUBE, 2, {x, y, z}, layer, level)

#define GT_SIM_BOUNDARY cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap
#define GT_SIM_SURFACE(name, parameters, ...)                                                      \
    template <class T>                                                                             \
    GT_SIM_DEVICE T name##read(cudaSurfaceObject_t surface, GT_SIM_UNPACK parameters,              \
                               GT_SIM_BOUNDARY)                                                    \
    {                                                                                              \
        return gt_sim::read_surface<T>(surface, __VA_ARGS__, mode);                                \
    }                                                                                              \
    template <class T>                                                                             \
    GT_SIM_DEVICE void name##read(T *value, cudaSurfaceObject_t surface, GT_SIM_UNPACK parameters, \
                                  GT_SIM_BOUNDARY)                                                 \
    {                                                                                              \
        *value = gt_sim::read_surface<T>(surface, __VA_ARGS__, mode);                              \
    }                                                                                              \
    template <class T>                                                                             \
    GT_SIM_DEVICE void name##write(T value, cudaSurfaceObject_t surface, GT_SIM_UNPACK parameters, \
                                   GT_SIM_BOUNDARY)                                                \
    {                                                                                              \
        gt_sim::write_surface(value, surface, __VA_ARGS__, mode);                                  \
    }

GT_SIM_SURFACE(surf1D, (int x), x, 0, 0)
GT_SIM_SURFACE(surf2D, (int x, int y), x, y, 0)
GT_SIM_SURFACE(surf3D, (int x, int y, int z), x, y, z)
GT_SIM_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
GT_SIM_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
GT_SIM_SURFACE(surfCubemap, (int x, int y, int face), x, y, face)
GT_SIM_SURFACE(surfCubemapLayered, (int x, int y, int face), x, y, face)
