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

/* No texture here has mipmaps, so every level of detail is the first. */
GT_SIM_TEXTURE(tex1DLod, (float x, float), GT_SIM_FILTER, 1, {x}, 0)
GT_SIM_TEXTURE(tex2DLod, (float x, float y, float), GT_SIM_FILTER, 2, {x, y}, 0)
GT_SIM_TEXTURE(tex3DLod, (float x, float y, float z, float), GT_SIM_FILTER, 3, {x, y, z}, 0)
GT_SIM_TEXTURE(tex1DGrad, (float x, float, float), GT_SIM_FILTER, 1, {x}, 0)
GT_SIM_TEXTURE(tex2DGrad, (float x, float y, float2, float2), GT_SIM_FILTER, 2, {x, y}, 0)
GT_SIM_TEXTURE(tex3DGrad, (float x, float y, float z, float4, float4), GT_SIM_FILTER, 3, {x, y, z},
               0)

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
