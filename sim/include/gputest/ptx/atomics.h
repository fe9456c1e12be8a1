/* Atomic functions and fences. */
#pragma once

#include "../bits.h"

/* Calls X(suffix of the function, scope of the instruction, ...) for each scope. Before sm_60
 * instructions name none. */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
#define GT_SIM_SCOPES(X, ...) X(, "", __VA_ARGS__)
#else
#define GT_SIM_SCOPES(X, ...)                                                                      \
    X(, "", __VA_ARGS__) X(_block, ".cta", __VA_ARGS__) X(_system, ".sys", __VA_ARGS__)
#endif

#define GT_SIM_ATOM(suffix, scope, name, T, op, in, operand)                                       \
    GT_SIM_DEVICE_REPLACEABLE T name##suffix(T *address, T value)                                  \
    {                                                                                              \
        T old;                                                                                     \
        asm volatile("atom" scope op " %0, [%1], %2;"                                              \
                     : "=" in(old)                                                                 \
                     : "l"(address), in(operand)                                                   \
                     : "memory");                                                                  \
        return old;                                                                                \
    }
#define GT_SIM_ATOM_CAS(suffix, scope, T, bits, in)                                                \
    GT_SIM_DEVICE_REPLACEABLE T atomicCAS##suffix(T *address, T expected, T value)                 \
    {                                                                                              \
        T old;                                                                                     \
        asm volatile("atom" scope ".cas.b" bits " %0, [%1], %2, %3;"                               \
                     : "=" in(old)                                                                 \
                     : "l"(address), in(expected), in(value)                                       \
                     : "memory");                                                                  \
        return old;                                                                                \
    }
#define GT_SIM_ATOMIC(name, T, op, in) GT_SIM_SCOPES(GT_SIM_ATOM, name, T, op, in, value)
#define GT_SIM_ATOMIC_ORDERED(T, sign, bits, in)                                                   \
    GT_SIM_ATOMIC(atomicMin, T, ".min." sign bits, in)                                             \
    GT_SIM_ATOMIC(atomicMax, T, ".max." sign bits, in)                                             \
    GT_SIM_ATOMIC(atomicAnd, T, ".and.b" bits, in)                                                 \
    GT_SIM_ATOMIC(atomicOr, T, ".or.b" bits, in)                                                   \
    GT_SIM_ATOMIC(atomicXor, T, ".xor.b" bits, in)
#define GT_SIM_ATOMIC_INTEGER(T, sign, bits, in)                                                   \
    GT_SIM_ATOMIC(atomicAdd, T, ".add.u" bits, in)                                                 \
    GT_SIM_ATOMIC(atomicExch, T, ".exch.b" bits, in)                                               \
    GT_SIM_SCOPES(GT_SIM_ATOM_CAS, T, bits, in)                                                    \
    GT_SIM_ATOMIC_ORDERED(T, sign, bits, in)

GT_SIM_ATOMIC_INTEGER(int, "s", "32", "r")
GT_SIM_ATOMIC_INTEGER(unsigned, "u", "32", "r")
GT_SIM_ATOMIC_INTEGER(unsigned long long, "u", "64", "l")
GT_SIM_ATOMIC_ORDERED(long long, "s", "64", "l")
GT_SIM_SCOPES(GT_SIM_ATOM_CAS, unsigned short, "16", "h")
GT_SIM_SCOPES(GT_SIM_ATOM, atomicSub, int, ".add.u32", "r", 0U - value)
GT_SIM_SCOPES(GT_SIM_ATOM, atomicSub, unsigned, ".add.u32", "r", 0U - value)
GT_SIM_ATOMIC(atomicInc, unsigned, ".inc.u32", "r")
GT_SIM_ATOMIC(atomicDec, unsigned, ".dec.u32", "r")
GT_SIM_ATOMIC(atomicExch, float, ".exch.b32", "f")
GT_SIM_ATOMIC(atomicAdd, float, ".add.f32", "f")
GT_SIM_ATOMIC(atomicAdd, double, ".add.f64", "d")

/* A vector is atomic in each element only. */
#define GT_SIM_VECTOR_ATOMICS(suffix, scope, ...)                                                  \
    GT_SIM_DEVICE_REPLACEABLE float2 atomicAdd##suffix(float2 *address, float2 value)              \
    {                                                                                              \
        return {atomicAdd##suffix(&address->x, value.x), atomicAdd##suffix(&address->y, value.y)}; \
    }                                                                                              \
    GT_SIM_DEVICE_REPLACEABLE float4 atomicAdd##suffix(float4 *address, float4 value)              \
    {                                                                                              \
        return {atomicAdd##suffix(&address->x, value.x), atomicAdd##suffix(&address->y, value.y),  \
                atomicAdd##suffix(&address->z, value.z), atomicAdd##suffix(&address->w, value.w)}; \
    }
GT_SIM_SCOPES(GT_SIM_VECTOR_ATOMICS, )

#define GT_SIM_WIDE_ATOMICS(suffix, scope, ...)                                                    \
    template <class T, class = char[sizeof(T) == 16 ? 1 : -1]>                                     \
    GT_SIM_DEVICE T atomicExch##suffix(T *address, T value)                                        \
    {                                                                                              \
        ulonglong2 words = gt_sim::bit_cast<ulonglong2>(value);                                    \
        asm volatile("{ .reg .b128 v; mov.b128 v, {%0, %1};"                                       \
                     " atom" scope ".exch.b128 v, [%2], v; mov.b128 {%0, %1}, v; }"                \
                     : "+l"(words.x), "+l"(words.y)                                                \
                     : "l"(address)                                                                \
                     : "memory");                                                                  \
        return __builtin_memcpy((void *)&value, &words, 16), value;                                \
    }                                                                                              \
    template <class T, class = char[sizeof(T) == 16 ? 1 : -1]>                                     \
    GT_SIM_DEVICE T atomicCAS##suffix(T *address, T expected, T value)                             \
    {                                                                                              \
        const ulonglong2 old = gt_sim::bit_cast<ulonglong2>(expected);                             \
        ulonglong2 words = gt_sim::bit_cast<ulonglong2>(value);                                    \
        asm volatile("{ .reg .b128 e, v; mov.b128 e, {%3, %4}; mov.b128 v, {%0, %1};"              \
                     " atom" scope ".cas.b128 v, [%2], e, v; mov.b128 {%0, %1}, v; }"              \
                     : "+l"(words.x), "+l"(words.y)                                                \
                     : "l"(address), "l"(old.x), "l"(old.y)                                        \
                     : "memory");                                                                  \
        return __builtin_memcpy((void *)&value, &words, 16), value;                                \
    }
GT_SIM_SCOPES(GT_SIM_WIDE_ATOMICS, )

GT_SIM_DEVICE void __threadfence_block()
{
    asm volatile("membar.cta;" ::: "memory");
}
GT_SIM_DEVICE void __threadfence()
{
    asm volatile("membar.gl;" ::: "memory");
}
GT_SIM_DEVICE void __threadfence_system()
{
    asm volatile("membar.sys;" ::: "memory");
}
GT_SIM_DEVICE void __nanosleep(unsigned nanoseconds)
{
    asm volatile("nanosleep.u32 %0;" ::"r"(nanoseconds) : "memory");
}
