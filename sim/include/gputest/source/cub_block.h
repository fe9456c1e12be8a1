/* CUB's block-wide reduction, scan and sort. Each thread leaves its values in shared memory, and
 * the first does the work alone, which on a CPU is the quickest way. */
#pragma once

#include "cub_types.h"

#include <algorithm>

namespace gt_sim
{

/* The base of a block-wide primitive: its storage is the caller's, or else its own. */
template <class Storage>
class BlockPrimitive
{
public:
    typedef cub::Uninitialized<Storage> TempStorage;

    BlockPrimitive(TempStorage &given) : storage(given.Alias()) {}
    BlockPrimitive() : storage(own_storage()) {}

protected:
    /* Between two barriers, in the first thread. */
    template <class Work>
    static void once(Work work)
    {
        __syncthreads();
        if (!thread_rank())
            work();
        __syncthreads();
    }

    Storage &storage;

private:
    static Storage &own_storage()
    {
        static thread_local void *memory = gt_sim_shared(sizeof(Storage));
        return *static_cast<Storage *>(memory);
    }
};

template <class T, int Count>
struct Values {
    T at[Count];
};

template <class Key, class Value, int Count>
struct SortStorage {
    Key keys[Count];
    Value values[Count];
    unsigned short order[Count];
};

template <class Key, class Value, int Threads, int N>
class BlockSort : public BlockPrimitive<SortStorage<Key, Value, Threads * N>>
{
public:
    using BlockSort::BlockPrimitive::BlockPrimitive;

protected:
    /* Stable. `values` may be null. */
    template <class Less>
    void sort(Key *keys, Value *values, Less less, bool striped, int valid = INT_MAX)
    {
        auto &all = this->storage;
        const unsigned rank = thread_rank();
        for (unsigned i = 0, at = rank * N; i < N; i++, at++) {
            all.order[at] = at;
            all.keys[at] = keys[i];
            if (values)
                all.values[at] = values[i];
        }
        this->once([&] {
            std::stable_sort(
                all.order, all.order + std::min(valid, Threads * N),
                [&](unsigned a, unsigned b) { return less(all.keys[a], all.keys[b]); });
        });
        for (unsigned i = 0; i < N; i++) {
            const unsigned from = all.order[striped ? i * Threads + rank : rank * N + i];
            keys[i] = all.keys[from];
            if (values)
                values[i] = all.values[from];
        }
        __syncthreads();
    }
};

} // namespace gt_sim

namespace cub
{

enum BlockReduceAlgorithm {
    BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
    BLOCK_REDUCE_RAKING,
    BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1,
          int = 0>
class BlockReduce : public gt_sim::BlockPrimitive<gt_sim::Values<T, X * Y * Z>>
{
public:
    using BlockReduce::BlockPrimitive::BlockPrimitive;

    /* Only the first thread's result counts. */
    template <class Op>
    T Reduce(T value, Op op, int valid = X * Y * Z)
    {
        T *values = this->storage.at;
        values[gt_sim::thread_rank()] = value;
        valid = valid < X * Y * Z ? valid : X * Y * Z;
        this->once([&] {
            for (int stride = 1; stride < valid; stride *= 2) {
                for (int i = 0; i + stride < valid; i += 2 * stride)
                    values[i] = op(values[i], values[i + stride]);
            }
            value = values[0];
        });
        return value;
    }

    template <int N, class Op>
    T Reduce(T (&items)[N], Op op)
    {
        T value = items[0];
        for (int i = 1; i < N; i++)
            value = op(value, items[i]);
        return Reduce(value, op);
    }

    T Sum(T value, int valid = X * Y * Z) { return Reduce(value, cub::Sum(), valid); }
    template <int N>
    T Sum(T (&items)[N])
    {
        return Reduce(items, cub::Sum());
    }
};

template <class T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1, int = 0>
class BlockScan : public gt_sim::BlockPrimitive<gt_sim::Values<T, X * Y * Z + 1>>
{
    enum { threads = X * Y * Z };

    /* A thread's input or output: one item, or an array of them. */
    struct Items {
        T *at;
        int count;
        Items(const T &item) : at(const_cast<T *>(&item)), count(1) {}
        template <int N>
        Items(const T (&items)[N]) : at(const_cast<T *>(items)), count(N)
        {
        }
    };

    /* Callbacks are told from totals by their type. */
    template <class Callback>
    using IfCallback = typename std::enable_if<!std::is_same<Callback, T>::value>::type;
    template <class Op>
    using IfOperator =
        decltype(void(std::declval<Op &>()(std::declval<T &>(), std::declval<T &>())));

public:
    using BlockScan::BlockPrimitive::BlockPrimitive;

