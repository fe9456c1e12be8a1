/* This front end has no tensor cores. A kernel that reaches one of these is stopped there. mma.h
 * includes this. */
#pragma once

namespace nvcuda
{
namespace wmma
{

#define GT_SIM_NO_TENSOR_CORES(name, ...)                                                          \
    template <class A, class B = A, class C = A, class D = A>                                      \
    GT_SIM_INLINE void name(__VA_ARGS__, GT_SIM_CALLER)                                            \
    {                                                                                              \
        gt_sim_unsupported("tensor cores (wmma::" #name ")", file, line);                          \
    }

GT_SIM_NO_TENSOR_CORES(load_matrix_sync, A &, const B *, unsigned, layout_t = mem_row_major)
GT_SIM_NO_TENSOR_CORES(store_matrix_sync, A *, const B &, unsigned, layout_t)
GT_SIM_NO_TENSOR_CORES(mma_sync, A &, const B &, const C &, const D &, bool = false)

GT_SIM_INLINE float __float_to_tf32(float, GT_SIM_CALLER)
{
    gt_sim_unsupported("tensor cores (wmma::__float_to_tf32)", file, line);
}

} // namespace wmma
} // namespace nvcuda
