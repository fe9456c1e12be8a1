/* Atomic functions and fences. Each is a place where a waiting thread lets others run. */
#pragma once

#include "../bits.h"
#include "kernel.h"

namespace gt_sim
{

template <size_t Size>
struct Word;
template <>
struct Word<1> {
    typedef uint8_t type;
};
template <>
struct Word<2> {
    typedef uint16_t type;
};
template <>
struct Word<4> {
    typedef uint32_t type;
};
template <>
struct Word<8> {
    typedef uint64_t type;
};

/* Replaces *address with change(*address), and returns what it held. */
template <class T, class Change>
GT_SIM_INLINE T atomic_update(T *address, Change change, bool may_be_waiting = true,
                              bool reads = true)
{
    typedef typename Word<sizeof(T)>::type Bits;
    Bits *word = reinterpret_cast<Bits *>(address);
    (void)reads;
    GT_SIM_TELL(atomic(address, sizeof(T), reads));
    Bits seen = __atomic_load_n(word, __ATOMIC_ACQUIRE), wanted;
    do
        wanted = bit_cast<Bits>(static_cast<T>(change(bit_cast<T>(seen))));
    while (wanted != seen && !__atomic_compare_exchange_n(word, &seen, wanted, true,
                                                          __ATOMIC_SEQ_CST, __ATOMIC_ACQUIRE));
    GT_SIM_TELL(atomic_end());
    poll(may_be_waiting && wanted == seen ? address : nullptr);
    return bit_cast<T>(seen);
}

template <class T>
GT_SIM_INLINE T atomic_add(T *address, T value)
{
    GT_SIM_TELL(atomic(address, sizeof(T), true));
    T old = __atomic_fetch_add(address, value, __ATOMIC_SEQ_CST);
    GT_SIM_TELL(atomic_end());
    poll(value ? nullptr : address);
    return old;
}

template <class T>
GT_SIM_INLINE T atomic_exchange(T *address, T value)
{
    return atomic_update(
        address, [=](T) GT_SIM_UNCOUNTED { return value; }, true, false);
}

template <class T>
GT_SIM_INLINE T swap_wide(T *address, const T *expected, T value)
{
    GT_SIM_TELL(atomic(address, sizeof(T), expected));
    gt_sim_swap_wide(address, expected, &value);
    GT_SIM_TELL(atomic_end());
    poll(address);
    return value;
}

} // namespace gt_sim

/* Defines a function in its three scopes, which are all one here. */
#define GT_SIM_ATOMIC(name, T, parameters, ...)                                                    \
    GT_SIM_REPLACEABLE T name parameters                                                           \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }                                                                                              \
    GT_SIM_REPLACEABLE T name##_block parameters                                                   \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }                                                                                              \
    GT_SIM_REPLACEABLE T name##_system parameters                                                  \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }
#define GT_SIM_ATOMIC_UPDATE(name, T, result, may_be_waiting)                                      \
    GT_SIM_ATOMIC(                                                                                 \
        name, T, (T * address, T value),                                                           \
        gt_sim::atomic_update(                                                                     \
            address, [=](T old) GT_SIM_UNCOUNTED { return (void)old, result; }, may_be_waiting))
#define GT_SIM_ATOMIC_CAS(T)                                                                       \
    GT_SIM_ATOMIC(atomicCAS, T, (T * address, T expected, T value),                                \
                  gt_sim::atomic_update(address, [=](T old) GT_SIM_UNCOUNTED {                     \
                      return old == expected ? value : old;                                        \
                  }))
#define GT_SIM_ATOMIC_ORDERED(T)                                                                   \
    GT_SIM_ATOMIC_UPDATE(atomicMin, T, value < old ? value : old, false)                           \
    GT_SIM_ATOMIC_UPDATE(atomicMax, T, old < value ? value : old, false)                           \
    GT_SIM_ATOMIC_UPDATE(atomicAnd, T, old &value, true)                                           \
    GT_SIM_ATOMIC_UPDATE(atomicOr, T, old | value, true)                                           \
    GT_SIM_ATOMIC_UPDATE(atomicXor, T, old ^ value, true)
#define GT_SIM_ATOMIC_INTEGER(T)                                                                   \
    GT_SIM_ATOMIC(atomicAdd, T, (T * address, T value), gt_sim::atomic_add(address, value))        \
    GT_SIM_ATOMIC(atomicExch, T, (T * address, T value), gt_sim::atomic_exchange(address, value))  \
    GT_SIM_ATOMIC_CAS(T)                                                                           \
    GT_SIM_ATOMIC_ORDERED(T)

GT_SIM_ATOMIC_INTEGER(int)
GT_SIM_ATOMIC_INTEGER(unsigned)
GT_SIM_ATOMIC_INTEGER(unsigned long long)
GT_SIM_ATOMIC_ORDERED(long long)
GT_SIM_ATOMIC_CAS(unsigned short)
GT_SIM_ATOMIC(atomicSub, int, (int *address, int value),
              gt_sim::atomic_add(address, int(0U - value)))
GT_SIM_ATOMIC(atomicSub, unsigned, (unsigned *address, unsigned value),
              gt_sim::atomic_add(address, 0U - value))
GT_SIM_ATOMIC_UPDATE(atomicInc, unsigned, old >= value ? 0 : old + 1, true)
GT_SIM_ATOMIC_UPDATE(atomicDec, unsigned, old == 0 || old > value ? value : old - 1, true)
GT_SIM_ATOMIC(atomicExch, float, (float *address, float value),
              gt_sim::atomic_exchange(address, value))
GT_SIM_ATOMIC_UPDATE(atomicAdd, float, old + value, false)
GT_SIM_ATOMIC_UPDATE(atomicAdd, double, old + value, false)
GT_SIM_ATOMIC(atomicAdd, float2, (float2 * address, float2 value),
              float2{atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)})
GT_SIM_ATOMIC(atomicAdd, float4, (float4 * address, float4 value),
              float4{atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y),
                     atomicAdd(&address->z, value.z), atomicAdd(&address->w, value.w)})

/* Types of 16 bytes, which not every processor can swap in one step. */
#define GT_SIM_WIDE_ATOMICS(scope)                                                                 \
    template <class T, class = char[sizeof(T) == 16 ? 1 : -1]>                                     \
    GT_SIM_INLINE T atomicExch##scope(T *address, T value)                                         \
    {                                                                                              \
        return gt_sim::swap_wide<T>(address, nullptr, value);                                      \
    }                                                                                              \
    template <class T, class = char[sizeof(T) == 16 ? 1 : -1]>                                     \
    GT_SIM_INLINE T atomicCAS##scope(T *address, T expected, T value)                              \
    {                                                                                              \
        return gt_sim::swap_wide<T>(address, &expected, value);                                    \
    }

GT_SIM_WIDE_ATOMICS()
GT_SIM_WIDE_ATOMICS(_block)
GT_SIM_WIDE_ATOMICS(_system)

GT_SIM_INLINE void __threadfence_block()
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    GT_SIM_TELL(fence(false));
    gt_sim::poll();
}

GT_SIM_INLINE void __threadfence()
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    GT_SIM_TELL(fence(true));
    gt_sim::poll();
}

GT_SIM_INLINE void __threadfence_system()
{
    __threadfence();
}
GT_SIM_INLINE void __nanosleep(unsigned)
{
    gt_sim_yield();
}
