/* CUB's device-wide reduction, scan, selection and sort, each as a kernel of one thread. */
#pragma once

#include "cub_types.h"
#include "kernel.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <vector>

namespace gt_sim
{

template <class Iterator>
using ValueOf = typename std::iterator_traits<Iterator>::value_type;

/* A call without scratch memory only asks how much it needs. */
template <class Work>
cudaError_t run_alone(void *scratch, size_t &scratch_size, cudaStream_t stream, Work work)
{
    static const gt_sim_source_kernel kernel = {
        "a device-wide algorithm of CUB", __FILE__, __LINE__, 1, "", true, false, nullptr};
    if (!scratch) {
        scratch_size = 1;
        return cudaSuccess;
    }
    auto body = [work](const Place &) mutable { work(); };
    gt_sim_configure(1, 1, 0, stream);
    gt_sim_launch(&kernel, run_threads<decltype(body)>, &body, sizeof body);
    return cudaPeekAtLastError();
}

} // namespace gt_sim

#define GT_SIM_CUB_CALL(name, ...)                                                                 \
    static cudaError_t name(void *scratch, size_t &scratch_size, __VA_ARGS__,                      \
                            cudaStream_t stream = 0)

namespace cub
{

struct DeviceReduce {
    /* In a tree, which loses as little precision as a GPU's order does. */
    template <class T, class In, class Op>
    static T fold(In in, size_t first, size_t count, Op op)
    {
        if (count == 1)
            return in[first];
        return op(fold<T>(in, first, count / 2, op),
                  fold<T>(in, first + count / 2, count - count / 2, op));
    }

    template <class In, class Out, class Op, class T>
    GT_SIM_CUB_CALL(Reduce, In in, Out out, size_t count, Op op, T initial)
    {
        typedef
            typename std::decay<decltype(op(initial, std::declval<gt_sim::ValueOf<In>>()))>::type
                Total;
        return gt_sim::run_alone(scratch, scratch_size, stream, [=]() mutable {
            *out = count ? op(initial, fold<Total>(in, 0, count, op)) : Total(initial);
        });
    }

    template <class In, class Out>
    GT_SIM_CUB_CALL(Sum, In in, Out out, size_t count)
    {
        return Reduce(scratch, scratch_size, in, out, count, cub::Sum(), gt_sim::ValueOf<Out>(),
                      stream);
    }
    template <class In, class Out>
    GT_SIM_CUB_CALL(Min, In in, Out out, size_t count)
    {
        return Reduce(scratch, scratch_size, in, out, count, cub::Min(),
                      std::numeric_limits<gt_sim::ValueOf<In>>::max(), stream);
    }
    template <class In, class Out>
    GT_SIM_CUB_CALL(Max, In in, Out out, size_t count)
    {
        return Reduce(scratch, scratch_size, in, out, count, cub::Max(),
                      std::numeric_limits<gt_sim::ValueOf<In>>::lowest(), stream);
    }

#define GT_SIM_CUB_ARG(name, find)                                                                 \
    template <class In, class Out>                                                                 \
    GT_SIM_CUB_CALL(name, In in, Out out, int count)                                               \
    {                                                                                              \
        return gt_sim::run_alone(scratch, scratch_size, stream, [=] {                              \
            const In best = find(in, in + count);                                                  \
            if (count)                                                                             \
                *out = {int(best - in), *best};                                                    \
        });                                                                                        \
    }                                                                                              \
    template <class In, class Out, class Index>                                                    \
    GT_SIM_CUB_CALL(name, In in, Out out, Index *index, size_t count)                              \
    {                                                                                              \
        return gt_sim::run_alone(scratch, scratch_size, stream, [=] {                              \
            const In best = find(in, in + count);                                                  \
            if (count)                                                                             \
                *out = *best, *index = Index(best - in);                                           \
        });                                                                                        \
    }

    GT_SIM_CUB_ARG(ArgMin, std::min_element)
    GT_SIM_CUB_ARG(ArgMax, std::max_element)
};

struct DeviceScan {
    template <class In, class Out, class Op>
    GT_SIM_CUB_CALL(InclusiveScan, In in, Out out, Op op, size_t count)
    {
        return gt_sim::run_alone(scratch, scratch_size, stream, [=]() mutable {
            gt_sim::ValueOf<In> running{};
            for (size_t i = 0; i < count; i++)
                out[i] = running =
                    i ? gt_sim::ValueOf<In>(op(running, in[i])) : gt_sim::ValueOf<In>(in[i]);
        });
    }

    template <class In, class Out, class Op, class T>
    GT_SIM_CUB_CALL(ExclusiveScan, In in, Out out, Op op, T initial, size_t count)
    {
        return gt_sim::run_alone(scratch, scratch_size, stream, [=]() mutable {
            typename std::decay<decltype(op(initial, std::declval<gt_sim::ValueOf<In>>()))>::type
                running = initial;
            for (size_t i = 0; i < count; i++) {
                const gt_sim::ValueOf<In> item = in[i];
                out[i] = running;
                running = op(running, item);
            }
        });
    }

