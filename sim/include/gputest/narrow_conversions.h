/* Between the bits of the 16-bit floats and the wider ones: by an instruction where there is one,
 * and otherwise by the runtime. */
#pragma once

#include "rounding.h"

#include <math.h>

#ifdef GT_SIM_PTX
#include "ptx/narrow_float.h"
#endif

namespace gt_sim
{

/* A number as the narrowest real type that will round as it does. */
GT_SIM_INLINE float real_of(float value)
{
    return value;
}
template <class Number>
GT_SIM_INLINE double real_of(Number value)
{
    return double(value);
}

template <class Real>
GT_SIM_INLINE uint16_t to_half(Real value, gt_sim_rounding mode)
{
#if GT_SIM_PTX_ARCH
    if (mode == GT_SIM_rn)
        return nearest_half(value);
#endif
    return gt_sim_to_half(value, mode);
}

template <class Real>
GT_SIM_INLINE uint16_t to_bfloat16(Real value, gt_sim_rounding mode)
{
#if GT_SIM_PTX_ARCH >= 800
    if (mode == GT_SIM_rn && sizeof value == sizeof(float))
        return nearest_bfloat16(float(value));
#endif
    return gt_sim_to_bfloat16(value, mode);
}

GT_SIM_INLINE float from_half(uint16_t bits)
{
#if GT_SIM_PTX_ARCH
    return widen_half(bits);
#else
    return gt_sim_from_half(bits);
#endif
}

GT_SIM_INLINE float from_bfloat16(uint16_t bits)
{
    return bit_cast<float>(uint32_t(bits) << 16);
}

} // namespace gt_sim
