/* The rounding that conversions share. */
#pragma once

#include "bits.h"
#include "numerics.h"

namespace gt_sim
{

GT_SIM_INLINE double round_to_whole(double x, gt_sim_rounding mode)
{
    return mode == GT_SIM_rn   ? __builtin_nearbyint(x)
           : mode == GT_SIM_rz ? __builtin_trunc(x)
           : mode == GT_SIM_ru ? __builtin_ceil(x)
                               : __builtin_floor(x);
}

/* Saturates. A NaN gives 0, or only the top bit if either type has 64 bits. */
template <class To, class From>
GT_SIM_INLINE To to_integer(From x, gt_sim_rounding mode)
{
    const To top_bit = To(1ULL << (8 * sizeof(To) - 1));
    const To least = To(-1) < To(1) ? top_bit : To(0), most = To(~least);
    if (__builtin_isnan(x))
        return sizeof(To) == 8 || sizeof(From) == 8 ? top_bit : To(0);
    const double whole = round_to_whole(x, mode);
    return whole <= double(least) ? least : whole >= double(most) ? most : To(whole);
}

/* a + b, made odd if it is inexact. Rounding that to a narrower type is then the same as rounding
 * the exact sum. */
GT_SIM_INLINE double sticky_sum(double a, double b)
{
    const double sum = a + b, part = sum - a, error = (a - (sum - part)) + (b - part);
    const uint64_t bits = bit_cast<uint64_t>(sum);
    if (!(error < 0 || error > 0) || bits & 1)
        return sum;
    return bit_cast<double>((error > 0) == (sum > 0) ? bits + 1 : bits - 1);
}

template <class Integer>
GT_SIM_INLINE double sticky_double(Integer value)
{
    const Integer low = value % 4096;
    return sticky_sum(double(value - low), double(low));
}

/* Both parts are exact, so the sum is the only rounding. */
template <class Integer>
GT_SIM_INLINE double to_double(Integer value, gt_sim_rounding mode)
{
    const Integer low = value % 4096;
    return gt_sim_double_operation(GT_SIM_SUM, mode, double(value - low), double(low), 0);
}

GT_SIM_INLINE double unit_clamp(double x)
{
    return x > 0 ? (x < 1 ? x : 1) : 0;
}

} // namespace gt_sim
