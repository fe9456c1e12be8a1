/* The functions through which the lanes of a warp work together. */
#pragma once

#include "../bits.h"
#include "barrier.h"

GT_SIM_INLINE void __syncwarp(unsigned mask = ~0U)
{
    gt_sim::meet(GT_SIM_WARP_SYNC, mask, 0);
}
GT_SIM_INLINE unsigned __activemask(int line = __builtin_LINE())
{
    return gt_sim_warp(GT_SIM_WARP_CONVERGE, ~0U, line, 0);
}

namespace gt_sim
{

GT_SIM_INLINE unsigned thread_rank()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
GT_SIM_INLINE unsigned block_size()
{
    return blockDim.x * blockDim.y * blockDim.z;
}
GT_SIM_INLINE unsigned lane()
{
    return thread_rank() % 32;
}

/* Gives the `value` of lane `source`. It may have any size. */
template <class T>
GT_SIM_INLINE T shuffle(unsigned mask, T value, unsigned source)
{
    uint64_t words[(sizeof value + 7) / 8] = {};
    __builtin_memcpy(words, (const void *)&value, sizeof value);
    for (uint64_t &word : words)
        word = meet(GT_SIM_WARP_SHUFFLE, mask, word, source);
    __builtin_memcpy((void *)&value, words, sizeof value);
    return value;
}

/* The lane that each kind of shuffle reads, in a warp cut into segments of `width` lanes. */

GT_SIM_INLINE unsigned lane_at(int index, int width)
{
    return (lane() & -width) | (index & (width - 1));
}

GT_SIM_INLINE unsigned lane_below(unsigned delta, int width)
{
    const unsigned own = lane();
    return (own & (width - 1)) >= delta % 32 ? own - delta % 32 : own;
}

GT_SIM_INLINE unsigned lane_above(unsigned delta, int width)
{
    const unsigned own = lane();
    return (own & (width - 1)) + delta % 32 < unsigned(width) ? own + delta % 32 : own;
}

/* It may lie in an earlier segment, but not in a later one. */
GT_SIM_INLINE unsigned lane_across(int bits, int width)
{
    const unsigned own = lane(), other = own ^ (bits & 31);
    return other <= (own | (width - 1)) ? other : own;
}

} // namespace gt_sim

/* Each also comes in the form without a mask that older toolkits had. */
#define GT_SIM_SHUFFLE(name, T, Operand, source)                                                   \
    GT_SIM_INLINE T name##_sync(unsigned mask, T value, Operand operand, int width = 32)           \
    {                                                                                              \
        return gt_sim::shuffle(mask, value, gt_sim::source(operand, width));                       \
    }                                                                                              \
    GT_SIM_REPLACEABLE T name(T value, Operand operand, int width = 32,                            \
                              int line = __builtin_LINE())                                         \
    {                                                                                              \
        return name##_sync(__activemask(line), value, operand, width);                             \
    }
#define GT_SIM_SHUFFLES(T)                                                                         \
    GT_SIM_SHUFFLE(__shfl, T, int, lane_at)                                                        \
    GT_SIM_SHUFFLE(__shfl_up, T, unsigned, lane_below)                                             \
    GT_SIM_SHUFFLE(__shfl_down, T, unsigned, lane_above)                                           \
    GT_SIM_SHUFFLE(__shfl_xor, T, int, lane_across)
#define GT_SIM_WARP_VALUE(T)                                                                       \
    GT_SIM_SHUFFLES(T)                                                                             \
    GT_SIM_INLINE unsigned __match_any_sync(unsigned mask, T value)                                \
    {                                                                                              \
        return gt_sim_warp(GT_SIM_WARP_MATCH, mask, gt_sim::bit_cast<uint64_t>(value), 0);         \
    }                                                                                              \
    GT_SIM_INLINE unsigned __match_all_sync(unsigned mask, T value, int *all_equal)                \
    {                                                                                              \
        *all_equal = __match_any_sync(mask, value) == __ballot_sync(mask, 1);                      \
        return *all_equal ? mask : 0;                                                              \
    }

GT_SIM_INLINE unsigned __ballot_sync(unsigned mask, int predicate)
{
    return gt_sim::meet(GT_SIM_WARP_BALLOT, mask, predicate != 0);
}
GT_SIM_INLINE int __any_sync(unsigned mask, int predicate)
{
    return __ballot_sync(mask, predicate) != 0;
}
GT_SIM_INLINE int __all_sync(unsigned mask, int predicate)
{
    return __ballot_sync(mask, !predicate) == 0;
}
GT_SIM_INLINE int __uni_sync(unsigned mask, int predicate)
{
    return __all_sync(mask, predicate) || !__any_sync(mask, predicate);
}
GT_SIM_INLINE unsigned __ballot(int predicate, int line = __builtin_LINE())
{
    return __ballot_sync(__activemask(line), predicate);
}
GT_SIM_INLINE int __any(int predicate, int line = __builtin_LINE())
{
    return __any_sync(__activemask(line), predicate);
}
GT_SIM_INLINE int __all(int predicate, int line = __builtin_LINE())
{
    return __all_sync(__activemask(line), predicate);
}

GT_SIM_WARP_VALUE(int)
GT_SIM_WARP_VALUE(unsigned)
GT_SIM_WARP_VALUE(long)
GT_SIM_WARP_VALUE(unsigned long)
GT_SIM_WARP_VALUE(long long)
GT_SIM_WARP_VALUE(unsigned long long)
GT_SIM_WARP_VALUE(float)
GT_SIM_WARP_VALUE(double)

#define GT_SIM_WARP_REDUCE(name, T, op)                                                            \
    GT_SIM_INLINE T __reduce_##name##_sync(unsigned mask, T value)                                 \
    {                                                                                              \
        return static_cast<T>(                                                                     \
            gt_sim_warp(GT_SIM_WARP_##op, mask, static_cast<int64_t>(value), 0));                  \
    }

GT_SIM_WARP_REDUCE(add, int, ADD)
GT_SIM_WARP_REDUCE(min, int, MIN)
GT_SIM_WARP_REDUCE(max, int, MAX)
GT_SIM_WARP_REDUCE(add, unsigned, ADD)
GT_SIM_WARP_REDUCE(min, unsigned, MIN)
GT_SIM_WARP_REDUCE(max, unsigned, MAX)
GT_SIM_WARP_REDUCE(and, unsigned, AND)
GT_SIM_WARP_REDUCE(or, unsigned, OR)
GT_SIM_WARP_REDUCE(xor, unsigned, XOR)
