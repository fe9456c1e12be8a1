/* The integer intrinsics that are one instruction on a GPU. */
#pragma once

#include "../bits.h"

GT_SIM_INLINE unsigned long long __brevll(unsigned long long x)
{
    x = (x >> 1 & 0x5555555555555555) | (x & 0x5555555555555555) << 1;
    x = (x >> 2 & 0x3333333333333333) | (x & 0x3333333333333333) << 2;
    x = (x >> 4 & 0x0f0f0f0f0f0f0f0f) | (x & 0x0f0f0f0f0f0f0f0f) << 4;
    return __builtin_bswap64(x);
}

GT_SIM_INLINE unsigned __brev(unsigned x)
{
    return unsigned(__brevll(x) >> 32);
}

GT_SIM_INLINE unsigned __byte_perm(unsigned x, unsigned y, unsigned selector)
{
    const uint64_t bytes = uint64_t(y) << 32 | x;
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= unsigned(bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

GT_SIM_INLINE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift)
{
    return unsigned((uint64_t(high) << 32 | low) << (shift < 32 ? shift : 32) >> 32);
}
GT_SIM_INLINE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift)
{
    return unsigned((uint64_t(high) << 32 | low) >> (shift < 32 ? shift : 32));
}
GT_SIM_INLINE int __mulhi(int x, int y)
{
    return int(int64_t(x) * y >> 32);
}
GT_SIM_INLINE unsigned __umulhi(unsigned x, unsigned y)
{
    return unsigned(uint64_t(x) * y >> 32);
}
GT_SIM_INLINE long long __mul64hi(long long x, long long y)
{
    return (long long)(__int128_t(x) * y >> 64);
}
GT_SIM_INLINE unsigned long long __umul64hi(unsigned long long x, unsigned long long y)
{
    return (unsigned long long)(__uint128_t(x) * y >> 64);
}
