/* The barriers of a block, and the functions through which the lanes of a warp work together. */
#pragma once

#include "../bits.h"
#include "built_in.h"

/* __syncthreads is one of clang's built-ins. */

GT_SIM_DEVICE int __syncthreads_count(int predicate)
{
    return __nvvm_bar0_popc(predicate);
}
GT_SIM_DEVICE int __syncthreads_or(int predicate)
{
    return __nvvm_bar0_or(predicate);
}
GT_SIM_DEVICE int __syncthreads_and(int predicate)
{
    return __nvvm_bar0_and(predicate);
}
GT_SIM_DEVICE void __barrier_sync(unsigned barrier)
{
    asm volatile("barrier.sync %0;" ::"r"(barrier) : "memory");
}
GT_SIM_DEVICE void __barrier_sync_count(unsigned barrier, unsigned threads)
{
    asm volatile("barrier.sync %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
}

GT_SIM_DEVICE void __syncwarp(unsigned mask = ~0U)
{
    __nvvm_bar_warp_sync(mask);
}
GT_SIM_DEVICE unsigned __activemask()
{
    unsigned mask;
    asm volatile("activemask.b32 %0;" : "=r"(mask));
    return mask;
}

namespace gt_sim
{

GT_SIM_DEVICE unsigned thread_rank()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
GT_SIM_DEVICE unsigned block_size()
{
    return blockDim.x * blockDim.y * blockDim.z;
}
GT_SIM_DEVICE unsigned lane()
{
    return __nvvm_read_ptx_sreg_laneid();
}
GT_SIM_DEVICE void sync_block()
{
    __barrier_sync(0);
}

/* Each moves a value of any size, a word at a time. `limit` is the last lane of a segment that may
 * be read, or for `up` the first. */
#define GT_SIM_SHUFFLE_WORDS(mode, limit)                                                          \
    template <class T>                                                                             \
    GT_SIM_DEVICE T shuffle_##mode(unsigned mask, T value, unsigned operand, int width = 32)       \
    {                                                                                              \
        int words[(sizeof value + 3) / 4] = {};                                                    \
        __builtin_memcpy(words, (const void *)&value, sizeof value);                               \
        each_word(words, [=](int word) GT_SIM_DEVICE_MEMBER {                                      \
            return __nvvm_shfl_sync_##mode##_i32(mask, word, operand, (32 - width) << 8 | limit);  \
        });                                                                                        \
        __builtin_memcpy((void *)&value, words, sizeof value);                                     \
        return value;                                                                              \
    }

/* Not a loop, which would stay one in a caller that is not optimised. */
template <class Change, size_t... Index>
GT_SIM_DEVICE void each_word(int *words, Change change, Indices<Index...>)
{
    const int in_order[] = {words[Index] = change(words[Index])...};
    (void)in_order;
}
template <size_t Count, class Change>
GT_SIM_DEVICE void each_word(int (&words)[Count], Change change)
{
    each_word(words, change, typename CountTo<Count>::type());
}

GT_SIM_SHUFFLE_WORDS(idx, 31)
GT_SIM_SHUFFLE_WORDS(up, 0)
GT_SIM_SHUFFLE_WORDS(down, 31)
GT_SIM_SHUFFLE_WORDS(bfly, 31)

template <class T>
GT_SIM_DEVICE T shuffle(unsigned mask, T value, unsigned source)
{
    return shuffle_idx(mask, value, source);
}

} // namespace gt_sim

/* Each also comes in the form without a mask that older toolkits had. They are templates so that
 * only those that a program uses are compiled. */
#define GT_SIM_SHUFFLE(name, T, Operand, mode)                                                     \
    template <class Value = T>                                                                     \
    GT_SIM_DEVICE T name##_sync(unsigned mask, T value, Operand operand, int width = 32)           \
    {                                                                                              \
        return gt_sim::shuffle_##mode<Value>(mask, value, operand, width);                         \
    }                                                                                              \
    template <class Value = T>                                                                     \
    GT_SIM_DEVICE T name(T value, Operand operand, int width = 32)                                 \
    {                                                                                              \
        return gt_sim::shuffle_##mode<Value>(__activemask(), value, operand, width);               \
    }
#define GT_SIM_SHUFFLES(T)                                                                         \
    GT_SIM_SHUFFLE(__shfl, T, int, idx)                                                            \
    GT_SIM_SHUFFLE(__shfl_up, T, unsigned, up)                                                     \
    GT_SIM_SHUFFLE(__shfl_down, T, unsigned, down)                                                 \
    GT_SIM_SHUFFLE(__shfl_xor, T, int, bfly)
#define GT_SIM_WARP_VALUE(T, bits, in)                                                             \
    GT_SIM_SHUFFLES(T)                                                                             \
    GT_SIM_DEVICE unsigned __match_any_sync(unsigned mask, T value)                                \
    {                                                                                              \
        unsigned lanes;                                                                            \
        asm volatile("match.any.sync.b" bits " %0, %1, %2;" : "=r"(lanes) : in(value), "r"(mask)); \
        return lanes;                                                                              \
    }                                                                                              \
    GT_SIM_DEVICE unsigned __match_all_sync(unsigned mask, T value, int *all_equal)                \
    {                                                                                              \
        unsigned lanes;                                                                            \
        asm volatile("match.all.sync.b" bits " %0, %1, %2;" : "=r"(lanes) : in(value), "r"(mask)); \
        *all_equal = lanes != 0;                                                                   \
        return lanes;                                                                              \
    }

GT_SIM_WARP_VALUE(int, "32", "r")
GT_SIM_WARP_VALUE(unsigned, "32", "r")
GT_SIM_WARP_VALUE(long, "64", "l")
GT_SIM_WARP_VALUE(unsigned long, "64", "l")
GT_SIM_WARP_VALUE(long long, "64", "l")
GT_SIM_WARP_VALUE(unsigned long long, "64", "l")
GT_SIM_WARP_VALUE(float, "32", "f")
GT_SIM_WARP_VALUE(double, "64", "d")

#define GT_SIM_VOTE(Result, name)                                                                  \
    GT_SIM_DEVICE Result __##name##_sync(unsigned mask, int predicate)                             \
    {                                                                                              \
        return __nvvm_vote_##name##_sync(mask, predicate);                                         \
    }                                                                                              \
    GT_SIM_DEVICE Result __##name(int predicate)                                                   \
    {                                                                                              \
        return __##name##_sync(__activemask(), predicate);                                         \
    }

GT_SIM_VOTE(unsigned, ballot)
GT_SIM_VOTE(int, any)
GT_SIM_VOTE(int, all)
GT_SIM_VOTE(int, uni)

#define GT_SIM_WARP_REDUCE(name, T, type)                                                          \
    GT_SIM_DEVICE T __reduce_##name##_sync(unsigned mask, T value)                                 \
    {                                                                                              \
        asm volatile("redux.sync." #name type " %0, %0, %1;" : "+r"(value) : "r"(mask));           \
        return value;                                                                              \
    }

GT_SIM_WARP_REDUCE(add, int, ".s32")
GT_SIM_WARP_REDUCE(min, int, ".s32")
GT_SIM_WARP_REDUCE(max, int, ".s32")
GT_SIM_WARP_REDUCE(add, unsigned, ".u32")
GT_SIM_WARP_REDUCE(min, unsigned, ".u32")
GT_SIM_WARP_REDUCE(max, unsigned, ".u32")
GT_SIM_WARP_REDUCE(and, unsigned, ".b32")
GT_SIM_WARP_REDUCE(or, unsigned, ".b32")
GT_SIM_WARP_REDUCE(xor, unsigned, ".b32")
