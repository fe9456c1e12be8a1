/* Intrinsics about the machine: caches, address spaces and traps. */
#pragma once

#include "../cache_hints.h"

/* These two see what other blocks write, so a thread may wait with them. The engine knows such a
 * wait by the instruction's cache operator. */
#define GT_SIM_FRESH_WORD(Word, text, in)                                                          \
    if (sizeof(T) == sizeof(Word) && alignof(T) >= alignof(Word)) {                                \
        Word word;                                                                                 \
        asm volatile(text " %0, [%1];" : "=" in(word) : "l"(address) : "memory");                  \
        __builtin_memcpy((void *)&value, &word,                                                    \
                         sizeof value < sizeof word ? sizeof value : sizeof word);                 \
        return value;                                                                              \
    }
#define GT_SIM_FRESH_LOAD(cache)                                                                   \
    template <class T>                                                                             \
    GT_SIM_DEVICE T __ld##cache(const T *address)                                                  \
    {                                                                                              \
        T value;                                                                                   \
        GT_SIM_FRESH_WORD(uint16_t, "ld." #cache ".b16", "h")                                      \
        GT_SIM_FRESH_WORD(uint32_t, "ld." #cache ".b32", "r")                                      \
        GT_SIM_FRESH_WORD(uint64_t, "ld." #cache ".b64", "l")                                      \
        asm volatile("" ::: "memory");                                                             \
        return *address;                                                                           \
    }

GT_SIM_FRESH_LOAD(cg)
GT_SIM_FRESH_LOAD(cv)

#define GT_SIM_SPACE(Name, name, space, number)                                                    \
    GT_SIM_DEVICE unsigned __is##Name(const void *address)                                         \
    {                                                                                              \
        return __nvvm_isspacep_##space(address);                                                   \
    }                                                                                              \
    GT_SIM_DEVICE size_t __cvta_generic_to_##name(const void *address)                             \
    {                                                                                              \
        return (size_t)(const __attribute__((address_space(number))) void *)address;               \
    }                                                                                              \
    GT_SIM_DEVICE void *__cvta_##name##_to_generic(size_t address)                                 \
    {                                                                                              \
        return (void *)(__attribute__((address_space(number))) void *)address;                     \
    }

GT_SIM_SPACE(Global, global, global, 1)
GT_SIM_SPACE(Shared, shared, shared, 3)
GT_SIM_SPACE(Constant, constant, const, 4)
GT_SIM_SPACE(Local, local, local, 5)

GT_SIM_DEVICE unsigned __isGridConstant(const void *address)
{
    unsigned is_parameter;
    asm("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }"
        : "=r"(is_parameter)
        : "l"(address));
    return is_parameter;
}

/* There is no profiler to count these. */
GT_SIM_DEVICE void __prof_trigger(int) {}

/* A hint for the cache. */
GT_SIM_DEVICE void *__nv_associate_access_property(const void *address, unsigned long long)
{
    return const_cast<void *>(address);
}

/* CUTLASS declares this one for itself, with C linkage. */
extern "C" GT_SIM_DEVICE uint32_t __nvvm_get_smem_pointer(void *address)
{
    return uint32_t(__cvta_generic_to_shared(address));
}

__attribute__((noreturn)) GT_SIM_DEVICE void __trap()
{
    __builtin_trap();
}
GT_SIM_DEVICE void __brkpt()
{
    asm volatile("brkpt;");
}

/* The launch before this one has always ended already, but the checks want to hear of the wait. */
GT_SIM_DEVICE void cudaGridDependencySynchronize()
{
    asm volatile("gt.grid_wait;" ::: "memory");
}
GT_SIM_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {}
