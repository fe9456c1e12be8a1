/* The integer intrinsics, and those that treat a word as two or four small lanes. */
#pragma once

#include "bits.h"

#ifdef GT_SIM_PTX
#include "ptx/integer.h"
#else
#include "source/integer.h"
#endif

GT_SIM_DEVICE int __popc(unsigned x)
{
    return __builtin_popcount(x);
}
GT_SIM_DEVICE int __popcll(unsigned long long x)
{
    return __builtin_popcountll(x);
}
GT_SIM_DEVICE int __clz(int x)
{
    return x ? __builtin_clz(x) : 32;
}
GT_SIM_DEVICE int __clzll(long long x)
{
    return x ? __builtin_clzll(x) : 64;
}
GT_SIM_DEVICE int __ffs(int x)
{
    return __builtin_ffs(x);
}
GT_SIM_DEVICE int __ffsll(long long x)
{
    return __builtin_ffsll(x);
}

#define GT_SIM_BYTE_SWAP(bits)                                                                     \
    GT_SIM_INLINE uint##bits##_t __nv_bswap##bits(uint##bits##_t x)                                \
    {                                                                                              \
        return __builtin_bswap##bits(x);                                                           \
    }

GT_SIM_BYTE_SWAP(16)
GT_SIM_BYTE_SWAP(32)
GT_SIM_BYTE_SWAP(64)

/* The place of the offset'th set bit from `base`, going down if `offset` is negative. */
GT_SIM_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset)
{
    if (!offset)
        return base < 32 && mask >> base & 1 ? base : ~0U;
    const int step = offset > 0 ? 1 : -1;
    for (unsigned at = base; at < 32; at += step) {
        if (mask >> at & 1 && !(offset -= step))
            return at;
    }
    return ~0U;
}

GT_SIM_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift)
{
    return __funnelshift_lc(low, high, shift % 32);
}
GT_SIM_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{
    return __funnelshift_rc(low, high, shift % 32);
}

GT_SIM_DEVICE int __mul24(int x, int y)
{
    return int(unsigned(int(unsigned(x) << 8) >> 8) * unsigned(int(unsigned(y) << 8) >> 8));
}
GT_SIM_DEVICE unsigned __umul24(unsigned x, unsigned y)
{
    return (x & 0xffffff) * (y & 0xffffff);
}
GT_SIM_DEVICE int __hadd(int x, int y)
{
    return int((int64_t(x) + y) >> 1);
}
GT_SIM_DEVICE int __rhadd(int x, int y)
{
    return int((int64_t(x) + y + 1) >> 1);
}
GT_SIM_DEVICE unsigned __uhadd(unsigned x, unsigned y)
{
    return unsigned((uint64_t(x) + y) >> 1);
}
GT_SIM_DEVICE unsigned __urhadd(unsigned x, unsigned y)
{
    return unsigned((uint64_t(x) + y + 1) >> 1);
}
GT_SIM_DEVICE unsigned __usad(unsigned x, unsigned y, unsigned z)
{
    return (x > y ? x - y : y - x) + z;
}
GT_SIM_DEVICE unsigned __sad(int x, int y, unsigned z)
{
    return (x > y ? unsigned(x) - y : unsigned(y) - x) + z;
}

namespace gt_sim
{

template <class Lane>
GT_SIM_INLINE int lane_of(unsigned word, unsigned index)
{
    return Lane(word >> 8 * sizeof(Lane) * index);
}

template <class Lane>
GT_SIM_INLINE int saturate(int x)
{
    const int values = 1 << 8 * sizeof(Lane), least = Lane(-1) < Lane(1) ? -values / 2 : 0;
    return x < least ? least : x >= least + values ? least + values - 1 : x;
}

template <class Lane, class Op>
GT_SIM_INLINE unsigned each_lane(unsigned x, unsigned y, Op op)
{
    const unsigned bits = 8 * sizeof(Lane);
    unsigned result = 0;
    for (unsigned i = 0; i < 32 / bits; i++)
        result |= (unsigned(op(lane_of<Lane>(x, i), lane_of<Lane>(y, i))) & ((1U << bits) - 1))
                  << bits * i;
    return result;
}

/* The lanes of `x`, times the bytes of `y` from `first` on, added to `total`. */
template <class Lane, class Byte>
GT_SIM_INLINE unsigned dot(unsigned x, unsigned y, unsigned first, unsigned total)
{
    for (unsigned i = 0; i < 4 / sizeof(Lane); i++)
        total += unsigned(lane_of<Lane>(x, i) * lane_of<Byte>(y, first + i));
    return total;
}

} // namespace gt_sim

#define GT_SIM_DOT(name, Word, Wide, Narrow, Lane, Byte, first)                                    \
    GT_SIM_INLINE Word name(Word x, Word y, Word total)                                            \
    {                                                                                              \
        return Word(gt_sim::dot<Lane, Byte>(x, y, first, total));                                  \
    }                                                                                              \
    GT_SIM_INLINE Word name(Wide x, Narrow y, Word total)                                          \
    {                                                                                              \
        return name(gt_sim::bit_cast<Word>(x), gt_sim::bit_cast<Word>(y), total);                  \
    }