    template <class Op>
    void InclusiveScan(const T &in, T &out, Op op)
    {
        scan(in, out, true, op, nullptr, combine(in, op));
    }

#define GT_SIM_CUB_SCANS(Head, In, Out)                                                            \
    template <Head class Op, class = IfOperator<Op>>                                               \
    void InclusiveScan(In, Out, Op op, T &total)                                                   \
    {                                                                                              \
        total = scan(in, out, true, op, nullptr, combine(in, op));                                 \
    }                                                                                              \
    template <Head class Op, class = IfOperator<Op>>                                               \
    void ExclusiveScan(In, Out, Op op)                                                             \
    {                                                                                              \
        scan(in, out, false, op, nullptr, combine(in, op));                                        \
    }                                                                                              \
    template <Head class Op, class = IfOperator<Op>>                                               \
    void ExclusiveScan(In, Out, Op op, T &total)                                                   \
    {                                                                                              \
        total = scan(in, out, false, op, nullptr, combine(in, op));                                \
    }                                                                                              \
    template <Head class Op, class = IfOperator<Op>>                                               \
    void ExclusiveScan(In, Out, T initial, Op op)                                                  \
    {                                                                                              \
        scan(in, out, false, op, &initial, combine(in, op));                                       \
    }                                                                                              \
    template <Head class Op>                                                                       \
    void ExclusiveScan(In, Out, T initial, Op op, T &total)                                        \
    {                                                                                              \
        total = scan(in, out, false, op, &initial, combine(in, op));                               \
    }                                                                                              \
    template <Head class Op, class Callback, class = IfOperator<Op>, class = IfCallback<Callback>> \
    void InclusiveScan(In, Out, Op op, Callback &prefix)                                           \
    {                                                                                              \
        scan_after(in, out, true, op, prefix);                                                     \
    }                                                                                              \
    template <Head class Op, class Callback, class = IfOperator<Op>, class = IfCallback<Callback>> \
    void ExclusiveScan(In, Out, Op op, Callback &prefix)                                           \
    {                                                                                              \
        scan_after(in, out, false, op, prefix);                                                    \
    }                                                                                              \
    template <Head class = void>                                                                   \
    void InclusiveSum(In, Out)                                                                     \
    {                                                                                              \
        InclusiveScan(in, out, Sum());                                                             \
    }                                                                                              \
    template <Head class = void>                                                                   \
    void ExclusiveSum(In, Out)                                                                     \
    {                                                                                              \
        ExclusiveScan(in, out, T(), Sum());                                                        \
    }                                                                                              \
    template <Head class = void>                                                                   \
    void ExclusiveSum(In, Out, T &total)                                                           \
    {                                                                                              \
        ExclusiveScan(in, out, T(), Sum(), total);                                                 \
    }                                                                                              \
    template <Head class Extra>                                                                    \
    void InclusiveSum(In, Out, Extra &total_or_prefix)                                             \
    {                                                                                              \
        InclusiveScan(in, out, Sum(), total_or_prefix);                                            \
    }                                                                                              \
    template <Head class Callback, class = IfCallback<Callback>>                                   \
    void ExclusiveSum(In, Out, Callback &prefix)                                                   \
    {                                                                                              \
        ExclusiveScan(in, out, Sum(), prefix);                                                     \
    }
#define GT_SIM_CUB_COUNT int N,

    GT_SIM_CUB_SCANS(, const T &in, T &out)
    GT_SIM_CUB_SCANS(GT_SIM_CUB_COUNT, const T (&in)[N], T (&out)[N])

    template <int N, class Op>
    void InclusiveScan(const T (&in)[N], T (&out)[N], Op op)
    {
        scan(in, out, true, op, nullptr, combine(in, op));
    }

private:
    /* Leaves the inclusive scan of the threads' totals in the storage, and returns the last. */
    template <class Op>
    T combine(Items in, Op op)
    {
        T *totals = this->storage.at, own = in.at[0];
        for (int i = 1; i < in.count; i++)
            own = op(own, in.at[i]);
        __syncthreads();
        totals[gt_sim::thread_rank()] = own;
        this->once([&] {
            for (int i = 1; i < threads; i++)
                totals[i] = op(totals[i - 1], totals[i]);
        });
        return totals[threads - 1];
    }

    template <class Op>
    T scan(Items in, Items out, bool inclusive, Op op, const T *initial, T total)
    {
        const unsigned rank = gt_sim::thread_rank();
        T running = rank ? this->storage.at[rank - 1] : initial ? *initial : in.at[0];
        if (rank && initial)
            running = op(*initial, running);
        for (int i = 0; i < in.count; i++) {
            const T before = running;
            running = i || rank || initial ? T(op(running, in.at[i])) : in.at[i];
            out.at[i] = inclusive ? running : before;
        }
        return total;
    }

    /* The first warp calls back, and the first thread's answer counts. */
    template <class Op, class Callback>
    void scan_after(Items in, Items out, bool inclusive, Op op, Callback &callback)
    {
        const T total = combine(in, op);
        if (gt_sim::thread_rank() < 32) {
            const T prefix = callback(total);
            if (!gt_sim::thread_rank())
                this->storage.at[threads] = prefix;
        }
        __syncthreads();
        scan(in, out, inclusive, op, &this->storage.at[threads], total);
    }
};

template <class Key, int X, int N, class Value = NullType, int = 4, bool = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS,
          cudaSharedMemConfig = cudaSharedMemBankSizeFourByte, int Y = 1, int Z = 1, int = 0>
class BlockRadixSort : public gt_sim::BlockSort<Key, Value, X * Y * Z, N>
{
public:
    using BlockRadixSort::BlockSort::BlockSort;

#define GT_SIM_CUB_SORT(name, descending, striped)                                                 \
    void name(Key(&keys)[N], int begin = 0, int end = 8 * sizeof(Key))                             \
    {                                                                                              \
        sort_bits(keys, nullptr, begin, end, descending, striped);                                 \
    }                                                                                              \
    void name(Key(&keys)[N], Value(&values)[N], int begin = 0, int end = 8 * sizeof(Key))          \
    {                                                                                              \
        sort_bits(keys, values, begin, end, descending, striped);                                  \
    }

    GT_SIM_CUB_SORT(Sort, false, false)
    GT_SIM_CUB_SORT(SortDescending, true, false)
    GT_SIM_CUB_SORT(SortBlockedToStriped, false, true)
    GT_SIM_CUB_SORT(SortDescendingBlockedToStriped, true, true)

private:
    void sort_bits(Key *keys, Value *values, int begin, int end, bool descending, bool striped)
    {
        auto less = [=](Key a, Key b) {
            return gt_sim::radix_digits(descending ? b : a, begin, end) <
                   gt_sim::radix_digits(descending ? a : b, begin, end);
        };
        this->sort(keys, values, less, striped);
    }
};

} // namespace cub
