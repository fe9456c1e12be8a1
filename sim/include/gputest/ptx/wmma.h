/* The functions of mma.h, which includes this, as PTX's wmma instructions. */
#pragma once

#include <type_traits>

/* Every asm statement below has eight operands for each fragment, and its text lists as many as
 * the instruction takes. */
#define GT_SIM_LIST_1(r) "%[" #r "0]"
#define GT_SIM_LIST_2(r) GT_SIM_LIST_1(r) ", %[" #r "1]"
#define GT_SIM_LIST_4(r) GT_SIM_LIST_2(r) ", %[" #r "2], %[" #r "3]"
#define GT_SIM_LIST_8(r) GT_SIM_LIST_4(r) ", %[" #r "4], %[" #r "5], %[" #r "6], %[" #r "7]"
#define GT_SIM_LIST(count, r) "{" GT_SIM_LIST_##count(r) "}"
#define GT_SIM_OPERANDS(r, in)                                                                     \
    [r##0] in(r.at[0]), [r##1] in(r.at[1]), [r##2] in(r.at[2]), [r##3] in(r.at[3]),                \
        [r##4] in(r.at[4]), [r##5] in(r.at[5]), [r##6] in(r.at[6]), [r##7] in(r.at[7])

#define GT_SIM_SHAPE(M, N, K) ".m" #M "n" #N "k" #K
#define GT_SIM_MEMORY [address] "l"(address), [stride] "r"(stride)

#define GT_SIM_LOAD_FRAGMENT(text, count, in)                                                      \
    asm volatile("wmma.load." text " " GT_SIM_LIST(count, d) ", [%[address]], %[stride];"          \
                 : GT_SIM_OPERANDS(d, "=" in)                                                      \
                 : GT_SIM_MEMORY                                                                   \
                 : "memory")
#define GT_SIM_STORE_FRAGMENT(text, count, in)                                                     \
    asm volatile("wmma.store." text " [%[address]], " GT_SIM_LIST(count, d) ", %[stride];"         \
                 :                                                                                 \
                 : GT_SIM_OPERANDS(d, in), GT_SIM_MEMORY                                           \
                 : "memory")

/* Defines `function`, which does ACTION with the layout that its caller chooses. */
#define GT_SIM_TRANSFER(function, ACTION, Use, letter, M, N, K, T, type, count, in)                \
    GT_SIM_DEVICE void function(Matrix<nvcuda::wmma::Use, M, N, K, T>, Registers<T> &d,            \
                                const void *address, unsigned stride, bool by_rows)                \
    {                                                                                              \
        if (by_rows)                                                                               \
            ACTION(letter ".sync.aligned.row" GT_SIM_SHAPE(M, N, K) type, count, in);              \
        else                                                                                       \
            ACTION(letter ".sync.aligned.col" GT_SIM_SHAPE(M, N, K) type, count, in);              \
    }
#define GT_SIM_FACTORS(M, N, K, T, type, in_a, in_b, in)                                           \
    GT_SIM_TRANSFER(load, GT_SIM_LOAD_FRAGMENT, matrix_a, "a", M, N, K, T, type, in_a, in)         \
    GT_SIM_TRANSFER(load, GT_SIM_LOAD_FRAGMENT, matrix_b, "b", M, N, K, T, type, in_b, in)
#define GT_SIM_SUMS(M, N, K, T, type, count, in)                                                   \
    GT_SIM_TRANSFER(load, GT_SIM_LOAD_FRAGMENT, accumulator, "c", M, N, K, T, type, count, in)     \
    GT_SIM_TRANSFER(store, GT_SIM_STORE_FRAGMENT, accumulator, "d", M, N, K, T, type, count, in)

#define GT_SIM_MULTIPLY(text, in_d, in_a, in_b, in_c, in)                                          \
    asm volatile("wmma.mma" text " " GT_SIM_LIST(in_d, d) ", " GT_SIM_LIST(                        \
                     in_a, a) ", " GT_SIM_LIST(in_b, b) ", " GT_SIM_LIST(in_c, c) ";"              \
                 : GT_SIM_OPERANDS(d, "=" in)                                                      \
                 : GT_SIM_OPERANDS(a, in), GT_SIM_OPERANDS(b, in), GT_SIM_OPERANDS(c, in))
/* `before` and `after` are the parts of the instruction's name around its layouts and shape. */
#define GT_SIM_PRODUCT(Variant, before, M, N, K, T, D, C, after, ...)                              \
    GT_SIM_DEVICE void multiply(Product<Variant, M, N, K, T, D, C>, Registers<T> &d,               \
                                Registers<T> a, Registers<T> b, Registers<T> c, bool a_by_rows,    \
                                bool b_by_rows)                                                    \
    {                                                                                              \
        if (a_by_rows && b_by_rows)                                                                \
            GT_SIM_MULTIPLY(before ".sync.aligned.row.row" GT_SIM_SHAPE(M, N, K) after,            \
                            __VA_ARGS__);                                                          \
        else if (a_by_rows)                                                                        \
            GT_SIM_MULTIPLY(before ".sync.aligned.row.col" GT_SIM_SHAPE(M, N, K) after,            \
                            __VA_ARGS__);                                                          \
        else if (b_by_rows)                                                                        \
            GT_SIM_MULTIPLY(before ".sync.aligned.col.row" GT_SIM_SHAPE(M, N, K) after,            \
                            __VA_ARGS__);                                                          \
        else                                                                                       \
            GT_SIM_MULTIPLY(before ".sync.aligned.col.col" GT_SIM_SHAPE(M, N, K) after,            \
                            __VA_ARGS__);                                                          \
    }

#define GT_SIM_REAL_MATRICES(M, N, K, T, type, Sum, sum, in_sum, in_a, in_b, in)                   \
    GT_SIM_FACTORS(M, N, K, T, type, in_a, in_b, in)                                               \
    GT_SIM_PRODUCT(PLAIN, "", M, N, K, T, Sum, Sum, sum type type sum, in_sum, in_a, in_b, in_sum, \
                   in)
#define GT_SIM_INTEGER_MATRICES(M, N, K, T, type, in_sum, in_a, in_b)                              \
    GT_SIM_REAL_MATRICES(M, N, K, T, type, int, ".s32", in_sum, in_a, in_b, "r")                   \
    GT_SIM_PRODUCT(SATURATING, "", M, N, K, T, int, int, ".s32" type type ".s32.satfinite",        \
                   in_sum, in_a, in_b, in_sum, "r")
/* The counts are of the registers that hold bfloat16 and bytes. */
#define GT_SIM_COMMON_SHAPE(M, N, wide_a, wide_b, narrow_a, narrow_b)                              \
    GT_SIM_SUMS(M, N, 16, __half, ".f16", 4, "r")                                                  \
    GT_SIM_SUMS(M, N, 16, float, ".f32", 8, "r")                                                   \
    GT_SIM_SUMS(M, N, 16, int, ".s32", 8, "r")                                                     \
    GT_SIM_FACTORS(M, N, 16, __half, ".f16", 8, 8, "r")                                            \
    GT_SIM_PRODUCT(PLAIN, "", M, N, 16, __half, __half, __half, ".f16.f16", 4, 8, 8, 4, "r")       \
    GT_SIM_PRODUCT(PLAIN, "", M, N, 16, __half, __half, float, ".f16.f32", 4, 8, 8, 8, "r")        \
    GT_SIM_PRODUCT(PLAIN, "", M, N, 16, __half, float, __half, ".f32.f16", 8, 8, 8, 4, "r")        \
    GT_SIM_PRODUCT(PLAIN, "", M, N, 16, __half, float, float, ".f32.f32", 8, 8, 8, 8, "r")         \
    GT_SIM_REAL_MATRICES(M, N, 16, __nv_bfloat16, ".bf16", float, ".f32", 8, wide_a, wide_b, "r")  \
    GT_SIM_INTEGER_MATRICES(M, N, 16, signed char, ".s8", 8, narrow_a, narrow_b)                   \
    GT_SIM_INTEGER_MATRICES(M, N, 16, unsigned char, ".u8", 8, narrow_a, narrow_b)

namespace gt_sim
{
namespace wmma
{

using namespace nvcuda::wmma::precision;
using namespace nvcuda::wmma::experimental::precision;

enum Variant { PLAIN, SATURATING, BITS_XOR, BITS_AND };

/* These choose among the overloads. */
template <class Use, int M, int N, int K, class T>
struct Matrix {
};
template <Variant, int M, int N, int K, class T, class D, class C>
struct Product {
};

template <class Word>
struct Words {
    Word at[8];
};
template <class T>
using Registers = Words<typename std::conditional<__is_same(T, double), double, unsigned>::type>;

template <class T, class Fragment>
GT_SIM_DEVICE Registers<T> registers_of(const Fragment &fragment)
{
    return bit_cast<Registers<T>>(fragment.x);
}

GT_SIM_COMMON_SHAPE(16, 16, 4, 4, 2, 2)
GT_SIM_COMMON_SHAPE(32, 8, 8, 2, 4, 1)
GT_SIM_COMMON_SHAPE(8, 32, 2, 8, 1, 4)

GT_SIM_SUMS(16, 16, 8, float, ".f32", 8, "r")
GT_SIM_REAL_MATRICES(16, 16, 8, tf32, ".tf32", float, ".f32", 8, 4, 4, "r")

GT_SIM_SUMS(8, 8, 4, double, ".f64", 2, "d")
GT_SIM_REAL_MATRICES(8, 8, 4, double, ".f64", double, ".f64", 2, 1, 1, "d")

GT_SIM_SUMS(8, 8, 32, int, ".s32", 2, "r")
GT_SIM_INTEGER_MATRICES(8, 8, 32, s4, ".s4", 2, 1, 1)
GT_SIM_INTEGER_MATRICES(8, 8, 32, u4, ".u4", 2, 1, 1)

GT_SIM_SUMS(8, 8, 128, int, ".s32", 2, "r")
GT_SIM_FACTORS(8, 8, 128, b1, ".b1", 1, 1, "r")
GT_SIM_PRODUCT(BITS_XOR, ".xor.popc", 8, 8, 128, b1, int, int, ".s32.b1.b1.s32", 2, 1, 1, 2, "r")
GT_SIM_PRODUCT(BITS_AND, ".and.popc", 8, 8, 128, b1, int, int, ".s32.b1.b1.s32", 2, 1, 1, 2, "r")

#define GT_SIM_FRAGMENT_TYPES                                                                      \
    int M, int N, int K, class T, class D, class C, class LayoutA, class LayoutB
#define GT_SIM_FRAGMENTS                                                                           \
    nvcuda::wmma::fragment<nvcuda::wmma::accumulator, M, N, K, D> &d,                              \
        const nvcuda::wmma::fragment<nvcuda::wmma::matrix_a, M, N, K, T, LayoutA> &a,              \
        const nvcuda::wmma::fragment<nvcuda::wmma::matrix_b, M, N, K, T, LayoutB> &b,              \
        const nvcuda::wmma::fragment<nvcuda::wmma::accumulator, M, N, K, C> &c

template <Variant Chosen, GT_SIM_FRAGMENT_TYPES>
GT_SIM_DEVICE void multiply_fragments(GT_SIM_FRAGMENTS)
{
    Registers<T> sums;
    multiply(Product<Chosen, M, N, K, T, D, C>(), sums, registers_of<T>(a), registers_of<T>(b),
             registers_of<T>(c), __is_same(LayoutA, nvcuda::wmma::row_major),
             __is_same(LayoutB, nvcuda::wmma::row_major));
    __builtin_memcpy((void *)d.x, &sums, sizeof d.x);
}

} // namespace wmma
} // namespace gt_sim

namespace nvcuda
{
namespace wmma
{

/* What a pointer to a matrix of T points to. Elements of under a byte have no type. */
template <class T>
using InMemory = typename std::conditional<Element<T>::per_storage_element == 1,
                                           typename Element<T>::storage_element_type, void>::type;

template <class Use, int M, int N, int K, class T, class Layout>
GT_SIM_DEVICE void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &loaded,
                                    const InMemory<T> *address, unsigned stride, layout_t layout)
{
    gt_sim::wmma::Registers<T> words;
    load(gt_sim::wmma::Matrix<Use, M, N, K, T>(), words, address, stride, layout == mem_row_major);
    __builtin_memcpy((void *)loaded.x, &words, sizeof loaded.x);
}

template <class Use, int M, int N, int K, class T, class Layout>
GT_SIM_DEVICE void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &loaded,
                                    const InMemory<T> *address, unsigned stride)
{
    static_assert(!__is_same(Use, accumulator), "loading an accumulator takes a layout");
    load_matrix_sync(loaded, address, stride,
                     __is_same(Layout, row_major) ? mem_row_major : mem_col_major);
}

template <int M, int N, int K, class T>
GT_SIM_DEVICE void store_matrix_sync(InMemory<T> *address,
                                     const fragment<accumulator, M, N, K, T> &stored,
                                     unsigned stride, layout_t layout)
{
    auto words = gt_sim::wmma::registers_of<T>(stored);
    store(gt_sim::wmma::Matrix<accumulator, M, N, K, T>(), words, address, stride,
          layout == mem_row_major);
}

/* Only integers saturate: PTX no longer has that for floats. */
template <GT_SIM_FRAGMENT_TYPES>
GT_SIM_DEVICE void mma_sync(GT_SIM_FRAGMENTS, bool saturates = false)
{
    using namespace gt_sim::wmma;
    if (saturates)
        multiply_fragments<__is_same(D, int) ? SATURATING : PLAIN>(d, a, b, c);
    else
        multiply_fragments<PLAIN>(d, a, b, c);
}

template <GT_SIM_FRAGMENT_TYPES>
GT_SIM_DEVICE void bmma_sync(GT_SIM_FRAGMENTS,
                             experimental::bmmaBitOp op = experimental::bmmaBitOpXOR,
                             experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC)
{
    using namespace gt_sim::wmma;
    if (op == experimental::bmmaBitOpXOR)
        multiply_fragments<BITS_XOR>(d, a, b, c);
    else
        multiply_fragments<BITS_AND>(d, a, b, c);
}

GT_SIM_DEVICE float __float_to_tf32(float value)
{
    unsigned bits;
    asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(value));
    return __uint_as_float(bits);
}

} // namespace wmma
} // namespace nvcuda
