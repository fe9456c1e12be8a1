/* The built-in vector types, with a GPU's sizes and alignments. */
#pragma once
#define __VECTOR_TYPES_H__

#include "host_defines.h"

/* Calls GT_FAMILY(name, element type) for each family. */
#define GT_SIM_VECTOR_FAMILIES(GT_FAMILY)                                                          \
    GT_FAMILY(char, signed char)                                                                   \
    GT_FAMILY(uchar, unsigned char)                                                                \
    GT_FAMILY(short, short)                                                                        \
    GT_FAMILY(ushort, unsigned short)                                                              \
    GT_FAMILY(int, int)                                                                            \
    GT_FAMILY(uint, unsigned int)                                                                  \
    GT_FAMILY(long, long)                                                                          \
    GT_FAMILY(ulong, unsigned long)                                                                \
    GT_FAMILY(longlong, long long)                                                                 \
    GT_FAMILY(ulonglong, unsigned long long)                                                       \
    GT_FAMILY(float, float)                                                                        \
    GT_FAMILY(double, double)
/* The families whose four-element type also comes in two explicit alignments. */
#define GT_SIM_WIDE_FAMILIES(GT_FAMILY)                                                            \
    GT_FAMILY(long, long)                                                                          \
    GT_FAMILY(ulong, unsigned long)                                                                \
    GT_FAMILY(longlong, long long)                                                                 \
    GT_FAMILY(ulonglong, unsigned long long)                                                       \
    GT_FAMILY(double, double)

#define GT_SIM_VECTOR_TYPES(name, T)                                                               \
    typedef struct name##1                                                                         \
    {                                                                                              \
        T x;                                                                                       \
    }                                                                                              \
    name##1;                                                                                       \
    typedef struct __align__(2 * sizeof(T)) name##2                                                \
    {                                                                                              \
        T x, y;                                                                                    \
    }                                                                                              \
    name##2;                                                                                       \
    typedef struct name##3                                                                         \
    {                                                                                              \
        T x, y, z;                                                                                 \
    }                                                                                              \
    name##3;                                                                                       \
    typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4                           \
    {                                                                                              \
        T x, y, z, w;                                                                              \
    }                                                                                              \
    name##4;
#define GT_SIM_WIDE_TYPES(name, T)                                                                 \
    typedef struct __align__(16) name##4_16a                                                       \
    {                                                                                              \
        T x, y, z, w;                                                                              \
    }                                                                                              \
    name##4_16a;                                                                                   \
    typedef struct __align__(32) name##4_32a                                                       \
    {                                                                                              \
        T x, y, z, w;                                                                              \
    }                                                                                              \
    name##4_32a;

GT_SIM_VECTOR_FAMILIES(GT_SIM_VECTOR_TYPES)
GT_SIM_WIDE_FAMILIES(GT_SIM_WIDE_TYPES)

typedef struct dim3 {
    unsigned int x, y, z;
#ifdef __cplusplus
    GT_SIM_UNCOUNTED constexpr dim3(unsigned int vx = 1, unsigned int vy = 1,
                                    unsigned int vz = 1) noexcept
        : x(vx), y(vy), z(vz)
    {
    }
    GT_SIM_UNCOUNTED constexpr dim3(uint3 v) noexcept : x(v.x), y(v.y), z(v.z) {}
    GT_SIM_UNCOUNTED constexpr operator uint3() const noexcept
    {
        return uint3{x, y, z};
    }
#endif
} dim3;
