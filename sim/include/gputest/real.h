/* CUDA's math library, beyond what <math.h> has, and its floating-point intrinsics. */
#pragma once

#include "bits.h"
#include "rounding.h"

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
/* A NaN loses to a number. */
#define GT_SIM_REAL_MIN_MAX(Result, A, B)                                                          \
    GT_SIM_INLINE Result min(A a, B b)                                                             \
    {                                                                                              \
        return b < a || __builtin_isnan(a) ? Result(b) : Result(a);                                \
    }                                                                                              \
    GT_SIM_INLINE Result max(A a, B b)                                                             \
    {                                                                                              \
        return a < b || __builtin_isnan(a) ? Result(b) : Result(a);                                \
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
GT_SIM_MATH_1(rcbrt, 1 / __builtin_cbrt(x))
GT_SIM_MATH_1(sinpi, gt_sim_sinpi(x))
GT_SIM_MATH_1(cospi, gt_sim_cospi(x))
GT_SIM_MATH_1(erfinv, gt_sim_erfinv(x))
GT_SIM_MATH_1(erfcinv, gt_sim_erfcinv(x))
GT_SIM_MATH_1(erfcx, gt_sim_erfcx(x))
GT_SIM_MATH_1(normcdf, __builtin_erfc(-x *M_SQRT1_2) / 2)
GT_SIM_MATH_1(normcdfinv, -M_SQRT2 *gt_sim_erfcinv(2 * x))
GT_SIM_MATH_1(cyl_bessel_i0, gt_sim_bessel_i(0, x))
GT_SIM_MATH_1(cyl_bessel_i1, gt_sim_bessel_i(1, x))
GT_SIM_MATH_1(exp10, __builtin_pow(10, x))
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
    *sine = __builtin_sin(x);
    *cosine = __builtin_cos(x);
}
GT_SIM_REPLACEABLE void sincosf(float x, float *sine, float *cosine)
{
    *sine = __builtin_sinf(x);
    *cosine = __builtin_cosf(x);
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

/* The fast intrinsics are the accurate functions. They are macros because glibc declares these
 * names for itself. */
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __tanhf tanhf
#define __sincosf sincosf
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf gt_sim_fast_powf

GT_SIM_INLINE float gt_sim_fast_powf(float x, float y)
{
    return x < 0 ? NAN : powf(x, y);
}
GT_SIM_INLINE float __fdividef(float x, float y)
{
    return x / y;
}
GT_SIM_INLINE float __frsqrt_rn(float x)
{
    return rsqrtf(x);
}
GT_SIM_INLINE float __saturatef(float x)
{
    return x > 0 ? (x < 1 ? x : 1) : 0;
}

/* Arithmetic and conversions with a chosen rounding */

#define GT_SIM_ARITHMETIC(p, T, mode)                                                              \
    GT_SIM_INLINE T __##p##add_##mode(T a, T b)                                                    \
    {                                                                                              \
        return gt_sim_##T##_operation(GT_SIM_SUM, GT_SIM_##mode, a, b, 0);                         \
    }                                                                                              \
    GT_SIM_INLINE T __##p##sub_##mode(T a, T b)                                                    \
    {                                                                                              \
        return __##p##add_##mode(a, -b);                                                           \
    }                                                                                              \
    GT_SIM_INLINE T __##p##mul_##mode(T a, T b)                                                    \
    {                                                                                              \
        return gt_sim_##T##_operation(GT_SIM_PRODUCT, GT_SIM_##mode, a, b, 0);                     \
    }                                                                                              \
    GT_SIM_INLINE T __##p##div_##mode(T a, T b)                                                    \
    {                                                                                              \
        return gt_sim_##T##_operation(GT_SIM_QUOTIENT, GT_SIM_##mode, a, b, 0);                    \
    }                                                                                              \
    GT_SIM_INLINE T __##p##rcp_##mode(T a)                                                         \
    {                                                                                              \
        return __##p##div_##mode(1, a);                                                            \
    }                                                                                              \
    GT_SIM_INLINE T __##p##sqrt_##mode(T a)                                                        \
    {                                                                                              \
        return gt_sim_##T##_operation(GT_SIM_ROOT, GT_SIM_##mode, a, 0, 0);                        \
    }
#define GT_SIM_CONVERSIONS(name, Integer, mode)                                                    \
    GT_SIM_INLINE Integer __float2##name##_##mode(float x)                                         \
    {                                                                                              \
        return gt_sim::to_integer<Integer>(x, GT_SIM_##mode);                                      \
    }                                                                                              \
    GT_SIM_INLINE Integer __double2##name##_##mode(double x)                                       \
    {                                                                                              \
        return gt_sim::to_integer<Integer>(x, GT_SIM_##mode);                                      \
    }                                                                                              \
    GT_SIM_INLINE float __##name##2float_##mode(Integer x)                                         \
    {                                                                                              \
        return gt_sim_to_float(gt_sim::sticky_double(x), GT_SIM_##mode);                           \
    }                                                                                              \
    GT_SIM_INLINE double __##name##2double_##mode(Integer x)                                       \
    {                                                                                              \
        return gt_sim::to_double(x, GT_SIM_##mode);                                                \
    }
#define GT_SIM_ROUNDED(mode)                                                                       \
    GT_SIM_ARITHMETIC(f, float, mode)                                                              \
    GT_SIM_ARITHMETIC(d, double, mode)                                                             \
    GT_SIM_CONVERSIONS(int, int, mode)                                                             \
    GT_SIM_CONVERSIONS(uint, unsigned, mode)                                                       \
    GT_SIM_CONVERSIONS(ll, long long, mode)                                                        \
    GT_SIM_CONVERSIONS(ull, unsigned long long, mode)                                              \
    GT_SIM_INLINE float __double2float_##mode(double x)                                            \
    {                                                                                              \
        return gt_sim_to_float(x, GT_SIM_##mode);                                                  \
    }                                                                                              \
    GT_SIM_INLINE float __fmaf_##mode(float a, float b, float c)                                   \
    {                                                                                              \
        return gt_sim_float_operation(GT_SIM_FUSED, GT_SIM_##mode, a, b, c);                       \
    }                                                                                              \
    GT_SIM_INLINE float __fmaf_ieee_##mode(float a, float b, float c)                              \
    {                                                                                              \
        return __fmaf_##mode(a, b, c);                                                             \
    }                                                                                              \
    GT_SIM_INLINE double __fma_##mode(double a, double b, double c)                                \
    {                                                                                              \
        return gt_sim_double_operation(GT_SIM_FUSED, GT_SIM_##mode, a, b, c);                      \
    }

GT_SIM_ROUNDINGS(GT_SIM_ROUNDED)

/* The same bits as another type */

GT_SIM_INLINE int __float_as_int(float x)
{
    return gt_sim::bit_cast<int>(x);
}
GT_SIM_INLINE unsigned __float_as_uint(float x)
{
    return gt_sim::bit_cast<unsigned>(x);
}
GT_SIM_INLINE float __int_as_float(int x)
{
    return gt_sim::bit_cast<float>(x);
}
GT_SIM_INLINE float __uint_as_float(unsigned x)
{
    return gt_sim::bit_cast<float>(x);
}
GT_SIM_INLINE long long __double_as_longlong(double x)
{
    return gt_sim::bit_cast<long long>(x);
}
GT_SIM_INLINE double __longlong_as_double(long long x)
{
    return gt_sim::bit_cast<double>(x);
}
GT_SIM_INLINE int __double2hiint(double x)
{
    return int(__double_as_longlong(x) >> 32);
}
GT_SIM_INLINE int __double2loint(double x)
{
    return int(__double_as_longlong(x));
}
GT_SIM_INLINE double __hiloint2double(int high, int low)
{
    return gt_sim::bit_cast<double>(uint64_t(high) << 32 | uint32_t(low));
}
