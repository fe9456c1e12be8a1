/* Intrinsics about the machine: caches, address spaces, clocks and traps. */
#pragma once

#include "../cache_hints.h"
#include "kernel.h"

/* These two see what other blocks write, so a thread may wait with them. */
template <class T>
GT_SIM_INLINE T __ldcv(const T *address)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    gt_sim::poll();
    return *address;
}

template <class T>
GT_SIM_INLINE T __ldcg(const T *address)
{
    return __ldcv(address);
}

GT_SIM_INLINE unsigned __isGlobal(const void *address)
{
    return gt_sim_space_of(address) == GT_SIM_GLOBAL_SPACE;
}
GT_SIM_INLINE unsigned __isShared(const void *address)
{
    return gt_sim_space_of(address) == GT_SIM_SHARED_SPACE;
}
GT_SIM_INLINE unsigned __isLocal(const void *address)
{
    return gt_sim_space_of(address) == GT_SIM_LOCAL_SPACE;
}
GT_SIM_INLINE size_t __cvta_generic_to_global(const void *address)
{
    return size_t(address);
}
GT_SIM_INLINE void *__cvta_global_to_generic(size_t address)
{
    return reinterpret_cast<void *>(address);
}
GT_SIM_INLINE size_t __cvta_generic_to_shared(const void *address)
{
    return size_t(address) - size_t(gt_sim_dynamic_shared());
}
GT_SIM_INLINE void *__cvta_shared_to_generic(size_t offset)
{
    return static_cast<char *>(gt_sim_dynamic_shared()) + offset;
}

GT_SIM_INLINE long long clock64()
{
    return gt_sim_clock64();
}

__attribute__((noreturn)) GT_SIM_INLINE void __trap(GT_SIM_CALLER)
{
    gt_sim_trap(file, line);
}
__attribute__((noreturn)) GT_SIM_INLINE void __brkpt(GT_SIM_CALLER)
{
    gt_sim_trap(file, line);
}

#ifndef __clang__
GT_SIM_INLINE void __builtin_assume(bool) {}
#endif

/* The launch before this one has always ended already. */
GT_SIM_INLINE void cudaGridDependencySynchronize() {}
GT_SIM_INLINE void cudaTriggerProgrammaticLaunchCompletion() {}
