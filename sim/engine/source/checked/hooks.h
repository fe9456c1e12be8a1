/* The functions that gputest/checked.h sends a checked file's calls to. */
#pragma once

#include "gputest/abi.h"

/* access.c */
#define GT_SIM_ACCESS_HOOKS(size)                                                                  \
    void gt_sim_checked_load##size(uintptr_t address);                                             \
    void gt_sim_checked_store##size(uintptr_t address);
GT_SIM_ACCESS_HOOKS(1)
GT_SIM_ACCESS_HOOKS(2)
GT_SIM_ACCESS_HOOKS(4)
GT_SIM_ACCESS_HOOKS(8)
GT_SIM_ACCESS_HOOKS(16)
void gt_sim_checked_loadN(uintptr_t address, size_t size);
void gt_sim_checked_storeN(uintptr_t address, size_t size);

/* library.c */
void gt_sim_checked_nothing(void);
void *gt_sim_checked_memmove(void *to, const void *from, size_t size);
void *gt_sim_checked_memset(void *to, int value, size_t size);
#define GT_SIM_MATH_HOOKS(T, suffix)                                                               \
    void gt_sim_checked_sincos##suffix(T x, T *sine, T *cosine);                                   \
    T gt_sim_checked_modf##suffix(T x, T *whole);                                                  \
    T gt_sim_checked_frexp##suffix(T x, int *exponent);                                            \
    T gt_sim_checked_remquo##suffix(T x, T y, int *quotient);
GT_SIM_MATH_HOOKS(double, )
GT_SIM_MATH_HOOKS(float, f)

/* What the compilers' undefined-behaviour sanitizers pass to their handlers. */
typedef struct {
    const char *file;
    uint32_t line, column;
} gt_sim_ub_location;
typedef struct {
    uint16_t kind, info;
    char name[]; /* in single quotes */
} gt_sim_ub_type;
typedef struct {
    gt_sim_ub_location at;
    const gt_sim_ub_type *type;
    unsigned char log_alignment, use;
} gt_sim_ub_alignment;
typedef struct {
    gt_sim_ub_location at;
    const gt_sim_ub_type *array, *index;
} gt_sim_ub_index;

void gt_sim_checked_alignment(const gt_sim_ub_alignment *what, uintptr_t address); /* alignment.c */
void gt_sim_checked_index(const gt_sim_ub_index *what, uintptr_t index);           /* indices.c */

/* module.c */
void gt_sim_checked_add_module(int arch);

/* shared.c */
void *gt_sim_checked_shared(size_t size);
void *gt_sim_checked_dynamic_shared(void);
gt_sim_space gt_sim_checked_space_of(const void *address);

/* threads.c */
void gt_sim_checked_barrier(void);
int gt_sim_checked_barrier_count(int predicate);
void gt_sim_checked_sync_warps(unsigned first, unsigned count);
void gt_sim_checked_sync_grid(const char *file, int line);
uint64_t gt_sim_checked_warp(gt_sim_warp_op op, unsigned mask, uint64_t value, unsigned source);
void gt_sim_checked_poll(const volatile void *watched);
void gt_sim_checked_yield(void);