GT_SIM_DOT(__dp4a, int, char4, char4, int8_t, int8_t, 0)
GT_SIM_DOT(__dp4a, unsigned, uchar4, uchar4, uint8_t, uint8_t, 0)
GT_SIM_DOT(__dp2a_lo, int, short2, char4, int16_t, int8_t, 0)
GT_SIM_DOT(__dp2a_lo, unsigned, ushort2, uchar4, uint16_t, uint8_t, 0)
GT_SIM_DOT(__dp2a_hi, int, short2, char4, int16_t, int8_t, 2)
GT_SIM_DOT(__dp2a_hi, unsigned, ushort2, uchar4, uint16_t, uint8_t, 2)

/* `value` is an expression in the lanes a and b. These are templates so that only those that a
 * program uses are compiled. */
#define GT_SIM_LANES(name, Of, value)                                                              \
    template <class Lane = Of>                                                                     \
    GT_SIM_INLINE unsigned name(unsigned x, unsigned y)                                            \
    {                                                                                              \
        return gt_sim::each_lane<Lane>(x, y,                                                       \
                                       [](int a, int b) GT_SIM_UNCOUNTED { return int(value); });  \
    }
#define GT_SIM_SIGNED_LANES(name, n, S, U, value)                                                  \
    GT_SIM_LANES(name##s##n, S, value)                                                             \
    GT_SIM_LANES(name##u##n, U, value)
#define GT_SIM_COMPARE_LANES(name, n, Lane, op)                                                    \
    GT_SIM_LANES(__vcmp##name##n, Lane, -(a op b))                                                 \
    GT_SIM_LANES(__vset##name##n, Lane, a op b)
#define GT_SIM_ORDER_LANES(name, n, S, U, op)                                                      \
    GT_SIM_COMPARE_LANES(name##s, n, S, op)                                                        \
    GT_SIM_COMPARE_LANES(name##u, n, U, op)
#define GT_SIM_SIMD(n, S, U)                                                                       \
    GT_SIM_LANES(__vadd##n, U, a + b)                                                              \
    GT_SIM_LANES(__vsub##n, U, a - b)                                                              \
    GT_SIM_LANES(__vaddss##n, S, gt_sim::saturate<Lane>(a + b))                                    \
    GT_SIM_LANES(__vaddus##n, U, gt_sim::saturate<Lane>(a + b))                                    \
    GT_SIM_LANES(__vsubss##n, S, gt_sim::saturate<Lane>(a - b))                                    \
    GT_SIM_LANES(__vsubus##n, U, gt_sim::saturate<Lane>(a - b))                                    \
    GT_SIM_LANES(__vhaddu##n, U, (a + b) / 2)                                                      \
    GT_SIM_SIGNED_LANES(__vavg, n, S, U, (a + b + (a + b >= 0)) >> 1)                              \
    GT_SIM_SIGNED_LANES(__vabsdiff, n, S, U, a > b ? a - b : b - a)                                \
    GT_SIM_SIGNED_LANES(__vmin, n, S, U, a < b ? a : b)                                            \
    GT_SIM_SIGNED_LANES(__vmax, n, S, U, a > b ? a : b)                                            \
    GT_SIM_COMPARE_LANES(eq, n, U, ==)                                                             \
    GT_SIM_COMPARE_LANES(ne, n, U, !=)                                                             \
    GT_SIM_ORDER_LANES(lt, n, S, U, <)                                                             \
    GT_SIM_ORDER_LANES(le, n, S, U, <=)                                                            \
    GT_SIM_ORDER_LANES(gt, n, S, U, >)                                                             \
    GT_SIM_ORDER_LANES(ge, n, S, U, >=)                                                            \
    template <class Lane = U>                                                                      \
    GT_SIM_INLINE unsigned __vneg##n(unsigned x)                                                   \
    {                                                                                              \
        return __vsub##n<Lane>(0, x);                                                              \
    }                                                                                              \
    template <class Lane = S>                                                                      \
    GT_SIM_INLINE unsigned __vnegss##n(unsigned x)                                                 \
    {                                                                                              \
        return __vsubss##n<Lane>(0, x);                                                            \
    }                                                                                              \
    template <class Lane = S>                                                                      \
    GT_SIM_INLINE unsigned __vabs##n(unsigned x)                                                   \
    {                                                                                              \
        return __vabsdiffs##n<Lane>(x, 0);                                                         \
    }                                                                                              \
    template <class Lane = S>                                                                      \
    GT_SIM_INLINE unsigned __vabsss##n(unsigned x)                                                 \
    {                                                                                              \
        return __vmaxs##n<Lane>(x, __vnegss##n<Lane>(x));                                          \
    }                                                                                              \
    template <class Lane = U>                                                                      \
    GT_SIM_INLINE unsigned __vsadu##n(unsigned x, unsigned y)                                      \
    {                                                                                              \
        return gt_sim::dot<U, uint8_t>(__vabsdiffu##n<Lane>(x, y), 0x01010101, 0, 0);              \
    }                                                                                              \
    template <class Lane = S>                                                                      \
    GT_SIM_INLINE unsigned __vsads##n(unsigned x, unsigned y)                                      \
    {                                                                                              \
        return gt_sim::dot<U, uint8_t>(__vabsdiffs##n<Lane>(x, y), 0x01010101, 0, 0);              \
    }

GT_SIM_SIMD(2, int16_t, uint16_t)
GT_SIM_SIMD(4, int8_t, uint8_t)

/* Three-way minimum and maximum, for dynamic programming. */
#define GT_SIM_THREE_WAY(name, op, suffix, T)                                                      \
    GT_SIM_INLINE T __vi##name##3_##suffix(T a, T b, T c)                                          \
    {                                                                                              \
        return (a op b ? a : b)op c ? (a op b ? a : b) : c;                                        \
    }                                                                                              \
    GT_SIM_INLINE T __viadd##name##_##suffix(T a, T b, T c)                                        \
    {                                                                                              \
        return __vi##name##3_##suffix(T(unsigned(a) + b), c, c);                                   \
    }                                                                                              \
    GT_SIM_INLINE T __vib##name##_##suffix(T a, T b, bool *is_first)                               \
    {                                                                                              \
        *is_first = !(b op a);                                                                     \
        return *is_first ? a : b;                                                                  \
    }
#define GT_SIM_THREE_WAYS(name, op)                                                                \
    GT_SIM_THREE_WAY(name, op, s32, int)                                                           \
    GT_SIM_THREE_WAY(name, op, u32, unsigned)                                                      \
    GT_SIM_INLINE int __vi##name##3_s32_relu(int a, int b, int c)                                  \
    {                                                                                              \
        return __vimax3_s32(__vi##name##3_s32(a, b, c), 0, 0);                                     \
    }                                                                                              \
    GT_SIM_INLINE int __vi##name##_s32_relu(int a, int b)                                          \
    {                                                                                              \
        return __vi##name##3_s32_relu(a, b, b);                                                    \
    }                                                                                              \
    GT_SIM_INLINE int __viadd##name##_s32_relu(int a, int b, int c)                                \
    {                                                                                              \
        return __vi##name##_s32_relu(int(unsigned(a) + b), c);                                     \
    }

#define GT_SIM_THREE_WAY_PAIRS(name, sign)                                                         \
    template <class = void>                                                                        \
    GT_SIM_INLINE unsigned __vi##name##3_##sign##16x2(unsigned a, unsigned b, unsigned c)          \
    {                                                                                              \
        return __v##name##sign##2(__v##name##sign##2(a, b), c);                                    \
    }                                                                                              \
    template <class = void>                                                                        \
    GT_SIM_INLINE unsigned __viadd##name##_##sign##16x2(unsigned a, unsigned b, unsigned c)        \
    {                                                                                              \
        return __v##name##sign##2(__vadd2(a, b), c);                                               \
    }                                                                                              \
    template <class = void>                                                                        \
    GT_SIM_INLINE unsigned __vib##name##_##sign##16x2(unsigned a, unsigned b, bool *high,          \
                                                      bool *low)                                   \
    {                                                                                              \
        const unsigned chosen = __v##name##sign##2(a, b);                                          \
        *high = !((chosen ^ a) >> 16);                                                             \
        *low = !((chosen ^ a) << 16);                                                              \
        return chosen;                                                                             \
    }
#define GT_SIM_THREE_WAYS_PAIRS(name)                                                              \
    GT_SIM_THREE_WAY_PAIRS(name, s)                                                                \
    GT_SIM_THREE_WAY_PAIRS(name, u)                                                                \
    template <class = void>                                                                        \
    GT_SIM_INLINE unsigned __vi##name##3_s16x2_relu(unsigned a, unsigned b, unsigned c)            \
    {                                                                                              \
        return __vmaxs2(__vi##name##3_s16x2(a, b, c), 0);                                          \
    }                                                                                              \
    template <class = void>                                                                        \
    GT_SIM_INLINE unsigned __vi##name##_s16x2_relu(unsigned a, unsigned b)                         \
    {                                                                                              \
        return __vi##name##3_s16x2_relu(a, b, b);                                                  \
    }                                                                                              \
    template <class = void>                                                                        \
    GT_SIM_INLINE unsigned __viadd##name##_s16x2_relu(unsigned a, unsigned b, unsigned c)          \
    {                                                                                              \
        return __vi##name##_s16x2_relu(__vadd2(a, b), c);                                          \
    }

GT_SIM_THREE_WAYS_PAIRS(max)
GT_SIM_THREE_WAYS_PAIRS(min)
GT_SIM_THREE_WAYS(max, >)
GT_SIM_THREE_WAYS(min, <)
