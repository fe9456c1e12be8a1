/* Complex numbers as pairs. */
#pragma once

#include "vector_functions.h"

#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define GT_SIM_COMPLEX(Z, T, f)                                                                    \
    GT_SIM_INLINE Z make_##Z(T real, T imaginary)                                                  \
    {                                                                                              \
        return make_##T##2(real, imaginary);                                                       \
    }                                                                                              \
    GT_SIM_INLINE T cuCreal##f(Z a)                                                                \
    {                                                                                              \
        return a.x;                                                                                \
    }                                                                                              \
    GT_SIM_INLINE T cuCimag##f(Z a)                                                                \
    {                                                                                              \
        return a.y;                                                                                \
    }                                                                                              \
    GT_SIM_INLINE T cuCabs##f(Z a)                                                                 \
    {                                                                                              \
        return hypot##f(a.x, a.y);                                                                 \
    }                                                                                              \
    GT_SIM_INLINE Z cuConj##f(Z a)                                                                 \
    {                                                                                              \
        return make_##Z(a.x, -a.y);                                                                \
    }                                                                                              \
    GT_SIM_INLINE Z cuCadd##f(Z a, Z b)                                                            \
    {                                                                                              \
        return make_##Z(a.x + b.x, a.y + b.y);                                                     \
    }                                                                                              \
    GT_SIM_INLINE Z cuCsub##f(Z a, Z b)                                                            \
    {                                                                                              \
        return make_##Z(a.x - b.x, a.y - b.y);                                                     \
    }                                                                                              \
    GT_SIM_INLINE Z cuCmul##f(Z a, Z b)                                                            \
    {                                                                                              \
        return make_##Z(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                             \
    }                                                                                              \
    GT_SIM_INLINE Z cuCfma##f(Z a, Z b, Z c)                                                       \
    {                                                                                              \
        return cuCadd##f(cuCmul##f(a, b), c);                                                      \
    }                                                                                              \
    GT_SIM_INLINE Z cuCdiv##f(Z a, Z b)                                                            \
    {                                                                                              \
        const T scale = fabs##f(b.x) + fabs##f(b.y); /* so that no square overflows */             \
        const double x = (double)b.x / scale, y = (double)b.y / scale,                             \
                     square = (x * x + y * y) * scale;                                             \
        return make_##Z((T)((a.x * x + a.y * y) / square), (T)((a.y * x - a.x * y) / square));     \
    }

GT_SIM_COMPLEX(cuFloatComplex, float, f)
GT_SIM_COMPLEX(cuDoubleComplex, double, )

GT_SIM_INLINE cuComplex make_cuComplex(float real, float imaginary)
{
    return make_float2(real, imaginary);
}
GT_SIM_INLINE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a)
{
    return make_double2(a.x, a.y);
}
GT_SIM_INLINE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a)
{
    return make_float2((float)a.x, (float)a.y);
}
