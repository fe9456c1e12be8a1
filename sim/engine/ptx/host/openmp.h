/* The part of LLVM's OpenMP runtime that sim/compiler/ptx/openmp.c lists. A function leaves out the
 * last parameters if it needs none of them. */
#pragma once

#include <stdint.h>

void gt_sim_omp_fork_call(void *place, int32_t count, void (*body)(void), ...);
void gt_sim_omp_push_num_threads(void *place, int32_t thread, int32_t count);
void gt_sim_omp_serialized_parallel(void);
void gt_sim_omp_end_serialized_parallel(void);
int32_t gt_sim_omp_global_thread_num(void);

/* X(suffix, type of a loop's counter) */
#define GT_SIM_OMP_COUNTERS(X) X(4, int32_t) X(4u, uint32_t) X(8, int64_t) X(8u, uint64_t)
/* NOLINTBEGIN(*-macro-parentheses): T is a type */
#define X(suffix, T)                                                                               \
    void gt_sim_omp_for_static_init_##suffix(void *place, int32_t thread, int32_t schedule,        \
                                             int32_t *has_last, T *first, T *last, T *stride,      \
                                             T step, T chunk);                                     \
    void gt_sim_omp_dispatch_init_##suffix(void *place, int32_t thread, int32_t schedule, T first, \
                                           T last, T step, T chunk);                               \
    int32_t gt_sim_omp_dispatch_next_##suffix(void *place, int32_t thread, int32_t *has_last,      \
                                              T *first, T *last, T *stride);
/* NOLINTEND(*-macro-parentheses) */
GT_SIM_OMP_COUNTERS(X)
#undef X

void gt_sim_omp_barrier(void);
void gt_sim_omp_flush(void);
int32_t gt_sim_omp_single(void);
int32_t gt_sim_omp_master(void);
/* `lock` is NULL for a critical section that has no name. */
void gt_sim_omp_critical(void *place, int32_t thread, void **lock);
void gt_sim_omp_end_critical(void *place, int32_t thread, void **lock);
int32_t gt_sim_omp_reduce(void);
void gt_sim_omp_end_reduce(void);
void gt_sim_omp_nothing(void);
