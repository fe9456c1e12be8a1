/* CUB's block-wide primitives that compare or count items: differences, shifts, histograms and
 * the merge sort. */
#pragma once

#include "atomics.h"
#include "cub_block.h"

namespace gt_sim
{

template <class T, int Threads>
class Neighbourly : public BlockPrimitive<Values<T, Threads>>
{
public:
    using Neighbourly::BlockPrimitive::BlockPrimitive;

protected:
    /* Sets `out` to the value of the thread `distance` further on, if there is one. */
    bool fetch(T value, T &out, int distance)
    {
        const unsigned source = thread_rank() + distance;
        this->storage.at[thread_rank()] = value;
        __syncthreads();
        if (source < Threads)
            out = this->storage.at[source];
        __syncthreads();
        return source < Threads;
    }
};

} // namespace gt_sim

namespace cub
{

template <class T, int X, int Y = 1, int Z = 1, int = 0>
class BlockShuffle : public gt_sim::Neighbourly<T, X * Y * Z>
{
public:
    using BlockShuffle::Neighbourly::Neighbourly;

    void Offset(T in, T &out, int distance = 1) { this->fetch(in, out, distance); }
    void Rotate(T in, T &out, unsigned distance = 1)
    {
        const int rank = gt_sim::thread_rank();
        this->fetch(in, out, int((rank + distance) % (X * Y * Z)) - rank);
    }

    template <int N>
    void Up(T (&in)[N], T (&out)[N])
    {
        const T last = in[N - 1];
        std::copy_backward(in, in + N - 1, out + N);
        this->fetch(last, out[0], -1);
    }
    template <int N>
    void Down(T (&in)[N], T (&out)[N])
    {
        const T first = in[0];
        std::copy(in + 1, in + N, out);
        this->fetch(first, out[N - 1], 1);
    }
};

template <class T, int X, int Y = 1, int Z = 1, int = 0>
class BlockAdjacentDifference : public gt_sim::Neighbourly<T, X * Y * Z>
{
public:
    using BlockAdjacentDifference::Neighbourly::Neighbourly;

    template <int N, class U, class Op>
    void SubtractLeft(T (&in)[N], U (&out)[N], Op op)
    {
        subtract(in, out, op, -1, nullptr, INT_MAX);
    }
    template <int N, class U, class Op>
    void SubtractLeft(T (&in)[N], U (&out)[N], Op op, T before)
    {
        subtract(in, out, op, -1, &before, INT_MAX);
    }
    template <int N, class U, class Op>
    void SubtractLeftPartialTile(T (&in)[N], U (&out)[N], Op op, int valid)
    {
        subtract(in, out, op, -1, nullptr, valid);
    }
    template <int N, class U, class Op>
    void SubtractLeftPartialTile(T (&in)[N], U (&out)[N], Op op, int valid, T before)
    {
        subtract(in, out, op, -1, &before, valid);
    }
    template <int N, class U, class Op>
    void SubtractRight(T (&in)[N], U (&out)[N], Op op)
    {
        subtract(in, out, op, 1, nullptr, INT_MAX);
    }
    template <int N, class U, class Op>
    void SubtractRight(T (&in)[N], U (&out)[N], Op op, T after)
    {
        subtract(in, out, op, 1, &after, INT_MAX);
    }
    template <int N, class U, class Op>
    void SubtractRightPartialTile(T (&in)[N], U (&out)[N], Op op, int valid)
    {
        subtract(in, out, op, 1, nullptr, valid - 1);
    }

private:
    /* Items from `valid` on, and one with nothing on that `side`, are only copied. */
    template <int N, class U, class Op>
    void subtract(T (&in)[N], U (&out)[N], Op op, int side, const T *beyond, int valid)
    {
        const int edge = side < 0 ? 0 : N - 1, first = gt_sim::thread_rank() * N;
        T outer = beyond ? *beyond : in[edge];
        const bool has_outer = this->fetch(in[N - 1 - edge], outer, side) || beyond;
        for (int i = N - 1 - edge; i != edge + side; i += side) {
            if (first + i < valid && (i != edge || has_outer))
                out[i] = op(in[i], i == edge ? outer : in[i + side]);
            else
                out[i] = in[i];
        }
    }
};

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <class T, int X, int N, int Bins, BlockHistogramAlgorithm = BLOCK_HISTO_SORT, int Y = 1,
          int Z = 1, int = 0>
class BlockHistogram : public gt_sim::BlockPrimitive<char>
{
public:
    using BlockPrimitive::BlockPrimitive;

    template <class Counter>
    void InitHistogram(Counter *bins)
    {
        for (int i = gt_sim::thread_rank(); i < Bins; i += X * Y * Z)
            bins[i] = 0;
    }
    template <class Counter>
    void Composite(T (&items)[N], Counter *bins)
    {
        for (const T &item : items)
            gt_sim::atomic_add(&bins[item], Counter(1));
        __syncthreads();
    }
    template <class Counter>
    void Histogram(T (&items)[N], Counter *bins)
    {
        InitHistogram(bins);
        __syncthreads();
        Composite(items, bins);
    }
};

template <class Key, int X, int N, class Value = NullType, int Y = 1, int Z = 1>
class BlockMergeSort : public gt_sim::BlockSort<Key, Value, X * Y * Z, N>
{
public:
    using BlockMergeSort::BlockSort::BlockSort;

#define GT_SIM_CUB_MERGE_SORT(name)                                                                \
    template <class Less>                                                                          \
    void name(Key(&keys)[N], Less less)                                                            \
    {                                                                                              \
        this->sort(keys, nullptr, less, false);                                                    \
    }                                                                                              \
    template <class Less>                                                                          \
    void name(Key(&keys)[N], Value(&values)[N], Less less)                                         \
    {                                                                                              \
        this->sort(keys, values, less, false);                                                     \
    }                                                                                              \
    template <class Less>                                                                          \
    void name(Key(&keys)[N], Less less, int valid, Key)                                            \
    {                                                                                              \
        this->sort(keys, nullptr, less, false, valid);                                             \
    }                                                                                              \
    template <class Less>                                                                          \
    void name(Key(&keys)[N], Value(&values)[N], Less less, int valid, Key)                         \
    {                                                                                              \
        this->sort(keys, values, less, false, valid);                                              \
    }

    GT_SIM_CUB_MERGE_SORT(Sort)
    GT_SIM_CUB_MERGE_SORT(StableSort)
};

} // namespace cub
