/* The math library, a lane at a time. The C library's results are within CUDA's bounds of error. */
#include "gputest/numerics.h"
#include "tables.h"

#include <math.h>

/* X(name, expression in x, y and n) for functions that have both a double and a float form. The
 * float forms are computed in double too. */
#define OF_ONE(X)                                                                                  \
    X(acos, acos(x))                                                                               \
    X(acosh, acosh(x))                                                                             \
    X(asin, asin(x))                                                                               \
    X(asinh, asinh(x))                                                                             \
    X(atan, atan(x))                                                                               \
    X(atanh, atanh(x))                                                                             \
    X(cbrt, cbrt(x))                                                                               \
    X(ceil, ceil(x))                                                                               \
    X(cospi, gt_sim_cospi(x))                                                                      \
    X(cyl_bessel_i0, gt_sim_bessel_i(0, x))                                                        \
    X(cyl_bessel_i1, gt_sim_bessel_i(1, x))                                                        \
    X(erf, erf(x))                                                                                 \
    X(erfc, erfc(x))                                                                               \
    X(erfcinv, gt_sim_erfcinv(x))                                                                  \
    X(erfcx, gt_sim_erfcx(x))                                                                      \
    X(erfinv, gt_sim_erfinv(x))                                                                    \
    X(expm1, expm1(x))                                                                             \
    X(fabs, fabs(x))                                                                               \
    X(floor, floor(x))                                                                             \
    X(j0, j0(x))                                                                                   \
    X(j1, j1(x))                                                                                   \
    X(lgamma, lgamma_r(x, &(int){0}))                                                              \
    X(log1p, log1p(x))                                                                             \
    X(logb, logb(x))                                                                               \
    X(nearbyint, nearbyint(x))                                                                     \
    X(normcdf, erfc(-x *M_SQRT1_2) / 2)                                                            \
    X(normcdfinv, -M_SQRT2 *gt_sim_erfcinv(2 * x))                                                 \
    X(rcbrt, 1 / cbrt(x))                                                                          \
    X(rint, rint(x))                                                                               \
    X(round, round(x))                                                                             \
    X(rsqrt, 1 / sqrt(x))                                                                          \
    X(sinh, sinh(x))                                                                               \
    X(sinpi, gt_sim_sinpi(x))                                                                      \
    X(sqrt, sqrt(x))                                                                               \
    X(tan, tan(x))                                                                                 \
    X(tgamma, tgamma(x))                                                                           \
    X(trunc, trunc(x))                                                                             \
    X(y0, y0(x))                                                                                   \
    X(y1, y1(x))
#define OF_TWO(X)                                                                                  \
    X(atan2, atan2(x, y))                                                                          \
    X(copysign, copysign(x, y))                                                                    \
    X(fdim, fdim(x, y))                                                                            \
    X(fmax, fmax(x, y))                                                                            \
    X(fmin, fmin(x, y))                                                                            \
    X(fmod, fmod(x, y))                                                                            \
    X(hypot, hypot(x, y))                                                                          \
    X(pow, pow(x, y))                                                                              \
    X(remainder, remainder(x, y))                                                                  \
    X(rhypot, 1 / hypot(x, y))
#define OF_SCALE(X)                                                                                \
    X(ldexp, ldexp(x, n))                                                                          \
    X(powi, pow(x, n))                                                                             \
    X(scalbn, scalbn(x, n))
#define OF_ORDER(X)                                                                                \
    X(jn, n < 0 ? NAN : jn(n, x))                                                                  \
    X(yn, n < 0 ? NAN : yn(n, x))

/* X(name, signature, member of the result, expression) for the rest. vector_math.c has the float
 * forms of the first. */
