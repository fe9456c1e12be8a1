/* CUB's operators and small types. */
#pragma once

#include "warp.h"

#include <type_traits>

#define CubDebug(error) (error)
#define CubDebugExit(error)                                                                        \
    do {                                                                                           \
        if (error)                                                                                 \
            exit(1);                                                                               \
    } while (0)
#define CUB_PTX_WARP_THREADS 32

namespace cub
{

struct NullType {
};

template <class Key, class Value>
struct KeyValuePair {
    Key key;
    Value value;
    KeyValuePair() = default;
    KeyValuePair(const Key &k, const Value &v) : key(k), value(v) {}
};

template <class T>
struct DoubleBuffer {
    T *d_buffers[2];
    int selector = 0;
    DoubleBuffer(T *current = nullptr, T *alternate = nullptr) : d_buffers{current, alternate} {}
    T *Current() { return d_buffers[selector]; }
    T *Alternate() { return d_buffers[selector ^ 1]; }
};

/* Room for a T that is never constructed, so that it can stand in a union. */
template <class T>
struct Uninitialized {
    alignas(T) unsigned char bytes[sizeof(T)];
    T &Alias() { return *reinterpret_cast<T *>(bytes); }
};

#define GT_SIM_CUB_OPERATOR(name, Result, value)                                                   \
    struct name {                                                                                  \
        template <class A, class B>                                                                \
        Result operator()(const A &a, const B &b) const                                            \
        {                                                                                          \
            return value;                                                                          \
        }                                                                                          \
    };
#define GT_SIM_CUB_COMMON typename std::common_type<A, B>::type

GT_SIM_CUB_OPERATOR(Sum, GT_SIM_CUB_COMMON, a + b)
GT_SIM_CUB_OPERATOR(Difference, GT_SIM_CUB_COMMON, a - b)
GT_SIM_CUB_OPERATOR(Min, GT_SIM_CUB_COMMON, b < a ? b : a)
GT_SIM_CUB_OPERATOR(Max, GT_SIM_CUB_COMMON, a < b ? b : a)
GT_SIM_CUB_OPERATOR(Equality, bool, a == b)
GT_SIM_CUB_OPERATOR(Inequality, bool, a != b)
GT_SIM_CUB_OPERATOR(ArgMin, A, b.value < a.value || (b.value == a.value && b.key < a.key) ? b : a)
GT_SIM_CUB_OPERATOR(ArgMax, A, a.value < b.value || (b.value == a.value && b.key < a.key) ? b : a)

inline unsigned LaneId()
{
    return gt_sim::lane();
}
inline unsigned WarpId()
{
    return gt_sim::thread_rank() / 32;
}

} // namespace cub

namespace gt_sim
{

/* Bits `begin` up to `end` of a key, as a number that sorts as the keys do. */
template <class Key>
uint64_t radix_digits(Key key, int begin, int end)
{
    const uint64_t top = 1ULL << (8 * sizeof key - 1);
    uint64_t bits = bit_cast<uint64_t>(key);
    if (!std::is_integral<Key>::value)
        bits = bits > top ? ~bits : bits | top; /* the two zeros are equal */
    else if (std::is_signed<Key>::value)
        bits ^= top;
    return end > begin ? bits << (64 - end) >> (64 - end + begin) : 0;
}

} // namespace gt_sim
