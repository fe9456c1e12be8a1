/* Products of matrices by a whole warp, on tensor cores. */
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#ifdef GT_SIM_COMPILES_KERNELS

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

namespace experimental
{
namespace precision
{
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

/* How a fragment stores elements of type T, and how many of them go into each. */
template <class T, class Stored = T, int Count = 1>
struct Packing {
    typedef T element_type;
    typedef Stored storage_element_type;
    enum { per_storage_element = Count };
};
template <class T>
struct Element : Packing<T> {
};
template <>
struct Element<precision::tf32> : Packing<precision::tf32, float> {
};
template <>
struct Element<experimental::precision::u4> : Packing<experimental::precision::u4, unsigned, 8> {
};
template <>
struct Element<experimental::precision::s4> : Packing<experimental::precision::s4, int, 8> {
};
template <>
struct Element<experimental::precision::b1> : Packing<experimental::precision::b1, unsigned, 32> {
};

/* A lane's share of a matrix. Halves that are to be multiplied are held more than once. */
template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment : Element<T> {
    enum {
        num_elements = __is_same(Use, accumulator) ? M * N / 32
                       : __is_same(T, __half)      ? 16
                                                   : (__is_same(Use, matrix_a) ? M : N) * K / 32,
        num_storage_elements = int(num_elements) / int(Element<T>::per_storage_element)
    };
    alignas(4) alignas(typename Element<T>::storage_element_type)
        typename Element<T>::storage_element_type x[num_storage_elements];
};

template <class Use, int M, int N, int K, class T, class Layout>
GT_SIM_DEVICE void fill_fragment(fragment<Use, M, N, K, T, Layout> &filled,
                                 typename Element<T>::storage_element_type value)
{
    for (auto &element : filled.x)
        element = value;
}

#define GT_SIM_FILL_PACKED(T, mask, ones)                                                          \
    template <class Use, int M, int N, int K, class Layout>                                        \
    GT_SIM_DEVICE void fill_fragment(                                                              \
        fragment<Use, M, N, K, experimental::precision::T, Layout> &filled,                        \
        Element<experimental::precision::T>::storage_element_type value)                           \
    {                                                                                              \
        filled.x[0] = (value & mask) * ones;                                                       \
    }

GT_SIM_FILL_PACKED(u4, 15U, 0x11111111U)
GT_SIM_FILL_PACKED(s4, 15U, 0x11111111U)
GT_SIM_FILL_PACKED(b1, 1U, ~0U)

} // namespace wmma
} // namespace nvcuda

#ifdef GT_SIM_PTX
#include "gputest/ptx/wmma.h"
#else
#include "gputest/source/wmma.h"
#endif

#endif
