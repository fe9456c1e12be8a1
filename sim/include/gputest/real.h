/* CUDA's math library, beyond what <math.h> has, and the casts that keep the bits. */
#pragma once

#include "bits.h"
#include "numerics.h"

#include <math.h>

/* min and max */

#define GT_SIM_MIN_MAX(min, max, Result, A, B)                                                     \
    GT_SIM_INLINE Result min(A a, B b)                                                             \
    {                                                                                              \
        return (Result)b < (Result)a ? (Result)b : (Result)a;                                      \
    }                                                                                              \
    GT_SIM_INLINE Result max(A a, B b)                                                             \
    {                                                                                              \
        return (Result)a < (Result)b ? (Result)b : (Result)a;                                      \
    }
#define GT_SIM_INTEGER_MIN_MAX(T)                                                                  \
    GT_SIM_MIN_MAX(min, max, T, T, T)                                                              \
    GT_SIM_MIN_MAX(min, max, unsigned T, unsigned T, unsigned T)                                   \
    GT_SIM_MIN_MAX(min, max, unsigned T, T, unsigned T)                                            \
    GT_SIM_MIN_MAX(min, max, unsigned T, unsigned T, T)
/* A NaN loses to a number. A GPU has an instruction for that, and a CPU would call a function. */
#if GT_SIM_PTX_ARCH
#define GT_SIM_EXTREME_REAL(which, is_second, a, b) __builtin_elementwise_##which(a, b)
#else
#define GT_SIM_EXTREME_REAL(which, is_second, a, b) (is_second || __builtin_isnan(a) ? b : a)
#endif
#define GT_SIM_REAL_MIN_MAX(Result, A, B)                                                          \
    GT_SIM_INLINE Result min(A a, B b)                                                             \
    {                                                                                              \
        return GT_SIM_EXTREME_REAL(min, b < a, Result(a), Result(b));                              \
    }                                                                                              \
    GT_SIM_INLINE Result max(A a, B b)                                                             \
    {                                                                                              \
        return GT_SIM_EXTREME_REAL(max, a < b, Result(a), Result(b));                              \
    }

GT_SIM_INTEGER_MIN_MAX(int)
GT_SIM_INTEGER_MIN_MAX(long)
GT_SIM_INTEGER_MIN_MAX(long long)
GT_SIM_MIN_MAX(umin, umax, unsigned, unsigned, unsigned)
GT_SIM_MIN_MAX(llmin, llmax, long long, long long, long long)
GT_SIM_MIN_MAX(ullmin, ullmax, unsigned long long, unsigned long long, unsigned long long)
GT_SIM_REAL_MIN_MAX(float, float, float)
GT_SIM_REAL_MIN_MAX(double, double, double)
GT_SIM_REAL_MIN_MAX(double, float, double)
GT_SIM_REAL_MIN_MAX(double, double, float)

/* The library. Newer C libraries have some of these, and then theirs are taken. The float forms
 * are computed in double, which is within the error that CUDA allows them. */

#define GT_SIM_MATH_1(name, value)                                                                 \
    GT_SIM_REPLACEABLE double name(double x)                                                       \
    {                                                                                              \
        return value;                                                                              \
    }                                                                                              \
    GT_SIM_REPLACEABLE float name##f(float x)                                                      \
    {                                                                                              \
        return float(name(double(x)));                                                             \
    }                                                                                              \
    template <class T, class = typename gt_sim::IfFloat<T>::type>                                  \
    GT_SIM_INLINE T name(T x)                                                                      \
    {                                                                                              \
        return name##f(x);                                                                         \
    }
#define GT_SIM_MATH(name, parameters, value)                                                       \
    GT_SIM_REPLACEABLE double name parameters(double)                                              \
    {                                                                                              \
        return value;                                                                              \
    }                                                                                              \
    GT_SIM_REPLACEABLE float name##f parameters(float)                                             \
    {                                                                                              \
        return float(value);                                                                       \
    }
#define GT_SIM_XY(T) (T x, T y)
#define GT_SIM_XYZ(T) (T x, T y, T z)
#define GT_SIM_XYZW(T) (T x, T y, T z, T w)
#define GT_SIM_ARRAY(T) (int count, const T *values)

namespace gt_sim
{
template <class T>
struct IfFloat {
};
template <>
struct IfFloat<float> {
    typedef float type;
};

template <class T>
GT_SIM_INLINE double length(int count, const T *values)
{
    double total = 0;
    for (int i = 0; i < count; i++)
        total = ::hypot(total, double(values[i]));
    return total;
}

GT_SIM_INLINE double length(double x, double y, double z = 0, double w = 0)
{
    return ::hypot(::hypot(x, y), ::hypot(z, w));
}
} // namespace gt_sim

