/* What the threads of a cooperative group compute together. */
#pragma once

#include "../cuda_pipeline_primitives.h"
#include "groups.h"

#include <type_traits>

namespace cooperative_groups
{
inline namespace __v1
{

#define GT_SIM_GROUP_OPERATOR(name, value)                                                         \
    template <class T>                                                                             \
    struct name {                                                                                  \
        GT_SIM_DEVICE_MEMBER T operator()(T a, T b) const { return value; }                        \
    };

GT_SIM_GROUP_OPERATOR(plus, a + b)
GT_SIM_GROUP_OPERATOR(less, b < a ? b : a)
GT_SIM_GROUP_OPERATOR(greater, a < b ? b : a)
GT_SIM_GROUP_OPERATOR(bit_and, a &b)
GT_SIM_GROUP_OPERATOR(bit_or, a | b)
GT_SIM_GROUP_OPERATOR(bit_xor, a ^ b)

/* The group itself, or the caller's warp if the group has several. */
GT_SIM_DEVICE partition lanes_within(const partition &group)
{
    return group.kind() == thread_group::of_lanes ? group : tile_of(group, 32);
}

template <class T, class Op = plus<T>>
GT_SIM_DEVICE T inclusive_scan(const partition &group, T value, Op op = Op())
{
    const partition lanes = lanes_within(group);
    for (unsigned delta = 1; delta < lanes.size(); delta *= 2) {
        const T before = lanes.shfl_up(value, delta);
        if (lanes.thread_rank() >= delta)
            value = op(before, value);
    }
    for (unsigned warp = 1; warp < group.size() / 32; warp++) {
        const T before = group.shfl(value, 32 * warp - 1);
        if (group.thread_rank() / 32 == warp)
            value = op(before, value);
    }
    return value;
}

template <class T, class Op = plus<T>>
GT_SIM_DEVICE T exclusive_scan(const partition &group, T value, Op op = Op())
{
    value = inclusive_scan(group, value, op);
    const partition lanes = lanes_within(group);
    T before = lanes.shfl_up(value, 1);
    for (unsigned first = 32; first < group.size(); first += 32) {
        const T carried = group.shfl(value, first - 1);
        if (group.thread_rank() == first)
            before = carried;
    }
    return group.thread_rank() ? before : T();
}

template <class Group, class T, class Op>
GT_SIM_DEVICE T reduce(const Group &group, T value, Op op)
{
    const unsigned size = unsigned(group.size());
    if (size > 32 || size & (size - 1))
        return group.shfl(inclusive_scan(group, value, op), size - 1);
    for (unsigned bits = size / 2; bits; bits /= 2)
        value = op(value, group.shfl_xor(value, bits));
    return value;
}

/* The next functions also combine a group's total with a cuda::atomic or a cuda::atomic_ref, whose
 * header need not have been included. fetch_update returns what that held. */
#define GT_SIM_ATOMIC_UPDATE_BY(name, fetch)                                                       \
    template <class Atomic, class T, class U>                                                      \
    GT_SIM_DEVICE T fetch_update(Atomic &atomic, T value, name<U>)                                 \
    {                                                                                              \
        return atomic.fetch_##fetch(value);                                                        \
    }

GT_SIM_ATOMIC_UPDATE_BY(plus, add)
GT_SIM_ATOMIC_UPDATE_BY(less, min)
GT_SIM_ATOMIC_UPDATE_BY(greater, max)
GT_SIM_ATOMIC_UPDATE_BY(bit_and, and)
GT_SIM_ATOMIC_UPDATE_BY(bit_or, or)
GT_SIM_ATOMIC_UPDATE_BY(bit_xor, xor)

template <class Atomic, class T, class Op>
GT_SIM_DEVICE T fetch_update(Atomic &atomic, T value, Op op)
{
    T old = atomic.load();
    while (!atomic.compare_exchange_weak(old, op(old, value))) {
    }
    return old;
}

template <class Group, class Atomic, class T, class Op>
GT_SIM_DEVICE void reduce_update_async(const Group &group, Atomic &&atomic, T value, Op op)
{
    value = reduce(group, value, op);
    if (group.thread_rank() == 0)
        fetch_update(atomic, value, op);
}

template <class Group, class Place, class T, class Op>
GT_SIM_DEVICE void reduce_store_async(const Group &group, Place *place, T value, Op op)
{
    value = reduce(group, value, op);
    if (group.thread_rank() == 0)
        *place = value;
}
template <class Group, class Atomic, class T, class Op>
GT_SIM_DEVICE auto reduce_store_async(const Group &group, Atomic &&atomic, T value, Op op)
    -> decltype(atomic.store(value))
{
    value = reduce(group, value, op);
    if (group.thread_rank() == 0)
        atomic.store(value);
}

template <class Atomic, class T, class Op>
GT_SIM_DEVICE T update_by_last(const partition &group, Atomic &atomic, T total, Op op)
{
    const unsigned last = unsigned(group.size()) - 1;
    return group.shfl(group.thread_rank() == last ? fetch_update(atomic, total, op) : T(), last);
}

template <class Atomic, class T, class Op = plus<T>>
GT_SIM_DEVICE T inclusive_scan_update(const partition &group, Atomic &&atomic, T value,
                                      Op op = Op())
{
    value = inclusive_scan(group, value, op);
    return op(update_by_last(group, atomic, value, op), value);
}

template <class Atomic, class T, class Op = plus<T>>
GT_SIM_DEVICE T exclusive_scan_update(const partition &group, Atomic &&atomic, T value,
                                      Op op = Op())
{
    const T before = exclusive_scan(group, value, op);
    const bool is_first = group.thread_rank() == 0;
    const T old = update_by_last(group, atomic, is_first ? value : op(before, value), op);
    return is_first ? old : op(old, before);
}

template <class Function, class... Arguments>
GT_SIM_DEVICE void invoke_one(const thread_group &group, Function &&function,
                              Arguments &&...arguments)
{
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}

template <class Function, class... Arguments>
GT_SIM_DEVICE auto invoke_one_broadcast(const partition &group, Function &&function,
                                        Arguments &&...arguments) ->
    typename std::decay<decltype(function(arguments...))>::type
{
    typename std::decay<decltype(function(arguments...))>::type result{};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

/* What no instruction can copy in the background, each thread copies its share of at once. */
template <class T>
GT_SIM_DEVICE void memcpy_async(const thread_group &group, T *to, const T *from, size_t bytes)
{
    const size_t low_bits = size_t(to) | size_t(from) | bytes, step = low_bits % 16 ? 4 : 16;
    if (GT_SIM_PTX_ARCH >= 800 && low_bits % 4 == 0 && __isShared(to) && __isGlobal(from)) {
        for (size_t at = step * group.thread_rank(); at < bytes; at += step * group.size())
            __pipeline_memcpy_async((char *)to + at, (const char *)from + at, step);
        return __pipeline_commit();
    }
    const size_t share = ((bytes + group.size() - 1) / group.size() + 15) / 16 * 16,
                 first = share * group.thread_rank();
    if (first < bytes)
        __builtin_memcpy((char *)to + first, (const char *)from + first,
                         bytes - first < share ? bytes - first : share);
    __pipeline_commit();
}

template <class T>
GT_SIM_DEVICE void memcpy_async(const thread_group &group, T *to, size_t to_count, const T *from,
                                size_t from_count)
{
    memcpy_async(group, to, from, (to_count < from_count ? to_count : from_count) * sizeof(T));
}

GT_SIM_DEVICE void wait(const thread_group &group)
{
    __pipeline_wait_prior(0);
    group.sync();
}
template <unsigned Stages>
GT_SIM_DEVICE void wait_prior(const thread_group &group)
{
    __pipeline_wait_prior(Stages);
    group.sync();
}

} // namespace __v1
} // namespace cooperative_groups
