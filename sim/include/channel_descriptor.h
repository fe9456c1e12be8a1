/* The channel format of each C++ type that a texture can hold. */
#pragma once

#include "cuda_runtime_api.h"

#ifdef __cplusplus
template <class T>
GT_SIM_INLINE cudaChannelFormatDesc cudaCreateChannelDesc()
{
    return {0, 0, 0, 0, cudaChannelFormatKindNone};
}

#define GT_SIM_CHANNELS(T, bits, count, kind)                                                      \
    template <>                                                                                    \
    GT_SIM_INLINE cudaChannelFormatDesc cudaCreateChannelDesc<T>()                                 \
    {                                                                                              \
        return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 2 ? bits : 0,            \
                cudaChannelFormatKind##kind};                                                      \
    }
#define GT_SIM_CHANNEL_FAMILY(name, T, bits, kind)                                                 \
    GT_SIM_CHANNELS(T, bits, 1, kind)                                                              \
    GT_SIM_CHANNELS(name##1, bits, 1, kind)                                                        \
    GT_SIM_CHANNELS(name##2, bits, 2, kind) GT_SIM_CHANNELS(name##4, bits, 4, kind)

GT_SIM_CHANNELS(char, 8, 1, Signed)
GT_SIM_CHANNEL_FAMILY(char, signed char, 8, Signed)
GT_SIM_CHANNEL_FAMILY(uchar, unsigned char, 8, Unsigned)
GT_SIM_CHANNEL_FAMILY(short, short, 16, Signed)
GT_SIM_CHANNEL_FAMILY(ushort, unsigned short, 16, Unsigned)
GT_SIM_CHANNEL_FAMILY(int, int, 32, Signed)
GT_SIM_CHANNEL_FAMILY(uint, unsigned int, 32, Unsigned)
GT_SIM_CHANNEL_FAMILY(float, float, 32, Float)

GT_SIM_INLINE cudaChannelFormatDesc cudaCreateChannelDescHalf()
{
    return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}
GT_SIM_INLINE cudaChannelFormatDesc cudaCreateChannelDescHalf1()
{
    return cudaCreateChannelDescHalf();
}
GT_SIM_INLINE cudaChannelFormatDesc cudaCreateChannelDescHalf2()
{
    return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}
GT_SIM_INLINE cudaChannelFormatDesc cudaCreateChannelDescHalf4()
{
    return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}
#endif
