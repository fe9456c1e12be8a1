/* What device code has of the C and C++ libraries, mathematics aside. */
#pragma once

#include "../../host_defines.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

extern "C" {
/* clang turns printf into vprintf. */
__device__ int printf(const char *format, ...) __attribute__((format(printf, 1, 2)));
__device__ int vprintf(const char *format, const char *arguments);
__device__ void __assertfail(const char *condition, const char *file, unsigned line,
                             const char *function, size_t character_size) __attribute__((noreturn));
}

__attribute__((noreturn)) GT_SIM_OVERLOAD void
__assert_fail(const char *condition, const char *file, unsigned line, const char *function)
{
    __assertfail(condition, file, line, function, 1);
}

GT_SIM_OVERLOAD void *memcpy(void *to, const void *from, size_t size)
{
    return __builtin_memcpy(to, from, size);
}
GT_SIM_OVERLOAD void *memset(void *to, int value, size_t size)
{
    return __builtin_memset(to, value, size);
}

GT_SIM_DEVICE long long clock64()
{
    long long now;
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(now)::"memory");
    return now;
}
GT_SIM_OVERLOAD clock_t clock()
{
    unsigned now;
    asm volatile("mov.u32 %0, %%clock;" : "=r"(now)::"memory");
    return now;
}

namespace std
{
using ::clock;
using ::free;
using ::malloc;
using ::memcpy;
using ::memset;
using ::printf;
} // namespace std

/* clang's <new> has the device's operators, which call malloc and free. */
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#include <new>
#pragma clang attribute pop
