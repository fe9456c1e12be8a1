/* Short ways to define the device's many small functions. */
#pragma once

#include "../../host_defines.h"

/* Parameters, and the same as arguments. */
#define GT_SIM_OF_1(T) (T x), (x)
#define GT_SIM_OF_2(T) (T x, T y), (x, y)
#define GT_SIM_OF_3(T) (T x, T y, T z), (x, y, z)
#define GT_SIM_OF_SCALE(T) (T x, int n), (x, n)
#define GT_SIM_OF_ORDER(T) (int n, T x), (n, x)

/* A function that calls another. */
#define GT_SIM_FORWARD_(Result, name, callee, parameters, arguments)                               \
    GT_SIM_OVERLOAD Result name parameters                                                         \
    {                                                                                              \
        return callee arguments;                                                                   \
    }
#define GT_SIM_FORWARD(...) GT_SIM_FORWARD_(__VA_ARGS__)

/* A function that is one instruction. `in` and `out` are the constraints of its registers. */
#define GT_SIM_INSTRUCTION_1(Result, name, T, text, out, in)                                       \
    GT_SIM_OVERLOAD Result name(T a)                                                               \
    {                                                                                              \
        Result result;                                                                             \
        asm(text " %0, %1;" : "=" out(result) : in(a));                                            \
        return result;                                                                             \
    }
#define GT_SIM_INSTRUCTION_2(T, name, text, in)                                                    \
    GT_SIM_OVERLOAD T name(T a, T b)                                                               \
    {                                                                                              \
        T result;                                                                                  \
        asm(text " %0, %1, %2;" : "=" in(result) : in(a), in(b));                                  \
        return result;                                                                             \
    }
#define GT_SIM_INSTRUCTION_3(T, name, text, in)                                                    \
    GT_SIM_OVERLOAD T name(T a, T b, T c)                                                          \
    {                                                                                              \
        T result;                                                                                  \
        asm(text " %0, %1, %2, %3;" : "=" in(result) : in(a), in(b), in(c));                       \
        return result;                                                                             \
    }