GT_SIM_MATH_1(rsqrt, 1 / __builtin_sqrt(x))
GT_SIM_MATH_1(rcbrt, 1 / ::cbrt(x))
GT_SIM_MATH_1(sinpi, gt_sim_sinpi(x))
GT_SIM_MATH_1(cospi, gt_sim_cospi(x))
GT_SIM_MATH_1(erfinv, gt_sim_erfinv(x))
GT_SIM_MATH_1(erfcinv, gt_sim_erfcinv(x))
GT_SIM_MATH_1(erfcx, gt_sim_erfcx(x))
GT_SIM_MATH_1(normcdf, ::erfc(-x *M_SQRT1_2) / 2)
GT_SIM_MATH_1(normcdfinv, -M_SQRT2 *gt_sim_erfcinv(2 * x))
GT_SIM_MATH_1(cyl_bessel_i0, gt_sim_bessel_i(0, x))
GT_SIM_MATH_1(cyl_bessel_i1, gt_sim_bessel_i(1, x))
GT_SIM_MATH_1(exp10, ::pow(10.0, x))
GT_SIM_MATH(rhypot, GT_SIM_XY, 1 / gt_sim::length(x, y))
GT_SIM_MATH(fdivide, GT_SIM_XY, x / y)
GT_SIM_MATH(norm3d, GT_SIM_XYZ, gt_sim::length(x, y, z))
GT_SIM_MATH(rnorm3d, GT_SIM_XYZ, 1 / gt_sim::length(x, y, z))
GT_SIM_MATH(norm4d, GT_SIM_XYZW, gt_sim::length(x, y, z, w))
GT_SIM_MATH(rnorm4d, GT_SIM_XYZW, 1 / gt_sim::length(x, y, z, w))
GT_SIM_MATH(norm, GT_SIM_ARRAY, gt_sim::length(count, values))
GT_SIM_MATH(rnorm, GT_SIM_ARRAY, 1 / gt_sim::length(count, values))

template <class T>
GT_SIM_INLINE void sincospi(gt_sim::Exactly<T> x, T *sine, T *cosine)
{
    *sine = T(gt_sim_sinpi(x));
    *cosine = T(gt_sim_cospi(x));
}

GT_SIM_REPLACEABLE void sincospif(float x, float *sine, float *cosine)
{
    sincospi(x, sine, cosine);
}
GT_SIM_REPLACEABLE void sincos(double x, double *sine, double *cosine)
{
    *sine = ::sin(x);
    *cosine = ::cos(x);
}
GT_SIM_REPLACEABLE void sincosf(float x, float *sine, float *cosine)
{
    *sine = ::sinf(x);
    *cosine = ::cosf(x);
}
GT_SIM_REPLACEABLE void sincos(float x, float *sine, float *cosine)
{
    sincosf(x, sine, cosine);
}

/* Only glibc has the float forms of the Bessel functions. */
#define GT_SIM_BESSEL(name)                                                                        \
    GT_SIM_REPLACEABLE float name##0f(float x)                                                     \
    {                                                                                              \
        return float(name##0(double(x)));                                                          \
    }                                                                                              \
    GT_SIM_REPLACEABLE float name##1f(float x)                                                     \
    {                                                                                              \
        return float(name##1(double(x)));                                                          \
    }                                                                                              \
    GT_SIM_REPLACEABLE float name##nf(int order, float x)                                          \
    {                                                                                              \
        return float(name##n(order, double(x)));                                                   \
    }

GT_SIM_BESSEL(j)
GT_SIM_BESSEL(y)

/* The same bits as another type */

GT_SIM_DEVICE int __float_as_int(float x)
{
    return gt_sim::bit_cast<int>(x);
}
GT_SIM_DEVICE unsigned __float_as_uint(float x)
{
    return gt_sim::bit_cast<unsigned>(x);
}
GT_SIM_DEVICE float __int_as_float(int x)
{
    return gt_sim::bit_cast<float>(x);
}
GT_SIM_DEVICE float __uint_as_float(unsigned x)
{
    return gt_sim::bit_cast<float>(x);
}
GT_SIM_DEVICE long long __double_as_longlong(double x)
{
    return gt_sim::bit_cast<long long>(x);
}
GT_SIM_DEVICE double __longlong_as_double(long long x)
{
    return gt_sim::bit_cast<double>(x);
}
GT_SIM_DEVICE int __double2hiint(double x)
{
    return int(__double_as_longlong(x) >> 32);
}
GT_SIM_DEVICE int __double2loint(double x)
{
    return int(__double_as_longlong(x));
}
GT_SIM_DEVICE double __hiloint2double(int high, int low)
{
    return gt_sim::bit_cast<double>(uint64_t(high) << 32 | uint32_t(low));
}
