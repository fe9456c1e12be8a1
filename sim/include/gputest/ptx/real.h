/* The fast intrinsics, and those with a chosen rounding. */
#pragma once

#include "math.h"

#define GT_SIM_F32 GT_SIM_FTZ ".f32"
#define GT_SIM_ON_FLOAT(name, text) GT_SIM_INSTRUCTION_1(float, name, float, text, "f", "f")

GT_SIM_ON_FLOAT(rsqrtf, "rsqrt.approx" GT_SIM_F32)
GT_SIM_ON_FLOAT(__sinf, "sin.approx" GT_SIM_F32)
GT_SIM_ON_FLOAT(__cosf, "cos.approx" GT_SIM_F32)
GT_SIM_ON_FLOAT(__log2f, "lg2.approx" GT_SIM_F32)
GT_SIM_ON_FLOAT(gt_sim_fast_exp2f, "ex2.approx" GT_SIM_F32)
GT_SIM_ON_FLOAT(__saturatef, "cvt" GT_SIM_FTZ ".sat.f32.f32")
GT_SIM_INSTRUCTION_2(float, __fdividef, "div.approx" GT_SIM_F32, "f")

GT_SIM_FORWARD(float, __tanhf, tanhf, GT_SIM_OF_1(float))
GT_SIM_FORWARD(float, __tanf, __fdividef, (float x), (__sinf(x), __cosf(x)))
GT_SIM_FORWARD(float, __expf, gt_sim_fast_exp2f, (float x), (x * 1.44269504F))
GT_SIM_FORWARD(float, __exp10f, gt_sim_fast_exp2f, (float x), (x * 3.32192809F))
GT_SIM_FORWARD(float, __logf, 0.693147181F * __log2f, GT_SIM_OF_1(float))
GT_SIM_FORWARD(float, __log10f, 0.301029996F * __log2f, GT_SIM_OF_1(float))
GT_SIM_FORWARD(float, __powf, gt_sim_fast_exp2f, (float x, float y), (__log2f(x) * y))
GT_SIM_FORWARD(float, __frsqrt_rn, float, (float x), (1 / sqrt(double(x))))

GT_SIM_OVERLOAD void __sincosf(float x, float *sine, float *cosine)
{
    *sine = __sinf(x);
    *cosine = __cosf(x);
}

/* `mode` is a rounding as CUDA's names have it, and `real` is PTX's word for it. */
#define GT_SIM_ARITHMETIC(p, T, mode, suffix, in)                                                  \
    GT_SIM_INSTRUCTION_2(T, __##p##add_##mode, "add" suffix, in)                                   \
    GT_SIM_INSTRUCTION_2(T, __##p##sub_##mode, "sub" suffix, in)                                   \
    GT_SIM_INSTRUCTION_2(T, __##p##mul_##mode, "mul" suffix, in)                                   \
    GT_SIM_INSTRUCTION_2(T, __##p##div_##mode, "div" suffix, in)                                   \
    GT_SIM_INSTRUCTION_1(T, __##p##rcp_##mode, T, "rcp" suffix, in, in)                            \
    GT_SIM_INSTRUCTION_1(T, __##p##sqrt_##mode, T, "sqrt" suffix, in, in)
#define GT_SIM_CONVERSIONS(name, T, type, in, mode, real)                                          \
    GT_SIM_INSTRUCTION_1(T, __float2##name##_##mode, float, "cvt" real "i" GT_SIM_FTZ type ".f32", \
                         in, "f")                                                                  \
    GT_SIM_INSTRUCTION_1(T, __double2##name##_##mode, double, "cvt" real "i" type ".f64", in, "d") \
    GT_SIM_INSTRUCTION_1(float, __##name##2float_##mode, T, "cvt" real ".f32" type, "f", in)       \
    GT_SIM_INSTRUCTION_1(double, __##name##2double_##mode, T, "cvt" real ".f64" type, "d", in)
#define GT_SIM_ROUNDED(mode, real)                                                                 \
    GT_SIM_ARITHMETIC(f, float, mode, real GT_SIM_F32, "f")                                        \
    GT_SIM_ARITHMETIC(d, double, mode, real ".f64", "d")                                           \
    GT_SIM_CONVERSIONS(int, int, ".s32", "r", mode, real)                                          \
    GT_SIM_CONVERSIONS(uint, unsigned, ".u32", "r", mode, real)                                    \
    GT_SIM_CONVERSIONS(ll, long long, ".s64", "l", mode, real)                                     \
    GT_SIM_CONVERSIONS(ull, unsigned long long, ".u64", "l", mode, real)                           \
    GT_SIM_INSTRUCTION_1(float, __double2float_##mode, double, "cvt" real GT_SIM_F32 ".f64", "f",  \
                         "d")                                                                      \
    GT_SIM_INSTRUCTION_3(float, __fmaf_##mode, "fma" real GT_SIM_F32, "f")                         \
    GT_SIM_INSTRUCTION_3(float, __fmaf_ieee_##mode, "fma" real ".f32", "f")                        \
    GT_SIM_INSTRUCTION_3(double, __fma_##mode, "fma" real ".f64", "d")

GT_SIM_ROUNDED(rn, ".rn")
GT_SIM_ROUNDED(rz, ".rz")
GT_SIM_ROUNDED(ru, ".rp")
GT_SIM_ROUNDED(rd, ".rm")