#define REAL(index) GT_PTX_ARGUMENT(index, f64)
#define FLOAT(index) GT_PTX_ARGUMENT(index, f32)
#define INT(index) GT_PTX_ARGUMENT(index, s32)
#define NORM3(get) hypot(hypot(get(0), get(1)), get(2))
#define NORM4(get) hypot(NORM3(get), get(3))
#define OTHERS(X)                                                                                  \
    X(cos, "8:8", f64, cos(REAL(0)))                                                               \
    X(cosh, "8:8", f64, cosh(REAL(0)))                                                             \
    X(exp, "8:8", f64, exp(REAL(0)))                                                               \
    X(exp10, "8:8", f64, pow(10, REAL(0)))                                                         \
    X(exp2, "8:8", f64, exp2(REAL(0)))                                                             \
    X(log, "8:8", f64, log(REAL(0)))                                                               \
    X(log10, "8:8", f64, log10(REAL(0)))                                                           \
    X(log2, "8:8", f64, log2(REAL(0)))                                                             \
    X(sin, "8:8", f64, sin(REAL(0)))                                                               \
    X(tanh, "8:8", f64, tanh(REAL(0)))                                                             \
    X(fma, "8:888", f64, fma(REAL(0), REAL(1), REAL(2)))                                           \
    X(fmaf, "4:444", f32, fmaf(FLOAT(0), FLOAT(1), FLOAT(2)))                                      \
    X(ilogb, "4:8", s32, exponent_of(REAL(0)))                                                     \
    X(ilogbf, "4:4", s32, exponent_of(FLOAT(0)))                                                   \
    X(nextafter, "8:88", f64, nextafter(REAL(0), REAL(1)))                                         \
    X(nextafterf, "4:44", f32, nextafterf(FLOAT(0), FLOAT(1)))                                     \
    X(norm3d, "8:888", f64, NORM3(REAL))                                                           \
    X(norm3df, "4:444", f32, (float)NORM3(FLOAT))                                                  \
    X(norm4d, "8:8888", f64, NORM4(REAL))                                                          \
    X(norm4df, "4:4444", f32, (float)NORM4(FLOAT))                                                 \
    X(rnorm3d, "8:888", f64, 1 / NORM3(REAL))                                                      \
    X(rnorm3df, "4:444", f32, (float)(1 / NORM3(FLOAT)))                                           \
    X(rnorm4d, "8:8888", f64, 1 / NORM4(REAL))                                                     \
    X(rnorm4df, "4:4444", f32, (float)(1 / NORM4(FLOAT)))                                          \
    X(gt_sim_quotient, "4:88", s32, quotient_of(REAL(0), REAL(1)))                                 \
    X(gt_sim_sinpi, "8:8", f64, gt_sim_sinpi(REAL(0)))                                             \
    X(gt_sim_cospi, "8:8", f64, gt_sim_cospi(REAL(0)))                                             \
    X(gt_sim_erfinv, "8:8", f64, gt_sim_erfinv(REAL(0)))                                           \
    X(gt_sim_erfcinv, "8:8", f64, gt_sim_erfcinv(REAL(0)))                                         \
    X(gt_sim_erfcx, "8:8", f64, gt_sim_erfcx(REAL(0)))                                             \
    X(gt_sim_bessel_i, "8:48", f64, gt_sim_bessel_i(INT(0) != 0, REAL(1)))                         \
    X(gt_sim_to_half, "4:84", u32, gt_sim_to_half(REAL(0), (gt_sim_rounding)INT(1)))               \
    X(gt_sim_to_bfloat16, "4:84", u32, gt_sim_to_bfloat16(REAL(0), (gt_sim_rounding)INT(1)))       \
    X(gt_sim_to_fp8, "4:844", u32, gt_sim_to_fp8(REAL(0), INT(1), INT(2)))

/* C leaves the results for these two to the system. */
static int exponent_of(double x)
{
    return x == 0 || isnan(x) ? INT32_MIN : ilogb(x);
}

static int quotient_of(double x, double y)
{
    int quotient = 0;
    (void)!remquo(x, y, &quotient);
    return quotient;
}

#define DEFINE(name, member, declarations, value)                                                  \
    static void run_##name(const gt_ptx_call *call)                                                \
    {                                                                                              \
        GT_PTX_EACH_LANE(lane, call->mask) {                                                       \
            declarations;                                                                          \
            call->results->member[lane] = value;                                                   \
        }                                                                                          \
    }
#define DEFINE_BOTH(name, value, declare)                                                          \
    DEFINE(name, f64, declare(REAL), value) DEFINE(name##f, f32, declare(FLOAT), (float)(value))
#define ONE(get) double x = get(0)
#define TWO(get)                                                                                   \
    ONE(get);                                                                                      \
    double y = get(1)
#define SCALE(get)                                                                                 \
    ONE(get);                                                                                      \
    int n = INT(1)
#define ORDER(get)                                                                                 \
    int n = INT(0);                                                                                \
    double x = get(1)
#define DEFINE_ONE(name, value) DEFINE_BOTH(name, value, ONE)
#define DEFINE_TWO(name, value) DEFINE_BOTH(name, value, TWO)
#define DEFINE_SCALE(name, value) DEFINE_BOTH(name, value, SCALE)
#define DEFINE_ORDER(name, value) DEFINE_BOTH(name, value, ORDER)
#define DEFINE_OTHER(name, signature, member, value) DEFINE(name, member, , value)

OF_ONE(DEFINE_ONE)
OF_TWO(DEFINE_TWO)
OF_SCALE(DEFINE_SCALE)
OF_ORDER(DEFINE_ORDER)
OTHERS(DEFINE_OTHER)

#define ROW(name, signature, ...) {#name, signature, run_##name, .flags = GT_PTX_BUILTIN_PURE},
#define ROWS_ONE(name, value) ROW(name, "8:8", ) ROW(name##f, "4:4", )
#define ROWS_TWO(name, value) ROW(name, "8:88", ) ROW(name##f, "4:44", )
#define ROWS_SCALE(name, value) ROW(name, "8:84", ) ROW(name##f, "4:44", )
#define ROWS_ORDER(name, value) ROW(name, "8:48", ) ROW(name##f, "4:44", )

const gt_ptx_builtin gt_ptx_math_builtins[] = {
    OF_ONE(ROWS_ONE) OF_TWO(ROWS_TWO) OF_SCALE(ROWS_SCALE) OF_ORDER(ROWS_ORDER) OTHERS(ROW){0},
};
