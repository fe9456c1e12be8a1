/* Tensor cores are not simulated. A kernel that reaches one of these functions is stopped there. */
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

namespace nvcuda
{
namespace wmma
{

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision
{
struct tf32;
}

template <class T>
struct Element {
    typedef T type;
};
template <>
struct Element<precision::tf32> {
    typedef float type;
};

template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment {
    typedef typename Element<T>::type element_type;
    enum { num_elements = M * N / 32, num_storage_elements = num_elements };
    element_type x[num_elements];
};

#define GT_SIM_NO_TENSOR_CORES(name, ...)                                                          \
    template <class A, class B = A, class C = A, class D = A>                                      \
    GT_SIM_INLINE void name(__VA_ARGS__, GT_SIM_CALLER)                                            \
    {                                                                                              \
        gt_sim_unsupported("tensor cores (wmma::" #name ")", file, line);                          \
    }

GT_SIM_NO_TENSOR_CORES(fill_fragment, A &, const B &)
GT_SIM_NO_TENSOR_CORES(load_matrix_sync, A &, const B *, unsigned, layout_t = mem_row_major)
GT_SIM_NO_TENSOR_CORES(store_matrix_sync, A *, const B &, unsigned, layout_t)
GT_SIM_NO_TENSOR_CORES(mma_sync, A &, const B &, const C &, const D &, bool = false)

GT_SIM_INLINE float __float_to_tf32(float, GT_SIM_CALLER)
{
    gt_sim_unsupported("tensor cores (wmma::__float_to_tf32)", file, line);
}

} // namespace wmma
} // namespace nvcuda