    template <class In, class Out>
    GT_SIM_CUB_CALL(InclusiveSum, In in, Out out, size_t count)
    {
        return InclusiveScan(scratch, scratch_size, in, out, Sum(), count, stream);
    }
    template <class In, class Out>
    GT_SIM_CUB_CALL(ExclusiveSum, In in, Out out, size_t count)
    {
        return ExclusiveScan(scratch, scratch_size, in, out, Sum(), gt_sim::ValueOf<In>(), count,
                             stream);
    }
};

struct DeviceSelect {
    /* `keeps` is given each index in turn. */
    template <class In, class Out, class Count, class Keeps>
    GT_SIM_CUB_CALL(select, In in, Out out, Count selected, size_t count, Keeps keeps)
    {
        return gt_sim::run_alone(scratch, scratch_size, stream, [=]() mutable {
            size_t kept = 0;
            for (size_t i = 0; i < count; i++) {
                if (keeps(i))
                    out[kept++] = in[i];
            }
            *selected = kept;
        });
    }

    template <class In, class Out, class Count, class Test>
    GT_SIM_CUB_CALL(If, In in, Out out, Count selected, size_t count, Test test)
    {
        return select(
            scratch, scratch_size, in, out, selected, count,
            [=](size_t i) mutable { return test(in[i]); }, stream);
    }
    template <class In, class Flags, class Out, class Count>
    GT_SIM_CUB_CALL(Flagged, In in, Flags flags, Out out, Count selected, size_t count)
    {
        return select(
            scratch, scratch_size, in, out, selected, count,
            [=](size_t i) { return bool(flags[i]); }, stream);
    }
    template <class In, class Out, class Count>
    GT_SIM_CUB_CALL(Unique, In in, Out out, Count selected, size_t count)
    {
        return select(
            scratch, scratch_size, in, out, selected, count,
            [=](size_t i) { return !i || !(in[i] == in[i - 1]); }, stream);
    }
};

struct DeviceRadixSort {
    template <class Key, class Value>
    static void sort(const Key *keys, Key *sorted_keys, const Value *values, Value *sorted_values,
                     size_t count, int begin, int end, bool descending)
    {
        std::vector<std::pair<uint64_t, size_t>> order(count);
        for (size_t i = 0; i < count; i++)
            order[i] = {gt_sim::radix_digits(keys[i], begin, end) ^ (descending ? ~0ULL : 0), i};
        std::sort(order.begin(), order.end());
        for (size_t i = 0; i < count; i++) {
            sorted_keys[i] = keys[order[i].second];
            if (values)
                sorted_values[i] = values[order[i].second];
        }
    }

#define GT_SIM_CUB_BITS size_t count, int begin = 0, int end = 8 * sizeof(Key)
#define GT_SIM_CUB_SORTS(Order, descending)                                                        \
    template <class Key, class Value>                                                              \
    GT_SIM_CUB_CALL(SortPairs##Order, const Key *keys, Key *sorted_keys, const Value *values,      \
                    Value *sorted_values, GT_SIM_CUB_BITS)                                         \
    {                                                                                              \
        return gt_sim::run_alone(scratch, scratch_size, stream, [=] {                              \
            sort(keys, sorted_keys, values, sorted_values, count, begin, end, descending);         \
        });                                                                                        \
    }                                                                                              \
    template <class Key>                                                                           \
    GT_SIM_CUB_CALL(SortKeys##Order, const Key *keys, Key *sorted_keys, GT_SIM_CUB_BITS)           \
    {                                                                                              \
        return SortPairs##Order<Key, char>(scratch, scratch_size, keys, sorted_keys, nullptr,      \
                                           nullptr, count, begin, end, stream);                    \
    }                                                                                              \
    template <class Key, class Value>                                                              \
    GT_SIM_CUB_CALL(SortPairs##Order, DoubleBuffer<Key> &keys, DoubleBuffer<Value> &values,        \
                    GT_SIM_CUB_BITS)                                                               \
    {                                                                                              \
        keys.selector ^= scratch != nullptr;                                                       \
        values.selector ^= scratch != nullptr;                                                     \
        return SortPairs##Order(scratch, scratch_size, keys.Alternate(), keys.Current(),           \
                                values.Alternate(), values.Current(), count, begin, end, stream);  \
    }                                                                                              \
    template <class Key>                                                                           \
    GT_SIM_CUB_CALL(SortKeys##Order, DoubleBuffer<Key> &keys, GT_SIM_CUB_BITS)                     \
    {                                                                                              \
        DoubleBuffer<char> none;                                                                   \
        return SortPairs##Order(scratch, scratch_size, keys, none, count, begin, end, stream);     \
    }

    GT_SIM_CUB_SORTS(, false)
    GT_SIM_CUB_SORTS(Descending, true)
};

} // namespace cub
