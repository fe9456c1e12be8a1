/* <math.h> and <cmath> for the device. What is not one instruction calls the engine, by the name
 * that the function has in NVIDIA's libdevice. */
#pragma once

#include "definitions.h"

/* A constexpr function of <cmath> would serve both sides unless the device's is declared first. */
#include <__clang_cuda_math_forward_declares.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <math.h>
#include <stdlib.h>

#define GT_SIM_DECLARE_(Result, name, parameters, arguments)                                       \
    extern "C" __device__ __attribute__((const, nothrow)) Result name parameters;
#define GT_SIM_DECLARE(...) GT_SIM_DECLARE_(__VA_ARGS__)

#define GT_SIM_CALLED_AS(Result, name, ...)                                                        \
    GT_SIM_DECLARE(Result, __nv_##name, __VA_ARGS__)                                               \
    GT_SIM_FORWARD(Result, name, __nv_##name, __VA_ARGS__)
#define GT_SIM_CALLED(name, of)                                                                    \
    GT_SIM_CALLED_AS(double, name, GT_SIM_OF_##of(double))                                         \
    GT_SIM_CALLED_AS(float, name##f, GT_SIM_OF_##of(float))
#define GT_SIM_NATIVE(name, of)                                                                    \
    GT_SIM_FORWARD(double, name, __builtin_##name, GT_SIM_OF_##of(double))                         \
    GT_SIM_FORWARD(float, name##f, __builtin_##name##f, GT_SIM_OF_##of(float))

GT_SIM_NATIVE(ceil, 1)
GT_SIM_NATIVE(copysign, 2)
GT_SIM_NATIVE(fabs, 1)
GT_SIM_NATIVE(floor, 1)
GT_SIM_NATIVE(fmax, 2)
GT_SIM_NATIVE(fmin, 2)
GT_SIM_NATIVE(nearbyint, 1)
GT_SIM_NATIVE(rint, 1)
GT_SIM_NATIVE(round, 1)
GT_SIM_NATIVE(trunc, 1)

/* The built-ins of these would become calls unless errno were given up on the command line. */
GT_SIM_FORWARD(double, fma, __builtin_elementwise_fma, GT_SIM_OF_3(double))
GT_SIM_FORWARD(float, fmaf, __builtin_elementwise_fma, GT_SIM_OF_3(float))
GT_SIM_FORWARD(double, sqrt, __builtin_elementwise_sqrt, GT_SIM_OF_1(double))
GT_SIM_FORWARD(float, sqrtf, __builtin_elementwise_sqrt, GT_SIM_OF_1(float))

/* --use_fast_math puts real.h's intrinsics in the place of these, for floats. */
#ifdef __USE_FAST_MATH__
#define GT_SIM_FAST_(name, parameters, arguments)                                                  \
    GT_SIM_OVERLOAD float __##name##f parameters;                                                  \
    GT_SIM_FORWARD(float, name##f, __##name##f, parameters, arguments)
#define GT_SIM_FAST(...) GT_SIM_FAST_(__VA_ARGS__)
#define GT_SIM_MAYBE_FAST(name, of)                                                                \
    GT_SIM_CALLED_AS(double, name, GT_SIM_OF_##of(double))                                         \
    GT_SIM_FAST(name, GT_SIM_OF_##of(float))
#else
#define GT_SIM_MAYBE_FAST GT_SIM_CALLED
#endif

GT_SIM_MAYBE_FAST(cos, 1)
GT_SIM_MAYBE_FAST(exp, 1)
GT_SIM_MAYBE_FAST(exp10, 1)
GT_SIM_MAYBE_FAST(log, 1)
GT_SIM_MAYBE_FAST(log10, 1)
GT_SIM_MAYBE_FAST(log2, 1)
GT_SIM_MAYBE_FAST(pow, 2)
GT_SIM_MAYBE_FAST(sin, 1)
GT_SIM_MAYBE_FAST(tan, 1)

GT_SIM_CALLED(acos, 1)
GT_SIM_CALLED(acosh, 1)
GT_SIM_CALLED(asin, 1)
GT_SIM_CALLED(asinh, 1)
GT_SIM_CALLED(atan, 1)
GT_SIM_CALLED(atan2, 2)
GT_SIM_CALLED(atanh, 1)
GT_SIM_CALLED(cbrt, 1)
GT_SIM_CALLED(cosh, 1)
GT_SIM_CALLED(erf, 1)
GT_SIM_CALLED(erfc, 1)
GT_SIM_CALLED(exp2, 1)
GT_SIM_CALLED(expm1, 1)
GT_SIM_CALLED(fdim, 2)
GT_SIM_CALLED(fmod, 2)
GT_SIM_CALLED(hypot, 2)
GT_SIM_CALLED(j0, 1)
GT_SIM_CALLED(j1, 1)
GT_SIM_CALLED(jn, ORDER)
GT_SIM_CALLED(ldexp, SCALE)
GT_SIM_CALLED(lgamma, 1)
GT_SIM_CALLED(log1p, 1)
GT_SIM_CALLED(logb, 1)
GT_SIM_CALLED(nextafter, 2)
GT_SIM_CALLED(powi, SCALE)
GT_SIM_CALLED(remainder, 2)
GT_SIM_CALLED(scalbn, SCALE)
GT_SIM_CALLED(sinh, 1)
GT_SIM_CALLED(tanh, 1)
GT_SIM_CALLED(tgamma, 1)
GT_SIM_CALLED(y0, 1)
GT_SIM_CALLED(y1, 1)
GT_SIM_CALLED(yn, ORDER)
GT_SIM_CALLED_AS(int, ilogb, GT_SIM_OF_1(double))
GT_SIM_CALLED_AS(int, ilogbf, GT_SIM_OF_1(float))

GT_SIM_FORWARD(int, abs, __builtin_elementwise_abs, GT_SIM_OF_1(int))
GT_SIM_FORWARD(long, labs, __builtin_elementwise_abs, GT_SIM_OF_1(long))
GT_SIM_FORWARD(long long, llabs, __builtin_elementwise_abs, GT_SIM_OF_1(long long))

/* The quotient of remquo. Both of its results come by value, as all below do, so that the store is
 * an instruction of the caller's and is checked like any other. */
GT_SIM_DECLARE(int, gt_sim_quotient, GT_SIM_OF_2(double))

#define GT_SIM_COMPOSED(T, f)                                                                      \
    GT_SIM_FORWARD(long long, llrint##f, (long long)rint##f, GT_SIM_OF_1(T))                       \
    GT_SIM_FORWARD(long long, llround##f, (long long)round##f, GT_SIM_OF_1(T))                     \
    GT_SIM_FORWARD(long, lrint##f, llrint##f, GT_SIM_OF_1(T))                                      \
    GT_SIM_FORWARD(long, lround##f, llround##f, GT_SIM_OF_1(T))                                    \
    GT_SIM_OVERLOAD T nan##f(const char *)                                                         \
    {                                                                                              \
        return __builtin_nan##f("");                                                               \
    }                                                                                              \
    GT_SIM_OVERLOAD T scalbln##f(T x, long n)                                                      \
    {                                                                                              \
        return scalbn##f(x, n < -9999 ? -9999 : n > 9999 ? 9999 : int(n));                         \
    }                                                                                              \
    GT_SIM_OVERLOAD T frexp##f(T x, int *exponent)                                                 \
    {                                                                                              \
        const int n = x != 0 && __builtin_isfinite(x) ? ilogb##f(x) + 1 : 0;                       \
        *exponent = n;                                                                             \
        return scalbn##f(x, -n);                                                                   \
    }                                                                                              \
    GT_SIM_OVERLOAD T modf##f(T x, T *whole)                                                       \
    {                                                                                              \
        *whole = trunc##f(x);                                                                      \
        return copysign##f(__builtin_isinf(x) ? T(0) : x - trunc##f(x), x);                        \
    }                                                                                              \
    GT_SIM_OVERLOAD T remquo##f(T x, T y, int *quotient)                                           \
    {                                                                                              \
        *quotient = gt_sim_quotient(x, y);                                                         \
        return remainder##f(x, y);                                                                 \
    }                                                                                              \
    GT_SIM_OVERLOAD void sincos##f(T x, T *sine, T *cosine)                                        \
    {                                                                                              \
        *sine = sin##f(x);                                                                         \
        *cosine = cos##f(x);                                                                       \
    }

GT_SIM_COMPOSED(double, )
GT_SIM_COMPOSED(float, f)

GT_SIM_FORWARD(int, __finite, __builtin_isfinite, GT_SIM_OF_1(double))
GT_SIM_FORWARD(int, __finitef, __builtin_isfinite, GT_SIM_OF_1(float))
GT_SIM_FORWARD(int, __isfinited, __builtin_isfinite, GT_SIM_OF_1(double))
GT_SIM_FORWARD(int, __isinf, __builtin_isinf, GT_SIM_OF_1(double))
GT_SIM_FORWARD(int, __isinff, __builtin_isinf, GT_SIM_OF_1(float))
GT_SIM_FORWARD(int, __isnan, __builtin_isnan, GT_SIM_OF_1(double))
GT_SIM_FORWARD(int, __isnanf, __builtin_isnan, GT_SIM_OF_1(float))
GT_SIM_FORWARD(int, __signbitd, __builtin_signbit, GT_SIM_OF_1(double))
GT_SIM_FORWARD(int, __signbitf, __builtin_signbit, GT_SIM_OF_1(float))

/* C++'s overloads are clang's. It declares these, and leaves their bodies to a toolkit. */
#define GT_SIM_FOR_FLOAT(name, of) GT_SIM_FORWARD(float, name, name##f, GT_SIM_OF_##of(float))
GT_SIM_FOR_FLOAT(acosh, 1)
GT_SIM_FOR_FLOAT(asinh, 1)
GT_SIM_FOR_FLOAT(atanh, 1)
GT_SIM_FOR_FLOAT(cbrt, 1)
GT_SIM_FOR_FLOAT(copysign, 2)
GT_SIM_FOR_FLOAT(erf, 1)
GT_SIM_FOR_FLOAT(erfc, 1)
GT_SIM_FOR_FLOAT(exp2, 1)
GT_SIM_FOR_FLOAT(expm1, 1)
GT_SIM_FOR_FLOAT(fdim, 2)
GT_SIM_FOR_FLOAT(fma, 3)
GT_SIM_FOR_FLOAT(fmax, 2)
GT_SIM_FOR_FLOAT(fmin, 2)
GT_SIM_FOR_FLOAT(hypot, 2)
GT_SIM_FOR_FLOAT(lgamma, 1)
GT_SIM_FOR_FLOAT(log1p, 1)
GT_SIM_FOR_FLOAT(log2, 1)
GT_SIM_FOR_FLOAT(logb, 1)
GT_SIM_FOR_FLOAT(nearbyint, 1)
GT_SIM_FOR_FLOAT(nextafter, 2)
GT_SIM_FOR_FLOAT(remainder, 2)
GT_SIM_FOR_FLOAT(rint, 1)
GT_SIM_FOR_FLOAT(round, 1)
GT_SIM_FOR_FLOAT(scalbn, SCALE)
GT_SIM_FOR_FLOAT(tgamma, 1)
GT_SIM_FOR_FLOAT(trunc, 1)
GT_SIM_FORWARD(int, ilogb, ilogbf, GT_SIM_OF_1(float))
GT_SIM_FORWARD(long long, llrint, llrintf, GT_SIM_OF_1(float))
GT_SIM_FORWARD(long long, llround, llroundf, GT_SIM_OF_1(float))
GT_SIM_FORWARD(long, lrint, lrintf, GT_SIM_OF_1(float))
GT_SIM_FORWARD(long, lround, lroundf, GT_SIM_OF_1(float))
GT_SIM_FORWARD(float, scalbln, scalblnf, (float x, long n), (x, n))
GT_SIM_FORWARD(float, remquo, remquof, (float x, float y, int *quotient), (x, y, quotient))

#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#include <__clang_cuda_cmath.h>
#pragma clang attribute pop
