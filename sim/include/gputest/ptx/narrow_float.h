/* The instructions on 16-bit floats. They are asm so that LLVM merges no rounding with the next. */
#pragma once

#include "atomics.h"
#include "definitions.h"

namespace gt_sim
{
GT_SIM_INSTRUCTION_1(uint16_t, nearest_half, float, "cvt.rn.f16.f32", "h", "f")
GT_SIM_INSTRUCTION_1(uint16_t, nearest_half, double, "cvt.rn.f16.f64", "h", "d")
GT_SIM_INSTRUCTION_1(uint16_t, nearest_bfloat16, float, "cvt.rn.bf16.f32", "h", "f")
GT_SIM_INSTRUCTION_1(float, widen_half, uint16_t, "cvt.f32.f16", "f", "h")
} // namespace gt_sim

/* These serve both sides, but only the device's pass defines them so. */
#define GT_SIM_NARROW_2(T, name, text, Bits, in)                                                   \
    GT_SIM_INLINE T name(T a, T b)                                                                 \
    {                                                                                              \
        Bits result;                                                                               \
        asm(text " %0, %1, %2;"                                                                    \
            : "=" in(result)                                                                       \
            : in(gt_sim::bit_cast<Bits>(a)), in(gt_sim::bit_cast<Bits>(b)));                       \
        return gt_sim::bit_cast<T>(result);                                                        \
    }
#define GT_SIM_NARROW_3(T, name, text, Bits, in)                                                   \
    GT_SIM_INLINE T name(T a, T b, T c)                                                            \
    {                                                                                              \
        Bits result;                                                                               \
        asm(text " %0, %1, %2, %3;"                                                                \
            : "=" in(result)                                                                       \
            : in(gt_sim::bit_cast<Bits>(a)), in(gt_sim::bit_cast<Bits>(b)),                        \
              in(gt_sim::bit_cast<Bits>(c)));                                                      \
        return gt_sim::bit_cast<T>(result);                                                        \
    }

/* atomicAdd, by an instruction or else by swapping. */
#define GT_SIM_NARROW_ATOM(suffix, scope, T, how, add, Bits, in, pair)                             \
    GT_SIM_DEVICE_REPLACEABLE T atomicAdd##suffix(T *address, T value)                             \
    {                                                                                              \
        Bits old = 0;                                                                              \
        how(suffix, scope, add, Bits, in, pair);                                                   \
        return gt_sim::bit_cast<T>(old);                                                           \
    }
#define GT_SIM_ADD_ATOMICALLY(text, Bits, in)                                                      \
    asm volatile(text " %0, [%1], %2;"                                                             \
                 : "=" in(old)                                                                     \
                 : "l"(address), in(gt_sim::bit_cast<Bits>(value))                                 \
                 : "memory")
#define GT_SIM_ADD_half(suffix, scope, add, Bits, in, pair)                                        \
    GT_SIM_ADD_ATOMICALLY("atom" scope ".add.noftz.f16" pair, Bits, in)
#if GT_SIM_PTX_ARCH >= 900
#define GT_SIM_ADD_bfloat16(suffix, scope, add, Bits, in, pair)                                    \
    GT_SIM_ADD_ATOMICALLY("atom" scope ".add.noftz.bf16" pair, Bits, in)
#else
#define GT_SIM_ADD_bfloat16(suffix, scope, add, Bits, in, pair)                                    \
    for (Bits expected = 1; old != expected;) {                                                    \
        expected = old;                                                                            \
        const auto sum = add(gt_sim::bit_cast<decltype(value)>(expected), value);                  \
        old = atomicCAS##suffix((Bits *)address, expected, gt_sim::bit_cast<Bits>(sum));           \
    }
#endif
