/* gputest-nvcc --sim-checks reads this before a .cu file. The compiler's sanitizer calls a function
 * for each access to memory. Here the assembler sends those calls to the checkers, along with the
 * calls that make a thread wait or that touch memory unseen. It does so in this object file alone,
 * so the linker needs no flags and the names clash with no other library's. */
#pragma once

#define GT_SIM_CHECKED 1

#include <gputest/config.h>

#define GT_SIM_DIVERT(from, to) GT_SIM_ALIAS(from, gt_sim_checked_##to)
#define GT_SIM_DIVERT_ACCESSES(size)                                                               \
    GT_SIM_DIVERT(__asan_load##size##_noabort, load##size)                                         \
    GT_SIM_DIVERT(__asan_store##size##_noabort, store##size)

GT_SIM_DIVERT_ACCESSES(1)
GT_SIM_DIVERT_ACCESSES(2)
GT_SIM_DIVERT_ACCESSES(4)
GT_SIM_DIVERT_ACCESSES(8)
GT_SIM_DIVERT_ACCESSES(16)
GT_SIM_DIVERT_ACCESSES(N)
GT_SIM_DIVERT(__asan_handle_no_return, nothing)
GT_SIM_DIVERT(__asan_register_globals, nothing)
GT_SIM_DIVERT(__asan_unregister_globals, nothing)
GT_SIM_DIVERT(__asan_before_dynamic_init, nothing)
GT_SIM_DIVERT(__asan_after_dynamic_init, nothing)
GT_SIM_DIVERT(__ubsan_handle_type_mismatch_v1, alignment)
GT_SIM_DIVERT(__ubsan_handle_alignment_assumption, nothing)
GT_SIM_DIVERT(__ubsan_handle_out_of_bounds, index)

GT_SIM_DIVERT(memcpy, memmove)
GT_SIM_DIVERT(memmove, memmove)
GT_SIM_DIVERT(memset, memset)

GT_SIM_DIVERT(sincos, sincos)
GT_SIM_DIVERT(sincosf, sincosf)
GT_SIM_DIVERT(modf, modf)
GT_SIM_DIVERT(modff, modff)
GT_SIM_DIVERT(frexp, frexp)
GT_SIM_DIVERT(frexpf, frexpf)
GT_SIM_DIVERT(remquo, remquo)
GT_SIM_DIVERT(remquof, remquof)

/* The device link knows an object of the source front end by this name. */
#ifdef __GPUTEST_REWRITER__
GT_SIM_DIVERT(gt_sim_add_module, add_module)
#endif
GT_SIM_DIVERT(gt_sim_shared, shared)
GT_SIM_DIVERT(gt_sim_dynamic_shared, dynamic_shared)
GT_SIM_DIVERT(gt_sim_space_of, space_of)
GT_SIM_DIVERT(gt_sim_barrier, barrier)
GT_SIM_DIVERT(gt_sim_barrier_count, barrier_count)
GT_SIM_DIVERT(gt_sim_sync_warps, sync_warps)
GT_SIM_DIVERT(gt_sim_sync_grid, sync_grid)
GT_SIM_DIVERT(gt_sim_warp, warp)
GT_SIM_DIVERT(gt_sim_poll, poll)
GT_SIM_DIVERT(gt_sim_yield, yield)

#if defined(__CUDA__) && !defined(__CUDA_ARCH__)
/* clang registers no module for a file without device code, whose copies must be checked too. */
extern "C" void gt_sim_checks_start(void);
__attribute__((constructor(101))) static void gt_sim_start_checks_here()
{
    gt_sim_checks_start();
}
#endif
